// Expressions as polynomials, and what their atoms read. An expression here is a built node, and
// has a type only if it stands for a term.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cost/polynomial.hpp"

namespace b17::agent::cost {

// A variable's name, and then a field's name or `[]` for each step down from it.
using Path = std::vector<std::string>;

// Empty for an expression that is no place.
Path path_of(const Node& place);
const Variable& parameter_for(const Module& module, Term argument);
// What a write may change. Where only elements change, that leaves the length alone.
Path path_written(const Module& module, Term write);
// Whether a write there may change the expression's value.
bool reads(const Node& expression, const Path& written);
bool reads_any(const Node& expression, const std::vector<Path>& written);

// The node with `change` applied to it, or else to each of its children in this way.
Node rewritten(const Node& node, const std::function<Node(const Node&)>& change);
Node substituted(const Node& node, const Node& part, const Node& by);
bool holds(const Node& node, const std::function<bool(const Node&)>& is_wanted);
inline const Node& operand(const Node& form, std::size_t index = 0) {
  return form.children().at(index + 1);
}

Node name_of(const Variable& variable);
// No type if it is not known.
Type type_of(const Module& module, const Node& node);
// A copy without borrows and clones, and with other modules' functions named as this one names
// them.
Node ghost_copy(const Module& module, Term term, const build::Substitution& substitute = {});
// A clause of an item, about these arguments and results. `old` reads `on_entry`.
struct Instance {
  build::Nodes arguments;
  build::Nodes on_entry;
  build::Nodes results;
};
Node instantiated(const Module& module, const Item& item, Term clause, const Instance& instance);
// The body of a function that is applied, if it is one expression that anyone may unfold once and
// for all; or else no node.
Node unfolded(const Module& module, const Node& application);

Polynomial polynomial_of(const Module& module, const Node& expression);
Polynomial length_of(const Module& module, const Node& sequence);
Polynomial size_of(const Module& module, const Node& value);
Polynomial bit_length_of(const Polynomial& number);
// The number, or 0 if it is negative.
Polynomial at_least_zero(const Polynomial& number);
// The operand of an atom that `at_least_zero` made.
std::optional<Polynomial> clamped_in(const Module& module, const Node& atom);
// Whether its form shows that it is never negative.
bool is_natural(const Module& module, const Polynomial& polynomial);

}  // namespace b17::agent::cost
