// Traces (interface 10): what one run printed, and how it ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/family.hpp"
#include "b17/support/integer.hpp"
#include "b17/value.hpp"

namespace b17 {

enum class Outcome : std::uint8_t { Ok, Panic, Err, Contract, Limit };

// A check that a run came upon. Its nodes are those of the goal that stands for it.
struct Check {
  Family family = Family::Assert;
  std::string node;    // a node ID
  std::string clause;  // a node ID, or empty
  friend auto operator<=>(const Check&, const Check&) = default;
};

struct Trace {
  std::vector<std::int64_t> printed;
  std::vector<Check> unchecked;  // clauses that could not be decided, each once
  Outcome outcome = Outcome::Ok;
  Values results;                // Ok
  Check failure;                 // Err and Contract; of a Limit, the node alone
  std::string detail;            // Panic: its message. Err, Contract: the cause. Limit: which one
  std::uint64_t steps = 0;       // 0 where an executor doesn't count
  std::vector<Check> evaluated;  // on request: the checks that were decided, each once
  // On request, where an executor counts: the steps that a `cost` clause bounds, and that clause's
  // value at the exit. If a callee broke its own bound, both are that call's.
  std::optional<Integer> cost = {};
  std::optional<Integer> cost_bound = {};
};

// `ok`, `panic`, `err`, `contract` or `limit`.
std::string_view outcome_name(Outcome outcome);
// A check's CLAUSE and NODE, as a trace shows them.
std::pair<std::string, std::string> shown_nodes(const Check& check);
// The last line of a trace's text, without its newline.
std::string outcome_line(const Trace& trace);
// All that `b17c run` prints.
std::string print(const Trace& trace);

}  // namespace b17
