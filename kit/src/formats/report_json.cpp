// The trusted-base report as JSON.
#include "b17/kit/formats.hpp"
#include "b17/report.hpp"
#include "b17/versions.hpp"

namespace b17 {
namespace {

// 0.2 added `subset`, `core_sha256` and `uses`; 0.3 added `std` and `externs`; 0.4 added the tiers
// above `solver_trusted`, `kernel`, `costs` and the level `L3-K`.
constexpr std::string_view kReportFormat = "0.4";

json::object entry_json(const Report::Entry& entry) {
  return {{"node", entry.node}, {"family", family_name(entry.family)}};
}

json::object entry_json(const Report::Tested& tested) {
  json::object object = entry_json(tested.goal);
  object["inputs"] = tested.inputs;
  return object;
}

json::object entry_json(const Report::Refuted& refuted) {
  json::object object = entry_json(refuted.goal);
  object["def"] = refuted.def;
  object["input"] = json_strings(refuted.input);
  object["outcome"] = refuted.outcome;
  return object;
}

json::object entry_json(const Report::Failed& failed) {
  json::object object = entry_json(failed.goal);
  object["verdict"] = failed.verdict;
  return object;
}

json::object entry_json(const Report::Proved& proved) {
  json::object object = entry_json(proved.goal);
  object["by"] = json_strings(proved.by);
  object["tier"] = tier_name(proved.tier);
  return object;
}

json::object entry_json(const Report::StageDigest& stage) {
  return {{"name", stage.name}, {"version", stage.version}, {"digest", stage.digest}};
}

json::object entry_json(const Report::UsedModule& used) {
  return {{"module", used.module},
          {"input_sha256", used.input_sha256},
          {"assessed", json_strings(used.assessed)}};
}

json::object entry_json(const Report::Cost& cost) {
  return {{"item", cost.item}, {"bound", cost.bound}, {"proved", cost.proved}};
}

template <typename Entry>
json::array entries_json(const std::vector<Entry>& entries) {
  json::array array;
  for (const Entry& entry : entries) array.push_back(entry_json(entry));
  return array;
}

json::object backend_json(const Report::Backend& backend) {
  return {{"rustc", backend.rustc},
          {"commit", backend.commit},
          {"llvm", backend.llvm},
          {"target", backend.target},
          {"flags", json_strings(backend.flags)},
          {"rust_sha256", backend.rust_sha256},
          {"binary_sha256", backend.binary_sha256}};
}

json::array goals_at(Tier tier, const Report& report) {
  json::array goals;
  for (const Report::Proved& proved : report.proved) {
    if (proved.tier == tier) goals.emplace_back(proved.goal.node);
  }
  return goals;
}

}  // namespace

json::object to_json(const Report& report) {
  json::array library;
  for (const Report::UsedModule& used : report.library) {
    library.push_back(json::object{{"module", used.module}, {"input_sha256", used.input_sha256}});
  }

  json::object object{
      {"module", report.module},
      {"input_sha256", report.input_sha256},
      {"lockfile_sha256",
       report.lockfile_sha256 ? json::value(*report.lockfile_sha256) : json::value()},
      {"level", level_name(report.level)},
      {"tested", entries_json(report.tested)},
      {"untested", entries_json(report.untested)},
      {"refuted", entries_json(report.refuted)},
      {"uncounted", entries_json(report.uncounted)},
      {"may_abort", entries_json(report.may_abort)},
      {"b17c",
       json::object{{"version", kToolchainVersion}, {"stages", entries_json(report.stages)}}},
      {"prelude", report.prelude},
      {"solver", report.solver},
      {"solver_sha256", report.solver_sha256},
      {"budget", report.budget},
      {"seeds", report.seeds},
      {"solver_trusted", goals_at(Tier::SolverTrusted, report)},
      {"checked_again", goals_at(Tier::CheckedAgain, report)},
      {"kernel_checked", goals_at(Tier::KernelChecked, report)},
      {"brittle", json_strings(report.brittle)},
      {"failed", entries_json(report.failed)},
      {"admitted", json_strings(report.admitted)},
      {"unsigned_specs", json_strings(report.unsigned_specs)},
      {"axioms",
       json::object{{"core", json_strings(report.core_axioms)}, {"encoding", report.encoding}}},
      {"format_version", kReportFormat},
      {"policy", report.policy},
      {"solvers", entries_json(report.solvers)},
      {"proved_by", entries_json(report.proved)},
      {"subset", report.subset},
      {"core_sha256", report.core_sha256},
      {"uses", entries_json(report.uses)},
      {"std", library},
      {"externs", json_strings(report.externs)}};
  if (!report.costs.empty()) object["costs"] = entries_json(report.costs);
  if (report.kernel) object["kernel"] = entry_json(*report.kernel);
  if (report.backend) object["backend"] = backend_json(*report.backend);
  return object;
}

}  // namespace b17
