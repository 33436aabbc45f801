// A question about a contract, put to the verifier as a lemma with an empty body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/term_builder.hpp"
#include "subject.hpp"

namespace b17::spec {

enum class Effort : std::uint8_t {
  Quick,    // each solver's first rung
  Example,  // the same, and a search for values on which the claim fails
  Full,
};

struct Proof {
  bool follows = false;  // from the assumptions, granted that each operation in it has a value
  bool proved = false;   // and each does
  bool refuted = false;  // a solver has a model, or a run breaks it
  std::string verdict;   // in words
  // The input, then each output. It is a solver's guess until the interpreter confirms it.
  std::optional<Values> example;
  bool may_lack_value = false;           // an operation in it is not proved to have a value
  std::optional<Values> lacks_value_at;  // as `example`, but a run has confirmed it
  ModulePtr probe;                       // whose last item is the lemma

  // Of the first conclusion's query, as SMT-LIB.
  std::string query_sha256(const Subject& subject) const;
};

class Claim {
 public:
  // It ranges over one input and this many outputs, numbered from 0. For a generic item it is about
  // every instance, unless it starts by assuming an input.
  Claim(Subject& subject, std::size_t outputs);

  Claim& assume_requires();
  Claim& assume_ensures(std::size_t output);
  Claim& assume_input(const Values& input);
  Claim& assume_result(std::size_t result, const Value& value);
  Claim& assume_result(std::size_t result, const Variable& parameter);
  Claim& conclude(const std::vector<Term>& clauses);
  Claim& conclude(bool truth);
  Claim& conclude_equal_outputs();

  Proof prove(Effort effort) const;

 private:
  build::Node lemma() const;
  std::string name_of(const Variable& variable, std::size_t output) const;
  std::string output_name(const Variable& variable, std::size_t output) const;
  Type type_of(const Variable& variable) const;
  build::Node restated(Term clause, std::size_t output) const;
  void pin(const std::string& name, const Variable& variable, const Value& value);

  Subject& subject_;
  std::size_t outputs_;
  std::string name_;  // the lemma's
  build::Nodes assumptions_;
  build::Nodes conclusions_;
  bool fits_ = true;
  bool is_at_run_instance_ = false;
};

// For what the interpreter leaves undecided.
bool proves_admitted(Subject& subject, const Values& input, Effort effort);
bool proves_allowed(Subject& subject, const Values& input, const Values& output);

}  // namespace b17::spec
