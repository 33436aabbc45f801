// What all the gym's commands work with.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "b17/command.hpp"
#include "b17/support/workers.hpp"
#include "dafny/checker.hpp"
#include "exam.hpp"
#include "split.hpp"
#include "tasks.hpp"

namespace b17::gym {

// `--pool`; `--split` and `--secret`; `--timeout` and `--memory`.
Flag pool_flag();
std::vector<Flag> split_flags();
std::vector<Flag> limit_flags();

// What the work on one reply may take.
WorkerLimits read_limits(const Invocation& invocation);

class Gym {
 public:
  Gym(const Invocation& invocation, dafny::Settings dafny_settings, std::string own_build);

  // The inputs that a reward rests on. They are drawn once for each task.
  const Exam& exam(const Task& task);
  // Asked once. Throws UsageError unless it is a Dafny that the gym can drive.
  const std::string& dafny_version();

  Pipeline& pipeline;
  Catalog catalog;
  Split split;
  dafny::Settings dafny;
  std::string build;  // of this plugin

 private:
  std::map<std::string, Exam> exams_;
  std::string dafny_version_;
};

}  // namespace b17::gym
