#include "guard/invariants.hpp"

#include <algorithm>

#include "emit/reach.hpp"
#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

// The one argument, if the expression applies this predicate; else null.
const ir::Expr* subject_of(const ir::Expr& expr, const Item* predicate) {
  const auto* apply = expr.as<ir::Apply>();
  if (apply == nullptr || apply->arguments.size() != 1 || apply->callee.instance.item != predicate)
    return nullptr;
  const ir::Expr& argument = apply->arguments.front();
  const ir::Operation* borrow = argument.as(ir::Op::Borrow);
  return &unconverted(borrow != nullptr ? borrow->operands.front() : argument);
}

struct Invariant {
  const Item* predicate;
  const DataType* data;

  bool is_of(Type type) const { return type.kind() == TypeKind::Data && &type.data() == data; }
  bool is_within(Type type) const { return data_within(type).contains(data); }
  // Its other values, at any depth, would be left out of the promise.
  bool is_just(Type type) const {
    return is_of(type) &&
           std::ranges::none_of(type.arguments(), [&](Type each) { return is_within(each); });
  }

  // `p(r)`, or `r is some ==> p(r.value)`, or the like for `ok`.
  bool is_promised_by(const Layout& layout, const ir::Expr& conjunct,
                      const Variable* result) const {
    if (const ir::Expr* subject = subject_of(conjunct, predicate)) {
      return variable_of(*subject) == result && is_just(result->type);
    }
    const auto* logic = conjunct.as<ir::ShortCircuit>();
    if (logic == nullptr || logic->connective != ir::ShortCircuit::Connective::Implies)
      return false;
    const ir::Operation* test = logic->left->as(ir::Op::Test);
    if (test == nullptr || variable_of(test->operands.front()) != result) return false;
    const auto holds_it = [&](Type each) { return is_within(each); };
    if (!layout.of(result->type.data()).is_standard ||
        std::ranges::count_if(result->type.arguments(), holds_it) != 1)
      return false;
    return std::ranges::any_of(conjuncts_of(*logic->right), [&](const ir::Expr* each) {
      const ir::Expr* subject = subject_of(*each, predicate);
      const ir::Operation* field = subject != nullptr ? subject->as(ir::Op::Project) : nullptr;
      return field != nullptr && is_just(subject->type) &&
             field->constructor == test->constructor &&
             variable_of(field->operands.front()) == result;
    });
  }

  bool is_kept_by(const Layout& layout, const Checks& checks, const ir::Function& function) const {
    const Item& item = *function.instance.item;
    if (item.is_pure) return !is_within(item.result_type);
    // The ghost results are what it leaves in its `&mut` parameters, and a run that stops promises
    // nothing.
    return std::ranges::all_of(function.results, [&](const Variable* result) {
      if (!is_within(result->type)) return true;
      if (result->ghost && (item.effects.panic || checks.is_in_doubt(item))) return false;
      return std::ranges::any_of(function.postconditions, [&](const ir::Expr& clause) {
        return !checks.doubt_about(clause.origin) &&
               std::ranges::any_of(conjuncts_of(clause), [&](const ir::Expr* each) {
                 return is_promised_by(layout, *each, result);
               });
      });
    });
  }
};

}  // namespace

bool is_invariant(const Layout& layout, const Checks& checks,
                  const std::vector<ir::Function>& functions, const ir::Expr& clause) {
  const auto* apply = clause.as<ir::Apply>();
  const ir::Expr* subject =
      apply != nullptr ? subject_of(clause, apply->callee.instance.item) : nullptr;
  if (subject == nullptr || subject->as<ir::Read>() == nullptr) return false;
  const Type type = subject->type;
  if (type.kind() != TypeKind::Data || !layout.of(type.data()).is_sealed) return false;
  const Invariant invariant{apply->callee.instance.item, &type.data()};
  // A generic predicate says the same of every value only if the value fixes all its types.
  if (apply->callee.instance.type_arguments.size() > type.arguments().size()) return false;
  return std::ranges::all_of(functions, [&](const ir::Function& function) {
    return !is_offered(*function.instance.item) || invariant.is_kept_by(layout, checks, function);
  });
}

}  // namespace b17::backend_rust
