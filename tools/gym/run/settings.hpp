// The YAML file of `b17c gym run`.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace b17::gym {

// A command that takes a prompt on standard input, and prints a reply.
struct Agent {
  std::string name;
  std::vector<std::string> written;  // the command as the file has it
  std::vector<std::string> command;  // with `./` and `../` taken from the file's folder
  std::vector<std::string> version_command;
  std::vector<std::pair<std::string, std::string>> environment;
  bool prints_json = false;
  std::optional<std::string> model;  // any other that answers is a fault
};

struct RunSettings {
  // Throws UsageError with the file and line.
  explicit RunSettings(const std::string& path);

  std::vector<Agent> agents;
  std::vector<std::string> tasks;
  std::int64_t samples = 3;
  std::int64_t max_iters = 8;
  std::chrono::seconds call_timeout = std::chrono::minutes(45);
  std::int64_t retries = 2;
  std::chrono::seconds retry_after{30};
  std::optional<std::int64_t> parallel;
};

}  // namespace b17::gym
