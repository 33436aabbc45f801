#include "diagnosis/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "cache/mentions.hpp"
#include "diagnosis/cost_hints.hpp"
#include "diagnosis/data_flow.hpp"
#include "diagnosis/loop_hints.hpp"
#include "diagnosis/search_hints.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kLongestQuantifier = 70;
constexpr std::string_view kAssertTheParts =
    "each conjunct proves by itself, with its predicates unfolded: assert them one by one before "
    "this";

// As in Python's `s[-1]` and `s[-1 - i]`.
bool has_negative_index(Term read) {
  return read.kind() == Kind::Idx && view::Binary(read).right.written().starts_with('-');
}

std::string help_for_refuted(const UnprovedGoal& unproved) {
  const GoalSite& site = unproved.site();
  const bool in_code = site.node.item().kind() == Kind::Def || site.item->is_pure;
  if (site.family == Family::Panic) {
    return "it panics for this input, which `panics` doesn't allow: mend the code, or widen that "
           "clause";
  }
  if (site.family == Family::Cost) {
    return "it takes more steps on this input than `cost` allows, as `run --steps` shows: use a "
           "faster method, or raise the bound";
  }
  if (site.family == Family::InvEntry || site.family == Family::InvKeep) {
    return "the invariant is false for this input: mend it or the code, or add a `requires`";
  }
  if (site.family == Family::Bounds && has_negative_index(site.node)) {
    return "no index counts from the end: the last element of `s` is at its length less 1";
  }
  if (site.family == Family::Term) return "the measure fails for this input: mend it or the code";
  if (site.family == Family::Assert) {
    return fmt::format("this is false for this input: mend it{}, or add a `requires`",
                       in_code ? " or the code" : "");
  }
  if (site.family == Family::Post) {
    if (!in_code) {
      return fmt::format("the {} is false for this input: mend it, or add a `requires`",
                         site.item->kind == Kind::Lemma ? "lemma" : "`ensures`");
    }
    if (!unproved.same_cause.empty()) {
      return "this `ensures` fails at several returns: check the clause first, and then the code";
    }
  }
  if (in_code && (site.runtime || site.family == Family::Post)) {
    return "the code is wrong for this input: mend it, or rule the input out with a `requires`";
  }
  return "this is undefined for this input: guard it with a condition that comes first";
}

std::vector<const Item*> applied_in(const Module& module, const std::vector<Term>& terms) {
  std::vector<const Item*> applied;
  for (const Term term : terms) {
    walk(term, [&](Term each) {
      if (each.kind() == Kind::Apply) applied.push_back(module.meaning(each).item);
    });
  }
  return applied;
}

// The first recursive ghost-fn that these terms apply, directly or not, and that `reader` can name.
const Item* recursion_in(const Module& module, const Item& reader, const std::vector<Term>& terms) {
  std::vector<const Item*> applied = applied_in(module, terms);
  for (const Item* item : reached_from(applied)) applied.push_back(item);
  const auto found = std::ranges::find_if(applied, [&](const Item* item) {
    return item->kind == Kind::GhostFn && item->recursive &&
           (item->is_public || item->module == reader.module);
  });
  return found == applied.end() ? nullptr : *found;
}

// The first opaque function that these terms apply themselves, and that the item never reveals. One
// that lies deeper is mostly hidden for good reason.
const Item* hidden_in(const Module& module, const Item& item, const std::vector<Term>& terms) {
  std::vector<const Item*> applied = applied_in(module, terms);
  if (item.body) {
    walk(item.body, [&](Term term) {
      if (term.kind() != Kind::Reveal) return;
      for (const Term name : term.operands()) std::erase(applied, module.meaning(name).item);
    });
  }
  const auto found = std::ranges::find_if(applied, [&](const Item* each) {
    return each->kind == Kind::GhostFn && each->is_opaque && each != &item && !each->is_std();
  });
  return found == applied.end() ? nullptr : *found;
}

bool is_nonlinear(const Module& module, const std::vector<Term>& terms) {
  bool found = false;
  const auto note = [&](Term term) {
    if (!is_one_of(term.kind(), Kind::Multiply, Kind::Divide, Kind::Remainder)) return;
    const auto [left, right] = view::Binary(term);
    const auto is_constant = [&](Term side) {
      return side.kind() == Kind::Integer ||
             (side.kind() == Kind::Apply && constant_value(module, side));
    };
    found |= !is_constant(right) && (term.kind() != Kind::Multiply || !is_constant(left));
  };
  for (const Term term : terms) walk(term, note);
  return found;
}

