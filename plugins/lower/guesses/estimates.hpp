// What is known of the values within one pass of a loop, for estimating what the pass costs.
#pragma once

#include <functional>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "guesses/amount.hpp"

namespace b17::lower {

struct Estimate {
  std::optional<GhostTerm> steady;    // the value itself, if it is no integer and never changes
  Amount number = Amount::varying();  // an integer, or a sequence's length
  Amount size = Amount::varying(Amount(1));
};

// For the variables of one function.
class Estimates {
 public:
  // Gives the steady value of a variable that is declared outside the code being estimated.
  using Outside = std::function<std::optional<GhostTerm>(const Variable&)>;

  // With `by_elements`, comparing an element with something costs the element's size.
  Estimates(const GhostTermBuilder& terms, Outside outside, bool by_elements)
      : terms_(terms), amounts_(terms), outside_(std::move(outside)), by_elements_(by_elements) {}

  Estimate of(const ir::Expr& expr);
  Estimate of(const Variable& variable);
  Estimate element(const Estimate& sequence, const Variable& index);

  void set(const Variable& variable, Estimate estimate);
  // An integer, or a sequence whose length is in this range.
  void set_within(const Variable& variable, std::optional<Amount> least,
                  std::optional<Amount> most);
  // An index that goes up by 1 from `first`, and stays below `end`.
  void set_index(const Variable& index, const Amount& first, const Amount& end);
  void bind(const ir::Pattern& pattern, const Estimate& subject);
  void note_push(const Variable& vector);
  // After any other write. A sequence is guessed to keep its length.
  void forget(const Variable& variable);

 private:
  Estimate steady(const GhostTerm& term) const;
  Estimate part_of(const Estimate& whole, Type type) const;
  Estimate of_operation(const ir::Expr& expr, const ir::Operation& operation);
  Estimate of_application(const ir::Expr& expr, const ir::Apply& apply);
  Estimate of_element(const ir::Expr& expr, const Estimate& sequence, const Estimate& index);
  std::optional<GhostTerm> term_of(const Estimate& estimate, Type type) const;

  const GhostTermBuilder& terms_;
  AmountBuilder amounts_;
  Outside outside_;
  bool by_elements_;
  std::unordered_map<const Variable*, Estimate> known_;
  // By index and sequence, so that two reads of one element have the same size.
  std::vector<std::tuple<const Variable*, build::Node, Amount>> element_sizes_;
  std::vector<const Variable*> indexes_;
};

}  // namespace b17::lower
