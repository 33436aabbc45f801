#include "hints/reads.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_set>

namespace b17::goals {
namespace {

// A longer sum is no index that a person wrote, and shared parts could make it huge.
constexpr std::size_t kDeepestIndex = 8;

bool is_quantified(Formula term) { return is_one_of(term.op(), smt::Op::Forall, smt::Op::Exists); }

// Visits each part once, and goes below those for which `visit` says so.
void visit_parts(Formula term, const std::function<bool(Formula)>& visit) {
  std::unordered_set<smt::Expr> seen;
  for (Formulas pending{term}; !pending.empty();) {
    const Formula next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second || !visit(next)) continue;
    const Formulas operands = next.operands();
    pending.insert(pending.end(), operands.rbegin(), operands.rend());
  }
}

bool mentions_any(Formula term, const Formulas& binders) {
  bool found = false;
  visit_parts(term, [&](Formula part) {
    found = found || std::ranges::any_of(binders, [&](Formula each) { return each.is(part); });
    return !found && !part.is_ground();
  });
  return found;
}

// stride * binder + base + literal.
struct Affine {
  Integer stride;
  Formula base;
  Integer literal;

  Affine times(const Integer& factor) const {
    return {stride * factor, factor == 1 ? base : base.number(factor) * base, literal * factor};
  }
  Affine plus(const Affine& other) const {
    const auto is_zero = [](Formula term) { return term.op() == smt::Op::Number; };
    Formula sum = is_zero(base) ? other.base : base;
    if (!is_zero(base) && !is_zero(other.base)) sum = base + other.base;
    return {stride + other.stride, sum, literal + other.literal};
  }
};

std::optional<Affine> as_affine(Formula term, Formula binder, const Formulas& binders,
                                std::size_t depth = 0) {
  using enum smt::Op;
  if (term.is(binder)) return Affine{1, term.number(0), 0};
  if (term.op() == Number) {
    const Integer value = term.store().number_of(term);
    return Affine{0, term.number(0), value};
  }
  if (depth < kDeepestIndex && is_one_of(term.op(), Add, Subtract, Multiply, Negate)) {
    const Formulas operands = term.operands();
    const auto left = as_affine(operands.front(), binder, binders, depth + 1);
    const auto right = as_affine(operands.back(), binder, binders, depth + 1);
    if (!left || !right) return std::nullopt;
    if (term.op() == Negate) return left->times(-1);
    if (term.op() != Multiply) return left->plus(right->times(term.op() == Add ? 1 : -1));
    if (operands.front().op() == Number) return right->times(left->literal);
    if (operands.back().op() == Number) return left->times(right->literal);
  }
  if (mentions_any(term, binders)) return std::nullopt;
  return Affine{0, term, 0};
}

void add_strided(std::vector<StridedReads>& all, Formula sequence, Formula index,
                 const Affine& form) {
  auto group = std::ranges::find_if(all, [&](const StridedReads& each) {
    return each.sequence.is(sequence) && each.stride == form.stride && each.base.is(form.base);
  });
  if (group == all.end()) {
    group = all.insert(group, {sequence, form.stride, form.base, form.literal, form.literal, {}});
  }
  group->least = std::min(group->least, form.literal);
  group->greatest = std::max(group->greatest, form.literal);
  group->indexes.push_back(index);
}

}  // namespace

bool can_be_matched(Formula term) {
  bool is_plain = true;
  visit_parts(term, [&](Formula part) {
    const bool is_logic = part.sort() == smt::kBool && part.op() != smt::Op::Apply &&
                          !part.store().operands(part).empty();
    is_plain = is_plain && !is_logic && part.op() != smt::Op::Ite;
    return is_plain;
  });
  return is_plain;
}

BinderReads reads_by(const Theory& theory, Formula binder, const Formulas& binders, Formula body) {
  BinderReads reads;
  visit_parts(body, [&](Formula term) {
    if (term.is_ground() || is_quantified(term)) return false;
    if (term.op() != smt::Op::Apply) return true;
    const Builtin meaning = theory.meaning(term.function());
    if (!is_one_of(meaning, Builtin::Element, Builtin::Contains)) return true;
    const Formula sequence = term.operands().front();
    const Formula key = term.operands().back();
    if (mentions_any(sequence, binders)) return true;

    if (meaning == Builtin::Contains) {
      if (key.is(binder)) reads.searched.push_back(sequence);
    } else if (key.is(binder)) {
      reads.plain.push_back(term);
    } else if (const auto form = as_affine(key, binder, binders); form && form->stride != 0) {
      add_strided(reads.strided, sequence, key, *form);
    }
    return true;
  });
  std::erase_if(reads.strided, [&](const StridedReads& group) {
    return std::ranges::any_of(
        reads.plain, [&](Formula read) { return read.operands().front().is(group.sequence); });
  });
  return reads;
}

}  // namespace b17::goals
