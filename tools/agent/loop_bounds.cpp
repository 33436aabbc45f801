// Repairs for goals that lack a loop's bound. All guesses go in at once; those that fail are
// dropped until the rest hold; then those that no mended goal needs.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/kit/edits.hpp"
#include "b17/kit/houdini.hpp"
#include "b17/kit/invariant_guesses.hpp"
#include "b17/kit/repairs.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/text.hpp"
#include "notation.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

// Each trial proves one item again, on the first rung.
constexpr int kMostTrials = 24;
constexpr std::size_t kMostGuesses = 20;

using Guesses = build::Nodes;

// What a `for` loop writes, against its index.
void against_the_index(const invariants::LoopView& loop, invariants::Guesser& guesser) {
  const Term index = loop.parts().index;
  if (!index || index.kind() == Kind::Wildcard) return;
  for (const invariants::Quantity& quantity : loop.quantities()) {
    guesser.add(Kind::Equal, quantity.term, build::variable(index.text()));
    guesser.add(Kind::LessEqual, quantity.term, build::variable(index.text()));
  }
}

// None is among the loop's invariants already, and the likeliest come first.
Guesses guess_bounds(const Module& module, const Item& item, Term statement) {
  using namespace invariants;
  const LoopView loop(module, item, statement);
  Guesser guesser(loop);
  guesser.skip_stated();
  return guesser.guess({against_the_index, plain_start_bounds, plain_condition_bounds,
                        plain_lengths, plain_index_bounds, plain_orders},
                       kMostGuesses);
}

build::Nodes as_invariants(Guesses guesses) {
  for (build::Node& guess : guesses) guess = build::unary(Kind::Invariant, guess);
  return guesses;
}

// A goal by where its nodes are in the author's file, which is the same in every trial.
using GoalKey = std::tuple<Family, std::uint32_t, std::uint32_t>;
using GoalKeys = std::set<GoalKey>;

GoalKey key_of(const GoalSite& site) {
  const auto offset = [&](Term node) -> std::uint32_t {
    return node && &node.tree() == &site.node.tree() ? node.span().begin : 0;
  };
  return {site.family, offset(site.node), offset(site.clause)};
}

struct Trial {
  Guesses holding;
  GoalKeys unproved;  // of the goals that were there before
};

class BoundSearch {
 public:
  BoundSearch(const Session& session, const Module& module, const Item& item, Term loop,
              int& trials)
      : session_(session), module_(module), item_(item), loop_(loop), trials_(trials) {}

  // An edit that proves some of `wanted`, which it narrows to those, and breaks no goal outside
  // `failing`.
  std::optional<Edit> find(const GoalKeys& failing, GoalKeys& wanted) {
    const auto survivors = [&](const Guesses& assumed) -> std::optional<Guesses> {
      const std::optional<Trial> trial = attempt(assumed);
      if (!trial) return std::nullopt;
      // What fails with all these guesses assumed will fail with fewer.
      std::erase_if(wanted, [&](const GoalKey& key) { return trial->unproved.contains(key); });
      const bool breaks_more =
          trial->holding == assumed && !std::ranges::includes(failing, trial->unproved);
      if (wanted.empty() || breaks_more) return std::nullopt;
      return trial->holding;
    };
    std::optional<Guesses> guesses =
        invariants::houdini(guess_bounds(module_, item_, loop_), survivors);
    if (!guesses) return std::nullopt;

    GoalKeys tolerated = failing;
    for (const GoalKey& key : wanted) tolerated.erase(key);
    return edit_for(pruned(std::move(*guesses), tolerated));
  }

 private:
  Guesses pruned(Guesses guesses, const GoalKeys& tolerated) {
    for (std::size_t index = guesses.size(); index-- > 0;) {
      Guesses fewer = guesses;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
      const std::optional<Trial> trial = attempt(fewer);
      if (trial && trial->holding == fewer && std::ranges::includes(tolerated, trial->unproved)) {
        guesses = std::move(fewer);
      }
    }
    return guesses;
  }

  // The bounds go first, since the other invariants may need them to be defined. In infix a clause
  // is added last, and the routine bounds that others need are inferred.
  std::size_t insertion_index() const {
    const view::While loop(loop_);
    const bool goes_last = is_infix(*module_.source()) && !loop.invariants.empty();
    if (goes_last) return loop.invariants.back().parent().index_in_parent() + 1;
    return (loop.condition ? loop.condition : loop.source).index_in_parent() + 1;
  }

