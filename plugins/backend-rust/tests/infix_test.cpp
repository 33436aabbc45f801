// The Rust of B17-2, with and without `--proved`.
#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "b17/kit/run_types.hpp"
#include "emit/emitter.hpp"
#include "execute/executor.hpp"
#include "support.hpp"

namespace b17::backend_rust {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;

// rustc is slow to start, so the programs are the modules of one.
ModulePtr all_programs(const std::vector<std::string>& folders = {"accept", "automation",
                                                                  "cases"}) {
  std::set<std::string> paths = {program("borrows.babel"), program("proved.babel")};
  for (const std::string& folder : folders) {
    for (const auto& entry : std::filesystem::directory_iterator(
             testing::source_path(fmt::format("suite/b17-2/{}", folder)))) {
      if (entry.path().extension() == ".babel" &&
          !entry.path().filename().string().starts_with("E-"))
        paths.insert(entry.path());
    }
  }
  Target target{.source = make_source("all.babel", "module all purpose \"Holds the others.\";")};
  for (const std::string& path : paths) target.uses.push_back(make_source(path, read_file(path)));
  const Checked checked = check_target(testing::default_pipeline(), target);
  if (!checked.module) ADD_FAILURE() << print(checked.diagnostics.front());
  return checked.module;
}

class EveryProgram : public ::testing::TestWithParam<bool> {};

TEST_P(EveryProgram, RunsAsOnTheInterpreter) {
  const bool is_proved = GetParam();
  Pipeline& pipeline = testing::default_pipeline();
  // Proving them all takes a while.
  const bool is_brief = is_proved && !environment_variable("B17_ALL_TASKS");
  const ModulePtr module = is_brief ? all_programs({}) : all_programs();
  ASSERT_TRUE(module);
  const auto interpreted = pipeline.get<Evaluator>().load(module);
  const auto compiled =
      make_executor(pipeline, {.cache = shared_cache(), .optimize = false, .proved = is_proved})
          ->load(module);
  std::multiset<Outcome> outcomes;
  for (const Item& item : module->items()) {
    if (item.origin != Origin::Used || !item.def) continue;
    auto& source = pipeline.get<InputSource>();
    std::vector<Values> rows =
        source.inputs(module, item, *interpreted,
                      {.count = 20, .max_draws = 100, .search = false, .solve = false});
    if (!is_proved) {
      for (const Values& row :
           source.draw(*module, run_types(*module, item, item.parameters), 10, 1))
        rows.push_back(row);
    }
    for (const Values& row : rows) {
      const Trace expected = interpreted->run(item, row, {.max_steps = 20'000});
      if (expected.outcome == Outcome::Limit) continue;
      outcomes.insert(expected.outcome);
      ASSERT_EQ(print(compiled->run(item, row, {})), print(expected)) << item.name;
    }
  }
  EXPECT_GT(outcomes.count(Outcome::Ok), is_brief ? 200U : 1000U);
  EXPECT_GT(outcomes.count(Outcome::Panic), 0U);
  EXPECT_GT(outcomes.count(Outcome::Err), 0U);
}

INSTANTIATE_TEST_SUITE_P(Proved, EveryProgram, ::testing::Bool());

TEST_F(Commands, TheCrateOfEveryProgramHasNoWarning) {
  const ModulePtr module = all_programs();
  ASSERT_TRUE(module);
  for (const CrateFile& file :
       emit_crate(testing::default_pipeline().get<Lowerer>(), *module, Checks())) {
    folder_.write(file.path, file.text);
  }
  quietly({"cargo", "check", "--offline", "--quiet", "--target-dir", "target"});
}

TEST_F(Commands, TheRustIsWhatAPersonWouldWrite) {
  const std::string hex = b17c({"emit", testing::source_path("suite/b17-2/cases/hex.babel")}).out;
  EXPECT_THAT(hex, AllOf(HasSubstr("pub fn decode(text: &[u8]) -> Option<Vec<u8>> {"),
                         HasSubstr("for (i, &b) in bytes.iter().enumerate() {"), HasSubstr(")?;"),
                         HasSubstr("\n        Some(out)\n    }")));
  const std::string source = b17c({"emit", program("borrows.babel")}).out;
  EXPECT_THAT(source, HasSubstr("pub(crate) fn first<T: Copy"));
  // The module's own items keep their names, and only what they reach of std is there.
  EXPECT_THAT(source, AllOf(HasSubstr("pub fn map_insert(_self: u8"), HasSubstr("pub struct Map {"),
                            HasSubstr("pub(crate) fn map_insert_<K"),
                            HasSubstr("pub(crate) struct MapMap<K"), HasSubstr("fn text_is_space("),
                            HasSubstr("if tick(n) {")));
  EXPECT_THAT(source, Not(AnyOf(HasSubstr("map_remove"), HasSubstr("text_split"))));
}

// It costs no step, so a copy would be work that a proved bound doesn't see.
TEST_F(Commands, ABorrowCopiesNothing) {
  const std::string source = b17c({"emit", program("borrows.babel")}).out;
  const std::size_t start = source.find("pub fn lends_tables");
  ASSERT_NE(start, std::string::npos);
  EXPECT_THAT(source.substr(start, source.find("\n    }", start) - start),
              AllOf(HasSubstr("if c { own } else {"), Not(HasSubstr("to_vec"))));
}

TEST_F(Commands, ProvedHandsRustTheLengthsAndSignsThatItKnows) {
  const std::string source =
      b17c({"emit", "--proved", "--level", "L2", program("proved.babel")}).out;
  const auto function = [&](const std::string& name) {
    const std::size_t start = source.find("fn " + name + "(");
    return source.substr(start, source.find("\n    }\n", start) - start);
  };
  EXPECT_THAT(source, HasSubstr("pub static SQUARES: [u16; 256] = [0, 1, 4, 9,"));
  EXPECT_THAT(function("windows"),
              HasSubstr(".zip(to.chunks_exact_mut(2)).zip(from.chunks_exact(3))"));
  for (const char* name : {"ragged", "leaves"})
    EXPECT_THAT(function(name), Not(HasSubstr("chunks")));
  for (const char* name : {"grows", "rows"})
    EXPECT_THAT(function(name), HasSubstr("chunks_exact_mut(2)"));
  EXPECT_THAT(function("stops"), Not(HasSubstr("assert!")));
  EXPECT_THAT(function("pushes"), AllOf(HasSubstr("rt::append(out, "), Not(HasSubstr(".push("))));
  EXPECT_THAT(function("reads_back"),
              AllOf(HasSubstr("rt::make_room("), HasSubstr("extend_from_slice(&[k, -k])")));
  EXPECT_THAT(function("signs"), AllOf(HasSubstr("late / 2"), HasSubstr("(y - x) as u64) / 2"),
                                       HasSubstr("lent / 3")));
  EXPECT_THAT(function("dot"), AllOf(HasSubstr("assert!((n as u64) <= (b.len() as u64));"),
                                     HasSubstr("while (k as u64) < (n as u64)")));
}

TEST_F(Commands, ALevelNamesTheExternsThatItAssumes) {
  folder_.write("user.babel",
                "module user purpose \"Trusts.\";\n"
                "pub extern ghost fn luck(n: u8) -> bool ensures result;\n"
                "pub fn one() -> u8 ensures luck(result) { return 1; }");
  const ProcessResult emitted = b17c({"emit", "--level", "L1", "user.babel"});
  EXPECT_EQ(emitted.exit_code, 0) << emitted.out;
  EXPECT_THAT(emitted.err, HasSubstr("the proofs assume 1 extern: luck"));
}

TEST_F(Commands, ProvedKeepsTheChecksOfWhatACallMayMisuseInStd) {
  const auto emitted = [&](const std::string& clause) {
    folder_.write(
        "user.babel",
        fmt::format(
            "module user purpose \"Pops.\"; use std.vec;\n"
            "pub fn take(v: &mut vec<u8>, at: i64) -> u8 {} {{ return vec.remove(&mut v, at); }}",
            clause));
    return b17c({"emit", "--proved", "user.babel"}).out;
  };
  const std::string check = "\"def remove/";
  EXPECT_THAT(emitted("requires 0 <= at < len(v)"),
              AllOf(HasSubstr("fn vec_remove<"), Not(HasSubstr(check))));
  EXPECT_THAT(emitted(""), HasSubstr(check));
}

}  // namespace
}  // namespace b17::backend_rust
