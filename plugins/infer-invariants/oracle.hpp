// Says which goals of a drafted item prove when only some of its guesses are assumed.
//
// `Verifier::verify` can't serve here. It assumes each goal once it is past it, so the first false
// guess would make all later ones look true, and every round would find just one.
#pragma once

#include <b17/goals.hpp>
#include <b17/stages/proving.hpp>
#include <b17/stages/verifier.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "draft.hpp"
#include "settings.hpp"

namespace b17::infer {

// Indexes of guesses or of goals, in rising order.
using Indexes = std::vector<std::size_t>;

class Oracle {
 public:
  struct Entry {
    Goal goal;
    std::optional<std::size_t> guess;  // that it is a goal of; nothing for the author's goals
    std::vector<Indexes> proved_with;
    std::vector<Indexes> failed_with;
  };

  // `item` belongs to the draft's module. Its goals are made with these of lowering's own guesses.
  Oracle(Pipeline& pipeline, const Settings& settings, const Draft& draft, const Item& item,
         const b17::Guesses& routine);

  const std::vector<Entry>& goals() const { return entries_; }
  // Those of `goals` that don't prove on the solver's first rung. Once the effort is spent, that is
  // all that would need the solver.
  Indexes unproved(const Indexes& goals, const Indexes& assumed);
  // Whether each of `goals` proves on some other rung or solver. It stops at the first that
  // doesn't, since a false goal tends to use up any budget.
  bool prove_higher_up(const Indexes& goals, const Indexes& assumed);
  bool is_spent() const { return units_left_ == 0; }

 private:
  // A fact that comes from a guess.
  struct Switch {
    std::optional<std::size_t> guess;
    smt::Expr formula{};
  };
  // A goal, and the assumed guesses that lie on its path.
  using Case = std::pair<std::size_t, Indexes>;

  void assume_only(const Indexes& guesses);
  Indexes guesses_behind(const Goal& goal) const;
  smt::Query query_for(const Goal& goal) const;
  bool proves_higher_up(const smt::Query& query);
  void settle(std::vector<Case>& cases);
  void ask(const std::vector<Case>& cases, Indexes& failed);

  Pipeline& pipeline_;
  const Settings& settings_;
  Verifier& verifier_;
  const Settler* settler_;
  const Solver& solver_;
  std::uint64_t rung_budget_;
  std::uint64_t units_left_;
  GoalSet set_;
  smt::Expr nothing_;  // what a fact says while it is switched off
  std::vector<Entry> entries_;
  std::vector<Switch> switches_;  // for each fact
};

}  // namespace b17::infer