bool equates_sequences(const Module& module, const std::vector<Term>& terms) {
  bool found = false;
  const auto note = [&](Term term) {
    found |= term.kind() == Kind::Equal && module.type_of(view::Binary(term).left).is_sequence();
  };
  for (const Term term : terms) walk(term, note);
  return found;
}

// What a goal's claim is made of, which says where a missing fact would have to come from.
struct Ingredients {
  explicit Ingredients(const UnprovedGoal& unproved) {
    const GoalSite& site = unproved.site();
    const DataFlow flow(unproved.module, *site.item);
    // A lemma's POST goal may stand at the whole lemma.
    const bool is_at_exit =
        site.family == Family::Post || (site.family == Family::Cost && site.clause);
    if (!is_at_exit || site.node.kind() == Kind::Return) claim.push_back(site.node);
    if (is_at_exit) claim.push_back(site.clause);
    const VariableSet variables = flow.flowing_into(claim);
    if (site.family == Family::Pre && site.clause) claim.push_back(site.clause);
    callee = flow.last_callee(variables);
    for (const Term term : claim) {
      walk(term, [&](Term each) {
        const bool is_the_call = each == site.node && site.family == Family::Pre;
        if (const Item* spec = is_the_call ? nullptr : spec_called_by(unproved.module, each))
          callee = spec;
      });
    }
    for (const Forgotten& each : unproved.explanation.forgotten) {
      if (!variables.contains(each.variable)) continue;
      is_written_in_a_loop = true;
      if (!is_loop(each.loop.kind())) continue;
      for (const Term invariant : view::While(each.loop).invariants) {
        if (variables_in(unproved.module, invariant).contains(each.variable)) {
          invariants.push_back(invariant);
        }
      }
    }
  }

  std::vector<Term> claim;
  std::vector<Term> invariants;  // that name a variable of the claim
  const Item* callee = nullptr;  // whose result the claim is about
  bool is_written_in_a_loop = false;
};

std::string lemma_about(const Item& recursive, const Item& item) {
  if (item.kind == Kind::Lemma && !item.recursive) {
    return fmt::format(
        "a fact about the recursive `{}` takes induction: let this lemma call itself on smaller "
        "arguments under a `decreases`, or call another lemma",
        name_for(item, recursive));
  }
  return fmt::format(
      "state what it needs of the recursive `{}` in a lemma, by induction if need be, and call "
      "that before this",
      name_for(item, recursive));
}

