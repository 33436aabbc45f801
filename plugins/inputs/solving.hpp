// Asking the pipeline's verifier about an item's `requires`, through lemmas added to its module.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "b17/kit/term_builder.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::inputs {

class Solving {
 public:
  Solving(Pipeline& pipeline, const Module& module, const Item& item)
      : pipeline_(pipeline), module_(module), item_(item) {}

  // The counterexample to `requires implies false`, with no sequence parameter longer than
  // `longest`. A solver's model may be spurious, so it still has to be confirmed.
  std::optional<Values> candidate(std::optional<std::size_t> longest);
  // Whether these parts of the `requires` are proved of this very input.
  bool proves(const std::vector<Term>& conjuncts, const Values& input, bool quick);

 private:
  std::optional<Verification> verify(build::Nodes assumed, build::Nodes claimed,
                                     VerifyRequest request);

  Pipeline& pipeline_;
  const Module& module_;
  const Item& item_;
};

}  // namespace b17::inputs
