// How Lean looks for a proof. Nothing here is trusted, since its kernel checks whatever is found.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/query.hpp"
#include "statement/statement.hpp"

namespace b17::lean {

struct Tactic {
  std::string text;  // one line
  unsigned budget;   // in thousands of heartbeats, for the statement and its proof
};

// The options and lemmas that the tactics need, which follow the statements' definitions.
std::string_view tactic_support();

// What to try on a problem, cheapest first.
std::vector<Tactic> tactics_for(const smt::Query& problem, const Statement& statement);

}  // namespace b17::lean
