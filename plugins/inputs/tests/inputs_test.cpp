#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/stages/running.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/random.hpp"
#include "b17/testing.hpp"

namespace b17::inputs {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::SizeIs;

constexpr std::string_view kTree = R"(
  (data tree () (leaf) (node (left tree) (key i64) (right tree)))
  (ghost-fn within ((t tree) (low int) (high int)) bool (decreases (rank t))
    (body (match t (case (leaf) true) (case (node l k r)
      (and (and (< low k) (< k high)) (and (within l low k) (within r k high)))))))
  (ghost-fn size ((t tree)) int (decreases (rank t))
    (body (match t (case (leaf) 0) (case (node l k r) (+ 1 (+ (size l) (size r))))))) )";

InputSource& source() { return testing::default_pipeline().get<InputSource>(); }

std::vector<Values> inputs_of(const ModulePtr& module, const Item& item,
                              const InputRequest& request) {
  const auto program = testing::default_pipeline().get<Evaluator>().load(module);
  return source().inputs(module, item, *program, request);
}

// A spec `f` with these parameters and this `requires`.
ModulePtr spec_with(std::string_view parameters, std::string_view clauses = "true",
                    std::string_view other_items = "") {
  return testing::load_items(
      fmt::format("{} (spec f (params {}) (returns) (requires {}) (effects))", other_items,
                  parameters, clauses));
}

std::vector<Values> inputs_of(const ModulePtr& module, const InputRequest& request) {
  return inputs_of(module, *module->find("f"), request);
}

std::vector<std::string> texts(const Values& values) {
  std::vector<std::string> printed;
  for (const Value& value : values) printed.push_back(print(value));
  return printed;
}

std::vector<std::int64_t> numbers(const Value& sequence) {
  std::vector<std::int64_t> all;
  for (const Value& element : sequence.parts()) all.push_back(element.as_integer().to_i64());
  return all;
}

Type first_type(const ModulePtr& module) { return module->find("f")->parameters[0]->type; }

// The draws as the report's format fixes them, written a second time.
struct FormatDraws {
  SplitMix64 random;

  std::string integer() {
    const std::uint64_t kind = random.next() % 4;
    if (kind <= 1) return std::to_string(static_cast<int>(random.next() % 21) - 10);
    if (kind == 3) return std::to_string(static_cast<std::int64_t>(random.next()));
    const std::vector<std::int64_t> edges{kMinI64, kMinI64 + 1, -1, 0, 1, kMaxI64 - 1, kMaxI64};
    return std::to_string(edges[random.next() % 7]);
  }
  std::string vector() {
    std::string text = "(seq-lit";
    for (std::uint64_t left = random.next() % 9; left > 0; --left) text += " " + integer();
    return text + ")";
  }
  std::string tree(int depth) {
    if (depth == 4 || random.next() % 2 == 0) return "(leaf)";
    const std::string left = tree(depth + 1);
    const std::string key = integer();
    return fmt::format("(node {} {} {})", left, key, tree(depth + 1));
  }
};

TEST(PlainDraws, FollowTheFormatFromTheSpecHash) {
  const ModulePtr module = spec_with("(b bool) (x i64) (v (vec i64)) (t tree)", "b", kTree);
  FormatDraws draws{SplitMix64(std::stoull(module->find("f")->spec_hash.substr(6, 16), {}, 16))};
  const std::vector<Values> inputs = inputs_of(module, {});
  ASSERT_THAT(inputs, SizeIs(100));
  for (const Values& input : inputs) {
    std::vector<std::string> expected;
    do {
      expected = {draws.random.next() % 2 == 1 ? "true" : "false", draws.integer(), draws.vector(),
                  draws.tree(0)};
    } while (expected[0] == "false");
    EXPECT_EQ(texts(input), expected);
  }
}

TEST(Requests, AreRepeatableAndHeedSeedCountAndKeep) {
  const ModulePtr module = spec_with("(v (vec i64))", "(sorted v) (> (len v) 5)");
  EXPECT_EQ(inputs_of(module, {.count = 7}), inputs_of(module, {.count = 7}));
  EXPECT_NE(inputs_of(module, {.count = 7}), inputs_of(module, {.count = 7, .seed = 1}));
  EXPECT_THAT(inputs_of(module, {.count = 0}), IsEmpty());
  EXPECT_THAT(inputs_of(module, {.max_draws = 10, .search = false}), IsEmpty());
  const auto is_even = [](const Values& input) { return input[0].parts().size() % 2 == 0; };
  EXPECT_THAT(inputs_of(module, {.count = 7, .keep = is_even}),
              AllOf(SizeIs(7), Each(::testing::Truly(is_even))));
  EXPECT_THAT(inputs_of(module, {.keep = [](const Values&) { return false; }}), IsEmpty());
}

