// Integers: literals, arithmetic, bits and conversions.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

Binds tighter(Binds binds) { return static_cast<Binds>(static_cast<int>(binds) + 1); }

// Whether it is a number that needs no suffix even where Rust would take it for an i32.
bool is_small(const ir::Expr& expr) {
  const auto* number = expr.as<ir::Number>();
  return number != nullptr && IntegerFormat{32, true}.holds(number->value);
}

// In the base of the source, and with as many digits. The digits come from the value, since a tool
// that edits a tree may leave the old text behind.
std::string digits_of(const Integer& value, std::string_view written) {
  const bool is_hex = written.starts_with("0x");
  if (value.sign() < 0 || (!is_hex && !written.starts_with("0b"))) return value.str();
  const auto bits = static_cast<std::uint64_t>(IntegerFormat{}.wrap(value).to_i64());
  const std::size_t width =
      written.size() - 2 - static_cast<std::size_t>(std::ranges::count(written, '_'));
  return is_hex ? fmt::format("0x{:0{}x}", bits, width) : fmt::format("0b{:0{}b}", bits, width);
}

}  // namespace

Code Expressions::form(const ir::Expr& expr, const ir::Number& number, Typed typed) const {
  const Layout& layout = context_.layout;
  const std::string type = layout.type(expr.type);
  const Term origin = expr.origin;
  if (origin.kind() == Kind::Apply) {
    const Meaning& meaning = layout.module().meaning(origin);
    if (meaning.type == expr.type && meaning.item->is_constant) return {layout.name(*meaning.item)};
  }
  if (origin.kind() == Kind::MaxOf && number.value == expr.type.format().max())
    return {type + "::MAX"};
  if (origin.kind() == Kind::MinOf && number.value == expr.type.format().min())
    return {type + "::MIN"};
  const std::string_view written = origin.kind() == Kind::Integer ? origin.written() : "";
  if (written.starts_with('\'') && type == "u8") {
    return {byte_literal(static_cast<char>(number.value.to_i64()))};
  }
  return {digits_of(number.value, written) + (typed == Typed::Yes ? "" : "_" + type),
          number.value.sign() < 0 ? Binds::Prefix : Binds::Postfix};
}

// Comparisons don't chain in Rust, so one binds both its operands more tightly than itself.
Code Expressions::infix(const ir::Operation& operation, std::string_view symbol,
                        Binds binds) const {
  const ir::Expr& left = operation.operands.front();
  const ir::Expr& right = operation.operands.back();
  const auto side = [&](const ir::Expr& own, const ir::Expr& other, Binds least) {
    return write(own, Typed{is_atom(own) && has_own_type(other)}, least);
  };
  return {fmt::format("{} {} {}",
                      side(left, right, binds == Binds::Comparison ? tighter(binds) : binds),
                      symbol, side(right, left, tighter(binds))),
          binds};
}

std::string_view Expressions::plain_operator(const ir::Expr& expr) const {
  using enum ir::Op;
  static const std::unordered_map<ir::Op, std::string_view> symbols = {
      {Add, "+"},    {Subtract, "-"}, {Multiply, "*"}, {Divide, "/"},     {Remainder, "%"},
      {BitAnd, "&"}, {BitOr, "|"},    {BitXor, "^"},   {ShiftLeft, "<<"}, {ShiftRight, ">>"}};
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr || context_.checks.keeps(expr)) return "";
  const auto found = symbols.find(operation->op);
  return found == symbols.end() ? "" : found->second;
}

bool Expressions::gains_unsigned(const ir::Expr& left, const ir::Expr& right) const {
  return left.type.kind() == TypeKind::I64 && context_.signs.is_natural(left) &&
         context_.signs.is_natural(right) &&
         (left.as<ir::Number>() == nullptr || right.as<ir::Number>() == nullptr);
}

bool Expressions::divides_unsigned(const ir::Expr& expr) const {
  const auto* operation = expr.as<ir::Operation>();
  return operation != nullptr && is_one_of(operation->op, ir::Op::Divide, ir::Op::Remainder) &&
         gains_unsigned(operation->operands.front(), operation->operands.back());
}

