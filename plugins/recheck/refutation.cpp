#include "refutation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/nonlinear.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::recheck {
namespace {

using smt::Status;

// Starting a solver costs as much as many problems do.
constexpr std::size_t kProblemsPerSession = 100;
// In a session, each gets this share of the first rung's budget.
constexpr std::uint64_t kGlanceDivisor = 16;

bool is_decided(Status status) { return status == Status::Proved || status == Status::Model; }

smt::Query false_claim() {
  smt::Query query;
  smt::Formulas& formulas = query.formulas;
  const smt::Expr unknown = formulas.constant(smt::kInt, "");
  query.assumptions = {formulas.less(formulas.number(0), unknown)};
  query.claim = formulas.less(formulas.number(1), unknown);
  return query;
}

std::string why_not(const smt::Answer& answer) {
  if (answer.status == Status::Model) return "its proof does not prove it";
  if (answer.status == Status::GaveUp) return "the solver gave up";
  if (answer.status == Status::OutOfBudget) return "the solver ran out of budget";
  return "the solver failed: " + printable(shorten(join(split(answer.detail, '\n'), " "), 300));
}

class Refutation {
 public:
  Refutation(Solver& solver, WorkerLimits limits, const RecheckRequest& request)
      : solver_(solver),
        limits_(limits),
        request_(request),
        glance_{.seed = request.seed, .budget = solver.rungs().at(0).budget / kGlanceDivisor + 1} {}

  // Equal problems get one number.
  std::size_t add(const smt::Query& query, bool has_proof) {
    const auto [known, is_new] = numbers_.try_emplace(smt::encode(query), problems_.size());
    if (is_new) problems_.push_back({&query});
    problems_[known->second].has_proof |= has_proof;
    return known->second;
  }

  // The easy kinds go in sessions. What those leave is asked alone, so no problem suffers for
  // another.
  std::vector<smt::Answer> run() {
    std::vector<smt::Answer> answers(problems_.size());
    std::vector<Job> jobs{{kTrap}};
    for (std::size_t at = kTrap + 1; at < problems_.size(); ++at) {
      const smt::Formulas& formulas = problems_[at].query->formulas;
      if (formulas.has_bit_vectors() || smt::is_nonlinear(formulas)) continue;
      if (jobs.back().size() == kProblemsPerSession) jobs.emplace_back();
      jobs.back().push_back(at);
    }
    ask(jobs, answers);
    jobs = {{kTrap}};
    for (std::size_t at = kTrap + 1; at < problems_.size(); ++at) {
      const Status status = answers[at].status;
      const bool deserves_more = problems_[at].has_proof || status >= Status::Stopped;
      if (!is_decided(status) && deserves_more) jobs.push_back({at});
    }
    log_debug(fmt::format("recheck: {} problems, {} alone", problems_.size() - 1, jobs.size() - 1));
    if (jobs.size() > 1) ask(jobs, answers);
    return answers;
  }

 private:
  struct Problem {
    const smt::Query* query = nullptr;
    bool has_proof = false;  // one with none gets only a glance
  };
  using Job = std::vector<std::size_t>;
  static constexpr std::size_t kTrap = 0;

  void ask(const std::vector<Job>& jobs, std::vector<smt::Answer>& answers) {
    const auto serve = [&](std::string_view number) {
      return smt::encode(solve(jobs.at(std::stoul(std::string(number)))));
    };
    WorkerPool workers(serve, limits_, request_.jobs);
    for (std::size_t job = 0; job < jobs.size(); ++job) workers.submit(std::to_string(job));
    while (workers.pending() != 0) {
      const WorkerReply reply = workers.wait(request_.cancel);
      const Job& job = jobs.at(reply.ticket);
      const bool is_served = reply.end == WorkerReply::End::Served;
      const smt::Answer answer =
          is_served ? smt::decode_answer(reply.bytes) : smt::Answer{.detail = reply.bytes};
      for (std::size_t at = 0; at < job.size(); ++at) {
        answers[job[at]] = {.status = is_served ? answer.series.at(at).status : Status::Error,
                            .detail = answer.detail};
      }
    }
    if (answers[kTrap].status != Status::Proved) return;
    throw Fault(fmt::format("the solver `{}` proves a false claim, so it can confirm nothing",
                            solver_.info().name));
  }

  // The answer's series has a step for each problem.
  smt::Answer solve(const Job& job) {
    std::vector<smt::Query> queries;
    for (const std::size_t problem : job) queries.push_back(*problems_[problem].query);
    const std::vector<smt::Answer> answers = job.size() == 1
                                                 ? std::vector{solve_alone(problems_[job.front()])}
                                                 : solver_.solve_each(queries, glance_);
    if (answers.size() != job.size()) throw Fault("it lost count of the problems");
    smt::Answer all{.detail = answers.front().detail};
    for (const smt::Answer& answer : answers) {
      all.series.push_back({std::min(answer.status, Status::Error)});
    }
    return all;
  }

  // A proof is saved only if it checks in the solver's own order. An unlucky shuffle can take many
  // times as long, which says nothing of the proof, so that order is the last resort.
  smt::Answer solve_alone(const Problem& asked) {
    if (!asked.has_proof) return solver_.solve(*asked.query, glance_);
    const smt::Answer answer = climb(*asked.query, request_.seed);
    return is_decided(answer.status) || request_.seed == 0 ? answer : climb(*asked.query, 0);
  }

  smt::Answer climb(const smt::Query& problem, std::uint32_t seed) {
    const std::vector<Rung> rungs = solver_.rungs();
    smt::Attempt attempt{.seed = seed};
    if (problem.formulas.has_bit_vectors()) {
      attempt.budget = rungs.at(0).bit_vector_budget;
      if (attempt.budget == 0) return {.detail = "its `bit_vector_budget` is 0"};
      return solver_.solve(problem, attempt);
    }
    smt::Answer answer;
    for (; attempt.rung < rungs.size() && !is_decided(answer.status); ++attempt.rung) {
      answer = solver_.solve(problem, attempt);
    }
    return answer;
  }

  Solver& solver_;
  WorkerLimits limits_;
  const RecheckRequest& request_;
  smt::Attempt glance_;
  smt::Query trap_ = false_claim();
  std::vector<Problem> problems_{{&trap_}};
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace

void refute_problems(const std::vector<RecheckedGoal*>& goals, Solver& solver, WorkerLimits limits,
                     const RecheckRequest& request) {
  if (goals.empty()) return;
  Refutation refutation(solver, limits, request);
  std::vector<std::size_t> numbers;
  numbers.reserve(goals.size());
  // A goal with no proof in the file has its reason already.
  for (const RecheckedGoal* goal : goals) {
    numbers.push_back(refutation.add(*goal->problem, goal->reason.empty()));
  }
  const std::vector<smt::Answer> answers = refutation.run();
  for (std::size_t at = 0; at < goals.size(); ++at) {
    RecheckedGoal& goal = *goals[at];
    const smt::Answer& answer = answers[numbers[at]];
    goal.confirmed = answer.status == Status::Proved;
    const bool keeps_reason = !goal.reason.empty() && answer.status < Status::Stopped;
    goal.reason = goal.confirmed ? "" : keeps_reason ? goal.reason : why_not(answer);
    if (!request.keep_problems) goal.problem = nullptr;
  }
}

}  // namespace b17::recheck
