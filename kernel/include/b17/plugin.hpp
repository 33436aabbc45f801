// All that a plugin needs to announce itself:
//
//   void install(b17::Registry& registry) { registry.provide<b17::Solver>(make_solver()); }
//   B17_PLUGIN(install, .name = "mine", .summary = "My solver", .provides = "solver")
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/command.hpp"
#include "b17/headers_digest.hpp"
#include "b17/options.hpp"
#include "b17/pipeline.hpp"
#include "b17/stage.hpp"
#include "b17/versions.hpp"

// The compiler ABI, the standard library, and the layout of the manifest itself.
#if defined(_LIBCPP_VERSION)
#define B17_ABI "itanium/libc++/kit-2"
#elif defined(_GLIBCXX_DEBUG) || !_GLIBCXX_USE_CXX11_ABI
#define B17_ABI "itanium/libstdc++-other/kit-2"
#else
#define B17_ABI "itanium/libstdc++-cxx11/kit-2"
#endif

namespace b17 {

// Plain bytes in a section of their own. The host reads them from the file, so it knows what a
// plugin offers, and refuses a wrong version, without running any of its code.
// NOLINTBEGIN(modernize-avoid-c-arrays)
struct Manifest {
  char abi[48] = B17_ABI;
  std::array<InterfaceVersion, kInterfaces.size()> interfaces = interface_versions();
  char name[32] = "";
  char version[16] = "0.1.0";
  char summary[128] = "";
  char provides[96] = "";    // roles, separated by spaces
  char needs[96] = "";       // roles that it can't work without, likewise
  char options[256] = "";    // the keys of its `with`, likewise
  char commands[1536] = "";  // a line each: `NAME: what it does`
  char headers[72] = B17_HEADERS_DIGEST;
};
// NOLINTEND(modernize-avoid-c-arrays)

// Given to a plugin once for each stage of the pipeline that uses it.
class Registry {
 public:
  Registry(Pipeline& pipeline, StageInfo info, Options options)
      : pipeline_(pipeline), info_(std::move(info)), options_(std::move(options)) {}

  // It outlives the stage. Ask it for other stages when they are needed, not while installing.
  Pipeline& pipeline() const { return pipeline_; }
  const StageInfo& info() const { return info_; }
  const Options& options() const { return options_; }

  template <typename Role>
  void provide(std::shared_ptr<Role> stage) {
    static_cast<Stage&>(*stage).info_ = info_;
    stages_.emplace_back(Role::kRole, std::move(stage));
  }
  void add_command(Command command) { commands_.push_back(std::move(command)); }

  using Provided = std::pair<std::string_view, std::shared_ptr<Stage>>;
  const std::vector<Provided>& stages() const { return stages_; }
  const std::vector<Command>& commands() const { return commands_; }

 private:
  Pipeline& pipeline_;
  StageInfo info_;
  Options options_;
  std::vector<Provided> stages_;
  std::vector<Command> commands_;
};

// What the one exported function, `b17_plugin`, returns.
struct PluginEntry {
  const Manifest* manifest;
  void (*install)(Registry&);
};

}  // namespace b17

#define B17_PLUGIN(install, ...)                                                              \
  extern "C" __attribute__((visibility("default"))) const b17::PluginEntry* b17_plugin() {    \
    __attribute__((section(".b17_manifest"), used)) static constexpr b17::Manifest kManifest{ \
        __VA_ARGS__};                                                                         \
    static constexpr b17::PluginEntry kEntry{&kManifest, install};                            \
    return &kEntry;                                                                           \
  }
