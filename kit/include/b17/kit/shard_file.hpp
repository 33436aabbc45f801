// The file that one shard prints, and what several of them add up to.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "b17/command.hpp"
#include "b17/kinds.hpp"
#include "b17/support/json.hpp"

namespace b17 {

inline constexpr std::string_view kShardFlag = "shard";

// What all the shards of one run have in common.
struct ShardedRun {
  std::string command;
  std::vector<std::string> arguments;
  decltype(Invocation::flags) flags;  // but for --shard
  Subset subset = Subset::One;
  std::string pipeline;  // its digest
  std::string inputs;
  std::size_t units = 0;
  std::size_t shards = 1;

  std::string command_line() const;
};

struct ShardFile {
  ShardedRun run;
  std::size_t shard = 1;
  // Of the units shard - 1, shard - 1 + shards, and so on. Each is kept as JSON text, which the
  // checksum covers byte for byte.
  std::vector<std::string> results;
};

struct MergedShards {
  ShardedRun run;
  std::vector<json::value> results;  // by unit
};

std::string print(const ShardFile& file);
// Throws UsageError on a shard that is damaged, newer, missing, repeated or from another run.
MergedShards merge_shard_files(const std::vector<std::string>& paths);

}  // namespace b17
