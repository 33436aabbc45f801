#include "hints/triggers.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "theory/terms.hpp"

namespace b17::goals {
namespace {

Integer width_of(const Integer& stride) { return stride.sign() < 0 ? -stride : stride; }

std::uint32_t level_after(Formula binder) { return binder.store().node(binder).first + 1; }

Formulas formulas_in(Formula owner, std::span<const smt::Expr> parts) {
  Formulas formulas;
  formulas.reserve(parts.size());
  for (const smt::Expr part : parts) formulas.push_back(owner.with(part));
  return formulas;
}

}  // namespace

Formula Triggers::rewrite(Formula formula, bool is_assumed) {
  if (!theory_.encoding().is_b17_2 || formula.is_ground()) return formula;
  auto& known = rewritten_.at(is_assumed ? 1 : 0);
  if (const auto found = known.find(formula); found != known.end()) return found->second;
  const Formula result = rewrite_parts(formula, is_assumed);
  // A merge restates facts, which must not grow each time.
  known.emplace(result, result);
  return known[formula] = result;
}

Formula Triggers::rewrite_parts(Formula formula, bool is_assumed) {
  using enum smt::Op;
  const smt::Op op = formula.op();
  Formulas parts = formula.operands();
  if (op == Forall || op == Exists) return rewrite_quantifier(formula, is_assumed);
  if (op == Not) return !rewrite(parts[0], !is_assumed);
  if (op == And || op == Or) {
    for (Formula& part : parts) part = rewrite(part, is_assumed);
    return op == And ? theory_.all_of(parts) : theory_.any_of(parts);
  }
  if (op == Implies || op == Ite) {
    const Formula then = rewrite(parts[1], is_assumed);
    if (op == Implies) return implies(rewrite(parts[0], !is_assumed), then);
    return ite(parts[0], then, rewrite(parts[2], is_assumed));
  }
  const auto changes = [&](Formula side) {
    return !rewrite(side, true).is(side) || !rewrite(side, false).is(side);
  };
  if (op == Equal && parts[0].sort() == smt::kBool && std::ranges::any_of(parts, changes)) {
    const Formula forward = implies(parts[0], parts[1]);
    return rewrite(forward && implies(parts[1], parts[0]), is_assumed);
  }
  return formula;
}

Formula Triggers::rewrite_quantifier(Formula formula, bool is_assumed) {
  const bool is_forall = formula.op() == smt::Op::Forall;
  const smt::Quantifier parts = formula.store().quantifier(formula);
  const Formulas binders = formulas_in(formula, parts.variables);
  std::vector<Formulas> triggers;
  for (const Formula trigger : formulas_in(formula, parts.triggers)) {
    triggers.push_back(trigger.operands());
  }
  const Formula body = rewrite(formula.with(parts.body), is_assumed);
  const Formula whole = is_forall ? forall(binders, body, triggers) : exists(binders, body);
  if (is_forall != is_assumed || !triggers.empty()) return whole;
  const Formula claim = is_forall ? body : !body;
  const Formula more = consequences(binders, claim) && solved_instance(binders, claim);
  return is_forall ? whole && more : whole || !more;
}

// A binder that no function is applied to gives a solver nothing to fire on. But if an equation
// fixes its value, as in `exists k :: n == 2 * k + 1`, that is the one instance that matters.
Formula Triggers::solved_instance(const Formulas& binders, Formula body) {
  if (binders.size() != 1 || binders.front().sort() != smt::kInt) return theory_.truth(true);
  const Formula binder = binders.front();
  const auto mentions = [&](Formula term) {
    return !term.is_ground() &&
           std::ranges::any_of(parts_of(term, true), [&](Formula part) { return part.is(binder); });
  };
  const Formulas parts = parts_of(body, false);
  // Under an inner quantifier the solution's own variables could be captured.
  const auto is_obstacle = [&](Formula part) {
    return is_quantifier(part) ||
           (is_one_of(part.op(), smt::Op::Apply, smt::Op::Select) && mentions(part));
  };
  if (std::ranges::any_of(parts, is_obstacle)) return theory_.truth(true);
  for (const Formula part : parts) {
    const Formulas sides = part.operands();
    if (part.op() != smt::Op::Equal || sides.front().sort() != smt::kInt) continue;
    const auto [slope, rest] =
        (polynomial_of(sides[0]) - polynomial_of(sides[1])).divided_by(binder);
    const Integer step = slope.coefficient({});
    if (slope.degree() > 0 || step.sign() == 0 || rest.degree() > 1) continue;
    const Formula whole = theory_.value_of(rest * Integer(-step.sign()));
    if (mentions(whole)) continue;
    const Formula solution =
        width_of(step) == 1 ? whole : whole.with(theory_.store().div(whole, width_of(step)));
    return substitute(body, {{binder, solution}});
  }
  return theory_.truth(true);
}

// Of the body's being true for all values of the binders.
Formula Triggers::consequences(const Formulas& binders, Formula body) {
  const Formula spare = theory_.bound(smt::kInt, level_after(binders.back()));
  Formulas facts;
  Formulas closings;
  std::vector<Formulas> handles;  // for each binder, the terms that can give it a value
  std::vector<Formulas> triggers;
  for (const Formula binder : binders) {
    const BinderReads reads = reads_by(theory_, binder, binders, body);
    for (const Formula sequence : reads.searched) {
      const Formula at = theory_.element(sequence, spare);
      const Formula is_member = theory_.sequences(sequence.sort()).contains(sequence, at);
      facts.push_back(
          on_reads(sequence, {spare}, implies(below(spare, theory_.length(sequence)), is_member)));
    }
    std::ranges::copy_if(reads.plain, std::back_inserter(handles.emplace_back()), can_be_matched);
    for (const StridedReads& group : reads.strided) {
      // Two shifted copies of a sequence can feed each other, so this waits for bounded unfolding.
      const bool can_wait = width_of(group.stride) == 1 && !reads.plain.empty();
      if (can_wait && theory_.encoding().fuel == 0) continue;
      const Marker marker = mark(group, binder, spare);
      facts.push_back(marker.placing);
      for (const Formula read : reads.plain) {
        facts.push_back(on_reads(read.operands().front(), {binder}, marker.closing));
      }
      closings.push_back(marker.closing);
      handles.back().push_back(marker.term);
      triggers.push_back({marker.term});
    }
  }
  if (triggers.empty() || std::ranges::any_of(handles, &Formulas::empty)) {
    return theory_.all_of(facts);
  }
  if (binders.size() > 1) {
    triggers.assign(2, {});
    for (const Formulas& terms : handles) {
      triggers.front().push_back(terms.front());
      triggers.back().push_back(terms.back());
    }
  }
  facts.push_back(forall(binders, body && theory_.all_of(closings), triggers));
  return theory_.all_of(facts);
}

Triggers::Marker Triggers::mark(const StridedReads& reads, Formula binder, Formula spare) {
  Formulas key{reads.sequence, reads.base};
  std::erase_if(key, [](Formula part) { return !can_be_matched(part); });
  std::vector<smt::SortId> sorts(key.size() + 1, smt::kInt);
  std::ranges::transform(key, sorts.begin(), &Formula::sort);
  const Symbol symbol = theory_.declare(Builtin::None, "is read", sorts, smt::kBool);
  const auto marked = [&](Formula value) {
    Formulas arguments = key;
    arguments.push_back(value);
    return symbol.apply(arguments);
  };

  // Here the binder's variable serves as an index.
  const Formula start = reads.base + theory_.number(reads.least);
  const Formula placed = marked(block_of(binder, start, reads.stride));
  const Integer spread = reads.greatest - reads.least;
  if (spread >= width_of(reads.stride)) {
    // The reads for one value overlap those for the next. Waiting for both ends stops a chain.
    const Formula are_ends = equal(spare, binder + theory_.number(spread));
    return {marked(binder), on_reads(reads.sequence, {binder, spare}, implies(are_ends, placed)),
            theory_.truth(true)};
  }
  Formulas closing;
  for (const Formula index : reads.indexes) {
    if (width_of(reads.stride) == 1) break;
    closing.push_back(equal(block_of(index, start, reads.stride), binder));
  }
  return {marked(binder), on_reads(reads.sequence, {binder}, placed), theory_.all_of(closing)};
}

// For all values of the indexes at which the sequence is read. If that can't stand in a trigger,
// a variable stands for it.
Formula Triggers::on_reads(Formula sequence, const Formulas& indexes, Formula body) {
  Formulas variables = indexes;
  Formula subject = sequence;
  if (!can_be_matched(sequence)) {
    subject = theory_.bound(sequence.sort(), level_after(indexes.back()));
    variables.push_back(subject);
    body = implies(equal(subject, sequence), body);
  }
  Formulas reads;
  for (const Formula index : indexes) reads.push_back(theory_.element(subject, index));
  return forall(variables, body, {reads});
}

// The q for which `index - start - stride * q` is a remainder by the stride. As a function and not
// a `div`, it is seen at once to undo the multiplication.
Formula Triggers::block_of(Formula index, Formula start, const Integer& stride) {
  if (width_of(stride) == 1) return stride == 1 ? index - start : start - index;
  const auto [known, is_new] = blocks_.try_emplace(stride);
  if (is_new) {
    known->second = theory_.declare(Builtin::None, "block", {smt::kInt, smt::kInt}, smt::kInt);
    const Formula at = theory_.bound(smt::kInt, 0);
    const Formula from = theory_.bound(smt::kInt, 1);
    const Formula block = known->second(at, from);
    const Formula rest = at - from - theory_.number(stride) * block;
    theory_.axiom("the block of an index", {known->second},
                  forall({at, from}, below(rest, theory_.number(width_of(stride))), {{block}}));
  }
  return known->second(index, start);
}

}  // namespace b17::goals