TEST(Search, FindsLongSortedVectors) {
  const ModulePtr module = spec_with("(v (ref (slice i64)))", "(sorted v) (> (len v) 8)");
  for (const std::size_t size : {0, 200}) {
    const std::vector<Values> inputs =
        inputs_of(module, {.count = 5, .size = size, .solve = false});
    ASSERT_THAT(inputs, SizeIs(5)) << size;
    for (const Values& input : inputs) {
      EXPECT_TRUE(std::ranges::is_sorted(numbers(input[0])));
      EXPECT_GT(input[0].parts().size(), std::max<std::size_t>(8, size / 3));
    }
  }
}

void append_keys(const Value& tree, std::vector<std::int64_t>& keys) {
  if (tree.parts().empty()) return;
  append_keys(tree.parts()[0], keys);
  keys.push_back(tree.parts()[1].as_integer().to_i64());
  append_keys(tree.parts()[2], keys);
}

TEST(Search, ReachesALowerBoundOnALengthAndKeepsClearOfAnUpperOne) {
  const InputRequest request{.count = 10, .max_draws = 0, .solve = false};
  EXPECT_THAT(inputs_of(spec_with("(v (vec i64))", "(> (len v) 40)"), request), SizeIs(10));
  for (const Values& input :
       inputs_of(spec_with("(v (vec i64))", "(<= (len v) 1000)"), {.count = 100, .max_draws = 0})) {
    EXPECT_LT(input[0].parts().size(), 20U);
  }
}

TEST(Search, FindsSearchTrees) {
  const ModulePtr module = spec_with("(t tree)", "(within t -1 1000) (> (size t) 6)", kTree);
  const std::vector<Values> inputs = inputs_of(module, {.count = 20, .solve = false});
  ASSERT_THAT(inputs, SizeIs(20));
  for (const Values& input : inputs) {
    std::vector<std::int64_t> keys;
    append_keys(input[0], keys);
    EXPECT_GT(keys.size(), 6U);
    EXPECT_EQ(std::ranges::adjacent_find(keys, std::greater_equal()), keys.end());
  }
}

TEST(Search, FindsConnectedGraphs) {
  const ModulePtr module = testing::load_file(testing::source_path("suite/b17-1/accept/prim.b17"));
  std::size_t most_vertices = 0;
  for (const Values& input :
       inputs_of(module, *module->find("prim_mst"), {.count = 8, .max_draws = 0, .solve = false})) {
    const Values& rows = input[0].parts()[0].parts();
    most_vertices = std::max(most_vertices, rows.size());
    for (std::size_t start = 0; start < rows.size(); ++start) {
      std::set<std::size_t> reached{start};
      for (std::size_t round = 0; round < rows.size(); ++round) {
        for (const std::size_t from : std::set(reached)) {
          for (const Value& edge : rows.at(from).parts()) reached.insert(numbers(edge)[0]);
        }
      }
      EXPECT_THAT(reached, SizeIs(rows.size())) << print(input[0]);
    }
  }
  EXPECT_GE(most_vertices, 5U);
}

TEST(Callers, SupplyAStateThatNoSearchWouldHit) {
  const ModulePtr module = spec_with("(a (ref (slice i64))) (b (ref (slice i64))) (n i64)", R"(
    (> (len a) 1) (== (len b) (len a)) (== n (* 991 (len a)))
    (forall ((k int)) (=> (and (<= 0 k) (< k (len a))) (== (idx b k) (+ (* 37 (idx a k)) k)))))",
                                     R"(
    (spec caller (params (a (ref (slice i64)))) (returns (r i64)) (effects alloc))
    (def caller (body
      (if (< (len a) 2) (return 0) (block))
      (let b (vec i64) (seq-build (len a) (fn (k) (+ (* 37 (idx a k)) k))))
      (if true (call f a (borrow b) (* 991 (len a))) (block))
      (return 1))))");
  const std::vector<Values> inputs = inputs_of(module, {.count = 10, .solve = false});
  ASSERT_THAT(inputs, SizeIs(10));
  for (const Values& input : inputs) {
    EXPECT_EQ(numbers(input[1]).at(1), 37 * numbers(input[0]).at(1) + 1);
    EXPECT_EQ(input[2].as_integer(), 991 * std::ssize(input[0].parts()));
  }
}

TEST(Solving, FindsWhatNoSearchWouldHit) {
  const ModulePtr module = spec_with("(x i64) (v (vec i64))",
                                     "(== (* 7 x) 8638413) (== (len v) 2) "
                                     "(== (idx v 0) (+ x 5)) (== (+ (idx v 0) (idx v 1)) 3)");
  EXPECT_THAT(inputs_of(module, {.count = 1, .solve = false}), IsEmpty());
  const std::vector<Values> inputs = inputs_of(module, {.count = 1});
  ASSERT_THAT(inputs, SizeIs(1));
  EXPECT_THAT(texts(inputs[0]), ElementsAre("1234059", "(seq-lit 1234064 -1234061)"));
}

TEST(Solving, ConfirmsWhatTheInterpreterCannotDecide) {
  const ModulePtr module = spec_with("(x i64)", "(forall ((k int)) (> (+ (* k k) x) 0))");
  const std::vector<Values> inputs = inputs_of(module, {.count = 1});
  ASSERT_THAT(inputs, SizeIs(1));
  EXPECT_GT(inputs[0][0].as_integer().sign(), 0);
}

