// Guesses that restate an `ensures` for the part of the work that is done.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "b17/kit/invariant_guesses.hpp"

namespace b17::invariants {
namespace {

// What a counter can stand in for.
enum class Slot : std::uint8_t {
  Limit,     // a length or an integer parameter: `(len a)` becomes `i`
  Sequence,  // one that is used whole: `a` becomes `(take a i)`
  Floor,     // the 0 of `(<= 0 k)`
};
using Opening = std::pair<Slot, build::Node>;
using Filling = std::map<Opening, build::Node>;

bool is_under_index(Term term) {
  for (; is_expression(term.parent().kind()); term = term.parent()) {
    if (term.parent().kind() == Kind::Idx) return true;
  }
  return false;
}

class Weakener {
 public:
  // `exit` is a `return` after the loop, or no term for the end of a lemma.
  Weakener(const LoopView& loop, Term exit, Guesser& guesser)
      : loop_(loop), module_(loop.module()), guesser_(guesser) {
    const auto& results = loop.item().results;
    Terms values = exit ? exit.operands() : Terms();
    if (results.size() > 1 && values.size() == 1 && values[0].kind() == Kind::Tuple) {
      values = values[0].operands();
    }
    for (std::size_t index = 0; values.size() == results.size() && index < results.size();
         ++index) {
      const Term value = values[index];
      if (loop.can_state(value) && loop.moves(value)) returned_[results[index]] = value;
    }
  }

  // Where a result is a constant, as in `(=> (== r -1) P)`, P or its negation holds by itself.
  void split(Term clause, bool either_way = false) {
    if (clause.kind() != Kind::And && can_restate(clause)) return weaken(clause, either_way);
    if (clause.kind() == Kind::Forall || clause.kind() == Kind::Exists) return;
    for (const Term child : clause.operands()) {
      const Term part = child.kind() == Kind::Case ? view::Case(child).body : child;
      if (is_expression(part.kind()) && is_bool(part)) {
        split(part, either_way || clause.kind() != Kind::And);
      }
    }
  }

 private:
  bool is_bool(Term term) const {
    const Type type = module_.type_of(term);
    return type && type.kind() == TypeKind::Bool;
  }

  // A copy of a match would declare its pattern names a second time.
  bool can_restate(Term term) const {
    if (term.kind() == Kind::Match) return false;
    if (term.kind() != Kind::Variable) {
      return std::ranges::all_of(term.children(), [this](Term part) { return can_restate(part); });
    }
    const Variable& variable = module_.variable(term);
    return variable.role == Variable::Role::Binder || variable.role == Variable::Role::Parameter ||
           returned_.contains(&variable);
  }

  // A binder of the contract may share its name with a local, which it must not in an invariant.
  std::string binder_name(const Variable& binder) const {
    std::string name(binder.name);
    const auto clashes = [&](const auto& other) {
      return other->name == name && (name != binder.name || loop_.sees(*other));
    };
    while (is_a_loops_own(name) || std::ranges::any_of(loop_.item().variables, clashes))
      name += '_';
    return name;
  }

  // The index or the element of this loop or of one around it, now or once it is named.
  bool is_a_loops_own(const std::string& name) const {
    for (Term term = loop_.statement(); term; term = term.parent()) {
      const bool has_index = is_one_of(term.kind(), Kind::For, Kind::ForEach);
      if (has_index && index_of(loop_.item(), term).spelling() == name) return true;
      if (term.kind() == Kind::ForEach && Loop(term).element.text() == name) return true;
    }
    return false;
  }

  std::optional<Opening> opening_at(Term term) const {
    const Term parent = term.parent();
    if (term.kind() == Kind::Integer && term.text() == "0") {
      const bool is_floor =
          (parent.kind() == Kind::LessEqual && term == view::Binary(parent).left) ||
          (parent.kind() == Kind::GreaterEqual && term == view::Binary(parent).right);
      return is_floor ? std::optional(Opening{Slot::Floor, build::integer(0)}) : std::nullopt;
    }
    if (term.kind() == Kind::Len && !is_under_index(term)) return Opening{Slot::Limit, plain(term)};
    if (term.kind() != Kind::Variable || is_under_index(term)) return std::nullopt;
    const Variable& variable = module_.variable(term);
    if (variable.type.is_integer() && variable.role == Variable::Role::Parameter) {
      return Opening{Slot::Limit, plain(term)};
    }
    const bool is_whole = variable.type.is_sequence() && variable.role != Variable::Role::Binder &&
                          !is_one_of(parent.kind(), Kind::Len, Kind::Take, Kind::Slice, Kind::Old);
    return is_whole ? std::optional(Opening{Slot::Sequence, plain(term)}) : std::nullopt;
  }

