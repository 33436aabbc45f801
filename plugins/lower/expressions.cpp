// Expressions: which operation each form is, and whether it can fail where it stands.
#include <utility>

#include "b17/errors.hpp"
#include "code.hpp"
#include "nodes.hpp"

namespace b17::lower {
namespace {

using ir::Op;

bool always_fits(const ir::Expr& expr, Type type) {
  if (expr.type == type || type.kind() == TypeKind::Int) return true;
  if (!type.is_sized_integer()) return false;
  if (const auto* number = expr.as<ir::Number>()) return type.format().holds(number->value);
  return expr.type.is_sized_integer() && type.format().holds(expr.type.format());
}

ir::Expr conversion(ir::Expr expr, Type type, Family check) {
  const bool fits = always_fits(expr, type);
  if (fits && expr.as<ir::Number>() != nullptr) {
    expr.type = type;
    return expr;
  }
  ir::Expr whole = wrapped(Op::Convert, type, std::move(expr));
  if (!fits) std::get<ir::Operation>(whole.form).check = check;
  return whole;
}

}  // namespace

ir::Expr Code::value(Term term) { return converted(unconverted(term), term); }

ir::Expr Code::converted(ir::Expr expr, Term term) {
  const Type type = frame_.type(module_.meaning(term).converts_to);
  return type ? conversion(std::move(expr), type, Family::Pre) : std::move(expr);
}

ir::Expr Code::unconverted(Term term) {
  using Connective = ir::ShortCircuit::Connective;
  // clang-format off
  switch (as_expression(term.kind())) {
    using enum ExpressionKind;
    case Integer:      return node(term, ir::Number{b17::Integer::parse(term.text()).value()});
    case MinOf:        return node(term, ir::Number{module_.type_of(term[1]).format().min()});
    case MaxOf:        return node(term, ir::Number{module_.type_of(term[1]).format().max()});
    case True:         return node(term, ir::Boolean{true});
    case False:        return node(term, ir::Boolean{false});
    case Variable:
      return node(term, ir::Read{&frame_.now(frame_.variable(term)), module_.meaning(term).moves});
    case Old:          return old(term);
    // In B17-2 the parameter decides what is borrowed, and `&` says nothing more.
    case Borrow:
      return has_feature(term.tree().subset(), Feature::Borrows) ? value(view::Unary(term).operand)
                                                                 : total(term, Op::Borrow);

    case Add:          return arithmetic(term, Op::Add);
    case Subtract:     return arithmetic(term, Op::Subtract);
    case Multiply:     return arithmetic(term, Op::Multiply);
    case Neg:          return arithmetic(term, Op::Negate);
    case Divide:       return partial(term, Op::Divide, Family::Div);
    case Remainder:    return partial(term, Op::Remainder, Family::Div);
    case Iff:
    case Equal:        return total(term, Op::Equal);
    case NotEqual:     return total(term, Op::NotEqual);
    case Less:         return total(term, Op::Less);
    case LessEqual:    return total(term, Op::LessEqual);
    case Greater:      return total(term, Op::Greater);
    case GreaterEqual: return total(term, Op::GreaterEqual);

    case WrapAdd:      return total(term, Op::WrapAdd);
    case WrapSubtract: return total(term, Op::WrapSubtract);
    case WrapMultiply: return total(term, Op::WrapMultiply);
    case BitAnd:       return total(term, Op::BitAnd);
    case BitOr:        return total(term, Op::BitOr);
    case BitXor:       return total(term, Op::BitXor);
    case BitNot:       return total(term, Op::BitNot);
    case ShiftLeft:    return partial(term, Op::ShiftLeft, Family::Overflow);
    case ShiftRight:   return partial(term, Op::ShiftRight, Family::Overflow);
    case RotateLeft:   return partial(term, Op::RotateLeft, Family::Overflow);
    case RotateRight:  return partial(term, Op::RotateRight, Family::Overflow);
    case Cast:         return cast(term, Op::Convert);
    case WrapCast:     return cast(term, Op::Wrap);

    case Not:          return total(term, Op::Not);
    case And:          return short_circuit(term, Connective::And);
    case Or:           return short_circuit(term, Connective::Or);
    case Implies:      return short_circuit(term, Connective::Implies);
    case If:           return conditional(term);
    case Match:        return cases(term);
    case Try:          return attempt(term);
    case Forall:       return quantifier(term, true);
    case Exists:       return quantifier(term, false);

    case VecNew: case VecLit:
    case SeqLit:       return total(term, Op::Sequence);
    case Text:
      return owned_if_taken(
          node(term, ir::Operation{.op = Op::Text, .text = string_value(view::Unary(term).operand)}));
    case Repeat:       return partial(term, Op::Repeat, Family::Bounds);
    case SeqBuild:
    case SeqOver:      return comprehension(term);
    case Len:          return total(term, Op::Length);
    case Last:         return partial(term, Op::Last, Family::Bounds);
    case Take:         return partial(term, Op::Take, Family::Bounds);
    case Drop:         return partial(term, Op::Drop, Family::Bounds);
    case SeqUpdate:    return partial(term, Op::UpdateElement, Family::Bounds);
    case Concat:       return total(term, Op::Concat);
    case Multiset:     return total(term, Op::Multiset);
    case Occurrences:  return total(term, Op::Occurrences);
    case In:           return total(term, Op::Search);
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

    case Idx:
    case Slice:
    case Get:
    case Field:        return selection(term);
    case Tuple:        return total(term, Op::Construct);
    case Is:
      return node(term, ir::Operation{.op = Op::Test,
                                      .operands = list_of(value(view::Is(term).subject)),
                                      .constructor = module_.meaning(term).constructor});
    case Rank:         return total(term, Op::Rank);
    case Clone:        return total(term, Op::Clone);
    case Hash:         return total(term, Op::Hash);
    case Size:         return total(term, Op::Size);
    case BitLength:    return total(term, Op::BitLength);
    case Steps:        return node(term, ir::Read{frame_.function().steps});

    case Apply:        return is_effect(term) ? hoisted(term) : application(term);
    case Pop:
    case Replace:      return hoisted(term);
    case Lend:         break;
  }
  // clang-format on
  fail_on_kind(term.kind(), "an expression that is not only an argument");
}

ir::Exprs Code::values(const std::vector<Term>& terms) {
  ir::Exprs lowered(terms.size());
  Operands operands(frame_);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    operands.add(lowered[i], [&] { return value(terms[i]); });
  }
  operands.finish();
  return lowered;
}

