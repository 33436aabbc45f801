#include "b17/testing.hpp"

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <utility>

#include "b17/stages/proving.hpp"
#include "paths.hpp"

namespace b17::testing {
namespace {

ModulePtr module_or_throw(const Checked& checked) {
  if (checked.module) return checked.module;
  std::string text = "the module doesn't pass tier 0:\n";
  for (const Diagnostic& diagnostic : checked.diagnostics) text += print(diagnostic) + '\n';
  throw std::runtime_error(text);
}

}  // namespace

std::string source_path(std::string_view relative) {
  return fmt::format("{}/{}", checkout_folder(), relative);
}

std::vector<std::string> programs_in(std::string_view relative) {
  const std::string folder = std::filesystem::path(source_path(relative)) / "";
  std::vector<std::string> paths = stems_in(folder, ".b17");
  for (std::string& path : paths) path = fmt::format("{}{}.b17", folder, path);
  return paths;
}

std::string test_plugin_path(std::string_view name) {
  const std::filesystem::path plugins = installed_plugin_folder();
  return plugins.parent_path() / fmt::format("test-plugins/{}.so", name);
}

ProcessResult run_b17c(std::vector<std::string> arguments, std::string input,
                       const std::string& folder) {
  std::optional<TemporaryFolder> empty;
  arguments.insert(arguments.begin(), host_path());
  return run_process({.command = std::move(arguments),
                      .input = std::move(input),
                      .folder = folder.empty() ? empty.emplace().path() : folder,
                      .timeout = std::chrono::minutes(14)});
}

Pipeline& default_pipeline() {
  // Never destroyed: at exit, the plugins' own statics would be gone before their stages.
  static auto* const pipeline = new Pipeline("default");
  return *pipeline;
}

bool solver_is_old() { return default_pipeline().get<Solver>().version().starts_with("Z3 4."); }

std::string module_text(std::string_view items) {
  return fmt::format(
      "(module test (header (purpose \"A test.\") (invariants \"None.\") (failures \"None.\"))\n"
      "{})\n",
      items);
}

Checked check_items(std::string_view items, Subset subset) {
  return check_target(default_pipeline(),
                      {.source = make_source("test.b17", module_text(items)), .subset = subset});
}

ModulePtr load_items(std::string_view items, Subset subset) {
  return module_or_throw(check_items(items, subset));
}

ModulePtr load_file(const std::string& path, Subset subset) {
  return module_or_throw(
      check_target(default_pipeline(), {.source = read_source(path), .subset = subset}));
}

std::vector<std::string> codes_of(const Diagnostics& diagnostics) {
  std::vector<std::string> codes;
  codes.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) codes.push_back(diagnostic.code);
  return codes;
}

}  // namespace b17::testing
