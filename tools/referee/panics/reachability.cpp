#include "panics/reachability.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "b17/kit/callees.hpp"
#include "b17/kit/term_builder.hpp"
#include "b17/stages/front.hpp"
#include "b17/views.hpp"
#include "grading/judge.hpp"
#include "panics/panics.hpp"
#include "runs/harness.hpp"

namespace b17::referee {
namespace {

// The modules that it uses are rewritten too. Null if the result fails tier 0.
ModulePtr rewritten_copy(Pipeline& pipeline, const Module& module,
                         const build::Substitution& substitute) {
  const auto rewrite = [&](const Tree& tree) {
    return build::to_tree(build::copy(tree.root(), substitute), tree.source()->name, tree.subset());
  };
  std::vector<TreePtr> uses = module.used_trees();
  for (TreePtr& used : uses) used = rewrite(*used);
  const TreePtr own = rewrite(module.tree());
  if (!own || std::ranges::count(uses, TreePtr()) != 0) return nullptr;
  return pipeline.get<Checker>().check(own, uses).module;
}

bool ends_in_panic(Term statement) {
  if (statement.kind() == Kind::Panic) return true;
  return statement.kind() == Kind::Block && !statement.operands().empty() &&
         ends_in_panic(statement.back());
}

build::Node with_assertion(Term term) {
  if (term.kind() != Kind::Panic) return {};
  return build::block({build::form(Kind::Assert, {build::boolean(false)}), build::copy(term)});
}

build::Node without_panicking_arm(Term term) {
  if (term.kind() != Kind::IfStmt) return {};
  const view::If branch(term);
  const bool first_panics = ends_in_panic(branch.then);
  if (!first_panics && !ends_in_panic(branch.otherwise)) return {};
  return build::block(
      {build::copy(first_panics ? branch.otherwise : branch.then, without_panicking_arm)});
}

}  // namespace

std::optional<OpenPanic> find_open_panic(Pipeline& pipeline, const Module& module, const Item& spec,
                                         const VerifyRequest& proving) {
  const std::vector<Term> panics = panics_behind(spec);
  const ModulePtr copy = rewritten_copy(pipeline, module, with_assertion);
  // The added block may pass the limit on depth.
  if (!copy) return OpenPanic{panics.front()};
  const Item& copied_spec = *copy->find(spec.name);
  const std::vector<Term> copied = panics_behind(copied_spec);

  VerifyRequest request = proving;
  request.items = with_callees(copied_spec);
  std::erase_if(*request.items, [&](const Item* item) {
    return std::ranges::count(copied, item->def, &Term::item) == 0;
  });
  const Verification verification = pipeline.get<Verifier>().verify(copy, request);
  for (std::size_t at = 0; at < panics.size(); ++at) {
    for (const GoalResult& goal : verification.goals) {
      if (!b17::is_within(goal.site.node, copied.at(at).parent())) continue;
      if (goal.verdict == Verdict::Proved) continue;
      OpenPanic open{panics[at], is_trusted(goal)};
      if (goal.counterexample && goal.counterexample->reproduced.value_or(false)) {
        open.reached_by = call_text(*goal.site.item, goal.counterexample->values);
      }
      return open;
    }
  }
  return std::nullopt;
}

bool verifies_without_panics(Pipeline& pipeline, const Module& module, const Item& spec,
                             const VerifyRequest& proving) {
  const ModulePtr copy = rewritten_copy(pipeline, module, without_panicking_arm);
  if (!copy || !panics_behind(*copy->find(spec.name)).empty()) return false;
  VerifyRequest request = proving;
  request.items = with_callees(*copy->find(spec.name));
  request.explain = false;
  request.stop_early = true;
  return pipeline.get<Verifier>().verify(copy, request).verified;
}

}  // namespace b17::referee
