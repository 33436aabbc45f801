// A plugin on disk: what its manifest says, and loading it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/plugin.hpp"

namespace b17 {

struct OfferedCommand {
  std::string name;
  std::string summary;
};

struct PluginFile {
  std::string path;
  std::string name;
  std::string version;
  std::string summary;
  std::vector<std::string> provides;
  std::vector<std::string> needs;
  std::vector<std::string> options;
  std::vector<OfferedCommand> commands;
  Manifest manifest;
};

// Runs none of its code. Throws UsageError if it is no plugin, or was built for another kernel.
PluginFile inspect_plugin(const std::string& path);
// It stays loaded until the process ends, as its objects and exceptions may outlive any pipeline.
const PluginEntry& load_plugin(const PluginFile& file);

// A plugin that this build leaves out, as b17_skip_plugin recorded it.
struct UnbuiltPlugin {
  std::string name;
  std::string lacks;
  std::vector<std::string> commands;

  std::string explanation() const;
};

struct InstalledPlugins {
  std::vector<PluginFile> usable;
  std::vector<std::string> refused;  // a message each
  std::vector<UnbuiltPlugin> unbuilt;
};

// Of plugins with one name, the earliest folder's.
InstalledPlugins survey_plugins(const std::vector<std::string>& folders);

}  // namespace b17
