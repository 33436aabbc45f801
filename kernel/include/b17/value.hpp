// Values that enter and leave a run.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "b17/support/integer.hpp"

namespace b17 {

// Immutable and cheap to copy. Comparing, printing and dropping one never recurse, so a list may
// have millions of links.
class Value {
 public:
  enum class Shape : std::uint8_t { Bool, Integer, Sequence, Tuple, Data };

  Value() = default;  // false
  static Value boolean(bool truth);
  static Value integer(Integer number);
  static Value sequence(std::vector<Value> elements);
  static Value tuple(std::vector<Value> parts);
  static Value data(std::string constructor, std::vector<Value> fields);

  Shape shape() const { return shape_; }
  bool as_bool() const { return number_.sign() != 0; }
  const Integer& as_integer() const { return number_; }
  // Elements, parts or fields; empty for a scalar.
  const std::vector<Value>& parts() const;
  const std::string& constructor() const;

  friend bool operator==(const Value& left, const Value& right);

 private:
  struct Compound;
  Shape shape_ = Shape::Bool;
  Integer number_;
  std::shared_ptr<Compound> compound_;
};
using Values = std::vector<Value>;

// As a term: `-3`, `true`, `(seq-lit 1 2)`, `(tuple 1 true)`, `(some 3)`.
std::string print(const Value& value);

}  // namespace b17
