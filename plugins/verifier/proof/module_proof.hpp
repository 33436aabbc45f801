// One module: which items to prove, and the Verification that their outcomes add up to.
#pragma once

#include <cstddef>
#include <list>
#include <vector>

#include "diagnosis/runner.hpp"
#include "proof/item_proof.hpp"
#include "session.hpp"

namespace b17::verifier {

class ModuleProof {
 public:
  ModuleProof(Session& session, const ModulePtr& module, bool assess);

  // False if every item has been started.
  bool start_next_item();
  bool is_finished() const;
  // Once it is finished. An assessment runs the dispatcher, so no task may call this.
  Verification conclude();

 private:
  bool has_more_items() const;
  Task<> prove_item(std::size_t index);

  Session& session_;
  ModulePtr module_;
  bool assess_;
  Runner runner_;
  // Those asked for; then, for an assessment, the others that they rest on.
  std::vector<const Item*> items_;
  std::vector<std::size_t> order_;  // in which the items start
  std::size_t started_ = 0;
  std::size_t asked_for_ = 0;
  std::vector<ItemOutcome> outcomes_;  // empty for an item that never finished
  bool has_unproved_ = false;
  std::list<Task<>> running_;
};

}  // namespace b17::verifier
