#include "grading/proofs.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "assembly/assembly.hpp"
#include "assembly/locations.hpp"
#include "grading/grade.hpp"
#include "grading/judge.hpp"

namespace b17::referee {
namespace {

using Names = std::set<std::string>;

json::array listed(const Names& names) { return json_strings({names.begin(), names.end()}); }

struct Tally {
  std::int64_t goals = 0;
  std::int64_t proved = 0;
  bool refuted = false;
  bool trusted = true;
  Names provers;
  json::array diagnostics;
};

bool holds(Term term, const Diagnostic& diagnostic) {
  return term && term.tree().source() == diagnostic.source &&
         term.span().begin <= diagnostic.span.begin && diagnostic.span.begin < term.span().end;
}

}  // namespace

std::set<const Item*> reached_from(const Item& start,
                                   const std::function<bool(const Item&)>& is_assumed) {
  std::set<const Item*> reached;
  std::vector pending{&start};
  const auto follow = [&](const std::vector<const Item*>& mentions) {
    for (const Item* other : mentions) {
      if (reached.insert(other).second) pending.push_back(other);
    }
  };
  while (!pending.empty()) {
    const Item& item = *pending.back();
    pending.pop_back();
    follow(item.spec_mentions);
    if (!is_assumed || !is_assumed(item)) follow(item.impl_mentions);
  }
  return reached;
}

bool rests_on_missing_def(const Item& item) {
  return std::ranges::any_of(reached_from(item),
                             [](const Item* other) { return lacks_def(*other); });
}

std::vector<const Item*> items_to_prove(const Module& module) {
  std::vector<const Item*> items;
  for (const Item& item : module.items()) {
    if (item.origin != Origin::Core && item.kind != Kind::Data) items.push_back(&item);
  }
  return items;
}

std::vector<json::object> prove(Pipeline& pipeline, const Task& task, const Rebuilt& rebuilt,
                                const std::vector<const Item*>& items, VerifyRequest request) {
  // A law about a missing def can't count, and is seldom true, so a whole budget would be spent on
  // it.
  const auto is_premature = [](const Item* item) {
    return item->kind == Kind::Lemma && rests_on_missing_def(*item);
  };
  std::unordered_map<const Item*, json::object> by_item;
  for (const bool premature : {false, true}) {
    std::vector<const Item*>& part = request.items.emplace(items);
    std::erase_if(part, [&](const Item* item) { return is_premature(item) != premature; });
    if (part.empty()) continue;
    if (premature) {
      request.quick = true;
      request.effort = Effort::Quick;
      request.explain = request.every_goal = false;
    }
    const Verification verification = pipeline.get<Verifier>().verify(rebuilt.module, request);
    auto item = part.begin();
    for (json::object& result : results_by_item(task, rebuilt, part, verification)) {
      by_item[*item++] = std::move(result);
    }
  }
  std::vector<json::object> results;
  results.reserve(items.size());
  for (const Item* item : items) results.push_back(std::move(by_item[item]));
  return results;
}

std::vector<json::object> results_by_item(const Task& task, const Rebuilt& rebuilt,
                                          const std::vector<const Item*>& items,
                                          const Verification& verification) {
  std::unordered_map<const Item*, Tally> tallies;
  for (const GoalResult& goal : verification.goals) {
    Tally& tally = tallies[goal.site.item];
    ++tally.goals;
    tally.proved += goal.verdict == Verdict::Proved ? 1 : 0;
    tally.trusted &= is_trusted(goal);
    tally.provers.insert(goal.proved_by.begin(), goal.proved_by.end());
  }
  for (const Diagnostic& diagnostic : verification.diagnostics) {
    const auto owner = std::ranges::find_if(items, [&](const Item* item) {
      return holds(item->declaration, diagnostic) || holds(item->def, diagnostic);
    });
    Tally& tally = tallies[owner == items.end() ? items.front() : *owner];
    tally.refuted |= diagnostic.proof && diagnostic.proof->status == "refuted";
    tally.diagnostics.push_back(located(task, rebuilt, diagnostic));
  }

  std::vector<json::object> results;
  for (const Item* item : items) {
    Tally& tally = tallies[item];
    results.push_back({{"goals", tally.goals},
                       {"proved", tally.proved},
                       {"refuted", tally.refuted},
                       {"trusted", tally.trusted},
                       {"proved_by", listed(tally.provers)},
                       {"diagnostics", std::move(tally.diagnostics)}});
  }
  return results;
}

void Proofs::add(const Item& item, json::object result) {
  order_.push_back(&item);
  results_[&item] = std::move(result);
}

bool Proofs::is_proved(const Item& item) const {
  const json::object& result = results_.at(&item);
  return result.at("goals") == result.at("proved") && result.at("trusted").as_bool();
}

bool Proofs::is_trusted() const {
  return std::ranges::all_of(
      results_, [](const auto& entry) { return entry.second.at("trusted").as_bool(); });
}

bool Proofs::is_complete() const {
  return std::ranges::all_of(
      order_, [&](const Item* item) { return is_proved(*item) && !lacks_def(*item); });
}

bool Proofs::stands(const Item& item) const {
  const auto is_sound = [this](const Item* each) {
    if (each->origin == Origin::Core || each->kind == Kind::Data || each->is_extern) return true;
    return results_.contains(each) && is_proved(*each) && !lacks_def(*each);
  };
  return is_sound(&item) && std::ranges::all_of(reached_from(item), is_sound);
}

json::array Proofs::diagnostics() const {
  json::array all;
  for (const Item* item : order_) {
    const json::array& own = results_.at(item).at("diagnostics").as_array();
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

json::object Proofs::describe(const Item& item) const {
  std::unordered_map<Kind, Names> reached;
  Names axioms;
  Names admitted;
  Names unproved;
  for (const Item* other : reached_from(item)) {
    const bool is_core = other->origin == Origin::Core;
    if (other->is_extern) continue;
    (is_core && !other->is_std() && other->kind == Kind::Lemma ? axioms : reached[other->kind])
        .emplace(other->name);
    if (is_core || other->kind == Kind::Data) continue;
    if (lacks_def(*other)) admitted.emplace(other->name);
    if (!is_proved(*other)) unproved.emplace(other->name);
  }
  const json::object& result = results_.at(&item);
  std::string_view status = admitted.empty() && unproved.empty() ? "proved" : "conditional";
  if (!is_proved(item)) status = result.at("refuted").as_bool() ? "refuted" : "unproved";
  // A shard looks for one before it knows whether the law stands.
  const json::value* counterexample =
      status == "proved" ? nullptr : result.if_contains("counterexample");
  if (counterexample != nullptr) status = "refuted";
  if (lacks_def(item)) status = "no_def";
  if (!is_trusted()) status = "untrusted";
  json::object record{{"status", status},
                      {"goals", result.at("goals")},
                      {"proved", result.at("proved")},
                      {"proved_by", result.at("proved_by")},
                      {"rests_on", json::object{{"callees", listed(reached[Kind::Spec])},
                                                {"lemmas", listed(reached[Kind::Lemma])},
                                                {"ghost_fns", listed(reached[Kind::GhostFn])},
                                                {"axioms", listed(axioms)},
                                                {"externs", names_of_externs({&item})},
                                                {"admitted", listed(admitted)},
                                                {"unproved", listed(unproved)}}}};
  record["tier"] = status == "proved" ? json::value(tier_name(Tier::SolverTrusted)) : json::value();
  if (counterexample != nullptr) record["counterexample"] = *counterexample;
  return record;
}

}  // namespace b17::referee
