#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "commands/commands.hpp"
#include "replies.hpp"
#include "run/folder.hpp"
#include "score.hpp"

namespace b17::gym {
namespace {

constexpr std::string_view kRight = "right";

struct Case {
  std::string label;
  const Task* task = nullptr;
  std::string code;
};

std::string finding(std::string_view verdict, std::size_t right, std::string_view detail,
                    std::size_t inputs = kExamInputs) {
  return fmt::format("{}, {} of {}{}{}", verdict, right, inputs, detail.empty() ? "" : " ", detail);
}

std::string_view verdict_of(Mark worst) {
  if (worst == Mark::Right) return kRight;
  if (worst == Mark::Wrong) return "wrong";
  return worst == Mark::Faulted ? "failed" : "stuck";
}

// It proves nothing, so it owes nothing to the solver or the goals.
std::string audit(Gym& gym, const Case& each) {
  const Task& task = *each.task;
  const Judgement assembled = assemble_code(gym.pipeline, task, each.code);
  if (assembled.standing != Standing::Unproved) {
    const Diagnostics& why = assembled.diagnostics;
    return finding("failed", 0, "as it can't be run: " + (why.empty() ? "" : why.front().message));
  }
  const Exam exam(gym.pipeline, task, gym.split.seed("audit", task));
  const Marks marks = exam.sit(assembled.module, kAuditSteps);
  const std::string judge = exam.is_independent() ? "" : " (judged by its own spec)";
  return finding(verdict_of(marks.worst), marks.count(Mark::Right), marks.detail,
                 marks.each.size()) +
         judge;
}

std::vector<Case> verified_programs(Gym& gym, const std::string& folder) {
  const json::object meta = read_meta(folder);
  std::vector<Case> cases;
  std::size_t in_dafny = 0;
  read_rounds(folder, [&](const Round& round) {
    if (round.stage != stage::kVerified) return;
    if (family_of(round.task) == kDafny) {
      ++in_dafny;
      return;
    }
    const Task& task = task_as_run(gym.catalog, meta, round.task);
    cases.push_back({round.label(), &task, code_in_reply(task, round.response).value_or("")});
  });
  if (in_dafny > 0) log_warning(count_of(in_dafny, "program") + " in Dafny can't be run here");
  if (cases.empty()) log_warning(folder + " has no verified program to audit");
  return cases;
}

}  // namespace

Exit audit_command(const Invocation& invocation, Gym& gym) {
  using End = WorkerReply::End;
  const std::vector<Case> cases = verified_programs(gym, invocation.arguments[0]);
  gym.pipeline.get<Referee>();
  gym.pipeline.get<Evaluator>();
  WorkerPool workers(
      [&](std::string_view index) { return audit(gym, cases[std::stoul(std::string(index))]); },
      read_limits(invocation), invocation.jobs);
  for (std::size_t index = 0; index < cases.size(); ++index) workers.submit(std::to_string(index));

  Exit exit = Exit::Success;
  std::map<std::uint64_t, std::string> ready;
  for (std::size_t printed = 0; printed < cases.size();) {
    WorkerReply reply = workers.wait();
    const bool crashed = reply.end == End::Died || reply.end == End::Threw;
    if (reply.end != End::Served) {
      reply.bytes = finding(crashed ? "failed" : "stuck", 0, "as " + reply.bytes);
    }
    if (!reply.bytes.starts_with(kRight)) {
      exit = std::max(exit, crashed ? Exit::Untrusted : Exit::Rejected);
    }
    ready.emplace(reply.ticket, std::move(reply.bytes));
    for (; ready.contains(printed); ++printed) {
      write_stdout(fmt::format("{}: {}\n", cases[printed].label, ready[printed]));
    }
  }
  return exit;
}

}  // namespace b17::gym
