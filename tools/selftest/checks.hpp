// The checks that `selftest` makes of a pipeline.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::selftest {

struct Setup {
  Pipeline& pipeline;
  SolvingOptions solving;
  bool thorough = false;  // what must not be proved gets each rung's whole budget
};

struct Finding {
  // Rejected: a truth was not proved. Untrusted: a stage gave a wrong answer.
  Exit severity = Exit::Untrusted;
  std::string text;
};

struct CheckResult {
  std::string name;
  std::size_t cases = 0;
  std::vector<Finding> findings;

  void degraded(std::string text) { findings.push_back({Exit::Rejected, std::move(text)}); }
  void wrong(std::string text) { findings.push_back({Exit::Untrusted, std::move(text)}); }
};

// programs.cpp. The modules of a file or folder that is installed under `self`.
std::vector<ModulePtr> load_programs(Pipeline& pipeline, std::string_view relative);
std::vector<const Item*> specs_of(const Module& module);

// proofs.cpp
CheckResult check_proofs(const Setup& setup, std::string name, const ModulePtr& module);
CheckResult check_twins(const Setup& setup, const Module& functions);
CheckResult check_strategies(const Setup& setup);
CheckResult check_loopholes(const Setup& setup);
CheckResult check_axioms(const Setup& setup);

// runs.cpp
CheckResult check_assumptions(const Setup& setup, const ModulePtr& functions);
CheckResult check_runs(const Setup& setup, const ModulePtr& functions);
CheckResult check_arithmetic(const Setup& setup, const ModulePtr& arithmetic);

}  // namespace b17::selftest
