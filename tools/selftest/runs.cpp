// Proved programs, run by every executor on edge and random values.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "b17/kit/edge_values.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/random.hpp"
#include "b17/support/text.hpp"
#include "checks.hpp"

namespace b17::selftest {
namespace {

constexpr std::size_t kRandomRows = 200;

// Every combination of edges, then random values of every magnitude.
std::vector<Values> rows_for(const Item& spec) {
  std::vector<Values> rows(1);
  for (const Variable* parameter : spec.parameters) {
    std::vector<Values> longer;
    for (const Value& edge : overflow_edges(parameter->type)) {
      for (const Values& row : rows) longer.emplace_back(row).push_back(edge);
    }
    rows = std::move(longer);
  }
  SplitMix64 random(spec.parameters.size());
  for (std::size_t draw = 0; draw < kRandomRows; ++draw) {
    Values& row = rows.emplace_back();
    for (const Variable* parameter : spec.parameters) {
      const auto bits = static_cast<std::int64_t>(random.next());
      row.push_back(parameter->type.is_integer() ? Value::integer(bits >> random.below(64))
                                                 : Value::boolean(bits < 0));
    }
  }
  return rows;
}

std::vector<Values> admitted_rows(CheckedProgram& judge, const Item& spec) {
  std::vector<Values> rows = rows_for(spec);
  std::erase_if(rows,
                [&](const Values& row) { return judge.admits(spec, row, {}) != Truth::True; });
  return rows;
}

std::string call_text(const Item& spec, const Values& row) {
  std::vector<std::string> words{std::string(spec.name)};
  for (const Value& argument : row) words.push_back(print(argument));
  return join(words, " ");
}

// Says what is wrong with the results, if anything.
using Objection = std::function<std::optional<std::string>(const Item&, const Values& arguments,
                                                           const Values& results)>;

// One finding at most for each executor and spec.
void run_everywhere(const Setup& setup, const ModulePtr& module, const Objection& objection,
                    CheckResult& result) {
  const auto judge = setup.pipeline.get<Evaluator>().load(module);
  for (Executor* executor : setup.pipeline.all<Executor>()) {
    std::unique_ptr<Program> program;
    try {
      program = executor->load(module);
    } catch (const UsageError& error) {
      result.degraded(fmt::format("{} can't run: {}", executor->backend_name(), error.what()));
      continue;
    }
    for (const Item* spec : specs_of(*module)) {
      for (const Values& row : admitted_rows(*judge, *spec)) {
        ++result.cases;
        const Trace trace = program->run(*spec, row, {});
        const auto cause = trace.outcome == Outcome::Ok ? objection(*spec, row, trace.results)
                                                        : "it is proved to return";
        if (!cause) continue;
        result.wrong(fmt::format("{} ends `{}` with `{}`, but {}", executor->backend_name(),
                                 call_text(*spec, row), outcome_line(trace), *cause));
        break;
      }
    }
  }
}

}  // namespace

CheckResult check_assumptions(const Setup& setup, const ModulePtr& functions) {
  CheckResult result{"their assumptions can be met"};
  const auto judge = setup.pipeline.get<Evaluator>().load(functions);
  for (const Item* spec : specs_of(*functions)) {
    ++result.cases;
    if (admitted_rows(*judge, *spec).empty()) {
      result.wrong(fmt::format("no input is found to meet the `requires` of `{}`", spec->name));
    }
  }
  return result;
}

CheckResult check_runs(const Setup& setup, const ModulePtr& functions) {
  CheckResult result{"runs meet their contracts"};
  const auto judge = setup.pipeline.get<Evaluator>().load(functions);
  const auto broken_clause = [&](const Item& spec, const Values& arguments,
                                 const Values& results) -> std::optional<std::string> {
    for (const Term clause : spec.postconditions) {
      if (judge->holds(spec, clause, arguments, results, {}) != Truth::True) {
        return print(clause) + " is proved";
      }
    }
    return std::nullopt;
  };
  run_everywhere(setup, functions, broken_clause, result);
  return result;
}

CheckResult check_arithmetic(const Setup& setup, const ModulePtr& arithmetic) {
  static const std::map<std::string_view, decltype(&checked_add)> kOurs = {
      {"checked_add", checked_add},
      {"checked_subtract", checked_subtract},
      {"checked_multiply", checked_multiply},
      {"checked_divide", checked_divide},
      {"checked_remainder", checked_remainder}};
  CheckResult result{"the C++ arithmetic agrees"};
  const auto difference = [](const Item& spec, const Values& arguments,
                             const Values& results) -> std::optional<std::string> {
    const auto number =
        kOurs.at(spec.name)(arguments[0].as_integer().to_i64(), arguments[1].as_integer().to_i64());
    const Value ours =
        number ? Value::data("some", {Value::integer(*number)}) : Value::data("none", {});
    if (results == Values{ours}) return std::nullopt;
    return "the C++ function gives " + print(ours);
  };
  run_everywhere(setup, arithmetic, difference, result);
  return result;
}

}  // namespace b17::selftest
