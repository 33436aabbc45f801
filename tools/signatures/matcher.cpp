#include "matcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <map>
#include <string_view>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::signatures {
namespace {

constexpr std::size_t kLongestShown = 200;

// An entry is anybody's text, and goes into a diagnostic of one line.
std::string shown(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, '?');
  return shorten(text, kLongestShown);
}

std::string credit(const Entry& entry) {
  return fmt::format("signed by {} on {}", shown(entry.by), shown(entry.date));
}

std::optional<std::time_t> moment_of(const Entry& entry) {
  std::tm parts{};
  const char* end = ::strptime(entry.time.c_str(), "%Y-%m-%dT%H:%M:%SZ", &parts);
  if (end == nullptr || *end != '\0') return std::nullopt;
  return ::timegm(&parts);
}

Kind kind_of(const Entry& entry) { return entry.contract ? entry.contract->kind : Kind::Spec; }

}  // namespace

Matcher::Matcher(const Module& module, std::string path, const AllowedSigners* allowed)
    : module_(module), path_(std::move(path)), allowed_(allowed), entries_(read_ledger(path_)) {}

KeyCheck Matcher::check_key(const Entry& entry) const {
  if (entry.signature.empty()) return {.problem = "with no key"};
  const std::optional<std::time_t> moment = moment_of(entry);
  if (!moment) return {.problem = "the entry has no valid `time`"};
  return allowed_->check(signed_message(entry), entry.signature, *moment);
}

bool Matcher::is_authentic(const Entry& entry) const {
  return allowed_ == nullptr || !check_key(entry).principal.empty();
}

// Those that are for the item as it now reads, the ones that vouch for its names first.
std::vector<const Entry*> Matcher::entries_for(const Item& item) const {
  std::vector<const Entry*> current;
  std::vector<const Entry*> old;
  bool has_other_names = false;
  for (const Entry& entry : entries_) {
    if (entry.spec != item.spec_hash || kind_of(entry) != item.kind) continue;
    if (!entry.contract) {
      // B17-2 is newer than that format, so such an entry has only had its names stripped.
      if (!is_of_b17_2(entry)) old.push_back(&entry);
    } else if (has_recorded_names(*entry.contract, module_, item)) {
      current.push_back(&entry);
    } else {
      has_other_names = true;
    }
  }
  // Renewing leaves the old entry in the list, where it must not excuse a change of names.
  if (!has_other_names) current.insert(current.end(), old.begin(), old.end());
  return current;
}

// The latest entry under the item's name, or else with its hash. Lemmas may share a hash, so they
// go by name alone.
const Entry* Matcher::last_signed_form(const Item& item) const {
  const Entry* by_name = nullptr;
  const Entry* by_hash = nullptr;
  for (const Entry& entry : entries_) {
    if (kind_of(entry) != item.kind) continue;
    if (entry.name == item.short_name) by_name = &entry;
    if (entry.spec == item.spec_hash && item.kind == Kind::Spec) by_hash = &entry;
  }
  return by_name != nullptr ? by_name : by_hash;
}

std::string Matcher::sign_command(const Item& item, bool with_key) const {
  return fmt::format("`b17c spec sign {} {} REVIEWER{}`", path_, item.short_name,
                     with_key ? " --key KEY" : "");
}

// Only where other names could give a caller something else than was signed.
std::optional<Diagnostic> Matcher::old_entry_warning(const Entry& entry, const Item& item) const {
  if (entry.contract) return std::nullopt;
  std::string doubt;
  if (entry.name != item.short_name) {
    doubt = fmt::format("its name: it was signed as `{}`", shown(entry.name));
  } else if (reaches_declared_data(item)) {
    doubt = "the names of the data types, constructors and fields that it reaches";
  } else if (allowed_ != nullptr) {
    doubt = "its name, which the key did not sign";
  } else {
    return std::nullopt;
  }
  Diagnostic warning =
      diagnostic_at(view::Item(item.declaration).name, "W-OLD-SIGNATURE",
                    fmt::format("the signature of `{}` is of an old format, and can't vouch for {}",
                                item.name, doubt),
                    fmt::format("to renew it, have a reviewer read it and sign it again with {}",
                                sign_command(item, !entry.signature.empty())));
  warning.severity = Severity::Warning;
  return warning;
}

