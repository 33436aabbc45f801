#include "emit/writes.hpp"

#include <fmt/format.h>

namespace b17::backend_rust {

// Rust evaluates the right side of an assignment first, so the value needs no name.
std::string Place::assign(Lines& out, const ir::Assign& write) {
  name_indexes(out, write.place);
  const std::string value = expressions_.write(write.value, Typed::Yes);
  return fmt::format("{}{} = {}", expressions_.gives_reference(write.place) ? "*" : "",
                     path(write.place, "slot"), value);
}

std::string Place::replace(Lines& out, const ir::Replace& write) {
  name_indexes(out, write.place);
  const std::string value = value_for(out, write.place, write.value, write.place.type);
  return fmt::format("std::mem::replace({}, {})", reference(write.place), value);
}

std::string Place::push(Lines& out, Term origin, const ir::Push& write) {
  name_indexes(out, write.place);
  const std::string value = value_for(out, write.place, write.value, write.place.type.element());
  if (!context_.checks.keeps(origin, Family::Overflow)) {
    return fmt::format("{}.push({})", path(write.place), value);
  }
  return fmt::format("rt::push({}, {}, {})", reference(write.place), value, site(origin));
}

// No name of the program starts with an underscore.
void Place::name_indexes(Lines& out, const ir::Expr& place) {
  const auto* step = place.as<ir::Operation>();
  if (step == nullptr) return;
  name_indexes(out, step->operands.front());
  const ir::Expr& index = step->operands.back();
  if (step->op != ir::Op::Element || is_atom(index)) return;
  const std::string name = fmt::format("_index{}", names_.size() + 1);
  out.add(fmt::format("let {}: i64 = {};", name, expressions_.index(index)));
  names_[&index] = name;
}

// It gets a name if it reads the root, or could fail before the place's own checks.
std::string Place::value_for(Lines& out, const ir::Expr& place, const ir::Expr& value,
                             Type type) const {
  const Variable* root = &ir::root_of(place);
  bool needs_name = !is_atom(value) && !is_atom(place);
  ir::walk(value, [&](const ir::Expr& part) {
    const auto* read = part.as<ir::Read>();
    needs_name |= read != nullptr && read->variable == root;
  });
  std::string written = expressions_.write(value, Typed::Yes);
  if (!needs_name) return written;
  out.add(fmt::format("let _value: {} = {};", context_.layout.type(type), written));
  return "_value";
}

std::string Place::path(const ir::Expr& place, std::string_view checked_access) const {
  const auto* step = place.as<ir::Operation>();
  if (step == nullptr) return expressions_.write(place, Typed::No, Binds::Postfix);
  const ir::Expr& whole = step->operands.front();
  if (step->op == ir::Op::Project) return path(whole) + Expressions::projection(place, "mut");

  const ir::Expr& index = step->operands.back();
  const auto named = names_.find(&index);
  if (context_.checks.keeps(place)) {
    return fmt::format("{}.{}({}, {}, {})", path(whole), checked_access,
                       named == names_.end() ? expressions_.index(index) : named->second,
                       rust_string(print(whole.origin)), site(place.origin));
  }
  if (named == names_.end()) return path(whole) + expressions_.subscript(index);
  return fmt::format("{}[{} as usize]", path(whole), named->second);
}

std::string Place::reference(const ir::Expr& place) const {
  return (expressions_.gives_reference(place) ? "" : "&mut ") + path(place);
}

}  // namespace b17::backend_rust
