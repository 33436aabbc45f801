// Finds a goal's proof, and an item's guesses, in a proof file.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "b17/goals.hpp"
#include "b17/support/json.hpp"

namespace b17::recheck {

inline constexpr std::size_t kMostFileBytes = std::size_t{32} << 20U;

class ProofFile {
 public:
  // Throws UsageError, which starts with the name. The proofs themselves are not looked at yet.
  ProofFile(std::string_view text, std::string_view name);

  // Null if it has none.
  const json::value* proof_of(const smt::Query& plain) const;
  // A few choices that may have been made for this item, the likeliest first. Any is sound.
  std::vector<Guesses> guesses_for(const Module& module, const Item& item) const;

 private:
  json::object goals_;
  // Under both of an item's keys together, and under each by itself.
  std::map<std::string, std::vector<Guesses>> guesses_;
};

}  // namespace b17::recheck
