// `verify --proofs`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::verifier {

class SavedProofs {
 public:
  // Fails now, and not after the proving, if the pipeline can't find proofs or check them.
  explicit SavedProofs(Pipeline& pipeline);

  // No proof is sought for a goal that the verifier left unproved.
  void note(const Verification& verification);
  // Finds them, writes the file, and checks it as `recheck` will. Gives the lines that say how
  // that went. With `item`, only for that one and those that it reaches.
  std::string write(const std::string& path, const std::vector<Target>& targets,
                    const std::optional<std::string>& item, const SolvingOptions& options) const;

 private:
  Pipeline& pipeline_;
  std::set<std::string> unproved_;
};

}  // namespace b17::verifier
