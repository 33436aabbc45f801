// The ways of making Dafny believe something without proof, which a reply may not use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dafny/tokens.hpp"

namespace b17::gym::dafny {

// The first banned thing among the tokens, such as "`assume`".
std::optional<std::string> find_banned(const std::vector<Token>& tokens);

// All of them, in a sentence for the prompt.
std::string describe_bans();

}  // namespace b17::gym::dafny
