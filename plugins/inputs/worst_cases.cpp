#include "worst_cases.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "b17/errors.hpp"
#include "builder.hpp"
#include "plain_draws.hpp"
#include "search.hpp"
#include "twists.hpp"

namespace b17::inputs {
namespace {

constexpr std::size_t kFirstScale = 4;
constexpr std::size_t kLastScale = std::size_t{1} << 17U;
// Up to here scales are close together and many plans are tried, which suits exponential code.
constexpr std::size_t kLastBreedingScale = 32;
// The search goes this far even if the bound seems safe, so that the growth can be told.
constexpr std::size_t kLeastScale = 256;
constexpr std::size_t kPlansKept = 6;
constexpr std::size_t kNewPlansWhileSmall = 36;
constexpr std::size_t kNewPlansOnceLarge = 2;
constexpr std::uint64_t kBreedingFuel = 120'000;  // at one scale
constexpr std::uint64_t kFirstRunFuel = 10'000;
constexpr std::uint64_t kFuelGrowth = 24;  // that a run may show over those of the scale before
constexpr std::uint64_t kFuelPerValue = 30;
constexpr std::uint32_t kDepth = 20'000;

// A way to make an input at any scale.
struct Plan {
  Recipe recipe;
  std::vector<Shape> shapes;  // for each parameter
  std::optional<bool> leans_to_first;
  std::uint64_t seed = 0;
};

struct Trial {
  Plan plan;
  CountedRun run;
  std::uint64_t fuel = 0;

  bool is_overrun() const { return run.steps > run.bound; }
  // How much of its bound it used.
  double share() const { return (approximately(run.steps) + 1) / (approximately(run.bound) + 1); }
  // The same, marked down where the steps are few for the scale. A bound is often at its tightest
  // on a tiny input, which says nothing of how the two grow.
  double merit() const {
    const double reach =
        std::min(1.0, 2 * approximately(run.steps) / static_cast<double>(run.scale));
    return share() * reach * reach * reach;
  }

  double share_added_since(const Trial& smaller) const {
    return approximately(run.steps - smaller.run.steps) /
           (approximately(run.bound - smaller.run.bound) + 1);
  }

 private:
  static double approximately(const Integer& number) {
    if (number.sign() < 0) return 0;
    return number.fits_i64() ? static_cast<double>(number.to_i64())
                             : std::exp2(static_cast<double>(number.bit_width()));
  }
};

class WorstCases {
 public:
  WorstCases(TypeFacts& facts, const Requirements& requirements, const Item& item,
             CheckedProgram& program, std::uint64_t fuel)
      : facts_(facts),
        requirements_(requirements),
        item_(item),
        program_(program),
        random_(seed_of(item)),
        fuel_(fuel),
        whole_fuel_(fuel) {}

  std::vector<CountedRun> find() {
    plans_ = first_plans();
    std::vector<Trial> worst;
    for (std::size_t scale = kFirstScale; scale <= kLastScale && goes_on(worst);
         scale += scale < kLastBreedingScale ? std::bit_floor(scale) / 2 : scale) {
      std::optional<Trial> found = worst_at(scale);
      if (!found && scale >= kLastBreedingScale) break;
      if (!found) continue;
      const std::size_t safe = worst.empty() ? 0 : worst.back().run.scale;
      worst.push_back(found->is_overrun() ? smallest_overrun(*found, safe) : std::move(*found));
    }
    std::vector<CountedRun> runs;
    runs.reserve(worst.size());
    for (Trial& trial : worst) runs.push_back(std::move(trial.run));
    return runs;
  }

