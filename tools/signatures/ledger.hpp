// `FILE.signatures.json`, the list of signatures that lies beside a module.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/support/json.hpp"

namespace b17::signatures {

struct Entry {
  std::string name;
  std::string spec;  // the spec hash
  std::string by;
  std::string date;
  // Only with a key: the moment in UTC, such as `2030-01-31T09:30:00Z`, and the armoured signature.
  std::string time;
  std::string signature;
  std::optional<ContractRecord> contract;  // an entry of version 1 has none
};

inline bool is_of_b17_2(const Entry& entry) { return entry.spec.starts_with("spec2:"); }

std::string ledger_path(const std::string& module_path);
json::object to_json(const Entry& entry);
// The bytes that a key signs. They open with the version, so that a signed entry can't be turned
// into one of version 1, which vouches for less.
std::string signed_message(const Entry& entry);

// Both throw UsageError on a list that is malformed or of a newer version. A missing one is empty.
std::vector<Entry> read_ledger(const std::string& module_path);
void append_to_ledger(const std::string& module_path, const Entry& entry);

}  // namespace b17::signatures
