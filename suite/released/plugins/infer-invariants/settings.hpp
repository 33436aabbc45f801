// The stage's `with`.
#pragma once

#include <b17/options.hpp>
#include <b17/stages/verifier.hpp>
#include <cstddef>
#include <cstdint>

namespace b17::infer {

struct Settings {
  std::size_t guesses = 0;     // the most for one loop, in each tier
  std::uint64_t effort = 0;    // the most for one item, in budgets of the solver's first rung
  std::uint64_t patience = 0;  // the percentage of its budget that any other rung gets
  SolvingOptions solving;
};

// A rewriter isn't told of `--no-cache`, so it caches only where its own options say.
inline Settings read_settings(const Options& options) {
  return {.guesses = static_cast<std::size_t>(options.integer("guesses", 1, 1000).value_or(60)),
          .effort = static_cast<std::uint64_t>(options.integer("effort", 1, 10000).value_or(30)),
          .patience = static_cast<std::uint64_t>(options.integer("patience", 1, 100).value_or(1)),
          .solving = {.jobs = static_cast<unsigned>(options.integer("jobs", 1, 1024).value_or(0)),
                      .use_cache = options.has("cache"),
                      .cache_folder = options.path("cache")}};
}

}  // namespace b17::infer
