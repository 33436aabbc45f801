#include "mutation/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/mutations.hpp"
#include "b17/kit/spelling.hpp"
#include "examples/examples.hpp"

namespace b17::spec {
namespace {

// A mutant that takes this much longer than the def is left to the verifier.
constexpr std::uint64_t kStepFactor = 20;
constexpr std::uint64_t kSpareSteps = 20'000;
constexpr std::size_t kMostLimits = 5;

struct Test {
  Values input;
  Trace plain;                      // the def's run
  std::uint64_t checked_steps = 0;  // what it takes with contracts checked; 0 if too many
};

bool behaves_alike(const Trace& one, const Trace& other) {
  return one.outcome == other.outcome && one.results == other.results &&
         one.printed == other.printed;
}

std::string behaviour(const Subject& subject, const Trace& trace) {
  std::string text;
  for (const std::int64_t number : trace.printed) text += fmt::format("print {}; ", number);
  return text + subject.outcome_text(trace);
}

// Nothing if the def verifies. A goal that was given up early is the last choice, as it may be
// true.
std::optional<GoalResult> unproved_goal(Subject& subject, b17::Effort effort) {
  const Verification verification =
      subject.verify(subject.module(), {.items = std::vector{&subject.item()},
                                        .explain = false,
                                        .effort = effort,
                                        .every_goal = false});
  std::optional<GoalResult> given_up;
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    if (!goal.gave_up_early) return goal;
    if (!given_up) given_up = goal;
  }
  return given_up;
}

// One mutant, ready to run.
class Mutant {
 public:
  Mutant(Subject& original, const ModulePtr& module, const std::vector<Test>& tests)
      : original_(original),
        subject_(original.pipeline(), module, *module->find(original.item().name),
                 original.solving()),
        tests_(tests) {}

  void judge(json::object& entry) {
    if (!kill_by_test(entry) && !kill_by_verifier(entry)) {
      entry["killed"] = nullptr;
      entry["differs_at"] = nullptr;
      entry["tests"] = tests_.size();
      if (auto difference = first_difference(false)) {
        entry["differs_at"] = difference->at("input");
        entry["original"] = difference->at("original");
        entry["mutant"] = difference->at("mutant");
      }
    } else if (may_pass_spec(entry.at("family"))) {
      // The def's own invariants may be all that stands in its way, and nobody signs those.
      if (auto difference = first_difference(true)) entry["passes_spec"] = std::move(*difference);
    }
  }

 private:
  // After a goal or a check of this family has failed.
  bool may_pass_spec(const json::value& family) const {
    return family != "COST" && (family != "POST" || !original_.item().promises.empty());
  }

  std::optional<Trace> run(const Test& test, bool check) {
    const std::uint64_t steps = check ? test.checked_steps : test.plain.steps;
    try {
      return subject_.program().run(subject_.item(), test.input,
                                    {.check = check,
                                     .max_steps = kStepFactor * steps + kSpareSteps,
                                     .cancel = subject_.solving().cancel,
                                     .count_cost = static_cast<bool>(subject_.item().cost)});
    } catch (const UsageError&) {
      return std::nullopt;  // it reached a spec with no def
    }
  }

  bool kill_by_test(json::object& entry) {
    std::size_t limits = 0;
    for (const Test& test : tests_) {
      const std::optional<Trace> trace = run(test, test.checked_steps > 0);
      if (!trace || trace->outcome == Outcome::Ok || trace->outcome == Outcome::Panic) continue;
      if (trace->outcome == Outcome::Limit) {
        if (++limits == kMostLimits) break;
        continue;
      }
      const Check& broken = trace->failure;
      entry["killed"] = "test";
      entry["goal"] = broken.clause.empty() ? broken.node : broken.node + " " + broken.clause;
      entry["family"] = family_name(broken.family);
      entry["input"] = original_.input_terms(test.input);
      entry["outcome"] = subject_.outcome_text(*trace);
      return true;
    }
    return false;
  }

