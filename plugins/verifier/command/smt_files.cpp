#include "command/smt_files.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <filesystem>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"

namespace b17::verifier {
namespace {

std::string smt_script(const GoalSet& goals, const Goal& goal) {
  const smt::Query query =
      make_query(goals, {.claim = goal.claim, .facts = goal.facts, .labels = true});
  return fmt::format("; {} {}\n; {}\n; `unsat` proves it.\n(set-logic ALL)\n{}(check-sat)\n",
                     family_name(goal.site.family), goal.site.id, goal.site.text,
                     smt::to_smtlib(query, true));
}

}  // namespace

void dump_goals(Pipeline& pipeline, const Module& module, const SolvingOptions& options,
                const std::string& folder, const std::string& prefix) {
  std::size_t number = 0;
  for (const Item* item : module.own_items()) {
    const GoalSet goals = pipeline.get<GoalGenerator>().generate(
        module, *item,
        {.guesses = pipeline.get<Verifier>().choose_guesses(module, *item, options)});
    for (const Goal& goal : goals.goals) {
      const std::string name = fmt::format("{}-{:04}-{:.64}-{}.smt2", prefix, ++number, item->name,
                                           family_name(goal.site.family));
      write_atomically(std::filesystem::path(folder) / name, smt_script(goals, goal));
    }
  }
}

std::string save_disputed(const Session& session, const GoalSet& goals, const Goal& goal) {
  const std::filesystem::path folder =
      session.request.solving.cache_folder.value_or(session.settings.cache_folder);
  const std::string script = smt_script(goals, goal);
  const std::string path = folder / "disputed" / (sha256(script).substr(0, 16) + ".smt2");
  try {
    write_atomically(path, script);
  } catch (const UsageError& error) {
    return fmt::format("the query could not be saved ({}); --dump-smt writes it", error.what());
  }
  return "the query is saved in " + path;
}

}  // namespace b17::verifier
