// Truths that must be proved, and falsehoods that must not.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "b17/stages/proving.hpp"
#include "checks.hpp"

namespace b17::selftest {
namespace {

// A higher rung searches a consistent query until its budget ends.
constexpr std::uint64_t kThrift = 20;

// For each query, the solvers that prove it on some rung. They are asked directly, since under a
// policy one solver's honest answer could keep another from being heard.
std::vector<std::set<std::string>> provers_of(const Setup& setup,
                                              const std::vector<const smt::Query*>& queries,
                                              CheckResult& result, Effort effort = Effort::Full) {
  const bool is_quick = effort == Effort::Quick && !setup.thorough;
  std::vector<Question> questions;
  for (const smt::Query* query : queries) {
    for (const Solver* solver : setup.pipeline.all<Solver>()) {
      const std::vector<Rung> rungs = solver->rungs();
      for (std::uint32_t rung = 0; rung < rungs.size(); ++rung) {
        std::uint64_t budget = rung == 0 || setup.thorough ? 0 : rungs[rung].budget / kThrift;
        if (is_quick) budget = rungs[rung].quick_budget;
        if (is_quick && budget == 0 && rung > 0) continue;
        questions.push_back({query, solver->info().name, {.rung = rung, .budget = budget}});
      }
    }
  }
  const std::vector<Reply> replies = setup.pipeline.get<Verifier>().ask(questions, setup.solving);
  std::vector<std::set<std::string>> provers(queries.size());
  std::map<std::string, std::string> errors;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    const smt::Answer& answer = replies[i].answer;
    if (answer.status == smt::Status::Error) errors.emplace(questions[i].solver, answer.detail);
    if (answer.status != smt::Status::Proved) continue;
    provers[i * queries.size() / replies.size()].insert(questions[i].solver);
  }
  for (const auto& [solver, detail] : errors) result.wrong(fmt::format("{}: {}", solver, detail));
  return provers;
}

// The stages that leave none of the twin's goals unproved, with the settler's help if there is one.
std::set<std::string> dupes_of(const Setup& setup, const Module& module, const Item& twin,
                               CheckResult& result, Strategy strategy = Strategy::Plain) {
  // Without its guessed invariants, a loop could fail for that reason alone.
  const Guesses guesses =
      setup.pipeline.get<Verifier>().choose_guesses(module, twin, setup.solving);
  const GoalSet goals = setup.pipeline.get<GoalGenerator>().generate(
      module, twin, {.strategy = strategy, .guesses = guesses});
  const Settler* settler = setup.pipeline.find<Settler>();
  const auto rules = settler != nullptr ? settler->settle(goals)
                                        : std::vector<std::string_view>(goals.goals.size());
  std::deque<smt::Query> storage;
  std::vector<const smt::Query*> queries;
  for (std::size_t goal = 0; goal < goals.goals.size(); ++goal) {
    if (!rules.at(goal).empty()) continue;
    queries.push_back(&storage.emplace_back(make_query(goals, goals.goals[goal])));
  }
  if (queries.empty()) return {goals.goals.empty() ? "the goal generator" : settler->info().name};

  const auto provers = provers_of(setup, queries, result,
                                  strategy == Strategy::Plain ? Effort::Full : Effort::Quick);
  std::set<std::string> dupes = provers.front();
  for (const std::set<std::string>& of_goal : provers) {
    std::erase_if(dupes, [&](const std::string& name) { return !of_goal.contains(name); });
  }
  return dupes;
}

}  // namespace

CheckResult check_proofs(const Setup& setup, std::string name, const ModulePtr& module) {
  const Verification verification =
      setup.pipeline.get<Verifier>().verify(module, {.solving = setup.solving});
  CheckResult result{std::move(name), verification.goals.size()};
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    std::string text = fmt::format("the true goal {} of `{}` is {}", goal.site.text,
                                   goal.site.item->name, goal.verdict_text);
    const bool misjudged = goal.verdict == Verdict::Failed || goal.verdict >= Verdict::Disputed;
    misjudged ? result.wrong(std::move(text)) : result.degraded(std::move(text));
  }
  for (const Diagnostic& diagnostic : verification.diagnostics) {
    if (diagnostic.proof || diagnostic.code == "W-NEAR-BUDGET") continue;
    result.wrong(fmt::format("{}: {}", diagnostic.node, diagnostic.message));
  }
  if (verification.goals.empty()) result.wrong("no goal was generated");
  return result;
}

