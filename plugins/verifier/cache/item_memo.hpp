// A cache entry for a whole item, which spares settling its goals and making their queries. Its key
// is a digest of the goal set itself, so it can't outlive a change to anything that a goal reaches.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/goals.hpp"
#include "session.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

struct Memo {
  std::vector<std::optional<Judgement>> proofs;  // by goal; never anything but a proof
  bool not_vacuous = false;                      // vacuity was looked for, and not found
  // Of the goals with no proof. A run that recalls this asks no series, and must go the same way.
  std::set<std::uint32_t> ran_out_in_series;
};

std::string memo_key(const Session& session, const Module& module, const GoalSet& goals);
std::optional<Memo> recall_memo(const Session& session, const std::string& key);
void store_memo(const Session& session, const std::string& key, const Memo& memo);

}  // namespace b17::verifier
