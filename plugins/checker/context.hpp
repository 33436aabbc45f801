// What all the passes over one module share.
#pragma once

#include "b17/module.hpp"
#include "names/names.hpp"
#include "reporter.hpp"
#include "types/finite_values.hpp"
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
  FiniteValues finite_values;
};

// Whether the subset that a term is written in has a feature.
inline bool may_use(Term term, Feature feature) {
  return has_feature(term.tree().subset(), feature);
}

}  // namespace b17::checker
