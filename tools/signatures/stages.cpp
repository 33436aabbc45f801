#include "stages.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "ledger.hpp"
#include "matcher.hpp"

namespace b17::signatures {
namespace {

constexpr std::size_t kLongestReviewer = 200;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

void check_reviewer(const std::string& reviewer) {
  // What isn't UTF-8 would be stored otherwise than it was signed.
  const json::value text(reviewer);
  const bool is_utf8 = parse_json(one_line_json(text), "the reviewer") == text;
  if (trim(reviewer).empty() || reviewer.size() > kLongestReviewer || !is_utf8 ||
      std::ranges::any_of(reviewer, is_control)) {
    throw UsageError(fmt::format(
        "REVIEWER must be a name on one line, in at most {} bytes of UTF-8", kLongestReviewer));
  }
}

}  // namespace

std::unique_ptr<AllowedSigners> LedgerReader::open_keys(
    const std::optional<std::string>& given) const {
  const std::optional<std::string>& file = given ? given : allowed_signers_;
  return file ? std::make_unique<AllowedSigners>(*file, revoked_keys_) : nullptr;
}

std::vector<SignatureStatus> LedgerReader::status(
    const Module& module, const std::optional<std::string>& allowed_signers) const {
  // A module with nothing of its own stands for a whole project.
  const Origin origin = module.own_items().empty() ? Origin::Used : Origin::Own;
  std::vector<const Item*> specs;
  for (const Item& item : module.items()) {
    if (item.kind == Kind::Spec && item.origin == origin) specs.push_back(&item);
  }
  return status_of_used(module, specs, allowed_signers);
}

// Each is looked up beside its own file, so this serves the module's own specs too.
std::vector<SignatureStatus> LedgerReader::status_of_used(
    const Module& module, const std::vector<const Item*>& specs,
    const std::optional<std::string>& allowed_signers) const {
  const std::unique_ptr<AllowedSigners> allowed = open_keys(allowed_signers);
  std::vector<SignatureStatus> statuses;
  std::map<std::string, Matcher> matchers;
  for (const Item* spec : specs) {
    const std::string& path = spec->declaration.tree().source()->name;
    const Matcher& matcher = matchers.try_emplace(path, module, path, allowed.get()).first->second;
    statuses.push_back(matcher.status_of(*spec));
  }
  return statuses;
}

SignatureAudit LedgerReader::audit(const Module& module,
                                   const std::optional<std::string>& allowed_signers) const {
  const std::unique_ptr<AllowedSigners> allowed = open_keys(allowed_signers);
  const Matcher matcher(module, module.source()->name, allowed.get());
  SignatureAudit found;
  for (const Item* item : module.own_items()) {
    if (is_signable(*item)) found.statuses.push_back(matcher.status_of(*item));
  }
  found.lost = matcher.lost_lemmas(found.statuses);
  found.removed = matcher.removed_items(found.statuses);
  return found;
}

json::object LedgerWriter::sign(const Module& module, const Item& spec, const std::string& reviewer,
                                const std::optional<std::string>& key) const {
  const std::string& path = module.source()->name;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw UsageError(
        fmt::format("a signature is kept beside its file, and {} is none; save it first", path));
  }
  check_reviewer(reviewer);
  const std::tm now = fmt::gmtime(std::time(nullptr));
  Entry entry{.name = std::string(spec.short_name),
              .spec = spec.spec_hash,
              .by = reviewer,
              .date = fmt::format("{:%Y-%m-%d}", now),
              .contract = record_contract(spec)};
  if (key) {
    entry.time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", now);
    entry.signature = ssh_sign(*key, signed_message(entry));
  }
  append_to_ledger(path, entry);
  return to_json(entry);
}

}  // namespace b17::signatures
