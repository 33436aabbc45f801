// What one reply comes to.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/support/json.hpp"

namespace b17::gym {

// The values of a record's `stage`, besides Dafny's own.
namespace stage {
inline constexpr std::string_view kNoCode = "no_code";
inline constexpr std::string_view kRejected = "rejected";
inline constexpr std::string_view kNoDef = "no_def";
inline constexpr std::string_view kProofFailed = "proof_failed";
inline constexpr std::string_view kVerified = "verified";
inline constexpr std::string_view kInfraError = "infra_error";
}  // namespace stage

inline constexpr std::size_t kFeedbackChars = 6'000;

struct Score {
  Score() = default;
  Score(std::string_view reached, std::string advice)
      : stage(reached), feedback(std::move(advice)) {}
  // No verdict on the reply, and so no reward.
  static Score fault(std::string cause);
  bool is_fault() const { return stage == stage::kInfraError; }

  std::string stage;
  std::string feedback;                // for the agent
  std::optional<std::string> error;    // the cause of a fault
  std::optional<std::string> code;     // out of the reply's fence
  std::optional<std::string> program;  // the task with that code in it
  std::optional<double> reward;
  std::optional<std::string> inputs_sha256;
  json::value parts;   // null from `verified` on
  json::value triage;  // null before it
};

// For the way out of a worker.
std::string encode(const Score& score);
Score decode_score(std::string_view bytes);

}  // namespace b17::gym
