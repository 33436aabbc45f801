#include "command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cctype>

#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::host {
namespace po = boost::program_options;
namespace {

using Words = std::vector<std::string>;

po::options_description describe(const std::vector<Flag>& flags) {
  po::options_description description;
  for (const Flag& flag : flags) {
    description.add_options()(flag.name.c_str(), new po::untyped_value(flag.value.empty()));
  }
  return description;
}

bool is_negative_number(std::string_view word) {
  return word.size() > 1 && word[0] == '-' &&
         std::isdigit(static_cast<unsigned char>(word[1])) != 0;
}

bool is_global_flag(std::string_view word) {
  return std::ranges::any_of(global_flags(), [&](const Flag& flag) {
    if (word.substr(0, word.find('=')) == "--" + long_name(flag)) return true;
    const std::string_view letter = flag.value.empty() ? word : word.substr(0, 2);
    return !short_name(flag).empty() && letter == "-" + short_name(flag);
  });
}

// Abbreviations are off: a new flag would change what an old script means.
template <typename Test>
CommandLine parse_flags(const std::vector<Flag>& flags, const Words& words, Test is_argument) {
  const auto take_argument = [&](Words& rest) {
    std::vector<po::option> taken;
    if (!is_argument(rest.front())) return taken;
    taken.emplace_back("", Words{rest.front()});
    rest.erase(rest.begin());
    return taken;
  };
  const po::options_description description = describe(flags);
  const po::parsed_options parsed =
      po::command_line_parser(words)
          .options(description)
          .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
          .extra_style_parser(take_argument)
          .run();

  CommandLine line;
  for (const po::option& option : parsed.options) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.string_key.empty()) {
      line.arguments.push_back(value);
    } else if (line.flags.try_emplace(option.string_key, value).first->second != value) {
      throw UsageError(fmt::format("--{} is given twice; keep one", option.string_key));
    }
  }
  return line;
}

std::string unknown_flag(const Command& command, const std::string& written) {
  Words names;
  for (const Flag& flag : command.flags) names.push_back("--" + long_name(flag));
  for (const Flag& flag : global_flags()) names.push_back("--" + long_name(flag));
  return fmt::format("`{}` has no option {}; {}", command.name, backquoted(written),
                     suggest(written.substr(0, written.find('=')), views_of(names)));
}

}  // namespace

const std::vector<Flag>& global_flags() {
  static const std::vector<Flag> flags{
      {"pipeline", "NAME|FILE", "the stages to use; `default` unless given"},
      {"subset", "0|1|2", "the language subset, in place of the pipeline's"},
      {"jobs,j", "N", "how much to do in parallel; by default, one job a core"},
      {"help,h", "", "say how to use b17c, or a command"},
      {"version", "", "print the version"},
  };
  return flags;
}

std::string long_name(const Flag& flag) { return flag.name.substr(0, flag.name.find(',')); }

std::string short_name(const Flag& flag) {
  const std::size_t comma = flag.name.find(',');
  return comma == std::string::npos ? "" : flag.name.substr(comma + 1);
}

CommandLine read_global_flags(const Words& words) {
  const auto end_of_flags = std::ranges::find(words, "--");
  try {
    CommandLine line = parse_flags(global_flags(), {words.begin(), end_of_flags},
                                   [](std::string_view word) { return !is_global_flag(word); });
    line.arguments.insert(line.arguments.end(), end_of_flags, words.end());
    return line;
  } catch (const po::error& error) {
    throw UsageError(fmt::format("{}; see `b17c --help`", error.what()));
  }
}

CommandLine read_command_flags(const Command& command, const Words& words) {
  try {
    CommandLine line = parse_flags(command.flags, words, is_negative_number);
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      const auto after = static_cast<std::size_t>(words.end() - dashes - 1);
      line.dashes_at = line.arguments.size() - std::min(after, line.arguments.size());
    }
    return line;
  } catch (const po::unknown_option& error) {
    throw UsageError(unknown_flag(command, error.get_option_name()));
  } catch (const po::error& error) {
    throw UsageError(fmt::format("{}; see `b17c {} --help`", error.what(), command.name));
  }
}

void check_argument_count(const Command& command, const Words& arguments) {
  const Words names = split(command.arguments, ' ');
  // Whatever follows the first bracket may be left out.
  const auto optional =
      std::ranges::find_if(names, [](const std::string& name) { return name.starts_with('['); });
  const bool repeats = command.arguments.find("...") != std::string::npos;
  if (std::ssize(arguments) < optional - names.begin()) {
    const std::string& name = names[arguments.size()];
    throw UsageError(
        fmt::format("{} is missing\n{}", name.substr(0, name.find("...")), usage_line(command)));
  }
  if (!repeats && arguments.size() > names.size()) {
    throw UsageError(fmt::format("{} is one argument too many\n{}",
                                 backquoted(arguments[names.size()]), usage_line(command)));
  }
}

std::string usage_line(const Command& command) {
  return std::string(
      trim(fmt::format("usage: b17c {} [OPTIONS] {}", command.name, command.arguments)));
}

}  // namespace b17::host
