#include "emit/writes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace b17::backend_rust {

// Rust evaluates the right side of an assignment first, so the value needs no name.
std::string Place::assign(Lines& out, const ir::Assign& write) {
  const std::string_view symbol =
      context_.layout.is_frozen() ? "" : expressions_.plain_operator(write.value);
  const bool is_compound = !symbol.empty() && !expressions_.divides_unsigned(write.value) &&
                           is_same(write.place, operation_of(write.value).operands.front());
  name_indexes(out, write.place);
  const std::string target = path(write.place, "slot").text;
  if (!is_compound)
    return fmt::format("{} = {}", target, expressions_.write(write.value, Typed::Yes));
  return fmt::format("{} {}= {}", target, symbol,
                     expressions_.index(operation_of(write.value).operands.back()));
}

std::string Place::replace(Lines& out, const ir::Replace& write) {
  name_indexes(out, write.place);
  const std::string value = value_for(out, write.place, write.value, write.place.type);
  return fmt::format("std::mem::replace({}, {})", reference(write.place), value);
}

std::string Place::push(Lines& out, Term origin, const ir::Push& write) {
  if (const std::string* slot = context_.locals.slot_of(write)) {
    return fmt::format("{} = {}", *slot, expressions_.write(write.value, Typed::Yes));
  }
  name_indexes(out, write.place);
  const std::string value = value_for(out, write.place, write.value, write.place.type.element());
  if (!context_.checks.keeps(origin, Family::Overflow)) {
    return fmt::format("{}.push({})", path(write.place).receiver(), value);
  }
  return fmt::format("rt::push({}, {}, {})", reference(write.place), value, site(origin));
}

// Whether a read is of the very place, and neither of them can fail.
bool Place::is_same(const ir::Expr& place, const ir::Expr& read) const {
  if (const auto* variable = place.as<ir::Read>()) {
    const auto* other = read.as<ir::Read>();
    return other != nullptr && other->variable == variable->variable;
  }
  if (const auto* number = place.as<ir::Number>()) {
    const auto* other = read.as<ir::Number>();
    return other != nullptr && other->value == number->value;
  }
  const ir::Operation* step = as_step(place);
  const ir::Operation* other = step != nullptr ? read.as(step->op) : nullptr;
  return other != nullptr && !context_.checks.keeps(place) && !context_.checks.keeps(read) &&
         step->constructor == other->constructor && step->field == other->field &&
         std::ranges::equal(step->operands, other->operands,
                            [&](const ir::Expr& a, const ir::Expr& b) { return is_same(a, b); });
}

void Place::name_indexes(Lines& out, const ir::Expr& place) {
  const ir::Operation* step = as_step(place);
  if (step == nullptr || context_.locals.name_of(place) != nullptr) return;
  name_indexes(out, step->operands.front());
  for (const ir::Expr& index : step->operands | std::views::drop(1)) {
    if (is_atom(index)) continue;
    const std::string name = fmt::format("_index{}", ++named_indexes_);
    out.add(fmt::format("let {}: {} = {};", name, context_.layout.type(index.type),
                        expressions_.index(index)));
    context_.locals.set_name(index, name);
  }
}

bool Place::is_read_by(const ir::Expr& place, const ir::Expr& expr) const {
  const Variable* root = &ir::root_of(place);
  bool reads = false;
  ir::walk(expr, [&](const ir::Expr& part) {
    const auto* read = part.as<ir::Read>();
    reads |=
        read != nullptr && (read->variable == root || context_.locals.may_alias(*read->variable));
  });
  return reads;
}

// It gets a name if it reads the root, or could fail before the place's own checks.
std::string Place::value_for(Lines& out, const ir::Expr& place, const ir::Expr& value,
                             Type type) const {
  std::string written = expressions_.write(value, Typed::Yes);
  if ((is_atom(value) || is_atom(place)) && !is_read_by(place, value)) return written;
  out.add(fmt::format("let _value: {} = {};", context_.layout.type(type), written));
  return "_value";
}

Code Place::path(const ir::Expr& place, std::string_view checked_access) const {
  const ir::Operation* step = as_step(place);
  if (step == nullptr || context_.locals.name_of(place) != nullptr) {
    return expressions_.code(place, Typed::No);
  }
  return expressions_.step(place, path(step->operands.front()), checked_access);
}

std::string Place::reference(const ir::Expr& place) const {
  const Code target = path(place);
  return target.reference.empty() ? "&mut " + target.text : target.reference;
}

}  // namespace b17::backend_rust
