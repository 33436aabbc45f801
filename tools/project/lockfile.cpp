#include "lockfile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "dependencies/git.hpp"

namespace b17::project {
namespace {

constexpr std::string_view kFormat = "b17-lock";
constexpr int kOldVersion = 1;
constexpr int kFlatVersion = 2;
constexpr int kVersion = 3;
constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;

[[noreturn]] void refuse(std::string_view problem) {
  throw UsageError(fmt::format("{}; restore it, or delete it and run `b17c lock`", problem));
}

json::value field(const json::value& object, std::string_view key) {
  const json::value* found = object.is_object() ? object.as_object().if_contains(key) : nullptr;
  return found == nullptr ? json::value() : *found;
}

ContractRecord record_in(const json::value& entry, const std::string& place) {
  try {
    return read_record(entry.as_object(), place);
  } catch (const UsageError& error) {
    refuse(error.what());
  }
}

std::vector<Pin> pins_in(const json::value& top, const std::string& path, bool is_old) {
  const json::value specs = field(top, "specs");
  if (!specs.is_array()) refuse(path + " has no list of `specs`");
  std::vector<Pin> pins;
  std::set<std::string> names;
  for (const json::value& entry : specs.as_array()) {
    const auto text = [&](std::string_view key) {
      const json::value value = field(entry, key);
      if (!value.is_string())
        refuse(fmt::format("{}: spec {} has no `{}`", path, pins.size() + 1, key));
      return std::string(value.as_string());
    };
    pins.push_back({text("module"), text("name"), text("spec")});
    if (!is_old) {
      pins.back().contract = record_in(entry, fmt::format("{}: spec {}", path, pins.size()));
    } else if (entry.as_object().contains("names")) {
      refuse(path + " says that it is of version 1, but pins names");
    }
    if (!names.insert(pins.back().full_name()).second) {
      refuse(fmt::format("{}: spec {} repeats a name", path, pins.size()));
    }
  }
  return pins;
}

LockedModule module_in(const json::value& entry, const std::string& place) {
  const json::value name = field(entry, "name");
  if (!name.is_string()) refuse(place + " has no `name`");
  const json::value written = field(entry, "level");
  const auto level = written.is_string() ? parse_level(written.get_string()) : std::nullopt;
  if (!level) refuse(place + " has no valid `level`");
  const json::value exports = field(entry, "exports");
  if (!exports.is_array() || !std::ranges::all_of(exports.get_array(), &json::value::is_string)) {
    refuse(place + " has no list of `exports`");
  }
  LockedModule module{.name = std::string(name.get_string()), .level = *level};
  for (const json::value& each : exports.get_array())
    module.exports.emplace_back(each.get_string());
  return module;
}

std::vector<LockedModule> modules_in(const json::value& top, const std::string& path, bool is_old) {
  const json::value entries = field(top, "modules");
  if (is_old && entries.is_null()) return {};
  if (is_old) refuse(path + " says that it is of version 1, but pins levels");
  if (!entries.is_array()) refuse(path + " has no list of `modules`");
  std::vector<LockedModule> modules;
  for (const json::value& entry : entries.get_array()) {
    modules.push_back(module_in(entry, fmt::format("{}: module {}", path, modules.size() + 1)));
  }
  return modules;
}

DependencyPin dependency_pin_in(const json::value& entry, const std::string& place) {
  const auto text = [&](std::string_view key, bool is_needed) {
    const json::value value = field(entry, key);
    if (value.is_null() && !is_needed) return std::string();
    if (!value.is_string()) refuse(fmt::format("{} has no `{}`", place, key));
    return std::string(value.get_string());
  };
  DependencyPin pin{text("name", true), text("sha256", true), text("git", false),
                    text("rev", false)};
  if (pin.git.empty()) return pin;
  pin.commit = text("commit", true);
  if (!is_git_revision(pin.commit)) refuse(place + " has no valid `commit`");
  return pin;
}

std::vector<DependencyPin> dependency_pins_in(const json::value& top, const std::string& path) {
  const json::value entries = field(top, "dependencies");
  if (!entries.is_array()) refuse(path + " has no list of `dependencies`");
  std::vector<DependencyPin> pins;
  for (const json::value& entry : entries.get_array()) {
    pins.push_back(
        dependency_pin_in(entry, fmt::format("{}: dependency {}", path, pins.size() + 1)));
  }
  return pins;
}

std::map<std::string, std::string> externs_in(const json::value& top, const std::string& path) {
  const json::value entries = field(top, "externs");
  if (!entries.is_object()) refuse(path + " has no map of `externs`");
  std::map<std::string, std::string> externs;
  for (const auto& entry : entries.get_object()) {
    if (!entry.value().is_string()) refuse(path + " has an extern with no hash");
    externs.emplace(entry.key(), entry.value().get_string());
  }
  return externs;
}

json::array dependency_entries(const std::vector<DependencyPin>& pins) {
  json::array entries;
  for (const DependencyPin& pin : pins) {
    json::object entry{{"name", pin.name}, {"sha256", pin.sha256}};
    if (!pin.git.empty()) entry["git"] = pin.git;
    if (!pin.rev.empty()) entry["rev"] = pin.rev;
    if (!pin.git.empty()) entry["commit"] = pin.commit;
    entries.push_back(std::move(entry));
  }
  return entries;
}

// The oldest that can hold it, so that a B17-1 project's lockfile keeps its bytes and its digest.
int version_for(const Lockfile& lockfile) {
  if (lockfile.is_old) return kOldVersion;
  const bool is_flat = lockfile.dependencies.empty() && lockfile.externs.empty() &&
                       std::ranges::none_of(lockfile.pins, &Pin::is_of_b17_2);
  return is_flat ? kFlatVersion : kVersion;
}

}  // namespace

std::string lockfile_path(const std::string& manifest_path) {
  return std::filesystem::path(manifest_path).replace_filename("b17.lock");
}

std::optional<Lockfile> read_lockfile(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return std::nullopt;
  const std::string text = read_file(path, kMaxBytes);
  json::value top;
  try {
    top = parse_json(text, path);
  } catch (const UsageError& error) {
    refuse(error.what());
  }
  if (field(top, "format") != json::value(kFormat)) refuse(path + " is not a lockfile of b17c");
  const json::value version = field(top, "version");
  if (version != kOldVersion && version != kFlatVersion && version != kVersion) {
    throw UsageError(
        fmt::format("{} is not of version {} to {}, which this b17c reads; update b17c", path,
                    kOldVersion, kVersion));
  }
  const bool is_old = version == kOldVersion;
  Lockfile lockfile{pins_in(top, path, is_old), modules_in(top, path, is_old), is_old};
  if (version == kVersion) {
    lockfile.dependencies = dependency_pins_in(top, path);
    lockfile.externs = externs_in(top, path);
  }
  for (const Pin& pin : lockfile.pins) {
    if (is_old || std::ranges::count(lockfile.modules, pin.module, &LockedModule::name) > 0)
      continue;
    refuse(fmt::format("{} has a pin whose module is not under `modules`", path));
  }
  lockfile.sha256 = sha256(lockfile_text(lockfile));
  return lockfile;
}

std::string lockfile_text(const Lockfile& lockfile) {
  json::array specs;
  for (const Pin& pin : lockfile.pins) {
    json::object entry{{"module", pin.module}, {"name", pin.name}, {"spec", pin.spec}};
    if (pin.contract) write_record(*pin.contract, entry);
    specs.push_back(std::move(entry));
  }
  json::array modules;
  for (const auto& [name, level, exports] : lockfile.modules) {
    modules.push_back(json::object{
        {"name", name}, {"level", level_name(level)}, {"exports", json_strings(exports)}});
  }
  const int version = version_for(lockfile);
  json::object top{{"format", kFormat}, {"version", version}};
  if (version == kVersion) {
    top["dependencies"] = dependency_entries(lockfile.dependencies);
    json::object& externs = top["externs"].emplace_object();
    for (const auto& [name, hash] : lockfile.externs) externs[name] = hash;
  }
  if (!lockfile.is_old) top["modules"] = std::move(modules);
  top["specs"] = std::move(specs);
  return pretty_json(top, 2) + '\n';
}

}  // namespace b17::project
