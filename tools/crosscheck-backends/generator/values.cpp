#include "values.hpp"

#include <fmt/format.h>

namespace b17::crosscheck_backends {

std::size_t arms_of(Type type) {
  if (type.kind() == TypeKind::Data) return type.data().constructors.size();
  return type.kind() == TypeKind::Tuple ? 1 : 0;
}

std::string Expressions::value(Type type, int depth) {
  if (type.kind() == TypeKind::I64) return number(depth).text;
  if (type.kind() == TypeKind::Bool) return condition(depth);
  const bool moves = draft_.prelude.moves(type);
  return dice_.choose<std::string>({
      {4, [&] { return construct(type, depth); }},
      {4, [&] { return moves ? move(type) : read(type); }},
      {depth > 0 && !moves ? 1U : 0U, [&] { return indirect(type, depth - 1); }},
  });
}

std::optional<std::string> Expressions::guard(const Place& place) {
  std::vector<std::string> guards = place.guards;
  if (!guards.empty() && draft_.slip()) {
    // Off by one, or else missing.
    if (guards.back().starts_with("(< ") && dice_.chance(40)) {
      guards.back().insert(2, "=");
    } else {
      guards.pop_back();
    }
  }
  if (guards.empty()) return std::nullopt;
  return all_of(guards);
}

std::string Expressions::guarded(const Place& place, const std::string& use, Type type) {
  const auto test = guard(place);
  if (!test) return use;
  if (type.kind() == TypeKind::Bool) return form("and", {*test, use});
  return form("if", {*test, use, type.is_integer() ? literal().text : construct(type, 0)});
}

Expressions::Text Expressions::read(Type type) {
  const auto place = find_place(draft_, false, [&](Type found) { return found == type; });
  if (!place) return std::nullopt;
  return guarded(*place, place->text, type);
}

// A value that comes out of an `if`, a match or a tuple, so its type must not move.
Expressions::Text Expressions::indirect(Type type, int depth) {
  if (!draft_.prelude.has_data() || dice_.chance(40)) {
    return form("if", {condition(depth), value(type, depth), value(type, depth)});
  }
  if (!type.is_integer() || dice_.chance(80)) return match(type, depth);
  const auto parts = draft_.siblings(2, [&](std::size_t) { return number(depth).text; });
  return form("get", {form("tuple", parts), std::to_string(dice_.below(2))});
}

std::string Expressions::pattern(Type subject, std::size_t arm) {
  ++draft_.unrepeatable;
  std::vector<std::string> names;
  for (const Type part : draft_.prelude.parts(subject, arm)) {
    names.push_back(draft_.declare(part).name);
  }
  return form(subject.kind() == TypeKind::Tuple ? "tuple" : subject.data().constructors[arm].name,
              names);
}

Expressions::Text Expressions::match(Type type, int depth) {
  const auto subject = find_place(draft_, false, [&](Type found) {
    return arms_of(found) > 0 && !draft_.prelude.moves(found);
  });
  if (!subject) return std::nullopt;
  std::vector<std::string> parts = {subject->text};
  for (std::size_t arm = 0; arm < arms_of(subject->type); ++arm) {
    parts.push_back(draft_.scoped(
        [&] { return form("case", {pattern(subject->type, arm), value(type, depth)}); }));
  }
  return guarded(*subject, form("match", parts), type);
}

Expressions::Text Expressions::move(Type type) {
  Local* owner =
      draft_.pick([&](const Local& local) { return local.type == type && local.pinned == 0; });
  if (owner == nullptr) return std::nullopt;
  owner->live = false;
  return owner->name;
}

std::string Expressions::construct(Type type, int depth) {
  ++draft_.unrepeatable;
  if (type.kind() == TypeKind::Vec) {
    return depth < 0 || dice_.chance(20) ? "(vec-new)" : build(type.element(), depth - 1);
  }
  const std::size_t arm = depth < 0 ? 0 : dice_.below(arms_of(type));
  const std::vector<Type> parts = draft_.prelude.parts(type, arm);
  return form(
      type.kind() == TypeKind::Tuple ? "tuple" : type.data().constructors[arm].name,
      draft_.siblings(parts.size(), [&](std::size_t i) { return value(parts[i], depth - 1); }));
}

std::string Expressions::build(Type element, int depth) {
  constexpr std::size_t kLongest = 4;
  std::string length = std::to_string(1 + dice_.below(kLongest));
  if (dice_.chance(30)) {
    length = form("%", {number(0).text, "3"});
    if (!draft_.slip()) length = form("+", {length, "2"});
  }
  return draft_.repeated([&] {
    const std::string index = draft_.declare(draft_.prelude.i64(), kLongest).name;
    return fmt::format("(seq-build {} (fn ({}) {}))", length, index, value(element, depth));
  });
}

}  // namespace b17::crosscheck_backends
