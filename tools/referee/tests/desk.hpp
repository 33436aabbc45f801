// A folder in which a test poses a task and has submissions graded.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::referee {

inline const std::string kAbsSpec = R"(
  (ghost-fn magnitude ((x int)) int (body (if (< x 0) (neg x) x)))
  (spec abs (params (x i64)) (returns (r i64)) (requires (> x -9223372036854775808))
    (ensures (== r (magnitude x))) (effects)))";
inline const std::string kAbsDef = "(def abs (body (if (< x 0) (return (neg x)) (return x))))";
inline const std::string kZeroDef = "(def abs (body (return 0)))";

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

inline std::string named_module(std::string_view name, std::string_view items) {
  return replaced(testing::module_text(items), "test", name);
}

struct Graded : ProcessResult {
  // A string's content, or any other value as JSON.
  std::string at(std::string_view pointer) const {
    const json::value all = parse_json(out, "the grade, after " + err);
    const json::value& found = all.at_pointer(pointer);
    return found.is_string() ? std::string(found.as_string()) : one_line_json(found);
  }
  std::string summary() const {
    return fmt::format("{} {}: {}", exit_code, at("/verdict"), at("/reason"));
  }
};

class Desk : public TemporaryFolder {
 public:
  explicit Desk(std::string_view task_items = kAbsSpec) {
    write("task.b17", testing::module_text(task_items));
    set_pipeline("");
  }

  // Lines to add to the pipeline's stages.
  void set_pipeline(std::string_view stages, std::string_view rust = "optimize: false") const {
    write("pipeline.yaml",
          fmt::format("extends: default\nstages:\n  - {{use: backend-rust, with: {{{}}}}}\n{}",
                      rust, stages));
  }

  void write_script(std::string_view name, std::string_view lines) const {
    run_process({.command = {"chmod", "+x", write(name, fmt::format("#!/bin/sh\n{}\n", lines))}});
  }

  // A script in Z3's place, which may run in any folder.
  void set_solver(std::string_view lines, std::string_view verifier = "") const {
    write_script("solver", lines);
    set_pipeline(fmt::format(
        "  - {{use: smt-process, as: z3, with: {{command: ./solver, version_arguments: []}}}}\n"
        "  - {{use: verifier, with: {{{}}}}}\n",
        verifier));
  }

  // Two modules, of which `top` uses `base`, with `abs` and `twice` to write.
  void pose_project() const {
    write("task/b17.yaml", "modules: [{name: top, file: src/top.b17, uses: [base]}, {name: base}]");
    write("task/base.b17", named_module("base", kAbsSpec));
    write("task/src/top.b17", named_module("top", R"(
      (spec twice (params (x i64)) (returns (r i64)) (requires (and (< -99 x) (< x 99)))
        (ensures (== r (* 2 (magnitude x)))) (effects)))"));
    write("work/base.b17", kAbsDef);
    write("work/src/top.b17", "(def twice (body (let ((m i64)) (call abs x)) (return (+ m m))))");
  }

  Graded run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {host_path(), "--pipeline", *this / "pipeline.yaml"});
    return {run_process({.command = std::move(arguments),
                         .folder = path(),
                         .environment = {{"B17_RUST_CACHE", *this / "binaries"}}})};
  }

  Graded grade(std::string_view submission, std::vector<std::string> flags = {}) const {
    write("answer.b17", submission);
    flags.insert(flags.begin(), {"grade", "task.b17", "answer.b17"});
    return run(std::move(flags));
  }
  Graded grade_whole(std::string_view items) const { return grade(testing::module_text(items)); }
  Graded grade_project() const { return run({"grade", "task", "work"}); }
};

}  // namespace b17::referee
