#include "b17/kit/proof_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "b17/errors.hpp"
#include "b17/kit/dependencies.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/digest.hpp"

namespace b17 {
namespace {

std::string short_digest(std::string_view bytes) { return to_hex(key_digest(bytes).substr(0, 8)); }

// Names count only by the variable that they stand for.
std::string shape_key(const Module& module, Term root, Term left_out) {
  std::string shape;
  if (!root) return short_digest(shape);
  walk(root, [&](Term term) {
    if (left_out && is_within(term, left_out)) return;
    const Variable* variable = module.meaning(term).variable;
    fmt::format_to(std::back_inserter(shape), "{} {} {};", keyword(term.kind()), term.size(),
                   variable != nullptr ? variable->slot : 0);
  });
  return short_digest(shape);
}

}  // namespace

std::string goal_key(const smt::Query& plain) { return short_digest(smt::encode(plain)); }

std::pair<std::string, std::string> item_keys(const Module& module, const Item& item) {
  return {shape_key(module, item.declaration, item.body), shape_key(module, item.body, {})};
}

ItemQueries::ItemQueries(const GoalGenerator& generator, const Module& module, const Item& item,
                         Guesses guesses)
    : generator_(generator), module_(module), item_(item), guesses_(std::move(guesses)) {
  under(Strategy::Plain);
}

const GoalSet& ItemQueries::under(Strategy strategy) {
  const auto known = sets_.find(strategy);
  if (known != sets_.end()) return known->second;
  GoalSet set = generator_.generate(module_, item_, {.strategy = strategy, .guesses = guesses_});
  const auto same_site = [](const Goal& left, const Goal& right) {
    return left.site.family == right.site.family && left.site.id == right.site.id;
  };
  if (strategy != Strategy::Plain && !std::ranges::equal(set.goals, goals(), same_site)) {
    throw Fault("a strategy changed the goals of an item");
  }
  return sets_.emplace(strategy, std::move(set)).first->second;
}

std::optional<smt::Query> ItemQueries::query(std::size_t goal, Strategy strategy) {
  const bool is_bits = strategy == Strategy::BitVectors;
  const GoalSet& set = under(is_bits ? Strategy::Plain : strategy);
  const QueryRequest request{.claim = set.goals.at(goal).claim, .facts = set.goals[goal].facts};
  return is_bits ? generator_.bit_vector_query(set, request) : make_query(set, request);
}

std::vector<const Item*> with_reached(std::vector<const Item*> items, bool with_std) {
  return with_dependencies(std::move(items), [&](const Item& /*item*/, const Item& mentioned) {
    return with_std || mentioned.origin != Origin::Core;
  });
}

ProofSubject proof_subject(Pipeline& pipeline, const Target& target, Diagnostics& diagnostics) {
  // A rewriter gives each member of a project a module of its own.
  if (target.is_linked() && pipeline.names(Rewriter::kRole).empty()) {
    diagnostics = target.diagnostics;
    return {target.linked, target.linked->items_of(*target.tree)};
  }
  Checked checked = check_target(pipeline, target);
  diagnostics = std::move(checked.diagnostics);
  if (!checked.module) return {};
  Checked rewritten = rewrite_module(pipeline, checked.module);
  std::ranges::move(rewritten.diagnostics, std::back_inserter(diagnostics));
  if (!rewritten.module) return {};
  return {rewritten.module, rewritten.module->own_items()};
}

}  // namespace b17
