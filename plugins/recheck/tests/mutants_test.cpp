// The proofs of a right program confirm none of its wrong mutants. B17_ALL_MUTANTS=1 tries them
// all.
#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "b17/fixture.hpp"
#include "b17/kit/mutations.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/kit/roles/proofs.hpp"

namespace b17::recheck {
namespace {

class WrongMutants : public ::testing::Test {
 protected:
  std::vector<RecheckedItem> recheck(const ModulePtr& module, const std::string& proofs) {
    return pipeline.get<Rechecker>().recheck({{module, module->own_items()}}, proofs, {.jobs = 1});
  }

  bool confirms(const ModulePtr& module, const std::string& proofs) {
    return std::ranges::all_of(recheck(module, proofs), &RecheckedItem::is_confirmed);
  }

  // A mutant that merely fails to verify might be right all the same.
  bool is_refuted(const ModulePtr& mutant) {
    const Verification verification =
        pipeline.get<Verifier>().verify(mutant, {.solving = solving, .quick = true});
    return std::ranges::any_of(verification.goals, [](const GoalResult& goal) {
      return goal.counterexample && goal.counterexample->reproduced.value_or(false);
    });
  }

  // Files each proof under the key of the mutant's goal in the same place, as a forger would.
  std::string rekeyed(const std::string& proofs, const Module& original, const Item& item,
                      const Module& mutant) {
    json::value file = parse_json(proofs, "proofs");
    json::object& goals = file.at("goals").as_object();
    const Item& changed = *mutant.find(item.name);
    const Guesses guesses = pipeline.get<Verifier>().choose_guesses(original, item, solving);
    const auto [contract, body] = item_keys(mutant, changed);
    const json::array keep(guesses.begin(), guesses.end());
    file.at("guesses").as_array().push_back(
        {{"contract", contract}, {"body", body}, {"keep", keep}});
    ItemQueries before(pipeline.get<GoalGenerator>(), original, item, guesses);
    ItemQueries after(pipeline.get<GoalGenerator>(), mutant, changed, guesses);
    for (std::size_t at = 0; at < after.goals().size(); ++at) {
      // A mutant's own goals come and go in the middle, and the last are those of `ensures`.
      const std::size_t from_end = std::min(after.goals().size() - at, before.goals().size());
      const json::value* proof = goals.if_contains(
          goal_key(before.query(before.goals().size() - from_end, Strategy::Plain).value()));
      const json::value copy = proof != nullptr ? *proof : json::object();
      goals.emplace(goal_key(after.query(at, Strategy::Plain).value()), copy);
    }
    return json::serialize(file);
  }

  void try_task(const std::string& path, std::size_t stride) {
    const ModulePtr original = check_path(pipeline, path).module;
    const std::string proofs =
        pipeline.get<ProofFinder>().find({{original, original->own_items()}}, {.solving = solving});
    EXPECT_TRUE(confirms(original, proofs)) << path;
    for (const Item* item : original->own_items()) {
      if (!item->def) continue;
      for (const Mutation& mutation : mutations_of(*original, *item)) {
        if (seen++ % stride != 0) continue;
        const ModulePtr mutant = check_mutant(pipeline, *original, mutation).module;
        if (!mutant || !is_refuted(mutant)) continue;
        SCOPED_TRACE(fmt::format("{} at {}", path, node_id(mutation.node)));
        ++wrong;
        EXPECT_FALSE(confirms(mutant, proofs));
        tally(recheck(mutant, rekeyed(proofs, *original, *item, *mutant)));
      }
    }
  }

  void tally(const std::vector<RecheckedItem>& items) {
    EXPECT_FALSE(std::ranges::all_of(items, &RecheckedItem::is_confirmed));
    bool got_to_the_solver = false;
    for (const RecheckedItem& item : items) {
      for (const RecheckedGoal& goal : item.goals) {
        got_to_the_solver |= goal.reason.find("does not prove it") != std::string::npos;
      }
    }
    solver_said_no += got_to_the_solver ? 1 : 0;
  }

  Pipeline& pipeline = testing::default_pipeline();
  const SolvingOptions solving{.jobs = 1, .use_cache = false};
  std::size_t seen = 0;
  std::size_t wrong = 0;
  std::size_t solver_said_no = 0;
};

TEST_F(WrongMutants, AreNotConfirmedByTheRightProgramsProofs) {
  const bool all = std::getenv("B17_ALL_MUTANTS") != nullptr;
  for (const char* folder : {"suite/accept", "suite/b17-2/accept"}) {
    for (const Target& task : find_targets(pipeline, {testing::source_path(folder)})) {
      const std::string stem = std::filesystem::path(task.source->name).stem();
      if (all || stem == "find" || stem == "max_element" || stem == "reverse_in_place") {
        try_task(task.source->name, all ? 1 : 3);
      }
    }
  }
  fmt::print("{} wrong mutants; with the keys forged, the solver refuted a proof for {}\n", wrong,
             solver_said_no);
  EXPECT_GE(wrong, 15U);
  EXPECT_GE(solver_said_no * 2, wrong);
}

}  // namespace
}  // namespace b17::recheck
