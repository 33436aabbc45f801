// What all the passes over one module share.
#pragma once

#include "b17/module.hpp"
#include "names/names.hpp"
#include "reporter.hpp"
#include "types/type_facts.hpp"
#include "types/type_rules.hpp"

namespace b17::checker {

struct Context {
  explicit Context(Module& target)
      : module(target), names(target, reporter), rules(target.types(), facts) {}

  Module& module;
  Reporter reporter;
  Names names;
  TypeFacts facts;
  TypeRules rules;
};

inline bool in_subset_zero(Term term) { return term.tree().subset() == Subset::Zero; }

}  // namespace b17::checker
