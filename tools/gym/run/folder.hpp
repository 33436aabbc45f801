// A run's folder: `meta.json`, `attempts.jsonl` and `rewards.jsonl`.
//
// A round is done once its line is whole in `attempts.jsonl`. That line holds the round's reward
// too, so `rewards.jsonl` can be made again from it, and the two need not be written at once.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "records.hpp"
#include "tasks.hpp"

namespace b17::gym {

inline constexpr std::int64_t kRunVersion = 1;

// One line of `attempts.jsonl`.
struct Round {
  Round(json::object fields, std::string_view where);

  // `TASK CLI sample S round R`.
  std::string label() const;

  std::string attempt;
  std::string task;
  std::string cli;
  std::string stage;
  std::string response;
  std::int64_t sample = 0;
  std::int64_t iter = 0;
  bool is_final = false;
  json::object record;
};

json::object read_meta(const std::string& folder);

// In order. It passes over a last line that was cut short, and gives that line's offset.
std::optional<std::uint64_t> read_rounds(const std::string& folder,
                                         const std::function<void(const Round&)>& visit);

// What `meta.json` keeps of a task, and the task itself if it is still that.
std::string task_sha(const Task& task);
const Task& task_as_run(Catalog& catalog, const json::object& meta, const std::string& id);

// The one process that may add to a run.
class RunWriter {
 public:
  // Mends what a kill left half done, and shows `visit` the rounds so far.
  RunWriter(const std::string& folder, const std::function<void(const Round&)>& visit);

  // Its `scored`, if it has one, is the line for `rewards.jsonl`.
  void add(const json::object& round) const;

 private:
  File attempts_;
  std::optional<File> rewards_;
};

}  // namespace b17::gym
