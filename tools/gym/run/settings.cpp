#include "run/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "b17/options.hpp"
#include "b17/support/process.hpp"

namespace b17::gym {
namespace {

namespace fs = std::filesystem;

// It becomes part of a folder's name.
bool is_plain_name(const std::string& name) {
  constexpr std::size_t kLongest = 40;
  return !name.empty() && name.size() <= kLongest &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
         });
}

// An agent runs in an empty folder, where a relative path would lead nowhere.
std::vector<std::string> read_command(const Options& options, std::string_view key,
                                      const fs::path& folder) {
  std::vector<std::string> words = options.list(key).value_or(std::vector<std::string>());
  if (words.empty()) {
    options.fail(key, fmt::format("`{}` must list a program and its arguments", key));
  }
  for (std::string& word : words) {
    const bool is_program_path = &word == words.data() && word.find('/') != std::string::npos;
    if (is_program_path || word.starts_with("./") || word.starts_with("../")) {
      word = (folder / word).lexically_normal();
    }
  }
  if (!find_program(words.front())) {
    options.fail(key, fmt::format("there is no program `{}` that can be run", words.front()));
  }
  return words;
}

Agent read_agent(const std::string& name, const Options& options, const fs::path& folder) {
  options.allow_only({"cmd", "env", "version", "output", "model"});
  Agent agent{.name = name, .command = read_command(options, "cmd", folder)};
  agent.written = *options.list("cmd");
  if (options.has("version")) agent.version_command = read_command(options, "version", folder);
  const Options environment = options.map("env");
  for (const std::string& key : environment.keys()) {
    agent.environment.emplace_back(key, environment.text(key).value_or(""));
  }
  agent.prints_json = options.choice("output", {"text", "json"}) == "json";
  agent.model = options.text("model");
  if (agent.model && !agent.prints_json) {
    options.fail("model", "only with `output: json` can an agent say which model answered");
  }
  return agent;
}

}  // namespace

RunSettings::RunSettings(const std::string& path) {
  constexpr std::int64_t kLongestWait = 1'000'000;
  const Options options = Options::read_file(path);
  options.allow_only({"agents", "tasks", "samples", "max_iters", "call_timeout", "retries",
                      "retry_after", "parallel"});
  const Options named = options.map("agents");
  for (const std::string& name : named.keys()) {
    if (!is_plain_name(name)) {
      named.fail(name, "an agent's name is up to 40 letters, digits, `_`, `.` and `-`");
    }
    agents.push_back(read_agent(name, named.map(name), fs::absolute(path).parent_path()));
  }
  if (agents.empty()) {
    options.fail("agents", "name an agent, as in `agents: {mine: {cmd: [./agent]}}`");
  }
  tasks = options.list("tasks").value_or(tasks);
  samples = options.integer("samples", 1, 10'000).value_or(samples);
  max_iters = options.integer("max_iters", 1, 1'000).value_or(max_iters);
  call_timeout = std::chrono::seconds(
      options.integer("call_timeout", 1, kLongestWait).value_or(call_timeout.count()));
  retries = options.integer("retries", 0, 100).value_or(retries);
  retry_after = std::chrono::seconds(
      options.integer("retry_after", 0, kLongestWait).value_or(retry_after.count()));
  parallel = options.integer("parallel", 1, 256);
}

}  // namespace b17::gym
