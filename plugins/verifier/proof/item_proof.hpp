// One item from goals to verdicts and diagnostics, cheapest step first: the cache, the settler, the
// first rung, runs, the other strategies, the higher rungs, and then explanations.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "diagnosis/explainer.hpp"
#include "diagnosis/refuter.hpp"
#include "diagnosis/runner.hpp"
#include "proof/vacuity.hpp"
#include "solving/prover.hpp"
#include "solving/series.hpp"

namespace b17::verifier {

struct ItemOutcome {
  const Item* item = nullptr;
  std::vector<GoalResult> goals;
  std::vector<std::uint32_t> rungs_climbed;  // by goal
  Diagnostics diagnostics;
  Guesses guesses;  // that the goals were generated with

  bool is_proved() const;
};

// It must outlive the work that it starts.
class ItemProof {
 public:
  // `assess` says that a level or a report is asked of the item's module.
  ItemProof(Session& session, Runner& runner, const Item& item, Guesses guesses, bool assess);

  Task<ItemOutcome> run();

 private:
  // The steps of `run`, in order. The first two give the goals that they leave. From
  // `set_aside_unpursued` on they are in item_findings.cpp.
  GoalIndexes recall_and_settle();
  Task<GoalIndexes> ask_in_series(GoalIndexes goals);
  void take_proofs(const SeriesOutcome& outcome, GoalIndexes& left);
  Task<> climb_first_rung(const GoalIndexes& goals);
  Task<> look_for_counterexamples();
  Task<> try_quick_approaches();
  Task<> try_higher_rungs();
  Task<> spend_whole_budgets();
  Task<> confirm_quick_proofs();
  void set_aside_unpursued();
  void weigh_evidence(std::uint32_t goal);
  void choose_goals_to_diagnose();
  Task<> explain_failures();
  Task<VacuityFindings> look_for_vacuity();
  void remember(bool not_vacuous);
  ItemOutcome conclude(Diagnostics warnings);
  Diagnostics diagnose_failures();

  bool shares_its_check(std::uint32_t goal) const;
  bool is_refuted(std::uint32_t goal) const;
  // Whether a run has shown the item wrong, and nobody wants to hear more than that.
  bool is_refuted() const;
  bool may_give_up() const;
  GoalIndexes worth_climbing() const;
  bool wants_counterexamples() const;
  bool gives_warnings() const;
  GoalIndexes unproved() const;

  Session& session_;
  Runner& runner_;
  bool pursues_every_goal_;
  Guesses guesses_;
  GoalSet goals_;
  Prover prover_;
  Refuter refuter_;
  Explainer explainer_;
  VacuityCheck vacuity_;

  std::string memo_key_;
  bool recalled_any_ = false;
  bool recalled_whole_ = false;
  bool requires_probed_ = false;
  bool known_not_vacuous_ = false;
  std::vector<Judgement> judgements_;
  std::set<std::uint32_t> ran_out_in_series_;
  GoalIndexes open_;  // after the first rung
  std::map<std::uint32_t, Evidence> evidence_;
  std::set<std::uint32_t> unpursued_;  // open goals that were left once another had failed
  // The goals that get a diagnostic, each with the others that it stands for.
  std::map<std::uint32_t, GoalIndexes> diagnosed_;
};

}  // namespace b17::verifier
