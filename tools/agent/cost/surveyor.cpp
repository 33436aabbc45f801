// Everything but loops and calls.
#include "cost/surveyor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::agent::cost {
namespace {

constexpr int kMostWalks = 6;
constexpr std::size_t kLongestQuote = 60;

// The most of two costs. Neither is negative, whatever its terms are.
Amount dearer(const Amount& one, const Amount& other) {
  if (one == Polynomial() || other == Polynomial()) return one + other;
  return envelope(Side::High, one, other);
}

}  // namespace

Sketch sketch(const Module& module, const Item& item, const Choices& choices) {
  Hindsight hindsight;
  Surveyor::InferredBounds inferred;
  for (int walks = 1;; ++walks) {
    Surveyor surveyor(module, item, choices, hindsight, inferred);
    Sketch found = surveyor.survey();
    if (surveyor.learnt() == hindsight || walks == kMostWalks) return found;
    hindsight = surveyor.learnt();
  }
}

Surveyor::Surveyor(const Module& module, const Item& item, const Choices& choices,
                   const Hindsight& hindsight, InferredBounds& inferred)
    : module_(module),
      item_(item),
      choices_(choices),
      hindsight_(hindsight),
      inferred_(inferred),
      state_{Estimates(module, item)},
      passes_(1) {}

Sketch Surveyor::survey() {
  if (item_.is_pure) {
    expression(item_.body[1]);
  } else {
    statements(item_.body.operands());
  }
  if (state_.is_reached) leave(&Pass::leaving);
  sketch_.bound = passes_.front().leaving;
  if (!sketch_.bound && sketch_.obstacle.empty()) sketch_.obstacle = "its bound has too many terms";
  return std::move(sketch_);
}

void Surveyor::note_obstacle(Term where, const std::string& what) {
  if (!sketch_.obstacle.empty()) return;
  sketch_.obstacle = fmt::format("at line {}, {}", where.position().line, what);
}

// No program can write such a name.
Node Surveyor::fresh(Term origin) {
  return Node::atom(Kind::Variable, fmt::format("value'{}", ++names_made_), origin);
}

Amount Surveyor::most(const Polynomial& quantity, Term where) {
  Amount amount = state_.values.extreme(quantity, Side::High);
  if (amount) return amount;
  for (const Node& atom : quantity.atoms()) {
    if (!state_.values.extreme(Polynomial::atom(atom), Side::High)) note_unbounded(where, atom);
  }
  return amount;
}

void Surveyor::note_unbounded(Term where, const Node& atom) {
  const std::string text = show(atom, where.tree().spelling());
  const bool is_named = text.find('\'') == std::string::npos;
  note_obstacle(where,
                fmt::format("the steps depend on {}, which no `requires`, invariant or `ensures` "
                            "bounds by the parameters",
                            is_named ? "`" + shorten(text, kLongestQuote) + "`" : "a value"));
}

void Surveyor::leave(Amount Pass::* how) {
  passes_.back().*how = dearer(passes_.back().*how, state_.spent);
}

void Surveyor::statements(Terms terms) {
  for (const Term term : terms) {
    if (state_.is_reached) statement(term);
  }
}

void Surveyor::branches(const std::vector<std::function<void()>>& ways) {
  const State before = state_;
  std::optional<State> joined;
  for (const std::function<void()>& way : ways) {
    state_ = before;
    way();
    if (!state_.is_reached) continue;
    if (joined) {
      state_.values.join(joined->values);
      const auto added = [&](const State& state) {
        return state.spent + before.spent * Polynomial(-1);
      };
      state_.spent = before.spent + dearer(added(state_), added(*joined));
      if (joined->base != state_.base) state_.base.reset();
    }
    joined = state_;
  }
  if (joined) state_ = std::move(*joined);
}

void Surveyor::bind_pattern(Term pattern, const Node& value) {
  if (pattern.kind() == Kind::Name)
    return state_.values.bind(name_of(module_.variable(pattern)), value);
  if (pattern.kind() == Kind::TuplePattern && value.kind() == Kind::Tuple) {
    for (std::size_t at = 1; at < pattern.size(); ++at)
      bind_pattern(pattern[at], value.children()[at]);
    return;
  }
  const Amount whole = state_.values.extreme(size_of(module_, value), Side::High);
  for (const Term name : names_bound_by(pattern)) {
    const Node part = name_of(module_.variable(name));
    state_.values.forget({part.spelling()});
    for (const Node& atom : size_of(module_, part).atoms()) state_.values.set(atom, {{}, whole});
  }
}

// A write that widens a gap pays for what that adds to its reserve.
void Surveyor::write(Term term, const Node& value) {
  const Path path = path_written(module_, term);
  for (const Reserve* reserve : held_) {
    for (const Node& atom : reserve->unclamped.atoms()) {
      if (!reads(atom, path)) continue;
      const Amount change = added_by(module_, term, atom) * reserve->unclamped.split(atom).first;
      if (!change || *change != change->constant_term()) {
        state_.base.reset();
      } else if (*change == change->positive_part()) {
        charge(change * reserve->rate);
      } else {
        // It frees steps, which a later loop's claim must not give away.
        state_.base =
            reserve->gap == reserve->unclamped ? state_.base + change * reserve->rate : Amount();
      }
    }
  }
  const Node place = ghost_copy(module_, view::Write(term).place);
  if (describe(term.kind()).writes == Writes::Place) return state_.values.bind(place, value);
  const Node length = build::length(place);
  const Amount added = added_by(module_, term, length);
  const Range now = state_.values.range(Polynomial::atom(length) + added.value_or(0));
  state_.values.forget(path);
  if (added) state_.values.set(length, now);
}

