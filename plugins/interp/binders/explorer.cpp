#include "binders/explorer.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "binders/binders.hpp"
#include "constructs/patterns.hpp"
#include "constructs/sets.hpp"
#include "machine/contracts.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMostUnfoldings = 4096;

class Explorer {
 public:
  Explorer(Machine& machine, Routine& routine, const Variable& target, std::size_t& unfoldings)
      : machine_(machine), routine_(routine), target_(target), unfoldings_(unfoldings) {}

  Domain where(Term formula, bool wanted) {
    if (!mentions_target(formula)) {
      return evaluate(formula).is(!wanted) ? Domain::nothing() : Domain();
    }
    const Kind kind = formula.kind();
    if (is_comparison(kind) || kind == Kind::Iff) return where_compared(formula, wanted);
    if (kind == Kind::Not) return where(view::Unary(formula).operand, !wanted);
    if (is_one_of(kind, Kind::And, Kind::Or, Kind::Implies))
      return where_connected(formula, wanted);
    if (kind == Kind::If) {
      const auto [condition, then, otherwise] = view::If(formula);
      return either(where_both(condition, true, then, wanted),
                    where_both(condition, false, otherwise, wanted));
    }
    if (kind == Kind::Match) return where_matched(formula, wanted);
    if (kind == Kind::Contains && wanted) return where_member(formula);
    if (kind == Kind::Apply) return where_applied(formula, wanted);
    if (kind == (wanted ? Kind::Exists : Kind::Forall)) return where_witnessed(formula, wanted);
    return {};  // every value, which is a safe answer for any form
  }

 private:
  bool is_target(Term term) const {
    return term.kind() == Kind::Variable && &routine_.module().variable(term) == &target_;
  }
  bool mentions_target(Term term) const {
    return is_target(term) ||
           std::ranges::any_of(term.children(), [&](Term part) { return mentions_target(part); });
  }
  Cell evaluate(Term term) {
    return if_defined([&] { return routine_.ghost(term).value(machine_); }).value_or(Cell());
  }

  Domain where_both(Term left, bool left_wanted, Term right, bool right_wanted) {
    Domain domain = where(left, left_wanted);
    if (!domain.is_empty()) domain.intersect(where(right, right_wanted));
    return domain;
  }

  Domain where_connected(Term formula, bool wanted) {
    const auto [left, right] = view::Binary(formula);
    const bool left_wanted = formula.kind() == Kind::Implies ? !wanted : wanted;
    if (wanted == (formula.kind() == Kind::And)) {
      return where_both(left, left_wanted, right, wanted);
    }
    return either(where(left, left_wanted), where(right, wanted));
  }

  Domain where_compared(Term formula, bool wanted) {
    const auto [left, right] = view::Binary(formula);
    const Kind written = formula.kind() == Kind::Iff ? Kind::Equal : formula.kind();
    const Kind relation = wanted ? written : negated(written);
    if (is_ordering(relation) && !routine_.meaning(left).type.is_integer()) return {};
    if (routine_.meaning(left).type.kind() == TypeKind::Bool) {
      const bool alike = relation == Kind::Equal;
      return either(where_both(left, true, right, alike), where_both(left, false, right, !alike));
    }
    if (mentions_target(left)) return solve(left, relation, evaluate(right));
    return solve(right, mirrored(relation), evaluate(left));
  }

  // Where `side RELATION value`.
  Domain solve(Term side, Kind relation, const Cell& value) {
    Domain domain;
    if (value.is_unknown() || value.tag() == Tag::LazySet) return domain;
    if (is_target(side)) {
      if (target_.type.is_integer()) domain.restrict(relation, value);
      if (relation == Kind::Equal) domain.among(make_set({value}));
    } else if (side.kind() == Kind::Add || side.kind() == Kind::Subtract) {
      return solve_sum(side, relation, value.number());
    } else if (side.kind() == Kind::Tuple && relation == Kind::Equal) {
      for (std::size_t at = 0; at < value.size(); ++at) {
        domain.intersect(solve(side.operands()[at], relation, value[at]));
      }
    }
    return domain;
  }

