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
constexpr std::chrono::milliseconds kPatience{20};

std::optional<std::string> cache_folder(const Settings& settings, const SolvingOptions& options) {
  if (!options.use_cache) return std::nullopt;
  return options.cache_folder.value_or(settings.cache_folder);
}

std::string answer_key(const Errand& errand, const std::string& solver_identity) {
  const smt::Attempt& attempt = errand.attempt;
  return key_digest(fmt::format("answer {} {} {} {} {}{}", attempt.rung, attempt.seed,
                                attempt.budget, attempt.count_instances, solver_identity,
                                errand.query->digest));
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

void run_front(std::deque<Task>& tasks) {
  const Task task = std::move(tasks.front());
  tasks.pop_front();
  task();
}

}  // namespace

EncodedQuery::EncodedQuery(const smt::Query& query)
    : bytes(smt::encode(query)), digest(key_digest(bytes)) {}

QueryPtr encoded(const smt::Query& query) { return std::make_shared<const EncodedQuery>(query); }

struct Dispatcher::Fan {
  std::size_t count = 0;
  std::function<void(std::size_t, Task)> each;
  Task then;
  std::size_t started = 0;
  std::size_t finished = 0;
};

Dispatcher::Dispatcher(Solvers& solvers, const Settings& settings, const SolvingOptions& options)
    : solvers_(solvers),
      cancel_(options.cancel),
      jobs_(options.jobs),
      cache_(cache_folder(settings, options)) {}

Dispatcher::~Dispatcher() {
  if (!flights_.empty()) solvers_.workers().abandon();
}

void Dispatcher::ask(const Errand& errand, std::function<void(const Reply&)> then) {
  std::string key = answer_key(errand, solvers_.identity(errand.solver));
  if (const auto hit = cache_.find(key)) {
    follow_up(std::move(then), unpack_reply(*hit));
    return;
  }
  if (!solvers_.workers_have(errand.solver)) {
    pause();
    solvers_.restart_workers();
  }
  WorkerPool& workers = solvers_.workers();
  if (flights_.empty()) workers.set_jobs(jobs_);
  const std::uint64_t ticket =
      workers.submit(Solvers::request(errand.solver, errand.attempt, errand.query->bytes));
  flights_.emplace(ticket, Flight{std::move(key), errand.solver, std::move(then)});
}

void Dispatcher::ask_all(const std::vector<Errand>& errands,
                         std::function<void(const std::vector<Reply>&)> then) {
  const auto replies = std::make_shared<std::vector<Reply>>(errands.size());
  const auto ask_one = [this, errands, replies](std::size_t index, const Task& done) {
    ask(errands[index], [replies, index, done](const Reply& reply) {
      (*replies)[index] = reply;
      done();
    });
  };
  for_each(errands.size(), ask_one, [replies, then = std::move(then)] { then(*replies); });
}

void Dispatcher::for_each(std::size_t count, std::function<void(std::size_t, Task)> each,
                          Task then) {
  if (count == 0) {
    follow_ups_.push_back(std::move(then));
    return;
  }
  const auto fan = std::make_shared<Fan>(Fan{count, std::move(each), std::move(then)});
  starts_.emplace_front([this, fan] { start_next(fan); });
}

void Dispatcher::start_next(const std::shared_ptr<Fan>& fan) {
  const std::size_t index = fan->started++;
  if (fan->started < fan->count) starts_.emplace_front([this, fan] { start_next(fan); });
  fan->each(index, [this, fan] {
    if (++fan->finished == fan->count) follow_ups_.push_back(std::move(fan->then));
  });
}

bool Dispatcher::has_room() const { return flights_.size() < kBacklog * solvers_.workers().jobs(); }

bool Dispatcher::wants_work() const { return follow_ups_.empty() && starts_.empty() && has_room(); }

bool Dispatcher::step() {
  if (cancel_ != nullptr && *cancel_) throw Cancelled();
  cache_.save_if_due();
  if (!follow_ups_.empty()) {
    run_front(follow_ups_);
  } else if (!starts_.empty() && has_room()) {
    run_front(starts_);
    collect(false);
  } else if (!flights_.empty()) {
    collect(true);
  } else {
    return false;
  }
  return true;
}

void Dispatcher::run() {
  while (step()) {
  }
}

void Dispatcher::pause() {
  while (!flights_.empty()) {
    if (cancel_ != nullptr && *cancel_) throw Cancelled();
    collect(true);
  }
}

void Dispatcher::collect(bool wait) {
  if (flights_.empty()) return;
  const auto served = solvers_.workers().poll(wait ? kPatience : std::chrono::milliseconds(0));
  if (!served) return;
  Flight flight = std::move(flights_.at(served->ticket));
  flights_.erase(served->ticket);
  Reply reply = solvers_.read_reply(flight.solver, *served);
  const smt::Status status = reply.answer.status;
  if (status != smt::Status::Stopped && status != smt::Status::Error) {
    cache_.store(flight.key, pack_reply(reply));
  }
  follow_up(std::move(flight.then), std::move(reply));
}

void Dispatcher::follow_up(std::function<void(const Reply&)> then, Reply reply) {
  follow_ups_.emplace_back([then = std::move(then), reply = std::move(reply)] { then(reply); });
}

}  // namespace b17::verifier
