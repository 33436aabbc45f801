// Proving a rebuilt task item by item, and what each item's proof rests on.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "assembly/rebuilding.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

// All but the core library's and data types, which have no goals.
std::vector<const Item*> items_to_prove(const Module& module);

// For each item `{goals, proved, refuted, trusted, proved_by, diagnostics}`, which doesn't depend
// on the items that are proved along with it.
std::vector<json::object> prove(Pipeline& pipeline, const Task& task, const Rebuilt& rebuilt,
                                const std::vector<const Item*>& items, VerifyRequest request);

class Proofs {
 public:
  void add(const Item& item, json::object result);

  bool is_trusted() const;
  bool is_complete() const;
  json::array diagnostics() const;
  // `{status, goals, proved, proved_by, rests_on}`.
  json::object describe(const Item& item) const;

 private:
  bool is_proved(const Item& item) const;

  std::vector<const Item*> order_;
  std::unordered_map<const Item*, json::object> results_;
};

}  // namespace b17::referee
