#include "diagnosis/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "diagnosis/advice.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kPlacesShown = 5;

std::vector<std::string> context_of(const Item& item) {
  std::vector<std::string> context{node_path(item.declaration)};
  if (item.def) context.push_back(node_path(item.def));
  std::set<std::string> others;
  for (const auto* mentions : {&item.spec_mentions, &item.impl_mentions}) {
    for (const Item* other : *mentions) {
      if (other != &item && other->kind != Kind::Data) others.insert(node_path(other->declaration));
    }
  }
  context.insert(context.end(), others.begin(), others.end());
  return context;
}

std::vector<std::string> dependents_of(const UnprovedGoal& unproved) {
  const GoalSet& goals = unproved.goals;
  std::vector<bool> assumes(goals.facts.size());
  const auto is_assumed_at = [&](FactId id) {
    return id != kNoFact && assumes[static_cast<std::size_t>(id)];
  };
  for (std::size_t i = 0; i < goals.facts.size(); ++i) {
    const Fact& fact = goals.facts[i];
    assumes[i] = is_assumed_at(fact.previous) ||
                 std::ranges::count(goals.bases[fact.basis].goals, unproved.index) != 0;
  }
  std::vector<std::string> ids;
  for (const Goal& goal : goals.goals) {
    const bool same_part = goal.site.node.item() == unproved.site().node.item();
    if (&goal != &unproved.goal() && same_part && is_assumed_at(goal.facts)) {
      ids.push_back(goal.site.id);
    }
  }
  return ids;
}

std::string status_of(const UnprovedGoal& unproved) {
  const Judgement& judgement = unproved.judgement;
  if (judgement.verdict == Verdict::Brittle) return "brittle";
  if (judgement.verdict == Verdict::Disputed) return "disputed";
  if (judgement.verdict == Verdict::Error) return "error";
  if (unproved.evidence.broken) return "refuted";
  return judgement.out_of_budget || judgement.stopped ? "out of budget" : "unproved";
}

std::vector<std::string> ids_of(const GoalSet& goals, const GoalIndexes& indexes) {
  std::vector<std::string> ids;
  ids.reserve(indexes.size());
  for (const std::uint32_t goal : indexes) ids.push_back(goals.goals[goal].site.id);
  return ids;
}

// Such as `POST at 4:3, BOUNDS at 5:9, and 7 more`.
std::string places_of(const GoalSet& goals, const GoalIndexes& indexes) {
  std::vector<std::string> places;
  std::optional<Family> last;
  for (const std::uint32_t goal : indexes) {
    if (places.size() == kPlacesShown) {
      places.push_back(fmt::format("and {} more", indexes.size() - kPlacesShown));
      break;
    }
    const GoalSite& site = goals.goals[goal].site;
    // All the POST goals of a lemma stand at one node, so only their clauses tell them apart.
    const bool is_at_clause = site.family == Family::Post && site.item->kind == Kind::Lemma;
    const auto position = (is_at_clause ? site.clause : site.node).position();
    const std::string family =
        last == site.family ? "" : fmt::format("{} at ", family_name(site.family));
    places.push_back(fmt::format("{}{}:{}", family, position.line, position.column));
    last = site.family;
  }
  return join(places, ", ");
}

void describe_same_cause(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  const GoalIndexes& others = unproved.same_cause;
  if (others.empty()) return;
  diagnostic.proof->same_cause = ids_of(unproved.goals, others);
  diagnostic.notes.push_back(
      fmt::format("{} unproved, probably for the same reason: {}",
                  count_of(others.size(), "more goal") + (others.size() == 1 ? " is" : " are"),
                  places_of(unproved.goals, others)));
}

void describe_part(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  const auto& part = unproved.explanation.failing_part;
  if (!part || part->text == unproved.site().text) return;
  diagnostic.proof->failing_part = part->text;
  if (!part->through.empty()) {
    diagnostic.notes.push_back(fmt::format("that part is in `{}`", join(part->through, "` > `")));
  }
}

}  // namespace

Diagnostic goal_diagnostic(const GoalSite& site, const std::string& verdict, std::string status) {
  const std::string_view family = family_name(site.family);
  Diagnostic diagnostic = diagnostic_at(site.node, fmt::format("E-PROOF-{}", family),
                                        fmt::format("the {} goal is {}", family, verdict));
  diagnostic.node = site.id;
  diagnostic.proof = ProofDetail{.goal = site.text,
                                 .verdict = verdict,
                                 .status = std::move(status),
                                 .context = context_of(*site.item)};
  return diagnostic;
}