// No count is negative, but a solver isn't told so, and offers a model.
TEST(Solving, GivesNoSpuriousModel) {
  EXPECT_THAT(inputs_of(spec_with("(v (vec i64))", "(< (occurrences v 0) 0)"), {}), IsEmpty());
  EXPECT_THAT(inputs_of(spec_with("(x i64)", "(> x 3) (< x 2)"), {}), IsEmpty());
}

TEST(Smallest, HasTheFewestConstructors) {
  const ModulePtr module = spec_with("(x (tuple bool (vec i64) shape))", "true", R"(
    (data shape () (pair (a shape) (b shape)) (boxed (inner (option i64))) (dot (at i64))))");
  EXPECT_EQ(print(*source().smallest(*module, first_type(module))),
            "(tuple false (seq-lit) (dot 0))");
  const Type set = module->types().make(TypeKind::Iset, {module->types().make(TypeKind::Int)});
  EXPECT_FALSE(source().smallest(*module, set));
}

TEST(Neighbours, AreOneEditAwayAndStayInTheType) {
  const ModulePtr module = spec_with("(v (vec i64))");
  const Value value = Value::sequence({Value::integer(2), Value::integer(kMaxI64)});
  const auto near = texts(source().neighbours(*module, first_type(module), value, false));
  EXPECT_THAT(
      near, IsSupersetOf({"(seq-lit 2)", "(seq-lit 3 9223372036854775807)",
                          "(seq-lit 9223372036854775807 2)", "(seq-lit 2 9223372036854775807 0)"}));
  EXPECT_THAT(near, Not(Contains(print(value))));
  EXPECT_THAT(near, Not(Contains("(seq-lit 2 9223372036854775808)")));
}

// Its parts, then the sum of its integers' distances from 0, a negative one being the further.
std::pair<std::size_t, Integer> bulk(const Value& value) {
  const Integer& number = value.as_integer();
  std::pair<std::size_t, Integer> total{1, number.sign() < 0 ? 1 - number * 2 : number * 2};
  for (const Value& part : value.parts()) {
    const auto [parts, sum] = bulk(part);
    total = {total.first + parts, total.second + sum};
  }
  return total;
}

TEST(Search, ScalesUpOnTheLargerTasks) {
  constexpr std::size_t kSize = 30;
  for (const std::string& path : testing::programs_in("suite/b17-1/accept")) {
    const ModulePtr module = testing::load_file(path);
    const std::vector<const Item*> items = module->own_items();
    const Item& task = **std::ranges::find(items, Kind::Spec, &Item::kind);
    if (task.parameters[0]->type.is_integer()) continue;
    std::size_t most_parts = 0;
    for (const Values& input :
         inputs_of(module, task, {.count = 2, .size = kSize, .solve = false})) {
      most_parts = std::max(most_parts, bulk(Value::tuple(input)).first);
    }
    EXPECT_GE(most_parts, kSize / 2) << path;
  }
}

TEST(Neighbours, SmallerOnesAreAlwaysSmaller) {
  const ModulePtr module = spec_with("(x (tuple tree (vec i64) bool))", "true", kTree);
  for (const Values& row : source().draw(*module, {first_type(module)}, 5, 1)) {
    const Values smaller = source().neighbours(*module, first_type(module), row[0], true);
    EXPECT_THAT(smaller, Not(IsEmpty()));
    for (const Value& value : smaller) EXPECT_TRUE(bulk(value) < bulk(row[0])) << print(value);
  }
}

std::vector<std::string> programs_that_verify() {
  std::vector<std::string> paths;
  const std::filesystem::path suite = testing::source_path("suite");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(suite)) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".b17") || name.starts_with("E-")) continue;
    if (name != "contradictory_requires.b17") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

TEST(Suite, EverySpecGetsAnInput) {
  std::size_t specs = 0;
  for (const std::string& path : programs_that_verify()) {
    const ModulePtr module = testing::load_file(path);
    for (const Item* item : module->own_items()) {
      if (item->kind != Kind::Spec) continue;
      ++specs;
      SCOPED_TRACE(fmt::format("{} in {}", item->name, path));
      const std::vector<Values> inputs = inputs_of(module, *item, {.count = 1, .max_draws = 200});
      ASSERT_THAT(inputs, SizeIs(1));
      // The def is proved, so only a bad input could make it break a contract.
      const auto program = testing::default_pipeline().get<Evaluator>().load(module);
      const Trace trace = program->run(*item, inputs[0], {.check = true});
      EXPECT_THAT(trace.outcome, Not(::testing::AnyOf(Outcome::Err, Outcome::Contract)))
          << outcome_line(trace);
    }
  }
  fmt::print("{} specs have an input\n", specs);
  EXPECT_GT(specs, 100U);
}

}  // namespace
}  // namespace b17::inputs