LoopHint what_is_lacking(const UnprovedGoal& unproved, std::string_view claim_text) {
  const GoalSite& site = unproved.site();
  const Module& module = unproved.module;
  const std::vector<Forgotten>& forgotten = unproved.explanation.forgotten;
  const Ingredients parts(unproved);
  std::vector<Term> known = parts.claim;
  std::ranges::copy(site.item->preconditions, std::back_inserter(known));
  if (site.family == Family::Pre && site.node.kind() == Kind::Apply && !site.clause) {
    std::ranges::copy(module.meaning(site.node).item->preconditions, std::back_inserter(known));
  }
  if (const Item* hidden = hidden_in(module, *site.item, known)) {
    return {.help =
                fmt::format("`{0}` is opaque: `reveal {0};` before this, or call a lemma about it",
                            name_for(*site.item, *hidden))};
  }
  LoopHint hint = loop_hint(module, site, forgotten, claim_text);
  if (!hint.help.empty()) return hint;
  if (auto search = search_hint(module, site, parts.claim)) return *std::move(search);

  if (parts.is_written_in_a_loop) {
    const Item* recursive = recursion_in(module, *site.item, parts.invariants);
    if (recursive != nullptr && !hint.lacks_invariant) {
      hint.help = lemma_about(*recursive, *site.item) + "; failing that, add an invariant";
    } else if (hint.lacks_invariant) {
      hint.help = "say in an invariant what the loop keeps true of it";
    } else {
      hint.help =
          "if it doesn't follow from the loop's invariants, add one; if it does, call a lemma for "
          "the step; and if it fails for huge inputs, add a `requires`";
    }
    return hint;
  }
  const Item* recursive = recursion_in(module, *site.item, parts.claim);
  const Item* callee = parts.callee;
  if (callee != nullptr && (recursive == nullptr ||
                            recursion_in(module, *site.item, callee->postconditions) == nullptr)) {
    const std::string_view name = name_for(*site.item, *callee);
    if (callee->is_std()) {
      return {.help = fmt::format("only what `{}` ensures is known of it: read its contract with "
                                  "`b17c doc {}`, and add an assert or a lemma",
                                  name, callee->module)};
    }
    return {.help = fmt::format("strengthen what `{}` ensures, or add an assert or a lemma", name)};
  }
  // That a loop has ended, or has got this far, may be the very reason why a clause holds.
  const bool may_rest_on_loop = !forgotten.empty() && !site.runtime;
  const std::string or_invariant =
      may_rest_on_loop ? "; if it rests on what a loop found, say that in an invariant" : "";
  if (!may_rest_on_loop) hint.note.clear();
  if (recursive != nullptr) {
    hint.help = lemma_about(*recursive, *site.item);
  } else if (equates_sequences(module, parts.claim)) {
    hint.help =
        "show that the lengths are equal, and the elements at any index in a lemma that takes the "
        "index; or add a `requires`";
  } else if (is_nonlinear(module, parts.claim)) {
    hint.help = "put its nonlinear step in a small lemma, or add a `requires`";
  } else if (site.item->kind == Kind::Lemma) {
    hint.help = "assert its steps, call a lemma, or add a `requires`";
  } else {
    hint.help = "add a `requires` or a guard, or an assert or a lemma call before it";
  }
  hint.help += or_invariant;
  return hint;
}

std::string bound_by_requires(const std::vector<const Variable*>& parameters) {
  std::vector<std::string> sizes;
  sizes.reserve(parameters.size());
  for (const Variable* parameter : parameters) {
    const build::Node name = build::variable(parameter->name);
    const build::Node size = parameter->type.is_sequence() ? build::length(name) : name;
    sizes.push_back(fmt::format("`{}`", show(size, parameter->declaration.tree().spelling())));
  }
  const bool is_one = sizes.size() == 1;
  return fmt::format(
      "it is proved where {} {} small, so only huge inputs are in doubt: bound {} with a "
      "`requires`, or test for them in the code",
      join(sizes, ", "), is_one ? "is" : "are", is_one ? "it" : "them");
}

std::string in_users_terms(const BusyQuantifier& quantifier, const Item& reader) {
  if (quantifier.defined != nullptr) {
    return fmt::format("the {} of `{}`", quantifier.is_contract ? "contract" : "definition",
                       name_for(reader, *quantifier.defined));
  }
  if (!quantifier.written) return fmt::format("the built-in law \"{}\"", quantifier.name);
  return fmt::format("`{}` at {}", shorten(show(quantifier.written), kLongestQuantifier),
                     quantifier.name);
}

std::string help_for_runaway(const UnprovedGoal& unproved) {
  const std::vector<BusyQuantifier>& busiest = unproved.explanation.busiest;
  // Each unfolding of a recursive definition feeds the quantifiers beside it.
  auto looped = std::ranges::find_if(busiest, [](const BusyQuantifier& each) {
    return each.is_the_users() && each.defined != nullptr && each.defined->recursive;
  });
  if (looped == busiest.end())
    looped = std::ranges::find_if(busiest, &BusyQuantifier::is_the_users);
  if (looped == busiest.end()) {
    return is_nonlinear(unproved.module, Ingredients(unproved).claim)
               ? "the search ran away in nonlinear arithmetic: prove that step in a small lemma"
               : "the search ran away: assert the step that it needs, or move that step into a "
                 "lemma that is given only the facts for it";
  }
  if (looped->written) {
    return fmt::format(
        "the `{}` on line {} was used again and again: assert the instances that this goal needs, "
        "and prove the goal from just those in a lemma that doesn't require the quantifier",
        keyword(looped->written.kind()), looped->written.position().line);
  }
  return fmt::format(
      "`{0}` was unfolded again and again: prove this step in a lemma that {1}, and call that",
      name_for(*unproved.site().item, *looped->defined),
      looped->defined->recursive ? "goes by induction, or that takes a plain variable for its value"
                                 : "is about one application of it");
}

