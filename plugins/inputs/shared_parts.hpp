// Keeps the making of one input linear in the size of its type's declarations.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <utility>

#include "type_facts.hpp"

namespace b17::inputs {

// Makes two values of each huge type, and then gives those in turn.
class SharedParts {
 public:
  explicit SharedParts(TypeFacts& facts) : facts_(facts) {}

  template <typename Make>
  Value get(Type type, Make make) {
    if (!facts_.is_huge(type)) return make();
    auto& [values, uses] = made_[type];
    if (values.size() == kValuesOfAType) return values[uses++ % kValuesOfAType];
    Value value = make();
    if (values.size() < kValuesOfAType) values.push_back(value);
    return value;
  }
  void clear() { made_.clear(); }

 private:
  static constexpr std::size_t kValuesOfAType = 2;

  TypeFacts& facts_;
  std::unordered_map<Type, std::pair<Values, std::size_t>> made_;
};

}  // namespace b17::inputs
