#include "grading/examination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include "assembly/locations.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "grading/judge.hpp"
#include "grading/tiers.hpp"
#include "laws/counterexamples.hpp"
#include "panics/panics.hpp"
#include "runs/growth.hpp"
#include "runs/trials.hpp"

namespace b17::referee {
namespace {

bool has_record(const Item& item) { return item.kind != Kind::GhostFn && !item.is_extern; }

json::object& entry_for(json::array& records, const Item& item) {
  return std::ranges::find_if(
             records,
             [&](const json::value& entry) { return entry.at("name").as_string() == item.name; })
      ->as_object();
}

}  // namespace

Examination::Examination(Pipeline& pipeline, const Task& task, const Rebuilt& rebuilt,
                         ModulePtr reference, RunLimits limits, Tier tier, Progress& progress)
    : pipeline_(pipeline),
      task_(task),
      rebuilt_(rebuilt),
      reference_(std::move(reference)),
      limits_(limits),
      tier_(tier),
      progress_(progress),
      items_(items_to_prove(*rebuilt.module)),
      posed_(task.specs()) {}

void Examination::do_share(Work& work, unsigned jobs) const {
  std::vector<const Item*> mine;
  for (std::size_t unit = 0; unit < items_.size(); ++unit) {
    if (work.is_mine(unit)) mine.push_back(items_[unit]);
  }
  progress_.begin(Step::Proving);
  std::vector<json::object> results = prove(pipeline_, task_, rebuilt_, mine, proving(jobs));
  // A shard can't know how the other proofs went, so it does work that a single run might not.
  Proofs known;
  for (std::size_t at = 0; at < mine.size() && !work.is_shard(); ++at)
    known.add(*mine[at], results[at]);
  const bool may_be_solved = rebuilt_.standing == Standing::Unproved && known.is_complete();
  test_laws(mine, known, results);
  if (may_be_solved && tier_ != Tier::SolverTrusted) {
    auto result = results.begin();
    for (json::object& again :
         check_again(pipeline_, rebuilt_.module, mine, tier_, proving(jobs).solving)) {
      (*result++)["again"] = std::move(again);
    }
  }
  auto result = results.begin();
  for (std::size_t unit = 0; unit < items_.size(); ++unit) {
    if (work.is_mine(unit)) work.put(unit, std::move(*result++));
  }

  std::optional<Harness> harness;
  if (may_be_solved)
    harness.emplace(pipeline_, task_.whole, rebuilt_.module, reference_, limits_, progress_);
  if (work.is_mine(trials_unit())) {
    work.put(trials_unit(), harness ? try_specs(*harness, proving(jobs)) : json::array());
  }
  progress_.begin(Step::Measuring);
  for (std::size_t spec = 0; spec < posed_.size(); ++spec) {
    if (!work.is_mine(growth_unit(spec))) continue;
    work.put(growth_unit(spec), harness ? measure_growth(*harness, *posed_[spec]) : json::value());
  }
}

// A bug in a def leaves the laws that rest on it without a proof, and a run tells which are false.
void Examination::test_laws(const std::vector<const Item*>& items, const Proofs& known,
                            std::vector<json::object>& results) const {
  const std::vector<const Item*> laws = task_.laws();
  std::optional<LawTester> tester;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Item& item = *items[at];
    const bool is_law =
        item.kind == Kind::Lemma && std::ranges::count(laws, item.name, &Item::name) > 0;
    if (!is_law || known.stands(item)) continue;
    if (!tester) tester.emplace(pipeline_, rebuilt_.module);
    json::value found = find_counterexample(*tester, *rebuilt_.module, item, progress_);
    if (!found.is_null()) results[at]["counterexample"] = std::move(found);
  }
}

VerifyRequest Examination::proving(unsigned jobs) const {
  VerifyRequest request = strict_request(jobs);
  request.solving.progress = [this](std::size_t done, std::size_t total) {
    progress_.count_goals(done, total);
  };
  return request;
}

json::array Examination::try_specs(Harness& harness, const VerifyRequest& request) const {
  json::array results = run_trials(pipeline_, harness, posed_);
  for (std::size_t spec = 0; spec < posed_.size(); ++spec) {
    json::object& runs = results[spec].as_object();
    if (runs.contains("finding")) continue;
    const auto panic = find_forbidden_panic(pipeline_, harness, *posed_[spec], request);
    if (!panic) continue;
    const char* verdict = panic->diverges ? "stuck" : "panics";
    runs["finding"] =
        json::object{{"verdict", panic->trusted ? verdict : "untrusted"},
                     {"reason", panic->trusted ? panic->diagnostic.message : kSolverMishap},
                     {"diagnostic", located(task_, rebuilt_, panic->diagnostic)}};
  }
  return results;
}

Proofs Examination::proofs_in(const Work& work) const {
  Proofs proofs;
  for (std::size_t unit = 0; unit < items_.size(); ++unit) {
    proofs.add(*items_[unit], work.get(unit).as_object());
  }
  return proofs;
}

