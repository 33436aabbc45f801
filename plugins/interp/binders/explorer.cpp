#include "binders/explorer.hpp"

#include <algorithm>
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

Kind negated(Kind relation) {
  switch (relation) {
    case Kind::Equal:
      return Kind::NotEqual;
    case Kind::NotEqual:
      return Kind::Equal;
    case Kind::Less:
      return Kind::GreaterEqual;
    case Kind::LessEqual:
      return Kind::Greater;
    case Kind::Greater:
      return Kind::LessEqual;
    default:
      return Kind::Less;
  }
}

class Explorer {
 public:
  Explorer(Machine& machine, Routine& routine, const Variable& target, std::size_t& unfoldings)
      : machine_(machine), routine_(routine), target_(target), unfoldings_(unfoldings) {}

  Domain where(Term formula, bool wanted) {
    if (!mentions_target(formula)) {
      return evaluate(formula).is(!wanted) ? Domain::nothing() : Domain();
    }
    if (is_comparison(formula.kind())) return where_compared(formula, wanted);
    switch (formula.kind()) {
      case Kind::Not:
        return where(formula[1], !wanted);
      case Kind::And:
      case Kind::Or:
      case Kind::Implies:
        return where_connected(formula, wanted);
      case Kind::If:
        return either(where_both(formula[1], true, formula[2], wanted),
                      where_both(formula[1], false, formula[3], wanted));
      case Kind::Match:
        return where_matched(formula, wanted);
      case Kind::Contains:
        return wanted ? where_member(formula) : Domain();
      case Kind::Apply:
        return where_applied(formula, wanted);
      case Kind::Forall:
      case Kind::Exists:
        return wanted == (formula.kind() == Kind::Exists) ? where_witnessed(formula, wanted)
                                                          : Domain();
      default:
        return {};
    }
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
    const bool left_wanted = formula.kind() == Kind::Implies ? !wanted : wanted;
    if (wanted == (formula.kind() == Kind::And)) {
      return where_both(formula[1], left_wanted, formula[2], wanted);
    }
    return either(where(formula[1], left_wanted), where(formula[2], wanted));
  }

  Domain where_compared(Term formula, bool wanted) {
    const Kind relation = wanted ? formula.kind() : negated(formula.kind());
    if (routine_.meaning(formula[1]).type.kind() == TypeKind::Bool) {
      const bool alike = relation == Kind::Equal;
      return either(where_both(formula[1], true, formula[2], alike),
                    where_both(formula[1], false, formula[2], !alike));
    }
    if (mentions_target(formula[1])) return solve(formula[1], relation, evaluate(formula[2]));
    return solve(formula[2], mirrored(relation), evaluate(formula[1]));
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
        domain.intersect(solve(side[at + 1], relation, value[at]));
      }
    }
    return domain;
  }

  Domain solve_sum(Term side, Kind relation, const Integer& total) {
    const bool on_left = mentions_target(side[1]);
    const Cell other = evaluate(side[on_left ? 2 : 1]);
    if (other.is_unknown()) return {};
    if (side.kind() == Kind::Add) {
      return solve(side[on_left ? 1 : 2], relation, Cell::integer(total - other.number()));
    }
    if (on_left) return solve(side[1], relation, Cell::integer(total + other.number()));
    return solve(side[2], mirrored(relation), Cell::integer(other.number() - total));
  }

  Domain where_member(Term formula) {
    const Cell members = if_defined([&] {
                           return members_of(machine_, formula, evaluate(formula[1]));
                         }).value_or(Cell());
    if (members.is_unknown()) return {};
    if (is_target(formula[2])) return {.members = members};
    Domain domain = Domain::nothing();
    for (const Cell& member : members.items())
      widen(domain, formula, solve(formula[2], Kind::Equal, member));
    return domain;
  }

  Domain where_matched(Term match, bool wanted) {
    const Cell subject = evaluate(match[1]);
    if (subject.is_unknown()) return {};
    return where(match[2 + Patterns(routine_, match).bind(machine_, subject)][2], wanted);
  }

  Domain where_applied(Term application, bool wanted) {
    const Terms arguments = application.operands();
    const auto passed = std::ranges::find_if(arguments, [&](Term term) { return is_target(term); });
    if (passed == arguments.end() || ++unfoldings_ > kMostUnfoldings) return {};
    Routine& callee = routine_.compiler().routine(*routine_.meaning(application).item);
    Frame frame(machine_, application, callee);
    for (std::size_t at = 0; at < arguments.size(); ++at) frame[at] = evaluate(arguments[at]);
    const Variable& parameter = *callee.item().parameters[(*passed).index_in_parent() - 1];
    Domain domain;
    machine_.enter(application, frame.cells(), false, [&] {
      domain =
          Explorer(machine_, callee, parameter, unfoldings_).where(callee.item().body[1], wanted);
    });
    return domain;
  }

  // Of a quantifier that one point of its own makes `wanted`.
  Domain where_witnessed(Term quantifier, bool wanted) {
    for (const Term binding : quantifier[1].children())
      machine_.frame[routine_.slot(binding[0])] = {};
    Domain domain = where(quantifier[2], wanted);
    if (domain.is_empty() || !domain.members.is_unknown()) return domain;
    Domain reached = Domain::nothing();
    const auto complete = if_defined([&] {
      return Cell::boolean(Binders(routine_, quantifier).enumerate(machine_, [&] {
        machine_.step(quantifier);
        widen(reached, quantifier, where(quantifier[2], wanted));
        return reached.is_finite();
      }));
    });
    if (complete && complete->is(true)) domain.intersect(reached);
    return domain;
  }

  void widen(Domain& domain, Term node, const Domain& more) {
    if (!domain.members.is_unknown()) machine_.labour(node, domain.members.size());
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
  } const restore{machine.supposing, std::exchange(machine.supposing, true)};
  std::size_t unfoldings = 0;
  return Explorer(machine, routine, target, unfoldings).where(formula, wanted);
}

}  // namespace b17::interp
