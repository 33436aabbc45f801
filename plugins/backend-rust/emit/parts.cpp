// Values that are read where they are: their parts, references to them, and comparisons.
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <unordered_map>

#include "b17/kit/spelling.hpp"
#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

bool moves_something(const ir::Expr& expr) {
  bool moves = false;
  ir::walk(expr, [&](const ir::Expr& part) {
    const auto* read = part.as<ir::Read>();
    moves = moves || (read != nullptr && read->moves);
  });
  return moves;
}

}  // namespace

const ir::Operation* as_step(const ir::Expr& expr) {
  using enum ir::Op;
  const auto* step = expr.as<ir::Operation>();
  return step != nullptr && is_one_of(step->op, Element, Project, Slice, Take, Drop) ? step
                                                                                     : nullptr;
}

const ir::Expr& whole_of(const ir::Expr& expr) {
  const ir::Expr* whole = &expr;
  while (const ir::Operation* step = as_step(*whole)) whole = &step->operands.front();
  return *whole;
}

Code Expressions::step(const ir::Expr& expr, const Code& whole, std::string_view writing) const {
  const ir::Operation& operation = operation_of(expr);
  if (operation.op == ir::Op::Project) return field(expr, whole, !writing.empty());
  if (operation.op != ir::Op::Element) return slice(expr, whole, !writing.empty());
  const ir::Expr& at = operation.operands.back();
  if (!context_.checks.keeps(expr)) return {fmt::format("{}[{}]", whole.receiver(), position(at))};
  if (writing.empty()) {
    return Code::behind(
        fmt::format("{}.at({}, {})", whole.receiver(), index(at), site(expr.origin)), true);
  }
  return Code::behind(fmt::format("{}.{}({}, {}, {})", whole.receiver(), writing, index(at),
                                  rust_string(show(expr.origin[1])), site(expr.origin)),
                      false);
}

Code Expressions::field(const ir::Expr& expr, const Code& whole, bool is_written) const {
  const ir::Operation& part = operation_of(expr);
  const Type owner = part.operands.front().type;
  if (owner.kind() == TypeKind::Tuple) return {fmt::format("{}.{}", whole.receiver(), part.field)};

  const Layout& layout = context_.layout;
  const Enum& declaration = layout.of(owner.data());
  const DataField& named = owner.data().constructors[part.constructor].fields[part.field];
  if (layout.is_frozen() || declaration.is_standard) {
    return Code::behind(fmt::format("{}.{}_{}({})", whole.receiver(), is_written ? "mut" : "get",
                                    named.name, part.check ? site(expr.origin) : ""),
                        !is_written);
  }
  // Unlike a method, these borrow only the one field.
  Code place{fmt::format("{}.{}", whole.receiver(), identifier(named.name))};
  if (!declaration.is_struct) {
    place = Code::behind(
        fmt::format("rt::field!({}, {} {{ ref {}{} }}, {}, {})", whole.text,
                    layout.variant(owner.data(), part.constructor), is_written ? "mut " : "",
                    identifier(named.name), rust_string(named.name), site(expr.origin)),
        !is_written);
  }
  return layout.is_boxed(owner.data(), named) ? Code{"*" + place.text, Binds::Prefix} : place;
}

Code Expressions::slice(const ir::Expr& expr, const Code& whole, bool is_written) const {
  const ir::Operation& operation = operation_of(expr);
  const ir::Expr* from = operation.op == ir::Op::Take ? nullptr : &operation.operands[1];
  const ir::Expr* to = operation.op == ir::Op::Drop ? nullptr : &operation.operands.back();
  if (!context_.checks.keeps(expr)) {
    return {fmt::format("{}[{}..{}]", whole.receiver(), from != nullptr ? position(*from) : "",
                        to != nullptr ? position(*to) : "")};
  }
  const std::string start = from != nullptr ? index(*from) : "0";
  return Code::behind(
      fmt::format("{}.{}{}({}, {})", whole.receiver(), to != nullptr ? "between" : "onward",
                  is_written ? "_mut" : "", to != nullptr ? start + ", " + index(*to) : start,
                  site(expr.origin)),
      !is_written);
}

bool Expressions::is_in_place(const ir::Expr& expr) const {
  if (context_.layout.is_copy(expr.type)) return false;
  if (const auto* read = expr.as<ir::Read>()) {
    return !read->moves || context_.locals.may_alias(*read->variable);
  }
  if (const auto* choice = expr.as<ir::Conditional>()) return is_in_place(*choice->then);
  if (const auto* apply = expr.as<ir::Apply>()) return apply->callee.instance.item->is_constant;
  return as_step(expr) != nullptr || expr.as(ir::Op::Text) != nullptr;
}

