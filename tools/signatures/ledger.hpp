// `FILE.signatures.json`, the list of signatures that lies beside a module.
#pragma once

#include <string>
#include <vector>

#include "b17/support/json.hpp"

namespace b17::signatures {

struct Entry {
  std::string name;
  std::string spec;  // the spec hash, which alone is matched
  std::string by;
  std::string date;
  // Only with a key: the moment in UTC, such as `2030-01-31T09:30:00Z`, and the armoured signature.
  std::string time;
  std::string signature;
};

json::object to_json(const Entry& entry);
// The bytes that a key signs. The name is left out, so that a rename keeps the signature.
std::string signed_message(const Entry& entry);

// Both throw UsageError on a list that is malformed or of a newer version. A missing one is empty.
std::vector<Entry> read_ledger(const std::string& module_path);
void append_to_ledger(const std::string& module_path, const Entry& entry);

}  // namespace b17::signatures
