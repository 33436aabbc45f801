#include "scorer.hpp"

#include <fmt/format.h>

#include <utility>

#include "b17/kit/roles/guide.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"
#include "provenance.hpp"
#include "records.hpp"
#include "reward.hpp"

namespace b17::gym {
namespace {

// A request is the task's ID, a NUL, and the reply's own bytes.
WorkerPool::Serve server(Gym& gym, const ScorerOptions& options) {
  const JudgeRequest judging{.jobs = options.solvers, .explain = options.feedback};
  return [&gym, judging](std::string_view request) {
    const std::size_t end = request.find('\0');
    const Task& task = gym.catalog.task(std::string(request.substr(0, end)));
    return encode(score_reply(gym, task, request.substr(end + 1), judging));
  };
}

}  // namespace

Scorer::Scorer(Gym& gym, const ScorerOptions& options)
    : gym_(gym), workers_(server(gym, options), options.limits, options.replies) {
  // Loaded here, they are shared by all workers, and a missing one is a matter of usage.
  gym.pipeline.get<Referee>();
  gym.pipeline.get<GoalGenerator>();
  gym.pipeline.get<Solver>();
  gym.pipeline.get<Verifier>();
  gym.pipeline.get<Evaluator>();
  gym.pipeline.get<InputSource>();
  if (options.feedback) gym.pipeline.get<Guide>();
}

void Scorer::submit(std::size_t key, const Task& task, std::string_view reply) {
  if (task.is_dafny()) gym_.dafny_version();
  std::string request = (task.id + '\0').append(reply);
  const std::uint64_t ticket = workers_.submit(request);
  jobs_.emplace(ticket, Job{key, std::move(request)});
}

std::optional<Scored> Scorer::poll(std::chrono::milliseconds patience) {
  const std::optional<WorkerReply> reply = workers_.poll(patience);
  if (!reply) return std::nullopt;
  Job job = std::move(jobs_.extract(reply->ticket).mapped());
  Score score = reply->end == WorkerReply::End::Served
                    ? decode_score(reply->bytes)
                    : Score::fault(fmt::format("the checker gave no verdict: {}", reply->bytes));
  // A crash may be chance, and the memory an earlier reply's. A hang would only be as long again.
  if (!score.is_fault() || job.retried || reply->end == WorkerReply::End::TimedOut) {
    return Scored{job.key, std::move(score)};
  }
  job.retried = true;
  const std::uint64_t ticket = workers_.submit(job.request);
  jobs_.emplace(ticket, std::move(job));
  return std::nullopt;
}

Scored Scorer::wait() {
  while (pending() > 0) {
    if (auto scored = poll(std::chrono::seconds(1))) return std::move(*scored);
  }
  throw Fault("waiting for a score, but no reply is pending");
}

json::object reward_record(const json::object& origin, const Task& task, std::string_view reply,
                           const Score& score) {
  json::object record{{"attempt", field_or_null(origin, "attempt")},
                      {"iter", field_or_null(origin, "iter")},
                      {"cli", field_or_null(origin, "cli")},
                      {"sample", field_or_null(origin, "sample")},
                      {"stage", score.stage},
                      {"final", field_or_null(origin, "final")},
                      {"task", task.id},
                      {"reply_sha256", sha256(reply)},
                      {"spec_sha256", task.spec_sha256},
                      {"b17c_commit", or_null(checkout().commit)},
                      {"inputs_sha256", or_null(score.inputs_sha256)},
                      {"reward", or_null(score.reward)}};
  if (!score.parts.is_null()) record["parts"] = score.parts;
  if (!score.triage.is_null()) record["triage"] = score.triage;
  if (score.error) record["error"] = *score.error;
  return record;
}

}  // namespace b17::gym
