#include "solving/dispatcher.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstring>
#include <optional>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
namespace {

// How many requests are kept ready for each worker, to cover the time that a task takes.
constexpr std::size_t kBacklog = 3;
constexpr std::chrono::milliseconds kPollInterval{20};

std::optional<std::string> cache_folder(const Settings& settings, const SolvingOptions& options) {
  if (!options.use_cache) return std::nullopt;
  return options.cache_folder.value_or(settings.cache_folder);
}

std::string answer_key(const SolverRequest& request, const std::string& solver_identity) {
  const smt::Attempt& attempt = request.attempt;
  return key_digest(fmt::format("answer {} {} {} {} {}{}", attempt.rung, attempt.seed,
                                attempt.budget, attempt.count_instances, solver_identity,
                                request.query->digest));
}

std::string pack_reply(const Reply& reply) {
  return std::string(reinterpret_cast<const char*>(&reply.seconds), sizeof reply.seconds) +
         smt::encode(reply.answer);
}

Reply unpack_reply(const ProofCache::Hit& hit) {
  Reply reply{.cached = hit.from_earlier_run};
  reply.answer = smt::decode_answer(hit.value.substr(sizeof reply.seconds));
  std::memcpy(&reply.seconds, hit.value.data(), sizeof reply.seconds);
  return reply;
}

}  // namespace

EncodedQuery::EncodedQuery(const smt::Query& query)
    : bytes(smt::encode(query)), digest(key_digest(bytes)) {}

QueryPtr encoded(const smt::Query& query) { return std::make_shared<const EncodedQuery>(query); }

struct Dispatcher::PendingRequest {
  std::string cache_key;
  SolverId solver = 0;
  Reply reply;
  Suspension answered;
};

struct Dispatcher::Batch {
  std::size_t count = 0;
  std::function<Task<>(std::size_t)> each;
  std::vector<Task<>> started;
  std::size_t finished = 0;
  Suspension all_finished;
};

Dispatcher::Dispatcher(Solvers& solvers, const Settings& settings, const SolvingOptions& options)
    : solvers_(solvers),
      cancel_(options.cancel),
      jobs_(options.jobs),
      cache_(cache_folder(settings, options)) {}

Dispatcher::~Dispatcher() {
  if (!pending_.empty()) solvers_.workers().abandon();
}

Task<Reply> Dispatcher::ask(SolverRequest request) {
  PendingRequest pending;
  pending.cache_key = answer_key(request, solvers_.identity(request.solver));
  pending.solver = request.solver;
  if (const auto hit = cache_.find(pending.cache_key)) {
    pending.reply = unpack_reply(*hit);
    ready_.push_back(&pending.answered);
  } else {
    pending_.emplace(submit(request), &pending);
  }
  co_await pending.answered;
  co_return std::move(pending.reply);
}

std::uint64_t Dispatcher::submit(const SolverRequest& request) {
  if (!solvers_.workers_have(request.solver)) {
    pause();
    solvers_.restart_workers();
  }
  WorkerPool& workers = solvers_.workers();
  if (pending_.empty()) workers.set_jobs(jobs_);
  return workers.submit(Solvers::request(request.solver, request.attempt, request.query->bytes));
}

Task<std::vector<Reply>> Dispatcher::ask_all(const std::vector<SolverRequest>& requests) {
  std::vector<Reply> replies(requests.size());
  const auto ask_one = [&](std::size_t index) -> Task<> {
    replies[index] = co_await ask(requests[index]);
  };
  co_await for_each(requests.size(), ask_one);
  co_return replies;
}

Task<> Dispatcher::for_each(std::size_t count, std::function<Task<>(std::size_t)> each) {
  Batch batch;
  batch.count = count;
  batch.each = std::move(each);
  if (count == 0) {
    ready_.push_back(&batch.all_finished);
  } else {
    batches_.push_back(&batch);
  }
  co_await batch.all_finished;
}

void Dispatcher::start_next_in_batch() {
  Batch& batch = *batches_.back();
  const std::size_t index = batch.started.size();
  if (index + 1 == batch.count) batches_.pop_back();
  batch.started.push_back(run_in_batch(batch, index));
  batch.started.back().start();
}

Task<> Dispatcher::run_in_batch(Batch& batch, std::size_t index) {
  co_await batch.each(index);
  if (++batch.finished == batch.count) ready_.push_back(&batch.all_finished);
}

bool Dispatcher::has_room() const { return pending_.size() < kBacklog * solvers_.workers().jobs(); }

bool Dispatcher::wants_work() const { return ready_.empty() && batches_.empty() && has_room(); }

bool Dispatcher::step() {
  if (cancel_ != nullptr && *cancel_) throw Cancelled();
  cache_.save_if_due();
  if (!ready_.empty()) {
    const Suspension* oldest = ready_.front();
    ready_.pop_front();
    oldest->resume();
  } else if (!batches_.empty() && has_room()) {
    start_next_in_batch();
    collect(false);
  } else if (!pending_.empty()) {
    collect(true);
  } else {
    return false;
  }
  return true;
}

void Dispatcher::run(Task<> task) {
  task.start();
  while (step()) {
  }
}

void Dispatcher::pause() {
  while (!pending_.empty()) {
    if (cancel_ != nullptr && *cancel_) throw Cancelled();
    collect(true);
  }
}

void Dispatcher::collect(bool wait) {
  if (pending_.empty()) return;
  const auto served = solvers_.workers().poll(wait ? kPollInterval : std::chrono::milliseconds(0));
  if (!served) return;
  PendingRequest& pending = *pending_.at(served->ticket);
  pending_.erase(served->ticket);
  pending.reply = solvers_.read_reply(pending.solver, *served);
  const smt::Status status = pending.reply.answer.status;
  if (status != smt::Status::Stopped && status != smt::Status::Error) {
    cache_.store(pending.cache_key, pack_reply(pending.reply));
  }
  ready_.push_back(&pending.answered);
}

}  // namespace b17::verifier