void Surveyor::statement(Term term) {
  const Kind kind = term.kind();
  if (is_ghost(module_, term)) return;
  if (is_loop(kind)) return loop(term);
  if (kind == Kind::Block) return statements(term.operands());
  if (kind == Kind::IfStmt) {
    const view::If choice(term);
    const Node condition = expression(choice.condition);
    return branches({[&] {
                       state_.values.assume(condition);
                       statement(choice.then);
                     },
                     [&] { statement(choice.otherwise); }});
  }
  if (is_one_of(kind, Kind::Let, Kind::LetMut, Kind::Unpack)) {
    const Node value = expression(term[3]);
    if (term[1].kind() != Kind::Name || module_.meaning(term[1]).variable != nullptr)
      bind_pattern(term[1], value);
    return;
  }
  if (is_one_of(kind, Kind::LetCall, Kind::LetMutCall)) {
    const view::LetCall let(term);
    const Node results = call(let.call);
    for (std::size_t at = 0; at < let.bindings.size(); ++at) {
      const Variable* variable = module_.meaning(let.bindings[at][0]).variable;
      if (variable == nullptr) continue;
      state_.values.bind(name_of(*variable), results.is_atom() ? results : operand(results, at));
    }
    return;
  }
  if (kind == Kind::Reserve) charge(most(length_of(module_, ghost_copy(module_, term[1])), term));
  expression(term);
  if (is_one_of(kind, Kind::Return, Kind::Panic, Kind::Break, Kind::Continue)) {
    leave(kind == Kind::Continue ? &Pass::onward : &Pass::leaving);
    state_.is_reached = false;
  }
}

// Gives its value, in which what a call or a write gave has a fresh name. It takes the plain
// statements too, which are operands and then an effect.
Node Surveyor::expression(Term term) {
  const Kind kind = term.kind();
  if (term.is_atom()) return build::copy(term);
  if (is_one_of(kind, Kind::Call, Kind::Apply)) {
    const Item& callee = *module_.meaning(term).item;
    if (callee.kind != Kind::Data && !callee.is_constant) return call(term);
  }
  if (is_one_of(kind, Kind::Match, Kind::MatchStmt)) {
    const view::Match match(term);
    const Node subject = expression(match.subject);
    std::vector<std::function<void()>> arms;
    for (const Term arm : match.arms) {
      arms.emplace_back([&, arm] {
        bind_pattern(arm[1], subject);
        kind == Kind::Match ? static_cast<void>(expression(arm[2])) : statement(arm[2]);
      });
    }
    branches(arms);
    return fresh(term);
  }
  if (is_one_of(kind, Kind::SeqBuild, Kind::SeqOver)) {
    const Node built = Node::list(
        kind, {build::copy(term[0]), expression(term[1]), ghost_copy(module_, term[2])}, term);
    comprehension(term, built);
    return built;
  }
  build::Nodes parts(term.size());
  const auto part = [&](std::size_t at) { parts[at] = expression(term[at]); };
  for (std::size_t at = 0; at < (kind == Kind::If ? 2 : term.size()); ++at) part(at);
  if (kind == Kind::If) branches({[&] { part(2); }, [&] { part(3); }});
  if (kind == Kind::Apply) parts[0] = ghost_copy(module_, term[0]);
  const Node built = Node::list(kind, parts, term);
  if (is_one_of(kind, Kind::VecLit, Kind::Repeat)) charge(most(length_of(module_, built), term));
  if (is_expression(kind) && module_.meaning(term).by_size) charge(by_size(term, built));
  if (kind == Kind::Try) leave(&Pass::leaving);
  if (is_one_of(kind, Kind::Borrow, Kind::Lend, Kind::Clone)) return parts[1];
  if (writes_place(kind)) write(term, parts.back());
  return writes_place(kind) || kind == Kind::Try ? fresh(term) : built;
}

Amount Surveyor::by_size(Term term, const Node& built) {
  const Kind kind = term.kind();
  const auto size = [&](std::size_t at) { return size_of(module_, operand(built, at)); };
  if (is_one_of(kind, Kind::Text, Kind::Apply)) return most(size_of(module_, built), term);
  if (kind == Kind::In) return most(size(1), term);
  if (kind == Kind::Repeat) return most(size(0), term) * most(length_of(module_, built), term);
  if (is_one_of(kind, Kind::Clone, Kind::Hash)) return most(size(0), term);
  // A comparison costs the lesser size, so either is a bound.
  const Range left = state_.values.range(size(0));
  const Range right = state_.values.range(size(1));
  const bool is_right_better = right.high && (!left.is_exact() || right.high->number());
  return most(size(is_right_better ? 1 : 0), term);
}

void Surveyor::comprehension(Term term, const Node& built) {
  const Polynomial length = length_of(module_, built);
  const Polynomial first =
      term.kind() == Kind::SeqOver ? polynomial_of(module_, operand(operand(built))) : 0;
  const Amount count = most(length, term);
  const State before = state_;
  if (const Variable* index = module_.meaning(term[2][1][0]).variable) {
    state_.values.drop_root(name_of(*index),
                            {before.values.extreme(first, Side::Low),
                             before.values.extreme(first + length - 1, Side::High)});
  }
  state_.spent = Polynomial(1);
  expression(term[2][2]);
  state_.spent = before.spent + count * state_.spent;
}

}  // namespace b17::agent::cost
