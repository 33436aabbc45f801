// Data values. A recursive one is handed a range of keys and shares it among its children in order,
// which is the skeleton of search trees, segment trees, heaps, tries and lists alike.
#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "builder.hpp"

namespace b17::inputs {
namespace {

enum class Split : std::uint8_t {
  AtRandomKey,  // each node keeps a key
  AtMiddleKey,
  InHalves,  // the leaves keep them
};
constexpr std::array kSplits = {Split::AtRandomKey, Split::AtMiddleKey, Split::InHalves};

// The same on every machine, as `std::hash` is not.
Place place_of(std::string_view constructor) {
  Place place = 0;
  for (const char letter : constructor) place = place_within(place, static_cast<Place>(letter));
  return place;
}

}  // namespace

std::size_t Builder::branches(const std::vector<Type>& types) {
  return static_cast<std::size_t>(
      std::ranges::count_if(types, [&](Type type) { return facts_.holds_tree(type); }));
}

std::vector<Builder::Keys> Builder::share_out(Keys keys, std::size_t count, bool evenly) {
  std::vector<Keys> shares;
  for (auto left = static_cast<std::int64_t>(count); left > 0; --left) {
    std::int64_t size = evenly || left == 1 ? keys.size() / left : below(keys.size() + 1);
    if (leans_to_first_ && !evenly && left > 1) size = *leans_to_first_ ? keys.size() : 0;
    shares.push_back({keys.low, keys.low + size});
    keys.low += size;
  }
  return shares;
}

// One that can hold a tree, or one that can't; failing that, the one that ends soonest.
std::size_t Builder::constructor(Type type, bool branching) {
  std::vector<std::size_t> fitting;
  for (std::size_t at = 0; at < type.data().constructors.size(); ++at) {
    if ((branches(facts_.fields(type, at)) > 0) == branching) fitting.push_back(at);
  }
  if (fitting.empty()) return facts_.smallest_constructor(type);
  return fitting[random_.below(fitting.size())];
}

Value Builder::data(Type type, const Context& context) {
  if (const Values& made = facts_.specimens(type); !made.empty()) {
    return made[random_.below(made.size())];
  }
  Context inner = context;
  Node node{.keys = context.keys, .key = context.keys.low, .parent = context.node};
  const bool recursive = facts_.is_recursive(type);
  inner.place = place_of(type.data().name);
  const Split split = recursive ? kSplits[choose(inner, Choice::Split, kSplits.size())] : Split{};
  const std::int64_t leaf_size = split == Split::InHalves ? 1 : 0;
  const bool branching = facts_.holds_tree(type) && context.keys.size() > leaf_size;
  const std::size_t index = constructor(type, branching);
  const std::vector<Type>& fields = facts_.fields(type, index);
  const std::size_t count = branches(fields);

  std::vector<Keys> shares;
  if (!branching) {
    shares.resize(count);
  } else if (!recursive || (split == Split::InHalves && count > 1)) {
    shares = share_out(context.keys, count, recursive);
  } else {
    shares =
        share_out({context.keys.low + 1, context.keys.high}, count, split != Split::AtRandomKey);
    if (count > 1) {
      // The node's own key comes after those of its first child.
      shares[0] = {shares[0].low - 1, shares[0].high - 1};
      node.key = shares[0].high;
    }
  }
  const std::string_view name = type.data().constructors[index].name;
  inner.place = recursive ? place_of(name) : place_within(context.place, place_of(name));
  if (recursive) inner.node = &node;
  return TypeFacts::construct(type, index, values(fields, inner, shares));
}

// A vector of subtrees: as many as it takes, or a table of fixed length that is mostly empty.
Value Builder::forest(Type element, const Context& context) {
  constexpr std::int64_t kMostChildren = 3;
  const std::int64_t keys = context.keys.size();
  const auto children =
      static_cast<std::size_t>(keys > 0 ? 1 + below(std::min(keys, kMostChildren)) : 0);
  std::vector<Keys> shares = share_out(context.keys, children, true);
  const Value& empty = facts_.smallest(element);
  std::size_t length = children;
  if (empty.parts().empty() && choose(context, Choice::Length, 3) > 0) {
    length = std::max(children, constant_length(context).value_or(0));
  }

  Values elements(length, empty);
  Context inner = context;
  inner.place = place_within(context.place, 0);
  std::size_t free_from = 0;
  for (std::size_t child = 0; child < children; ++child) {
    // Low positions are favoured, since other parameters tend to be small.
    const std::size_t room = length - free_from - (children - child) + 1;
    inner.index = free_from + random_.below(below(4) == 0 ? room : std::min<std::size_t>(room, 4));
    inner.keys = shares[child];
    elements[inner.index] = value(element, inner);
    free_from = inner.index + 1;
  }
  return Value::sequence(std::move(elements));
}

}  // namespace b17::inputs
