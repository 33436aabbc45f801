// A cache entry for a whole item, which spares settling its goals and making their queries. Its key
// is a digest of the goal set itself, so it can't outlive a change to anything that a goal reaches.
#pragma once

#include <cstddef>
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

// A tally says only how many goals an item has, all proved with no warning. Its key is made of
// hashes, so recalling it spares generating the goals too. It is empty where there can be none.
std::string tally_key(const Session& session, const Module& module, const Item& item);
std::optional<std::size_t> recall_tally(const Session& session, const std::string& key);
void store_tally(const Session& session, const std::string& key, std::size_t goals);

}  // namespace b17::verifier