ir::Exprs Code::claims(const std::vector<Term>& terms) {
  const auto ghost = frame_.ghost_if(true);
  return values(terms);
}

Code::Staged Code::staged(Term term) {
  Staged result;
  result.before = frame_.capture([&] { result.value = value(term); });
  return result;
}

ir::Expr Code::node(Term term, Frame::ExprForm form) const {
  return frame_.expr(term, frame_.type_of(term), std::move(form));
}

// This and `partial` hold each arm above against the table of kinds, so neither can drift.
ir::Expr Code::total(Term term, Op op) {
  if (!describe(term.kind()).checks.empty()) fail_on_kind(term.kind(), "a form with no check");
  return node(term, ir::Operation{.op = op, .operands = values(term.operands())});
}

ir::Expr Code::partial(Term term, Op op, Family check) {
  if (describe(term.kind()).checks != EnumSet{check}) {
    fail_on_kind(term.kind(), "a form with other checks");
  }
  return node(term, ir::Operation{.op = op, .operands = values(term.operands()), .check = check});
}

ir::Expr Code::arithmetic(Term term, Op op) {
  ir::Expr expr = partial(term, op, Family::Overflow);
  if (expr.type.kind() == TypeKind::Int) std::get<ir::Operation>(expr.form).check.reset();
  return expr;
}

ir::Expr Code::cast(Term term, Op op) {
  ir::Expr operand = value(view::Binary(term).left);
  const Type type = frame_.type_of(term);
  ir::Expr whole = op == Op::Wrap ? wrapped(op, type, std::move(operand))
                                  : conversion(std::move(operand), type, Family::Overflow);
  whole.origin = term;
  return whole;
}

ir::Expr Code::owned_if_taken(ir::Expr constant) const {
  if (!module_.meaning(constant.origin).takes || constant.type.is_scalar()) return constant;
  const Type type = constant.type;
  return wrapped(Op::Clone, type, std::move(constant));
}

ir::Expr Code::map(Term term) {
  ir::Operation operation{.op = Op::Map};
  for (const Term written : term.operands()) {
    const view::MapEntry entry(written);
    operation.operands.push_back(value(entry.key));
    operation.operands.push_back(value(entry.value));
  }
  return node(term, std::move(operation));
}

ir::Expr Code::quantifier(Term term, bool universal) {
  const view::Quantifier parts(term);
  return node(term, ir::Quantifier{universal, bound_by(parts.bindings), boxed(value(parts.body))});
}

ir::Expr Code::build_set(Term term) {
  const view::Quantifier parts(term);
  return node(term, ir::BuildSet{bound_by(parts.bindings).front(), boxed(value(parts.body))});
}

// It has no node of its own. Its operand takes over its origin, so that goals still say `old(x)`.
ir::Expr Code::old(Term term) {
  const auto on_entry = frame_.at(Frame::Moment::Entry);
  ir::Expr operand = value(view::Unary(term).operand);
  if (operand.as<ir::Read>() != nullptr || operand.as<ir::Operation>() != nullptr) {
    operand.origin = term;
  }
  return operand;
}

ir::Variables Code::bound_by(Term bindings) {
  ir::Variables variables;
  variables.reserve(bindings.size());
  for (const Term binding : bindings.children()) {
    variables.push_back(&frame_.declare(view::Binding(binding).name));
  }
  return variables;
}

ir::Expr Code::measure(Term term) {
  const auto ghost = frame_.ghost_if(true);
  const Type integer = frame_.plain(TypeKind::Int);
  const auto as_integer = [&](Term written) {
    ir::Expr part = value(written);
    if (part.type.is_integer()) return part;
    if (part.type.kind() != TypeKind::Bool) {
      const Op size = part.type.is_sequence() ? Op::Length : Op::Rank;
      return wrapped(size, integer, std::move(part));
    }
    const auto bit = [&](int n) { return boxed(frame_.expr(written, integer, ir::Number{n})); };
    return frame_.expr(written, integer, ir::Conditional{boxed(std::move(part)), bit(1), bit(0)});
  };
  if (term.kind() != Kind::Tuple) return as_integer(term);

  ir::Exprs parts;
  for (const Term part : term.operands()) parts.push_back(as_integer(part));
  const Type type = module_.types().make(TypeKind::Tuple, std::vector(parts.size(), integer));
  return frame_.operation(term, type, Op::Construct, std::move(parts));
}

ir::Expr Code::keeps_length(const ir::Loan& loan) {
  const auto ghost = frame_.ghost_if(true);
  const Term name = loan.current->declaration;
  const auto length = [&](const Variable& slice) {
    return wrapped(Op::Length, frame_.plain(TypeKind::Int), frame_.read(slice, name));
  };
  return frame_.operation(name.parent(), frame_.plain(TypeKind::Bool), Op::Equal,
                          list_of(length(frame_.now(*loan.current)), length(*loan.entry)));
}

}  // namespace b17::lower
