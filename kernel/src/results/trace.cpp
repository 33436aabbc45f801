#include "b17/trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "b17/terms.hpp"

namespace b17 {
namespace {

// `FAMILY CLAUSE at NODE`.
std::string check_text(const Check& check) {
  const auto [clause, node] = shown_nodes(check);
  return fmt::format("{} {} at {}", family_name(check.family), clause, node);
}

}  // namespace

std::pair<std::string, std::string> shown_nodes(const Check& check) {
  if (check.clause.empty()) return {check.node, check.node};
  // A loop's descent goal names the measure first, and the measure is the clause.
  if (check.family == Family::Term) return {check.node, check.clause};
  return {check.clause, check.node};
}

std::string outcome_line(const Trace& trace) {
  std::string line(outcome_name(trace.outcome));
  switch (trace.outcome) {
    case Outcome::Ok:
      for (const Value& result : trace.results) line += ' ' + print(result);
      return line;
    case Outcome::Panic:
      return line + ' ' + string_literal(trace.detail);
    case Outcome::Err:
      return fmt::format("err {} at {}: {}", family_name(trace.failure.family), trace.failure.node,
                         trace.detail);
    case Outcome::Contract:
      return fmt::format("contract {}: {}", check_text(trace.failure), trace.detail);
    case Outcome::Limit:
      break;
  }
  return fmt::format("limit {} at {}", trace.detail, trace.failure.node);
}

std::string print(const Trace& trace) {
  std::string text;
  for (const std::int64_t number : trace.printed) text += fmt::format("print {}\n", number);
  for (const Check& check : trace.unchecked) text += "unchecked " + check_text(check) + '\n';
  return text + outcome_line(trace) + '\n';
}

}  // namespace b17
