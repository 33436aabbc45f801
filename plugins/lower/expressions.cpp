#include "expressions.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "b17/errors.hpp"
#include "b17/views.hpp"

namespace b17::lower {

using ir::Op;

ir::Expr Expressions::lower(Term term) const {
  return {.origin = term, .type = module_.type_of(term), .ghost = ghost_, .form = form(term)};
}

Expressions::Form Expressions::form(Term term) const {
  using Connective = ir::ShortCircuit::Connective;
  // clang-format off
  switch (as_expression(term.kind())) {
    using enum ExpressionKind;
    case Integer:      return ir::Number{b17::Integer::parse(term.text()).value()};
    case True:         return ir::Boolean{true};
    case False:        return ir::Boolean{false};
    case Variable:     return ir::Read{&module_.variable(term), module_.meaning(term).moves};
    case Borrow:       return total(term, Op::Borrow);

    case Add:          return arithmetic(term, Op::Add);
    case Subtract:     return arithmetic(term, Op::Subtract);
    case Multiply:     return arithmetic(term, Op::Multiply);
    case Neg:          return arithmetic(term, Op::Negate);
    case Divide:       return partial(term, Op::Divide, Family::Div);
    case Remainder:    return partial(term, Op::Remainder, Family::Div);
    case Equal:        return total(term, Op::Equal);
    case NotEqual:     return total(term, Op::NotEqual);
    case Less:         return total(term, Op::Less);
    case LessEqual:    return total(term, Op::LessEqual);
    case Greater:      return total(term, Op::Greater);
    case GreaterEqual: return total(term, Op::GreaterEqual);

    case Not:          return total(term, Op::Not);
    case And:          return short_circuit(term, Connective::And);
    case Or:           return short_circuit(term, Connective::Or);
    case Implies:      return short_circuit(term, Connective::Implies);
    case If:           return conditional(term);
    case Match:        return cases(term);
    case Forall:       return quantifier(term, true);
    case Exists:       return quantifier(term, false);

    case VecNew:
    case SeqLit:       return total(term, Op::Sequence);
    case SeqBuild:     return build_sequence(term);
    case Len:          return total(term, Op::Length);
    case Idx:          return partial(term, Op::Element, Family::Bounds);
    case Last:         return partial(term, Op::Last, Family::Bounds);
    case Take:         return partial(term, Op::Take, Family::Bounds);
    case Drop:         return partial(term, Op::Drop, Family::Bounds);
    case Concat:       return total(term, Op::Concat);
    case Multiset:     return total(term, Op::Multiset);
    case Occurrences:  return total(term, Op::Occurrences);
    case Contains:
      return total(term, module_.type_of(view::Binary(term).left).is_sequence() ? Op::InSequence
                                                                                : Op::HasKey);

    case IsetLit:      return total(term, Op::Set);
    case IsetOf:       return build_set(term);
    case MapLit:       return map(term);
    case Msum:
    case Union:        return total(term, Op::Merge);
    case Inter:        return total(term, Op::Intersection);
    case Diff:         return total(term, Op::Difference);
    case Update:       return total(term, Op::Update);
    case Lookup:       return partial(term, Op::Lookup, Family::Bounds);

    case Apply:        return application(term);
    case Tuple:        return total(term, Op::Construct);
    case Is:           return on_member(term, Op::Test, view::Is(term).subject);
    case Get:          return on_member(term, Op::Project, view::Projection(term).subject);
    case Field:        return field(term);
    case Rank:         return total(term, Op::Rank);

    // It writes, so the `let` that holds it becomes a statement of its own kind.
    case Replace:      break;
  }
  // clang-format on
  fail_on_kind(term.kind(), "an expression that writes nothing");
}

ir::ExprPtr Expressions::boxed(Term term) const { return std::make_unique<ir::Expr>(lower(term)); }

// This and `partial` hold each arm above against the table of kinds, so neither can drift.
ir::Operation Expressions::total(Term term, Op op) const {
  if (!describe(term.kind()).checks.empty()) fail_on_kind(term.kind(), "a form with no check");
  return {.op = op, .operands = all(term.operands())};
}

ir::Operation Expressions::partial(Term term, Op op, Family check) const {
  if (describe(term.kind()).checks != EnumSet{check}) {
    fail_on_kind(term.kind(), "a form with other checks");
  }
  return {.op = op, .operands = all(term.operands()), .check = check};
}

ir::Operation Expressions::arithmetic(Term term, Op op) const {
  ir::Operation operation = partial(term, op, Family::Overflow);
  if (module_.type_of(term).kind() == TypeKind::Int) operation.check.reset();
  return operation;
}

ir::Operation Expressions::on_member(Term term, Op op, Term subject) const {
  const Meaning& meaning = module_.meaning(term);
  ir::Operation operation{.op = op, .constructor = meaning.constructor, .field = meaning.field};
  operation.operands.push_back(lower(subject));
  return operation;
}

ir::Operation Expressions::field(Term term) const {
  ir::Operation operation = on_member(term, Op::Project, view::Projection(term).subject);
  if (module_.meaning(term).item->data.constructors.size() > 1) operation.check = Family::Field;
  return operation;
}

ir::Operation Expressions::map(Term term) const {
  ir::Operation operation{.op = Op::Map};
  for (const Term written : term.operands()) {
    const view::MapEntry entry(written);
    operation.operands.push_back(lower(entry.key));
    operation.operands.push_back(lower(entry.value));
  }
  return operation;
}

ir::ShortCircuit Expressions::short_circuit(Term term,
                                            ir::ShortCircuit::Connective connective) const {
  const view::Binary sides(term);
  return {connective, boxed(sides.left), boxed(sides.right)};
}

ir::Conditional Expressions::conditional(Term term) const {
  const view::If branch(term);
  return {boxed(branch.condition), boxed(branch.then), boxed(branch.otherwise)};
}

ir::Cases Expressions::cases(Term term) const {
  const view::Match match(term);
  ir::Cases lowered{.subject = boxed(match.subject)};
  for (const Term written : match.arms) {
    const view::Case arm(written);
    lowered.arms.push_back({pattern(arm.pattern), boxed(arm.body)});
  }
  return lowered;
}

ir::Quantifier Expressions::quantifier(Term term, bool universal) const {
  const view::Quantifier parts(term);
  return {universal, bound_by(parts.bindings), boxed(parts.body)};
}

ir::BuildSequence Expressions::build_sequence(Term term) const {
  const view::SeqBuild build(term);
  return {boxed(build.count), &module_.variable(build.binder), boxed(build.body)};
}

ir::BuildSet Expressions::build_set(Term term) const {
  const view::Quantifier parts(term);
  return {bound_by(parts.bindings).front(), boxed(parts.body)};
}

Expressions::Form Expressions::application(Term term) const {
  const Meaning& meaning = module_.meaning(term);
  ir::Exprs arguments = all(view::Call(term).arguments);
  if (meaning.item->kind != Kind::Data) return ir::Apply{callee(term), std::move(arguments)};
  return ir::Operation{
      .op = Op::Construct, .operands = std::move(arguments), .constructor = meaning.constructor};
}

ir::Expr Expressions::written_place(Term write) const {
  const view::Write parts(write);
  ir::Expr place = lower(parts.place);
  if (!parts.index) return place;
  const Type type = place.type.element();
  ir::Operation element{.op = Op::Element, .check = Family::Bounds};
  element.operands.push_back(std::move(place));
  element.operands.push_back(lower(parts.index));
  return {.origin = write, .type = type, .ghost = ghost_, .form = std::move(element)};
}

// An item's group is checked as well as its identity, so a self-call can never lose its descent.
ir::Callee Expressions::callee(Term call) const {
  const Item* item = module_.meaning(call).item;
  return {.instance = {item},
          .descends = item == &item_ || std::ranges::count(item_.group, item) != 0};
}

ir::Pattern Expressions::pattern(Term term) const {
  ir::Pattern lowered{.origin = term, .constructor = module_.meaning(term).constructor};
  for (const Term name : view::Pattern(term).names) {
    lowered.fields.push_back(&module_.variable(name));
  }
  return lowered;
}

ir::Variables Expressions::bound_by(Term bindings) const {
  ir::Variables variables;
  variables.reserve(bindings.size());
  for (const Term binding : bindings.children()) {
    variables.push_back(&module_.variable(view::Binding(binding).name));
  }
  return variables;
}

}  // namespace b17::lower
