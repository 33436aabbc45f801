// Guesses that restate an `ensures` for the part of the work that is done.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "guesses.hpp"

namespace b17::infer {
namespace {

// What a counter can stand in for.
enum class Slot : std::uint8_t {
  Limit,     // a length or an integer parameter: `(len a)` becomes `i`
  Sequence,  // one that is used whole: `a` becomes `(take a i)`
  Floor,     // the 0 of `(<= 0 k)`
};
using Opening = std::pair<Slot, std::string>;
using Filling = std::map<Opening, std::string>;

bool is_under_index(Term term) {
  for (; is_expression(term.parent().kind()); term = term.parent()) {
    if (term.parent().kind() == Kind::Idx) return true;
  }
  return false;
}

class Weakener {
 public:
  // `exit` is a `return` after the loop, or no term for the end of a lemma.
  Weakener(const LoopView& loop, Term exit, GuessList& list)
      : loop_(loop), module_(loop.module()), list_(list) {
    const auto& results = loop.item().results;
    for (std::size_t index = 0; exit && index < results.size(); ++index) {
      const Term value = exit[index + 1];
      if (loop.can_state(value) && loop.moves(value)) returned_[results[index]] = value;
    }
  }

  // Where a result is a constant, as in `(=> (== r -1) P)`, P or its negation holds by itself.
  void split(Term clause, bool either_way = false) {
    if (clause.kind() != Kind::And && can_restate(clause)) return weaken(clause, either_way);
    if (clause.kind() == Kind::Forall || clause.kind() == Kind::Exists) return;
    for (const Term child : clause.operands()) {
      const Term part = child.kind() == Kind::Case ? child.back() : child;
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
    while (std::ranges::any_of(loop_.item().variables, clashes)) name += '_';
    return name;
  }

  std::optional<Opening> opening_at(Term term) const {
    const Term parent = term.parent();
    if (term.text() == "0") {
      const bool is_floor = (parent.kind() == Kind::LessEqual && term == parent[1]) ||
                            (parent.kind() == Kind::GreaterEqual && term == parent[2]);
      return is_floor ? std::optional(Opening{Slot::Floor, "0"}) : std::nullopt;
    }
    if (term.kind() == Kind::Len && !is_under_index(term)) return Opening{Slot::Limit, plain(term)};
    if (term.kind() != Kind::Variable || is_under_index(term)) return std::nullopt;
    const Variable& variable = module_.variable(term);
    if (variable.type.is_integer() && variable.role == Variable::Role::Parameter) {
      return Opening{Slot::Limit, plain(term)};
    }
    const bool is_whole = variable.type.is_sequence() && variable.role != Variable::Role::Binder &&
                          parent.kind() != Kind::Len && parent.kind() != Kind::Take;
    return is_whole ? std::optional(Opening{Slot::Sequence, plain(term)}) : std::nullopt;
  }

  std::string plain(Term term) const { return filled(term, {}); }

  std::string filled(Term clause, const Filling& filling) const {
    return print(clause, [&](Term term) -> std::optional<std::string> {
      const std::optional<Opening> opening = filling.empty() ? std::nullopt : opening_at(term);
      if (opening && filling.contains(*opening)) {
        const std::string& counter = filling.at(*opening);
        if (opening->first != Slot::Sequence) return counter;
        return fmt::format("(take {} {})", opening->second, counter);
      }
      const Variable* variable = term.is_atom() ? module_.meaning(term).variable : nullptr;
      if (variable == nullptr) return std::nullopt;
      if (variable->role == Variable::Role::Binder) return binder_name(*variable);
      if (returned_.contains(variable)) return print(returned_.at(variable));
      return std::nullopt;
    });
  }

  void weaken(Term clause, bool either_way) {
    std::set<Opening> openings;
    bool mentions_result = false;
    walk(clause, [&](Term term) {
      if (const auto opening = opening_at(term)) openings.insert(*opening);
      mentions_result |=
          term.kind() == Kind::Variable && returned_.contains(&module_.variable(term));
    });
    const auto add = [&](const Filling& filling) {
      if (list_.is_full()) return;
      const std::string text = filled(clause, filling);
      list_.add(text);
      if (either_way) list_.add(fmt::format("(not {})", text));
    };
    if (mentions_result) add({});

    Filling every_prefix;
    for (const auto& [low, high] : loop_.comparisons()) {
      for (const Term side : {low, high}) {
        if (loop_.counter(side) == nullptr) continue;
        for (const Opening& opening : openings) add({{opening, print(side)}});
      }
      // A counter that falls may name the last element that is left, not the first that is done.
      const Opening floor{Slot::Floor, "0"};
      if (loop_.counter(high) != nullptr && openings.contains(floor)) {
        add({{floor, plus(print(high), 1)}});
      }
      if (loop_.counter(low) != nullptr && high.kind() == Kind::Len) {
        const Opening whole{Slot::Sequence, print(high[1])};
        if (openings.contains(whole)) every_prefix[whole] = print(low);
      }
    }
    if (every_prefix.size() > 1) add(every_prefix);
  }

  const LoopView& loop_;
  const Module& module_;
  GuessList& list_;
  std::map<const Variable*, Term> returned_;  // the results that the loop works on
};

}  // namespace

void guess_weakenings(const LoopView& loop, GuessList& list) {
  std::vector<Term> exits;
  walk(loop.item().body, [&](Term term) {
    const bool follows = term.span().begin >= loop.statement().span().end;
    if (term.kind() == Kind::Return && follows) exits.push_back(term);
  });
  if (exits.empty()) exits.emplace_back();
  for (const Term exit : exits) {
    Weakener weakener(loop, exit, list);
    for (const Term clause : loop.item().postconditions) weakener.split(clause);
  }
}

}  // namespace b17::infer
