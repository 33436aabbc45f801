// What `verify` has to say about one file, as JSON, so that shards can carry it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "b17/command.hpp"
#include "b17/kit/targets.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"
#include "subject.hpp"

namespace b17::verifier {

enum class Format : std::uint8_t { Text, Json, Sarif };

// The command line, checked before any work is done.
struct VerifyFlags {
  explicit VerifyFlags(const Invocation& invocation);

  // The stricter of the flag's and the project's.
  std::optional<Level> level_for(const Target& target) const;

  VerifyRequest request;
  Format format = Format::Text;
  std::optional<std::string> item;
  std::optional<Level> level;
  std::optional<std::string> report;
  std::optional<std::string> certificate;
  std::optional<std::string> dump_smt;
  std::optional<std::string> proofs;
  bool require_signed = false;
  std::optional<std::string> allowed_signers;
};

// Its keys are `exit`, `diagnostics` (in the chosen format) and `summary`, and on request `report`
// and `certificate`. `diagnostics` are those from before proving. A verification with no module
// stands for a file that didn't get that far.
json::object file_result(Pipeline& pipeline, const VerifyFlags& flags, const Target& target,
                         const Subject& subject, Diagnostics diagnostics,
                         Verification verification);

}  // namespace b17::verifier
