// Proving a rebuilt task item by item, and what each item's proof rests on.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "assembly/rebuilding.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

// All but the core library's and data types, which have no goals.
std::vector<const Item*> items_to_prove(const Module& module);

// What an item's contract and proof mention, directly or not. Of an assumed item, only the
// statement is followed.
std::set<const Item*> reached_from(const Item& start,
                                   const std::function<bool(const Item&)>& is_assumed = {});
bool rests_on_missing_def(const Item& item);

// For each item `{goals, proved, refuted, trusted, proved_by, diagnostics}`, which doesn't depend
// on the items that are proved along with it.
std::vector<json::object> prove(Pipeline& pipeline, const Task& task, const Rebuilt& rebuilt,
                                const std::vector<const Item*>& items, VerifyRequest request);
// The same, from a verification of these items.
std::vector<json::object> results_by_item(const Task& task, const Rebuilt& rebuilt,
                                          const std::vector<const Item*>& items,
                                          const Verification& verification);

class Proofs {
 public:
  void add(const Item& item, json::object result);

  bool is_trusted() const;
  bool is_complete() const;
  json::array diagnostics() const;
  // Whether it is proved, and rests on nothing that is not.
  bool stands(const Item& item) const;
  // `{status, goals, proved, proved_by, rests_on, tier}`, and a law's `counterexample` if it has
  // one.
  json::object describe(const Item& item) const;

 private:
  bool is_proved(const Item& item) const;

  std::vector<const Item*> order_;
  std::unordered_map<const Item*, json::object> results_;
};

}  // namespace b17::referee
