#include "b17/kit/shard_file.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"

namespace b17 {
namespace {

constexpr const char* kShardFormat = "b17c-shard";
constexpr std::int64_t kShardVersion = 1;

json::object shard_content(const ShardFile& file) {
  const ShardedRun& run = file.run;
  json::object flags;
  for (const auto& [name, value] : run.flags) flags[name] = value;
  return {{"format", kShardFormat},    {"version", kShardVersion},
          {"shard", file.shard},       {"shards", run.shards},
          {"command", run.command},    {"arguments", json_strings(run.arguments)},
          {"flags", std::move(flags)}, {"subset", static_cast<int>(run.subset)},
          {"pipeline", run.pipeline},  {"inputs", run.inputs},
          {"units", run.units},        {"results", json_strings(file.results)}};
}

std::string shard_checksum(const ShardFile& file) {
  return sha256(one_line_json(shard_content(file)));
}

// Boost.JSON throws a logic_error on a missing key or a value of the wrong kind.
ShardFile decode_shard(const json::value& value) {
  const auto text = [](const json::value& part) { return std::string(part.as_string()); };
  const auto count = [&](std::string_view key) { return value.at(key).to_number<std::size_t>(); };
  ShardFile file{
      .run = {.command = text(value.at("command")),
              .subset = parse_subset(std::to_string(count("subset"))).value_or(Subset::One),
              .pipeline = text(value.at("pipeline")),
              .inputs = text(value.at("inputs")),
              .units = count("units"),
              .shards = count("shards")},
      .shard = count("shard")};
  for (const auto& word : value.at("arguments").as_array())
    file.run.arguments.push_back(text(word));
  for (const auto& flag : value.at("flags").as_object()) {
    file.run.flags.emplace(flag.key(), text(flag.value()));
  }
  for (const auto& result : value.at("results").as_array()) file.results.push_back(text(result));

  const ShardedRun& run = file.run;
  if (file.shard < 1 || file.shard > run.shards) throw std::out_of_range("its number is wrong");
  const std::size_t share = run.units / run.shards + (file.shard <= run.units % run.shards ? 1 : 0);
  if (file.results.size() != share) throw std::out_of_range("it lacks results");
  if (text(value.at("sha256")) != shard_checksum(file)) {
    throw std::invalid_argument("its checksum doesn't match");
  }
  return file;
}

ShardFile read_shard(const std::string& path) {
  const std::string text = read_file(path);
  if (trim(text).empty()) {
    throw UsageError(fmt::format("{} is empty, so its shard didn't finish; run it again", path));
  }
  const json::value value = parse_json(text, path);
  const json::object* top = value.if_object();
  if (top == nullptr || !top->contains("format") || top->at("format") != kShardFormat) {
    throw UsageError(fmt::format("{} is not a shard file; `--shard K/N` prints one", path));
  }
  if (!top->contains("version") || top->at("version") != kShardVersion) {
    throw UsageError(
        fmt::format("{} is not version {} of the shard format; merge with the b17c that made it",
                    path, kShardVersion));
  }
  try {
    return decode_shard(value);
  } catch (const std::exception&) {
    throw UsageError(fmt::format("{} is damaged or was edited; run that shard again", path));
  }
}

// Empty if they are the same run.
std::string difference(const ShardedRun& run, const ShardedRun& first) {
  if (run.command != first.command || run.arguments != first.arguments ||
      run.flags != first.flags) {
    return fmt::format("another command line (`{}`, not `{}`)", run.command_line(),
                       first.command_line());
  }
  if (run.shards != first.shards) {
    return fmt::format("another number of shards ({}, not {})", run.shards, first.shards);
  }
  if (run.pipeline != first.pipeline || run.subset != first.subset) {
    return "another pipeline, subset or build of b17c";
  }
  return run.inputs != first.inputs || run.units != first.units ? "other inputs" : "";
}

using ShardsByNumber = std::map<std::size_t, std::pair<std::string, ShardFile>>;

void check_none_missing(const ShardsByNumber& shards, std::size_t total) {
  constexpr std::size_t kMostShown = 20;
  std::vector<std::string> missing;
  for (std::size_t shard = 1; shard <= total && missing.size() <= kMostShown; ++shard) {
    if (shards.contains(shard)) continue;
    missing.push_back(missing.size() == kMostShown ? "..." : fmt::format("{}/{}", shard, total));
  }
  if (missing.empty()) return;
  throw UsageError(fmt::format("{} missing: {}; run what is missing, and give every file",
                               count_of(total - shards.size(), "shard"), join(missing, ", ")));
}

}  // namespace

std::string ShardedRun::command_line() const {
  std::string line = command;
  for (const auto& [name, value] : flags) {
    line += fmt::format(" --{}{}{}", name, value.empty() ? "" : " ", value);
  }
  for (const std::string& argument : arguments) line += ' ' + argument;
  return line;
}

std::string print(const ShardFile& file) {
  json::object content = shard_content(file);
  content["sha256"] = shard_checksum(file);
  return pretty_json(content, 1) + '\n';
}

MergedShards merge_shard_files(const std::vector<std::string>& paths) {
  ShardsByNumber shards;
  MergedShards merged;
  for (const std::string& path : paths) {
    ShardFile file = read_shard(path);
    if (shards.empty()) merged.run = file.run;
    if (const std::string what = difference(file.run, merged.run); !what.empty()) {
      throw UsageError(
          fmt::format("{} doesn't belong with {}: it has {}; give the shards of one run", path,
                      paths.front(), what));
    }
    const std::size_t number = file.shard;
    const auto [earlier, is_new] = shards.try_emplace(number, path, std::move(file));
    if (!is_new) {
      throw UsageError(fmt::format("shard {}/{} is repeated, in {} and {}; give it once", number,
                                   merged.run.shards, earlier->second.first, path));
    }
  }
  check_none_missing(shards, merged.run.shards);
  for (std::size_t unit = 0; unit < merged.run.units; ++unit) {
    const auto& [path, file] = shards.at(unit % merged.run.shards + 1);
    merged.results.push_back(parse_json(file.results[unit / merged.run.shards], path));
  }
  return merged;
}

}  // namespace b17
