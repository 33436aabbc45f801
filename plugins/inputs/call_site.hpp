// A helper's `requires` is often a state in the middle of an algorithm, which no search would hit.
// Its callers build such states all the time, so a copy of one is run as far as the call.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/term_builder.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"

namespace b17::inputs {

class CallSite {
 public:
  // The places in `caller`'s def where it calls `callee`.
  static std::vector<Term> find(const Module& module, const Item& caller, const Item& callee);

  CallSite(Pipeline& pipeline, const Module& module, const Item& caller, Term call);
  // Of the first time that a run of the caller on this input gets there, if it does.
  std::optional<Values> arguments(const Values& input);

 private:
  const Variable* caller_parameter(Term argument) const;
  build::Nodes copy_of_caller(const std::string& name) const;

  const Module& module_;
  const Item& caller_;
  Term call_;
  ModulePtr probe_;
  std::unique_ptr<CheckedProgram> program_;
};

}  // namespace b17::inputs
