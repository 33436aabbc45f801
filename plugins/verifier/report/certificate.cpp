#include "report/certificate.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/stages/proving.hpp"
#include "b17/versions.hpp"
#include "cache/mentions.hpp"

namespace b17::verifier {
namespace {

constexpr int kCertificateVersion = 1;
// Counts additions, which a reader of the version above can ignore. 1 added `program` and `stages`;
// 2 added `std` to the program, and `externs` to what a def rests on; 3 added `cost`, and only a
// certificate that has one says 3.
constexpr int kMinorVersionWithoutCosts = 2;
constexpr int kCertificateMinorVersion = 3;

using NameSet = std::set<std::string>;

json::array sorted_names(const NameSet& names) {
  return json_strings({names.begin(), names.end()});
}

// What the goals of one item come to.
struct Tally {
  std::uint64_t goals = 0;
  std::uint64_t proved = 0;
  std::uint64_t units = 0;
  bool refuted = false;
  NameSet provers;
};

class Certifier {
 public:
  Certifier(Pipeline& pipeline, const Verification& verification)
      : generator_(pipeline.get<GoalGenerator>()),
        verification_(verification),
        report_(*verification.report) {
    const json::object report = to_json(report_);
    for (const char* key : {"input_sha256", "subset", "core_sha256", "uses", "std"}) {
      program_[key] = report.at(key);
    }
    stages_ = report.at("b17c").at("stages");
    for (const GoalResult& goal : verification.goals) {
      Tally& tally = tallies_[goal.site.item];
      ++tally.goals;
      tally.proved += goal.verdict == Verdict::Proved ? 1 : 0;
      tally.units += goal.units;
      tally.refuted |= goal.counterexample && goal.counterexample->reproduced.value_or(false);
      tally.provers.insert(goal.proved_by.begin(), goal.proved_by.end());
    }
  }

  json::object record(const Item& def) {
    const Tally tally = tallies_[&def];
    json::object basis = rests_on(def);
    json::object record{{"file", def.declaration.tree().source()->name},
                        {"module", report_.module},
                        {"def", def.short_name},
                        {"spec_hash", def.spec_hash},
                        {"impl_hash", def.impl_hash},
                        {"status", status(tally, basis)},
                        {"goals", tally.goals},
                        {"proved", tally.proved},
                        {"units", tally.units},
                        {"solvers", provers(tally)},
                        {"policy", report_.policy},
                        {"seeds", report_.seeds},
                        {"prelude", report_.prelude},
                        {"rests_on", std::move(basis)},
                        {"program", program_},
                        {"stages", stages_}};
    const auto cost =
        std::ranges::find(report_.costs, name_in(def.declaration.tree(), def), &Report::Cost::item);
    if (cost != report_.costs.end())
      record["cost"] = {{"bound", cost->bound}, {"proved", cost->proved}};
    return record;
  }

 private:
  std::string_view status(const Tally& tally, const json::object& basis) const {
    if (!verification_.trusted) return "untrusted";
    if (tally.proved < tally.goals) return tally.refuted ? "refuted" : "unproved";
    const bool complete =
        basis.at("admitted").as_array().empty() && basis.at("unproved").as_array().empty();
    return complete ? "verified" : "conditional";
  }

  json::array provers(const Tally& tally) const {
    json::array list;
    for (const std::string& name : tally.provers) {
      // A solver's own version says more than its plugin's, which is all that a settler has.
      const auto is_it = [&](const Report::StageDigest& stage) { return stage.name == name; };
      const auto& stages =
          std::ranges::any_of(report_.solvers, is_it) ? report_.solvers : report_.stages;
      const Report::StageDigest& stage = *std::ranges::find_if(stages, is_it);
      list.push_back(
          json::object{{"name", name}, {"version", stage.version}, {"digest", stage.digest}});
    }
    return list;
  }

  const NameSet& built_in_axioms(const Item& item) {
    const auto [known, is_new] = axioms_.try_emplace(&item);
    if (!is_new) return known->second;
    const GoalSet goals = generator_.generate(*verification_.module, item, {});
    for (const Axiom& axiom : goals.axioms) {
      if (goals.bases[axiom.basis].item == nullptr) known->second.insert(axiom.name);
    }
    return known->second;
  }

  json::object rests_on(const Item& def) {
    std::unordered_map<Kind, NameSet> names;
    NameSet axioms;
    NameSet admitted;
    NameSet unproved;
    NameSet unsigned_specs;
    std::vector<const Item*> items = reached_from({&def});
    items.push_back(&def);
    for (const Item* item : items) {
      const std::string name(name_in(def.declaration.tree(), *item));
      if (item->kind == Kind::Data) continue;
      if (item->origin == Origin::Core && item->kind == Kind::Lemma) {
        axioms.insert(name);
        continue;
      }
      if (!item->is_std()) {
        const NameSet& built_in = built_in_axioms(*item);
        axioms.insert(built_in.begin(), built_in.end());
      }
      if (std::ranges::count(report_.unsigned_specs, name) != 0) unsigned_specs.insert(name);
      if (item == &def) continue;
      names[item->kind].insert(name);
      if (std::ranges::count(report_.admitted, name) != 0) admitted.insert(name);
      if (tallies_[item].proved < tallies_[item].goals) unproved.insert(name);
    }
    return {{"callees", sorted_names(names[Kind::Spec])},
            {"lemmas", sorted_names(names[Kind::Lemma])},
            {"ghost_fns", sorted_names(names[Kind::GhostFn])},
            {"axioms", sorted_names(axioms)},
            {"admitted", sorted_names(admitted)},
            {"unproved", sorted_names(unproved)},
            {"unsigned_specs", sorted_names(unsigned_specs)},
            {"externs", json_strings(extern_names(def.declaration.tree(), {&def}))}};
  }

  const GoalGenerator& generator_;
  const Verification& verification_;
  const Report& report_;
  json::object program_;
  json::value stages_;
  std::map<const Item*, Tally> tallies_;
  std::map<const Item*, NameSet> axioms_;
};

}  // namespace

json::array certificate_records(Pipeline& pipeline, const Verification& verification,
                                const Tree& tree) {
  Certifier certifier(pipeline, verification);
  json::array records;
  for (const Item* item : verification.module->items_of(tree)) {
    if (item->def) records.push_back(certifier.record(*item));
  }
  return records;
}

json::object certificate(json::array records) {
  const bool has_costs = std::ranges::any_of(
      records, [](const json::value& record) { return record.as_object().contains("cost"); });
  return {{"format", "b17-certificate"},
          {"version", kCertificateVersion},
          {"minor_version", has_costs ? kCertificateMinorVersion : kMinorVersionWithoutCosts},
          {"b17c", kToolchainVersion},
          {"defs", std::move(records)}};
}

}  // namespace b17::verifier
