#include "examples/slack.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/kit/spelling.hpp"

namespace b17::spec {
namespace {

constexpr std::uint64_t kFuel = 200'000'000;
constexpr std::uint64_t kBriefFuel = 5'000'000;
// Growth is judged between the largest inputs and those this many times smaller.
constexpr std::size_t kSpan = 8;
// Over that span a spare logarithm adds about half to the slack, and a constant adds nothing.
constexpr std::int64_t kLeastGrowthPercent = 135;
constexpr std::int64_t kLeastFactorWithGrowth = 3;
constexpr std::int64_t kLeastFactor = 25;

std::string_view verdict_on(const std::vector<CountedRun>& runs) {
  if (runs.empty()) return "unmeasured";
  const CountedRun& last = runs.back();
  if (last.steps > last.bound) return "exceeded";
  const auto is_small = [&](const CountedRun& run) { return run.scale * kSpan <= last.scale; };
  const auto small = std::find_if(runs.rbegin(), runs.rend(), is_small);
  const Integer steps = last.steps + 1;
  const bool outgrows =
      small != runs.rend() && last.bound > steps * kLeastFactorWithGrowth &&
      last.bound * (small->steps + 1) * 100 >= (small->bound + 1) * steps * kLeastGrowthPercent;
  if (outgrows) return "outgrows";
  return last.bound >= steps * kLeastFactor ? "generous" : "fits";
}

}  // namespace

json::object measure_slack(Subject& subject) {
  const Item& item = subject.item();
  std::vector<CountedRun> runs;
  if (item.def && subject.has_values()) {
    runs = subject.source().costliest(subject.module(), item, subject.program(),
                                      subject.is_brief() ? kBriefFuel : kFuel);
  }
  json::array shown;
  for (const CountedRun& run : runs) {
    shown.push_back(json::object{{"scale", run.scale},
                                 {"steps", counterexample_json(Value::integer(run.steps))},
                                 {"bound", counterexample_json(Value::integer(run.bound))}});
  }
  json::object slack{
      {"bound", show(item.cost)}, {"verdict", verdict_on(runs)}, {"runs", std::move(shown)}};
  if (slack.at("verdict") == "exceeded") slack["input"] = subject.input_terms(runs.back().input);
  return slack;
}

}  // namespace b17::spec
