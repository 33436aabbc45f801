// Inputs for what B17-2 adds: sized integers, text, generics and types that need each other.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "b17/infix.hpp"
#include "b17/kit/edge_values.hpp"
#include "b17/stages/running.hpp"

namespace b17::inputs {
namespace {

// The inputs of `f`. Each is also run, which throws on a value outside its type.
std::vector<Values> found_for(std::string_view items, const InputRequest& request = {.count = 20}) {
  Pipeline& pipeline = testing::default_pipeline();
  const ModulePtr module = testing::load_infix(items);
  const Item& item = *module->find("f");
  const auto program = pipeline.get<Evaluator>().load(module);
  std::vector<Values> rows = pipeline.get<InputSource>().inputs(module, item, *program, request);
  for (const Values& row : rows) EXPECT_EQ(program->admits(item, row, {}), Truth::True);
  return rows;
}

TEST(SizedInputs, ReachTheEndsAndTheProgramsLiterals) {
  std::set<std::string> seen;
  for (const Values& row :
       found_for("fn f(a: u64, b: i8) -> bool { return a == 123456789; }", {.count = 600})) {
    seen.insert({print(row[0]), print(row[1])});
  }
  EXPECT_THAT(seen, ::testing::IsSupersetOf({"18446744073709551615", "-128", "127", "123456789"}));
}

TEST(SizedInputs, StayInRangeWhenGuidedOrEdited) {
  EXPECT_EQ(found_for(R"(const SIZE: i64 = 16;
                         spec f(v: &mut [u8], g: &vec<vec<i8>>) requires len(v) == SIZE, sorted(v);)",
                      {.count = 20, .max_draws = 0})
                .size(),
            20U);
  const ModulePtr module = testing::load_infix("spec f(a: u8, b: i16, c: u64);");
  const InputSource& source = testing::default_pipeline().get<InputSource>();
  for (const Variable* parameter : module->find("f")->parameters) {
    const IntegerFormat format = parameter->type.format();
    Values values = overflow_edges(parameter->type);
    for (const Values& row : corner_rows(*module, {parameter->type}, 100, 0)) {
      values.push_back(row[0]);
    }
    for (const Integer& end : {format.min(), format.max()}) {
      EXPECT_GE(std::ranges::count(values, Value::integer(end)), 2) << end.str();
      for (const Value& near :
           source.neighbours(*module, parameter->type, Value::integer(end), false)) {
        values.push_back(near);
      }
    }
    for (const Value& value : values) EXPECT_TRUE(format.holds(value.as_integer())) << print(value);
  }
}

TEST(TextInputs, AreFoundByPlainDraws) {
  EXPECT_FALSE(found_for("spec f(t: &[u8]) requires len(t) > 5, forall c in t :: '0' <= c <= '9';",
                         {.count = 1, .max_draws = 500, .search = false})
                   .empty());
  EXPECT_FALSE(found_for("spec f(t: &[u8]) requires t == \"a rather long word\";",
                         {.count = 1, .max_draws = 500, .search = false})
                   .empty());
}

TEST(GenericInputs, AreDrawnAndSolvedAtI64) {
  EXPECT_EQ(found_for("spec f<T: Ord>(a: T, v: &[T]) requires len(v) > 0, a < v[0];").size(), 20U);
  const auto rows = found_for("spec f<T>(a: T, n: u32) requires n * 7 == 864197523;", {.count = 1});
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(print(rows[0][1]), "123456789");
}

TEST(MutualInputs, GrowToTheSizeAskedFor) {
  const auto rows = found_for(R"(
    data Tree { Branch(children: Trees), Leaf(number: u8) }
    data Trees { More(first: Tree, rest: Trees), End }
    spec f(t: &Tree);)",
                              {.count = 3, .size = 40});
  EXPECT_TRUE(
      std::ranges::any_of(rows, [](const Values& row) { return row[0].unfolded_size() > 40; }));
}

TEST(CallerInputs, ComeFromACallInsideAnExpression) {
  const auto rows = found_for(R"(
    fn f(v: &mut [u8], key: u64) -> bool requires key == hash(v) { return true; }
    fn caller(v: &mut vec<u8>) -> bool { let key = hash(v); return !f(&mut v, key); })",
                              {.count = 2, .max_draws = 0, .solve = false});
  EXPECT_EQ(rows.size(), 2U);
}

TEST(OpaqueInputs, AreMadeByTheirModulesFunctions) {
  EXPECT_EQ(found_for(R"(
    use std.map;
    data Index(words: map.Map<vec<u8>, bool>);
    spec f(i: &Index) requires map.valid(i.words), map.len(i.words) >= 2;)",
                      {.count = 5, .search = false})
                .size(),
            5U);
}

TEST(HandleInputs, AreStandInsOrNone) {
  constexpr std::string_view kItems = "use std.io; spec f(r: &mut io.Reader, w: &mut io.Writer)";
  EXPECT_EQ(found_for(std::string(kItems) + " requires io.unwritten(w);").size(), 20U);
  EXPECT_THAT(found_for(std::string(kItems) + " requires io.at_end(r);"), ::testing::IsEmpty());
  EXPECT_THAT(found_for("use std.io; spec f(all: &[io.Reader]);"), ::testing::IsEmpty());
}

}  // namespace
}  // namespace b17::inputs
