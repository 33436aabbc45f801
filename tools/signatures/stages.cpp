#include "stages.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "ledger.hpp"
#include "ssh.hpp"

namespace b17::signatures {
namespace {

constexpr std::size_t kLongestReviewer = 200;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

// An entry is anybody's text, and goes into a diagnostic of one line.
std::string shown(std::string text) {
  std::ranges::replace_if(text, is_control, '?');
  return shorten(text, kLongestReviewer);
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

KeyCheck check_key(const Entry& entry, const AllowedSigners& allowed) {
  if (entry.signature.empty()) return {.problem = "with no key"};
  const std::optional<std::time_t> moment = moment_of(entry);
  if (!moment) return {.problem = "the entry has no valid `time`"};
  return allowed.check(signed_message(entry), entry.signature, *moment);
}

SignatureStatus status_of(const Item& spec, const std::string& path,
                          const std::vector<Entry>& entries, const AllowedSigners* allowed) {
  std::string edited;
  std::string refused;
  for (const Entry& entry : entries) {
    if (entry.spec != spec.spec_hash) {
      if (entry.name != spec.name) continue;
      edited = fmt::format(
          "it was {}, but it, or a ghost-fn or data type that it uses, has changed since",
          credit(entry));
    } else if (allowed == nullptr) {
      const bool has_key = !entry.signature.empty();
      return {&spec, true, credit(entry) + (has_key ? ", with a key that was not checked" : "")};
    } else if (const KeyCheck key = check_key(entry, *allowed); key.principal.empty()) {
      refused = fmt::format("it was {}, but {}", credit(entry), key.problem);
    } else {
      return {&spec, true, fmt::format("{}, with the key of {}", credit(entry), key.principal)};
    }
  }
  const std::string& cause = refused.empty() ? edited : refused;
  return {&spec, false,
          fmt::format("{}; have a reviewer read it and run `b17c spec sign {} {} REVIEWER{}`",
                      cause.empty() ? "nobody has signed it" : cause, path, spec.name,
                      allowed == nullptr ? "" : " --key KEY")};
}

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

std::vector<SignatureStatus> LedgerReader::status(
    const Module& module, const std::optional<std::string>& allowed_signers) const {
  std::optional<AllowedSigners> allowed;
  if (const auto& file = allowed_signers ? allowed_signers : allowed_signers_) {
    allowed.emplace(*file, revoked_keys_);
  }
  std::vector<SignatureStatus> statuses;
  // A module with nothing of its own stands for a whole project.
  const Origin origin = module.own_items().empty() ? Origin::Used : Origin::Own;
  std::map<std::string, std::vector<Entry>> ledgers;
  for (const Item& item : module.items()) {
    if (item.kind != Kind::Spec || item.origin != origin) continue;
    const std::string& path = item.declaration.tree().source()->name;
    if (!ledgers.contains(path)) ledgers[path] = read_ledger(path);
    statuses.push_back(status_of(item, path, ledgers[path], allowed ? &*allowed : nullptr));
  }
  return statuses;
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
  Entry entry{.name = std::string(spec.name),
              .spec = spec.spec_hash,
              .by = reviewer,
              .date = fmt::format("{:%Y-%m-%d}", now)};
  if (key) {
    entry.time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", now);
    entry.signature = ssh_sign(*key, signed_message(entry));
  }
  append_to_ledger(path, entry);
  return to_json(entry);
}

}  // namespace b17::signatures
