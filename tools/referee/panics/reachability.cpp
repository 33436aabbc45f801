#include "panics/reachability.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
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

// The submitter's used modules are rewritten too. Null if the result fails tier 0.
ModulePtr rewritten_copy(Pipeline& pipeline, const Module& module,
                         const build::Substitution& substitute) {
  const auto rewrite = [&](const Tree& tree) {
    return build::to_tree(build::copy(tree.root(), substitute), tree);
  };
  std::vector<TreePtr> uses = module.used_trees();
  for (TreePtr& used : uses) {
    const std::vector<const Item*> items = module.items_of(*used);
    // An item's terms are those of the resolved tree, and `used` is the written one.
    if (used->source()->package.empty() && !items.empty())
      used = rewrite(items.front()->declaration.tree());
  }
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

Verification verify_with_callees(Pipeline& pipeline, const ModulePtr& copy, const Item& spec,
                                 VerifyRequest request) {
  request.items = with_callees(*copy->find(spec.name));
  std::erase_if(*request.items, [](const Item* item) { return item->origin == Origin::Core; });
  request.explain = false;
  request.stop_early = true;
  return pipeline.get<Verifier>().verify(copy, request);
}

OpenPanic open_panic(const Module& copy, Term at, const GoalResult& goal) {
  OpenPanic open{at, is_trusted(goal)};
  if (goal.counterexample && goal.counterexample->reproduced.value_or(false)) {
    open.reached_by = call_text(copy, *goal.site.item, goal.counterexample->values);
  }
  return open;
}

build::Node with_panics_false(Term spec) {
  build::Nodes parts;
  for (const Term part : spec.children()) {
    if (part.kind() != Kind::Panics) parts.push_back(build::copy(part));
  }
  const auto effects = std::ranges::find(parts, Kind::Effects, &build::Node::kind);
  parts.insert(effects, build::unary(Kind::Panics, build::boolean(false)));
  return build::Node::list(Kind::Spec, std::move(parts), spec);
}

// B17-2 can say it: the spec gets `panics false`, and so does each helper that does not say when it
// panics. That also covers calls of code that is not the submitter's.
std::optional<OpenPanic> find_by_clause(Pipeline& pipeline, const Module& module, const Item& spec,
                                        const VerifyRequest& proving) {
  std::vector<const Item*> callers = with_callees(spec);
  std::erase_if(callers, [&](const Item* item) {
    const Tree& tree = item->declaration.tree();
    return !item->def || !item->effects.panic || (item->panic_condition && item != &spec) ||
           !tree.source()->package.empty() || tree.subset() != Subset::Two;
  });
  const ModulePtr copy = rewritten_copy(pipeline, module, [&](Term term) {
    const bool is_caller =
        term.kind() == Kind::Spec && std::ranges::count(callers, term, &Item::declaration) > 0;
    return is_caller ? with_panics_false(term) : build::Node();
  });
  if (!copy) return OpenPanic{spec.def};
  VerifyRequest request = proving;
  request.items.emplace();
  for (const Item* caller : callers) request.items->push_back(copy->find(caller->name));
  const Verification verification = pipeline.get<Verifier>().verify(copy, request);
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    // A copied term has its original's span.
    Term at = module.find(goal.site.item->name)->def;
    walk(at, [&, span = goal.site.node.span()](Term term) {
      if (term.span().begin == span.begin && term.span().end == span.end) at = term;
    });
    return open_panic(*copy, at, goal);
  }
  return std::nullopt;
}

}  // namespace

std::optional<OpenPanic> find_open_panic(Pipeline& pipeline, const Module& module, const Item& spec,
                                         const VerifyRequest& proving) {
  if (spec.declaration.tree().subset() == Subset::Two)
    return find_by_clause(pipeline, module, spec, proving);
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
      return open_panic(*copy, panics[at], goal);
    }
  }
  return std::nullopt;
}

bool verifies_without_panics(Pipeline& pipeline, const Module& module, const Item& spec,
                             const VerifyRequest& proving) {
  const ModulePtr copy = rewritten_copy(pipeline, module, without_panicking_arm);
  if (!copy || !panics_behind(*copy->find(spec.name)).empty()) return false;
  return verify_with_callees(pipeline, copy, spec, proving).verified;
}

Truth verifies_without_divergence(Pipeline& pipeline, const Module& module, const Item& spec,
                                  const VerifyRequest& proving) {
  const std::vector<const Item*> code = with_callees(spec);
  const ModulePtr copy = rewritten_copy(pipeline, module, [&](Term term) {
    if (term.kind() != Kind::Effects ||
        std::ranges::count(code, term.item(), &Item::declaration) == 0) {
      return build::Node();
    }
    build::Nodes words = build::copy_each(term.operands());
    std::erase_if(words, [](const build::Node& word) { return word.spelling() == "diverge"; });
    return build::form(Kind::Effects, std::move(words));
  });
  if (!copy) return Truth::False;
  const Verification verification = verify_with_callees(pipeline, copy, spec, proving);
  if (!std::ranges::all_of(verification.goals, is_trusted)) return Truth::Unknown;
  return verification.verified ? Truth::True : Truth::False;
}

}  // namespace b17::referee
