#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"
#include "comparison.hpp"
#include "costs/programs.hpp"
#include "generator/generator.hpp"

namespace b17::crosscheck_backends {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

// Most of a small program's cost is rustc's start and the runtime library, so programs share a
// module wherever their names don't clash.
struct Bundles {
  std::vector<std::string> items;
  std::int64_t defs = 0;

  void add(const Module& module) {
    std::string text;
    for (const Term item : module.tree().root().children(3)) text += print(item) + '\n';
    defs += std::ssize(own_defs(module));
    const auto fits = [&](const std::string& earlier) {
      return testing::check_items(earlier + text).module != nullptr;
    };
    const auto bundle = std::ranges::find_if(items, fits);
    (bundle == items.end() ? items.emplace_back() : *bundle) += text;
  }
};

class Crosscheck : public ::testing::Test {
 protected:
  // `layer` goes on top of the `fuzz` pipeline.
  void use(const std::string& layer) { folder_.write("pipeline.yaml", "extends: fuzz\n" + layer); }
  void SetUp() override { use(""); }

  ProcessResult b17c(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {host_path(), "--pipeline", "./pipeline.yaml"});
    return run_process({.command = arguments,
                        .folder = folder_.path(),
                        .environment = {{"B17_RUST_CACHE", folder_ / "cache"}}});
  }
  json::value crosscheck(std::vector<std::string> arguments, Exit expected) {
    arguments.insert(arguments.begin(), "crosscheck");
    arguments.emplace_back("--json");
    const ProcessResult result = b17c(arguments);
    EXPECT_EQ(result.exit_code, static_cast<int>(expected)) << result.out << result.err;
    return parse_json(result.out, "the output");
  }
  json::value compare_folders(const std::vector<std::string>& folders, const std::string& inputs) {
    Bundles bundles;
    for (const std::string& folder : folders) {
      for (const std::string& path : testing::programs_in("suite/" + folder)) {
        bundles.add(*testing::load_file(path));
      }
    }
    for (std::size_t at = 0; at < bundles.items.size(); ++at) {
      folder_.write(fmt::format("bundles/{}.b17", at), testing::module_text(bundles.items[at]));
    }
    json::value result = crosscheck({"backends", "bundles", "--inputs", inputs}, Exit::Success);
    EXPECT_EQ(count(result, "defs"), bundles.defs);
    return result;
  }
  static std::int64_t count(const json::value& result, const char* name) {
    return result.at("counts").at(name).as_int64();
  }
  static std::string first(const json::value& result, const char* key) {
    return std::string(result.at("findings").at(0).at(key).as_string());
  }
  static std::string faulty_executor(std::string_view options) {
    return fmt::format("stages: [{{use: '{}', as: faulty, with: {{{}}}}}]\n",
                       testing::test_plugin_path("faulty-executor"), options);
  }

  static std::string forgetful_goals(std::string_view family) {
    return fmt::format(
        "remove: [goals, backend-rust]\nstages:\n"
        "  - {{use: '{}', as: forgetful, with: {{forgets: {}}}}}\n"
        "  - {{use: goals}}\n"
        "  - {{use: interp}}\n"
        "  - {{use: interp, as: again}}\n",
        testing::test_plugin_path("faulty-goals"), family);
  }

  TemporaryFolder folder_;
};

TEST_F(Crosscheck, TheSuiteRunsAlikeOnBothExecutors) {
  const json::value result =
      compare_folders({"accept", "automation", "b17-1/features", "cases/accept"}, "50");
  EXPECT_GT(count(result, "runs"), 20 * count(result, "defs"));
  EXPECT_GT(count(result, "err"), 0);
}

TEST_F(Crosscheck, TheLargeProgramsRunAlikeOnBothExecutors) {
  const json::value result = compare_folders({"b17-1/accept"}, "10");
  EXPECT_GT(count(result, "ok"), 5 * count(result, "defs"));
}

