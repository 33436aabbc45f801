#include "cost/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "b17/kit/edits.hpp"
#include "b17/kit/loop_view.hpp"
#include "b17/kit/repairs.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "cost/progress.hpp"

namespace b17::agent::cost {
namespace {

// Each proves the def again, at quick effort.
constexpr std::size_t kMostTrialsToFind = 24;
constexpr std::size_t kMostTrials = 40;
constexpr std::size_t kMostSketches = 200;
constexpr std::size_t kLongestGoal = 120;

// A slice keeps its length, so a bound can do without `old` there.
Node tidied(const Module& module, const Node& claim) {
  return rewritten(claim, [&](const Node& each) {
    if (each.kind() != Kind::Len || operand(each).kind() != Kind::Old) return Node();
    const Node& slice = operand(operand(each));
    const Type type = type_of(module, slice);
    return type && type.kind() == TypeKind::Slice ? build::length(slice) : Node();
  });
}

std::vector<Splice> splices_for(const Item& item, const Finding& finding) {
  std::vector<Splice> splices;
  if (finding.bound) {
    splices.push_back(item.cost
                          ? build::splice_for(item.cost, finding.bound)
                          : add_clause(item.declaration, build::unary(Kind::Cost, finding.bound)));
  }
  for (const Term loop : invariants::loops_of(item)) {
    build::Nodes claims;
    for (const Claim& claim : finding.claims) {
      if (claim.loop != loop) continue;
      claims.push_back(claim.invariant);
      if (claim.snapshot) splices.push_back(add_before(loop, {claim.snapshot}));
    }
    if (!claims.empty()) splices.push_back(add_clause(loop, build::form(Kind::Invariant, claims)));
    const Term index = Loop(loop).index;
    if (!index || index.kind() != Kind::Wildcard) continue;
    const Node name = invariants::index_of(item, loop);
    const bool is_used = std::ranges::any_of(finding.claims, [&](const Claim& claim) {
      const Path path{name.spelling()};
      return is_within(claim.loop, loop) &&
             (reads(claim.invariant, path) || (claim.snapshot && reads(claim.snapshot, path)));
    });
    // In `for x in s` the index has no text.
    const Span& span = index.span();
    if (is_used)
      splices.push_back(
          {span.begin, span.end, name.spelling() + (span.begin == span.end ? ", " : "")});
  }
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  return splices;
}

// Edits quote what they change, and two quotes in one item could overlap. So each item gets one.
std::vector<Edit> edits_for(const Item& item, const Finding& finding) {
  const Source& source = *item.declaration.tree().source();
  const Span apart =
      item.def && item.def.span().begin != item.declaration.span().begin ? item.def.span() : Span();
  std::map<bool, Splice> by_item;
  for (const Splice& splice : splices_for(item, finding)) {
    const bool is_in_def = apart.begin <= splice.begin && splice.begin < apart.end;
    Splice& whole =
        by_item.try_emplace(is_in_def, Splice{splice.begin, splice.begin, {}}).first->second;
    if (splice.begin < whole.end) throw EditRefused("two changes overlap");
    whole.text += source.text.substr(whole.end, splice.begin - whole.end) + splice.text;
    whole.end = splice.end;
  }
  std::vector<Edit> edits;
  edits.reserve(by_item.size());
  for (const auto& [is_in_def, splice] : by_item) edits.push_back(edit_for_splice(source, splice));
  return edits;
}

// Which of the claims a goal of the edited item is about. They come last among the invariants.
std::optional<std::size_t> claim_at(const GoalSite& site, const Item& original,
                                    const std::vector<Claim>& claims) {
  const std::vector<Term> loops = invariants::loops_of(original);
  const std::vector<Term> edited = invariants::loops_of(*site.item);
  for (std::size_t at = 0; at < loops.size(); ++at) {
    const std::vector<Term> invariants = Loop(edited.at(at)).invariants;
    std::size_t place = Loop(loops[at]).invariants.size();
    for (std::size_t claim = 0; claim < claims.size(); ++claim) {
      if (claims[claim].loop == loops[at] && is_within(site.node, invariants.at(place++)))
        return claim;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_about_steps(const GoalSite& site) {
  const bool is_claim = site.family == Family::InvEntry || site.family == Family::InvKeep ||
                        site.family == Family::Assert;
  return site.family == Family::Cost ||
         (is_claim && !site.guess && holds(build::copy(site.node), [](const Node& each) {
            return each.kind() == Kind::Steps;
          }));
}

std::vector<Node> Search::bounds_in(const Sketch& sketch) const {
  std::vector<Node> bounds;
  if (!sketch.bound) return bounds;
  for (const Polynomial& bound : item_.recursive ? recursive_bounds(module_, item_, *sketch.bound)
                                                 : std::vector{*sketch.bound}) {
    bounds.push_back(item_.effects.panic ? bound.term() : tidied(module_, bound.term()));
  }
  return bounds;
}

std::optional<Finding> Search::find(bool wants_bound) {
  Choices choices;
  for (std::size_t sketches = 0; sketches < kMostSketches; ++sketches) {
    Sketch guess = sketch(module_, item_, choices);
    for (Claim& claim : guess.claims) claim.invariant = tidied(module_, claim.invariant);
    const std::vector<Node> bounds = wants_bound ? bounds_in(guess) : std::vector<Node>(1);
    if (bounds.empty() && obstacle_.empty()) {
      obstacle_ =
          guess.bound ? "no parameter is seen to shrink as it calls itself" : guess.obstacle;
    }
    Failure failure;
    for (const Node& bound : bounds) {
      if (tried_.size() >= kMostTrialsToFind) return std::nullopt;
      Finding finding{bound, guess.claims};
      const std::optional<Failure> failed = attempt(finding);
      if (!failed) {
        prune(finding);
        return finding;
      }
      failure = *failed;
      if (tried_.size() == 1 && bound) {
        obstacle_ = fmt::format("its likeliest bound is `{}`, but {}",
                                show(bound, module_.tree().spelling()), failure.goal);
      }
      if (failure.claim) break;
    }
    if (!advance(guess, failure, choices)) break;
  }
  return std::nullopt;
}

// Counts through the choices like an odometer, over the loops that may be to blame.
bool Search::advance(const Sketch& sketch, const Failure& failure, Choices& choices) const {
  const Claim* claim = failure.claim ? &sketch.claims[*failure.claim] : nullptr;
  if (claim != nullptr && !claim->is_about_steps) {
    Floor& floor = choices[claim->blamed].floor;
    if (floor != Floor::Clamped) {
      floor = floor == Floor::Given ? Floor::Padded : Floor::Clamped;
      return true;
    }
  }
  for (const Term loop : invariants::loops_of(item_)) {
    if (!sketch.methods.contains(loop) || (claim != nullptr && !is_within(loop, claim->blamed)))
      continue;
    Choice& choice = choices[loop];
    if (++choice.method < sketch.methods.at(loop)) {
      if (loop.kind() == Kind::While && choice.method % 2 == 0) choice.floor = Floor::Given;
      return true;
    }
    choice.method = 0;
  }
  return false;
}

// Much is inferred without being written, so whole kinds of claims are tried before single ones.
void Search::prune(Finding& finding) {
  const auto drop = [&](const std::function<bool(const Claim&)>& is_dropped) {
    Finding fewer = finding;
    if (tried_.size() < kMostTrials && std::erase_if(fewer.claims, is_dropped) > 0 &&
        !attempt(fewer)) {
      finding = std::move(fewer);
    }
  };
  drop([](const Claim& claim) { return claim.loop.kind() != Kind::While; });
  drop([](const Claim& claim) { return !claim.is_about_steps; });
  for (const Claim& one : std::vector(finding.claims)) {
    const bool is_needed =
        one.is_about_steps && one.loop.kind() == Kind::While && Loop(one.loop).invariants.empty();
    if (!is_needed)
      drop([&](const Claim& claim) {
        return claim.loop == one.loop && claim.invariant == one.invariant;
      });
  }
}

std::optional<Search::Failure> Search::attempt(Finding& finding) {
  session_.stop_if_cancelled();
  std::string text;
  try {
    finding.edits = edits_for(item_, finding);
    text = finding.edits.empty() ? module_.source()->text
                                 : apply_edits(*module_.source(), finding.edits);
  } catch (const EditRefused& refusal) {
    return Failure{std::nullopt, fmt::format("it can't be written in: {}", refusal.what())};
  }
  if (const auto known = tried_.find(text); known != tried_.end()) return known->second;
  return tried_[text] = judge(finding, text);
}

std::optional<Search::Failure> Search::judge(const Finding& finding, std::string text) {
  const Checked checked = check_variant(session_.pipeline, module_, std::move(text));
  if (!checked.module) {
    const auto error =
        std::ranges::find(checked.diagnostics, Severity::Error, &Diagnostic::severity);
    return Failure{std::nullopt, fmt::format("it can't be written there: {}", error->message)};
  }
  VerifyRequest request = session_.proving;
  request.items = {checked.module->find(item_.name)};
  request.effort = Effort::Quick;
  request.explain = false;
  request.every_goal = !tolerated_.empty();
  request.solving.progress = nullptr;
  const Verification verification =
      session_.pipeline.get<Verifier>().verify(checked.module, request);
  const GoalResult* culprit = nullptr;
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved || tolerated_.contains({goal.site.family, goal.site.text}))
      continue;
    // Once a run breaks one goal, the others are left undecided.
    const bool is_broken = goal.counterexample && goal.counterexample->reproduced.value_or(false);
    if (culprit == nullptr || is_broken) culprit = &goal;
    if (is_broken) break;
  }
  if (culprit == nullptr) return std::nullopt;
  return Failure{
      claim_at(culprit->site, item_, finding.claims),
      fmt::format("the {} goal `{}` could not be proved", family_name(culprit->site.family),
                  shorten(culprit->site.text, kLongestGoal))};
}

}  // namespace b17::agent::cost