Grade Examination::conclude(const Work& work) const {
  const Proofs proofs = proofs_in(work);
  Grade grade{.diagnostics = proofs.diagnostics(), .externs = names_of_externs(items_)};
  for (const Item* item : items_) {
    if (!has_record(*item)) continue;
    const Item* twin = task_.whole->find(item->name);
    json::object entry = identify(*item, item->declaration.tree().source()->name,
                                  twin != nullptr && twin->name == item->name);
    entry["impl_hash"] = item->impl_hash.empty() ? json::value() : json::value(item->impl_hash);
    const json::object proof = proofs.describe(*item);
    entry.insert(proof.begin(), proof.end());
    (item->kind == Kind::Spec ? grade.specs : grade.lemmas).push_back(std::move(entry));
  }
  if (!proofs.is_trusted()) {
    grade.verdict = "untrusted";
    grade.reason = kSolverMishap;
  } else if (!proofs.is_complete()) {
    const bool no_def = rebuilt_.standing == Standing::NoDef;
    json::array causes;
    std::ranges::copy_if(
        grade.diagnostics, std::back_inserter(causes),
        [&](const json::value& cause) { return !no_def || cause.at("code") == "E-NO-DEF"; });
    grade.verdict = no_def ? "no_def" : "unproved";
    grade.reason = first_error(causes);
  } else {
    if (tier_ != Tier::SolverTrusted) add_tiers(work, grade);
    add_runs(work, grade);
  }
  return grade;
}

void Examination::add_tiers(const Work& work, Grade& grade) const {
  for (std::size_t unit = 0; unit < items_.size(); ++unit) {
    const Item& item = *items_[unit];
    const json::value& again = work.get(unit).at("again");
    const json::array& short_goals = again.at("short").as_array();
    if (!short_goals.empty() && grade.verdict.empty()) {
      grade.verdict = "unconfirmed";
      grade.reason =
          fmt::format("every goal is proved, but {} is not {}: {}",
                      short_goals.front().at("node").as_string().c_str(), tier_name(tier_),
                      short_goals.front().at("reason").as_string().c_str());
    }
    if (!has_record(item)) continue;
    json::object& entry = entry_for(item.kind == Kind::Spec ? grade.specs : grade.lemmas, item);
    entry["tier"] = again.at("tier");
    entry["unconfirmed"] = short_goals;
  }
}

void Examination::add_runs(const Work& work, Grade& grade) const {
  std::size_t agreed = 0;
  for (std::size_t spec = 0; spec < posed_.size(); ++spec) {
    json::object runs = work.get(trials_unit()).at(spec).as_object();
    json::object& entry = entry_for(grade.specs, *posed_[spec]);
    agreed += runs.at("agreed").to_number<std::size_t>();
    if (const json::value* finding = runs.if_contains("finding")) {
      const json::string& verdict = finding->at("verdict").as_string();
      entry["status"] = verdict;
      if (is_one_of(grade.verdict, "", "unconfirmed") || verdict == "untrusted") {
        grade.verdict = verdict;
        grade.reason = finding->at("reason").as_string();
      }
      if (const json::value* diagnostic = finding->as_object().if_contains("diagnostic"))
        grade.diagnostics.push_back(*diagnostic);
      runs.erase("finding");
    }
    entry["runs"] = std::move(runs);
    entry["growth"] = work.get(growth_unit(spec));
  }
  if (!grade.verdict.empty()) return;
  grade.verdict = "solved";
  grade.reason = fmt::format(
      "every goal is proved under {} seeds{}, and {} with the interpreter on {}", kSeeds,
      tier_ == Tier::SolverTrusted ? "" : fmt::format(" and {}", tier_name(tier_)),
      executors_agree(pipeline_), count_of(agreed, "input"));
  const auto is_not_run = [&](const Item* spec) { return !is_runnable(*rebuilt_.module, *spec); };
  if (std::ranges::any_of(posed_, is_not_run)) {
    grade.reason += "; code that reaches the outside world was not run";
  }
}

json::object identify(const Item& item, const std::string& file, bool posed) {
  json::object record{
      {"name", item.name}, {"file", file}, {"posed", posed}, {"spec_hash", item.spec_hash}};
  if (item.cost) record["cost"] = show(item.cost);
  return record;
}

std::string first_error(const json::array& diagnostics) {
  for (const json::value& diagnostic : diagnostics) {
    if (diagnostic.at("severity") != "error") continue;
    const auto text = [&](std::string_view key) {
      return std::string_view(diagnostic.at(key).as_string());
    };
    std::string reason = fmt::format("{}: {}", text("code"), text("message"));
    if (diagnostic.as_object().contains("goal")) {
      reason += fmt::format(" in {}", text("node").substr(0, text("node").find_first_of("/@")));
    } else if (text("code") == "E-PARSE-001" && diagnostic.as_object().contains("notes")) {
      reason += fmt::format("; {}", diagnostic.at("notes").at(0).as_string().c_str());
    }
    return reason;
  }
  throw Fault("a submission failed, and no diagnostic says why");
}

}  // namespace b17::referee
