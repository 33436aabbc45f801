// The fuzz targets. Each holds some stages to their promises on any bytes at all.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/kit/roles/rechecker.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/random.hpp"

namespace b17::fuzz {

struct FuzzTarget {
  // Whether the stages accepted the input. Any exception is a finding.
  std::function<bool(std::string_view input)> run;
  // A variant that is likely to parse, perhaps with a part of `donor`. Empty if it has none.
  std::function<std::string(std::string_view input, std::string_view donor, SplitMix64&)> mutate;
  // How many mutations in 100 work on bytes instead.
  unsigned blind_percent = 0;
  // A refused input's mutants are nearly all refused too, so a corpus full of them would seldom
  // reach the later stages. Of 100 refused inputs, this many may join it.
  unsigned refused_percent = 100;
};

// Each loads its stages at once, since libFuzzer must know all the counters before it starts.
FuzzTarget parser_target(Pipeline& pipeline);
FuzzTarget infix_target(Pipeline& pipeline);
FuzzTarget checker_target(Pipeline& pipeline);
FuzzTarget arguments_target(Pipeline& pipeline);
FuzzTarget proofs_target(Pipeline& pipeline, Rechecker& rechecker);

inline FuzzTarget target_named(std::string_view name, Pipeline& pipeline) {
  if (name == "parser") return parser_target(pipeline);
  if (name == "infix") return infix_target(pipeline);
  if (name == "checker") return checker_target(pipeline);
  if (name == "arguments") return arguments_target(pipeline);
  if (name == "proofs") return proofs_target(pipeline, pipeline.get<Rechecker>());
  throw UsageError("the fuzz targets are parser, infix, checker, arguments and proofs");
}

}  // namespace b17::fuzz
