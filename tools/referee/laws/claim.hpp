// A challenge to a task's laws, as its JSON states it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assembly/task.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

// That these laws can't all hold.
struct LawClaim {
  struct Law {
    const Item* item = nullptr;                     // in Task::whole
    std::optional<std::vector<std::string>> input;  // the arguments at which it goes wrong
  };

  std::string kind;
  std::vector<Law> laws;
  std::optional<std::string> proof;  // the name of a submitted lemma that ensures `false`
};

bool is_about_laws(const json::value& challenge);
// Throws UsageError, which says what to write instead.
LawClaim read_law_claim(const Task& task, const json::object& challenge);

// The lemma that a submitter means by `NAME` or `MODULE.NAME`. Throws UsageError.
const Item& lemma_called(const std::vector<const Item*>& lemmas, const std::string& name);

}  // namespace b17::referee
