#include "gym.hpp"

#include <chrono>
#include <utility>

namespace b17::gym {

Flag pool_flag() { return {"pool", "DIR", "add this folder's .b17 files as the tasks pool/NAME"}; }

std::vector<Flag> split_flags() {
  return {{"split", "FILE", "the split.json from `b17c gym split --init`"},
          {"secret", "FILE", "its secret, which seeds the held-out inputs"}};
}

std::vector<Flag> limit_flags() {
  return {{"timeout", "SECONDS", "for the work on one reply; 900 unless given"},
          {"memory", "MIB", "likewise; 4096 unless given"}};
}

WorkerLimits read_limits(const Invocation& invocation) {
  const auto seconds = invocation.integer("timeout", 1, 1'000'000).value_or(900);
  const auto mebibytes = invocation.integer("memory", 16, 1 << 24).value_or(4096);
  return {std::chrono::seconds(seconds), static_cast<std::size_t>(mebibytes) << 20U};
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

const Exam& Gym::exam(const Task& task) {
  return exams_.try_emplace(task.id, pipeline, task, split.seed("inputs", task)).first->second;
}

}  // namespace b17::gym
