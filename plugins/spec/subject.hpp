// The spec or lemma under examination, with the means to run its contract.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/kit/dependencies.hpp"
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

  // For a look at many items: proofs keep to quick effort, and measuring stops sooner. What is
  // decided is as certain as ever.
  void keep_brief() { is_brief_ = true; }
  bool is_brief() const { return is_brief_; }

  // An output is the results, then the final values of the `&mut` parameters.
  const Variables& outputs() const { return outputs_; }
  // False if it takes or gives a handle of the host's. Only proofs can then say anything of it.
  bool has_values() const;
  // Whether an output may hold a value of an opaque type. Two such values may differ in nothing
  // that a caller can see, as two layouts of a hash table do.
  bool gives_opaque_value() const;
  // At the instance that runs.
  Type type_of(const Variable& variable) const;
  // In the module's spelling. A spec's values hold no set or map.
  json::array input_terms(const Values& input) const { return terms(item_.parameters, input); }
  json::array output_terms(const Values& output) const { return terms(outputs_, output); }
  std::string outcome_text(const Trace& trace) const;
  // Whether any def could give it, which is so unless it changes the length of a slice.
  bool is_possible(const Values& input, const Values& output) const;
  // Whether a def may panic or run forever on this input, and so needs no output.
  bool has_way_out(const Values& input);

  Truth admits(const Values& input);
  Truth holds(Term clause, const Values& input, const Values& output);
  Truth allows(const Values& input, const Values& output);
  Review review(const Values& input, const Values& output);
  // Of the def, with no contract checked. Nothing if it, or a spec that it calls, has none, or if
  // it would reach the outside world.
  std::optional<Trace> run(const Values& input);
  // An undecided clause has often used up its steps, so a search stops once it has met many.
  std::size_t undecided() const { return undecided_; }
  std::size_t evaluations() const { return evaluations_; }

  // What `sample_inputs` has found. The search for them is often the costliest part of a look.
  std::vector<Values>& samples() { return samples_; }

  // The rows that differ from this one by one small edit; with `smaller`, only the simpler ones.
  std::vector<Values> neighbours(const Variables& variables, const Values& row,
                                 bool smaller = false) const;
  // The integers written in the contract that fit an i64.
  std::vector<Value> literals() const;

  // Throws Fault if the verifier's answer can't be trusted.
  Verification verify(const ModulePtr& module, VerifyRequest request) const;
  // Whether the functions that the contract reaches are proved. One that never ends would let a
  // solver prove anything.
  bool has_sound_definitions();

 private:
  RunOptions options() const;
  json::array terms(const Variables& variables, const Values& row) const;

  Pipeline& pipeline_;
  ModulePtr module_;
  const Item& item_;
  Variables outputs_;
  SolvingOptions solving_;
  std::unique_ptr<CheckedProgram> program_;
  std::vector<Values> samples_;
  std::size_t evaluations_ = 0;
  std::size_t undecided_ = 0;
  std::optional<bool> sound_;
  bool is_brief_ = false;
};

bool is_proved(const Verification& verification);

// Whether a variable's use means the final value of a `&mut` parameter.
bool is_final_value(const Module& module, Term use);

json::array clause_texts(const std::vector<Term>& clauses);

}  // namespace b17::spec
