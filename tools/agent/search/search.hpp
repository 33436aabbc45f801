// `agent search`: finding an item to use, in the module, in what it uses, or in std.
#pragma once

#include <string>

#include "session.hpp"

namespace b17::agent {

// The query is a wanted contract, as a path or as text, or else some words. Throws UsageError.
json::object search(const Session& session, const Input& input, const std::string& query);

}  // namespace b17::agent
