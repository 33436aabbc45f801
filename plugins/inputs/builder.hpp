// Builds one input from a recipe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "constants.hpp"
#include "recipe.hpp"
#include "shared_parts.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

class Builder {
 public:
  // `scale` is the length of its vectors, the vertices of its graphs and the keys of its trees.
  Builder(TypeFacts& facts, const Constants& constants, Recipe& recipe, SplitMix64& random,
          std::size_t scale);

  // From now on a tree has all its keys under its first child, or under its last.
  void lean(bool to_first) { leans_to_first_ = to_first; }
  Values build(const std::vector<Type>& types);
  // An integer by any rule, for repairs.
  Value any_integer(Type type);
  std::size_t values_built() const { return built_; }

 private:
  // The keys [low, high) that a subtree is to hold.
  struct Keys {
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::int64_t size() const { return high - low; }
  };
  // The innermost node of a recursive data type around a place.
  struct Node {
    Keys keys;
    std::int64_t key = 0;
    std::vector<std::pair<Place, std::int64_t>> below;  // the integers of its children
    Node* parent = nullptr;
  };
  struct Context {
    Place place = 0;
    Keys keys;
    Node* node = nullptr;
    std::size_t index = 0;    // in the innermost vector
    std::size_t nesting = 0;  // vectors around it
  };

  Value value(Type type, const Context& context);
  Value new_value(Type type, const Context& context);
  Values values(const std::vector<Type>& types, const Context& context,
                const std::vector<Keys>& shares);
  std::size_t choose(const Context& context, Choice choice, std::size_t count);
  std::int64_t below(std::int64_t bound);

  // numbers.cpp
  Value boolean(const Context& context);
  std::int64_t integer(const Context& context);
  std::int64_t plain_integer(std::size_t rule, const Context& context);
  std::int64_t tree_integer(std::size_t rule, const Context& context);
  std::int64_t constant(const Context& context);

  // sequences.cpp
  Value sequence(Type type, const Context& context);
  std::size_t length(const Context& context);
  std::optional<std::size_t> constant_length(const Context& context);
  std::optional<Value> graph(Type type, const Context& context);

  // trees.cpp
  Value data(Type type, const Context& context);
  Value forest(Type element, const Context& context);
  std::size_t constructor(Type type, bool branching);
  std::vector<Keys> share_out(Keys keys, std::size_t count, bool evenly);
  std::size_t branches(const std::vector<Type>& types);

  TypeFacts& facts_;
  const Constants& constants_;
  Recipe& recipe_;
  SplitMix64& random_;
  std::int64_t scale_;
  SharedParts shared_;
  std::size_t built_ = 0;
  std::optional<bool> leans_to_first_;
  std::vector<std::int64_t> seen_;  // the integers and lengths so far
  std::vector<std::int64_t> permutation_;
};

}  // namespace b17::inputs