std::string Expressions::as_u64(const ir::Expr& expr, Typed typed) const {
  if (const auto* number = expr.as<ir::Number>())
    return number->value.str() + (typed == Typed::Yes ? "" : "_u64");
  const auto* operation =
      context_.locals.name_of(expr) == nullptr ? expr.as<ir::Operation>() : nullptr;
  if (operation != nullptr && operation->op == ir::Op::Length) {
    return fmt::format("({}.len() as u64)",
                       code(operation->operands.front(), Typed::No).receiver());
  }
  if (operation != nullptr && divides_unsigned(expr)) {
    return fmt::format("({} {} {})", as_u64(operation->operands.front(), Typed::Yes),
                       plain_operator(expr), as_u64(operation->operands.back(), Typed::Yes));
  }
  return fmt::format("({} as u64)", write(expr, Typed::No, Binds::Prefix));
}

Code Expressions::arithmetic(const ir::Expr& expr, std::string_view function, Binds binds,
                             Typed typed) const {
  const ir::Operation& operation = operation_of(expr);
  if (divides_unsigned(expr)) {
    return {as_u64(expr, Typed::No) + " as i64", Binds::Cast};
  }
  if (!context_.checks.keeps(expr)) return infix(operation, plain_operator(expr), binds);
  const ir::Expr& right = operation.operands.back();
  if (context_.layout.is_frozen() || has_own_type(right)) typed = Typed::Yes;
  return {fmt::format("rt::{}({}, {}, {})", function, write(operation.operands.front(), typed),
                      write(right, Typed::Yes), site(expr.origin))};
}

Code Expressions::negation(const ir::Expr& expr) const {
  const ir::Expr& operand = operation_of(expr).operands.front();
  if (context_.checks.keeps(expr)) {
    return {fmt::format("rt::neg({}, {})", write(operand, Typed::No), site(expr.origin))};
  }
  const std::string text = write(operand, Typed::No, Binds::Postfix);
  return expr.type.format().is_signed ? Code{"-" + text, Binds::Prefix}
                                      : Code{text + ".wrapping_neg()"};
}

Code Expressions::method(const ir::Expr& expr, std::string_view name) const {
  const ir::Exprs& operands = operation_of(expr).operands;
  return {fmt::format("{}.{}({})", code(operands.front(), Typed::No).receiver(), name,
                      write(operands.back(), Typed::Yes))};
}

Code Expressions::shift(const ir::Expr& expr, std::string_view rotation) const {
  const ir::Operation& operation = operation_of(expr);
  const ir::Expr& amount = operation.operands.back();
  const int width = expr.type.format().bits;
  const auto* number = amount.as<ir::Number>();
  std::string by;
  if (number != nullptr && number->value.sign() >= 0 && number->value < Integer(width)) {
    by = number->value.str();
  } else if (context_.checks.keeps(expr)) {
    by = fmt::format("rt::amount({}, {}, {})", index(amount), width, site(expr.origin));
  } else {
    by = write(amount, Typed::No, Binds::Prefix) + (rotation.empty() ? "" : " as u32");
  }
  const Code value = code(operation.operands.front(), Typed::No);
  if (!rotation.empty()) return {fmt::format("{}.{}({})", value.receiver(), rotation, by)};
  return {fmt::format("{} {} {}", value.at(Binds::Prefix),
                      operation.op == ir::Op::ShiftLeft ? "<<" : ">>", by),
          Binds::Shift};
}

Code Expressions::conversion(const ir::Expr& expr) const {
  const ir::Expr& operand = operation_of(expr).operands.front();
  if (operand.type == expr.type || !expr.type.is_sized_integer()) return code(operand, Typed::No);
  const std::string type = context_.layout.type(expr.type);
  if (expr.type.format().holds(operand.type.format())) {
    return {fmt::format("{}::from({})", type, write(operand, Typed::No))};
  }
  if (context_.checks.keeps(expr)) {
    return {fmt::format("rt::cast::<{}>({}, {})", type, index(operand), site(expr.origin))};
  }
  return {fmt::format("{} as {}", write(operand, Typed::No, Binds::Prefix), type), Binds::Cast};
}

std::string Expressions::index(const ir::Expr& expr) const {
  const bool is_number = expr.as<ir::Number>() != nullptr;
  return write(expr, Typed{context_.layout.is_frozen() ? is_number : is_small(expr)});
}

std::string Expressions::position(const ir::Expr& expr) const {
  const auto* number = expr.as<ir::Number>();
  // A negative one can be proved in range only where no run comes.
  if (number != nullptr && number->value.sign() >= 0) return number->value.str();
  return write(expr, Typed::No, Binds::Prefix) + " as usize";
}

}  // namespace b17::backend_rust