TEST_F(Crosscheck, GeneratedProgramsAgreeAndKeepTheirProofs) {
  const json::value result = crosscheck({"programs", "--count", "160"}, Exit::Success);
  EXPECT_EQ(count(result, "defs"), 160);
  EXPECT_GT(count(result, "verified"), 160 / 4);
  EXPECT_LT(count(result, "verified"), 160 * 3 / 4);
  for (const char* name : {"ok", "panic", "err", "checked_runs"})
    EXPECT_GT(count(result, name), 10);
}

TEST_F(Crosscheck, CatchesAnEncoderThatDropsOverflowGoals) {
  use(forgetful_goals("OVERFLOW"));
  const json::value result = crosscheck({"programs", "--count", "100"}, Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "unsound");
  EXPECT_THAT(first(result, "detail"), HasSubstr("err OVERFLOW"));
  EXPECT_THAT(first(result, "program"), HasSubstr("(def " + first(result, "def")));
}

TEST_F(Crosscheck, CatchesAFaultInTheInterpreter) {
  use("remove: [backend-rust]\n" + faulty_executor("wraps: interp, reads: '<=', as: '<'"));
  const json::value result = crosscheck({"programs", "--count=40", "--no-verify"}, Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "mismatch");
}

TEST_F(Crosscheck, CatchesAFaultInTheRustBackend) {
  use(faulty_executor("wraps: backend-rust, reads: '%', as: '/'"));
  const json::value result = crosscheck({"programs", "--count=1", "--no-verify"}, Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "mismatch");
  EXPECT_THAT(first(result, "detail"), HasSubstr("\nfaulty: "));
}

TEST_F(Crosscheck, ShardsMergeIntoTheWholeRun) {
  use("remove: [backend-rust]\n" + faulty_executor("wraps: interp, reads: '<', as: '>'"));
  std::vector<std::string> command = {"crosscheck", "backends",
                                      testing::source_path("suite/accept/abs.b17"),
                                      testing::source_path("suite/accept/fib.b17")};
  const ProcessResult whole = b17c(command);
  EXPECT_THAT(whole.out, HasSubstr("abs.b17: mismatch: abs "));
  for (const std::string shard : {"1", "2"}) {
    command.push_back("--shard=" + shard + "/2");
    folder_.write(shard, b17c(command).out);
    command.pop_back();
  }
  const ProcessResult merged = b17c({"merge", "2", "1"});
  EXPECT_EQ(merged.out, whole.out);
  EXPECT_EQ(merged.exit_code, 3);
}

TEST_F(Crosscheck, AwkwardProgramsAgreeAndLimitsAreCounted) {
  std::string text =
      read_file(testing::source_path("plugins/backend-rust/tests/programs/awkward.b17"));
  const std::string dead_call = "(call unwritten 1)";
  folder_.write("calls.b17", text);
  EXPECT_EQ(count(crosscheck({"backends", "calls.b17"}, Exit::Rejected), "unusable"), 1);
  folder_.write("awkward.b17", text.erase(text.find(dead_call), dead_call.size()));
  const json::value result = crosscheck({"backends", "awkward.b17"}, Exit::Success);
  EXPECT_GT(count(result, "runs"), 500);
  EXPECT_GT(count(result, "limited"), 0);
}

