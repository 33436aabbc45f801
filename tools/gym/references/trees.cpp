// Tasks on trees. Only generated trees are walked by recursion: a returned one may be very deep.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "b17/support/arithmetic.hpp"
#include "topics.hpp"

namespace b17::gym::references {
namespace {

// A binary tree is `(nil)` or `(node val left right)`. This one has a random shape, and reads as
// `keys` from left to right.
Value binary_tree(Draws& draws, std::span<const std::int64_t> keys) {
  if (keys.empty()) return Value::data("nil", {});
  const std::size_t root = draws.below(keys.size());
  const Value left = binary_tree(draws, keys.first(root));
  const Value right = binary_tree(draws, keys.subspan(root + 1));
  return Value::data("node", {value_of(keys[root]), left, right});
}

Numbers keys_left_to_right(const Value& tree) {
  Numbers keys;
  std::vector<const Value*> above;
  for (const Value* at = &tree; !at->parts().empty() || !above.empty();) {
    if (!at->parts().empty()) {
      above.push_back(at);
      at = &at->parts()[1];
      continue;
    }
    keys.push_back(number_of(above.back()->parts()[0]));
    at = &above.back()->parts()[2];
    above.pop_back();
  }
  return keys;
}

Numbers distinct_keys(const Numbers& keys) {
  const std::set<std::int64_t> distinct(keys.begin(), keys.end());
  return {distinct.begin(), distinct.end()};
}

Values search_tree_input(Draws& draws) {
  const std::int64_t most = draws.one_in(4) ? kMaxI64 : (draws.large() ? 1'000 : 20);
  const Numbers keys = distinct_keys(draws.numbers(draws.length(), -most / 4, most));
  const Value tree = binary_tree(draws, keys);
  // The tree may hold negative keys, but the tasks ask for none.
  return {tree, value_of(std::max<std::int64_t>(draws.key_for(keys), 0))};
}

Objection check_bst_insert(const Values& arguments, const Values& results) {
  Numbers keys = keys_left_to_right(arguments[0]);
  keys.push_back(number_of(arguments[1]));
  return unless_equal(value_of(keys_left_to_right(results[0])), value_of(distinct_keys(keys)),
                      "the list of keys from left to right");
}

Objection check_bst_search(const Values& arguments, const Values& results) {
  const bool right = std::ranges::count(keys_left_to_right(arguments[0]), number_of(arguments[1]));
  return unless_equal(results[0], Value::boolean(right), "that the tree holds the key");
}

Values ancestor_input(Draws& draws) {
  Numbers keys = distinct_keys(draws.numbers(draws.length(1), 0, draws.large() ? 5'000 : 50));
  draws.shuffle(keys);
  const Value tree = binary_tree(draws, keys);
  const std::int64_t first = draws.pick(keys);
  return {tree, value_of(first), value_of(draws.pick(keys))};
}

// The keys from the one sought up to the root; empty if it is absent.
Numbers ancestors_of(const Value& tree, const Value& key) {
  if (tree.parts().empty()) return {};
  if (tree.parts()[0] == key) return {number_of(key)};
  Numbers path = ancestors_of(tree.parts()[1], key);
  if (path.empty()) path = ancestors_of(tree.parts()[2], key);
  if (!path.empty()) path.push_back(number_of(tree.parts()[0]));
  return path;
}

Objection check_ancestor(const Values& arguments, const Values& results) {
  const Numbers first = ancestors_of(arguments[0], arguments[1]);
  const Numbers second = ancestors_of(arguments[0], arguments[2]);
  const Value lowest = value_of(*std::ranges::find_first_of(first, second));
  return unless_equal(results[0], option_of(lowest), "the lowest common ancestor");
}

// `(node val low high left right)`, over `elements` placed from index `low` on.
Value segment_tree(std::span<const std::int64_t> elements, std::int64_t low) {
  const std::int64_t half = std::ssize(elements) / 2;
  std::optional<Value> left;
  std::optional<Value> right;
  if (half > 0) {
    left = segment_tree(elements.first(half), low);
    right = segment_tree(elements.subspan(half), low + half);
  }
  return Value::data("node",
                     {value_of(std::ranges::max(elements)), value_of(low),
                      value_of(low + std::ssize(elements)), option_of(left), option_of(right)});
}

Values range_query_input(Draws& draws) {
  const std::size_t count = draws.length(1);
  const Numbers elements = draws.numbers(count, 0, draws.one_in(4) ? kMaxI64 : 1'000);
  // Near the top of the range, adding a node's ends to find its middle overflows.
  const std::int64_t low = draws.pick(Numbers{0, 0, 7, kMaxI64 - std::ssize(elements)});
  const Numbers ends = draws.numbers(2, low, low + std::ssize(elements) - 1);
  return {segment_tree(elements, low), value_of(std::ranges::min(ends)),
          value_of(std::ranges::max(ends) + 1)};
}

// Reads the leaves alone, and none of the maxima stored above them.
std::int64_t largest_leaf(const Value& tree, std::int64_t from, std::int64_t to) {
  const Values& fields = tree.parts();
  if (fields[3].parts().empty()) {
    const std::int64_t index = number_of(fields[1]);
    return from <= index && index < to ? number_of(fields[0]) : kMinI64;
  }
  return std::max(largest_leaf(fields[3].parts()[0], from, to),
                  largest_leaf(fields[4].parts()[0], from, to));
}

Objection check_range_query(const Values& arguments, const Values& results) {
  const std::int64_t right =
      largest_leaf(arguments[0], number_of(arguments[1]), number_of(arguments[2]));
  return unless_equal(results[0], value_of(right), "the range's maximum");
}

// `(some (node is_end children))`, or `(none)` for no words. No other pruned trie holds the same.
Value trie_of(const std::set<Numbers>& words) {
  if (words.empty()) return option_of(std::nullopt);
  const Value none = option_of(std::nullopt);
  std::vector<std::set<Numbers>> tails(256);
  for (const Numbers& word : words) {
    if (!word.empty()) tails[word[0]].emplace(word.begin() + 1, word.end());
  }
  Values children;
  for (const auto& tail : tails) children.push_back(tail.empty() ? none : trie_of(tail));
  return option_of(
      Value::data("node", {Value::boolean(words.contains({})), Value::sequence(children)}));
}

void collect_words(const Value& slot, Numbers& prefix, std::set<Numbers>& words) {
  if (slot.parts().empty()) return;
  const Values& fields = slot.parts()[0].parts();
  if (fields[0].as_bool()) words.insert(prefix);
  for (std::int64_t byte = 0; byte < std::ssize(fields[1].parts()); ++byte) {
    prefix.push_back(byte);
    collect_words(fields[1].parts()[byte], prefix, words);
    prefix.pop_back();
  }
}

Values trie_input(Draws& draws) {
  // With few letters, words share prefixes.
  const Numbers letters{0, 255, draws.between(1, 254)};
  const auto draw_word = [&] {
    Numbers word(draws.below(draws.large() ? 11 : 4));
    for (std::int64_t& letter : word) letter = draws.pick(letters);
    return word;
  };
  std::set<Numbers> words;
  for (std::size_t n = draws.large() ? 20 : draws.below(4); n > 0; --n) words.insert(draw_word());
  return {trie_of(words), value_of(draw_word())};
}

Objection check_trie_insert(const Values& arguments, const Values& results) {
  std::set<Numbers> words{numbers_of(arguments[1])};
  Numbers prefix;
  collect_words(arguments[0], prefix, words);
  if (option_of(results[0]) == trie_of(words)) return std::nullopt;
  return fmt::format("returned a trie other than the pruned one of the {} keys, old and new",
                     words.size());
}

constexpr std::array kTrees{
    Entry{"bst_insert", search_tree_input, check_bst_insert},
    Entry{"bst_search", search_tree_input, check_bst_search},
    Entry{"lca", ancestor_input, check_ancestor},
    Entry{"segmenttree_query", range_query_input, check_range_query},
    Entry{"trie_insert", trie_input, check_trie_insert},
};

}  // namespace

std::span<const Entry> tree_entries() { return kTrees; }

}  // namespace b17::gym::references
