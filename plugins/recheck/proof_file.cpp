#include "proof_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/proof_files.hpp"

namespace b17::recheck {
namespace {

// Under one key. Each that is tried costs a generation of the item's goals.
constexpr std::size_t kMostChoices = 4;

void add_new(std::vector<Guesses>& choices, const Guesses& choice) {
  if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
}

}  // namespace

ProofFile::ProofFile(std::string_view text, std::string_view name) {
  const auto refusal = [&](std::string_view problem) {
    return UsageError(fmt::format("{}: {}; `b17c verify --proofs` writes one", name, problem));
  };
  if (text.size() > kMostFileBytes) throw refusal("a proof file has at most 32 MiB");
  json::value file = parse_json(text, name);
  if (!file.is_object() || file.get_object()["format"] != json::value(kProofFormat)) {
    throw refusal("this is no proof file");
  }
  if (file.get_object()["version"] != kProofFormatVersion) {
    throw refusal(
        fmt::format("this b17c reads only a proof file of version {}", kProofFormatVersion));
  }
  try {
    goals_ = std::move(file.at("goals").as_object());
    for (const json::value& entry : file.at("guesses").as_array()) {
      Guesses kept;
      for (const json::value& number : entry.at("keep").as_array()) {
        kept.push_back(number.to_number<std::uint32_t>());
      }
      std::ranges::sort(kept);
      const std::string contract(entry.at("contract").as_string());
      const std::string body(entry.at("body").as_string());
      for (const std::string& key : {contract + body, contract, body}) {
        if (guesses_[key].size() < kMostChoices) add_new(guesses_[key], kept);
      }
    }
  } catch (const std::exception&) {
    throw refusal("the `goals` or `guesses` of this proof file are malformed");
  }
}

const json::value* ProofFile::proof_of(const smt::Query& plain) const {
  return goals_.if_contains(goal_key(plain));
}

std::vector<Guesses> ProofFile::guesses_for(const Module& module, const Item& item) const {
  if (guesses_.empty()) return {Guesses()};
  std::vector<Guesses> choices;
  const auto offer = [&](const std::string& key) {
    const auto found = guesses_.find(key);
    if (found == guesses_.end()) return;
    for (const Guesses& choice : found->second) add_new(choices, choice);
  };
  const auto [contract, body] = item_keys(module, item);
  offer(contract + body);
  add_new(choices, {});
  offer(body);
  offer(contract);
  return choices;
}

}  // namespace b17::recheck