  build::Node plain(Term term) const { return filled(term, {}); }

  build::Node filled(Term clause, const Filling& filling) const {
    return build::copy(clause, [&](Term term) -> build::Node {
      const std::optional<Opening> opening = filling.empty() ? std::nullopt : opening_at(term);
      if (opening && filling.contains(*opening)) {
        const build::Node& counter = filling.at(*opening);
        if (opening->first != Slot::Sequence) return counter;
        return build::binary(Kind::Take, opening->second, counter);
      }
      const Variable* variable = term.is_atom() ? module_.meaning(term).variable : nullptr;
      if (variable == nullptr) return {};
      if (variable->role == Variable::Role::Binder) {
        return build::renamed(term, binder_name(*variable));
      }
      return returned_.contains(variable) ? build::copy(returned_.at(variable)) : build::Node();
    });
  }

  void weaken(Term clause, bool either_way) {
    std::set<Opening> openings;
    bool mentions_result = false;
    walk(clause, [&](Term term) {
      if (const auto opening = opening_at(term)) openings.insert(*opening);
      // A parameter that the loop writes is lent, and so is a result too.
      mentions_result |= term.kind() == Kind::Variable &&
                         (returned_.contains(&module_.variable(term)) || loop_.moves(term));
    });
    const auto add = [&](const Filling& filling) {
      if (guesser_.is_full()) return;
      const build::Node guess = filled(clause, filling);
      guesser_.add(guess);
      if (either_way) guesser_.add(build::unary(Kind::Not, guess));
    };
    if (mentions_result) add({});
    if (loop_.parts().index) {
      // After a closed range, the index is one past the limit.
      const bool is_closed = loop_.parts().source.kind() == Kind::ClosedRange;
      const build::Node index = index_of(loop_.item(), loop_.statement());
      Filling all;
      for (const Opening& opening : openings) {
        add({{opening, index}});
        if (opening.first == Slot::Limit && is_closed) add({{opening, build::plus(index, -1)}});
        if (opening.first != Slot::Floor) all[opening] = index;
      }
      if (all.size() > 1) add(all);
    }

    Filling every_prefix;
    for (const auto& [low, high] : loop_.comparisons()) {
      for (const Term side : {low, high}) {
        if (loop_.counter(side) == nullptr) continue;
        for (const Opening& opening : openings) add({{opening, build::copy(side)}});
      }
      // A counter that falls may name the last element that is left, not the first that is done.
      const Opening floor{Slot::Floor, build::integer(0)};
      if (loop_.counter(high) != nullptr && openings.contains(floor)) {
        add({{floor, build::plus(build::copy(high), 1)}});
      }
      if (loop_.counter(low) != nullptr && high.kind() == Kind::Len) {
        const Opening whole{Slot::Sequence, build::copy(view::Unary(high).operand)};
        if (openings.contains(whole)) every_prefix[whole] = build::copy(low);
      }
    }
    if (every_prefix.size() > 1) add(every_prefix);
  }

  const LoopView& loop_;
  const Module& module_;
  Guesser& guesser_;
  std::map<const Variable*, Term> returned_;  // the results that the loop works on
};

}  // namespace

void weakenings(const LoopView& loop, Guesser& guesser) {
  std::vector<Term> exits;
  bool reached = false;
  walk(loop.item().body, [&](Term term) {
    reached |= term == loop.statement();
    if (term.kind() == Kind::Return && reached && !is_within(term, loop.statement())) {
      exits.push_back(term);
    }
  });
  if (exits.empty()) exits.emplace_back();
  for (const Term exit : exits) {
    Weakener weakener(loop, exit, guesser);
    for (const Term clause : loop.item().postconditions) weakener.split(clause);
  }
}

}  // namespace b17::invariants
