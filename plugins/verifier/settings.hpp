// The verifier's options in a pipeline.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/options.hpp"
#include "b17/support/workers.hpp"

namespace b17::verifier {

enum class Policy : std::uint8_t { First, Agree, All };
std::string_view policy_name(Policy policy);

inline constexpr std::int64_t kMaxSeeds = 1000;

struct Settings {
  explicit Settings(const Options& given);

  Options options;                                  // to blame a line of the pipeline
  std::optional<std::vector<std::string>> solvers;  // by default, all of the pipeline's
  Policy policy = Policy::First;
  std::uint32_t seeds = 0;
  bool series = true;
  std::string cache_folder;
  WorkerLimits limits;
};

}  // namespace b17::verifier
