#include "theory/terms.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <vector>

#include "b17/errors.hpp"

namespace b17::goals {
namespace {

smt::Expr rebuild(smt::Formulas& store, const smt::Node& node, const smt::Exprs& operands) {
  const smt::Expr a = operands.front();
  const smt::Expr b = operands.back();
  // clang-format off
  switch (node.op) {
    using enum smt::Op;
    case Apply:     return store.apply(static_cast<smt::FunctionId>(node.first), operands);
    case Not:       return store.negation(a);
    case And:       return store.conjunction(operands);
    case Or:        return store.disjunction(operands);
    case Implies:   return store.implies(a, b);
    case Ite:       return store.ite(a, operands[1], b);
    case Equal:     return store.equal(a, b);
    case Less:      return store.less(a, b);
    case LessEqual: return store.less_equal(a, b);
    case Add:       return store.add(a, b);
    case Subtract:  return store.subtract(a, b);
    case Multiply:  return store.multiply(a, b);
    case Negate:    return store.negate(a);
    case Div:       return store.div(a, Integer(store.number_of(b)));
    case Mod:       return store.mod(a, Integer(store.number_of(b)));
    case Select:    return store.select(a, b);
    case Store:     return store.store(a, operands[1], b);
    case Construct: return store.construct(node.sort, node.first, operands);
    case Test:      return store.test(node.first, a);
    case Project:   return store.project(node.first, node.second, a);
    case True: case False: case Number: case Bound: case Trigger: case Forall: case Exists:
    case BitVector:
      break;
  }
  // clang-format on
  throw Fault("a formula can't be rebuilt");
}

class Substitution {
 public:
  explicit Substitution(const Bindings& bindings)
      : bindings_(bindings), done_(bindings.begin(), bindings.end()) {}

  Formula of(Formula term) {
    if (term.is_ground()) return term;
    if (const auto known = done_.find(term); known != done_.end()) return term.with(known->second);
    if (term.op() == smt::Op::Bound) return term;
    const Formula made =
        is_quantifier(term) ? of_quantifier(term) : with_operands(term, of_all(term.operands()));
    done_.emplace(term, made);
    return made;
  }

 private:
  Formulas of_all(Formulas terms) {
    for (Formula& term : terms) term = of(term);
    return terms;
  }

  // Its own variables hide those of the same name.
  Formula of_quantifier(Formula term) const {
    const Formulas parts = term.operands();
    const auto triggers_start = parts.begin() + term.store().node(term).first;
    const Formulas variables(parts.begin(), triggers_start);
    Bindings visible = bindings_;
    for (const Formula variable : variables) visible.erase(variable);
    Substitution inside(visible);
    const Formula body = inside.of(parts.back());
    if (term.op() == smt::Op::Exists) return exists(variables, body);
    std::vector<Formulas> triggers;
    for (auto trigger = triggers_start; trigger + 1 != parts.end(); ++trigger) {
      triggers.push_back(inside.of_all(trigger->operands()));
    }
    return forall(variables, body, triggers);
  }

  const Bindings& bindings_;
  std::unordered_map<smt::Expr, smt::Expr> done_;
};

}  // namespace

Formula with_operands(Formula term, const Formulas& operands) {
  const smt::Node node = term.store().node(term);
  return term.with(rebuild(term.store(), node, exprs(operands)));
}

Formula with_body(Formula universal, Formula body) {
  const Formulas parts = universal.operands();
  const auto triggers_start = parts.begin() + universal.store().node(universal).first;
  std::vector<Formulas> triggers;
  std::transform(triggers_start, parts.end() - 1, std::back_inserter(triggers),
                 [](Formula trigger) { return trigger.operands(); });
  return forall({parts.begin(), triggers_start}, body, triggers);
}

Formula substitute(Formula term, const Bindings& bindings) {
  return Substitution(bindings).of(term);
}

Formulas parts_of(Formula term, bool within_quantifiers) {
  Formulas parts{term};
  std::unordered_set<smt::Expr> seen{term};
  for (std::size_t next = 0; next < parts.size(); ++next) {
    if (is_quantifier(parts[next]) && !within_quantifiers) continue;
    for (const smt::Expr operand : term.store().operands(parts[next])) {
      if (seen.insert(operand).second) parts.push_back(term.with(operand));
    }
  }
  return parts;
}

}  // namespace b17::goals
