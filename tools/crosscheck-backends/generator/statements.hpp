// Random statements. Each function may give several, separated by spaces.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draft.hpp"
#include "values.hpp"

namespace b17::crosscheck_backends {

// A parameter or a result. The contract keeps a small one within kSmall.
struct Slot {
  Type type;
  bool small = false;

  double bound() const { return small ? kSmall : kUnbounded; }
};

struct Signature {
  std::string name;
  std::vector<Slot> parameters;
  std::vector<Slot> results;
};

// `depth` limits how far blocks nest.
class Statements {
 public:
  Statements(Draft& draft, const Signature& own, const std::vector<Signature>& callees)
      : draft_(draft), dice_(draft.dice), expressions_(draft), own_(own), callees_(callees) {}

  std::string sequence(std::size_t count, int depth);
  std::string let();
  std::string return_results();
  // A call of the def itself, on a smaller first parameter.
  std::string recursion();

 private:
  using Text = std::optional<std::string>;

  std::string statement(int depth);
  std::string bind(Type type, const std::string& value, double bound, bool is_mutable);
  std::string fitting(const Slot& slot);
  Text set();
  Text set_element();
  Text push();
  Text replace(int depth);
  std::string written_value(const Place& place, Type type);
  std::string under_guard(const Place& place, const std::string& statements);

  std::string branch(int depth);
  Text match(int depth);
  // Blocks of which one runs. `open` declares an arm's names and gives its pattern, if any.
  std::vector<std::string> arms(std::size_t count, int depth,
                                const std::function<std::string(std::size_t)>& open);
  std::string leave();
  std::string loop(int depth);
  std::vector<std::string> invariants(const std::string& counter, const std::string& end);
  std::string call(const Signature& callee, const Text& first_argument);
  Local& hold_argument(Type parameter, std::string& preparations);

  Draft& draft_;
  Dice& dice_;
  Expressions expressions_;
  const Signature& own_;
  const std::vector<Signature>& callees_;
};

}  // namespace b17::crosscheck_backends