  Domain solve_sum(Term side, Kind relation, const Integer& total) {
    const auto [left, right] = view::Binary(side);
    const bool on_left = mentions_target(left);
    const Cell other = evaluate(on_left ? right : left);
    if (other.is_unknown()) return {};
    if (side.kind() == Kind::Add) {
      return solve(on_left ? left : right, relation, Cell::integer(total - other.number()));
    }
    if (on_left) return solve(left, relation, Cell::integer(total + other.number()));
    return solve(right, mirrored(relation), Cell::integer(other.number() - total));
  }

  Domain where_member(Term formula) {
    const view::Binary sides(formula);
    const Cell members = if_defined([&] {
                           return members_of(machine_, formula, evaluate(sides.left));
                         }).value_or(Cell());
    if (members.is_unknown()) return {};
    if (is_target(sides.right)) return {.members = members};
    Domain domain = Domain::nothing();
    for (const Cell& member : members.items())
      widen(domain, formula, solve(sides.right, Kind::Equal, member));
    return domain;
  }

  Domain where_matched(Term match, bool wanted) {
    const view::Match parts(match);
    const Cell subject = evaluate(parts.subject);
    if (subject.is_unknown()) return {};
    const Term arm = parts.arms[Patterns(routine_, match).bind(machine_, subject)];
    return where(view::Case(arm).body, wanted);
  }

  Domain where_applied(Term application, bool wanted) {
    const Terms arguments = view::Call(application).arguments;
    const auto passed = std::ranges::find_if(arguments, [&](Term term) { return is_target(term); });
    if (passed == arguments.end() || ++unfoldings_ > kMostUnfoldings) return {};
    const Item& item = *routine_.meaning(application).item;
    if (item.kind != Kind::GhostFn || item.is_extern) return {};
    Routine& callee = routine_.compiler().routine(item);
    Frame frame(machine_, application, callee);
    for (std::size_t at = 0; at < arguments.size(); ++at) frame[at] = evaluate(arguments[at]);
    const auto position = static_cast<std::size_t>(std::distance(arguments.begin(), passed));
    const Variable& parameter = *callee.item().parameters[position];
    Domain domain;
    machine_.enter(application, frame.cells(), false, [&] {
      domain = Explorer(machine_, callee, parameter, unfoldings_)
                   .where(view::Unary(callee.item().body).operand, wanted);
    });
    return domain;
  }

  // For an `exists` that is wanted true or a `forall` that is wanted false: one witness decides it.
  Domain where_witnessed(Term quantifier, bool wanted) {
    const view::Quantifier parts(quantifier);
    for (const Term binding : parts.bindings.children()) {
      machine_.frame[routine_.slot(view::Binding(binding).name)] = {};
    }
    Domain domain = where(parts.body, wanted);
    if (domain.is_empty() || !domain.members.is_unknown()) return domain;
    Domain reached = Domain::nothing();
    const auto complete = if_defined([&] {
      return Cell::boolean(Binders(routine_, quantifier).enumerate(machine_, [&] {
        machine_.step(quantifier);
        widen(reached, quantifier, where(parts.body, wanted));
        return reached.is_finite();
      }));
    });
    if (complete && complete->is(true)) domain.intersect(reached);
    return domain;
  }

  void widen(Domain& domain, Term node, const Domain& more) {
    if (!domain.members.is_unknown()) machine_.charge_work(node, domain.members.size());
    domain = either(domain, more);
  }

  Machine& machine_;
  Routine& routine_;
  const Variable& target_;
  std::size_t& unfoldings_;
};

}  // namespace

Domain explore(Machine& machine, Routine& routine, Term formula, bool wanted,
               const Variable& target) {
  struct Restore {
    bool& flag;
    bool value;
    ~Restore() { flag = value; }
  } const restore{machine.speculating, std::exchange(machine.speculating, true)};
  std::size_t unfoldings = 0;
  return Explorer(machine, routine, target, unfoldings).where(formula, wanted);
}

}  // namespace b17::interp
