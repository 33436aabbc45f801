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
#include "diagnosis/loop_hints.hpp"

namespace b17::verifier {
namespace {

std::vector<std::string> context_of(const Item& item) {
  const auto label = [](Kind kind, std::string_view name) {
    return fmt::format("{} {}", keyword(kind), name);
  };
  std::vector<std::string> context{label(item.kind, item.name)};
  if (item.def) context.push_back(label(Kind::Def, item.name));
  std::set<std::string> others;
  for (const auto* mentions : {&item.spec_mentions, &item.impl_mentions}) {
    for (const Item* other : *mentions) {
      if (other != &item && other->kind != Kind::Data)
        others.insert(label(other->kind, other->name));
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

// The last spec whose `ensures` the goal may assume.
const Item* last_callee(const UnprovedGoal& unproved) {
  const GoalSet& goals = unproved.goals;
  for (FactId id = unproved.goal().facts; id != kNoFact;) {
    const Fact& fact = goals.facts[static_cast<std::size_t>(id)];
    const Item* callee = goals.bases[fact.basis].item;
    if (callee != nullptr && callee->kind == Kind::Spec) return callee;
    id = fact.previous;
  }
  return nullptr;
}

std::string help_for_refuted(const GoalSite& site) {
  const bool in_code = site.node.item().kind() == Kind::Def;
  if (site.family == Family::InvEntry || site.family == Family::InvKeep) {
    return "the invariant is false for this input: mend it or the code";
  }
  if (site.family == Family::Term) return "the measure fails for this input: mend it or the code";
  if (site.family == Family::Assert) return "this is false for this input: mend it or the code";
  if (in_code && (site.runtime || site.family == Family::Post)) {
    return "the code is wrong for this input: mend it";
  }
  if (site.family == Family::Post) return "the lemma is false for this input: add a `requires`";
  return "this is undefined for this input: guard it with a condition that comes first";
}

std::string what_is_lacking(const UnprovedGoal& unproved) {
  if (!unproved.explanation.forgotten.empty()) return "strengthen the loop's invariants";
  if (const Item* callee = last_callee(unproved)) {
    return fmt::format("strengthen what `{}` ensures, or add an assert or a lemma", callee->name);
  }
  if (unproved.site().item->kind == Kind::Lemma) {
    return "add an assert, or call a lemma (this one, for induction)";
  }
  return "add a guard, an assert or a lemma call before it";
}

void describe_unproved(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  const Evidence& evidence = unproved.evidence;
  const std::string& part = diagnostic.proof->failing_part;
  const LoopHint hint = loop_hint(unproved.module, unproved.site(), unproved.explanation.forgotten,
                                  part.empty() ? unproved.site().text : part);
  if (!hint.note.empty()) diagnostic.notes.push_back(hint.note);
  const std::string remedy = hint.help.empty() ? what_is_lacking(unproved) : hint.help;
  if (evidence.other_faults) {
    diagnostic.help = "runs break another goal: mend that first, then " + remedy;
  } else if (evidence.clean_runs > 0) {
    diagnostic.help = "no run fails, so the proof lacks something: " + remedy;
  } else {
    diagnostic.help = "it is false or lacks a fact: " + remedy;
  }
}

void describe_budget(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  if (unproved.judgement.stopped) {
    diagnostic.help = "split it with asserts, or raise the verifier's `timeout` or `memory`";
    return;
  }
  describe_unproved(unproved, diagnostic);
  std::vector<std::string> busiest;
  busiest.reserve(unproved.explanation.busiest.size());
  for (const auto& [name, count] : unproved.explanation.busiest) {
    busiest.push_back(fmt::format("{} ({} instances)", name, count));
  }
  if (!busiest.empty()) diagnostic.notes.push_back("the budget went on " + join(busiest, ", "));
  diagnostic.help = unproved.explanation.every_part_proves
                        ? "each conjunct proves by itself, with its predicates unfolded: assert "
                          "them one by one before this"
                        : "the search ran away: assert the step that it needs, or move that step "
                          "into a lemma with fewer quantified facts";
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
    diagnostic.help = "the solver is at fault, not the program: check the pipeline with `selftest`";
  } else if (status == "disputed") {
    diagnostic.help = "one of these stages is unsound: find out which with `selftest`";
  } else if (status == "refuted") {
    diagnostic.help = help_for_refuted(unproved.site());
    if (!unproved.evidence.counterexample->reproduced.value_or(false)) {
      diagnostic.notes.emplace_back("`run --check` leaves this quantifier undecided");
    }
  } else if (status == "out of budget") {
    describe_budget(unproved, diagnostic);
  } else {
    describe_unproved(unproved, diagnostic);
  }
  if (!judgement.detail.empty() && status != "brittle" && status != "error") {
    diagnostic.notes.push_back(judgement.detail);
  }
  return diagnostic;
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
  return diagnostic_at(spec.declaration, "E-NO-DEF",
                       fmt::format("the spec `{}` has no def", spec.name),
                       fmt::format("add `(def {} (body ...))`", spec.name));
}

}  // namespace b17::verifier