// A long value is cut short where it is shown, and its length is what matters to a count.
void note_lengths(const Counterexample& example, Diagnostic& diagnostic) {
  constexpr std::size_t kEasilyCounted = 8;
  std::vector<std::string> lengths;
  for (std::size_t at = 0; at < example.values.size(); ++at) {
    const Value& value = example.values[at];
    if (value.shape() != Value::Shape::Sequence || value.parts().size() <= kEasilyCounted) continue;
    lengths.push_back(fmt::format("`{}` has {} elements", example.names[at], value.parts().size()));
  }
  if (!lengths.empty()) diagnostic.notes.push_back(join(lengths, ", "));
}

}  // namespace

void advise_on_refuted(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  diagnostic.help = help_for_refuted(unproved);
  if (!unproved.evidence.counterexample->reproduced.value_or(false)) {
    diagnostic.notes.emplace_back("`run --check` leaves this quantifier undecided");
  }
}

void advise_on_unproved(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  if (unproved.site().guess && unproved.site().family == Family::Term) {
    diagnostic.help =
        "no measure is written, and none that was guessed could be proved to fall: check that it "
        "ends, and say what falls with `decreases`";
    return;
  }
  if (unproved.explanation.every_part_proves) {
    diagnostic.help = kAssertTheParts;
    return;
  }
  if (!unproved.explanation.unbounded.empty()) {
    diagnostic.help = bound_by_requires(unproved.explanation.unbounded);
    return;
  }
  const std::string& part = diagnostic.proof->failing_part;
  const LoopHint hint = what_is_lacking(unproved, part.empty() ? unproved.site().text : part);
  if (!hint.note.empty()) diagnostic.notes.push_back(hint.note);
  if (unproved.evidence.other_faults) {
    diagnostic.help = "runs break another goal: mend that first, then " + hint.help;
  } else if (unproved.evidence.clean_runs > 0) {
    diagnostic.help = "no run fails, so a fact may be missing: " + hint.help;
  } else {
    diagnostic.help = "it is false or lacks a fact: " + hint.help;
  }
}

void advise_on_steps(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  const GoalSite& site = unproved.site();
  const bool is_broken = unproved.evidence.broken;
  if (!unproved.wants_explanation || !is_about_steps(site)) return;
  if (is_broken) note_lengths(*unproved.evidence.counterexample, diagnostic);
  if (is_broken && site.family == Family::Cost) return;
  if (!is_broken && !unproved.evidence.growth.empty()) {
    diagnostic.notes = {unproved.evidence.growth};
    diagnostic.help =
        "the bound is probably false for inputs too large to try: use a faster method, or raise it";
    return;
  }
  CostHint hint = cost_hint(unproved.runner, unproved.goals, unproved.index, is_broken);
  // What was said of the goal's variables is beside the point once the count is known to be lost.
  if (!hint.help.empty() && !is_broken) diagnostic.notes.clear();
  std::ranges::move(hint.notes, std::back_inserter(diagnostic.notes));
  if (hint.help.empty()) return;
  if (is_broken) {
    diagnostic.help = std::move(hint.help);
  } else {
    diagnostic.help =
        (unproved.evidence.clean_runs > 0 ? "no run that was tried takes too many steps, so "
                                          : "") +
        hint.help;
  }
}

void advise_on_budget(const UnprovedGoal& unproved, Diagnostic& diagnostic) {
  const Explanation& explanation = unproved.explanation;
  for (const BusyQuantifier& quantifier : explanation.busiest) {
    diagnostic.notes.push_back(fmt::format("the budget went on {}: {} instances",
                                           in_users_terms(quantifier, *unproved.site().item),
                                           quantifier.instances));
  }
  if (unproved.judgement.stopped) {
    diagnostic.help = help_for_runaway(unproved) +
                      "; or raise `timeout` or `memory` in a file for `--pipeline`: "
                      "`{extends: default, stages: [{use: verifier, with: {timeout: 600}}]}`";
    return;
  }
  advise_on_unproved(unproved, diagnostic);
  if (explanation.every_part_proves || !explanation.unbounded.empty()) return;
  // A solver also runs away on a goal that doesn't follow, so a missing fact is still a suspect.
  diagnostic.notes.push_back(diagnostic.help);
  diagnostic.help = help_for_runaway(unproved);
}

}  // namespace b17::verifier
