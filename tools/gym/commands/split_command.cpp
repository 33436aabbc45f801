#include <map>
#include <string>

#include "commands/commands.hpp"
#include "records.hpp"

namespace b17::gym {

Exit split_command(const Invocation& invocation, Gym& gym) {
  if (!gym.split.secret_sha256()) {
    throw UsageError("give --split FILE and --secret FILE, and --init to make them");
  }
  // A task added since the split was made could bring a held-out spec in under another name.
  std::map<std::string, std::string> held_out_specs;
  for (const std::string& id : gym.catalog.select({})) {
    if (gym.split.side(id) != "train") held_out_specs.emplace(gym.catalog.task(id).spec_sha256, id);
  }
  Exit exit = Exit::Success;
  for (const std::string& id : gym.catalog.select(invocation.arguments)) {
    const std::string_view side = gym.split.side(id);
    json::object record{{"task", id},
                        {"problem", gym.split.problem(id)},
                        {"held_out", side != "train"},
                        {"side", side}};
    const auto twin = held_out_specs.find(gym.catalog.task(id).spec_sha256);
    if (side == "train" && twin != held_out_specs.end()) {
      record["leaks"] = twin->second;
      exit = Exit::Rejected;
    }
    print_line(record);
  }
  return exit;
}

}  // namespace b17::gym
