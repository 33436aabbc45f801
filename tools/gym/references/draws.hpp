// The random choices that the references' generators share. Operands of a call are evaluated in no
// fixed order, so a generator never draws in two of them: the same seed must give the same input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "reference.hpp"
#include "values.hpp"

namespace b17::gym::references {

class Draws {
 public:
  Draws(SplitMix64& random, InputSize size) : random_(random), size_(size) {}

  bool large() const { return size_ == InputSize::Large; }
  bool one_in(std::uint64_t odds) { return random_.below(odds) == 0; }
  std::size_t below(std::size_t bound) { return random_.below(bound); }
  // Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high);
  // Any i64, with the ends of the range and numbers near 0 far likelier than the rest.
  std::int64_t any_i64();

  Numbers numbers(std::size_t count, std::int64_t low, std::int64_t high);
  // The length of an array: a handful, or some hundreds for a large input.
  std::size_t length(std::size_t least = 0);
  // An array with many repeats, with few, or with extreme elements.
  Numbers array(std::size_t least = 0);
  // An element, or a number that is likely to be absent.
  std::int64_t key_for(const Numbers& elements);

  template <class Element>
  Element pick(const std::vector<Element>& elements) {
    return elements[below(elements.size())];
  }
  // std::shuffle differs between standard libraries.
  template <class Element>
  void shuffle(std::vector<Element>& elements) {
    for (std::size_t n = elements.size(); n > 1; --n)
      std::swap(elements[n - 1], elements[below(n)]);
  }

 private:
  SplitMix64& random_;
  InputSize size_;
};

}  // namespace b17::gym::references
