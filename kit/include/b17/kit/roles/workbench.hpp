// The role that examines specs themselves. Its answers are the JSON of docs/specs.md.
#pragma once

#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "b17/stage.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17 {

struct ChallengeRuling {
  bool upheld = false;
  std::string reason;      // in a sentence, either way
  json::object challenge;  // if upheld: as it was proved here, with its own `query_sha256`
};

// One thread uses it at a time. It proves with the verifier of its own pipeline.
class Workbench : public Stage {
 public:
  static constexpr std::string_view kRole = "workbench";
  // Of a spec or a lemma: `{item, requires: {verdict, …}, ensures: [{clause, trivial, …}]}`.
  virtual json::object vacuity(const ModulePtr& module, const Item& item,
                               const SolvingOptions& solving) = 0;
  // Of a spec's def: `[{change, path, killed, …}]`. A survivor has a null `killed`, and differs
  // from the def unless its `differs_at` is null. Throws UsageError unless the def verifies.
  virtual json::array mutants(const ModulePtr& module, const Item& spec,
                              const SolvingOptions& solving) = 0;
  // Proves afresh a claim `{kind, spec, spec_hash, input?}` that a spec of the module is broken.
  // Its `verdict` and `query_sha256` count for nothing. A malformed one is refused, not thrown.
  virtual ChallengeRuling recheck(const ModulePtr& module, const json::value& challenge,
                                  const SolvingOptions& solving) = 0;
};

}  // namespace b17
