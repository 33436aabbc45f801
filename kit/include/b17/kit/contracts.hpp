// What a signature or a pin records of a spec or a lemma, beside its spec hash.
//
// The hash leaves all names out. But a caller tells `granted` from `denied` by name alone, so
// exchanging the two keeps the hash and reverses the answer.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "b17/support/json.hpp"

namespace b17 {

// The ghost-fns and data types that an item's contract reaches, nearest first.
std::vector<const Item*> definitions_behind(const Item& item);

// Whether a person can sign it: a spec or a lemma, or in B17-2 any function or constant.
bool is_signable(const Item& item);
// The word that declares it in its file's spelling, such as `spec` or `pure fn`.
std::string_view kind_word(const Item& item);

// Whether the contract reaches a data type outside the core library, whose names could change.
bool reaches_declared_data(const Item& item);

struct ContractRecord {
  static constexpr std::string_view kNamesPrefix = "names1:";

  Kind kind = Kind::Spec;  // or Lemma, or in B17-2 GhostFn
  // A digest of the names that a caller reads: the item's, its parameters' and its results', and
  // those of each data type that it reaches, with its constructors and fields.
  std::string names;
  // The hash of each ghost-fn that it reaches, by name. No caller runs one, so it may be renamed;
  // but the name that the signer read must not come to mean another. Empty in B17-2, whose hashes
  // cover those names.
  std::map<std::string, std::string> ghost_fns;
  // The item's head, each of its clauses and each definition behind it, a line each.
  std::vector<std::string> lines;
};

ContractRecord record_contract(const Item& item);

// Whether the names still mean what they did. The caller compares the spec hashes.
bool has_recorded_names(const ContractRecord& record, const Module& module, const Item& item);

// Notes for a diagnostic: `was: LINE` for what is gone, then `now: LINE` for what is new.
std::vector<std::string> contract_changes(const std::vector<std::string>& before,
                                          const std::vector<std::string>& after);

// As the keys `kind`, `names`, `ghost_fns` and `contract`.
void write_record(const ContractRecord& record, json::object& object);
// Throws UsageError, which starts with `place`, if one of them is missing or malformed.
ContractRecord read_record(const json::object& object, std::string_view place);

}  // namespace b17
