// The inputs on which a contract is tried, and outputs to try on them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "claims/claim.hpp"

namespace b17::spec {

using Rows = std::vector<Values>;

// Drops repeats, and puts first those with few parts and small integers.
void sort_small_first(Rows& rows);

// Inputs that meet the `requires`, small ones first: drawn ones, and those at the edges where specs
// tend to go wrong. With `solve`, a solver is asked when nothing else gives one.
Rows sample_inputs(Subject& subject, bool solve);

// What a result of this type often is, given the input: a part of it, a position, a literal.
Values likely_values(Subject& subject, Type type, const Values& input);
// Up to `most` ways to pick one position below each of the sizes, the earliest positions first.
std::vector<std::vector<std::size_t>> combinations(const std::vector<std::size_t>& sizes,
                                                   std::size_t most);
Rows likely_outputs(Subject& subject, const Values& input);
Rows drawn_outputs(Subject& subject, std::size_t count);

struct OutputSearch {
  std::optional<Values> allowed;
  std::optional<Proof> none;  // that there is no such output
};
// Without the def: likely outputs, then drawn ones, then a solver.
OutputSearch search_output(Subject& subject, const Values& input);

}  // namespace b17::spec
