// Guesses that relate two or three quantities.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "b17/kit/invariant_guesses.hpp"

namespace b17::invariants {
namespace {

void for_each_pair(const LoopView& loop, const Guesser& guesser,
                   const std::function<void(const Quantity&, const Quantity&)>& visit) {
  const std::vector<Quantity>& all = loop.quantities();
  for (std::size_t second = 1; second < all.size() && !guesser.is_full(); ++second) {
    for (std::size_t first = 0; first < second; ++first) visit(all[first], all[second]);
  }
}

bool is_steady(const Quantity& quantity) { return quantity.step != 0 && quantity.start; }

// How far it has come, times a factor.
build::Node progress(const Quantity& quantity, std::int64_t factor = 1) {
  build::Node distance = build::binary(Kind::Subtract, quantity.start, quantity.term);
  if (quantity.step > 0) {
    distance = quantity.start == build::integer(0)
                   ? quantity.term
                   : build::binary(Kind::Subtract, quantity.term, quantity.start);
  }
  return factor == 1 ? distance : build::binary(Kind::Multiply, build::integer(factor), distance);
}

}  // namespace

void paces(const LoopView& loop, Guesser& guesser) {
  for_each_pair(loop, guesser, [&](const Quantity& first, const Quantity& second) {
    if (!is_steady(first) || !is_steady(second)) return;
    const std::int64_t common = std::gcd(first.step, second.step);
    const build::Node one = progress(first, std::abs(second.step) / common);
    const build::Node other = progress(second, std::abs(first.step) / common);
    guesser.add(Kind::Equal, one, other);
    guesser.add(Kind::LessEqual, one, other);
    guesser.add(Kind::LessEqual, other, one);
  });
}

void orders(const LoopView& loop, Guesser& guesser) {
  for_each_pair(loop, guesser, [&](const Quantity& first, const Quantity& second) {
    for (const Kind relation : {Kind::LessEqual, Kind::Less}) {
      guesser.add(relation, first.term, second.term);
      guesser.add(relation, second.term, first.term);
    }
  });
}

void sums(const LoopView& loop, Guesser& guesser) {
  for_each_pair(loop, guesser, [&](const Quantity& first, const Quantity& second) {
    if (!is_steady(first) || !is_steady(second)) return;
    for (const Quantity& total : loop.quantities()) {
      if (&total == &first || &total == &second || !is_steady(total)) continue;
      guesser.add(Kind::Equal, progress(total),
                  build::binary(Kind::Add, progress(first), progress(second)));
    }
  });
}

}  // namespace b17::invariants
