#include "comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/dependencies.hpp"
#include "b17/kit/edge_values.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/alarm.hpp"
#include "b17/support/text.hpp"

namespace b17::crosscheck_backends {
namespace {

// The first executor ended the same run within its limits, in a small part of this.
constexpr std::chrono::seconds kPatience(60);
constexpr std::size_t kShownBytes = 300;

// A crash or a hang is written as a trace that no other can equal. An executor that relies on
// proofs may decline arguments that fail the `requires`, and then there is no trace.
std::optional<std::string> run_guarded(Program& program, const Item& def, const Values& arguments) {
  std::atomic<bool> cancel = false;
  const Alarm alarm(kPatience, nullptr, [&] { cancel = true; });
  try {
    const Trace trace = program.run(def, arguments, {.cancel = &cancel});
    if (trace.outcome == Outcome::Limit && trace.detail == "requires") return std::nullopt;
    return print(trace);
  } catch (const Cancelled&) {
    return fmt::format("(no end after {} seconds)\n", kPatience.count());
  } catch (const std::runtime_error& error) {
    return fmt::format("(crashed: {})\n", error.what());
  }
}

// The line that holds the byte at `offset`.
std::string line_at(const std::string& text, std::size_t offset) {
  const std::size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return shorten(text.substr(start, text.find('\n', start) - start), kShownBytes);
}

}  // namespace

std::vector<std::string> executor_names(Pipeline& pipeline) {
  std::vector<std::string> names = pipeline.names(Executor::kRole);
  if (names.size() < 2) {
    throw UsageError(
        fmt::format("the pipeline has {}, and comparing takes two; add a stage such "
                    "as `{{use: interp}}` or `{{use: backend-rust}}`",
                    count_of(names.size(), "executor")));
  }
  const auto interpreter = std::ranges::find_first_of(names, pipeline.names(Evaluator::kRole));
  if (interpreter != names.end()) std::rotate(names.begin(), interpreter, interpreter + 1);
  return names;
}

bool calls_missing_def(const Module& module) {
  const auto is_missing = [](const Item* item) { return lacks_def(*item); };
  return std::ranges::any_of(module.items(), [&](const Item& item) {
    return std::ranges::any_of(item.impl_mentions, is_missing);
  });
}

std::vector<const Item*> own_defs(const Module& module) {
  std::vector<const Item*> defs = module.own_items();
  std::erase_if(defs,
                [&](const Item* item) { return !item->def || touches_outside(module, *item); });
  return defs;
}

std::vector<std::string> terms_of(const Module& module, const Item& def, const Values& arguments) {
  std::vector<std::string> terms;
  terms.reserve(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    terms.push_back(show(module, run_type(module, def, def.parameters[i]->type), arguments[i]));
  }
  return terms;
}

Comparison::Comparison(Pipeline& pipeline, ModulePtr module, Tally& tally)
    : pipeline_(pipeline),
      module_(std::move(module)),
      tally_(tally),
      evaluator_(pipeline.get<Evaluator>().load(module_)) {
  for (const std::string& name : executor_names(pipeline)) load(name);
}

void Comparison::load(const std::string& name) {
  Executor& executor = pipeline_.get<Executor>(name);
  try {
    contenders_.push_back({name, executor.load(module_)});
  } catch (const UsageError& error) {
    // If it can't take an empty module either, the environment is to blame, and this throws.
    const char* empty = R"((module empty (header (purpose "") (invariants "") (failures ""))))";
    executor.load(check_target(pipeline_, {.source = make_source("empty", empty)}).module);
    tally_.findings.push_back({.kind = "not-built",
                               .file = module_->source()->name,
                               .detail = fmt::format("{}: {}", name, error.what())});
  }
}

std::vector<Values> Comparison::inputs(const Item& def, const InputPlan& plan) {
  const std::vector<Type> types = run_types(*module_, def, def.parameters);
  auto& source = pipeline_.get<InputSource>();
  std::vector<Values> rows;
  std::set<std::vector<std::string>> seen;
  const auto add = [&](const std::vector<Values>& more) {
    for (const Values& row : more) {
      if (seen.insert(terms_of(*module_, def, row)).second) rows.push_back(row);
    }
  };
  add(corner_rows(*module_, types, plan.corners, plan.seed));
  add(source.inputs(
      module_, def, *evaluator_,
      {.count = plan.admitted, .max_draws = plan.max_draws, .seed = plan.seed, .solve = false}));
  add(source.draw(*module_, types, plan.drawn, ~plan.seed));
  return rows;
}

std::optional<std::string> Comparison::difference(const Item& def, const Values& arguments) {
  const Contender& first = contenders_.front();
  const Trace trace = first.program->run(def, arguments, {});
  if (trace.outcome == Outcome::Limit) {
    ++tally_.counts["limited"];
    return std::nullopt;
  }
  ++tally_.counts["runs"];
  ++tally_.counts[std::string(outcome_name(trace.outcome))];
  const std::string expected = print(trace);
  for (std::size_t i = 1; i < contenders_.size(); ++i) {
    const std::string actual =
        run_guarded(*contenders_[i].program, def, arguments).value_or(expected);
    if (actual == expected) continue;
    const auto offset =
        static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
    return fmt::format("{}: {}\n{}: {}", first.name, line_at(expected, offset), contenders_[i].name,
                       line_at(actual, offset));
  }
  return std::nullopt;
}

void Comparison::compare(const Item& def, const std::vector<Values>& inputs) {
  if (contenders_.size() < 2) return;
  ++tally_.counts["defs"];
  for (const Values& arguments : inputs) {
    const auto detail = difference(def, arguments);
    if (!detail) continue;
    tally_.findings.push_back({.kind = "mismatch",
                               .file = module_->source()->name,
                               .def = std::string(def.name),
                               .input = terms_of(*module_, def, arguments),
                               .detail = *detail,
                               .arguments = arguments});
    return;
  }
}

}  // namespace b17::crosscheck_backends