TEST_F(Crosscheck, OneExecutorIsRefused) {
  use("remove: [backend-rust]\n");
  const ProcessResult result = b17c({"crosscheck", "programs"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("comparing takes two"));
}

TEST_F(Crosscheck, GeneratedInfixProgramsAgreeAndKeepTheirProofs) {
  const json::value result = crosscheck({"programs", "--subset=2", "--count=30"}, Exit::Success);
  EXPECT_EQ(count(result, "defs"), 30);
  EXPECT_GT(count(result, "verified"), 30 / 5);
  EXPECT_LT(count(result, "verified"), 30);
  for (const char* name : {"ok", "err", "checked_runs"}) EXPECT_GT(count(result, name), 10);
}

// Each of these families is forgotten in turn, and some run must then show a proof to be false.
class ForgottenGoals : public Crosscheck, public ::testing::WithParamInterface<const char*> {};

TEST_P(ForgottenGoals, AreCaughtInInfixPrograms) {
  use(forgetful_goals(GetParam()));
  const json::value result = crosscheck({"programs", "--subset=2", "--count=100"}, Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "unsound");
  EXPECT_THAT(first(result, "detail"), HasSubstr(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Families, ForgottenGoals, ::testing::Values("BOUNDS", "POST"));

TEST_F(Crosscheck, TheProverCountsStepsAsTheInterpreterDoes) {
  const json::value result =
      crosscheck({"programs", "--subset=2", "--costs", "--count=60"}, Exit::Success);
  EXPECT_EQ(count(result, "costed"), 60);
  EXPECT_GT(count(result, "exact"), 8);
  EXPECT_GT(count(result, "exact_proved"), count(result, "exact") / 2);
}

// The first turn through the kinds of charge is enough, whatever the seed.
class DroppedCharges : public Crosscheck, public ::testing::WithParamInterface<const char*> {};

TEST_P(DroppedCharges, AreCaught) {
  use(fmt::format(
      "stages: [{{use: '{}', as: lower, with: {{drops: {}}}}}, {{use: lower, as: real}}]\n",
      testing::test_plugin_path("faulty-lower"), GetParam()));
  const json::value result = crosscheck(
      {"programs", "--subset=2", "--costs", fmt::format("--count={}", costs::kinds_of_charge())},
      Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "unsound");
  EXPECT_THAT(first(result, "detail"), HasSubstr("step"));
}

INSTANTIATE_TEST_SUITE_P(Kinds, DroppedCharges,
                         ::testing::Values("while", "for", "for_each", "call", "written_bound",
                                           "inferred_bound", "clone", "hash", "comparison",
                                           "search", "list", "repeat", "comprehension", "reserve",
                                           "text"));

TEST_F(Crosscheck, ShrinksAFindingToTheStatementsThatShowIt) {
  use("remove: [backend-rust]\n" + faulty_executor("wraps: interp, reads: '+%', as: '-%'"));
  const json::value result = crosscheck(
      {"programs", "--subset=2", "--count=20", "--no-verify", "--shrink"}, Exit::Untrusted);
  EXPECT_EQ(first(result, "kind"), "mismatch");
  const std::string program = first(result, "program");
  EXPECT_THAT(program, HasSubstr("+%"));
  EXPECT_LT(std::ranges::count(program, '\n'), 30) << program;
}

// The kinds in a generated module, which must pass tier 0.
std::unordered_set<Kind> kinds_generated(Subset subset, std::size_t programs) {
  const Prelude prelude(testing::default_pipeline(), subset);
  const std::string text = generate_module(prelude, programs, 1);
  EXPECT_EQ(text, generate_module(prelude, programs, 1));
  const Checked checked = check_target(
      testing::default_pipeline(),
      {.source = make_source(prelude.is_infix() ? "generated.babel" : "generated", text)});
  if (!checked.module) throw Fault(print(checked.diagnostics.front()));
  std::unordered_set<Kind> used;
  for (const Item* item : checked.module->own_items()) {
    if (!item->def || !item->is_public) continue;
    walk(item->def, [&](Term term) { used.insert(term.kind()); });
  }
  return used;
}

void expect_every_runtime_form(Subset subset, const std::unordered_set<Kind>& used) {
  for (const KindInfo& row : kKinds) {
    const bool is_runtime_expression = is_expression(row.kind) && !is_ghost(row.kind);
    if (has_feature(subset, row.feature) &&
        (is_statement(row.kind) || is_runtime_expression || row.kind == Kind::Forall)) {
      EXPECT_THAT(used, Contains(row.kind)) << row.keyword;
    }
  }
}

TEST(Generator, UsesEveryRuntimeFormAndPassesTierZero) {
  expect_every_runtime_form(Subset::One, kinds_generated(Subset::One, 1000));
}

TEST(Generator, UsesEveryRuntimeFormInInfixToo) {
  expect_every_runtime_form(Subset::Two, kinds_generated(Subset::Two, 400));
}

}  // namespace
}  // namespace b17::crosscheck_backends
