// Values that enter and leave a run.
#pragma once

#include <cstddef>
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
  // How many values it is made of, itself included and shared ones each time, up to 2^62.
  std::uint64_t unfolded_size() const;
  // Equal values have equal hashes. Both of these take constant time for a compound.
  std::uint64_t hash() const;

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
// Cut to `limit` bytes. A value with shared parts can be exponentially long in full.
std::string print(const Value& value, std::size_t limit);

}  // namespace b17
