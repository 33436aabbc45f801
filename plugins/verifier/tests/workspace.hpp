// A folder in which a test runs `b17c verify`.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::verifier {

class Workspace : public TemporaryFolder {
 public:
  // With the items as `m.b17`.
  explicit Workspace(std::string_view items) { set_items(items); }

  void set_items(std::string_view items) const { write("m.b17", testing::module_text(items)); }

  // A pipeline with no settler, these solver stages, and these options for the verifier.
  void use_solvers(const std::vector<std::string>& solvers, std::string_view options = "") {
    std::string text = "subset: 1\nstages:\n";
    for (const char* plugin : {"parser", "checker", "goals", "interp", "inputs"}) {
      text += fmt::format("  - {{use: {}}}\n", plugin);
    }
    for (const std::string& solver : solvers) text += fmt::format("  - {{{}}}\n", solver);
    text += fmt::format("  - {{use: verifier, with: {{{}}}}}\n", options);
    pipeline_ = write("pipeline.yaml", text);
  }

  ProcessResult run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--pipeline", pipeline_});
    return testing::run_b17c(std::move(arguments), {}, path());
  }

  ProcessResult verify(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"verify", "m.b17"});
    return run(std::move(flags));
  }

  json::array diagnostics() const {
    return parse_json(verify({"--format", "json"}).out, "the diagnostics").as_array();
  }

  json::object read_json(std::string_view name) const {
    return parse_json(read_file(*this / name), name).as_object();
  }

  json::object report() const {
    verify({"--report", "report.json"});
    return read_json("report.json");
  }

 private:
  std::string pipeline_ = "default";
};

inline const std::string kZ3 = "use: smt-z3, as: z3";

inline std::string planted(std::string_view options) {
  return fmt::format("use: '{}', as: planted, with: {{{}}}",
                     testing::test_plugin_path("planted-solver"), options);
}

inline std::string text_at(const json::value& value, std::string_view pointer) {
  const json::value& found = value.at_pointer(pointer);
  return found.is_string() ? std::string(found.as_string()) : one_line_json(found);
}

}  // namespace b17::verifier
