// Commands that show what the host does, in a plugin that says when its code first runs.
#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "b17/kit/shards.hpp"
#include "b17/plugin.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/text.hpp"

namespace {

using namespace b17;

__attribute__((constructor)) void leave_a_mark() {
  if (const char* path = std::getenv("B17_TEST_MARK")) write_atomically(path, "loaded");
}

struct Greeter : Stage {
  static constexpr std::string_view kRole = "greeter";
};

Exit echo(const Invocation& invocation) {
  std::string line =
      fmt::format("{} [{}] subset={} jobs={}", invocation.command, join(invocation.arguments, "|"),
                  static_cast<int>(invocation.pipeline.subset()), invocation.jobs);
  for (const auto& [name, value] : invocation.flags) line += fmt::format(" {}={}", name, value);
  invocation.integer("count", -9, 9);
  write_stdout(line);
  return Exit::Success;
}

Exit misbehave(const Invocation& invocation) {
  const std::string& how = invocation.arguments[0];
  if (how == "usage") throw UsageError("bad \x1b[2Jusage");
  if (how == "fault") throw std::logic_error("oops");
  while (how == "flood") write_stdout(std::string(4096, 'y'));
  return Exit::Rejected;
}

// A unit of work for each line of a file.
Exit measure_lines(const Invocation& invocation) {
  const std::string text = read_file(invocation.arguments[0]);
  const auto lines = split(text, '\n');
  Work work(invocation, sha256(text), lines.size());
  for (std::size_t unit = 0; unit < lines.size(); ++unit) {
    const double share = static_cast<double>(lines[unit].size()) / static_cast<double>(text.size());
    if (work.is_mine(unit)) work.put(unit, json::array{lines[unit], share});
  }
  if (work.is_shard()) {
    work.print_shard();
    return Exit::Success;
  }
  for (std::size_t unit = 0; unit < lines.size(); ++unit) {
    write_stdout(invocation.text("label").value_or("") + one_line_json(work.get(unit)) + '\n');
  }
  return Exit::Rejected;
}

void install(Registry& registry) {
  registry.options().integer("size", 0, 9);
  registry.provide(std::make_shared<Greeter>());
  const std::vector<Flag> flags{{"count,c", "N", "a number"}, {"loud", "", "a switch"}};
  registry.add_command({"echo", "FIRST [MORE...]", flags, echo});
  registry.add_command({"say twice", "A B", flags, echo});
  registry.add_command({"misbehave", "HOW", {}, misbehave});
  registry.add_command({"lines", "FILE", {shard_flag(), {"label", "TEXT", ""}}, measure_lines});
}

}  // namespace

B17_PLUGIN(install, .name = "tools", .summary = "For the kernel's tests", .provides = "greeter",
           .options = "size colour",
           .commands =
               "echo: print the command line\nsay twice: the same, in two words\n"
               "misbehave: fail\nlines: measure lines")