bool Expressions::is_unsized(const ir::Expr& expr) const {
  if (expr.type.kind() != TypeKind::Vec) return expr.type.kind() == TypeKind::Slice;
  if (const auto* read = expr.as<ir::Read>()) {
    return context_.locals.storage(*read->variable) == Storage::Table;
  }
  if (const auto* choice = expr.as<ir::Conditional>()) {
    return is_unsized(*choice->then) && is_unsized(*choice->otherwise);
  }
  if (const auto* apply = expr.as<ir::Apply>()) {
    const auto constant = context_.callees.constants.find(apply->callee.instance.item);
    return constant != context_.callees.constants.end() && constant->second == Constant::Table;
  }
  return expr.as(ir::Op::Text) != nullptr;
}

std::string Expressions::borrow(const ir::Expr& expr, Type wanted) const {
  if (wanted.kind() == TypeKind::Vec && is_unsized(expr)) {
    return fmt::format("rt::as_vec({})", borrow_as_slice(expr));
  }
  const Code place = code(expr, Typed::No);
  return place.is_shared ? place.reference : "&" + place.at(Binds::Prefix);
}

std::string Expressions::borrow_as_slice(const ir::Expr& expr) const {
  if (expr.type.kind() == TypeKind::Slice) return borrow(expr, expr.type);
  return fmt::format("&{}[..]", code(expr, Typed::No).receiver());
}

std::string Expressions::borrow_any(const ir::Expr& expr) const {
  return is_unsized(expr) ? borrow_as_slice(expr) : borrow(expr, expr.type);
}

// Rust would borrow even a value that can be copied, and the second operand may move its owner.
Code Expressions::first_operand(const ir::Operation& operation) const {
  const ir::Expr& first = operation.operands.front();
  Code value = code(first, Typed::No);
  const bool is_copied = context_.layout.is_copy(first.type) && as_step(first) != nullptr &&
                         moves_something(operation.operands.back());
  return is_copied ? Code{fmt::format("std::convert::identity({})", value.text)} : value;
}

std::string_view comparison_symbol(ir::Op op) {
  using enum ir::Op;
  static const std::unordered_map<ir::Op, std::string_view> symbols = {
      {Equal, "=="},     {NotEqual, "!="}, {Less, "<"},
      {LessEqual, "<="}, {Greater, ">"},   {GreaterEqual, ">="}};
  const auto found = symbols.find(op);
  return found == symbols.end() ? "" : found->second;
}

Code Expressions::comparison(const ir::Operation& operation) const {
  const std::string_view symbol = comparison_symbol(operation.op);
  const ir::Expr& left = operation.operands.front();
  const ir::Expr& right = operation.operands.back();
  if (!is_one_of(operation.op, ir::Op::Equal, ir::Op::NotEqual) && gains_unsigned(left, right)) {
    return {fmt::format("{} {} {}", as_u64(left, Typed::Yes), symbol, as_u64(right, Typed::Yes)),
            Binds::Comparison};
  }
  if (left.type.is_scalar() || context_.layout.is_frozen()) {
    return infix(operation, symbol, Binds::Comparison);
  }
  const bool as_slices = is_unsized(left) || is_unsized(right);
  const auto side = [&](const ir::Expr& expr, const Code& value) {
    return as_slices && expr.type.kind() != TypeKind::Slice ? value.receiver() + "[..]"
                                                            : value.at(Binds::Prefix);
  };
  return {fmt::format("{} {} {}", side(left, first_operand(operation)), symbol,
                      side(right, code(right, Typed::No))),
          Binds::Comparison};
}

Code Expressions::search(const ir::Operation& operation) const {
  const ir::Expr& element = operation.operands.front();
  const ir::Expr& sequence = operation.operands.back();
  const bool has_free_order = is_atom(sequence) || sequence.as(ir::Op::Text) != nullptr ||
                              (is_atom(element) && !moves_something(sequence));
  if (has_free_order && !is_unsized(element)) {
    return {fmt::format("{}.contains({})", code(sequence, Typed::No).receiver(),
                        borrow(element, element.type))};
  }
  return {fmt::format("rt::is_in({}, {})",
                      is_unsized(element) ? borrow_as_slice(element)
                                          : "&" + first_operand(operation).at(Binds::Prefix),
                      borrow_as_slice(sequence))};
}

Code Expressions::clone(const ir::Expr& original) const {
  Code value = code(original, Typed::No);
  if (context_.layout.is_copy(original.type)) return value;
  return {value.receiver() + (is_unsized(original) ? ".to_vec()" : ".clone()")};
}

}  // namespace b17::backend_rust
