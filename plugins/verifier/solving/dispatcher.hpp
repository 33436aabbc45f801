// Keeps the workers fed. Work is a stack of small tasks, each of which may ask solvers and name
// what follows their replies. So goals of any item or module overlap, and few queries exist at a
// time.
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

namespace b17::verifier {

struct EncodedQuery {
  explicit EncodedQuery(const smt::Query& query);
  std::string bytes;
  std::string digest;
};
using QueryPtr = std::shared_ptr<const EncodedQuery>;
QueryPtr encoded(const smt::Query& query);

struct Errand {
  QueryPtr query;
  SolverId solver = 0;
  smt::Attempt attempt;
};

using Task = std::function<void()>;

// It lasts for one call of the verifier.
class Dispatcher {
 public:
  Dispatcher(Solvers& solvers, const Settings& settings, const SolvingOptions& options);
  ~Dispatcher();
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  Solvers& solvers() { return solvers_; }
  ProofCache& cache() { return cache_; }

  void ask(const Errand& errand, std::function<void(const Reply&)> then);
  void ask_all(const std::vector<Errand>& errands,
               std::function<void(const std::vector<Reply>&)> then);
  // Starts `each` for 0, 1, … as workers need work. `then` follows once all have called `done`.
  void for_each(std::size_t count, std::function<void(std::size_t index, Task done)> each,
                Task then);

  // Whether workers would go idle unless more is started.
  bool wants_work() const;
  // Runs one task or waits a little for a reply. False if nothing is left. Throws Cancelled.
  bool step();
  void run();
  // Waits for the requests under way and follows none up yet, which frees the workers for others.
  void pause();

 private:
  struct Flight {
    std::string key;
    SolverId solver = 0;
    std::function<void(const Reply&)> then;
  };
  struct Fan;

  bool has_room() const;
  void start_next(const std::shared_ptr<Fan>& fan);
  void collect(bool wait);
  void follow_up(std::function<void(const Reply&)> then, Reply reply);

  Solvers& solvers_;
  const std::atomic<bool>* cancel_;
  unsigned jobs_;
  ProofCache cache_;
  std::deque<Task> follow_ups_;
  std::deque<Task> starts_;
  std::map<std::uint64_t, Flight> flights_;  // by ticket
};

}  // namespace b17::verifier
