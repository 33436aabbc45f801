#include "b17/support/graph.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

namespace b17 {
namespace {

using NodeLists = std::vector<std::vector<std::size_t>>;

TEST(StrongComponents, ComeAfterWhatTheyReachWithNodesInSearchOrder) {
  EXPECT_EQ(strong_components({}), NodeLists{});
  EXPECT_EQ(strong_components({{2, 1}, {1}, {}, {}}), (NodeLists{{2}, {1}, {0}, {3}}));
  EXPECT_EQ(strong_components({{3}, {2, 4}, {3}, {1, 1}, {}}), (NodeLists{{4}, {3, 1, 2}, {0}}));
}

TEST(StrongComponents, FollowALongChainWithoutRecursing) {
  constexpr std::size_t kLength = 200'000;
  NodeLists ring(kLength);
  for (std::size_t node = 0; node < kLength; ++node) ring[node] = {(node + 1) % kLength};
  EXPECT_EQ(strong_components(ring).size(), 1U);
}

}  // namespace
}  // namespace b17
