#include "bit_vectors/matching.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace b17::goals::bit_vectors {
namespace {

constexpr std::size_t kMostMatchingSteps = 2000;

using VariableSet = std::set<smt::Expr>;

// The variables in each part of a formula.
std::map<smt::Expr, VariableSet> variables_by_part(Formula body) {
  std::map<smt::Expr, VariableSet> held;
  for (const Formula part : parts_of(body, true)) {
    if (!part.is_ground()) held.try_emplace(part);
  }
  for (auto& [part, variables] : held) {
    if (body.store().op(part) == smt::Op::Bound) variables.insert(part);
    for (const smt::Expr operand : body.store().operands(part)) {
      if (const auto inner = held.find(operand); inner != held.end()) {
        variables.insert(inner->second.begin(), inner->second.end());
      }
    }
  }
  return held;
}

}  // namespace

smt::Expr TermIndex::leader(smt::Expr term) const {
  const auto found = leaders_.find(term);
  return found == leaders_.end() ? term : found->second;
}

void TermIndex::liken(Formula left, Formula right) {
  smt::Expr kept = leader(left);
  smt::Expr merged = leader(right);
  if (kept == merged) return;
  members_.try_emplace(kept, Formulas{left});
  members_.try_emplace(merged, Formulas{right});
  if (members_.at(kept).size() < members_.at(merged).size()) std::swap(kept, merged);
  for (const Formula member : members_.at(merged)) {
    leaders_[member] = kept;
    members_.at(kept).push_back(member);
  }
  members_.erase(merged);
}

void TermIndex::match(const Formulas& patterns, const Found& found) const {
  steps_left_ = kMostMatchingSteps;
  Formulas matched;
  match_from(patterns, {}, matched, found);
}

void TermIndex::match_from(const Formulas& patterns, const Bindings& bindings, Formulas& matched,
                           const Found& found) const {
  if (matched.size() == patterns.size()) return found(bindings, matched);
  const Formula pattern = patterns[matched.size()];
  const auto candidates = by_head_.find(head_of(pattern));
  if (candidates == by_head_.end()) return;
  for (const Formula term : candidates->second) {
    if (steps_left_ == 0) return;
    matched.push_back(term);
    for (const Bindings& more : match_operands(pattern, term, bindings)) {
      match_from(patterns, more, matched, found);
    }
    matched.pop_back();
  }
}

TermIndex::Matches TermIndex::match_operands(Formula pattern, Formula term,
                                             const Bindings& bindings) const {
  const Formulas patterns = pattern.operands();
  const Formulas terms = term.operands();
  if (patterns.size() != terms.size()) return {};
  Matches matches{bindings};
  for (std::size_t at = 0; at < patterns.size(); ++at) {
    Matches extended;
    for (const Bindings& each : matches) {
      for (Bindings& more : match_term(patterns[at], terms[at], each)) {
        extended.push_back(std::move(more));
      }
    }
    matches = std::move(extended);
  }
  return matches;
}

TermIndex::Matches TermIndex::match_term(Formula pattern, Formula term,
                                         const Bindings& bindings) const {
  if (steps_left_ == 0 || pattern.sort() != term.sort() || is_quantifier(pattern)) return {};
  --steps_left_;
  if (pattern.op() == smt::Op::Bound) {
    Bindings more = bindings;
    if (!are_alike(more.try_emplace(pattern, term).first->second, term)) return {};
    return {more};
  }
  if (are_alike(pattern, term)) return {bindings};

  const auto others = members_.find(leader(term));
  Matches matches;
  for (const Formula member : others == members_.end() ? Formulas{term} : others->second) {
    if (head_of(member) != head_of(pattern)) continue;
    for (Bindings& more : match_operands(pattern, member, bindings)) {
      matches.push_back(std::move(more));
    }
  }
  if (!matches.empty() || !is_one_of(pattern.op(), smt::Op::Add, smt::Op::Subtract)) return matches;
  // `i + c` matches any index t, with t - c for i.
  const Formulas sides = pattern.operands();
  const bool adds = pattern.op() == smt::Op::Add;
  if (sides[0].op() == smt::Op::Bound && sides[1].is_ground()) {
    return match_term(sides[0], adds ? term - sides[1] : term + sides[1], bindings);
  }
  if (sides[1].op() == smt::Op::Bound && sides[0].is_ground()) {
    return match_term(sides[1], adds ? term - sides[0] : sides[0] - term, bindings);
  }
  return {};
}

std::vector<Formulas> infer_triggers(const Formulas& variables, Formula body,
                                     const IntegerFunctions& functions) {
  const VariableSet wanted(variables.begin(), variables.end());
  const auto held = variables_by_part(body);
  Formulas smallest;
  // The parts for which a candidate within them, or they themselves, holds the same variables.
  VariableSet covered;
  for (const auto& [expr, own] : held) {
    const Formula part = body.with(expr);
    const VariableSet& variables_here = own;
    const bool has_smaller = std::ranges::any_of(part.operands(), [&](Formula operand) {
      return covered.contains(operand) && held.at(operand) == variables_here;
    });
    const bool is_candidate = is_one_of(part.op(), smt::Op::Apply, smt::Op::Select) &&
                              integer_function(functions, part) == nullptr &&
                              std::ranges::includes(wanted, own);
    if (has_smaller || is_candidate) covered.insert(expr);
    if (is_candidate && !has_smaller) smallest.push_back(part);
  }

  std::vector<Formulas> triggers;
  Formulas together;
  VariableSet reached;
  for (const Formula candidate : smallest) {
    const VariableSet& own = held.at(candidate);
    if (own == wanted) triggers.push_back({candidate});
    if (std::ranges::includes(reached, own)) continue;
    together.push_back(candidate);
    reached.insert(own.begin(), own.end());
  }
  if (triggers.empty() && reached == wanted) triggers.push_back(together);
  return triggers;
}

}  // namespace b17::goals::bit_vectors
