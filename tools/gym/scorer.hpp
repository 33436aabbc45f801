// Scores replies in warm worker processes, so that one that hangs, crashes or eats memory costs
// only itself.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/workers.hpp"
#include "gym.hpp"
#include "score.hpp"

namespace b17::gym {

// How long to wait for workers before looking for other things to do.
inline constexpr std::chrono::milliseconds kPatience{5};

struct ScorerOptions {
  WorkerLimits limits;
  unsigned replies = 1;  // at once
  unsigned solvers = 1;  // for each of them
  bool feedback = false;
};

struct Scored {
  std::size_t key = 0;
  Score score;
};

class Scorer {
 public:
  // Throws UsageError if the pipeline lacks a stage that scoring needs.
  Scorer(Gym& gym, const ScorerOptions& options);

  // Throws UsageError for a Dafny task, if there is no Dafny of the right version.
  void submit(std::size_t key, const Task& task, std::string_view reply);
  std::size_t pending() const { return jobs_.size(); }
  // Whether more replies would only wait.
  bool is_full() const { return pending() > workers_.jobs(); }

  // In the order of finishing.
  std::optional<Scored> poll(std::chrono::milliseconds patience = kPatience);
  Scored wait();

 private:
  struct Job {
    std::size_t key = 0;
    std::string request;
    bool retried = false;
  };

  Gym& gym_;
  WorkerPool workers_;
  std::map<std::uint64_t, Job> jobs_;  // by ticket
};

// The line of `rewards.jsonl`. Its `attempt`, `iter`, `cli`, `sample` and `final` are `origin`'s.
json::object reward_record(const json::object& origin, const Task& task, std::string_view reply,
                           const Score& score);

}  // namespace b17::gym
