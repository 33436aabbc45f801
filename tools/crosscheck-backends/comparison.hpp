// One module on all the pipeline's executors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "tally.hpp"

namespace b17::crosscheck_backends {

// How many rows of arguments of each kind a def gets.
struct InputPlan {
  std::size_t admitted = 0;  // that meet its `requires`
  std::size_t drawn = 0;     // that may not
  std::size_t corners = 0;
  std::uint64_t seed = 0;
  // Plain draws for the admitted rows, before guided generation takes over.
  std::size_t max_draws = InputRequest().max_draws;
};

// The executors' stage names, interpreters first. Throws UsageError unless there are two.
std::vector<std::string> executor_names(Pipeline& pipeline);
bool calls_missing_def(const Module& module);
// Without those that touch the outside world.
std::vector<const Item*> own_defs(const Module& module);
// In the module's spelling.
std::vector<std::string> terms_of(const Module& module, const Item& def, const Values& arguments);

class Comparison {
 public:
  // An executor that works but won't take this module is a finding, and is left out.
  Comparison(Pipeline& pipeline, ModulePtr module, Tally& tally);

  // Each row once.
  std::vector<Values> inputs(const Item& def, const InputPlan& plan);
  // Counts `defs`, `runs`, `limited` and each outcome. A def's first mismatch is a finding.
  void compare(const Item& def, const std::vector<Values>& inputs);

  CheckedProgram& evaluator() { return *evaluator_; }

 private:
  struct Contender {
    std::string name;
    std::unique_ptr<Program> program;
  };

  void load(const std::string& name);
  std::optional<std::string> difference(const Item& def, const Values& arguments);

  Pipeline& pipeline_;
  ModulePtr module_;
  Tally& tally_;
  std::unique_ptr<CheckedProgram> evaluator_;
  std::vector<Contender> contenders_;
};

}  // namespace b17::crosscheck_backends
