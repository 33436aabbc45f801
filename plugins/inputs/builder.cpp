#include "builder.hpp"

#include <algorithm>

namespace b17::inputs {
namespace {

// Building a tree recurses once for each level, and a list has as many levels as keys.
constexpr std::int64_t kMostKeys = 2'000;
constexpr std::size_t kMostValuesBuilt = 4'000'000;

}  // namespace

Builder::Builder(TypeFacts& facts, const Constants& constants, Recipe& recipe, SplitMix64& random,
                 std::size_t scale)
    : facts_(facts),
      constants_(constants),
      recipe_(recipe),
      random_(random),
      scale_(static_cast<std::int64_t>(scale)),
      shared_(facts) {}

Values Builder::build(const std::vector<Type>& types) {
  const std::int64_t first = below(2) == 0 ? 0 : below(8);
  const Keys keys{first, first + std::min(scale_, kMostKeys)};
  return values(types, {}, std::vector(branches(types), keys));
}

std::size_t Builder::choose(const Context& context, Choice choice, std::size_t count) {
  return recipe_.choose(context.place, choice, count, random_);
}

std::int64_t Builder::below(std::int64_t bound) {
  if (bound <= 0) return 0;
  return static_cast<std::int64_t>(random_.below(static_cast<std::uint64_t>(bound)));
}

// `shares` has the keys for each part that holds a tree.
Values Builder::values(const std::vector<Type>& types, const Context& context,
                       const std::vector<Keys>& shares) {
  Values parts(types.size());
  auto share = shares.begin();
  // Scalars come last, so that they can refer to what the other parts hold.
  for (const bool scalars : {false, true}) {
    for (std::size_t at = 0; at < types.size(); ++at) {
      if (types[at].is_scalar() != scalars) continue;
      Context inner = context;
      inner.place = place_within(context.place, at);
      if (facts_.holds_tree(types[at])) inner.keys = *share++;
      parts[at] = value(types[at], inner);
    }
  }
  return parts;
}

Value Builder::value(Type type, const Context& context) {
  return shared_.get(type, [&] { return new_value(type, context); });
}

Value Builder::new_value(Type type, const Context& context) {
  if (++built_ > kMostValuesBuilt) return facts_.smallest(type);
  if (type.kind() == TypeKind::Bool) return boolean(context);
  if (type.is_integer()) return integer_value(type, integer(context));
  if (type.kind() == TypeKind::Data) return data(type, context);
  if (type.kind() != TypeKind::Tuple) return sequence(type, context);
  const std::vector<Type>& parts = type.arguments();
  return Value::tuple(values(parts, context, share_out(context.keys, branches(parts), false)));
}

}  // namespace b17::inputs
