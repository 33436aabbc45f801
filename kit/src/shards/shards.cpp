#include "b17/kit/shards.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "b17/kit/shard_file.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/wording.hpp"

namespace b17 {
namespace {

constexpr std::int64_t kMaxShards = 100'000;

std::pair<std::size_t, std::size_t> read_shard_flag(std::string_view text) {
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const auto shards = whole_number(text.substr(slash + 1), 1, kMaxShards);
    const auto shard = whole_number(text.substr(0, slash), 1, shards.value_or(0));
    if (shard) return {*shard, *shards};
  }
  throw UsageError(fmt::format("--shard must be K/N with 1 <= K <= N <= {}, such as 2/8, not {}",
                               kMaxShards, backquoted(text)));
}

}  // namespace

Flag shard_flag() {
  return {std::string(kShardFlag), "K/N", "do share K of N, and print a file for `b17c merge`"};
}

Work::Work(const Invocation& invocation, std::string inputs, std::size_t units)
    : invocation_(invocation), inputs_(std::move(inputs)), results_(units) {
  if (const MergedShards* merged = invocation.merged) {
    if (merged->run.inputs != inputs_ || merged->run.units != units) {
      throw UsageError(
          "the shards were made from other inputs than those here; merge in a folder with the "
          "same files, or run the shards again");
    }
    results_.assign(merged->results.begin(), merged->results.end());
  } else if (const auto flag = invocation.text(kShardFlag)) {
    std::tie(shard_, shards_) = read_shard_flag(*flag);
  }
}

bool Work::is_mine(std::size_t unit) const {
  return invocation_.merged == nullptr && (!is_shard() || unit % shards_ + 1 == shard_);
}

void Work::put(std::size_t unit, json::value result) { results_.at(unit) = std::move(result); }

const json::value& Work::get(std::size_t unit) const {
  if (!results_.at(unit)) throw Fault(fmt::format("unit {} of the work has no result", unit));
  return *results_[unit];
}

void Work::print_shard() const {
  ShardFile file{.run = {.command = invocation_.command,
                         .arguments = invocation_.arguments,
                         .flags = invocation_.flags,
                         .subset = invocation_.pipeline.subset(),
                         .pipeline = invocation_.pipeline.digest(),
                         .inputs = inputs_,
                         .units = results_.size(),
                         .shards = shards_},
                 .shard = shard_};
  file.run.flags.erase(std::string(kShardFlag));
  for (std::size_t unit = 0; unit < results_.size(); ++unit) {
    if (is_mine(unit)) file.results.push_back(one_line_json(get(unit)));
  }
  write_stdout(print(file));
}

}  // namespace b17
