// Random claims about bits, from source text to verdict, with the interpreter as the judge.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "b17/infix.hpp"
#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/random.hpp"

namespace b17::verifier {
namespace {

std::string random_term(SplitMix64& random, IntegerFormat format, int depth) {
  if (depth == 0) return random.below(2) == 0 ? "x" : "y";
  const std::string left = random_term(random, format, depth - 1);
  const std::string right = random_term(random, format, depth - 1);
  const std::uint64_t amount = random.below(format.bits);
  const std::array terms{fmt::format("({} & {})", left, right),
                         fmt::format("({} | ~{})", left, right),
                         fmt::format("({} ^ {})", left, right),
                         fmt::format("({} +% {})", left, right),
                         fmt::format("({} -% {})", left, right),
                         fmt::format("({} *% 37)", left),
                         fmt::format("({} << {})", left, amount),
                         fmt::format("({} >> {})", left, amount),
                         fmt::format("({} >> ({} & 7))", left, right),
                         fmt::format("rotl({}, {} & 7)", left, right),
                         fmt::format("rotr({}, {})", left, amount),
                         fmt::format("({} as% i8 as% {})", left, format.name())};
  return terms.at(random.below(terms.size()));
}

// No run is made here, so only the settler and the solver stand between a falsehood and a proof.
bool proves(Pipeline& pipeline, const ModulePtr& module, std::string_view lemma) {
  const VerifyRequest request{.solving = {.use_cache = false},
                              .items = {{module->find(lemma)}},
                              .explain = false,
                              .quick = true};
  return pipeline.get<Verifier>().verify(module, request).verified;
}

TEST(BitLemmas, AreProvedOnlyWhereARunAgrees) {
  constexpr std::array kTypes{"u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"};
  const std::uint64_t seeds = std::getenv("B17_ALL_RUNGS") == nullptr ? 24 : 1000;
  Pipeline with_cvc5("cvc5");
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SplitMix64 random(seed);
    const std::string_view type = kTypes.at(seed % kTypes.size());
    const IntegerFormat format = IntegerFormat::parse(type).value();
    const std::string function = fmt::format("pure fn f(x: {0}, y: {0}) -> {0} {{ {1} }}", type,
                                             random_term(random, format, 3));
    const Integer x = format.wrap(static_cast<std::int64_t>(random.next()));
    const Integer y = format.wrap(static_cast<std::int64_t>(random.next()));
    const ModulePtr alone = testing::load_infix(function);
    const Trace trace = testing::default_pipeline().get<Evaluator>().load(alone)->run(
        *alone->find("f"), {Value::integer(x), Value::integer(y)}, {});

    const ModulePtr module = testing::load_infix(fmt::format(
        "{0}\n"
        "lemma right(x: {1}, y: {1}) requires x == {2}, y == {3} ensures f(x, y) == {4} {{}}\n"
        "lemma wrong(x: {1}, y: {1}) requires x == {2} ensures f(x, y) != {4} {{}}",
        function, type, x.str(), y.str(), trace.results.at(0).as_integer().str()));
    Pipeline& pipeline = seed % 3 == 0 ? with_cvc5 : testing::default_pipeline();
    EXPECT_TRUE(proves(pipeline, module, "right")) << module->source()->text;
    EXPECT_FALSE(proves(pipeline, module, "wrong")) << module->source()->text;
  }
}

TEST(BitLemmas, ProveWithEachSolverAndWithBoth) {
  for (const char* pipeline : {"cvc5", "cross"}) {
    const ProcessResult result = testing::run_b17c(
        {"verify", "--pipeline", pipeline, testing::source_path("suite/b17-2/cases/bits.babel")});
    EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  }
}

}  // namespace
}  // namespace b17::verifier
