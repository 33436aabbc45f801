#include "emit/writes.hpp"

#include <fmt/format.h>

namespace b17::backend_rust {

Write::Write(Lines& out, const Context& context, Term write)
    : context_(context), expressions_(context), write_(write) {
  name_indexes(out, write[1]);
  if (write.kind() == Kind::SetIdx) name_index(out, write[2]);
  if (!value_needs_name()) return;
  const Term value = write.back();
  const Type place = context.module.type_of(write[1]);
  const Type type = write.kind() == Kind::Replace ? place : place.element();
  out.add(
      fmt::format("let _value: {} = {};", context.layout.type(type), expressions_.write(value)));
  names_[value] = "_value";
}

void Write::name_indexes(Lines& out, Term place) {
  if (place.is_atom()) return;
  name_indexes(out, place[1]);
  if (place.kind() == Kind::Idx) name_index(out, place[2]);
}

// No name of the program starts with an underscore.
void Write::name_index(Lines& out, Term index) {
  if (index.is_atom()) return;
  const std::string name = fmt::format("_index{}", names_.size() + 1);
  out.add(fmt::format("let {}: i64 = {};", name, expressions_.write(index)));
  names_[index] = name;
}

bool Write::value_needs_name() const {
  // Rust evaluates the right side of an assignment first.
  if (write_.kind() == Kind::SetIdx) return false;
  const Variable* root = &context_.module.variable(place_root(write_[1]));
  bool reads_root = false;
  walk(write_.back(), [&](Term part) {
    reads_root |= part.kind() == Kind::Variable && &context_.module.variable(part) == root;
  });
  return reads_root || (!write_.back().is_atom() && !write_[1].is_atom());
}

std::string Write::operand(Term term) const {
  const auto named = names_.find(term);
  return named == names_.end() ? expressions_.write(term) : named->second;
}

std::string Write::element(Term access, std::string_view method) const {
  const Term index = access[2];
  if (is_checked(access)) {
    return fmt::format("{}.{}({}, {}, {})", path(access[1]), method, operand(index),
                       rust_string(print(access[1])), site(access));
  }
  if (index.is_atom()) return path(access[1]) + expressions_.subscript(index);
  return fmt::format("{}[{} as usize]", path(access[1]), operand(index));
}

std::string Write::path(Term place) const {
  switch (place.kind()) {
    case Kind::Idx:
      return element(place, "at_mut");
    case Kind::Get:
      return fmt::format("{}.{}", path(place[1]), place[2].text());
    case Kind::Field:
      return path(place[1]) + expressions_.accessor(place, "mut");
    default:
      return identifier(place.text());
  }
}

std::string Write::reference(Term place) const {
  const bool is_reference =
      place.kind() == Kind::Field || (place.kind() == Kind::Idx && is_checked(place));
  return (is_reference ? "" : "&mut ") + path(place);
}

std::string Write::text() const {
  const std::string value = operand(write_.back());
  if (write_.kind() == Kind::SetIdx) {
    return fmt::format("{}{} = {}", is_checked(write_) ? "*" : "", element(write_, "slot"), value);
  }
  if (write_.kind() == Kind::Replace) {
    return fmt::format("std::mem::replace({}, {})", reference(write_[1]), value);
  }
  if (!context_.checks.keeps(write_, Family::Overflow)) {
    return fmt::format("{}.push({})", path(write_[1]), value);
  }
  return fmt::format("rt::push({}, {}, {})", reference(write_[1]), value, site(write_));
}

}  // namespace b17::backend_rust
