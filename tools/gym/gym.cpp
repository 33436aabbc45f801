#include "gym.hpp"

#include <utility>

#include "b17/kit/limits.hpp"

namespace b17::gym {

Flag pool_flag() {
  return {"pool", "DIR", "add this folder's programs and repositories as the tasks pool/NAME"};
}

std::vector<Flag> split_flags() {
  return {{"split", "FILE", "the split.json from `b17c gym split --init`"},
          {"secret", "FILE", "its secret, which seeds the held-out inputs"}};
}

std::vector<Flag> limit_flags() {
  return {{"timeout", "SECONDS", "for the work on one reply; 900 unless given"},
          {"memory", "MIB", "likewise; 4096 unless given"}};
}

WorkerLimits read_limits(const Invocation& invocation) {
  return b17::read_limits(invocation, 900, 4096);
}

Gym::Gym(const Invocation& invocation, dafny::Settings dafny_settings, std::string own_build)
    : pipeline(invocation.pipeline),
      catalog(pipeline),
      dafny(std::move(dafny_settings)),
      build(std::move(own_build)) {
  if (const auto folder = invocation.text("pool")) catalog.add_to_pool(*folder);
  const auto path = invocation.text("split");
  const auto secret = invocation.text("secret");
  if (path.has_value() != secret.has_value()) throw UsageError("give both --split and --secret");
  if (!path) return;
  if (invocation.has("init")) Split::create(catalog, *path, *secret);
  split = Split(*path, *secret);
}

const std::string& Gym::dafny_version() {
  if (dafny_version_.empty()) dafny_version_ = dafny::version(dafny);
  return dafny_version_;
}

const Exam& Gym::exam(const Task& task) {
  return exams_.try_emplace(task.id, pipeline, task, split.seed("inputs", task)).first->second;
}

}  // namespace b17::gym
