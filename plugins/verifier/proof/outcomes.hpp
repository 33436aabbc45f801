// What is known of the items of one checked module. The members of a project share it, so that each
// item is proved, put in the closure and tested once.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "proof/item_proof.hpp"
#include "report/seeded_tests.hpp"

namespace b17::verifier {

class Outcomes {
 public:
  // Of these items, and with `reached` of all that they rest on outside the core library, gives
  // those that nobody has claimed yet. The caller must prove them before a later one concludes.
  std::vector<const Item*> claim(const std::vector<const Item*>& items, bool reached);
  // Of a claimed item. It is empty until the item is finished.
  ItemOutcome& of(const Item& item) { return outcomes_.at(&item); }

  // Takes an item as proved, with goals that have verdicts and no sites.
  void set_tally(const Item& item, std::size_t goals);
  void set(ItemOutcome outcome);
  // Whether any item so far is unproved or has no def.
  bool has_failure() const { return has_failure_; }
  // Gives the items that have only a tally, for the caller to `set`.
  std::vector<const Item*> take_tallied() { return std::exchange(tallied_, {}); }

  // Finds the closure among the items of one claim, once they are finished.
  void close(Session& session, const Module& module, const std::vector<const Item*>& claimed);
  // After that: whether it and all that it rests on are proved and have their defs.
  bool is_complete(const Item& item) const { return !incomplete_.contains(&item); }

  TestsByDef& tests() { return tests_; }

 private:
  void find_incomplete(const std::vector<const Item*>& claimed);

  std::unordered_map<const Item*, ItemOutcome> outcomes_;
  std::unordered_set<const Item*> incomplete_;
  TestsByDef tests_;
  std::vector<const Item*> tallied_;
  bool has_failure_ = false;
};

}  // namespace b17::verifier
