#include <algorithm>
#include <utility>

#include "findings.hpp"

namespace b17::crosscheck_solvers {
namespace {

constexpr int kFormatVersion = 1;

json::object result_json(const SolverResult& result) {
  return {{"outcome", name_of(result.outcome)},
          {"proof", result.proof},
          {"rung", result.rung},
          {"units", result.units},
          {"microseconds", result.microseconds},
          {"seeds_proved", result.seeds_proved},
          {"detail", result.detail}};
}

std::string string_at(const json::object& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

SolverResult result_from_json(const json::object& object) {
  const auto* const named = std::ranges::find(kOutcomeNames, string_at(object, "outcome"));
  return {.outcome = named == kOutcomeNames.end()
                         ? Outcome::Error
                         : static_cast<Outcome>(named - kOutcomeNames.begin()),
          .proof = object.at("proof").as_bool(),
          .rung = string_at(object, "rung"),
          .units = object.at("units").to_number<std::uint64_t>(),
          .microseconds = object.at("microseconds").to_number<std::uint64_t>(),
          .seeds_proved = object.at("seeds_proved").to_number<std::uint32_t>(),
          .detail = string_at(object, "detail")};
}

json::object solver_json(const SolverName& solver, const Totals& totals) {
  json::object object = {{"name", solver.name}, {"version", solver.version}};
  for (std::size_t at = 0; at < kOutcomeNames.size(); ++at) {
    object[kOutcomeNames.at(at)] = totals.outcomes.at(at);
  }
  object["alone"] = totals.alone;
  object["units"] = totals.units;
  object["microseconds"] = totals.microseconds;
  return object;
}

}  // namespace

json::object to_json(const Row& row, const std::vector<SolverName>& solvers) {
  json::object results;
  for (std::size_t at = 0; at < solvers.size(); ++at) {
    results[solvers[at].name] = result_json(row.results.at(at));
  }
  return {{"file", row.file},
          {"node", row.node},
          {"family", row.family},
          {"goal", row.goal},
          {"category", name_of(row.category())},
          {"refuted", row.refuted},
          {"results", std::move(results)}};
}

Row row_from_json(const json::object& object) {
  Row row{.file = string_at(object, "file"),
          .node = string_at(object, "node"),
          .family = string_at(object, "family"),
          .goal = string_at(object, "goal"),
          .refuted = object.at("refuted").as_bool()};
  for (const auto& each : object.at("results").as_object()) {
    row.results.push_back(result_from_json(each.value().as_object()));
  }
  return row;
}

json::object to_json(const Findings& findings) {
  json::object summary = {{"goals", findings.rows.size()}};
  for (std::size_t at = 0; at < kCategoryNames.size(); ++at) {
    summary[kCategoryNames.at(at)] = findings.count(static_cast<Category>(at));
  }
  json::array solvers;
  for (std::size_t at = 0; at < findings.solvers.size(); ++at) {
    solvers.emplace_back(solver_json(findings.solvers[at], findings.totals(at)));
  }
  json::array goals;
  for (const Row& row : findings.rows) goals.emplace_back(to_json(row, findings.solvers));
  return {{"version", kFormatVersion},
          {"seeds", findings.seeds},
          {"summary", std::move(summary)},
          {"solvers", std::move(solvers)},
          {"unsound", json_strings(findings.unsound)},
          {"skipped", json_strings(findings.skipped)},
          {"goals", std::move(goals)}};
}

}  // namespace b17::crosscheck_solvers
