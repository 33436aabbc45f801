// Guarded entry points, from Rust, C and Python.
#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "b17/kit/run_types.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/text.hpp"
#include "support.hpp"

namespace b17::backend_rust {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Library : public Commands {
 protected:
  void build_shop() {
    environment_ = {{"B17_RUST_CACHE", shared_cache()}, {"PYTHONPATH", folder_ / "out"}};
    const ProcessResult built = b17c(
        {"build", "--pipeline", "fuzz", "--proved", "--library", "out", program("shop.babel")});
    ASSERT_EQ(built.exit_code, 0) << built.err;
    EXPECT_THAT(built.err, HasSubstr("`first` is left out: it is generic"));
  }
  std::string write_module(const std::string& items) {
    return folder_.write("m.babel", "module m purpose \"A test.\";\n" + items);
  }
  // The guarded functions of its crate, built with `--proved`.
  std::string guarded(const std::string& items) {
    EXPECT_EQ(b17c({"emit", "--proved", "--crate", "m", write_module(items)}).exit_code, 0);
    return read_file(folder_ / "m/src/guarded.rs");
  }
};

TEST_F(Library, ServesCWithNoLeak) {
  ASSERT_NO_FATAL_FAILURE(build_shop());
  quietly({"cc", "-std=c11", "-Wall", "-Wextra", "-pedantic", "-Iout", program("shop_user.c"),
           "-Lout", "-lshop", "-Wl,-rpath," + folder_ / "out", "-o", "user"});
  EXPECT_EQ(quietly({"valgrind", "--quiet", "--error-exitcode=9", "--leak-check=full", "./user"}),
            "0 failures\n");
  quietly({"c++", "-fsyntax-only", "-Wall", "-x", "c++", "out/shop.h"});
}

TEST_F(Library, ServesPythonWithTypes) {
  ASSERT_NO_FATAL_FAILURE(build_shop());
  EXPECT_EQ(quietly({"python3", program("shop_user.py")}), "done\n");
  folder_.write("out/typed.py",
                "import shop\nn: int = shop.halves(2, True)[0] + len(shop.doubled(b'a'))\n"
                "shop.doubled('a')  # type: ignore[arg-type]\n");
  quietly(
      {"mypy", "--strict", "--cache-dir", shared_cache() + "-mypy", "out/typed.py", "out/shop.py"});

  const std::string module = read_file(folder_ / "out/shop.py");
  folder_.write("out/shop.py", std::regex_replace(module, std::regex(R"(_Library\("shop", "1-)"),
                                                  "_Library(\"shop\", \"0-"));
  EXPECT_THAT(run({"python3", "-B", "-c", "import shop"}).err, HasSubstr("build both again"));
}

TEST_F(Library, RefusalsSayWhatToDo) {
  const auto build = [&](const std::string& items) {
    return b17c({"build", "--library", "out", write_module(items)});
  };
  expect_refusal(build("fn f() {}"), "mark one `pub`");
  expect_refusal(build("use std.io; pub fn f(w: &mut io.Writer) {}"),
                 "`f` is left out: it uses std.io");
  expect_refusal(build("pub opaque data D(n: u8); pub fn f(all: &mut vec<D>) {}"), "`all` is lent");
  expect_refusal(build("pub spec f();"), "it has no def");
  const std::string mine = folder_.write("out/m.py", "mine\n");
  expect_refusal(build("pub fn f() {}"), "m.py was not written by b17c");
  EXPECT_EQ(read_file(mine), "mine\n");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out/libm.so"));
  expect_refusal(b17c({"build", "--library", "out", "-o", "bin", "m.babel"}),
                 "can't go with --library");
}

TEST_F(Library, TrustsAnInvariantOnlyIfEveryWayToAValueKeepsIt) {
  const std::string type =
      "pub opaque data D(n: i64);\n"
      "pub ghost fn fine(d: D) -> bool { d.n in iset{k :: k >= 0} }\n"
      "pub fn read(d: &D) -> i64 requires fine(d) { return d.n; }\n";
  const std::string maker = "pub fn make() -> D ensures fine(result) { return D(1); }\n";
  EXPECT_THAT(guarded(type + maker), HasSubstr("pub fn read("));
  EXPECT_THAT(read_file(folder_ / "m/src/lib.rs"), HasSubstr("pub(crate) n: i64"));
  for (const char* leak :
       {"pub fn any(n: i64) -> D { return D(n); }",
        "pub fn lie() -> D ensures fine(result) { return D(-1); }",
        "pub fn spoil(d: &mut D) ensures fine(old(d)) ==> true { d.n = -1; }",
        "pub fn halfway(d: &mut D) ensures fine(d) effects panic { d.n = -1; panic(\"\"); }",
        "pub fn risky(d: &mut D, n: u8) ensures fine(d) { d.n = -1; d.n = 1 / n; d.n = 1; }",
        "pub fn inside() -> (D, u8) { return (D(-1), 0); }", "pub const BAD: D = D(-1);"}) {
    EXPECT_THAT(guarded(type + maker + leak),
                AllOf(HasSubstr("pub fn read_unchecked("), Not(HasSubstr("pub fn read("))))
        << leak;
  }
}

// The crate's binary is changed to say whether each guard lets its arguments through.
TEST_F(Library, GuardsAgreeWithTheInterpreter) {
  ASSERT_EQ(b17c({"emit", "--crate", ".", program("guards.babel")}).exit_code, 0);
  folder_.write("src/main.rs", std::regex_replace(read_file(folder_ / "src/main.rs"),
                                                  std::regex(R"(let \(\) = program::(.*);)"),
                                                  "_call.result(&program::guarded::$1.is_ok());"));
  folder_.write("examples/user.rs", read_file(program("guards_user.rs")));
  environment_ = {{"CARGO_PROFILE_DEV_DEBUG", "false"}, {"CARGO_INCREMENTAL", "0"}};
  quietly(
      {"cargo", "build", "--offline", "--quiet", "--target-dir", "target", "--bins", "--examples"});
  EXPECT_EQ(quietly({folder_ / "target/debug/examples/user"}), "done\n");

  Pipeline& pipeline = testing::default_pipeline();
  const ModulePtr module = testing::load_file(program("guards.babel"), Subset::Two);
  const auto judge = pipeline.get<Evaluator>().load(module);
  auto& source = pipeline.get<InputSource>();
  std::vector<std::string> requests;
  std::vector<std::string> expected;
  for (const Item* item : module->own_items()) {
    if (!item->def || item->preconditions.empty() || is_one_of(item->name, "total", "fits"))
      continue;
    std::vector<Values> rows =
        source.draw(*module, run_types(*module, *item, item->parameters), 150, 1);
    for (const Values& row :
         source.inputs(module, *item, *judge,
                       {.count = 30, .max_draws = 300, .search = false, .solve = false}))
      rows.push_back(row);
    std::set<Truth> seen;
    for (const Values& row : rows) {
      const Truth truth = judge->admits(*item, row, {});
      if (truth == Truth::Unknown) continue;
      seen.insert(truth);
      requests.emplace_back(item->name);
      for (const Value& value : row) requests.back() += " " + print(value);
      expected.emplace_back(truth == Truth::True ? "ok true" : "ok false");
    }
    EXPECT_EQ(seen.size(), 2U) << item->name;
  }
  const std::vector<std::string> replies = split(
      quietly({folder_ / "target/debug/guards", "--batch-terms"}, join(requests, "\n")), '\n');
  ASSERT_EQ(replies.size(), expected.size());
  for (std::size_t i = 0; i < replies.size(); ++i)
    ASSERT_TRUE(replies[i].starts_with(expected[i])) << requests[i] << ": " << replies[i];
}

}  // namespace
}  // namespace b17::backend_rust
