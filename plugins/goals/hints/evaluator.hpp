// Computes formulas in the intended model of theory/signature.hpp. It gives up on whatever that
// model leaves open: an unknown, an operation out of range, a function outside its domain, a set,
// a map, or a quantifier that nothing bounds. The axiom guard has an evaluator of its own, so that
// a slip in one is not repeated in the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "hints/closed.hpp"
#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class Evaluator {
 public:
  Evaluator(const Theory& theory, const Definitions& definitions)
      : theory_(theory), definitions_(definitions) {}

  std::optional<Closed> value_of(Formula term);

 private:
  using Result = std::optional<Closed>;
  using Values = std::vector<Closed>;
  using Call = std::pair<smt::FunctionId, Values>;
  using Bindings = std::vector<std::pair<smt::Expr, Closed>>;  // the innermost last

  // evaluator.cpp
  Result evaluate(Formula term);
  Result compute(Formula term);
  Result connect(Formula term, bool decisive);
  Result operate(Formula term, const Values& operands);
  Result call(Call application);
  Result build(const BuiltSequence& built, const Values& arguments);
  Result with_arguments(const Formulas& parameters, const Values& arguments, Formula term);
  bool spend(std::size_t work);

  // evaluator_builtins.cpp
  Result apply(Formula term, const Values& arguments);
  Result apply_defined(Formula term, const Values& arguments);
  Result precedes(const Closed& left, const Closed& right);
  Result slice(Builtin meaning, const Values& arguments);
  Result has_type(Type type, const Closed& value);

  // evaluator_quantifiers.cpp
  struct Bounds {
    std::optional<Integer> low;
    std::optional<Integer> high;
  };
  Result quantify(Formula term);
  Result search(const Formulas& variables, std::size_t next, const Formulas& guards, Formula body,
                bool decisive);
  Bounds bounds_of(Formula variable, const Formulas& guards, std::size_t links);

  const Theory& theory_;
  const Definitions& definitions_;
  Bindings bindings_;
  std::unordered_map<smt::Expr, Result> ground_;
  std::map<Call, Closed> calls_;
  std::optional<Call> postponed_;
  std::size_t depth_ = 0;
  std::size_t work_ = 0;   // in all
  std::size_t limit_ = 0;  // of that, for the term under way
};

}  // namespace b17::goals