 private:
  // A bound that holds is usually the reason for a search, so it ends once none of the growth that
  // it has seen would pass the bound at any scale within reach.
  bool goes_on(const std::vector<Trial>& worst) const {
    constexpr double kLeastGrowth = 1.05;
    constexpr int kManySteps = 5'000;
    constexpr std::uint64_t kIdleShare = 32;
    if (fuel_ == 0 || (!worst.empty() && worst.back().is_overrun())) return false;
    if (worst.size() < 3) return true;
    const Trial& last = worst.back();
    const Trial& earlier = worst[worst.size() - 3];
    const auto doublings = [](std::size_t from, std::size_t to) {
      return std::log2(static_cast<double>(to) / static_cast<double>(from));
    };
    const double growth =
        std::pow(last.share() / earlier.share(), 1 / doublings(earlier.run.scale, last.run.scale));
    const double expected = last.share() * std::pow(growth, doublings(last.run.scale, kLastScale));
    // A large constant in a bound makes its share grow too, but not the share of what is added.
    const Trial& middle = worst[worst.size() - 2];
    const double added = last.share_added_since(middle);
    const bool levels_off = (last.run.scale >= kLeastScale || last.run.steps >= kManySteps) &&
                            0 < added && added <= 1 &&
                            added <= kLeastGrowth * middle.share_added_since(earlier);
    if (levels_off && added * kLeastGrowth >= middle.share_added_since(earlier)) return false;
    // Steps that grow by more than their bound does will pass it, however far behind they start.
    if (last.run.scale < kLastBreedingScale || added > 1) return true;
    if (growth >= kLeastGrowth && expected >= 1 && !levels_off) return true;
    return last.run.scale < kLeastScale && whole_fuel_ - fuel_ < whole_fuel_ / kIdleShare;
  }

  std::vector<Plan> first_plans() {
    const std::size_t count = requirements_.types().size();
    const auto plan_of = [&](Recipe recipe, Shape shape) {
      return Plan{std::move(recipe), std::vector(count, shape), std::nullopt, random_.next()};
    };
    std::vector<Plan> plans;
    if (!item_.preconditions.empty()) {
      for (Recipe& recipe : Search(facts_, requirements_, random_.next()).working_recipes()) {
        plans.push_back(plan_of(std::move(recipe), {}));
      }
    }
    const Recipe likely = plans.empty() ? Recipe() : plans.front().recipe;
    plans.push_back(plan_of(likely, {Twist::Uniform}));
    for (std::size_t odd = 0; odd < count; ++odd) {
      for (const Twist twist : {Twist::OddLast, Twist::OddFirst}) {
        plans.emplace_back(plan_of(likely, {Twist::Uniform})).shapes[odd] = {twist, true};
      }
    }
    return plans;
  }

  Plan varied(Plan plan) {
    plan.seed = random_.next();
    for (std::uint64_t changes = 1 + random_.below(2); changes > 0; --changes) {
      const std::uint64_t kind = random_.below(8);
      if (kind < 4 || plan.shapes.empty()) {
        plan.recipe.forget_one(random_);
      } else if (kind < 7) {
        Shape& shape = plan.shapes[random_.below(plan.shapes.size())];
        shape.twist = static_cast<Twist>(random_.below(kTwists));
        shape.is_halved = random_.below(4) == 0;
      } else {
        plan.leans_to_first = random_.below(2) == 0;
      }
    }
    return plan;
  }

  // Leaves the plans that did best for the next scale.
  std::optional<Trial> worst_at(std::size_t scale) {
    std::vector<Trial> best;
    const auto goes_on = [&] { return fuel_ > 0 && (best.empty() || !best.front().is_overrun()); };
    const auto consider = [&](Plan plan) {
      std::optional<Trial> trial = attempt(std::move(plan), scale);
      if (!trial) return;
      const auto place = std::ranges::find_if(best, [&](const Trial& other) {
        return trial->is_overrun() || other.merit() < trial->merit();
      });
      best.insert(place, std::move(*trial));
      if (best.size() > kPlansKept) best.pop_back();
    };
    const bool is_small = scale <= kLastBreedingScale;
    if (!is_small) plans_.resize(std::min(plans_.size(), kPlansKept / 2));
    const std::uint64_t floor = fuel_ - fuel_ / 16;
    for (const Plan& plan : plans_) {
      if (goes_on() && (best.empty() || fuel_ > floor)) consider(plan);
    }
    // Breeding stops early where runs are dear, to leave fuel for the larger scales.
    const std::uint64_t reserve = fuel_ - std::min(fuel_, kBreedingFuel);
    const std::size_t wanted = is_small || best.empty() ? kNewPlansWhileSmall : kNewPlansOnceLarge;
    for (std::size_t made = 0; made < wanted && goes_on() && fuel_ > reserve; ++made) {
      if (is_small && random_.below(4) == 0) {
        consider(
            {{}, std::vector<Shape>(requirements_.types().size()), std::nullopt, random_.next()});
      } else {
        consider(varied(best.empty() ? plans_[random_.below(plans_.size())]
                                     : best[random_.below((best.size() + 1) / 2)].plan));
      }
    }
    if (best.empty()) return std::nullopt;
    plans_.clear();
    for (const Trial& trial : best) plans_.push_back(trial.plan);
    run_fuel_ = std::max(run_fuel_, kFuelGrowth * best.front().fuel);
    return std::move(best.front());
  }

