#include "guesses/ghost_term.hpp"

#include <memory>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"

namespace b17::lower {
namespace {

// `form` takes the origin, and gives one of the forms of an ir::Expr.
template <typename MakeForm>
GhostTerm ghost_term(Type type, build::Node shown, const MakeForm& form) {
  return {type, std::move(shown), [type, form](Term origin) {
            return ir::Expr{.origin = origin, .type = type, .ghost = true, .form = form(origin)};
          }};
}

ir::Exprs made_at(const GhostTerms& terms, Term origin) {
  ir::Exprs made;
  for (const GhostTerm& term : terms) made.push_back(term.make(origin));
  return made;
}

GhostTerm ghost_operation(Type type, build::Node shown, ir::Op op, const GhostTerms& operands,
                          std::uint32_t constructor = 0, std::uint32_t field = 0) {
  return ghost_term(type, std::move(shown), [=](Term origin) {
    return ir::Operation{.op = op,
                         .operands = made_at(operands, origin),
                         .constructor = constructor,
                         .field = field};
  });
}

ir::ExprPtr boxed_at(const GhostTerm& term, Term origin) {
  return std::make_unique<ir::Expr>(term.make(origin));
}

GhostTerm connected(Kind kind, const GhostTerm& left, const GhostTerm& right) {
  using Connective = ir::ShortCircuit::Connective;
  const Connective connective = kind == Kind::And ? Connective::And : Connective::Implies;
  return ghost_term(left.type, build::binary(kind, left.shown, right.shown), [=](Term origin) {
    return ir::ShortCircuit{connective, boxed_at(left, origin), boxed_at(right, origin)};
  });
}

std::optional<ir::Op> arithmetic_op(Kind kind) {
  if (kind == Kind::Add) return ir::Op::Add;
  if (kind == Kind::Subtract) return ir::Op::Subtract;
  if (kind == Kind::Multiply) return ir::Op::Multiply;
  if (kind == Kind::Divide) return ir::Op::Divide;
  return std::nullopt;
}

}  // namespace

GhostTermBuilder::GhostTermBuilder(const Module& module, Lookup lookup, FindCallee find_callee)
    : module_(module),
      lookup_(std::move(lookup)),
      find_callee_(std::move(find_callee)),
      int_(module.types().make(TypeKind::Int)),
      bool_(module.types().make(TypeKind::Bool)) {}

std::optional<GhostTerm> GhostTermBuilder::from(Term term) const {
  if (const auto value = constant_value(module_, term)) return number(*value);
  const Kind kind = term.kind();
  if (kind == Kind::Variable) return lookup_(module_.variable(term));
  if (kind == Kind::Cast) return from(view::Binary(term).left);
  if (kind == Kind::Borrow) return from(view::Unary(term).operand);
  if (kind == Kind::Apply) return from_application(term);
  if (kind == Kind::Len) {
    const auto sequence = from(view::Unary(term).operand);
    return sequence ? std::optional(size(*sequence)) : std::nullopt;
  }
  if (is_one_of(kind, Kind::Field, Kind::Get)) return from_part(term);
  return kind == Kind::Idx || arithmetic_op(kind) ? from_pair(term) : std::nullopt;
}

std::optional<GhostTerm> GhostTermBuilder::from_part(Term term) const {
  const auto whole = from(view::Projection(term).subject);
  if (!whole) return std::nullopt;
  const Meaning& meaning = module_.meaning(term);
  return part(*whole, meaning.constructor, meaning.field);
}

std::optional<GhostTerm> GhostTermBuilder::from_pair(Term term) const {
  const view::Binary sides(term);
  const auto left = from(sides.left);
  const auto right = left ? from(sides.right) : std::nullopt;
  if (!left || !right) return std::nullopt;
  return term.kind() == Kind::Idx ? element(*left, *right) : binary(term.kind(), *left, *right);
}

std::optional<GhostTerm> GhostTermBuilder::from_application(Term term) const {
  const auto callee = find_callee_ ? find_callee_(term) : std::nullopt;
  if (!callee) return std::nullopt;
  GhostTerms arguments;
  for (const Term written : view::Call(term).arguments) {
    auto argument = from(written);
    if (!argument) return std::nullopt;
    arguments.push_back(std::move(*argument));
  }
  return apply(*callee, module_.type_of(term), arguments);
}

GhostTerm GhostTermBuilder::apply(const ir::Callee& callee, Type result,
                                  const GhostTerms& arguments) {
  build::Nodes shown;
  for (const GhostTerm& argument : arguments) shown.push_back(argument.shown);
  return ghost_term(result, build::apply(callee.instance.item->written_name, std::move(shown)),
                    [=](Term origin) { return ir::Apply{callee, made_at(arguments, origin)}; });
}

GhostTerm GhostTermBuilder::number(const Integer& value) const {
  return ghost_term(int_, build::integer(value), [value](Term) { return ir::Number{value}; });
}

GhostTerm GhostTermBuilder::read(const Variable& variable) {
  return ghost_term(variable.type, build::variable(variable.name),
                    [&variable](Term) { return ir::Read{&variable}; });
}

GhostTerm GhostTermBuilder::part(const GhostTerm& whole, std::uint32_t constructor,
                                 std::uint32_t field) const {
  if (whole.type.kind() == TypeKind::Tuple) {
    return ghost_operation(whole.type.arguments()[field],
                           build::binary(Kind::Get, whole.shown, build::integer(field)),
                           ir::Op::Project, {whole}, 0, field);
  }
  const DataField& declared = whole.type.data().constructors[constructor].fields[field];
  return ghost_operation(module_.types().field_type(whole.type, constructor, field),
                         build::field(whole.shown, declared.name), ir::Op::Project, {whole},
                         constructor, field);
}

GhostTerm GhostTermBuilder::element(const GhostTerm& sequence, const GhostTerm& index) {
  return ghost_operation(sequence.type.element(),
                         build::binary(Kind::Idx, sequence.shown, index.shown), ir::Op::Element,
                         {sequence, index});
}

GhostTerm GhostTermBuilder::size(const GhostTerm& value) const {
  if (value.type.is_integer()) return value;
  if (value.type.is_sequence()) {
    return ghost_operation(int_, build::length(value.shown), ir::Op::Length, {value});
  }
  return ghost_operation(int_, build::unary(Kind::Rank, value.shown), ir::Op::Rank, {value});
}

GhostTerm GhostTermBuilder::total_size(const GhostTerm& value) const {
  return ghost_operation(int_, build::unary(Kind::Size, value.shown), ir::Op::Size, {value});
}

GhostTerm GhostTermBuilder::bit_length(const GhostTerm& value) const {
  return ghost_operation(int_, build::unary(Kind::BitLength, value.shown), ir::Op::BitLength,
                         {value});
}

GhostTerm GhostTermBuilder::prefix(const GhostTerm& sequence, const GhostTerm& count) {
  return ghost_operation(sequence.type, build::binary(Kind::Take, sequence.shown, count.shown),
                         ir::Op::Take, {sequence, count});
}

GhostTerm GhostTermBuilder::is(const GhostTerm& value, std::uint32_t constructor) const {
  return ghost_operation(bool_,
                         build::is(value.type.data().constructors[constructor].name, value.shown),
                         ir::Op::Test, {value}, constructor);
}

GhostTerm GhostTermBuilder::binary(Kind kind, const GhostTerm& left, const GhostTerm& right) const {
  build::Node shown = build::binary(kind, left.shown, right.shown);
  if (const auto op = arithmetic_op(kind)) {
    return ghost_operation(int_, std::move(shown), *op, {left, right});
  }
  const ir::Op order = kind == Kind::Less ? ir::Op::Less : ir::Op::LessEqual;
  return ghost_operation(bool_, std::move(shown), kind == Kind::Equal ? ir::Op::Equal : order,
                         {left, right});
}

GhostTerm GhostTermBuilder::difference(const GhostTerm& high, const GhostTerm& low) const {
  return low.shown == build::integer(0) ? high : binary(Kind::Subtract, high, low);
}

GhostTerm GhostTermBuilder::plus(const GhostTerm& term, const Integer& amount) const {
  return amount == 0 ? term : binary(Kind::Add, term, number(amount));
}

GhostTerm GhostTermBuilder::choice(const GhostTerm& test, const GhostTerm& then,
                                   const GhostTerm& otherwise) {
  return ghost_term(then.type, build::form(Kind::If, {test.shown, then.shown, otherwise.shown}),
                    [=](Term origin) {
                      return ir::Conditional{boxed_at(test, origin), boxed_at(then, origin),
                                             boxed_at(otherwise, origin)};
                    });
}

GhostTerm GhostTermBuilder::distance(const GhostTerm& one, const GhostTerm& other) const {
  return choice(binary(Kind::Less, one, other), difference(other, one), difference(one, other));
}

// A case for each bit keeps it linear, and costs the solver less than a term for the zeros would.
GhostTerm GhostTermBuilder::within_leading_zeros(const GhostTerm& count, const Integer& step,
                                                 const GhostTerm& value) const {
  const IntegerFormat format = value.type.format();
  GhostTerm claim = binary(Kind::LessEqual, count, number(step * format.bits));
  Integer limit = 1;
  for (int zeros = format.bits; zeros > 0; --zeros, limit = limit * 2) {
    GhostTerm fits = binary(Kind::Less, value, number(limit));
    if (format.is_signed)
      fits = connected(Kind::And, binary(Kind::Less, number(-limit), value), fits);
    const GhostTerm needs_them = binary(Kind::Less, number(step * (zeros - 1)), count);
    claim = connected(Kind::And, claim, connected(Kind::Implies, needs_them, fits));
  }
  const build::Node all_zeros = build::apply("leading_zeros", {value.shown});
  claim.shown = build::binary(Kind::LessEqual, count.shown,
                              build::binary(Kind::Multiply, build::integer(step), all_zeros));
  return claim;
}

GhostTerm GhostTermBuilder::tuple(const GhostTerms& parts) const {
  if (parts.size() == 1) return parts.front();
  build::Nodes shown;
  for (const GhostTerm& each : parts) shown.push_back(each.shown);
  return ghost_operation(module_.types().make(TypeKind::Tuple, std::vector(parts.size(), int_)),
                         build::form(Kind::Tuple, std::move(shown)), ir::Op::Construct, parts);
}

GhostTerm GhostTermBuilder::at_every_index(const Variable& index, const GhostTerm& sequence,
                                           const GhostTerm& claim) const {
  const GhostTerm in_range = connected(Kind::And, binary(Kind::LessEqual, number(0), read(index)),
                                       binary(Kind::Less, read(index), size(sequence)));
  const GhostTerm body = connected(Kind::Implies, in_range, claim);
  const build::Node binders =
      build::Node::list(Kind::List, {build::binding(index.name, build::type(int_))});
  return ghost_term(bool_, build::binary(Kind::Forall, binders, body.shown),
                    [&index, body](Term origin) {
                      return ir::Quantifier{true, {&index}, boxed_at(body, origin)};
                    });
}

}  // namespace b17::lower
