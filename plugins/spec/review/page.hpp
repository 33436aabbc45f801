// `spec review --html`: a dossier as one page, which needs no script and fetches nothing.
#pragma once

#include <string>
#include <string_view>

#include "review/dossier.hpp"

namespace b17::spec::review {

std::string page(std::string_view path, const Dossier& dossier);

}  // namespace b17::spec::review
