// What a crosscheck counted and found, in a form that shards can carry and add up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "b17/command.hpp"
#include "b17/support/json.hpp"
#include "b17/value.hpp"

namespace b17::crosscheck_backends {

struct Finding {
  std::string kind;  // `mismatch`, `unsound`, `miscount`, `not-built` or `rejected`
  std::string file;
  std::string def;
  std::vector<std::string> input;
  std::string detail;
  std::string program;  // the text of a generated def, or of the module that it was shrunk to
  Values arguments;     // what `input` shows. Shards don't carry them
};

struct Tally {
  std::map<std::string, std::int64_t> counts;
  std::vector<Finding> findings;

  std::int64_t count(const std::string& name) const;
};

// A job in numbered units.
struct Job {
  std::string inputs;  // see Work
  std::size_t units = 0;
  std::vector<std::string> counts;  // the names that its JSON always has
  std::function<Tally(std::size_t unit)> run;
  std::function<std::string(const Tally&)> summary;
  // The exit code if nothing was found.
  std::function<Exit(const Tally&)> otherwise;
};

// `--json` and `--shard`.
std::vector<Flag> job_flags();
// Does this process's share and prints the result. Any finding is Exit::Untrusted.
Exit run_job(const Invocation& invocation, const Job& job);

}  // namespace b17::crosscheck_backends
