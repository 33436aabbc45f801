// Repairs for goals that lack a loop's bound. All guesses go in at once; those that fail are
// dropped until the rest hold; then those that no mended goal needs.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "b17/kit/edits.hpp"
#include "b17/support/text.hpp"
#include "guesses.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

// Each trial proves one item again, on the first rung.
constexpr int kMostTrials = 24;
constexpr std::size_t kFirstInvariant = 2;

using Guesses = std::vector<std::string>;

// A goal by the offsets of its nodes in the original text.
using GoalKey = std::tuple<Family, std::uint32_t, std::uint32_t>;
using GoalKeys = std::set<GoalKey>;

// Offsets from `from` on are taken back by `shift`.
GoalKey key_of(const GoalSite& site, std::uint32_t from = 0, std::uint32_t shift = 0) {
  const auto offset = [&](Term node) -> std::uint32_t {
    if (!node || &node.tree() != &site.node.tree()) return 0;
    return node.span().begin - (node.span().begin >= from ? shift : 0);
  };
  return {site.family, offset(site.node), offset(site.clause)};
}

struct Trial {
  Guesses holding;
  GoalKeys unproved;  // of the goals that were there before
};

class BoundSearch {
 public:
  BoundSearch(const Session& session, const Module& module, Term loop, int& trials)
      : session_(session), module_(module), loop_(loop), trials_(trials) {}

  // An edit that proves some of `wanted`, which it narrows to those, and breaks no goal outside
  // `failing`.
  std::optional<Edit> find(const GoalKeys& failing, GoalKeys& wanted) {
    Guesses guesses = guess_bounds(module_, loop_);
    for (bool all_hold = false; !all_hold;) {
      const std::optional<Trial> trial = attempt(guesses);
      if (!trial) return std::nullopt;
      // What fails with all these guesses assumed will fail with fewer.
      std::erase_if(wanted, [&](const GoalKey& key) { return trial->unproved.contains(key); });
      if (wanted.empty()) return std::nullopt;
      all_hold = trial->holding == guesses;
      if (all_hold && !std::ranges::includes(failing, trial->unproved)) return std::nullopt;
      guesses = trial->holding;
    }

    GoalKeys tolerated = failing;
    for (const GoalKey& key : wanted) tolerated.erase(key);
    return edit_for(pruned(std::move(guesses), tolerated));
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

  // The bounds go first, since the other invariants may need them to be defined.
  Edit edit_for(const Guesses& guesses) const {
    return add_edit(loop_, kFirstInvariant,
                    fmt::format("(invariant {})", join(guesses, ") (invariant ")));
  }

  std::optional<Trial> attempt(const Guesses& guesses) {
    if (guesses.empty() || trials_ == 0) return std::nullopt;
    --trials_;
    const Source& source = *module_.source();
    const ModulePtr variant =
        check_variant(session_.pipeline, module_, apply_edits(source, {edit_for(guesses)})).module;
    if (!variant) return std::nullopt;

    VerifyRequest request = session_.proving;
    request.items = {variant->find(loop_.item()[1].text())};
    request.quick = true;
    request.explain = false;
    request.solving.progress = nullptr;
    const auto added =
        static_cast<std::uint32_t>(variant->source()->text.size() - source.text.size());
    return read(session_.pipeline.get<Verifier>().verify(variant, request), guesses, added);
  }

  Trial read(const Verification& verification, const Guesses& guesses, std::uint32_t added) const {
    const std::uint32_t from = loop_[1].span().end;
    Trial trial{.holding = guesses};
    for (const GoalResult& goal : verification.goals) {
      if (goal.verdict == Verdict::Proved) continue;
      const std::uint32_t at = goal.site.node.span().begin;
      if (from <= at && at < from + added) {
        std::erase(trial.holding, print(goal.site.node));
      } else {
        trial.unproved.insert(key_of(goal.site, from, added));
      }
    }
    return trial;
  }

  const Session& session_;
  const Module& module_;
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
      if (!diagnostic.proof || diagnostic.node != goal.site.id || diagnostic.code != code) continue;
      if (diagnostic.proof->status == "refuted") return {};
      if (goal.site.node.item() == item.def) open.push_back({&goal.site, &diagnostic});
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

  walk(item.def, [&](Term loop) {
    if (loop.kind() != Kind::While) return;
    GoalKeys wanted;
    for (const auto& [site, diagnostic] : open) {
      const bool follows = site->node.span().begin > loop.span().begin;
      if (follows && diagnostic->repairs.empty()) wanted.insert(key_of(*site));
    }
    if (wanted.empty()) return;
    const auto edit =
        BoundSearch(session, *verification.module, loop, trials).find(failing, wanted);
    for (const auto& [site, diagnostic] : open) {
      if (edit && wanted.contains(key_of(*site))) diagnostic->repairs = {*edit};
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
