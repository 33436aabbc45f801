#include "emit/checks.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "b17/kit/dependencies.hpp"
#include "emit/reach.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kLongestTable = 1 << 16;

// The specs and pure fns that a call may enter with a false `requires`.
std::set<const Item*> exposed_specs(const Verification& verification) {
  std::vector<const Item*> pending;
  for (const GoalResult& goal : verification.goals) {
    if (goal.site.family != Family::Pre || goal.in_closure) continue;
    const Term node = goal.site.node;
    const Term call =
        is_one_of(node.kind(), Kind::Call, Kind::Apply) ? node : node.find(Kind::Call);
    if (call) pending.push_back(verification.module->meaning(call).item);
  }
  std::set<const Item*> exposed;
  while (!pending.empty()) {
    const Item* callee = pending.back();
    pending.pop_back();
    if ((callee->kind != Kind::Spec && !callee->is_pure) || callee->preconditions.empty()) continue;
    // What it proved of its own calls assumed its `requires` too.
    if (!exposed.insert(callee).second) continue;
    walk(callee->body ? callee->body : callee->declaration, [&](Term term) {
      if (!is_one_of(term.kind(), Kind::Call, Kind::Apply)) return;
      pending.push_back(verification.module->meaning(term).item);
    });
  }
  return exposed;
}

// Those that keep a check or may rest on a falsehood, and all that reach them.
std::set<const Item*> incomplete_items(const Verification& verification,
                                       const std::set<const Item*>& exposed) {
  std::vector<const Item*> pending(exposed.begin(), exposed.end());
  for (const GoalResult& goal : verification.goals) {
    if (!goal.in_closure) pending.push_back(goal.site.item);
  }
  std::multimap<const Item*, const Item*> users;
  for (const Item& item : verification.module->items()) {
    if (lacks_def(item)) pending.push_back(&item);
    for (const Item* used : item.spec_mentions) users.emplace(used, &item);
    for (const Item* used : item.impl_mentions) users.emplace(used, &item);
  }
  std::set<const Item*> incomplete;
  while (!pending.empty()) {
    const Item* next = pending.back();
    pending.pop_back();
    if (!incomplete.insert(next).second) continue;
    const auto [first, last] = users.equal_range(next);
    for (auto user = first; user != last; ++user) pending.push_back(user->second);
  }
  return incomplete;
}

// A clause has a goal at each `return`, and the worst of them counts.
std::map<std::string, Doubt> doubted_clauses(const Verification& verification) {
  std::set<std::string_view> refuted;
  if (verification.report) {
    for (const Report::Refuted& entry : verification.report->refuted) {
      refuted.insert(entry.goal.node);
    }
  }
  std::map<std::string, Doubt> doubts;
  for (const GoalResult& goal : verification.goals) {
    if (!is_one_of(goal.site.family, Family::Post, Family::Cost)) continue;
    if (goal.in_closure || !goal.site.clause) continue;
    Doubt doubt = goal.verdict == Verdict::Proved ? Doubt::RestsOnUnproved : Doubt::Unproved;
    if (refuted.contains(goal.site.id)) doubt = Doubt::Refuted;
    Doubt& worst = doubts[node_path(goal.site.clause)];
    worst = std::max(worst, doubt);
  }
  return doubts;
}

}  // namespace

Checks Checks::keeping_all(const Verification& verification) {
  Checks checks;
  checks.is_assessed_ = true;
  checks.incomplete_ = incomplete_items(verification, exposed_specs(verification));
  checks.doubts_ = doubted_clauses(verification);
  return checks;
}

std::optional<Doubt> Checks::doubt_about(Term clause) const {
  const auto found = doubts_.find(node_path(clause));
  return found == doubts_.end() ? std::nullopt : std::optional(found->second);
}

Checks::Checks(const Verification& verification)
    : rests_on_proofs_(true), is_assessed_(true), doubts_(doubted_clauses(verification)) {
  const std::set<const Item*> exposed = exposed_specs(verification);
  // One node may have several goals of a family: a loop's condition is checked twice.
  std::set<Key> kept;
  for (const GoalResult& goal : verification.goals) {
    const bool holds = goal.in_closure && !exposed.contains(goal.site.item);
    (holds ? dropped_ : kept).insert(key(goal.site.node, goal.site.family));
  }
  for (const Key& check : kept) dropped_.erase(check);
  incomplete_ = incomplete_items(verification, exposed);
  for (const Item& item : verification.module->items()) {
    if (!item.is_std() || !item.body) continue;
    trusted_.insert(&item.body.tree());
    if (exposed.contains(&item)) exposed_.push_back(item.body);
  }
}

void Checks::compute_tables(const ModulePtr& module, Evaluator& evaluator) {
  std::unique_ptr<CheckedProgram> program;
  for (const Item* item : emitted_items(*module)) {
    const Type type = item->result_type;
    if (!item->is_constant || type.kind() != TypeKind::Vec || !type.element().is_scalar()) continue;
    if (!program) program = evaluator.load(module);
    // One that fails, or is too long to write out, is left to the run that needs it.
    const Trace trace = program->run(*item, {}, {});
    if (trace.outcome != Outcome::Ok || trace.results.front().parts().size() > kLongestTable)
      continue;
    tables_[item] = trace.results.front().parts();
  }
}

const Values* Checks::table_of(const Item& constant) const {
  const auto found = tables_.find(&constant);
  return found == tables_.end() ? nullptr : &found->second;
}

bool Checks::keeps(Term node, Family family) const {
  if (!trusted_.contains(&node.tree())) return !dropped_.contains(key(node, family));
  return std::ranges::any_of(
      exposed_, [&](Term body) { return &body.tree() == &node.tree() && is_within(node, body); });
}

}  // namespace b17::backend_rust
