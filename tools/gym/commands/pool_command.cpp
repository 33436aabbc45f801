#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "admission.hpp"
#include "b17/support/files.hpp"
#include "commands/commands.hpp"
#include "records.hpp"

namespace b17::gym {
namespace {

json::array read_reviewed(const std::string& path) {
  const json::value list = parse_json(read_file(path), path);
  if (!list.is_array() || !std::ranges::all_of(list.get_array(), &json::value::is_object)) {
    throw UsageError(fmt::format("{}: this must be a list of {{impl, path, change}}", path));
  }
  return list.get_array();
}

}  // namespace

Exit pool_command(const Invocation& invocation, Gym& gym) {
  AdmissionOptions options{.jobs = invocation.jobs};
  if (const auto path = invocation.text("reviewed")) options.reviewed = read_reviewed(*path);
  std::vector<std::string> ids;
  for (const std::string& argument : invocation.arguments) {
    std::error_code absent;
    const bool is_task = !std::filesystem::exists(argument, absent) && gym.catalog.knows(argument);
    if (is_task && family_of(argument) == kDafny) {
      throw UsageError("the Dafny tasks are a baseline, and never trained on");
    }
    const auto more = is_task ? gym.catalog.select({argument}) : gym.catalog.add_to_pool(argument);
    ids.insert(ids.end(), more.begin(), more.end());
  }
  Exit exit = Exit::Success;
  for (const std::string& id : ids) {
    const json::object record = admit(gym, id, options);
    if (!record.at("enters").as_bool()) exit = Exit::Rejected;
    print_line(record);
  }
  return exit;
}

}  // namespace b17::gym
