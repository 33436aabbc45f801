#include "counting/callees.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "counting/charges.hpp"
#include "frame.hpp"
#include "functions.hpp"

namespace b17::lower {
namespace {

constexpr std::size_t kDeepestInference = 200;
// A body that calls the next one twice doubles what is followed at each level.
constexpr std::size_t kHeaviestFollowed = 2'000;

InferredCost refusal(const Item& item, std::string_view reason) {
  if (item.is_constant) {
    return {fmt::format("`{}` {}: compute it in a `fn` that has a `cost` clause", item.written_name,
                        reason)};
  }
  return {fmt::format("`{}` {}, so no bound is inferred for it: give it a `cost` clause",
                      item.written_name, reason)};
}

}  // namespace

const InferredCost& Callees::inferred(const Item& item) {
  if (const auto known = known_.find(&item); known != known_.end()) return known->second;
  InferredCost cost = infer(item);
  return known_.insert_or_assign(&item, std::move(cost)).first->second;
}

InferredCost Callees::infer(const Item& item) {
  if (item.is_extern) return refusal(item, "is extern");
  if (!item.is_one_piece) return refusal(item, "is a `spec`");
  if (item.recursive) return refusal(item, "is recursive");
  if (depth_ == kDeepestInference) return refusal(item, "is too many calls away");

  const Override<std::size_t> deeper(depth_, depth_ + 1);
  ir::Function function = lower_code(module_, {&item}, Lowerer::Extent::Counted);
  Findings findings = add_charges(module_, function, *this);
  if (findings.has_loop) return refusal(item, "has a loop");
  if (!findings.unbounded.empty()) return {findings.unbounded.front().advice};
  StepRange range = fixed_steps(module_, function);
  if (!range && findings.weight > kHeaviestFollowed) return refusal(item, "is too large to follow");
  return {.range = std::move(range), .findings = std::move(findings)};
}

}  // namespace b17::lower
