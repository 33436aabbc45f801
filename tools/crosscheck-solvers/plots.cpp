#include "plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "b17/kit/html.hpp"

namespace b17::crosscheck_solvers {
namespace {

// The frame within a square of 440. Points without a proof lie just outside it.
constexpr double kLeft = 64;
constexpr double kBottom = 388;
constexpr double kSide = 340;
constexpr double kBeyond = 1.05;
constexpr std::array<std::string_view, 6> kColours = {"#0072b2", "#d55e00", "#009e73",
                                                      "#cc79a7", "#e69f00", "#56b4e9"};

// Both take a share of the frame's side.
double x_at(double share) { return kLeft + share * kSide; }
double y_at(double share) { return kBottom - share * kSide; }

// Whole powers of ten around the times of all proofs.
class TimeScale {
 public:
  explicit TimeScale(const Findings& findings) {
    for (const Row& row : findings.rows) {
      for (const SolverResult& result : row.results) {
        if (!result.proof) continue;
        low_ = std::min(low_, static_cast<int>(std::floor(exponent(result.microseconds))));
        high_ = std::max(high_, static_cast<int>(std::ceil(exponent(result.microseconds))));
      }
    }
  }

  double share(std::uint64_t microseconds) const {
    return (exponent(microseconds) - low_) / (high_ - low_);
  }
  double share(const SolverResult& result) const {
    return result.proof ? share(result.microseconds) : kBeyond;
  }

  template <typename Tick>
  std::string ticks(Tick tick) const {
    std::string svg;
    for (int power = low_; power <= high_; ++power) {
      const std::string label = power < 6 ? fmt::format("{:g} ms", std::pow(10, power - 3))
                                          : fmt::format("{:g} s", std::pow(10, power - 6));
      svg += tick(static_cast<double>(power - low_) / (high_ - low_), label);
    }
    return svg;
  }

 private:
  static double exponent(std::uint64_t microseconds) {
    return std::log10(std::max<std::uint64_t>(microseconds, 1));
  }

  int low_ = 3;
  int high_ = 4;
};

std::string grid_line(double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<path class="grid" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", x_at(x1), y_at(y1),
                     x_at(x2), y_at(y2));
}

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     html_text(text));
}

std::string x_tick(double share, const std::string& label) {
  return grid_line(share, 0, share, 1) + svg_text(x_at(share), kBottom + 16, "middle", label);
}

std::string y_tick(double share, const std::string& label) {
  return grid_line(0, share, 1, share) + svg_text(kLeft - 6, y_at(share) + 4, "end", label);
}

std::string figure(const std::string& body, std::string_view across, std::string_view up,
                   std::string_view caption) {
  return fmt::format(
      R"x(<figure><svg viewBox="0 0 440 440" role="img" aria-label="{0}">{1}{2})x"
      R"x(<g transform="rotate(-90)">{3}</g></svg><figcaption>{0}</figcaption></figure>)x",
      html_text(caption), body, svg_text(x_at(0.5), kBottom + 38, "middle", across),
      svg_text(-y_at(0.5), 12, "middle", up));
}

std::string cactus_line(const Findings& findings, std::size_t solver, const TimeScale& scale,
                        std::size_t most_goals) {
  std::vector<std::uint64_t> times;
  for (const Row& row : findings.rows) {
    if (row.results[solver].proof) times.push_back(row.results[solver].microseconds);
  }
  std::ranges::sort(times);
  std::string points;
  for (std::size_t at = 0; at < times.size(); ++at) {
    points += fmt::format("{:.1f},{:.1f} ",
                          x_at(static_cast<double>(at + 1) / static_cast<double>(most_goals)),
                          y_at(scale.share(times[at])));
  }
  const std::string legend = fmt::format("{}: {}", findings.solvers[solver].name, times.size());
  return fmt::format(
      R"(<g style="color:{}"><polyline points="{}"/>{}</g>)", kColours.at(solver % kColours.size()),
      points, svg_text(kLeft + 8, y_at(1) + 18 * static_cast<double>(solver + 1), "start", legend));
}

// The least of 1, 2 or 5 times a power of ten that covers the goals in five steps.
std::size_t goal_step(std::size_t goals) {
  for (std::size_t power = 1;; power *= 10) {
    for (const std::size_t step : {power, 2 * power, 5 * power}) {
      if (5 * step >= goals) return step;
    }
  }
}

}  // namespace

std::string scatter_plot(const Findings& findings, std::size_t across, std::size_t up) {
  const TimeScale scale(findings);
  std::string body = scale.ticks(x_tick) + scale.ticks(y_tick) + grid_line(0, 0, 1, 1);
  body += y_tick(kBeyond, "no proof") + grid_line(kBeyond, 0, kBeyond, 1);
  for (const Row& row : findings.rows) {
    body += fmt::format(
        R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="3"><title>{}</title></circle>)",
        name_of(row.category()), x_at(scale.share(row.results[across])),
        y_at(scale.share(row.results[up])),
        html_text(fmt::format("{}: {} {}", row.file, row.family, row.node)));
  }
  const std::string& first = findings.solvers[across].name;
  const std::string& second = findings.solvers[up].name;
  return figure(body, first, second,
                fmt::format("Scatter plot: time for each goal. Above the diagonal, {} is quicker "
                            "than {}. Goals without a proof lie past the far edges.",
                            first, second));
}

std::string cactus_plot(const Findings& findings) {
  const TimeScale scale(findings);
  const std::size_t step = goal_step(findings.rows.size());
  const std::size_t steps = std::max<std::size_t>((findings.rows.size() + step - 1) / step, 1);
  std::string body = scale.ticks(y_tick);
  for (std::size_t at = 0; at <= steps; ++at) {
    body += x_tick(static_cast<double>(at) / static_cast<double>(steps), std::to_string(at * step));
  }
  for (std::size_t solver = 0; solver < findings.solvers.size(); ++solver) {
    body += cactus_line(findings, solver, scale, steps * step);
  }
  return figure(body, "goals proved", "time for each",
                "Cactus plot: each solver's proofs, quickest first. Lower and longer is better.");
}

}  // namespace b17::crosscheck_solvers
