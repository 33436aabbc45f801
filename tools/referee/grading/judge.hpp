// How the referee proves, and its role for other tools.
#pragma once

#include <cstdint>
#include <memory>

#include "b17/kit/roles/referee.hpp"
#include "b17/pipeline.hpp"

namespace b17::referee {

inline constexpr std::uint32_t kSeeds = 10;
inline constexpr const char* kSolverMishap =
    "a solver crashed, was stopped or was contradicted, which is no verdict on the submission";

// Whatever the pipeline says of seeds and caches.
VerifyRequest strict_request(unsigned jobs);
// No solver crashed on it, was stopped or was contradicted.
bool is_trusted(const GoalResult& goal);

std::shared_ptr<Referee> make_referee(Pipeline& pipeline);

}  // namespace b17::referee
