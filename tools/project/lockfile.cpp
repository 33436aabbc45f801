#include "lockfile.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"

namespace b17::project {
namespace {

constexpr std::string_view kFormat = "b17-lock";
constexpr int kVersion = 1;
constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;

[[noreturn]] void refuse(std::string_view problem) {
  throw UsageError(fmt::format("{}; restore it, or delete it and run `b17c lock`", problem));
}

json::value field(const json::value& object, std::string_view key) {
  const json::value* found = object.is_object() ? object.as_object().if_contains(key) : nullptr;
  return found == nullptr ? json::value() : *found;
}

std::vector<Pin> pins_in(const json::value& top, const std::string& path) {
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
    if (!names.insert(pins.back().name).second) {
      refuse(fmt::format("{}: spec {} repeats a name", path, pins.size()));
    }
  }
  return pins;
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
  if (field(top, "version") != json::value(kVersion)) {
    throw UsageError(
        fmt::format("{} is not of version {}, which this b17c reads; update b17c", path, kVersion));
  }
  Lockfile lockfile{.pins = pins_in(top, path)};
  lockfile.sha256 = sha256(lockfile_text(lockfile.pins));
  return lockfile;
}

std::string lockfile_text(const std::vector<Pin>& pins) {
  json::array specs;
  for (const auto& [module, name, spec] : pins) {
    specs.push_back(json::object{{"module", module}, {"name", name}, {"spec", spec}});
  }
  const json::object top{{"format", kFormat}, {"version", kVersion}, {"specs", std::move(specs)}};
  return pretty_json(top, 2) + '\n';
}

}  // namespace b17::project
