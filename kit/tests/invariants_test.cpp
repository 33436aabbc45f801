#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/houdini.hpp"
#include "b17/kit/invariant_guesses.hpp"
#include "b17/testing.hpp"

namespace b17::invariants {
namespace {

using ::testing::ElementsAre;

class CopyingLoop : public ::testing::Test {
 protected:
  static std::vector<std::string> texts(const build::Nodes& nodes) {
    std::vector<std::string> printed;
    for (const build::Node& node : nodes) printed.push_back(print(node));
    return printed;
  }

  std::vector<std::string> guessed(GuessFamily family) const {
    return texts(Guesser(loop).guess({family}, 100));
  }

  ModulePtr module = b17::testing::load_items(R"(
    (spec f (params (a (ref (slice i64)))) (returns (r (vec i64)))
      (ensures (== (len r) (len a))) (effects alloc))
    (def f (body
      (block (let hidden i64 0))
      (let-mut out (vec i64) (vec-new))
      (let-mut i i64 0)
      (ghost-let-mut g int 5)
      (while (< i (len a))
        (invariant (and (<= 0 i) true))
        (decreases (- (len a) i))
        (let-mut inner i64 (idx a i))
        (set inner 0)
        (ghost-set g (- g 2))
        (set i (+ i 1))
        (push out inner))
      (let later i64 0)
      (return out))))");
  const Item& item = *module->find("f");
  LoopView loop{*module, item, loops_of(item).at(0)};
};

TEST_F(CopyingLoop, SeesOnlyWhatIsInScope) {
  std::vector<std::string_view> seen;
  for (const auto& variable : item.variables) {
    if (loop.sees(*variable)) seen.push_back(variable->name);
  }
  EXPECT_THAT(seen, ElementsAre("a", "out", "i", "g"));
}

TEST_F(CopyingLoop, KnowsStartsAndSteps) {
  std::vector<std::string> found;
  for (const Quantity& each : loop.quantities()) {
    found.push_back(print(each.term) + " " + print(each.start) + " " + std::to_string(each.step));
  }
  EXPECT_THAT(found, ElementsAre("(len out) 0 1", "i 0 1", "g 5 -2"));
}

TEST_F(CopyingLoop, EachFamilyGuessesItsOwn) {
  EXPECT_THAT(guessed(plain_start_bounds), ElementsAre("(<= 0 i)"));
  EXPECT_THAT(guessed(start_bounds),
              ElementsAre("(<= 0 (len out))", "(<= 0 i)", "(<= 0 g)", "(<= g 5)"));
  EXPECT_THAT(guessed(condition_bounds), ElementsAre("(<= i (len a))", "(<= i (+ (len a) 1))"));
  EXPECT_THAT(guessed(index_bounds), ElementsAre("(<= i (len a))", "(< i (len a))"));
  EXPECT_THAT(guessed(plain_lengths), ::testing::Contains("(== (len out) i)"));
  EXPECT_THAT(guessed(paces), ::testing::Contains("(== (* 2 i) (- 5 g))"));
  EXPECT_THAT(guessed(weakenings), ::testing::Contains("(== (len out) i)"));
}

TEST_F(CopyingLoop, GuessesNothingTwiceOrPastTheLimit) {
  Guesser guesser(loop);
  guesser.skip_stated();
  EXPECT_THAT(texts(guesser.guess({start_bounds}, 2)), ElementsAre("(<= 0 (len out))", "(<= 0 g)"));
  EXPECT_THAT(texts(guesser.guess({start_bounds}, 2)), ElementsAre("(<= g 5)"));
}

TEST(Houdini, DropsWhatRestsOnADroppedGuess) {
  using Numbers = std::vector<int>;
  // 0 holds outright, and any other number if the one before it is assumed.
  const auto survivors = [](const Numbers& assumed) {
    Numbers kept = assumed;
    std::erase_if(kept, [&](int n) { return n != 0 && std::ranges::count(assumed, n - 1) == 0; });
    return kept;
  };
  EXPECT_EQ(houdini(Numbers{0, 1, 3, 4, 5}, survivors), (Numbers{0, 1}));
  EXPECT_EQ(houdini(Numbers{0}, [](const Numbers&) { return std::nullopt; }), std::nullopt);
}

}  // namespace
}  // namespace b17::invariants