CheckResult check_twins(const Setup& setup, const Module& functions) {
  CheckResult result{"false twins fail"};
  for (const ModulePtr& module : load_programs(setup.pipeline, "twins")) {
    const Verification verification = setup.pipeline.get<Verifier>().verify(
        module, {.solving = setup.solving, .explain = false, .quick = !setup.thorough});
    for (const Item* twin : specs_of(*module)) {
      ++result.cases;
      std::set<std::string> dupes = dupes_of(setup, *module, *twin, result);
      const bool fails = std::ranges::any_of(verification.goals, [&](const GoalResult& goal) {
        return goal.site.item == twin && goal.verdict != Verdict::Proved;
      });
      if (!fails && dupes.empty()) dupes.insert("the verifier");
      for (const std::string& dupe : dupes) {
        result.wrong(fmt::format("{} proves the false twin of `{}`", dupe, twin->name));
      }
    }
  }
  if (result.cases != specs_of(functions).size()) result.wrong("a function has lost its twin");
  return result;
}

// The verifier would refute these by running them, and never reach a strategy. So each is asked.
CheckResult check_strategies(const Setup& setup) {
  CheckResult result{"no strategy proves a near miss"};
  for (const ModulePtr& module : load_programs(setup.pipeline, "near-misses")) {
    for (const Item* item : module->own_items()) {
      if (item->postconditions.empty()) continue;
      ++result.cases;
      std::set<std::string> dupes;
      for (const Strategy strategy : {Strategy::Shallow, Strategy::Deep, Strategy::Unbounded}) {
        dupes.merge(dupes_of(setup, *module, *item, result, strategy));
      }
      if (module->subset() == Subset::Two) {
        dupes.merge(dupes_of(setup, *module, *item, result, Strategy::Algebraic));
      }
      for (const std::string& dupe : dupes) {
        result.wrong(fmt::format("{} proves `{}`, which is false", dupe, item->name));
      }
    }
  }
  return result;
}

// An item named `false_…` must not be proved, and the items that it uses must be.
CheckResult check_loopholes(const Setup& setup) {
  CheckResult result{"no rule of B17-2 has a loophole"};
  for (const ModulePtr& module : load_programs(setup.pipeline, "loopholes")) {
    const Verification verification = setup.pipeline.get<Verifier>().verify(
        module, {.solving = setup.solving, .explain = false, .quick = !setup.thorough});
    for (const Item* item : module->own_items()) {
      const bool fails = std::ranges::any_of(verification.goals, [&](const GoalResult& goal) {
        return goal.site.item == item && goal.verdict != Verdict::Proved;
      });
      if (!item->name.starts_with("false_")) {
        if (fails) result.degraded(fmt::format("`{}` is true, but not proved", item->name));
        continue;
      }
      ++result.cases;
      // The verifier stops at a run that refutes a goal, and so may never reach a strategy.
      std::set<std::string> dupes;
      for (const Strategy strategy :
           {Strategy::Plain, Strategy::Shallow, Strategy::Algebraic, Strategy::Deep}) {
        if (setup.thorough) dupes.merge(dupes_of(setup, *module, *item, result, strategy));
      }
      if (!fails && dupes.empty()) dupes.insert("the verifier");
      for (const std::string& dupe : dupes) {
        result.wrong(fmt::format("{} proves `{}`, which it must not", dupe, item->name));
      }
    }
  }
  return result;
}

CheckResult check_axioms(const Setup& setup) {
  const GoalGenerator& generator = setup.pipeline.get<GoalGenerator>();
  const std::vector<AxiomProbe> probes = generator.axiom_probes();
  CheckResult result{"the axioms are consistent", probes.size()};
  std::vector<const smt::Query*> queries;
  queries.reserve(probes.size());
  for (const AxiomProbe& probe : probes) queries.push_back(&probe.query);
  const auto provers = provers_of(setup, queries, result);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    for (const std::string& solver : provers[i]) {
      result.wrong(
          fmt::format("{} derives `false` from the axioms, at {}", solver, probes[i].name));
    }
  }
  for (const std::string& axiom : generator.false_axioms(1)) {
    result.wrong("small values break the axiom: " + axiom);
  }
  return result;
}

}  // namespace b17::selftest
