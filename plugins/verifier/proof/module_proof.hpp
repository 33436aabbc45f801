// One module: which items to prove, and the Verification that their outcomes add up to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "diagnosis/runner.hpp"
#include "proof/item_proof.hpp"
#include "proof/outcomes.hpp"
#include "session.hpp"
#include "subject.hpp"

namespace b17::verifier {

// Whether to find a module's level, and whether its report must be whole. For the level alone, a
// report may lack all but that and the lists of what keeps it down.
enum class Assessment : std::uint8_t { None, Level, Report };

class ModuleProof {
 public:
  // Those that share `outcomes` must conclude in the order in which they were made.
  ModuleProof(Session& session, Subject subject, Assessment assessment,
              std::shared_ptr<Outcomes> outcomes, bool counts_suffice);

  // False if every item has been started.
  bool start_next_item();
  // Ask only once all earlier ones have concluded. It may start more work.
  bool try_to_finish();
  // Once it is finished. An assessment runs the dispatcher, so no task may call this.
  Verification conclude();

 private:
  bool covers_used() const;
  bool has_more_items() const;
  bool is_idle() const;
  Task<> recall_or_prove_item(const Item& item);
  Task<> prove_item(const Item& item);
  std::vector<ItemOutcome> outcomes_to_show();

  Session& session_;
  Subject subject_;
  Assessment assessment_;
  bool counts_suffice_;  // nothing looks at a proved goal's site, but to assess a failure
  Runner runner_;
  std::shared_ptr<Outcomes> outcomes_;
  std::vector<const Item*> asked_for_;
  // Of those and, for an assessment, of the others that they rest on: the ones that it must prove,
  // in the order in which they start.
  std::vector<const Item*> claimed_;
  std::size_t started_ = 0;
  bool has_unproved_ = false;
  std::list<Task<>> running_;
};

}  // namespace b17::verifier
