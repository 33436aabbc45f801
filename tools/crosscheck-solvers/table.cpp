#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "b17/support/text.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

constexpr std::size_t kMostListed = 20;

// A file's name or a solver's message must not steer the terminal.
std::string terminal_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return text + "\n";
}

std::string aligned(const Grid& grid) {
  std::vector<std::size_t> widths(grid.front().size());
  for (const std::vector<std::string>& line : grid) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      widths[at] = std::max(widths[at], line[at].size());
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : grid) {
    std::string cells = fmt::format("{:<{}}", line.front(), widths.front());
    for (std::size_t at = 1; at < line.size(); ++at) {
      cells += fmt::format("  {:>{}}", line[at], widths[at]);
    }
    text += terminal_line(cells);
  }
  return text;
}

std::string listed(const Row& row, const std::vector<SolverName>& solvers) {
  std::vector<std::string> answers;
  answers.reserve(solvers.size() + 1);
  for (std::size_t at = 0; at < solvers.size(); ++at) {
    answers.push_back(fmt::format("{}: {}", solvers[at].name, describe(row.results[at])));
  }
  if (row.refuted) answers.emplace_back("a run breaks it");
  return terminal_line(fmt::format("{}: {} {}", row.file, row.family, row.node)) +
         terminal_line(fmt::format("  {}{}",
                                   row.category() == Category::Disputed ? "DISPUTED  " : "",
                                   join(answers, "; ")));
}

}  // namespace

std::string table(const Findings& findings) {
  std::string text;
  const std::vector<const Row*> rows = differing_rows(findings);
  for (std::size_t at = 0; at < std::min(rows.size(), kMostListed); ++at) {
    text += listed(*rows[at], findings.solvers);
  }
  if (rows.size() > kMostListed) {
    text +=
        fmt::format("and {} more; --json, --csv and --html list all\n", rows.size() - kMostListed);
  }
  if (!text.empty()) text += "\n";
  text += fmt::format("{}\n\n{}\n{}", headline(findings), aligned(category_grid(findings)),
                      aligned(solver_grid(findings)));
  for (const std::string& alarm : alarms(findings)) text += "\n" + terminal_line(alarm);
  return text;
}

}  // namespace b17::crosscheck_solvers
