// Putting the workbench's questions to one item.
#pragma once

#include <string>
#include <vector>

#include "review/evidence.hpp"
#include "subject.hpp"

namespace b17::spec::review {

// `laws` names the lemmas that apply it.
Evidence gather_evidence(Subject& subject, const std::vector<std::string>& laws);

}  // namespace b17::spec::review
