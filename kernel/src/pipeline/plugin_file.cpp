#include "pipeline/plugin_file.hpp"

// Spares every start of b17c the loading of Boost.Filesystem.
#define BOOST_DLL_USE_STD_FS

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <set>

#include "b17/support/elf.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17 {
namespace {

constexpr std::string_view kRebuild = "rebuild it against this toolchain's kit";

template <typename Characters>
std::string field_text(const Characters& field) {
  return {field, ::strnlen(field, sizeof field)};
}

void check_interfaces(const Manifest& manifest, const std::string& path) {
  for (std::size_t i = 0; i < kInterfaces.size(); ++i) {
    const InterfaceVersion theirs = manifest.interfaces[i];
    const InterfaceVersion ours = kInterfaces[i].version;
    if (theirs.number == ours.number && theirs.major == ours.major && theirs.minor <= ours.minor) {
      continue;
    }
    throw UsageError(fmt::format(
        "{} was built for version {}.{} of interface {} ({}), and this b17c has {}.{}; {}", path,
        theirs.major, theirs.minor, theirs.number, kInterfaces[i].name, ours.major, ours.minor,
        kRebuild));
  }
}

Manifest read_manifest(const std::string& path) {
  const auto bytes = read_elf_section(path, ".b17_manifest");
  if (!bytes) {
    throw UsageError(
        fmt::format("{} is not a b17c plugin: it has no manifest; declare one with B17_PLUGIN and "
                    "build it again",
                    path));
  }
  Manifest manifest;
  std::memcpy(&manifest, bytes->data(), std::min(bytes->size(), sizeof manifest));
  if (field_text(manifest.abi) != B17_ABI || bytes->size() < sizeof manifest) {
    throw UsageError(fmt::format("{} was built for the ABI `{}`, and this b17c has `{}`; {}", path,
                                 field_text(manifest.abi), B17_ABI, kRebuild));
  }
  check_interfaces(manifest, path);
  // Any change to a header may move a member or a virtual function, whatever the versions say.
  if (field_text(manifest.headers) != B17_HEADERS_DIGEST) {
    throw UsageError(
        fmt::format("{} was built with other headers than this b17c; {}", path, kRebuild));
  }
  if (manifest.name[0] == '\0') {
    throw UsageError(fmt::format("{} has no name; give `.name` in its B17_PLUGIN", path));
  }
  return manifest;
}

std::vector<OfferedCommand> offered_commands(const Manifest& manifest) {
  std::vector<OfferedCommand> commands;
  for (const std::string_view line : split(field_text(manifest.commands), '\n')) {
    const std::size_t colon = std::min(line.find(':'), line.size());
    const std::string_view summary = line.substr(std::min(colon + 1, line.size()));
    commands.push_back({std::string(trim(line.substr(0, colon))), std::string(trim(summary))});
  }
  return commands;
}

// What it lacks, then a command a line.
UnbuiltPlugin read_unbuilt(const std::string& folder, const std::string& name) {
  const auto lines = split(read_file(fmt::format("{}/{}.unbuilt", folder, name)), '\n');
  if (lines.empty()) return {name};
  return {name, lines.front(), {lines.begin() + 1, lines.end()}};
}

}  // namespace

PluginFile inspect_plugin(const std::string& path) {
  const Manifest manifest = read_manifest(path);
  return {.path = path,
          .name = field_text(manifest.name),
          .version = field_text(manifest.version),
          .summary = field_text(manifest.summary),
          .provides = split(field_text(manifest.provides), ' '),
          .needs = split(field_text(manifest.needs), ' '),
          .options = split(field_text(manifest.options), ' '),
          .commands = offered_commands(manifest),
          .manifest = manifest};
}

const PluginEntry& load_plugin(const PluginFile& file) {
  namespace dll = boost::dll;
  constexpr const char* kEntryPoint = "b17_plugin";
  log_debug("loading " + file.path);
  const auto for_good = static_cast<dll::load_mode::type>(RTLD_NODELETE);
  std::error_code error;
  const dll::shared_library library(
      file.path, dll::load_mode::rtld_now | dll::load_mode::rtld_local | for_good, error);
  if (error || !library.has(kEntryPoint)) {
    const char* cause = ::dlerror();
    throw UsageError(fmt::format("cannot load the plugin `{}`: {}; install what it lacks, or {}",
                                 file.name, cause != nullptr ? cause : file.path, kRebuild));
  }
  const PluginEntry& entry = *library.get<const PluginEntry*()>(kEntryPoint)();
  if (std::memcmp(entry.manifest, &file.manifest, sizeof(Manifest)) != 0) {
    throw UsageError(fmt::format("{} changed while b17c was running; start again", file.path));
  }
  return entry;
}

std::string UnbuiltPlugin::explanation() const {
  return fmt::format("the plugin `{}` was not built, as it needs {}; install that and build again",
                     name, lacks);
}

InstalledPlugins survey_plugins(const std::vector<std::string>& folders) {
  InstalledPlugins plugins;
  std::set<std::string> seen;
  for (const std::string& folder : folders) {
    for (const std::string& name : stems_in(folder, ".so")) {
      if (!seen.insert(name).second) continue;
      try {
        plugins.usable.push_back(inspect_plugin(fmt::format("{}/{}.so", folder, name)));
      } catch (const UsageError& refusal) {
        plugins.refused.emplace_back(refusal.what());
      }
    }
    for (const std::string& name : stems_in(folder, ".unbuilt")) {
      if (seen.insert(name).second) plugins.unbuilt.push_back(read_unbuilt(folder, name));
    }
  }
  return plugins;
}

}  // namespace b17
