// A query in which every quantifier is universal in effect, so that each term of a solver's proof
// has a name that the rechecker knows too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/query.hpp"

namespace b17::find_proofs {

// How a formula is used: as assumed, as denied, or both, as under `==` or within a term.
enum class Polarity : std::uint8_t { Assumed, Denied, Both };

// That of one operand of an operation that has this one. Not for a quantifier.
Polarity polarity_of_operand(const smt::Formulas& formulas, smt::Expr expr, std::size_t operand,
                             Polarity polarity);
// Whether a quantifier with a definite polarity calls for instances, and not for a witness.
bool is_universal(smt::Op op, Polarity polarity);

// A function of a quantifier's free variables: its truth, or a witness for one of its variables.
struct SkolemFunction {
  smt::Expr quantifier{};
  std::optional<std::uint32_t> variable;

  friend auto operator<=>(const SkolemFunction&, const SkolemFunction&) = default;
};

using Values = std::unordered_map<smt::Expr, smt::Expr>;  // of Bound variables

class Skolemisation {
 public:
  explicit Skolemisation(const smt::Query& original);

  const smt::Query& original() const { return original_; }
  // Its formulas are the original's, with more at the end.
  const smt::Query& query() const { return query_; }
  // These speak of the original's expressions.
  bool has_quantifier(smt::Expr expr) const { return has_quantifier_[index(expr)]; }
  const smt::Exprs& free_variables(smt::Expr expr) const { return free_[index(expr)]; }
  smt::Exprs free_values(smt::Expr expr, const Values& values) const;
  smt::FunctionId function(SkolemFunction meaning) const { return functions_.at(meaning); }

  const SkolemFunction* meaning_of(smt::FunctionId function) const;
  // The original's quantifier that one of `query` is a copy of.
  std::optional<smt::Expr> source_of(smt::Expr copy) const;

 private:
  struct Scope {
    Values values;
    std::map<std::pair<smt::Expr, Polarity>, smt::Expr> done;
  };

  void declare(SkolemFunction meaning, smt::SortId result);
  smt::Expr translate(smt::Expr expr, Polarity polarity, Scope& scope);
  smt::Expr translate_operation(smt::Expr expr, Polarity polarity, Scope& scope);
  smt::Expr translate_quantifier(smt::Expr expr, Polarity polarity, Scope& scope);
  smt::Exprs bind_afresh(std::span<const smt::Expr> variables, Scope& scope);
  void define(smt::Expr quantifier);

  const smt::Query& original_;
  smt::Query query_;
  std::vector<smt::Exprs> free_;
  std::vector<bool> has_quantifier_;
  std::map<SkolemFunction, smt::FunctionId> functions_;
  std::unordered_map<smt::FunctionId, SkolemFunction> meanings_;
  std::unordered_map<smt::Expr, smt::Expr> sources_;
  std::vector<bool> is_defined_;
  smt::Exprs definitions_;
  std::uint32_t next_level_ = 0;
};

}  // namespace b17::find_proofs
