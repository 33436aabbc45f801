#include <fmt/format.h>

#include <cstddef>

#include "b17/kit/html.hpp"
#include "b17/support/text.hpp"
#include "plots.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
section { display: flex; flex-wrap: wrap; gap: 1rem 3rem; align-items: start; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
.counts :is(th, td):not(:first-child) { text-align: right; }
code { overflow-wrap: anywhere; }
figure { margin: 0; flex: 1 1 20rem; max-width: 30rem; }
figcaption, small { opacity: .75; font-size: 13px; }
text { font-size: 12px; fill: currentColor; }
polyline { fill: none; stroke: currentColor; stroke-width: 2; }
circle { fill: currentColor; }
circle.all { opacity: .35; }
.grid { stroke: #8885; }
.all { color: #0072b2; }
.none { color: #888; }
.some, .brittle { color: #c77c00; }
.disputed, .error { color: #d4202c; font-weight: bold; }
)";

std::string counts(const Grid& grid) {
  std::string html = R"(<table class="counts">)";
  for (const std::vector<std::string>& line : grid) {
    html += "<tr>";
    for (const std::string& cell : line)
      html += html_element(&line == &grid.front() ? "th" : "td", cell);
    html += "</tr>\n";
  }
  return html + "</table>";
}

std::string plots(const Findings& findings) {
  std::string html;
  for (std::size_t other = 1; other < findings.solvers.size(); ++other) {
    html += scatter_plot(findings, 0, other);
  }
  return html + cactus_plot(findings);
}

std::string difference(const Row& row) {
  const std::string_view category = name_of(row.category());
  std::string html = "<tr>";
  html += html_element("td", fmt::format("{}{}", category, row.refuted ? ": a run breaks it" : ""),
                       category);
  html += fmt::format("<td>{} {}<br>{}</td>", html_text(row.family),
                      html_element("code", shorten(row.goal, 400)),
                      html_element("small", fmt::format("{}: {}", row.file, row.node)));
  for (const SolverResult& result : row.results) {
    const std::string cost = fmt::format(
        "{:.1f} ms, {} units", static_cast<double>(result.microseconds) / 1e3, result.units);
    html +=
        fmt::format("<td>{}<br>{}</td>", html_text(describe(result)), html_element("small", cost));
  }
  return html + "</tr>\n";
}

std::string differences(const Findings& findings) {
  const std::vector<const Row*> rows = differing_rows(findings);
  if (rows.empty()) return html_element("p", "None.");
  std::string html = "<table><tr><th>category</th><th>goal</th>";
  for (const SolverName& solver : findings.solvers) html += html_element("th", solver.name);
  html += "</tr>\n";
  for (const Row* row : rows) html += difference(*row);
  return html + "</table>";
}

}  // namespace

std::string page(const Findings& findings) {
  std::string html =
      html_opening("b17c crosscheck solvers", kStyle) + "<h1>Solver cross-check</h1>\n";
  html += html_element("p", headline(findings));
  for (const std::string& alarm : alarms(findings)) html += html_element("p", alarm, "disputed");
  html += fmt::format("\n<section>{}{}</section>\n", counts(category_grid(findings)),
                      counts(solver_grid(findings)));
  html += fmt::format("<h2>Time</h2>\n<section>{}</section>\n", plots(findings));
  html += fmt::format("<h2>Goals that differ</h2>\n<section>{}</section>\n", differences(findings));
  if (!findings.skipped.empty()) {
    html +=
        html_element("h2", "Files with errors") + html_element("p", join(findings.skipped, ", "));
  }
  return html + "</body></html>\n";
}

}  // namespace b17::crosscheck_solvers
