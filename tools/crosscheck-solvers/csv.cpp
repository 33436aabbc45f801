#include <fmt/format.h>

#include <cstddef>

#include "b17/support/text.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

// Quoted as RFC 4180 says. An apostrophe keeps a spreadsheet from reading it as a formula.
std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula =
      first != std::string_view::npos &&
      std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char letter : text) {
    if (letter == '"') cell += '"';
    cell += letter;
  }
  return cell + '"';
}

}  // namespace

std::string csv(const Findings& findings) {
  std::string text =
      "file,node,family,goal,category,refuted,solver,outcome,rung,units,microseconds,seeds_proved,"
      "detail\r\n";
  for (const Row& row : findings.rows) {
    // A spreadsheet's cell holds 32,767 characters.
    const std::string goal = fmt::format(
        "{},{},{},{},{},{}", csv_text(row.file), csv_text(row.node), csv_text(row.family),
        csv_text(shorten(row.goal, 32'000)), name_of(row.category()), row.refuted);
    for (std::size_t at = 0; at < findings.solvers.size(); ++at) {
      const SolverResult& result = row.results[at];
      text += fmt::format("{},{},{},{},{},{},{},{}\r\n", goal, csv_text(findings.solvers[at].name),
                          name_of(result.outcome), csv_text(result.rung), result.units,
                          result.microseconds, result.seeds_proved, csv_text(result.detail));
    }
  }
  return text;
}

}  // namespace b17::crosscheck_solvers
