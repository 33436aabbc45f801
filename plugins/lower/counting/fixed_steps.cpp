#include "counting/fixed_steps.hpp"

#include <algorithm>
#include <variant>

#include "b17/kit/analysis.hpp"
#include "counting/ways_out.hpp"

namespace b17::lower {
namespace {

class FixedSteps {
 public:
  // A struct, so that WaysOut can tell a path that has no range from no path.
  struct Total {
    StepRange range;
  };

  explicit FixedSteps(const Module& module) : module_(module) {}

  Total of(const ir::Charges& charges) const {
    Total total = exactly(0);
    for (const ir::Charge& charge : charges) {
      total = sum(
          total, std::visit([this](const auto& form) { return this->of_form(form); }, charge.form));
    }
    return total;
  }

  static Total sum(const Total& one, const Total& other) {
    if (!one.range || !other.range) return {};
    return {
        std::pair(one.range->first + other.range->first, one.range->second + other.range->second)};
  }

  static Total either(const Total& one, const Total& other) {
    if (!one.range || !other.range) return {};
    return {std::pair(std::min(one.range->first, other.range->first),
                      std::max(one.range->second, other.range->second))};
  }

  static Total of_loop(const ir::Loop& /*loop*/) { return {}; }
  static void pass(const ir::Stmt& /*statement*/) {}

 private:
  static Total exactly(const Integer& steps) { return {std::pair(steps, steps)}; }

  static Total of_form(const ir::Charge::Amount& amount) {
    const auto* number = amount.steps.as<ir::Number>();
    return number != nullptr ? exactly(number->value) : Total();
  }

  Total of_form(const ir::Charge::WrittenBound& call) const {
    const auto bound = constant_value(module_, call.callee.instance.item->cost);
    return bound ? exactly(*bound) : Total();
  }

  static Total of_form(const ir::Charge::InferredBound& call) { return {call.range}; }
  static Total of_form(const ir::Charge::Constant& /*constant*/) { return exactly(0); }
  static Total of_form(const ir::Charge::Unbounded& /*call*/) { return {}; }

  Total of_form(const ir::Charge::Branches& choice) const {
    return either(of(choice.then), of(choice.otherwise));
  }

  Total of_form(const ir::Charge::Arms& match) const {
    std::optional<Total> any;
    for (const auto& [pattern, charges] : match.arms) {
      any = any ? either(*any, of(charges)) : of(charges);
    }
    return any.value_or(Total());
  }

  Total of_form(const ir::Charge::Each& each) const {
    const auto* first = each.first.as<ir::Number>();
    const auto* end = each.end.as<ir::Number>();
    const StepRange element = of(each.element).range;
    if (first == nullptr || end == nullptr || !element || end->value < first->value) return {};
    const Integer count = end->value - first->value;
    return {std::pair(count * element->first, count * element->second)};
  }

  const Module& module_;
};

}  // namespace

StepRange fixed_steps(const Module& module, const ir::Charges& charges) {
  return FixedSteps(module).of(charges).range;
}

StepRange fixed_steps(const Module& module, const ir::Function& function) {
  if (!function.body) return fixed_steps(module, function.definition_charges);
  FixedSteps algebra(module);
  const auto total = WaysOut(algebra, *function.body).out();
  return total ? total->range : std::nullopt;
}

}  // namespace b17::lower
