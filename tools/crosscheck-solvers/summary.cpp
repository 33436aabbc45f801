#include <fmt/format.h>

#include <cstddef>

#include "b17/support/text.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

std::string share(std::size_t part, std::size_t whole) {
  if (whole == 0) return "-";
  // Rounded down, so that only all of them reads as 100%.
  const std::size_t tenths = part * 1000 / whole;
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string_view label_of(Category category, std::size_t solvers) {
  switch (category) {
    case Category::All:
      return solvers == 2 ? "proved by both" : "proved by all";
    case Category::Some:
      return solvers == 2 ? "proved by one only" : "proved by some only";
    case Category::None:
      return "proved by none";
    case Category::Error:
      return "solver error";
    default:
      return name_of(category);
  }
}

}  // namespace

std::string headline(const Findings& findings) {
  std::string line = fmt::format("{} on {}", count_of(findings.rows.size(), "goal"),
                                 count_of(findings.solvers.size(), "solver"));
  if (findings.seeds != 0) line += ", with " + count_of(findings.seeds, "shuffled seed");
  if (!findings.skipped.empty()) {
    line += fmt::format("; {} skipped for errors", count_of(findings.skipped.size(), "file"));
  }
  return line;
}

std::vector<std::string> alarms(const Findings& findings) {
  std::vector<std::string> lines;
  lines.reserve(findings.unsound.size());
  for (const std::string& solver : findings.unsound) {
    lines.push_back(
        fmt::format("{} is unsound: it proved a claim that is known to be false", solver));
  }
  return lines;
}

Grid category_grid(const Findings& findings) {
  Grid grid = {{"", "goals", "share"}};
  for (std::size_t at = 0; at < kCategoryNames.size(); ++at) {
    const auto category = static_cast<Category>(at);
    const std::size_t count = findings.count(category);
    grid.push_back({std::string(label_of(category, findings.solvers.size())), std::to_string(count),
                    share(count, findings.rows.size())});
  }
  return grid;
}

Grid solver_grid(const Findings& findings) {
  Grid grid = {{"", "share"}};
  grid[0].insert(grid[0].end(), kOutcomeNames.begin(), kOutcomeNames.end());
  grid[0].insert(grid[0].end(), {"alone", "seconds", "units"});
  for (std::size_t at = 0; at < findings.solvers.size(); ++at) {
    const Totals totals = findings.totals(at);
    std::vector<std::string>& line = grid.emplace_back();
    line.push_back(fmt::format("{} ({})", findings.solvers[at].name, findings.solvers[at].version));
    line.push_back(share(totals.outcomes.front(), findings.rows.size()));
    for (const std::size_t count : totals.outcomes) line.push_back(std::to_string(count));
    line.push_back(std::to_string(totals.alone));
    line.push_back(fmt::format("{:.2f}", static_cast<double>(totals.microseconds) / 1e6));
    line.push_back(std::to_string(totals.units));
  }
  return grid;
}

std::string describe(const SolverResult& result) {
  if (result.detail.empty()) return std::string(name_of(result.outcome));
  return fmt::format("{} ({})", name_of(result.outcome), result.detail);
}

std::vector<const Row*> differing_rows(const Findings& findings) {
  std::vector<const Row*> rows;
  for (std::size_t at = kCategoryNames.size(); at-- > 0;) {
    for (const Row& row : findings.rows) {
      if (row.category() == static_cast<Category>(at) && row.differs()) rows.push_back(&row);
    }
  }
  return rows;
}

}  // namespace b17::crosscheck_solvers
