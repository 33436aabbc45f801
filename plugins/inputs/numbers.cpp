// The rules by which a recipe fills in a bool or an integer.
#include <algorithm>
#include <array>
#include <numeric>

#include "b17/support/arithmetic.hpp"
#include "builder.hpp"

namespace b17::inputs {
namespace {

enum class Plain : std::uint8_t {
  Index,  // below the scale, as an index or a vertex is
  Small,
  Positive,
  Signed,
  Wide,
  Bit,
  Scale,
  Constant,
  NearConstant,
  BelowConstant,
  Seen,  // one that the input already holds
  NearSeen,
  Position,
  BelowPosition,
  Shuffled,
};
// The more useful rules stand more than once.
constexpr std::array kPlainRules = {
    Plain::Index,    Plain::Index,         Plain::Index,         Plain::Small,    Plain::Small,
    Plain::Positive, Plain::Positive,      Plain::Signed,        Plain::Wide,     Plain::Bit,
    Plain::Scale,    Plain::Constant,      Plain::NearConstant,  Plain::Seen,     Plain::Seen,
    Plain::NearSeen, Plain::BelowConstant, Plain::BelowPosition, Plain::Position, Plain::Shuffled};

enum class OfTree : std::uint8_t { Key, SpreadKey, Low, High, Last, Size, Height, Max, Min, Sum };
constexpr std::array kTreeRules = {OfTree::Key,    OfTree::SpreadKey, OfTree::Low,  OfTree::Low,
                                   OfTree::High,   OfTree::High,      OfTree::Last, OfTree::Size,
                                   OfTree::Height, OfTree::Max,       OfTree::Min,  OfTree::Sum};

std::int64_t shifted(std::int64_t number, std::int64_t by) {
  return checked_add(number, by).value_or(number);
}

}  // namespace

Value Builder::boolean(const Context& context) {
  const bool coin = below(2) == 1;
  const bool at_leaf = context.node != nullptr && context.node->keys.size() <= 1;
  const std::array rules = {coin, coin || at_leaf, true, false};
  return Value::boolean(rules[choose(context, Choice::Rule, rules.size())]);
}

Value Builder::any_integer(Type type) {
  return integer_value(type,
                       plain_integer(random_.below(kPlainRules.size()), {.place = random_.next()}));
}

std::int64_t Builder::integer(const Context& context) {
  Node* node = context.node;
  // In a tree, three rules in four are about the tree.
  const std::size_t of_tree = node != nullptr ? 3 * kPlainRules.size() : 0;
  const std::size_t rule = choose(context, Choice::Rule, kPlainRules.size() + of_tree);
  const std::int64_t number = rule < kPlainRules.size()
                                  ? plain_integer(rule, context)
                                  : tree_integer(rule % kTreeRules.size(), context);
  if (node != nullptr && node->parent != nullptr) {
    node->parent->below.emplace_back(context.place, number);
  }
  seen_.push_back(number);
  return number;
}

std::int64_t Builder::constant(const Context& context) {
  return constants_.numbers[choose(context, Choice::Constant, constants_.numbers.size())];
}

std::int64_t Builder::plain_integer(std::size_t rule, const Context& context) {
  const auto position = static_cast<std::int64_t>(context.index);
  const auto seen = [&] { return seen_.empty() ? 0 : seen_[random_.below(seen_.size())]; };
  const std::int64_t reach = std::max<std::int64_t>(scale_, 10);
  switch (kPlainRules[rule]) {
    case Plain::Index:
      return below(scale_);
    case Plain::Small:
      return below(2 * scale_ + 3);
    case Plain::Positive:
      return 1 + below(reach);
    case Plain::Signed:
      return below(2 * reach + 1) - reach;
    case Plain::Wide:
      return below(100 * reach);
    case Plain::Bit:
      return below(2);
    case Plain::Scale:
      return scale_;
    case Plain::Constant:
      return constant(context);
    case Plain::NearConstant: {
      const std::int64_t by = below(2 * scale_ + 3) - scale_ - 1;
      return shifted(constant(context), by);
    }
    case Plain::BelowConstant:
      return below(constant(context));
    case Plain::Seen:
      return seen();
    case Plain::NearSeen: {
      const std::int64_t by = below(3) - 1;
      return shifted(seen(), by);
    }
    case Plain::Position:
      return position;
    case Plain::BelowPosition:
      return below(position);
    case Plain::Shuffled:
      break;
  }
  if (context.index == 0 || permutation_.empty()) {
    permutation_.resize(static_cast<std::size_t>(std::max<std::int64_t>(scale_, 1)));
    std::iota(permutation_.begin(), permutation_.end(), 0);
  }
  const std::size_t at = context.index % permutation_.size();
  std::swap(permutation_[at], permutation_[at + random_.below(permutation_.size() - at)]);
  return permutation_[at];
}

std::int64_t Builder::tree_integer(std::size_t rule, const Context& context) {
  const Node& node = *context.node;
  std::vector<std::int64_t> children;
  for (const auto& [place, number] : node.below) {
    if (place == context.place) children.push_back(number);
  }
  switch (kTreeRules[rule]) {
    case OfTree::Key:
      return node.key;
    case OfTree::SpreadKey:
      return 3 * node.key + below(3);
    case OfTree::Low:
      return node.keys.low;
    case OfTree::High:
      return node.keys.high;
    case OfTree::Last:
      return node.keys.high - 1;
    case OfTree::Size:
      return node.keys.size();
    case OfTree::Height:
      return children.empty() ? 1 : 1 + std::ranges::max(children);
    default:
      break;
  }
  if (children.empty()) return below(2 * scale_ + 10);
  if (kTreeRules[rule] == OfTree::Max) return std::ranges::max(children);
  if (kTreeRules[rule] == OfTree::Min) return std::ranges::min(children);
  return std::accumulate(children.begin(), children.end(), std::int64_t{0});
}

}  // namespace b17::inputs
