// A cache entry for a whole item, which spares settling its goals and making their queries. Its key
// is a digest of the goal set itself, so it can't outlive a change to anything that a goal reaches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/goals.hpp"
#include "session.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

struct Memo {
  std::vector<std::optional<Judgement>> proofs;  // by goal; never anything but a proof
  bool not_vacuous = false;                      // vacuity was looked for, and not found
};

std::string memo_key(const Session& session, const GoalSet& goals);
std::optional<Memo> recall_memo(const Session& session, const std::string& key);
void store_memo(const Session& session, const std::string& key, const Memo& memo);

}  // namespace b17::verifier
