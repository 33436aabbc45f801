// A guess at a def's bound and at the invariants that prove it, by the potential method: a loop
// holds so many steps in reserve for each pass that it may yet make, and its invariant says that
// the steps taken and those in reserve stay within what there was as it began.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "cost/polynomial.hpp"

namespace b17::agent::cost {

// How a gap is kept from being negative: it is not; with a constant added; or by a test.
enum class Floor : std::uint8_t { Given, Padded, Clamped };

// Which guess to make about one loop.
struct Choice {
  std::size_t method = 0;
  Floor floor = Floor::Given;
};
using Choices = std::unordered_map<Term, Choice>;

struct Claim {
  Term loop;    // whose invariant it is
  Term blamed;  // the loop whose choice is wrong if it fails
  Node invariant;
  Node snapshot;               // a ghost `let` that it needs before the loop, if any
  bool is_about_steps = true;  // or else it says that a gap is not negative
};

struct Sketch {
  // Over the parameters. For a recursive def, it counts 1 for each call of itself.
  Amount bound;
  std::vector<Claim> claims;
  std::unordered_map<Term, std::size_t> methods;  // how many each loop has
  // The first thing that could not be bounded, as a clause of a sentence.
  std::string obstacle;
  const Item* unbounded_callee = nullptr;
};

Sketch sketch(const Module& module, const Item& item, const Choices& choices);

}  // namespace b17::agent::cost
