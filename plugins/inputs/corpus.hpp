// The inputs found so far for one request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/stages/running.hpp"

namespace b17::inputs {

class Corpus {
 public:
  explicit Corpus(const InputRequest& request) : request_(request) {}

  bool is_full() const { return inputs_.size() >= request_.count; }
  const std::vector<Values>& inputs() const { return inputs_; }
  // Whether the caller has refused so many that a search for more would be in vain.
  bool is_futile() const { return refused_ > kPatience + 4 * inputs_.size(); }

  // Both take an input that meets the `requires`, and say whether it was kept. Plain draws repeat.
  bool add(const Values& input) {
    seen_.insert(Value::tuple(input));
    return offer(input);
  }
  bool add_if_new(const Values& input) {
    return seen_.insert(Value::tuple(input)).second && offer(input);
  }

 private:
  static constexpr std::size_t kPatience = 50;

  struct ValueHash {
    std::size_t operator()(const Value& value) const { return value.hash(); }
  };

  bool offer(const Values& input) {
    if (is_full()) return false;
    if (request_.keep && !request_.keep(input)) {
      ++refused_;
      return false;
    }
    inputs_.push_back(input);
    return true;
  }

  const InputRequest& request_;
  std::vector<Values> inputs_;
  std::unordered_set<Value, ValueHash> seen_;
  std::size_t refused_ = 0;
};

}  // namespace b17::inputs
