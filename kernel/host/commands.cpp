#include "commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "pipeline/state.hpp"

namespace b17::host {
namespace {

struct OwnCommand {
  std::string summary;
  Command command;
};

const std::vector<OwnCommand>& own_commands() {
  static const Flag json{"json", "", "print JSON"};
  static const std::vector<OwnCommand> commands{
      {"join the files of a run with --shard into its one result",
       {"merge", "SHARD...", {}, merge_shards}},
      {"list the installed plugins", {"plugins", "", {json}, show_plugins}},
      {"check the pipeline, and show each stage and why it is there",
       {"pipeline", "", {json}, show_pipeline}},
      {"say how to use b17c, or a command",
       {"help",
        "[COMMAND...]",
        {{"man", "", "print the manual page"}, {"bash", "", "print the bash completion script"}},
        show_help}},
  };
  return commands;
}

}  // namespace

std::vector<OfferedCommand> list_commands(Pipeline& pipeline, std::string_view first_word) {
  const std::string prefix = first_word.empty() ? "" : fmt::format("{} ", first_word);
  std::vector<OfferedCommand> commands;
  const auto add = [&](const OfferedCommand& command) {
    const bool is_new = std::ranges::count(commands, command.name, &OfferedCommand::name) == 0;
    if (is_new && command.name.starts_with(prefix)) commands.push_back(command);
  };
  for (const PlannedStage& stage : pipeline.state().plan().stages) {
    std::ranges::for_each(stage.plugin->commands, add);
  }
  for (const OwnCommand& own : own_commands()) add({own.command.name, own.summary});
  return commands;
}

const Command* find_command(Pipeline& pipeline, std::string_view name) {
  for (const OwnCommand& own : own_commands()) {
    if (own.command.name == name) return &own.command;
  }
  return pipeline.state().command(name);
}

const Command* command_named_by(Pipeline& pipeline, const std::vector<std::string>& words) {
  if (words.size() > 1) {
    const Command* command = find_command(pipeline, fmt::format("{} {}", words[0], words[1]));
    if (command != nullptr) return command;
  }
  return words[0].find(' ') == std::string::npos ? find_command(pipeline, words[0]) : nullptr;
}

void fail_on_command(Pipeline& pipeline, const std::vector<std::string>& words) {
  const std::string& first = words.front();
  if (first.starts_with('-')) {
    throw UsageError(fmt::format("{} is not a global option; a command's own go after its name",
                                 backquoted(first)));
  }
  const std::string both = words.size() > 1 ? fmt::format("{} {}", first, words[1]) : first;
  const std::vector<OfferedCommand> group = list_commands(pipeline, first);
  const Plan& plan = pipeline.state().plan();
  for (const std::string& name : {both, first}) {
    const auto advice = name == first && !group.empty() ? std::nullopt : plan.how_to_offer(name);
    if (!advice) continue;
    throw UsageError(fmt::format("{}: no stage of the pipeline offers `{}`; {}", pipeline.path(),
                                 name, *advice));
  }

  std::vector<std::string> names;
  for (const OfferedCommand& command : group.empty() ? list_commands(pipeline) : group) {
    const std::vector<std::string> parts = split(command.name, ' ');
    names.push_back(group.empty() ? parts.at(0) : parts.at(1));
  }
  if (!group.empty()) {
    throw UsageError(fmt::format("`{}` must be followed by one of its commands; {}", first,
                                 suggest(words.size() > 1 ? words[1] : "", views_of(names))));
  }
  const auto nearest = nearest_name(first, views_of(names));
  throw UsageError(
      fmt::format("there is no command {}; {}", backquoted(first),
                  nearest ? fmt::format("did you mean `{}`?", *nearest) : "see `b17c --help`"));
}

}  // namespace b17::host
