// The spec or lemma under examination, with the means to run its contract.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17::spec {

using Variables = std::vector<const Variable*>;

// How an output fares under the `ensures` clauses.
struct Review {
  std::vector<Term> broken;
  std::vector<Term> unchecked;  // that the interpreter could not decide
};

class Subject {
 public:
  Subject(Pipeline& pipeline, ModulePtr module, const Item& item, SolvingOptions solving);

  Pipeline& pipeline() const { return pipeline_; }
  const ModulePtr& module() const { return module_; }
  const Item& item() const { return item_; }
  const SolvingOptions& solving() const { return solving_; }
  CheckedProgram& program() const { return *program_; }
  InputSource& source() const { return pipeline_.get<InputSource>(); }

  Truth admits(const Values& input);
  Truth holds(Term clause, const Values& input, const Values& output);
  Truth allows(const Values& input, const Values& output);
  Review review(const Values& input, const Values& output);
  // Of the def, with no contract checked. Nothing if it, or a spec that it calls, has none.
  std::optional<Trace> run(const Values& input);
  // An undecided clause has often used up its steps, so a search stops once it has met many.
  std::size_t undecided() const { return undecided_; }
  std::size_t evaluations() const { return evaluations_; }

  // The rows that differ from this one by one small edit; with `smaller`, only the simpler ones.
  std::vector<Values> neighbours(const Variables& variables, const Values& row,
                                 bool smaller = false) const;
  // The integers written in the contract that fit an i64.
  std::vector<Value> literals() const;

  // Throws Fault if the verifier's answer can't be trusted.
  Verification verify(const ModulePtr& module, VerifyRequest request) const;
  // Whether the ghost-fns that the contract reaches are proved. One that never ends would let a
  // solver prove anything.
  bool has_sound_definitions();

 private:
  RunOptions options() const;

  Pipeline& pipeline_;
  ModulePtr module_;
  const Item& item_;
  SolvingOptions solving_;
  std::unique_ptr<CheckedProgram> program_;
  std::size_t evaluations_ = 0;
  std::size_t undecided_ = 0;
  std::optional<bool> sound_;
};

bool is_proved(const Verification& verification);

// Of a spec's values, which hold no set or map.
json::array terms(const Values& row);
json::array clause_texts(const std::vector<Term>& clauses);

}  // namespace b17::spec
