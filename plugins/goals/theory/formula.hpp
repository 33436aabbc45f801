// Operators over smt::Formulas, so that axioms and goals read like mathematics.
#pragma once

#include <cstdint>
#include <vector>

#include "b17/formulas.hpp"
#include "b17/support/arithmetic.hpp"

namespace b17::goals {

class Formula {
 public:
  Formula() = default;
  Formula(smt::Formulas& store, smt::Expr expr) : store_(&store), expr_(expr) {}

  bool exists() const { return store_ != nullptr; }
  bool is(Formula other) const { return store_ == other.store_ && expr_ == other.expr_; }
  operator smt::Expr() const { return expr_; }
  smt::Formulas& store() const { return *store_; }
  smt::SortId sort() const { return store_->sort_of(expr_); }
  smt::Op op() const { return store_->op(expr_); }
  bool is_ground() const { return store_->node(expr_).ground; }
  smt::FunctionId function() const {
    return static_cast<smt::FunctionId>(store_->node(expr_).first);
  }
  bool is_application_of(smt::FunctionId symbol) const {
    return op() == smt::Op::Apply && function() == symbol;
  }
  // A copy, since building moves the store's own.
  std::vector<Formula> operands() const {
    std::vector<Formula> parts;
    parts.reserve(store_->operands(expr_).size());
    for (const smt::Expr part : store_->operands(expr_)) parts.push_back(with(part));
    return parts;
  }
  // Another expression of the same store.
  Formula with(smt::Expr expr) const { return {*store_, expr}; }
  Formula number(const Integer& value) const { return with(store_->number(value)); }

  Formula operator[](Formula key) const { return with(store_->select(expr_, as_key(key))); }
  Formula stored(Formula key, Formula value) const {
    return with(store_->store(expr_, as_key(key), value));
  }
  Formula has_constructor(std::uint32_t constructor) const {
    return with(store_->test(constructor, expr_));
  }
  Formula field(std::uint32_t constructor, std::uint32_t field) const {
    return with(store_->project(constructor, field, expr_));
  }

 private:
  // See Signature::collection_sort.
  smt::Expr as_key(Formula key) const {
    const smt::SortId wanted = store_->sort(sort()).arguments[0];
    const bool is_boxed = store_->sort(key.sort()).kind == smt::SortKind::Array;
    return is_boxed ? store_->construct(wanted, 0, {key}) : key.expr_;
  }

  smt::Formulas* store_ = nullptr;
  smt::Expr expr_{};
};
using Formulas = std::vector<Formula>;

inline smt::Exprs exprs(const Formulas& formulas) { return {formulas.begin(), formulas.end()}; }

inline Formula operator!(Formula a) { return a.with(a.store().negation(a)); }
inline Formula operator&&(Formula a, Formula b) { return a.with(a.store().conjunction({a, b})); }
inline Formula operator||(Formula a, Formula b) { return a.with(a.store().disjunction({a, b})); }
inline Formula implies(Formula a, Formula b) { return a.with(a.store().implies(a, b)); }
inline Formula ite(Formula c, Formula a, Formula b) { return c.with(c.store().ite(c, a, b)); }
inline Formula equal(Formula a, Formula b) { return a.with(a.store().equal(a, b)); }
inline Formula operator<(Formula a, Formula b) { return a.with(a.store().less(a, b)); }
inline Formula operator<=(Formula a, Formula b) { return a.with(a.store().less_equal(a, b)); }
inline Formula operator+(Formula a, Formula b) { return a.with(a.store().add(a, b)); }
inline Formula operator-(Formula a, Formula b) { return a.with(a.store().subtract(a, b)); }
inline Formula operator*(Formula a, Formula b) { return a.with(a.store().multiply(a, b)); }
inline Formula operator-(Formula a) { return a.with(a.store().negate(a)); }

inline Formula equal(Formula a, std::int64_t b) { return equal(a, a.number(b)); }
inline Formula operator<(std::int64_t a, Formula b) { return b.number(a) < b; }
inline Formula operator<=(std::int64_t a, Formula b) { return b.number(a) <= b; }
inline Formula operator<=(Formula a, std::int64_t b) { return a <= a.number(b); }
inline Formula operator+(Formula a, std::int64_t b) { return a + a.number(b); }
inline Formula operator-(Formula a, std::int64_t b) { return a - a.number(b); }

// 0 <= index < limit.
inline Formula below(Formula index, Formula limit) { return 0 <= index && index < limit; }
// 0 <= count <= limit.
inline Formula up_to(Formula count, Formula limit) { return 0 <= count && count <= limit; }
inline Formula fits_i64(Formula number) { return kMinI64 <= number && number <= kMaxI64; }

inline Formula forall(const Formulas& variables, Formula body,
                      const std::vector<Formulas>& triggers = {}) {
  std::vector<smt::Exprs> patterns;
  patterns.reserve(triggers.size());
  for (const Formulas& trigger : triggers) patterns.push_back(exprs(trigger));
  return body.with(body.store().forall(exprs(variables), body, patterns));
}

inline Formula exists(const Formulas& variables, Formula body) {
  return body.with(body.store().exists(exprs(variables), body));
}

// A declared function.
class Symbol {
 public:
  Symbol() = default;
  Symbol(smt::Formulas& store, smt::FunctionId id) : store_(&store), id_(id) {}

  smt::FunctionId id() const { return id_; }
  Formula apply(const Formulas& arguments) const {
    return {*store_, store_->apply(id_, exprs(arguments))};
  }
  template <typename... Arguments>
  Formula operator()(Arguments... arguments) const {
    return {*store_, store_->apply(id_, {arguments...})};
  }

 private:
  smt::Formulas* store_ = nullptr;
  smt::FunctionId id_{};
};

}  // namespace b17::goals
