#include "command/saved_proofs.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <utility>

#include "b17/kit/proof_files.hpp"
#include "b17/kit/roles/proofs.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::verifier {
namespace {

// It is the same in each check of the file.
std::string full_id(const GoalSite& site) {
  return fmt::format("{}: {} {}", site.node.tree().source()->name, family_name(site.family),
                     site.id);
}

}  // namespace

SavedProofs::SavedProofs(Pipeline& pipeline) : pipeline_(pipeline) {
  pipeline.get<ProofFinder>();
  pipeline.get<Rechecker>().solver(std::nullopt);
}

void SavedProofs::note(const Verification& verification) {
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict != Verdict::Proved) unproved_.insert(full_id(goal.site));
  }
}

std::string SavedProofs::write(const std::string& path, const std::vector<Target>& targets,
                               const std::optional<std::string>& item,
                               const SolvingOptions& options) const {
  std::vector<ProofSubject> subjects;
  for (const Target& target : targets) {
    Diagnostics shown_already;
    ProofSubject subject = proof_subject(pipeline_, target, shown_already);
    if (item)
      std::erase_if(subject.items, [&](const Item* own) { return own->short_name != *item; });
    if (subject.module) subjects.push_back(std::move(subject));
  }
  // A file that fails `check` is no reason to lose the proofs of its last good state.
  if (subjects.empty()) return fmt::format("{}: not written, as no file passes `check`\n", path);
  const auto is_unproved = [this](const GoalSite& site) {
    return unproved_.contains(full_id(site));
  };
  const std::string text = pipeline_.get<ProofFinder>().find(subjects, {options, is_unproved});
  if (path == "-") {
    write_stdout(text);
  } else {
    write_atomically(path, text);
  }

  std::string lines;
  std::size_t goals = 0;
  std::size_t confirmed = 0;
  for (const RecheckedItem& each : pipeline_.get<Rechecker>().recheck(
           subjects, text, {.jobs = options.jobs, .file_name = path})) {
    goals += each.goals.size();
    for (const RecheckedGoal& goal : each.goals) {
      confirmed += goal.confirmed ? 1 : 0;
      if (goal.confirmed || is_unproved(goal.site)) continue;
      lines += printable(full_id(goal.site)) +
               ": found no proof that checks again; assert its steps, or move them into a lemma\n";
    }
  }
  if (pipeline_.names(ProofSource::kRole).empty()) {
    lines += fmt::format("{}: it has no instances, as the pipeline has no stage in the role `{}`\n",
                         path, ProofSource::kRole);
  }
  return lines + fmt::format("{}: proofs of {} of {}, in {} bytes\n", path, confirmed,
                             count_of(goals, "goal"), text.size());
}

}  // namespace b17::verifier
