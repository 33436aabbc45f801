#include <fmt/format.h>

#include <map>
#include <set>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "help.hpp"

namespace b17::host {
namespace {

// The tables are filled in; the rest is fixed.
constexpr std::string_view kCompletionScript =
    R"sh(# Bash completion for b17c, written by `b17c help --bash`.
_b17c() {{
  local -A next=({next})
  local -A flags=({flags})
  local -A values=({values})
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} command=b17c offer i
  for ((i = 1; i < COMP_CWORD; i++)); do
    [[ -n ${{flags[$command ${{COMP_WORDS[i]}}]+known}} ]] && command+=" ${{COMP_WORDS[i]}}"
  done
  if [[ -n ${{values[$command $before]+known}}${{values[b17c $before]+known}} ]]; then
    offer=${{values[$command $before]-${{values[b17c $before]}}}}
  elif [[ $word == -* ]]; then
    offer=${{flags[b17c]}}
    [[ $command == b17c ]] || offer+=" ${{flags[$command]}}"
  else
    offer=${{next[$command]-}}
  fi
  local candidate candidates
  read -ra candidates <<<"$offer"
  COMPREPLY=()
  for candidate in "${{candidates[@]}}"; do
    [[ $candidate == "$word"* ]] && COMPREPLY+=("$candidate")
  done
  return 0
}}
complete -o default -F _b17c b17c
)sh";

using WordTable = std::map<std::string, std::set<std::string>>;

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string bash_table(const WordTable& table) {
  std::string text;
  for (const auto& [key, words] : table) {
    text += fmt::format("\n    [{}]={}", shell_word(key),
                        shell_word(join({words.begin(), words.end()}, " ")));
  }
  return text + "\n  ";
}

struct CompletionTables {
  WordTable next;
  WordTable flags;
  WordTable values;

  void add_flags(const std::string& command, const std::vector<Flag>& all) {
    std::set<std::string>& names = flags[command];
    for (const Flag& flag : all) {
      names.insert("--" + long_name(flag));
      if (flag.value.empty()) continue;
      // A value such as `interp|rust` lists its choices. Any other is completed as a file.
      std::set<std::string>& choices = values[fmt::format("{} --{}", command, long_name(flag))];
      if (flag.value.find('|') != std::string::npos) {
        for (const std::string& choice : split(flag.value, '|')) choices.insert(choice);
      }
    }
  }
};

}  // namespace

std::string bash_completion(Pipeline& pipeline) {
  CompletionTables tables;
  tables.add_flags("b17c", global_flags());
  const std::vector<std::string> pipelines = stems_in(data_path("config"), ".yaml");
  tables.values["b17c --pipeline"] = {pipelines.begin(), pipelines.end()};
  for (const OfferedCommand& offered : list_commands(pipeline)) {
    std::string so_far = "b17c";
    for (const std::string& word : split(offered.name, ' ')) {
      tables.next[so_far].insert(word);
      so_far += ' ' + word;
      tables.add_flags(so_far, {});
    }
    tables.add_flags(so_far, find_command(pipeline, offered.name)->flags);
  }
  return fmt::format(kCompletionScript, fmt::arg("next", bash_table(tables.next)),
                     fmt::arg("flags", bash_table(tables.flags)),
                     fmt::arg("values", bash_table(tables.values)));
}

}  // namespace b17::host
