#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "commands/commands.hpp"
#include "prompts.hpp"
#include "provenance.hpp"
#include "run/agent.hpp"
#include "run/folder.hpp"
#include "run/rounds.hpp"

namespace b17::gym {
namespace {

namespace fs = std::filesystem;

// All that a round's record depends on. Limits whose passing is only a fault are left out, so that
// they can be raised on resuming.
json::object frozen_settings(Gym& gym, const RunSettings& settings,
                             const std::vector<const Task*>& tasks) {
  json::array ids;
  json::object shas;
  for (const Task* task : tasks) {
    ids.emplace_back(task->id);
    shas[task->id] = task_sha(*task);
  }
  json::object agents;
  for (const Agent& agent : settings.agents) agents[agent.name] = describe(agent);
  json::object frozen{{"samples", settings.samples},
                      {"max_iters", settings.max_iters},
                      {"tasks", ids},
                      {"task_sha", shas},
                      {"z3", gym.pipeline.get<Solver>().version()},
                      {"harness_sha", sha256(gym.build)},
                      {"b17_prompt_sha", sha256(instructions(gym.pipeline, kB17))},
                      {"b17c_sha", pipeline_digest(gym.pipeline)},
                      {"b17_1_prompt_sha", sha256(instructions(gym.pipeline, kB171))},
                      {"clis", agents},
                      {"split_sha", gym.split.digest()},
                      {"secret_sha256", or_null(gym.split.secret_sha256())}};
  if (std::ranges::count(tasks, kB172, &Task::lang) > 0) {
    frozen["b17_2_prompt_sha"] = sha256(instructions(gym.pipeline, kB172));
  }
  if (std::ranges::any_of(tasks, &Task::is_dafny)) {
    frozen["dafny"] = gym.dafny_version();
    frozen["dafny_prompt_sha"] = sha256(instructions(gym.pipeline, kDafny));
  }
  return frozen;
}

void resume(const std::string& folder, const json::object& frozen, RunPlan& plan) {
  const json::object meta = read_meta(folder);
  std::vector<std::string> changes;
  for (const auto& setting : frozen) {
    const json::value before = field_or_null(meta, setting.key());
    if (before == setting.value()) continue;
    changes.push_back(fmt::format("  `{}` was {} and is now {}", std::string_view(setting.key()),
                                  shorten(one_line_json(before), 160),
                                  shorten(one_line_json(setting.value()), 160)));
  }
  if (!changes.empty()) {
    throw UsageError(
        fmt::format("{} was run with other settings; restore them, or start a new "
                    "run\n{}",
                    folder, join(changes, "\n")));
  }
  plan.folder = folder;
  plan.run_id = text_field(meta, "run_id", folder + "/meta.json");
}

void start(const fs::path& runs, const RunSettings& settings, const json::object& frozen,
           RunPlan& plan) {
  constexpr std::size_t kLongestNames = 200;
  std::string names;
  for (const Agent& agent : settings.agents) names += "-" + agent.name;
  const std::time_t now = std::time(nullptr);
  std::error_code error;
  fs::create_directories(runs, error);
  // Runs that start in the same second take the next free one.
  for (std::time_t stamp = now; !error; ++stamp) {
    plan.run_id =
        fmt::format("{:%Y%m%dT%H%M%SZ}{}", fmt::gmtime(stamp), names.substr(0, kLongestNames));
    plan.folder = runs / plan.run_id;
    if (fs::create_directory(plan.folder, error)) break;
  }
  if (error) {
    throw UsageError(fmt::format("cannot make a folder in {}: {}", runs.string(), error.message()));
  }
  json::object meta{{"version", kRunVersion},
                    {"run_id", plan.run_id},
                    {"started", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(now))},
                    {"git_commit", or_null(checkout().commit)},
                    {"git_dirty", or_null(checkout().dirty)}};
  meta.insert(frozen.begin(), frozen.end());
  write_atomically(plan.folder + "/meta.json", pretty_json(meta, 2) + "\n");
}

}  // namespace

Exit run_command(const Invocation& invocation, Gym& gym) {
  RunSettings settings(invocation.arguments[0]);
  if (invocation.arguments.size() > 1) {
    settings.tasks.assign(invocation.arguments.begin() + 1, invocation.arguments.end());
  }
  if (!settings.parallel) settings.parallel = invocation.jobs;
  RunPlan plan;
  for (const std::string& id : gym.catalog.select(settings.tasks)) {
    plan.tasks.push_back(&gym.catalog.task(id));
  }
  Scorer scorer(gym, {read_limits(invocation), invocation.jobs, 1, true});
  const json::object frozen = frozen_settings(gym, settings, plan.tasks);
  if (const auto folder = invocation.text("resume")) {
    resume(*folder, frozen, plan);
  } else {
    start(invocation.text("runs").value_or("runs"), settings, frozen, plan);
  }
  write_stdout(plan.folder + "\n");

  const std::size_t left_open = play(gym, scorer, settings, plan);
  if (left_open == 0) return Exit::Success;
  log_warning(fmt::format("faults left {} open and unscored; mend the cause, then add --resume {}",
                          count_of(left_open, "attempt"), plan.folder));
  return Exit::Untrusted;
}

}  // namespace b17::gym
