// Questions about a module. Each throws UsageError where it has no answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/stages/running.hpp"
#include "session.hpp"

namespace b17::agent {

json::array obligations(const Session& session, const Input& input, std::string_view name);
json::object impact(const Session& session, const Input& input, const Input& changed);
json::object search(const Session& session, const Input& input, const Input& query);

struct Call {
  std::string name;
  std::vector<std::string> arguments;  // closed ghost expressions
  RunOptions options;
};
Trace run(const Session& session, const Input& input, const Call& call);
// Always checks contracts.
json::object simulate(const Session& session, const Input& input, Call call);

// `KIND NAME`, of an item's tree.
std::string item_label(Term item);
Terms items_of(const Tree& tree);

}  // namespace b17::agent
