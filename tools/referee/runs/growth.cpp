#include "runs/growth.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "b17/support/random.hpp"

namespace b17::referee {
namespace {

constexpr std::array<std::size_t, 6> kLengths = {8, 16, 32, 64, 128, 256};
constexpr std::array<std::size_t, 6> kMagnitudes = {4, 16, 64, 256, 1024, 4096};
constexpr std::size_t kInputsAtOneSize = 8;
constexpr std::size_t kDrawsAtOneSize = 400;
// Fixed costs flatten the small end, so only the largest sizes are fitted.
constexpr std::size_t kPointsFitted = 3;
// A factor of log n adds about 0.2 to an exponent at these sizes, and stays within this.
constexpr double kSameWithin = 0.25;

// Inputs of about one size, under the largest among them.
struct Batch {
  std::size_t size = 0;
  std::vector<Values> inputs;
};

// A generator also tries the lengths that a contract names, however far they are from the aim.
Batch of_length(Harness& harness, const Item& spec, std::size_t length) {
  Batch batch{.inputs = harness.inputs(spec, kInputsAtOneSize, length)};
  if (batch.inputs.empty()) return batch;
  std::ranges::stable_sort(batch.inputs, {}, length_of);
  const std::size_t median = length_of(batch.inputs[(batch.inputs.size() - 1) / 2]);
  while (length_of(batch.inputs.back()) > 2 * median) batch.inputs.pop_back();
  batch.size = length_of(batch.inputs.back());
  return batch;
}

// Numbers near the magnitude; failing that some of them smaller, then negative.
Batch of_magnitude(Harness& harness, const Item& spec, std::size_t magnitude) {
  Batch batch;
  SplitMix64 random(magnitude);
  for (std::size_t draw = 0; draw < kDrawsAtOneSize && batch.inputs.size() < kInputsAtOneSize;
       ++draw) {
    Values input;
    std::size_t size = 0;
    for (const Variable* parameter : spec.parameters) {
      if (!parameter->type.is_integer()) {
        input.push_back(Value::boolean(random.below(2) == 1));
        continue;
      }
      std::size_t number = magnitude - random.below(magnitude / 2);
      if (draw >= kDrawsAtOneSize / 4) number >>= random.below(std::bit_width(magnitude));
      const IntegerFormat format = parameter->type.format();
      while (!format.holds(Integer(static_cast<std::int64_t>(number)))) number /= 2;
      const bool may_negate = format.is_signed && draw >= kDrawsAtOneSize / 2;
      const std::int64_t sign = may_negate && random.below(2) == 0 ? -1 : 1;
      input.push_back(Value::integer(Integer(sign * static_cast<std::int64_t>(number))));
      size = std::max(size, number);
    }
    if (harness.admits(spec, input) != Truth::True) continue;
    batch.size = std::max(batch.size, size);
    batch.inputs.push_back(std::move(input));
  }
  return batch;
}

std::vector<Batch> batches_for(Harness& harness, const Item& spec, bool by_length) {
  std::vector<Batch> found;
  for (const std::size_t aim : by_length ? kLengths : kMagnitudes) {
    found.push_back(by_length ? of_length(harness, spec, aim) : of_magnitude(harness, spec, aim));
  }
  std::ranges::stable_sort(found, {}, &Batch::size);
  std::vector<Batch> batches;
  for (Batch& batch : found) {
    // Where the `requires` caps the size, points would crowd and make the slope noise.
    const std::size_t before = batches.empty() ? 0 : batches.back().size;
    if (2 * batch.size > 3 * before) batches.push_back(std::move(batch));
  }
  return batches;
}

// For each batch the most steps at its size or below, up to the first in which a run meets a limit.
// Nothing if there is no code to run.
using Curve = std::vector<std::uint64_t>;
std::optional<Curve> curve_of(const std::vector<Batch>& batches,
                              const std::function<std::optional<Trace>(const Values&)>& run) {
  Curve curve;
  std::uint64_t most = 1;
  for (const Batch& batch : batches) {
    for (const Values& input : batch.inputs) {
      const std::optional<Trace> trace = run(input);
      if (!trace) return std::nullopt;
      if (trace->outcome == Outcome::Limit) return curve;
      most = std::max(most, trace->steps);
    }
    curve.push_back(most);
  }
  return curve;
}

// The k of steps = c * size^k, between the ends of the fitted points.
std::optional<double> exponent_of(const std::vector<Batch>& batches, const Curve& curve) {
  if (curve.size() < 2) return std::nullopt;
  const std::size_t last = curve.size() - 1;
  const std::size_t first = curve.size() - std::min(curve.size(), kPointsFitted);
  const auto log_ratio = [](std::uint64_t to, std::uint64_t from) {
    return std::log(static_cast<double>(to) / static_cast<double>(from));
  };
  const double slope =
      log_ratio(curve[last], curve[first]) / log_ratio(batches[last].size, batches[first].size);
  return static_cast<double>(std::lround(100 * slope)) / 100;
}

json::value or_null(std::optional<double> number) {
  return number ? json::value(*number) : json::value();
}

json::value compare(const std::vector<Batch>& batches, const Curve& own, const Curve& reference) {
  if (own.size() != reference.size()) return own.size() < reference.size() ? "slower" : "faster";
  if (own.size() < 2) return nullptr;
  const double excess = *exponent_of(batches, own) - *exponent_of(batches, reference);
  if (std::abs(excess) <= kSameWithin) return "same";
  return excess > 0 ? "slower" : "faster";
}

json::value steps_at(const Curve& curve, std::size_t at) {
  return at < curve.size() ? json::value(curve[at]) : json::value();
}

}  // namespace

json::value measure_growth(Harness& harness, const Item& spec) {
  if (!is_runnable(*harness.submission(), spec)) return nullptr;
  // A proved bound says more than samples can, unless there is other code to compare with.
  if (spec.cost && !harness.reference()->find(spec.name)->def) return nullptr;
  const bool by_length = std::ranges::any_of(
      spec.parameters, [](const Variable* parameter) { return !parameter->type.is_scalar(); });
  const std::vector<Batch> batches = batches_for(harness, spec, by_length);
  if (batches.size() < 2) return nullptr;

  const Curve own = *curve_of(batches, [&](const Values& input) {
    return harness.run(spec, input, harness.limits().steps);
  });
  const std::optional<Curve> reference =
      curve_of(batches, [&](const Values& input) { return harness.run_reference(spec, input); });
  json::array points;
  for (std::size_t at = 0; at < batches.size(); ++at) {
    json::object point{{"size", batches[at].size}, {"steps", steps_at(own, at)}};
    if (reference) point["reference_steps"] = steps_at(*reference, at);
    points.push_back(std::move(point));
  }
  return json::object{
      {"measure", by_length ? "length" : "magnitude"},
      {"points", std::move(points)},
      {"exponent", or_null(exponent_of(batches, own))},
      {"reference_exponent", or_null(exponent_of(batches, reference.value_or(Curve())))},
      {"against_reference", reference ? compare(batches, own, *reference) : json::value()}};
}

}  // namespace b17::referee
