// The pieces of HTML that the summary and the sheets share.
#pragma once

#include <string>
#include <vector>

#include "review/dossier.hpp"

namespace b17::spec::review {

// A long line wraps under its own start.
std::string code_block(const std::vector<std::string>& lines);
// From notes as `contract_changes` gives them.
std::string changes_html(const std::vector<std::string>& changes);
std::string standing_badge(Standing standing);
// As a shell reads it.
std::string sign_command(const Dossier& dossier, const Sheet& sheet);

}  // namespace b17::spec::review
