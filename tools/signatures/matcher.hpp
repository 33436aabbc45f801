// Matching a module's specs and lemmas against the entries of its ledger.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "ledger.hpp"
#include "ssh.hpp"

namespace b17::signatures {

class Matcher {
 public:
  // Reads the ledger beside `path`. With no `allowed`, any entry counts.
  Matcher(const Module& module, std::string path, const AllowedSigners* allowed);

  SignatureStatus status_of(const Item& item) const;
  // `statuses` are those of all the module's own specs and lemmas.
  std::vector<LostLemma> lost_lemmas(const std::vector<SignatureStatus>& statuses) const;
  // The signed specs, functions and constants that are gone.
  std::vector<LostLemma> removed_items(const std::vector<SignatureStatus>& statuses) const;

 private:
  LostLemma loss_of(const Entry& entry) const;
  KeyCheck check_key(const Entry& entry) const;
  bool is_authentic(const Entry& entry) const;
  std::vector<const Entry*> entries_for(const Item& item) const;
  const Entry* last_signed_form(const Item& item) const;
  std::optional<Diagnostic> old_entry_warning(const Entry& entry, const Item& item) const;
  SignatureStatus unsigned_status(const Item& item, std::string refusal) const;
  std::string sign_command(const Item& item, bool with_key) const;

  const Module& module_;
  std::string path_;
  const AllowedSigners* allowed_;
  std::vector<Entry> entries_;
};

}  // namespace b17::signatures
