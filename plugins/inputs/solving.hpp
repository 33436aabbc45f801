// Asking the pipeline's verifier about an item's `requires`, through lemmas added to its module.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

class Solving {
 public:
  Solving(Pipeline& pipeline, const Module& module, const Item& item, TypeFacts& facts)
      : pipeline_(pipeline), module_(module), item_(item), facts_(facts) {}

  // The counterexample to `requires implies false`, with no sequence parameter longer than
  // `longest`. A solver's model may be spurious, so it still has to be confirmed.
  std::optional<Values> candidate(std::optional<std::size_t> longest);
  // Whether the `requires` is proved of this very input.
  bool proves(const Values& input);

 private:
  std::optional<Verification> verify(const std::vector<std::string>& assumed,
                                     const std::vector<std::string>& claimed, bool explain);
  std::vector<std::string> clauses() const;
  void describe(const std::string& path, Type type, const Value& value,
                std::vector<std::string>& facts);

  Pipeline& pipeline_;
  const Module& module_;
  const Item& item_;
  TypeFacts& facts_;
};

}  // namespace b17::inputs