  Trial smallest_overrun(Trial overrun, std::size_t safe) {
    fuel_ += whole_fuel_ / 2;
    while (safe + 1 < overrun.run.scale && fuel_ > 0) {
      const std::size_t middle = (safe + overrun.run.scale) / 2;
      std::optional<Trial> trial = attempt(overrun.plan, middle);
      if (trial && trial->is_overrun()) {
        overrun = std::move(*trial);
      } else {
        safe = middle;
      }
    }
    return overrun;
  }

  void spend(std::uint64_t fuel) { fuel_ -= std::min(fuel_, fuel); }

  Values input_of(Plan& plan, std::size_t scale) {
    SplitMix64 random(plan.seed);
    // A choice that the recipe lacks is made first, so that the input is the same next time.
    Builder(facts_, requirements_.constants(), plan.recipe, random_, kFirstScale)
        .build(requirements_.types());
    Builder builder(facts_, requirements_.constants(), plan.recipe, random, scale);
    if (plan.leans_to_first) builder.lean(*plan.leans_to_first);
    Values input = builder.build(requirements_.types());
    spend(kFuelPerValue * (builder.values_built() + 1));
    for (std::size_t at = 0; at < input.size(); ++at) {
      input[at] = reshaped(facts_, requirements_.types()[at], input[at], plan.shapes[at], scale);
    }
    return input;
  }

  // Nothing unless the input meets the `requires` and the run reaches an exit.
  std::optional<Trial> attempt(Plan plan, std::size_t scale) {
    Values input = input_of(plan, scale);
    const std::uint64_t allowed = std::min(fuel_, std::max(run_fuel_, 40 * scale * scale));
    if (!item_.preconditions.empty()) {
      const Truth admitted = requirements_.grade(input, allowed).truth;
      // No count of its work comes back, and a `requires` often speaks of all pairs.
      spend(admitted == Truth::Unknown ? allowed : std::min(allowed, scale * scale));
      if (admitted != Truth::True) return std::nullopt;
    }
    const std::uint64_t max_steps = std::min(fuel_, run_fuel_);
    const Trace trace = program_.run(
        item_, input,
        {.max_steps = max_steps, .max_depth = kDepth, .max_work = max_steps, .count_cost = true});
    spend(trace.outcome == Outcome::Limit ? max_steps : trace.steps);
    if (!trace.cost || !trace.cost_bound) return std::nullopt;
    // A step may build or compare a great deal.
    const auto fuel = std::max(trace.steps, static_cast<std::uint64_t>(trace.cost->to_i64()));
    return Trial{std::move(plan), {std::move(input), *trace.cost, *trace.cost_bound, scale}, fuel};
  }

  TypeFacts& facts_;
  const Requirements& requirements_;
  const Item& item_;
  CheckedProgram& program_;
  SplitMix64 random_;
  std::uint64_t fuel_;  // that is left
  std::uint64_t whole_fuel_;
  std::uint64_t run_fuel_ = kFirstRunFuel;
  std::vector<Plan> plans_;
};

}  // namespace

std::vector<CountedRun> find_worst_cases(TypeFacts& facts, const Requirements& requirements,
                                         const Item& item, CheckedProgram& program,
                                         std::uint64_t fuel) {
  try {
    return WorstCases(facts, requirements, item, program, fuel).find();
  } catch (const UsageError&) {
    return {};  // a run reached a spec with no def
  }
}

}  // namespace b17::inputs
