#include "prelude.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "infix/helpers.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr std::string_view kGhostItems = R"(
(ghost-fn triangle ((n int)) int (requires (>= n 0)) (decreases n)
  (body (if (== n 0) 0 (+ n (triangle (- n 1))))))
(lemma triangle_grows (params (n int)) (requires (>= n 0)) (ensures (>= (triangle n) n))
  (decreases n) (body (if (> n 0) (call triangle_grows (- n 1)) (block))))
)";

// Every way to be recursive, and names that Rust has uses for. A value can always end in the first
// constructor.
constexpr std::string_view kDataItems = R"((data color () (red) (green) (blue))
(data pair (a b) (both (first a) (second b)))
(data shape () (dot) (circle (radius i64)) (rect (width i64) (filled bool)))
(data list (t) (nil) (cons (head t) (tail (list t))))
(data tree () (leaf) (node (left tree) (key i64) (right tree)))
(data rose () (bush (label i64) (kids (vec rose))))
(data box () (self (type i64) (loop (option box))))
(data chain () (stop) (link (next (tuple i64 chain))))
(data tagged (unused) (tag (number i64)))
)";

}  // namespace

Prelude::Prelude(Pipeline& pipeline, Subset subset) : subset_(subset) {
  const SourcePtr source = make_source(is_infix() ? "prelude.babel" : "prelude", module_text(""));
  const Checked checked = check_target(pipeline, {.source = source, .subset = subset});
  if (!checked.module) throw Fault(print(checked.diagnostics.front()));
  module_ = checked.module;
  for (const Item& item : module_->items()) {
    if (item.kind == Kind::Data) data_.push_back(&item.data);
  }
}

std::string Prelude::module_text(std::string_view items) const {
  if (is_infix()) return fmt::format("{}\n{}", infix::helpers(), items);
  return fmt::format(R"((module generated (header (purpose "Random programs") (invariants "") )"
                     R"((failures "Any")){}{}{}))",
                     kGhostItems, has_data() ? kDataItems : "", items);
}

Type Prelude::random_type(Dice& dice, int depth) const {
  const std::size_t compound = depth > 0 ? 1 : 0;
  const std::size_t structured = has_data() ? compound : 0;
  const auto tuple = [&] {
    std::vector<Type> parts(2 + dice.below(2));
    for (Type& part : parts) part = random_type(dice, depth - 1);
    return types().make(TypeKind::Tuple, parts);
  };
  return dice.choose<Type>({
      {8, [&] { return is_infix() ? random_integer(dice) : i64(); }},
      {2, [&] { return boolean(); }},
      {5 * compound, [&] { return vector_of(random_type(dice, has_data() ? depth - 1 : 0)); }},
      {structured, tuple},
      {6 * structured, [&] { return random_data(dice, depth); }},
  });
}

Type Prelude::random_integer(Dice& dice) const {
  return types().integer({dice.pick<std::uint8_t>({8, 16, 32, 64}), dice.chance(50)});
}

Type Prelude::instance(std::string_view data, std::vector<Type> arguments) const {
  return types().instance(module_->find_data(data)->data, std::move(arguments));
}

Type Prelude::random_data(Dice& dice, int depth) const {
  const DataType& data = *dice.pick(data_);
  std::vector<Type> arguments(data.parameters.size());
  for (Type& argument : arguments) argument = random_type(dice, depth - 1);
  if (data.name == "tagged" && dice.chance(50)) arguments[0] = types().make(TypeKind::Int);
  return types().instance(data, arguments);
}

std::vector<Type> Prelude::parts(Type type, std::size_t constructor) const {
  if (type.kind() == TypeKind::Tuple) return type.arguments();
  std::vector<Type> fields(type.data().constructors[constructor].fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    fields[i] = types().field_type(type, constructor, i);
  }
  return fields;
}

bool Prelude::moves(Type type) const {
  if (type.is_sequence()) return true;
  if (type.kind() == TypeKind::Data) {
    const std::string_view name = type.data().name;
    if (name == "tagged") return false;
    if (name == "list" || name == "tree" || name == "rose" || name == "box" || name == "chain" ||
        name == "forest") {
      return true;
    }
  }
  return std::ranges::any_of(type.arguments(), [&](Type part) { return moves(part); });
}

}  // namespace b17::crosscheck_backends
