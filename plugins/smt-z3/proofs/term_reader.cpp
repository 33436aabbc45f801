#include "proofs/term_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

namespace b17::smt_z3 {

namespace {

using smt::Expr;
using smt::Op;

// Z3 instantiates with any term that it knows to be equal, even one of its own axioms'. Another
// solver must then find those equalities again, which for divisions can cost it dearly.

// In a sum, `c * k * (x div k)` and `c * (x mod k)` become `c * x`.
smt::Exprs with_whole_dividends(smt::Formulas& formulas, smt::Exprs summands) {
  const auto times = [&](const Integer& factor, Expr term) {
    return factor == 1 ? term : formulas.multiply(formulas.number(factor), term);
  };
  for (const Expr summand : smt::Exprs(summands)) {
    const bool is_scaled = formulas.op(summand) == Op::Multiply &&
                           formulas.op(formulas.operands(summand)[0]) == Op::Number;
    const Expr remainder = is_scaled ? formulas.operands(summand)[1] : summand;
    if (formulas.op(remainder) != Op::Mod) continue;
    const Integer factor = is_scaled ? formulas.number_of(formulas.operands(summand)[0]) : 1;
    const Expr dividend = formulas.operands(remainder)[0];
    const Integer divisor = formulas.number_of(formulas.operands(remainder)[1]);
    if (std::erase(summands, times(factor * divisor, formulas.div(dividend, divisor))) != 0) {
      std::ranges::replace(summands, summand, times(factor, dividend));
    }
  }
  return summands;
}

// Z3 writes `-x mod 64` as `63 * x mod 64`.
Expr with_small_factors(smt::Formulas& formulas, Expr term, const Integer& modulus) {
  if (formulas.op(term) != Op::Add && formulas.op(term) != Op::Multiply) return term;
  const Expr left = formulas.operands(term)[0];
  const Expr right = formulas.operands(term)[1];
  if (formulas.op(term) == Op::Add) {
    const Expr first = with_small_factors(formulas, left, modulus);
    return formulas.add(first, with_small_factors(formulas, right, modulus));
  }
  if (formulas.op(left) != Op::Number || formulas.number_of(left) + 1 != modulus) return term;
  return formulas.negate(right);
}

}  // namespace

TermReader::TermReader(Engine& engine, Instantiation& found)
    : context_(engine.context()),
      translation_(engine.translation()),
      found_(found),
      formulas_(found.formulas) {
  for (std::size_t id = 0; id < formulas_.sorts().size(); ++id) {
    sorts_.emplace(translation_.sort(static_cast<smt::SortId>(id)), static_cast<smt::SortId>(id));
  }
  for (std::size_t id = 0; id < formulas_.functions().size(); ++id) {
    functions_.emplace(translation_.function(id), static_cast<smt::FunctionId>(id));
  }
}

std::optional<Expr> TermReader::read(Z3_ast term) {
  if (const auto known = terms_.find(term); known != terms_.end()) return known->second;
  const auto sort = sorts_.find(Z3_get_sort(context_, term));
  if (sort == sorts_.end()) return std::nullopt;
  std::optional<Expr> made;
  if (sort->second == smt::kInt && Z3_get_ast_kind(context_, term) == Z3_NUMERAL_AST) {
    made = formulas_.number(Integer::parse(Z3_get_numeral_string(context_, term)).value());
  } else if (Z3_is_app(context_, term)) {
    Z3_app app = Z3_to_app(context_, term);
    const unsigned count = Z3_get_app_num_args(context_, app);
    smt::Exprs operands;
    for (unsigned at = 0; at < count; ++at) {
      if (const auto operand = read(Z3_get_app_arg(context_, app, at)))
        operands.push_back(*operand);
    }
    if (operands.size() == count) {
      made = application(Z3_get_app_decl(context_, app), operands, sort->second);
    }
  }
  return terms_[term] = made ? *made : formulas_.constant(sort->second, "");
}

std::optional<Expr> TermReader::application(Z3_func_decl head, const smt::Exprs& operands,
                                            smt::SortId sort) {
  if (const auto ours = functions_.find(head); ours != functions_.end()) {
    return formulas_.apply(ours->second, operands);
  }
  const Z3_decl_kind kind = Z3_get_decl_kind(context_, head);
  switch (kind) {
    case Z3_OP_TRUE:
    case Z3_OP_FALSE:
      return formulas_.truth(kind == Z3_OP_TRUE);
    case Z3_OP_NOT:
      return formulas_.negation(operands[0]);
    case Z3_OP_AND:
      return formulas_.conjunction(operands);
    case Z3_OP_OR:
      return formulas_.disjunction(operands);
    case Z3_OP_IMPLIES:
      return formulas_.disjunction({formulas_.negation(operands[0]), operands[1]});
    case Z3_OP_ITE:
      return formulas_.ite(operands[0], operands[1], operands[2]);
    case Z3_OP_EQ:
    case Z3_OP_IFF:
      return formulas_.equal(operands[0], operands[1]);
    case Z3_OP_SELECT:
      return formulas_.select(operands[0], operands[1]);
    case Z3_OP_STORE:
      return formulas_.store(operands[0], operands[1], operands[2]);
    case Z3_OP_ARRAY_EXT:
      return difference(operands, sort);
    case Z3_OP_DT_CONSTRUCTOR:
    case Z3_OP_DT_RECOGNISER:
    case Z3_OP_DT_IS:
    case Z3_OP_DT_ACCESSOR:
      return datatype_operation(head, operands, sort);
    default:
      return arithmetic(kind, operands);
  }
}

std::optional<Expr> TermReader::arithmetic(Z3_decl_kind kind, const smt::Exprs& operands) {
  const auto fold = [&](Expr (smt::Formulas::*combine)(Expr, Expr), const smt::Exprs& all) {
    Expr result = all.front();
    for (const Expr next : std::span(all).subspan(1)) result = (formulas_.*combine)(result, next);
    return result;
  };
  switch (kind) {
    case Z3_OP_ADD:
      return fold(&smt::Formulas::add, with_whole_dividends(formulas_, operands));
    case Z3_OP_SUB:
      return fold(&smt::Formulas::subtract, operands);
    case Z3_OP_MUL:
      return fold(&smt::Formulas::multiply, operands);
    case Z3_OP_UMINUS:
      return formulas_.negate(operands[0]);
    case Z3_OP_LT:
      return formulas_.less(operands[0], operands[1]);
    case Z3_OP_GT:
      return formulas_.less(operands[1], operands[0]);
    case Z3_OP_LE:
      return formulas_.less_equal(operands[0], operands[1]);
    case Z3_OP_GE:
      return formulas_.less_equal(operands[1], operands[0]);
    case Z3_OP_IDIV:
    case Z3_OP_MOD: {
      if (formulas_.op(operands[1]) != Op::Number) return std::nullopt;
      const Integer divisor = formulas_.number_of(operands[1]);
      if (divisor.sign() <= 0) return std::nullopt;
      return kind == Z3_OP_MOD
                 ? formulas_.mod(with_small_factors(formulas_, operands[0], divisor), divisor)
                 : formulas_.div(operands[0], divisor);
    }
    default:
      return std::nullopt;
  }
}

std::optional<Expr> TermReader::datatype_operation(Z3_func_decl head, const smt::Exprs& operands,
                                                   smt::SortId sort) {
  const Z3_decl_kind kind = Z3_get_decl_kind(context_, head);
  const smt::SortId datatype = kind == Z3_OP_DT_CONSTRUCTOR ? sort : formulas_.sort_of(operands[0]);
  Z3_sort theirs = translation_.sort(datatype);
  const auto constructors = formulas_.sort(datatype).constructors;
  for (std::uint32_t which = 0; which < constructors.size(); ++which) {
    Z3_func_decl constructor = Z3_get_datatype_sort_constructor(context_, theirs, which);
    if (head == constructor) return formulas_.construct(datatype, which, operands);
    const bool tests_it = kind == Z3_OP_DT_IS
                              ? Z3_get_decl_func_decl_parameter(context_, head, 0) == constructor
                              : Z3_get_datatype_sort_recognizer(context_, theirs, which) == head;
    if (tests_it) return formulas_.test(which, operands[0]);
    for (std::uint32_t field = 0; field < constructors[which].size(); ++field) {
      if (head == Z3_get_datatype_sort_constructor_accessor(context_, theirs, which, field)) {
        return formulas_.project(which, field, operands[0]);
      }
    }
  }
  return std::nullopt;
}

Expr TermReader::difference(const smt::Exprs& arrays, smt::SortId key) {
  const smt::SortId array = formulas_.sort_of(arrays[0]);
  const auto [entry, is_new] = differences_.try_emplace(array);
  if (is_new) {
    entry->second = formulas_.add_function({.parameters = {array, array}, .result = key});
    found_.differences.push_back(entry->second);
  }
  return formulas_.apply(entry->second, arrays);
}

}  // namespace b17::smt_z3
