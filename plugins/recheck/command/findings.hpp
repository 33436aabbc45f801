// What `recheck` has to say about one file.
#pragma once

#include <string>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/kit/roles/rechecker.hpp"
#include "b17/support/json.hpp"

namespace b17::recheck {

struct Findings {
  std::string file;
  ProofSubject subject;  // with no module if the file fails `check`
  Diagnostics diagnostics;
  std::vector<const RecheckedItem*> own;
  std::vector<const RecheckedItem*> used;  // what those reach in other modules
  std::vector<std::string> assumed;        // the items of std and the core that were not checked
  bool asked_kernel = false;

  bool is_confirmed() const;
  Level level() const;
  std::string text() const;
  json::object to_json() const;
};

}  // namespace b17::recheck
