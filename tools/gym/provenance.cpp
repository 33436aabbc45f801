#include "provenance.hpp"

#include <chrono>
#include <filesystem>
#include <system_error>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "records.hpp"

namespace b17::gym {
namespace {

// The commit, then `-dirty` if files differ from it. CMakeLists.txt asks git the same.
std::string describe_checkout() {
  std::error_code absent;
  if (std::filesystem::exists(data_path("commit"), absent)) return read_file(data_path("commit"));
  // In a build folder, the tasks are a link into the checkout.
  const std::string tasks = data_path("tasks-b17");
  if (!std::filesystem::is_symlink(tasks, absent) || !find_program("git")) return "";
  return run_process(
             {.command = {"git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"},
              .folder = tasks,
              .timeout = std::chrono::seconds(30)})
      .out;
}

}  // namespace

const Checkout& checkout() {
  static const Checkout known = []() -> Checkout {
    const std::string description(trim(describe_checkout()));
    if (description.empty()) return {};
    return {description.substr(0, description.find('-')), description.ends_with("-dirty")};
  }();
  return known;
}

std::string pipeline_digest(const Pipeline& pipeline) {
  const ProcessResult shown =
      run_process({.command = {host_path(), "pipeline", "--json", "--pipeline", pipeline.path(),
                               "--subset", std::to_string(static_cast<int>(pipeline.subset()))}});
  if (shown.exit_code != 0) throw UsageError(std::string(trim(shown.err)));
  constexpr std::string_view kWhere = "`b17c pipeline --json`";
  return text_field(parse_object(shown.out, kWhere), "digest", kWhere);
}

}  // namespace b17::gym
