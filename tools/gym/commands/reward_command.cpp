#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "b17/kit/shards.hpp"
#include "b17/support/digest.hpp"
#include "commands/commands.hpp"
#include "records.hpp"
#include "scorer.hpp"

namespace b17::gym {
namespace {

Exit exit_for(const json::object& record) {
  const auto reached = optional_text(record, "stage");
  if (!reached) return Exit::BadUsage;
  if (reached == stage::kInfraError) return Exit::Untrusted;
  const json::value triage = field_or_null(record, "triage");
  const bool disagrees = triage.is_object() && triage.get_object().contains("discrepancy");
  return disagrees ? Exit::Rejected : Exit::Success;
}

// Turns the lines of a stream into records. A bad line gets a record too, and stops nothing.
class Stream {
 public:
  using Emit = std::function<void(std::size_t unit, json::object record)>;

  Stream(const Invocation& invocation, Gym& gym, Emit emit)
      : gym_(gym),
        feedback_(invocation.has("feedback")),
        scorer_(gym, {read_limits(invocation), invocation.jobs, 1, feedback_}),
        emit_(std::move(emit)) {}

  bool is_idle() const { return scorer_.pending() == 0; }
  bool is_full() const { return scorer_.is_full(); }

  void take(std::size_t unit, const Line& line) {
    Request request{.line = line.number};
    try {
      read(line, request);
      scorer_.submit(unit, *request.task, request.reply);
    } catch (const UsageError& error) {
      emit(unit, request, {{"stage", nullptr}, {"reward", nullptr}, {"error", error.what()}});
      return;
    }
    open_.emplace(unit, std::move(request));
  }

  void advance() {
    const std::optional<Scored> scored = scorer_.poll();
    if (!scored) return;
    const Request request = std::move(open_.extract(scored->key).mapped());
    json::object record =
        reward_record(request.fields, *request.task, request.reply, scored->score);
    if (feedback_) record["feedback"] = scored->score.feedback;
    emit(scored->key, request, std::move(record));
  }

 private:
  struct Request {
    std::size_t line = 0;
    json::object fields;
    const Task* task = nullptr;
    std::string reply;
  };

  void read(const Line& line, Request& request) {
    const std::string where = fmt::format("line {}", line.number);
    if (line.too_long) {
      throw UsageError(fmt::format("{}: it is over the limit of {} bytes", where, kMaxLineBytes));
    }
    request.fields = parse_record(line, where);
    request.task = &gym_.catalog.task(text_field(request.fields, "task", where));
    // So that a run's attempts.jsonl is a stream as it stands.
    const bool is_round = !request.fields.contains("reply") && request.fields.contains("response");
    request.reply = text_field(request.fields, is_round ? "response" : "reply", where);
  }

  void emit(std::size_t unit, const Request& request, json::object record) {
    record["line"] = request.line;
    if (const json::value* id = request.fields.if_contains("id")) record["id"] = *id;
    emit_(unit, std::move(record));
  }

  Gym& gym_;
  bool feedback_;
  Scorer scorer_;
  Emit emit_;
  std::map<std::size_t, Request> open_;
};

// Answers while the input is still open, so that a trainer can keep one process for good.
Exit serve_stream(const Invocation& invocation, Gym& gym, const std::string& path) {
  Exit exit = Exit::Success;
  const bool in_order = !invocation.has("unordered");
  std::map<std::size_t, json::object> ready;
  std::size_t printed = 0;
  LineReader input(path, kMaxLineBytes);
  Stream stream(invocation, gym, [&](std::size_t unit, json::object record) {
    exit = std::max(exit, exit_for(record));
    ready.emplace(in_order ? unit : printed, std::move(record));
    for (; ready.contains(printed); ++printed) print_line(ready.extract(printed).mapped());
  });
  for (std::size_t taken = 0; !input.at_end() || !stream.is_idle();) {
    if (const auto line =
            stream.is_full() ? std::nullopt : input.next_not_blank(stream.is_idle())) {
      stream.take(taken++, *line);
    } else {
      stream.advance();
    }
  }
  return exit;
}

// A digest of all that the stream's scores rest on, and how many lines it has.
std::pair<std::string, std::size_t> survey(Gym& gym, const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    throw UsageError(fmt::format("--shard needs a file that every shard can read, not {}", path));
  }
  std::string inputs = sha256_of_file(path) + gym.split.digest() + gym.catalog.digest();
  std::size_t units = 0;
  for (LineReader input(path, kMaxLineBytes); input.next_not_blank();) ++units;
  return {sha256(inputs), units};
}

Exit shard_stream(const Invocation& invocation, Gym& gym, const std::string& path) {
  const auto [inputs, units] = survey(gym, path);
  Work work(invocation, inputs, units);
  Stream stream(invocation, gym,
                [&](std::size_t unit, json::object record) { work.put(unit, std::move(record)); });
  LineReader input(path, kMaxLineBytes);
  for (std::size_t unit = 0; unit < units; ++unit) {
    const std::optional<Line> line = input.next_not_blank();
    if (!line) throw UsageError(fmt::format("{} changed while it was read", path));
    while (stream.is_full()) stream.advance();
    if (work.is_mine(unit)) stream.take(unit, *line);
  }
  while (!stream.is_idle()) stream.advance();
  Exit exit = Exit::Success;
  if (work.is_shard()) {
    work.print_shard();
    return exit;
  }
  for (std::size_t unit = 0; unit < units; ++unit) {
    exit = std::max(exit, exit_for(work.get(unit).as_object()));
    print_line(work.get(unit));
  }
  return exit;
}

Exit score_one(const Invocation& invocation, Gym& gym) {
  const Task& task = gym.catalog.task(invocation.arguments[0]);
  const SourcePtr reply = read_source(invocation.arguments[1]);
  if (reply->text.size() > kMaxSourceBytes) {
    throw UsageError(fmt::format("{} is over the limit of {} bytes", reply->name, kMaxSourceBytes));
  }
  const bool feedback = invocation.has("feedback");
  Scorer scorer(gym, {read_limits(invocation), 1, invocation.jobs, feedback});
  scorer.submit(0, task, reply->text);
  const Score score = scorer.wait().score;
  json::object record = reward_record({}, task, reply->text, score);
  if (feedback) record["feedback"] = score.feedback;
  print_line(record);
  return exit_for(record);
}

}  // namespace

Exit reward_command(const Invocation& invocation, Gym& gym) {
  const auto path = invocation.text("stream");
  if (invocation.arguments.size() != (path ? 0 : 2)) {
    throw UsageError("give either TASK and REPLY, or --stream FILE; `-` is standard input");
  }
  const bool is_shared = invocation.has("shard") || invocation.merged != nullptr;
  if (!path && is_shared) throw UsageError("--shard divides a stream; give --stream FILE");
  if (!path) return score_one(invocation, gym);
  return is_shared ? shard_stream(invocation, gym, *path) : serve_stream(invocation, gym, *path);
}

}  // namespace b17::gym
