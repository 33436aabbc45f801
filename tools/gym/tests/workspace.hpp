// A folder in which a test runs `b17c gym`.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::gym {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Strings = std::vector<std::string>;

// The tasks that take long are only tried on request.
inline bool wants_all_tasks() { return std::getenv("B17_ALL_TASKS") != nullptr; }

inline std::string lisp(std::string_view code) { return fmt::format("```lisp\n{}\n```\n", code); }

inline std::string abs_def(std::string_view statements) {
  return fmt::format("(def abs (body {}))", statements);
}

inline const std::string kRightAbs = abs_def("(if (< x 0) (return (neg x)) (return x))");

// A def that asks the planted referee for a fault.
inline std::string asking(std::string_view fault, std::string_view rest = "(return 0)") {
  return abs_def(fmt::format("(let please_{} i64 0) {}", fault, rest));
}

inline std::string text_at(const json::value& value, std::string_view pointer) {
  const json::value& found = value.at_pointer(pointer);
  return found.is_string() ? std::string(found.as_string()) : one_line_json(found);
}

inline json::array records_in(std::string_view lines) {
  json::array records;
  for (const std::string& line : split(lines, '\n')) records.push_back(parse_json(line, line));
  return records;
}

// For each record, the values at these pointers.
inline Strings columns(const json::array& records, const Strings& pointers) {
  Strings rows;
  for (const json::value& record : records) {
    Strings cells;
    for (const std::string& pointer : pointers) cells.push_back(text_at(record, pointer));
    rows.push_back(join(cells, " "));
  }
  return rows;
}

class Workspace : public TemporaryFolder {
 public:
  // Puts the planted referee first. With `planted` for a solver, every goal's solver dies.
  void plant(std::string_view solver = "z3") {
    std::string text = fmt::format(
        "subset: 1\nstages:\n  - {{use: smt-z3, as: z3}}\n"
        "  - {{use: '{}', as: planted}}\n"
        "  - {{use: verifier, with: {{solvers: [{}]}}}}\n",
        testing::test_plugin_path("planted-judge"), solver);
    for (const char* plugin :
         {"parser", "checker", "goals", "interp", "inputs", "agent", "referee", "gym"}) {
      text += fmt::format("  - {{use: {}}}\n", plugin);
    }
    pipeline_ = write("pipeline.yaml", text);
  }

  ProcessRequest request(Strings arguments) const {
    arguments.insert(arguments.begin(), {host_path(), "--pipeline", pipeline_, "gym"});
    return {.command = std::move(arguments), .folder = path(), .timeout = std::chrono::minutes(14)};
  }

  ProcessResult gym(Strings arguments, std::string input = {}) const {
    ProcessRequest whole = request(std::move(arguments));
    whole.input = std::move(input);
    return run_process(whole);
  }

  json::value reward(const std::string& task, std::string_view code, Strings flags = {}) const {
    flags.insert(flags.begin(), {"reward", task, "-", "--feedback"});
    const ProcessResult result = gym(std::move(flags), lisp(code));
    return parse_json(result.out, result.err);
  }

 private:
  std::string pipeline_ = "default";
};

#define EXPECT_REFUSED(result, cause)           \
  do {                                          \
    const ProcessResult refusal = (result);     \
    EXPECT_EQ(refusal.exit_code, 2);            \
    EXPECT_THAT(refusal.err, HasSubstr(cause)); \
  } while (false)

}  // namespace b17::gym