  bool kill_by_verifier(json::object& entry) {
    std::optional<GoalResult> goal = unproved_goal(subject_, b17::Effort::Quick);
    bool gave_up_early = goal && goal->gave_up_early;
    // If this one verifies it is a finding, which must not be lost for want of effort.
    if (gave_up_early && first_difference(true)) {
      goal = unproved_goal(subject_, b17::Effort::Full);
      gave_up_early = false;
    }
    if (!goal) return false;
    entry["killed"] = "verifier";
    entry["goal"] = goal->site.id;
    entry["family"] = family_name(goal->site.family);
    entry["verdict"] = goal->verdict_text;
    if (gave_up_early) entry["gave_up_early"] = true;
    return true;
  }

  // With `must_pass`, nothing unless the mutant decidedly meets the spec on every test.
  std::optional<json::object> first_difference(bool must_pass) {
    std::optional<json::object> first;
    for (const Test& test : tests_) {
      const std::optional<Trace> trace = run(test, false);
      const bool ended = trace && trace->outcome != Outcome::Limit;
      const bool is_too_slow = ended && trace->cost_bound && trace->cost > trace->cost_bound;
      if (must_pass && is_too_slow) return std::nullopt;
      if (ended && behaves_alike(*trace, test.plain)) continue;
      if (must_pass && (!ended || trace->outcome != Outcome::Ok ||
                        original_.allows(test.input, trace->results) != Truth::True)) {
        return std::nullopt;
      }
      if (!ended || first) continue;
      first = {{"input", original_.input_terms(test.input)},
               {"original", behaviour(original_, test.plain)},
               {"mutant", behaviour(subject_, *trace)}};
    }
    return first;
  }

  Subject& original_;
  Subject subject_;
  const std::vector<Test>& tests_;
};

void require_verified_def(Subject& subject) {
  const Item& spec = subject.item();
  if (spec.origin != Origin::Own || !spec.def) {
    throw NoVerifiedDef(fmt::format("mutants are made from a def, and module {} has none for `{}`",
                                    subject.module()->name(), spec.name));
  }
  if (const std::optional<GoalResult> goal = unproved_goal(subject, b17::Effort::Full)) {
    throw NoVerifiedDef(fmt::format("mutants need a def that verifies, and the {} goal at {} is {}",
                                    family_name(goal->site.family), goal->site.id,
                                    goal->verdict_text));
  }
}

std::vector<Test> tests_for(Subject& subject) {
  std::vector<Test> tests;
  for (Values& input : sample_inputs(subject, true)) {
    std::optional<Trace> plain = subject.run(input);
    if (!plain || plain->outcome == Outcome::Limit) continue;
    const Trace checked = subject.program().run(
        subject.item(), input, {.check = true, .cancel = subject.solving().cancel});
    const std::uint64_t steps = checked.outcome == Outcome::Limit ? 0 : checked.steps;
    tests.push_back({std::move(input), std::move(*plain), steps});
  }
  return tests;
}

}  // namespace

json::array mutants(Subject& subject, const std::function<void(const json::object&)>& on_judged) {
  require_verified_def(subject);
  const Module& module = *subject.module();
  const std::vector<Test> tests = tests_for(subject);
  std::set<std::string> seen{subject.item().impl_hash};
  json::array entries;
  for (const Mutation& mutation : mutations_of(module, subject.item())) {
    const Checked variant = check_mutant(subject.pipeline(), module, mutation);
    if (!variant.module) continue;
    if (!seen.insert(variant.module->find(subject.item().name)->impl_hash).second) continue;
    const std::string path = node_path(mutation.node);
    json::object entry{{"change", show(mutation.node) + " -> " +
                                      show(mutation.replacement, module.tree().spelling())},
                       {"path", path.substr(path.find('/') + 1)},
                       {"line", mutation.node.position().line}};
    Mutant(subject, variant.module, tests).judge(entry);
    if (on_judged) on_judged(entry);
    entries.push_back(std::move(entry));
  }
  return entries;
}

bool is_differing_survivor(const json::value& mutant) {
  return mutant.at("killed").is_null() && !mutant.at("differs_at").is_null();
}

}  // namespace b17::spec
