#include "run/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"

namespace b17::gym {
namespace {

std::string attempts_path(const std::string& folder) { return folder + "/attempts.jsonl"; }

bool is_there(const std::string& path) {
  std::error_code absent;
  return std::filesystem::exists(path, absent);
}

void end_last_line(const File& file) {
  const off_t size = ::lseek(file.number(), 0, SEEK_END);
  char last = '\n';
  if (size > 0 && ::pread(file.number(), &last, 1, size - 1) != 1) file.fail("read");
  if (last != '\n') file.write("\n");
}

}  // namespace

Round::Round(json::object fields, std::string_view where)
    : attempt(text_field(fields, "attempt", where)),
      task(text_field(fields, "task", where)),
      cli(text_field(fields, "cli", where)),
      stage(text_field(fields, "stage", where)),
      response(optional_text(fields, "response").value_or("")),
      sample(integer_field(fields, "sample", where)),
      iter(integer_field(fields, "iter", where)),
      is_final(field_or_null(fields, "final") == true),
      record(std::move(fields)) {}

std::string Round::label() const {
  return fmt::format("{} {} sample {} round {}", task, cli, sample, iter);
}

json::object read_meta(const std::string& folder) {
  const std::string path = folder + "/meta.json";
  if (!is_there(path)) {
    throw UsageError(fmt::format("{} is not a run's folder: it has no meta.json", folder));
  }
  json::object meta = parse_object(read_file(path), path);
  refuse_newer(meta, kRunVersion, path);
  return meta;
}

std::optional<std::uint64_t> read_rounds(const std::string& folder,
                                         const std::function<void(const Round&)>& visit) {
  const std::string path = attempts_path(folder);
  if (!is_there(path)) return std::nullopt;
  LineReader reader(path, kMaxLineBytes);
  while (const std::optional<Line> line = reader.next_not_blank()) {
    const std::string where = fmt::format("{}, line {}", path, line->number);
    json::object fields;
    try {
      fields = parse_record(*line, where);
    } catch (const UsageError&) {
      if (line->has_newline) throw;
      return line->offset;
    }
    visit(Round(std::move(fields), where));
  }
  return std::nullopt;
}

std::string task_sha(const Task& task) { return sha256(task.text); }

const Task& task_as_run(Catalog& catalog, const json::object& meta, const std::string& id) {
  const Task& task = catalog.task(id);
  const json::value shas = field_or_null(meta, "task_sha");
  const auto sha = shas.is_object() ? optional_text(shas.get_object(), id) : std::nullopt;
  if (sha && sha != task_sha(task)) {
    throw UsageError(fmt::format(
        "the task `{}` has changed since the run; use the tasks that it was made with", id));
  }
  return task;
}

RunWriter::RunWriter(const std::string& folder, const std::function<void(const Round&)>& visit)
    : attempts_(attempts_path(folder), O_RDWR | O_CREAT | O_APPEND) {
  if (::flock(attempts_.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) attempts_.fail("lock");
    throw UsageError(fmt::format("another process is still running {}", folder));
  }
  std::string rewards;
  const auto torn = read_rounds(folder, [&](const Round& round) {
    const json::value* scored = round.record.if_contains("scored");
    if (scored != nullptr) rewards += one_line_json(*scored) + "\n";
    visit(round);
  });
  if (torn && ::ftruncate(attempts_.number(), static_cast<off_t>(*torn)) != 0) {
    attempts_.fail("mend");
  }
  end_last_line(attempts_);
  const std::string rewards_path = folder + "/rewards.jsonl";
  write_atomically(rewards_path, rewards);
  rewards_.emplace(rewards_path, O_WRONLY | O_APPEND);
}

void RunWriter::add(const json::object& round) const {
  attempts_.write(one_line_json(round) + "\n");
  const json::value* scored = round.if_contains("scored");
  if (scored != nullptr) rewards_->write(one_line_json(*scored) + "\n");
}

}  // namespace b17::gym
