#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "b17/support/files.hpp"
#include "commands/commands.hpp"
#include "run/folder.hpp"
#include "score.hpp"

namespace b17::gym {
namespace {

json::value mean(double sum, std::size_t count) {
  return count == 0 ? json::value() : json::value(rounded(sum / static_cast<double>(count), 3));
}

double number_or_zero(const json::object& record, std::string_view key) {
  const json::value value = field_or_null(record, key);
  return value.is_number() ? value.to_number<double>() : 0;
}

// One agent on one family of tasks. Only attempts that have ended count towards a rate, so a fault
// is never a failure.
struct Tally {
  void add(const Round& round) {
    ++stages[round.stage];
    tokens_in += number_or_zero(round.record, "tokens_in");
    tokens_out += number_or_zero(round.record, "tokens_out");
    seconds += number_or_zero(round.record, "seconds");
    if (!round.is_final) return;
    ++ended;
    tasks.insert(round.task);
    if (const json::value scored = field_or_null(round.record, "scored"); scored.is_object()) {
      ++rewarded;
      rewards += number_or_zero(scored.get_object(), "reward");
    }
    if (round.stage != stage::kVerified) return;
    ++solved;
    if (round.iter == 1) ++solved_at_once;
    rounds_to_solve += static_cast<double>(round.iter);
    solved_tasks.insert(round.task);
  }

  json::object to_json(std::string_view cli, std::string_view family) const {
    json::object counts;
    for (const auto& [name, count] : stages) counts[name] = count;
    const auto faults = stages.find(std::string(stage::kInfraError));
    return {{"cli", cli},
            {"family", family},
            {"attempts", ended},
            {"solved", solved},
            {"rate", mean(static_cast<double>(solved), ended)},
            {"first_round", solved_at_once},
            {"mean_rounds", mean(rounds_to_solve, solved)},
            {"tasks", tasks.size()},
            {"tasks_solved", solved_tasks.size()},
            {"mean_reward", mean(rewards, rewarded)},
            {"open", planned - std::min(planned, ended)},
            {"faults", faults == stages.end() ? 0 : faults->second},
            {"tokens_in", static_cast<std::int64_t>(tokens_in)},
            {"tokens_out", static_cast<std::int64_t>(tokens_out)},
            {"seconds", rounded(seconds, 3)},
            {"stages", counts}};
  }

  std::size_t planned = 0, ended = 0, solved = 0, solved_at_once = 0, rewarded = 0;
  double rounds_to_solve = 0, rewards = 0, tokens_in = 0, tokens_out = 0, seconds = 0;
  std::set<std::string> tasks, solved_tasks;
  std::map<std::string, std::size_t> stages;
};

using Tallies = std::map<std::pair<std::string, std::string>, Tally>;

void add_run(const std::string& folder, Tallies& tallies) {
  const json::object meta = read_meta(folder);
  const json::value agents = field_or_null(meta, "clis");
  const json::value tasks = field_or_null(meta, "tasks");
  const std::int64_t samples = integer_field(meta, "samples", folder + "/meta.json");
  if (!agents.is_object() || !tasks.is_array() || samples < 0 ||
      !std::ranges::all_of(tasks.get_array(), &json::value::is_string)) {
    throw UsageError(folder + "/meta.json: `clis`, `tasks` or `samples` is missing or malformed");
  }
  for (const auto& agent : agents.get_object()) {
    for (const json::value& task : tasks.get_array()) {
      tallies[{agent.key(), std::string(family_of(task.get_string()))}].planned +=
          static_cast<std::size_t>(samples);
    }
  }
  read_rounds(folder, [&](const Round& round) {
    tallies[{round.cli, std::string(family_of(round.task))}].add(round);
  });
}

std::string table_of(const json::array& rows) {
  std::vector<std::string> lines(rows.size() + 1);
  for (const char* key :
       {"cli", "family", "attempts", "solved", "rate", "first_round", "mean_rounds", "tasks",
        "tasks_solved", "mean_reward", "open", "faults"}) {
    std::vector<std::string> cells{key};
    for (const json::value& row : rows) {
      const json::value& cell = row.at(key);
      cells.push_back(cell.is_string() ? std::string(cell.get_string())
                                       : (cell.is_null() ? "-" : one_line_json(cell)));
    }
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    const bool is_text = !rows.empty() && rows.front().at(key).is_string();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (!lines[line].empty()) lines[line] += "  ";
      lines[line] += is_text ? fmt::format("{:<{}}", cells[line], width)
                             : fmt::format("{:>{}}", cells[line], width);
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

Exit summary_command(const Invocation& invocation, Gym& /*gym*/) {
  Tallies tallies;
  std::set<std::filesystem::path> seen;
  for (const std::string& folder : invocation.arguments) {
    std::error_code absent;
    if (seen.insert(std::filesystem::canonical(folder, absent)).second) add_run(folder, tallies);
  }
  json::array rows;
  for (const auto& [key, tally] : tallies) rows.push_back(tally.to_json(key.first, key.second));
  write_stdout((invocation.has("json") ? pretty_json(rows, 2) : table_of(rows)) + "\n");
  return Exit::Success;
}

}  // namespace b17::gym
