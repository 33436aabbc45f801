#include "statements.hpp"

#include <fmt/format.h>

#include <utility>

#include "b17/support/text.hpp"
#include "claims.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr int kValueDepth = 2;

bool is_vector(Type type) { return type.kind() == TypeKind::Vec; }

}  // namespace

std::string Statements::sequence(std::size_t count, int depth) {
  std::vector<std::string> statements(count);
  for (std::string& next : statements) next = statement(depth);
  return join(statements, " ");
}

std::string Statements::statement(int depth) {
  const std::size_t nested = depth > 0 ? 1 : 0;
  return dice_.choose<std::string>({
      {5, [&] { return let(); }},
      {4, [&] { return set(); }},
      {4, [&] { return set_element(); }},
      {3, [&] { return push(); }},
      {draft_.prelude.has_data() ? 2U : 0U, [&] { return replace(depth); }},
      {4, [&] { return form("print", {expressions_.number(kValueDepth).text}); }},
      {3, [&] { return random_claim(draft_); }},
      {callees_.empty() ? 0U : 2U, [&] { return call(dice_.pick(callees_), std::nullopt); }},
      {3 * nested, [&] { return branch(depth - 1); }},
      {4 * nested, [&] { return match(depth - 1); }},
      {3 * nested, [&] { return loop(depth - 1); }},
  });
}

std::string Statements::bind(Type type, const std::string& value, double bound, bool is_mutable) {
  const Local& local = draft_.declare(type, bound, is_mutable);
  return form(is_mutable ? "let-mut" : "let", {local.name, print(type), value});
}

std::string Statements::fitting(const Slot& slot) {
  return slot.small ? expressions_.small_number(1) : expressions_.value(slot.type, kValueDepth);
}

std::string Statements::let() {
  const Type type = draft_.prelude.random_type(dice_, 2);
  if (!type.is_integer() || dice_.chance(60)) {
    const Slot slot{.type = type, .small = type.is_integer() && dice_.chance(50)};
    const std::string value = fitting(slot);
    return bind(type, value, slot.bound(), type.is_integer() || dice_.chance(80));
  }
  // Ghost code must give an expression the value that running it gave.
  const std::size_t before = draft_.unrepeatable;
  const Number number = expressions_.number(kValueDepth);
  std::string statement = bind(type, number.text, number.bound, false);
  if (draft_.unrepeatable != before || dice_.chance(50)) return statement;
  return fmt::format("{} (assert (== {} {}))", statement, draft_.locals().back().name, number.text);
}

Statements::Text Statements::set() {
  std::vector<Local*> targets;
  for (Local& local : draft_.locals()) {
    if (local.is_mutable && (local.live || local.pinned == 0)) targets.push_back(&local);
  }
  if (targets.empty()) return std::nullopt;
  Local& target = *dice_.pick(targets);
  // Even in a loop, it may move into its own new value.
  const int pinned = std::exchange(target.pinned, 0);
  const std::string value = fitting({.type = target.type, .small = target.bound <= kSmall});
  target.pinned = pinned;
  target.live = true;
  return form("set", {target.name, value});
}

std::string Statements::written_value(const Place& place, Type type) {
  ++place.root->pinned;
  std::string value = expressions_.value(type, 1);
  --place.root->pinned;
  return value;
}

std::string Statements::under_guard(const Place& place, const std::string& statements) {
  const auto guard = expressions_.guard(place);
  const std::string block = form("block", {statements});
  return guard ? form("if", {*guard, block, "(block)"}) : block;
}

Statements::Text Statements::set_element() {
  auto place = find_place(draft_, true, is_vector);
  if (!place) return std::nullopt;
  const std::string index = guarded_index(draft_, *place);
  const std::string value = written_value(*place, place->type.element());
  return under_guard(*place, form("set-idx", {place->text, index, value}));
}

Statements::Text Statements::push() {
  auto place = find_place(draft_, true, is_vector);
  if (!place) return std::nullopt;
  if (draft_.temper() != Temper::Reckless) {
    place->guards.push_back(fmt::format("(< (len {}) 12)", place->text));
  }
  const std::string push =
      form("push", {place->text, written_value(*place, place->type.element())});
  if (!place->is_variable() || dice_.chance(60)) return under_guard(*place, push);
  const int growth = draft_.slip() ? 0 : 1;
  const std::string before = draft_.fresh_name();
  return under_guard(
      *place, fmt::format("(ghost-let {0} int (len {1})) {2} (assert (== (len {1}) (+ {0} {3})))",
                          before, place->text, push, growth));
}

Statements::Text Statements::replace(int depth) {
  const auto place = find_place(draft_, true, [](Type) { return true; });
  if (!place || place->root->bound <= kSmall) return std::nullopt;
  const std::string taken = form("replace", {place->text, written_value(*place, place->type)});
  const std::string statements = draft_.repeated([&] {
    const std::string binding = bind(place->type, taken, kUnbounded, true);
    return binding + " " + sequence(depth > 0 ? 1 : 0, depth - 1);
  });
  return under_guard(*place, statements);
}

std::string Statements::return_results() {
  return form("return", draft_.siblings(own_.results.size(),
                                        [&](std::size_t i) { return fitting(own_.results[i]); }));
}

}  // namespace b17::crosscheck_backends
