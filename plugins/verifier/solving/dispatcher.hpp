// Keeps the workers fed. Tasks sleep here while they wait for solvers, and new ones start only when
// the workers have room. So goals of any item or module overlap, and few queries exist at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "cache/cache.hpp"
#include "solving/solvers.hpp"
#include "solving/task.hpp"

namespace b17::verifier {

struct EncodedQuery {
  explicit EncodedQuery(const smt::Query& query);
  std::string bytes;
  std::string digest;
};
using QueryPtr = std::shared_ptr<const EncodedQuery>;
QueryPtr encoded(const smt::Query& query);

struct SolverRequest {
  QueryPtr query;
  SolverId solver = 0;
  smt::Attempt attempt;
};

// It lasts for one call of the verifier.
class Dispatcher {
 public:
  Dispatcher(Solvers& solvers, const Settings& settings, const SolvingOptions& options);
  ~Dispatcher();
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  Solvers& solvers() { return solvers_; }
  ProofCache& cache() { return cache_; }

  Task<Reply> ask(SolverRequest request);
  // The replies are in the order of the requests.
  Task<std::vector<Reply>> ask_all(const std::vector<SolverRequest>& requests);
  // Starts `each` for 0, 1, … as workers need work, and ends once all of those have.
  Task<> for_each(std::size_t count, std::function<Task<>(std::size_t index)> each);

  // Whether workers would go idle unless more is started.
  bool wants_work() const;
  // Resumes or starts one task, or waits a little for a reply. False if nothing is left. Throws
  // Cancelled.
  bool step();
  // Starts a task and steps until nothing is left. No task may call this.
  void run(Task<> task);
  // Waits for the requests under way and resumes no task yet, which frees the workers for others.
  void pause();

 private:
  // These two live in the task that waits for them.
  struct PendingRequest;
  struct Batch;

  // Gives the ticket of the reply.
  std::uint64_t submit(const SolverRequest& request);
  bool has_room() const;
  void start_next_in_batch();
  Task<> run_in_batch(Batch& batch, std::size_t index);
  void collect(bool wait);

  Solvers& solvers_;
  const std::atomic<bool>* cancel_;
  unsigned jobs_;
  ProofCache cache_;
  std::deque<Suspension*> ready_;                     // tasks that can go on, oldest first
  std::vector<Batch*> batches_;                       // with tasks to start; the newest goes first
  std::map<std::uint64_t, PendingRequest*> pending_;  // by ticket
};

}  // namespace b17::verifier
