// Work split over machines. A command divides its job into numbered units with JSON results.
// Under `--shard K/N` it computes its share and prints a shard file. `b17c merge` runs the same
// command line again with every unit filled in, so the output is that of a single run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "b17/command.hpp"
#include "b17/support/json.hpp"

namespace b17 {

// For Command::flags.
Flag shard_flag();

class Work {
 public:
  // `inputs` is a digest of all that the results depend on besides command line and pipeline.
  Work(const Invocation& invocation, std::string inputs, std::size_t units);

  // Whether this process computes the unit: always in a plain run, never in a merge.
  bool is_mine(std::size_t unit) const;
  void put(std::size_t unit, json::value result);
  const json::value& get(std::size_t unit) const;

  // A shard prints nothing but its file, once its units are done, and then exits 0.
  bool is_shard() const { return shard_ != 0; }
  void print_shard() const;

 private:
  const Invocation& invocation_;
  std::string inputs_;
  std::size_t shard_ = 0;
  std::size_t shards_ = 1;
  std::vector<std::optional<json::value>> results_;
};

}  // namespace b17
