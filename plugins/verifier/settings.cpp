#include "settings.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>

namespace b17::verifier {
namespace {

constexpr std::array<std::string_view, 3> kPolicyNames{"first", "agree", "all"};
constexpr std::int64_t kDefaultSeconds = 120;
constexpr std::int64_t kDefaultMebibytes = 2048;

Policy read_policy(const Options& options) {
  const auto name = options.choice("policy", {kPolicyNames.begin(), kPolicyNames.end()});
  if (!name) return Policy::First;
  return static_cast<Policy>(std::ranges::find(kPolicyNames, *name) - kPolicyNames.begin());
}

WorkerLimits read_limits(const Options& options) {
  const auto seconds = options.integer("timeout", 1, 1'000'000).value_or(kDefaultSeconds);
  const auto mebibytes = options.integer("memory", 16, 1 << 24).value_or(kDefaultMebibytes);
  return {std::chrono::seconds(seconds), static_cast<std::size_t>(mebibytes) << 20U};
}

}  // namespace

std::string_view policy_name(Policy policy) {
  return kPolicyNames[static_cast<std::size_t>(policy)];
}

Settings::Settings(const Options& given)
    : options(given),
      solvers(given.list("solvers")),
      policy(read_policy(given)),
      seeds(static_cast<std::uint32_t>(given.integer("seeds", 0, kMaxSeeds).value_or(0))),
      series(given.flag("series").value_or(true)),
      cache_folder(given.path("cache").value_or(".b17c/cache")),
      limits(read_limits(given)) {}

}  // namespace b17::verifier
