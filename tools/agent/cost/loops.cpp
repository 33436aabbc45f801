// A loop's measure, its reserve and its invariants.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "b17/kit/loop_view.hpp"
#include "b17/views.hpp"
#include "cost/surveyor.hpp"

namespace b17::agent::cost {
namespace {

bool mentions(const Node& atom, const Node& variable) {
  return variable && reads(atom, {variable.spelling()});
}

bool mentions(const Polynomial& polynomial, const Node& variable) {
  return std::ranges::any_of(polynomial.atoms(),
                             [&](const Node& atom) { return mentions(atom, variable); });
}

// With one term put for another, inside its atoms too.
Polynomial with_term(const Module& module, const Polynomial& polynomial, const Node& term,
                     const Node& by) {
  const Integer& scale = polynomial.denominator();
  return polynomial_of(module, substituted((polynomial * scale).term(), term, by)) / scale;
}

Polynomial sum_of(const Measure& gaps) {
  Polynomial sum;
  for (const Polynomial& gap : gaps) sum = sum + gap;
  return sum;
}

// That the polynomial is not negative, with no subtraction and no fraction.
Node as_inequality(const Polynomial& slack) {
  const Polynomial whole = slack * slack.denominator();
  const Polynomial gain = whole.positive_part();
  const Polynomial loss = gain - whole;
  const Node steps = build::form(Kind::Steps);
  const auto [weight, rest] = loss.split(steps);
  Node low = loss.term();
  if (weight != 0 && rest != 0) {
    low = (weight * Polynomial::atom(steps)).term();
    // The sum is rebuilt from its left end, so that it needs no parentheses.
    const std::function<Node(const Node&)> after = [&](const Node& sum) {
      return sum.kind() == Kind::Add
                 ? build::binary(Kind::Add, after(operand(sum)), operand(sum, 1))
                 : build::binary(Kind::Add, low, sum);
    };
    low = after(rest.term());
  }
  return build::binary(Kind::LessEqual, low, gain.term());
}

std::string unused_name(const Item& item, std::size_t number) {
  std::string name = number == 1 ? "budget" : fmt::format("budget{}", number);
  const auto is_taken = [&](const auto& variable) { return variable->name == name; };
  while (std::ranges::any_of(item.variables, is_taken)) name += '_';
  return name;
}

}  // namespace

void Surveyor::loop(Term term) {
  const Progress progress(module_, term);
  const Plan plan = plan_for(term, progress);
  const Estimates on_entry = state_.values;
  for (const Reserve& reserve : hindsight_.reserves) {
    if (reserve.first != term) continue;
    held_.push_back(&reserve);
    charge(reserve.rate * most(reserve.gap, term));
  }
  if (hindsight_.totals.contains(term)) charge(hindsight_.totals.at(term));
  add_claims(term, progress, plan);
  widen(progress, on_entry.extreme(sum_of(plan.gaps), Side::High));

  State after = state_;
  begin_pass(plan.pass);
  const Loop parts(term);
  const std::size_t depth = passes_.size() - 1;
  if (parts.condition) expression(parts.condition);
  const Amount test = without_indexes(state_.spent, depth, on_entry);
  charge(Polynomial(1));
  statements(parts.body);
  if (state_.is_reached) leave(&Pass::onward);
  const Pass pass = passes_.back();
  const Amount each = pass.onward == Polynomial() ? Polynomial(1) : pass.onward;
  settle(term, progress, plan, on_entry, each);
  // The loop ends with one more test, or in a pass that may take more than its reserve.
  // Unless the condition watches the gap, that pass may begin when nothing is left.
  const bool is_watched =
      !parts.condition || (plan.is_tight && parts.condition.kind() != Kind::True);
  const bool is_covered = is_watched && pass.leaving != Polynomial();
  const Amount excess = is_covered ? pass.leaving + each * Polynomial(-1) : pass.leaving;
  const Amount last = envelope(Side::High, test, without_indexes(excess, depth, on_entry));
  passes_.pop_back();

  state_ = std::move(after);
  charge(last);
  if (!parts.condition)
    state_.values.drop_root(pass.index, {pass.limits.low, pass.limits.high + Polynomial(1)});
  for (const Polynomial& gap : progress.gaps()) state_.values.assume_natural(gap);
  for (const Term invariant : parts.invariants)
    state_.values.assume(ghost_copy(module_, invariant));
  std::erase_if(held_, [&](const Reserve* reserve) { return reserve->last == term; });
}

void Surveyor::begin_pass(Pass pass) {
  const Loop parts(pass.loop);
  Estimates& values = state_.values;
  state_.base = state_.base + std::exchange(state_.spent, Polynomial());
  if (hindsight_.potentials.contains(pass.loop)) {
    state_.base = state_.base + hindsight_.potentials.at(pass.loop) * -1;
  }
  if (pass.index) values.add_root(pass.index);
  if (parts.condition) values.assume(ghost_copy(module_, parts.condition));
  for (const Term invariant : parts.invariants) values.assume(ghost_copy(module_, invariant));
  if (pass.counter) {
    pass.limits = values.range(Polynomial::atom(pass.counter));
    values.set(pass.counter, {Polynomial::atom(pass.index), Polynomial::atom(pass.index)});
  }
  if (const Variable* element = parts.element ? module_.meaning(parts.element).variable : nullptr) {
    const Node read = build::binary(Kind::Idx, ghost_copy(module_, parts.source), pass.index);
    values.bind(name_of(*element), Node::list(Kind::Idx, read.children(), parts.element));
  }
  passes_.push_back(std::move(pass));
}

Surveyor::Plan Surveyor::plan_for(Term term, const Progress& progress) {
  const Choice choice = choices_.contains(term) ? choices_.at(term) : Choice();
  Plan plan{.is_tight = choice.method % 2 == 0, .pass = {.loop = term}};
  if (term.kind() == Kind::While) {
    plan_while(term, progress, choice.method / 2, plan);
  } else {
    plan_range(term, plan);
  }
  apply_floor(choice.floor, plan);
  return plan;
}

void Surveyor::plan_range(Term term, Plan& plan) {
  const Term source = Loop(term).source;
  const Node range = expression(source);
  const bool is_range = term.kind() == Kind::For;
  const Polynomial first = is_range ? polynomial_of(module_, operand(range)) : 0;
  const Polynomial end = is_range ? polynomial_of(module_, operand(range, 1)) +
                                        (source.kind() == Kind::ClosedRange ? 1 : 0)
                                  : length_of(module_, range);
  const Amount last = state_.values.extreme(end, Side::High);
  plan.pass.index = invariants::index_of(item_, term);
  plan.pass.limits = {state_.values.extreme(first, Side::Low), last + Polynomial(-1)};
  plan.gaps = {last.value_or(end) - Polynomial::atom(plan.pass.index)};
  state_.values.drop_root(plan.pass.index, state_.values.range(first));
  sketch_.methods[term] = 2;
}

void Surveyor::plan_while(Term term, const Progress& progress, std::size_t method, Plan& plan) {
  const std::vector<Measure> measures = progress.measures();
  sketch_.methods[term] = 2 * measures.size();
  if (method >= measures.size()) {
    note_obstacle(term,
                  "the loop has no counter that nears a limit, and no `decreases` of one number");
    charge(std::nullopt);
    return;
  }
  for (const Polynomial& gap : measures[method]) {
    // The end that stays is put in roots that last as long as the reserve does.
    const std::size_t home = plan.is_tight ? home_of(progress.moving_in(gap)) : passes_.size();
    const auto steady = [&](const Node& atom, Side side) -> Amount {
      const Polynomial itself = Polynomial::atom(atom);
      if (progress.changes(atom)) return Polynomial::atom(atom);
      const int sign = side == Side::High ? 1 : -1;
      const Amount far =
          without_indexes(state_.values.extreme(itself * sign, Side::High), home, state_.values);
      return far ? *far * sign : itself;
    };
    plan.gaps.push_back(gap.extreme(Side::High, steady).value_or(gap));
  }
  const std::vector<Node> moving = progress.moving_in(sum_of(plan.gaps));
  if (plan.gaps.size() != 1 || moving.size() != 1) return;
  const Polynomial weight = plan.gaps.front().split(moving.front()).first;
  if (weight * weight == 1 && progress.steps_by(moving.front(), weight * -1)) {
    plan.pass.counter = moving.front();
    plan.pass.index = Node::atom(Kind::Variable, fmt::format("index'{}", passes_.size()));
  }
}

void Surveyor::apply_floor(Floor floor, Plan& plan) const {
  for (Polynomial& gap : plan.gaps) {
    const Amount least = state_.values.extreme(gap, Side::Low);
    const Polynomial lack = least ? (least->constant_term() * -1).positive_part() : 0;
    if (floor == Floor::Padded) gap = gap + (lack == 0 ? 1 : lack);
    plan.unclamped.push_back(gap);
    if (floor == Floor::Clamped) gap = at_least_zero(gap);
  }
}

// The depth of the outermost loop around that sees these; one past the last if there is none.
std::size_t Surveyor::home_of(const std::vector<Node>& moving) const {
  const auto is_local_to = [&](Term loop) {
    return std::ranges::any_of(moving, [&](const Node& atom) {
      return holds(atom, [&](const Node& part) {
        const Variable* variable =
            part.origin() ? module_.meaning(part.origin()).variable : nullptr;
        return variable != nullptr && is_within(variable->declaration, loop);
      });
    });
  };
  std::size_t depth = 1;
  while (depth < passes_.size() && is_local_to(passes_[depth].loop)) ++depth;
  return depth;
}

// Keeps of each number that the loop changes only the end that it doesn't move toward.
void Surveyor::widen(const Progress& progress, const Amount& passes) {
  std::vector<Node> atoms = state_.values.known_atoms();
  for (const Term write : progress.writes()) {
    const Node place = ghost_copy(module_, view::Write(write).place);
    const Type type = type_of(module_, place);
    if (type.is_integer() || type.is_sequence())
      atoms.push_back(type.is_integer() ? place : build::length(place));
  }
  std::vector<std::pair<Node, Range>> ranges;
  for (const Node& atom : atoms) {
    const bool is_element = holds(atom, [](const Node& part) { return part.kind() == Kind::Idx; });
    if (is_element || !progress.changes(atom)) continue;
    const Progress::Drift drift = progress.drift_of(atom);
    Range range = state_.values.range(Polynomial::atom(atom));
    // The condition gives a closer limit to a counter that it tests.
    const bool is_tested = std::ranges::any_of(progress.gaps(), [&](const Polynomial& gap) {
      const Polynomial weight = gap.split(atom).first;
      return weight != weight.positive_part();
    });
    if (drift.falls) range.low.reset();
    if (drift.rises) range.high = is_tested ? Amount() : range.high + drift.most_added * passes;
    ranges.emplace_back(atom, std::move(range));
  }
  for (const Path& path : progress.paths()) state_.values.forget(path);
  for (const auto& [atom, range] : ranges) state_.values.set(atom, range);
}

// The most that it can be, at any index of the loops from that depth inward.
Amount Surveyor::without_indexes(Amount amount, std::size_t from_depth, const Estimates& values) {
  for (std::size_t depth = passes_.size(); amount && depth-- > from_depth;) {
    const Pass& pass = passes_[depth];
    if (!mentions(*amount, pass.index)) continue;
    Estimates outside = values;
    outside.drop_root(pass.index, pass.limits);
    amount = amount->extreme(Side::High, [&](const Node& atom, Side side) -> Amount {
      const Polynomial itself = Polynomial::atom(atom);
      const Amount far = mentions(atom, pass.index) ? outside.extreme(itself, side) : itself;
      if (!far) note_unbounded(pass.loop, atom);
      return far;
    });
  }
  return amount;
}

// With the index of each `while` loop around said by way of its counter. Nothing if one can't be.
Amount Surveyor::in_present_terms(Amount amount, const Progress& progress) const {
  for (const Pass& pass : passes_) {
    if (!amount || !pass.counter || !mentions(*amount, pass.index)) continue;
    const Range now = state_.values.range(Polynomial::atom(pass.counter));
    const Amount moved = now.high + Polynomial::atom(pass.index) * -1;
    if (!now.is_exact() || !moved || !moved->number() || progress.changes(pass.counter))
      return std::nullopt;
    const Node index = (Polynomial::atom(pass.counter) - *moved).term();
    amount = with_term(module_, *amount, pass.index, index);
  }
  return amount;
}

void Surveyor::add_claims(Term term, const Progress& progress, const Plan& plan) {
  const auto add_floor = [&](const Polynomial& gap, Term blamed) {
    const Amount stated = in_present_terms(gap, progress);
    if (!stated || is_natural(module_, *stated)) return;
    sketch_.claims.push_back({term, blamed, as_inequality(*stated), {}, false});
  };
  Amount reserved = Polynomial::atom(build::form(Kind::Steps));
  for (const Reserve* reserve : held_) {
    reserved = reserved + reserve->rate * reserve->gap;
    if (!progress.moving_in(reserve->gap).empty()) add_floor(reserve->gap, reserve->user);
  }
  Amount entered = reserved;
  if (const auto potential = hindsight_.potentials.find(term);
      potential != hindsight_.potentials.end()) {
    const Pass& pass = plan.pass;
    reserved =
        reserved + (pass.counter ? with_term(module_, potential->second, pass.index, pass.counter)
                                 : potential->second);
    entered = plan.pass.counter ? reserved : entered + hindsight_.totals.at(term);
    add_floor(plan.gaps.front(), term);
  }
  if (const Amount slack =
          in_present_terms(state_.base + state_.spent + reserved * Polynomial(-1), progress)) {
    sketch_.claims.push_back({term, term, as_inequality(*slack)});
    return;
  }
  // What came before is not known here, so the loop is measured from a snapshot.
  reserved = in_present_terms(reserved, progress);
  entered = in_present_terms(entered, progress);
  if (!reserved || !entered) return;
  const Integer scale =
      reserved->denominator() * (*entered * reserved->denominator()).denominator();
  const auto taken = std::ranges::count_if(
      sketch_.claims, [](const Claim& claim) { return static_cast<bool>(claim.snapshot); });
  const std::string name = unused_name(item_, static_cast<std::size_t>(taken) + 1);
  const Node snapshot =
      build::form(Kind::GhostLet, {Node::atom(Kind::Name, name),
                                   Node::atom(Kind::InferredType, "_"), (*entered * scale).term()});
  sketch_.claims.push_back(
      {term, term, as_inequality(Polynomial::atom(build::variable(name)) - *reserved * scale),
       snapshot});
}

// Records what the loop must hold in reserve, now that a pass is known to take at most `each`.
void Surveyor::settle(Term term, const Progress& progress, const Plan& plan,
                      const Estimates& on_entry, const Amount& each) {
  const std::size_t depth = passes_.size() - 1;
  const Pass& pass = passes_.back();
  const bool is_range = term.kind() != Kind::While;
  if (is_range || (each && plan.is_tight && pass.counter && mentions(*each, pass.index))) {
    if (each && plan.is_tight && settle_by_sum(term, plan, on_entry, *each)) return;
    if (is_range) {
      const Amount rate = without_indexes(each, depth, on_entry);
      const Estimates inside = std::exchange(state_.values, on_entry);
      learnt_.totals[term] = rate * most(plan.gaps.front(), term);
      state_.values = inside;
      if (rate) learnt_.potentials[term] = *rate * plan.gaps.front();
      return;
    }
  }
  for (std::size_t at = 0; at < plan.gaps.size(); ++at) {
    const std::size_t home =
        plan.is_tight ? std::min(depth, home_of(progress.moving_in(plan.gaps[at]))) : depth;
    const Term holder = passes_[home].loop;
    const Amount rate = without_indexes(each, home, on_entry);
    add_reserve({plan.gaps[at], plan.unclamped[at], rate, holder, holder, term}, plan.is_tight);
  }
}

void Surveyor::add_reserve(Reserve reserve, bool may_share) {
  const auto shared = std::ranges::find_if(learnt_.reserves, [&](const Reserve& other) {
    return other.gap == reserve.gap && other.first.parent() == reserve.first.parent();
  });
  if (!may_share || shared == learnt_.reserves.end())
    return learnt_.reserves.push_back(std::move(reserve));
  shared->rate = envelope(Side::High, shared->rate, reserve.rate);
  shared->last = reserve.last;
}

// Where passes differ by their index, as in a triangle or over rows, their costs are summed.
bool Surveyor::settle_by_sum(Term term, const Plan& plan, const Estimates& on_entry,
                             Polynomial each) {
  const Pass& pass = passes_.back();
  const Polynomial index = Polynomial::atom(pass.index);
  Polynomial of_elements;
  Polynomial of_all_elements;
  for (const Node& atom : each.atoms()) {
    const bool is_of_element = is_one_of(atom.kind(), Kind::Len, Kind::Size) &&
                               operand(atom).kind() == Kind::Idx &&
                               operand(operand(atom), 1) == pass.index;
    if (!is_of_element || pass.limits.low != Polynomial()) continue;
    const auto [weight, rest] = each.split(atom);
    const Node& rows = operand(operand(atom));
    if (mentions(weight, pass.index) || mentions(rows, pass.index) ||
        weight != weight.positive_part())
      continue;
    const Polynomial whole = Polynomial::atom(build::unary(Kind::Size, rows));
    const Node seen = build::form(Kind::Slice, {rows, Node::atom(Kind::Wildcard, "_"), pass.index});
    of_elements = of_elements + weight * (whole - Polynomial::atom(build::unary(Kind::Size, seen)));
    of_all_elements = of_all_elements + weight * (whole - 1);
    each = atom.kind() == Kind::Len ? rest - weight : rest;
  }
  const Amount in_powers = each.extreme(Side::High, [&](const Node& atom, Side side) -> Amount {
    const int sign = side == Side::High ? 1 : -1;
    if (atom == pass.index) return index;
    return without_indexes(Polynomial::atom(atom) * sign, passes_.size() - 1, on_entry) *
           Polynomial(sign);
  });
  // A pass is known by how much of the gap it begins with.
  const Node& counter = pass.counter ? pass.counter : pass.index;
  const auto [weight, rest] = plan.unclamped.front().split(counter);
  const Node left = build::variable("left'");
  if (!in_powers) return false;
  const Polynomial by_gap =
      in_powers->replaced(pass.index, (Polynomial::atom(left) - rest) * weight);
  const Polynomial gap = with_term(module_, plan.gaps.front(), counter, pass.index);
  const Amount potential = by_gap.summed(left, gap);
  const Amount passes = on_entry.extreme(plan.gaps.front(), Side::High);
  if (!potential || !passes) return false;
  learnt_.potentials[term] = *potential + of_elements;
  learnt_.totals[term] = by_gap.summed(left, *passes) + of_all_elements;
  return true;
}

}  // namespace b17::agent::cost
