// Tests a lemma's statement by running the defs that it applies. Only what a def does counts, so
// one that breaks a promise of its own still gives a result to judge the statement by.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"

namespace b17 {

class LawTester {
 public:
  struct Result {
    Truth admitted = Truth::Unknown;  // whether the arguments meet the `requires`
    Truth holds = Truth::Unknown;     // whether they then meet every `ensures`
    Term broken;                      // the first that they don't
  };

  LawTester(Pipeline& pipeline, ModulePtr module);

  // Arguments that meet the law's `requires`.
  std::vector<Values> inputs(const Item& law, const InputRequest& request);
  // As CheckedProgram::read_argument.
  Value read_argument(const Variable& parameter, std::string_view text);
  Result test(const Item& law, const Values& arguments, std::uint64_t max_steps);

 private:
  Pipeline& pipeline_;
  ModulePtr module_;
  std::unique_ptr<CheckedProgram> program_;
};

}  // namespace b17
