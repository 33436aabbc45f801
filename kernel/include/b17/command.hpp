// Commands, as a plugin declares them and the host calls them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"

namespace b17 {

class Pipeline;
struct MergedShards;

struct Flag {
  std::string name;   // `seeds`, or `output,o` with a short form
  std::string value;  // what help calls its value; empty for a switch
  std::string help;
};

// A parsed command line. The host has already applied `--pipeline` and `--subset`.
struct Invocation {
  Pipeline& pipeline;
  std::vector<std::string> arguments;
  std::map<std::string, std::string, std::less<>> flags;
  unsigned jobs = 1;  // `-j`, or else the number of cores
  std::string command;
  const MergedShards* merged = nullptr;  // under `b17c merge`
  std::optional<std::size_t> dashes_at;  // how many arguments come before `--`, if it is there

  bool has(std::string_view flag) const;
  std::optional<std::string> text(std::string_view flag) const;
  // These throw UsageError on a value out of range.
  std::optional<std::int64_t> integer(std::string_view flag, std::int64_t min,
                                      std::int64_t max) const;
  std::optional<std::string> choice(std::string_view flag,
                                    const std::vector<std::string_view>& allowed) const;
};

struct Command {
  std::string name;  // one word or two, as in the plugin's manifest
  // Such as `FILE NAME [ARG...]` or `PATH...`. The host checks the count against it.
  std::string arguments;
  std::vector<Flag> flags;
  std::function<Exit(const Invocation&)> run;
};

}  // namespace b17