SignatureStatus Matcher::unsigned_status(const Item& item, std::string refusal) const {
  const Entry* before = last_signed_form(item);
  SignatureStatus status{.spec = &item, .was_signed = before != nullptr};
  std::string cause = std::move(refusal);
  if (before == nullptr && cause.empty()) cause = "nobody has signed it";
  if (cause.empty()) {
    status.has_other_names = before->spec == item.spec_hash;
    const char* whole = is_of_b17_2(*before) ? "it, or a function or data type that it uses,"
                                             : "it, or a ghost-fn or data type that it uses,";
    cause = fmt::format("it was {}, but {} has changed since", credit(*before),
                        status.has_other_names ? "a name in its contract" : whole);
    const std::vector<std::string> now = record_contract(item).lines;
    // A forged text could make a large change look small.
    if (before->contract && is_authentic(*before)) {
      status.changes = contract_changes(before->contract->lines, now);
    } else {
      status.changes = contract_changes({}, now);
      status.changes.insert(status.changes.begin(),
                            before->contract ? "no allowed key vouches for how it read then"
                                             : "that signature did not record how it read then");
    }
  }
  status.detail = fmt::format("{}; have a reviewer read it and run {}", cause,
                              sign_command(item, allowed_ != nullptr));
  return status;
}

SignatureStatus Matcher::status_of(const Item& item) const {
  std::string refusal;
  for (const Entry* entry : entries_for(item)) {
    std::string detail = credit(*entry);
    if (allowed_ == nullptr) {
      if (!entry->signature.empty()) detail += ", with a key that was not checked";
    } else if (const KeyCheck key = check_key(*entry); !key.principal.empty()) {
      detail += ", with the key of " + key.principal;
    } else {
      refusal = fmt::format("it was {}, but {}", detail, key.problem);
      continue;
    }
    return {.spec = &item,
            .is_signed = true,
            .detail = std::move(detail),
            .was_signed = true,
            .warning = old_entry_warning(*entry, item)};
  }
  return unsigned_status(item, std::move(refusal));
}

std::vector<LostLemma> Matcher::lost_lemmas(const std::vector<SignatureStatus>& statuses) const {
  std::map<std::string_view, const Entry*> latest;
  for (const Entry& entry : entries_) {
    if (kind_of(entry) == Kind::Lemma) latest[entry.name] = &entry;
  }
  std::vector<LostLemma> lost;
  for (const auto& named : latest) {
    const Entry& entry = *named.second;
    // It may also have been renamed and signed again.
    const bool is_kept = std::ranges::any_of(statuses, [&](const SignatureStatus& status) {
      const Item& item = *status.spec;
      return item.kind == Kind::Lemma &&
             (item.name == entry.name || (status.is_signed && item.spec_hash == entry.spec));
    });
    if (!is_kept) lost.push_back(loss_of(entry));
  }
  return lost;
}

std::vector<LostLemma> Matcher::removed_items(const std::vector<SignatureStatus>& statuses) const {
  std::map<std::string_view, const Entry*> latest;
  for (const Entry& entry : entries_) {
    if (kind_of(entry) != Kind::Lemma) latest[entry.name] = &entry;
  }
  std::vector<LostLemma> removed;
  for (const auto& named : latest) {
    const Entry& entry = *named.second;
    // The status of a spec that was only renamed says so itself.
    const bool is_kept = std::ranges::any_of(statuses, [&](const SignatureStatus& status) {
      const Item& item = *status.spec;
      return item.kind == kind_of(entry) &&
             (item.short_name == entry.name || (status.was_signed && item.spec_hash == entry.spec));
    });
    if (!is_kept) removed.push_back(loss_of(entry));
  }
  return removed;
}

LostLemma Matcher::loss_of(const Entry& entry) const {
  const std::string_view kind =
      kind_of(entry) == Kind::GhostFn ? "function or constant" : keyword(kind_of(entry));
  Diagnostic error = diagnostic_at(
      view::Module(module_.tree().root()).name, "E-UNSIGNED",
      fmt::format("the {} `{}` was {}, and is gone", kind, shown(entry.name), credit(entry)),
      fmt::format("restore it, or have a reviewer delete its entries from {}", ledger_path(path_)));
  if (entry.contract && is_authentic(entry))
    error.notes = contract_changes(entry.contract->lines, {});
  return {entry.name, std::move(error)};
}

}  // namespace b17::signatures
