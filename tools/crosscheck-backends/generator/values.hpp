// Random expressions of a given type.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draft.hpp"
#include "places.hpp"

namespace b17::crosscheck_backends {

struct Number {
  std::string text;
  double bound = kUnbounded;
};

// `depth` limits how far an expression nests.
class Expressions {
 public:
  explicit Expressions(Draft& draft) : draft_(draft), dice_(draft.dice) {}

  Number number(int depth);
  // Within kSmall, unless it is a mistake.
  std::string small_number(int depth);
  std::string condition(int depth);
  // Of a type that moves, it fits an owned position only.
  std::string value(Type type, int depth);

  // What to test before using a place, unless the test is left out by mistake.
  std::optional<std::string> guard(const Place& place);
  // Declares the names of one arm of a match on this type, and gives its pattern.
  std::string pattern(Type subject, std::size_t arm);

 private:
  using Text = std::optional<std::string>;

  Number literal();
  Number clamped(Number number);
  std::optional<Number> read_number();
  Number arithmetic(int depth);
  Number division(int depth);
  Number negation(int depth);
  Text length(int depth);
  Text test_constructor(int depth);
  std::string comparison(int depth);
  std::string connective(int depth);

  Text read(Type type);
  std::string guarded(const Place& place, const std::string& use, Type type);
  Text indirect(Type type, int depth);
  Text match(Type type, int depth);
  Text move(Type type);
  std::string construct(Type type, int depth);
  std::string build(Type element, int depth);

  Draft& draft_;
  Dice& dice_;
};

// How many arms a match on this type has; 0 if it can't be matched.
std::size_t arms_of(Type type);

}  // namespace b17::crosscheck_backends
