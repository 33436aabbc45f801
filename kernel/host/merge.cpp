// `b17c merge`. A shard file is data from another machine: it never chooses the pipeline, and it
// can only ask for a command that works in shards.
#include <fmt/format.h>

#include <algorithm>

#include "b17/kit/shard_file.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "command_line.hpp"
#include "commands.hpp"

namespace b17::host {
namespace {

bool takes_flag(const Command& command, std::string_view name) {
  return std::ranges::count(command.flags, name, long_name) != 0;
}

const Command& sharded_command(Pipeline& pipeline, const ShardedRun& run) {
  const Command* command = find_command(pipeline, run.command);
  if (command == nullptr || !takes_flag(*command, kShardFlag)) {
    throw UsageError(fmt::format("the shards ask for {}, which is no command that takes --shard",
                                 backquoted(run.command)));
  }
  for (const auto& flag : run.flags) {
    if (flag.first != kShardFlag && takes_flag(*command, flag.first)) continue;
    throw UsageError(fmt::format("the shards ask for the option {}, which a merged `{}` can't take",
                                 backquoted(flag.first), run.command));
  }
  check_argument_count(*command, run.arguments);
  return *command;
}

}  // namespace

Exit merge_shards(const Invocation& invocation) {
  const MergedShards merged = merge_shard_files(invocation.arguments);
  const ShardedRun& run = merged.run;
  Pipeline& pipeline = invocation.pipeline;
  if (run.subset != pipeline.subset()) {
    throw UsageError(fmt::format("the shards were made for another subset; merge with --subset {}",
                                 static_cast<int>(run.subset)));
  }
  if (run.pipeline != pipeline.digest()) {
    throw UsageError(fmt::format(
        "the shards were made with another pipeline than {}, or another build of b17c; merge with "
        "the same b17c and --pipeline",
        pipeline.path()));
  }
  const Command& command = sharded_command(pipeline, run);
  log_info(fmt::format("merging {} of `{}`", count_of(run.shards, "shard"), run.command_line()));
  return command.run({.pipeline = pipeline,
                      .arguments = run.arguments,
                      .flags = run.flags,
                      .jobs = invocation.jobs,
                      .command = run.command,
                      .merged = &merged});
}

}  // namespace b17::host
