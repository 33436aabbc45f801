// What all the passes over one module share.
#pragma once

#include <deque>

#include "b17/module.hpp"
#include "items/normal_form.hpp"
#include "names/names.hpp"
#include "reporter.hpp"
#include "types/finite_values.hpp"
#include "types/type_facts.hpp"
#include "types/type_rules.hpp"

namespace b17::checker {

// What has been learnt from the trees so far.
struct Knowledge {
  Knowledge(const TypeTable& table, const Library& installed)
      : library(installed), types(table), rules(table, facts) {}

  const Library& library;
  const TypeTable& types;
  Namespaces namespaces;
  TypeFacts facts;
  TypeRules rules;
  FiniteValues finite_values;
  ItemKeys keys;
  std::deque<Module> trials;  // the facts are keyed by the addresses of their items too
};

// `module` is where items and meanings go: the module being checked, or a trial.
struct Context {
  Context(Module& target, Knowledge& known)
      : module(target),
        knowledge(known),
        names(target, reporter, known.namespaces, known.library) {}

  Module& module;
  Knowledge& knowledge;
  Reporter reporter;
  Names names;
  const TypeTable& types = knowledge.types;
  TypeFacts& facts = knowledge.facts;
  TypeRules& rules = knowledge.rules;
  FiniteValues& finite_values = knowledge.finite_values;
};

// Whether the subset that a term is written in has a feature.
inline bool may_use(Term term, Feature feature) {
  return has_feature(term.tree().subset(), feature);
}

}  // namespace b17::checker
