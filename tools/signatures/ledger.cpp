#include "ledger.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/folder_lock.hpp"

namespace b17::signatures {
namespace {

constexpr std::int64_t kOldVersion = 1;
constexpr std::int64_t kFrozenVersion = 2;  // for the items of B17-0 and B17-1
constexpr std::int64_t kVersion = 3;
constexpr std::size_t kMaxLedgerBytes = std::size_t{16} << 20U;

std::int64_t version_of(const Entry& entry) {
  if (!entry.contract) return kOldVersion;
  return is_of_b17_2(entry) ? kVersion : kFrozenVersion;
}

json::array read_array(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  json::value list = parse_json(read_file(path, kMaxLedgerBytes), path);
  if (!list.is_array()) {
    throw UsageError(fmt::format("{} must hold an array of {{name, spec, by, date}}", path));
  }
  return std::move(list.get_array());
}

// Such an entry is held to its names, whatever version it claims.
bool has_names_digest(const json::object& entry) {
  const json::value* names = entry.if_contains("names");
  return names != nullptr && names->is_string() &&
         names->get_string().starts_with(ContractRecord::kNamesPrefix);
}

Entry read_entry(const json::value& value, const std::string& place) {
  const json::object* object = value.if_object();
  if (object == nullptr) throw UsageError(place + " must be an object {name, spec, by, date}");
  const json::value* version = object->if_contains("version");
  if (version != nullptr && *version != kOldVersion && *version != kFrozenVersion &&
      *version != kVersion) {
    throw UsageError(
        fmt::format("{} has version {}, and this b17c reads up to version {}; upgrade b17c", place,
                    one_line_json(*version), kVersion));
  }
  const auto text = [&](std::string_view key, bool needed) {
    const json::value* field = object->if_contains(key);
    if (field == nullptr && !needed) return std::string();
    if (field == nullptr || !field->is_string()) {
      throw UsageError(fmt::format("{} needs a string `{}`", place, key));
    }
    return std::string(field->get_string());
  };
  Entry entry{text("name", false), text("spec", true),  text("by", false),
              text("date", false), text("time", false), text("signature", false)};
  if ((version != nullptr && *version != kOldVersion) || has_names_digest(*object)) {
    entry.contract = read_record(*object, place);
  }
  return entry;
}

std::vector<Entry> read_entries(const json::array& list, const std::string& path) {
  std::vector<Entry> entries;
  for (const json::value& value : list) {
    entries.push_back(read_entry(value, fmt::format("{}: entry {}", path, entries.size() + 1)));
  }
  return entries;
}

}  // namespace

std::string ledger_path(const std::string& module_path) { return module_path + ".signatures.json"; }

json::object to_json(const Entry& entry) {
  json::object object{
      {"name", entry.name}, {"spec", entry.spec}, {"by", entry.by}, {"date", entry.date}};
  object["version"] = version_of(entry);
  if (entry.contract) write_record(*entry.contract, object);
  if (entry.signature.empty()) return object;
  object["time"] = entry.time;
  object["signature"] = entry.signature;
  return object;
}

std::string signed_message(const Entry& entry) {
  std::string message =
      fmt::format("b17 spec signature {}\nspec {}\n", version_of(entry), entry.spec);
  if (const std::optional<ContractRecord>& contract = entry.contract) {
    message += fmt::format("kind {}\nname {}\nnames {}\n", keyword(contract->kind), entry.name,
                           contract->names);
    for (const auto& [name, hash] : contract->ghost_fns) {
      message += fmt::format("ghost-fn {} {}\n", name, hash);
    }
    for (const std::string& line : contract->lines) message += fmt::format("contract {}\n", line);
  }
  return message + fmt::format("by {}\ndate {}\ntime {}\n", entry.by, entry.date, entry.time);
}

std::vector<Entry> read_ledger(const std::string& module_path) {
  const std::string path = ledger_path(module_path);
  return read_entries(read_array(path), path);
}

void append_to_ledger(const std::string& module_path, const Entry& entry) {
  const std::string path = ledger_path(module_path);
  const FolderLock lock(path);
  // The array itself is written back, so that keys which other tools added are kept.
  json::array list = read_array(path);
  read_entries(list, path);
  list.push_back(to_json(entry));
  write_atomically(path, pretty_json(list, 1) + "\n");
}

}  // namespace b17::signatures