Diagnostic diagnose(const UnprovedGoal& unproved) {
  const Judgement& judgement = unproved.judgement;
  const std::string status = status_of(unproved);
  Diagnostic diagnostic = goal_diagnostic(unproved.site(), verdict_text(judgement), status);
  diagnostic.proof->counterexample = unproved.evidence.counterexample;
  diagnostic.proof->dependents = dependents_of(unproved);
  diagnostic.proof->budget_used = judgement.units;
  describe_part(unproved, diagnostic);
  if (status == "brittle") {
    diagnostic.help = "the proof depends on luck: assert its steps, or move them into a lemma";
  } else if (status == "error") {
    diagnostic.help =
        "the solver is at fault, not the program: check the pipeline with `b17c selftest`";
  } else if (status == "disputed") {
    diagnostic.help = "one of these stages is unsound: find out which with `b17c selftest`";
  } else if (status == "refuted") {
    advise_on_refuted(unproved, diagnostic);
  } else if (!unproved.site().advice.empty()) {
    diagnostic.help = unproved.site().advice;
  } else if (unproved.is_proved_by_some) {
    diagnostic.help =
        "assert its steps for the other solvers, or change the `policy` of the stage `verifier` in "
        "the file given to `--pipeline`";
  } else if (status == "out of budget") {
    advise_on_budget(unproved, diagnostic);
  } else {
    advise_on_unproved(unproved, diagnostic);
  }
  if (status == "refuted" || status == "unproved" || status == "out of budget") {
    advise_on_steps(unproved, diagnostic);
  }
  if (!judgement.detail.empty() && status != "brittle" && status != "error") {
    diagnostic.notes.push_back(judgement.detail);
  }
  describe_same_cause(unproved, diagnostic);
  if (judgement.gave_up_early && unproved.effort == Effort::Quick) {
    diagnostic.proof->gave_up_early = true;
    diagnostic.notes.emplace_back("quick effort gave up on it early: `--effort full` tries harder");
  }
  return diagnostic;
}

void note_unpursued(const GoalSet& goals, const GoalIndexes& unpursued, bool for_lack_of_effort,
                    Diagnostic& diagnostic) {
  diagnostic.proof->not_pursued = ids_of(goals, unpursued);
  diagnostic.notes.push_back(fmt::format(
      "{} of `{}` {} not pursued once this one failed{}: {}",
      count_of(unpursued.size(), "other goal"), goals.item->short_name,
      unpursued.size() == 1 ? "was" : "were",
      for_lack_of_effort ? " (`--effort full` goes on)" : "", places_of(goals, unpursued)));
}

std::optional<Diagnostic> warn_of_costly_proofs(const GoalSet& goals,
                                                const std::vector<Judgement>& judgements) {
  GoalIndexes costly;
  for (std::uint32_t goal = 0; goal < judgements.size(); ++goal) {
    const Judgement& judgement = judgements[goal];
    if (judgement.verdict == Verdict::Proved && judgement.proof_budget != 0 &&
        judgement.proof_units > judgement.proof_budget / 2) {
      costly.push_back(goal);
    }
  }
  if (costly.empty()) return std::nullopt;
  const GoalSite& site = goals.goals[costly.front()].site;
  const Judgement& judgement = judgements[costly.front()];
  Diagnostic warning = diagnostic_at(
      site.node, "W-NEAR-BUDGET",
      fmt::format("the proof of the {} goal needed over half of its budget: {} of {} units",
                  family_name(site.family), judgement.proof_units, judgement.proof_budget),
      "a small edit may break it: assert its steps, or move them into a lemma");
  warning.severity = Severity::Warning;
  warning.node = site.id;
  costly.erase(costly.begin());
  if (!costly.empty()) {
    warning.notes.push_back(fmt::format("so did {}: {}", count_of(costly.size(), "other proof"),
                                        places_of(goals, costly)));
  }
  return warning;
}

Diagnostic failed_retrial(const GoalResult& goal) {
  Diagnostic diagnostic = goal_diagnostic(goal.site, goal.verdict_text,
                                          goal.verdict == Verdict::Error ? "error" : "disputed");
  diagnostic.help =
      "this happened when it was tried again for the closure: run `b17c selftest` on the pipeline";
  return diagnostic;
}

Diagnostic unproved_dependency(const Tree& user, const Item& used) {
  return diagnostic_at(view::Module(user.root()).name, "E-USES",
                       fmt::format("this module rests on `{}`, which is not proved", used.name),
                       fmt::format("mend {} first", used.declaration.tree().source()->name));
}

Diagnostic missing_def(const Item& spec) {
  const bool is_infix = spec.declaration.tree().spelling() == Spelling::Infix;
  return diagnostic_at(spec.declaration, "E-NO-DEF",
                       fmt::format("the spec `{}` has no def", spec.short_name),
                       is_infix ? fmt::format("add `def {} {{ ... }}`", spec.short_name)
                                : fmt::format("add `(def {} (body ...))`", spec.short_name));
}

}  // namespace b17::verifier
