#include "examples/alternative_outputs.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace b17::spec {
namespace {

constexpr std::size_t kShownForbidden = 6;
constexpr std::size_t kShownOthers = 3;
constexpr std::size_t kMostNeighbours = 200;
constexpr std::size_t kMostUndecided = 30;

Rows neighbours_of(Subject& subject, const Values& input, const Values& output) {
  Rows near = subject.neighbours(subject.outputs(), output);
  std::erase_if(near, [&](const Values& other) { return !subject.is_possible(input, other); });
  near.resize(std::min(near.size(), kMostNeighbours));
  return near;
}

json::array first_few(const Subject& subject, const Rows& outputs) {
  json::array shown;
  for (const Values& output : outputs) {
    if (shown.size() < kShownOthers) shown.push_back(subject.output_terms(output));
  }
  return shown;
}

}  // namespace

json::array other_answers(Subject& subject, const Values& input, const Values& output,
                          const Rows& hints) {
  Rows allowed;
  for (const Rows& others :
       {hints, neighbours_of(subject, input, output), likely_outputs(subject, input)}) {
    const std::size_t undecided_limit = subject.undecided() + kMostUndecided;
    for (const Values& other : others) {
      if (subject.undecided() > undecided_limit) break;
      if (other != output && subject.allows(input, other) == Truth::True) allowed.push_back(other);
    }
  }
  sort_small_first(allowed);
  return first_few(subject, allowed);
}

void add_forbidden(Subject& subject, const Values& input, const Values& output,
                   json::object& entry) {
  const std::size_t undecided_limit = subject.undecided() + kMostUndecided;
  std::vector<std::vector<Term>> reasons;
  json::array forbidden;
  json::array repeats;
  Rows undecided;
  for (const Values& other : neighbours_of(subject, input, output)) {
    if (subject.undecided() > undecided_limit) break;
    Review review = subject.review(input, other);
    if (review.broken.empty()) {
      if (!review.unchecked.empty()) undecided.push_back(other);
      continue;
    }
    // One for each set of broken clauses comes before a second for any.
    (std::ranges::count(reasons, review.broken) == 0 ? forbidden : repeats)
        .push_back(json::object{{"output", subject.output_terms(other)},
                                {"breaks", clause_texts(review.broken)}});
    reasons.push_back(std::move(review.broken));
  }
  forbidden.insert(forbidden.end(), repeats.begin(), repeats.end());
  forbidden.resize(std::min(forbidden.size(), kShownForbidden));
  entry["forbidden"] = std::move(forbidden);
  if (!undecided.empty()) entry["undecided"] = first_few(subject, undecided);
}

}  // namespace b17::spec
