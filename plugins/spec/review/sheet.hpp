// One item's part of the page.
#pragma once

#include <string>

#include "review/dossier.hpp"

namespace b17::spec::review {

// What stands inside its `<article>`.
std::string sheet_html(const Dossier& dossier, const Chapter& chapter, const Sheet& sheet);

}  // namespace b17::spec::review
