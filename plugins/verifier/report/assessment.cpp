#include "report/assessment.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "b17/kit/spelling.hpp"
#include "cache/mentions.hpp"
#include "diagnosis/diagnosis.hpp"
#include "report/provenance.hpp"
#include "report/seeded_tests.hpp"

namespace b17::verifier {
namespace {

Report::Entry entry_of(const GoalResult& goal) { return {goal.site.id, goal.site.family}; }

Report::Refuted refutation(Runner& runner, Report::Entry goal, const Item& def, const Values& input,
                           std::string outcome) {
  return {std::move(goal), std::string(name_in(runner.tree(), def)),
          runner.argument_texts(def, input), std::move(outcome)};
}

// A proof that rests on nothing unproved, against a run that checked everything.
void dispute_broken_proofs(const TestResults& tests, ItemOutcome& outcome) {
  if (tests.faults.empty()) return;
  std::set<Check> doubted;
  for (const GoalResult& goal : outcome.goals) {
    if (!goal.in_closure) doubted.insert(check_of(goal.site));
  }
  for (GoalResult& goal : outcome.goals) {
    const auto fault = tests.faults.find(check_of(goal.site));
    if (fault == tests.faults.end() || doubted.contains(fault->first)) continue;
    const auto& [def, input, trace] = fault->second;
    if (def != outcome.item || !trace.unchecked.empty()) continue;
    goal = {.site = goal.site, .verdict = Verdict::Disputed, .verdict_text = "disputed"};
    Diagnostic diagnostic = goal_diagnostic(goal.site, "disputed", "disputed");
    diagnostic.notes = {"it was proved, but a test ends in: " + outcome_line(trace)};
    diagnostic.help = "a stage of the pipeline is unsound: find out which with `selftest`";
    outcome.diagnostics.push_back(std::move(diagnostic));
  }
}

// Files an unproved goal under `refuted`, `tested` or `untested`.
void file_by_tests(Runner& runner, const GoalResult& goal, const TestResults& tests,
                   Report& report) {
  const Check check = check_of(goal.site);
  const auto& example = goal.counterexample;
  if (const auto fault = tests.faults.find(check); fault != tests.faults.end()) {
    const auto& [def, input, trace] = fault->second;
    report.refuted.push_back(refutation(runner, entry_of(goal), *def, input, outcome_line(trace)));
  } else if (example && example->reproduced.value_or(false)) {
    report.refuted.push_back(
        refutation(runner, entry_of(goal), *goal.site.item, example->values, example->outcome));
  } else if (goal.site.item->kind != Kind::Lemma && tests.evaluated.contains(check)) {
    report.tested.push_back({entry_of(goal), tests.evaluated.at(check)});
  } else {
    report.untested.push_back(entry_of(goal));
  }
}

void file_goal(Runner& runner, const GoalResult& goal, const TestResults& tests, Report& report) {
  if (goal.verdict == Verdict::Proved) {
    report.proved.push_back({entry_of(goal), goal.proved_by});
    if (!goal.in_closure) report.uncounted.push_back(entry_of(goal));
  } else {
    if (goal.verdict == Verdict::Brittle) report.brittle.push_back(goal.site.id);
    report.failed.push_back({entry_of(goal), goal.verdict_text});
    file_by_tests(runner, goal, tests, report);
  }
  const Family family = goal.site.family;
  if (goal.site.runtime && !goal.in_closure && family <= Family::Field) {
    report.may_abort.push_back(entry_of(goal));
  }
}

// A test may also break a goal that was proved from a falsehood.
void file_other_faults(Runner& runner, const TestResults& tests,
                       const std::vector<ItemOutcome>& outcomes, Report& report) {
  std::map<Check, TestResults::Fault> others = tests.faults;
  for (const ItemOutcome& outcome : outcomes) {
    for (const GoalResult& goal : outcome.goals) {
      if (!others.empty() && goal.verdict != Verdict::Proved) others.erase(check_of(goal.site));
    }
  }
  for (const auto& [check, fault] : others) {
    const std::string id = check.clause.empty() ? check.node : check.node + " " + check.clause;
    report.refuted.push_back(
        refutation(runner, {id, check.family}, *fault.def, fault.input, outcome_line(fault.trace)));
  }
}

bool is_safety_goal(const GoalSite& site) {
  return site.runtime && (site.family <= Family::Pre || site.family == Family::Term);
}

Level level_of(const Report& report, const std::vector<ItemOutcome>& outcomes) {
  if (!report.untested.empty() || !report.refuted.empty()) return Level::L0;
  Level level = report.admitted.empty() ? Level::L3 : Level::L2;
  for (const ItemOutcome& outcome : outcomes) {
    for (const GoalResult& goal : outcome.goals) {
      if (goal.verdict >= Verdict::Disputed) return Level::L0;
      if (goal.in_closure) continue;
      if (outcome.item->kind == Kind::Lemma && goal.verdict != Verdict::Proved) return Level::L0;
      level = std::min(level, is_safety_goal(goal.site) ? Level::L1 : Level::L2);
    }
  }
  return level;
}

// A def that never gets to an exit has no COST goal to fail, so all its goals are looked at.
bool is_bound_proved(const Item& item, const std::vector<ItemOutcome>& outcomes) {
  std::vector<const Item*> reached = reached_from({&item});
  reached.push_back(&item);
  return !item.is_extern && std::ranges::all_of(outcomes, [&](const ItemOutcome& outcome) {
    return (!lacks_def(*outcome.item) &&
            std::ranges::all_of(outcome.goals, &GoalResult::in_closure)) ||
           std::ranges::count(reached, outcome.item) == 0;
  });
}

}  // namespace

Report describe_subject(const Session& session, const Subject& subject,
                        const std::vector<ItemOutcome>& outcomes) {
  const ModulePtr module = subject.alone();
  Report report = describe_provenance(session, *module);
  report.externs = extern_names(module->tree(), module->own_items());
  std::map<SourcePtr, Report::UsedModule*> entries;
  auto entry = report.uses.begin();
  for (const TreePtr& tree : module->used_trees()) entries.emplace(tree->source(), &*entry++);
  for (const ItemOutcome& outcome : outcomes) {
    const Item& item = *outcome.item;
    if (!subject.uses(item) || item.kind == Kind::Data) continue;
    entries.at(item.declaration.tree().source())->assessed.emplace_back(item.name);
  }
  for (Report::UsedModule& used : report.uses) std::ranges::sort(used.assessed);
  return report;
}

void assess(Runner& runner, std::vector<ItemOutcome>& outcomes, std::size_t asked_for,
            TestsByDef& known_tests, Report& report) {
  TestResults tests;
  if (!std::ranges::all_of(outcomes, &ItemOutcome::is_proved)) {
    std::vector<const Item*> defs;
    std::set<Check> unproved;
    for (const ItemOutcome& outcome : outcomes) {
      if (outcome.item->def) defs.push_back(outcome.item);
      for (const GoalResult& goal : outcome.goals) {
        if (goal.verdict != Verdict::Proved) unproved.insert(check_of(goal.site));
      }
    }
    tests = run_seeded_tests(runner, defs, unproved, known_tests);
  }
  for (ItemOutcome& outcome : outcomes) {
    dispute_broken_proofs(tests, outcome);
    for (const GoalResult& goal : outcome.goals) file_goal(runner, goal, tests, report);
  }
  file_other_faults(runner, tests, outcomes, report);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Item& item = *outcomes[i].item;
    if (lacks_def(item) || (i >= asked_for && !outcomes[i].is_proved())) {
      report.admitted.emplace_back(name_in(runner.tree(), item));
    }
    if (item.cost && i < asked_for) {
      report.costs.push_back({std::string(name_in(runner.tree(), item)), show(item.cost),
                              is_bound_proved(item, outcomes)});
    }
  }
  report.level = level_of(report, outcomes);
}

}  // namespace b17::verifier