  Edit edit_for(const Guesses& guesses) const {
    if (is_infix(*module_.source())) {
      return edit_for_splice(*module_.source(),
                             add_clause(loop_, build::form(Kind::Invariant, guesses)));
    }
    std::vector<std::string> texts;
    for (const build::Node& invariant : as_invariants(guesses)) texts.push_back(print(invariant));
    return add_edit(loop_, insertion_index(), join(texts, " "));
  }

  std::optional<Trial> attempt(const Guesses& guesses) {
    if (guesses.empty() || trials_ == 0) return std::nullopt;
    --trials_;
    const auto with_guesses = [&](Term term) -> build::Node {
      if (term != loop_) return {};
      return build::inserted(build::copy(term), insertion_index(), as_invariants(guesses));
    };
    const ModulePtr variant = check_substituted(session_.pipeline, module_, with_guesses).module;
    if (!variant) return std::nullopt;

    VerifyRequest request = session_.proving;
    request.items = {variant->find(item_.name)};
    request.quick = true;
    request.explain = false;
    request.solving.progress = nullptr;
    return read(session_.pipeline.get<Verifier>().verify(variant, request), guesses);
  }

  Trial read(const Verification& verification, const Guesses& guesses) const {
    Trial trial{.holding = guesses};
    for (const GoalResult& goal : verification.goals) {
      if (goal.verdict == Verdict::Proved) continue;
      // What was built, not copied, has its span past the author's text.
      if (goal.site.node.span().begin >= module_.source()->text.size()) {
        std::erase(trial.holding, build::copy(goal.site.node));
      } else {
        trial.unproved.insert(key_of(goal.site));
      }
    }
    return trial;
  }

  const Session& session_;
  const Module& module_;
  const Item& item_;
  Term loop_;
  int& trials_;
};

struct OpenGoal {
  const GoalSite* site;
  Diagnostic* diagnostic;
};

// No invariant helps a goal that a run breaks, and little is gained in a def that is wrong anyway.
std::vector<OpenGoal> mendable_goals(Verification& verification, const Item& item) {
  std::vector<OpenGoal> open;
  for (const GoalResult& goal : verification.goals) {
    if (goal.site.item != &item || goal.verdict == Verdict::Proved) continue;
    const std::string code = fmt::format("E-PROOF-{}", family_name(goal.site.family));
    for (Diagnostic& diagnostic : verification.diagnostics) {
      if (!diagnostic.proof || diagnostic.code != code) continue;
      if (diagnostic.node != goal.site.id &&
          std::ranges::count(diagnostic.proof->same_cause, goal.site.id) == 0) {
        continue;
      }
      if (diagnostic.proof->status == "refuted") return {};
      // Two edits of one loop might not both apply.
      if (!diagnostic.repairs.empty()) return {};
      if (goal.site.node.item() == item.def && goal.site.family != Family::Cost)
        open.push_back({&goal.site, &diagnostic});
    }
  }
  return open;
}

GoalKeys failing_goals(const Verification& verification, const Item& item) {
  GoalKeys failing;
  for (const GoalResult& goal : verification.goals) {
    if (goal.site.item == &item && goal.verdict != Verdict::Proved) {
      failing.insert(key_of(goal.site));
    }
  }
  return failing;
}

void mend_item(const Session& session, Verification& verification, const Item& item, int& trials) {
  const std::vector<OpenGoal> open = mendable_goals(verification, item);
  if (open.empty()) return;
  const GoalKeys failing = failing_goals(verification, item);

  // A loop can only help the goals that come after its start.
  std::unordered_set<Term> passed;
  walk(item.def, [&](Term loop) {
    passed.insert(loop);
    if (!is_loop(loop.kind())) return;
    GoalKeys wanted;
    for (const auto& [site, diagnostic] : open) {
      if (!passed.contains(site->node) && diagnostic->repairs.empty()) wanted.insert(key_of(*site));
    }
    if (wanted.empty()) return;
    const auto edit =
        BoundSearch(session, *verification.module, item, loop, trials).find(failing, wanted);
    for (const auto& [site, diagnostic] : open) {
      const bool is_shown = diagnostic->node == site->id;
      if (edit && is_shown && wanted.contains(key_of(*site))) diagnostic->repairs = {*edit};
    }
  });
}

}  // namespace

void try_loop_bounds(const Session& session, Verification& verification) {
  if (verification.verified || !verification.trusted) return;
  int trials = kMostTrials;
  for (const Item* item : verification.module->own_items()) {
    if (item->def) mend_item(session, verification, *item, trials);
  }
}

}  // namespace b17::agent
