#include "search.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "b17/support/errors.hpp"
#include "b17/support/process.hpp"

namespace b17::lean {
namespace {

using Batch = std::vector<Theorem*>;

// Lean starts in the time of some 20 easy theorems. A theorem's time goes by its length and its
// budget, so a batch holds dozens of easy ones, or a few long ones under a dear tactic.
constexpr std::uint64_t kLeastBytes = 400;
constexpr std::uint64_t kBatchWeight = std::uint64_t{64'000} * 20'000;
// With no more than this, Lean is not tried out beforehand.
constexpr std::size_t kFewBatches = 2;

std::vector<Batch> in_batches(const Batch& theorems) {
  std::vector<Batch> batches(1);
  std::uint64_t weight = 0;
  for (Theorem* theorem : theorems) {
    if (weight >= kBatchWeight) {
      batches.emplace_back();
      weight = 0;
    }
    batches.back().push_back(theorem);
    weight += (kLeastBytes + theorem->statement.size()) * theorem->tactics.front().budget;
  }
  return batches;
}

// In a worker. The reply's first byte is the exit code.
std::string run_lean(const Program& program, std::string_view script) {
  const ProcessResult result =
      run_process({.command = {program.path, "--json", "--threads=1", "--stdin"},
                   .input = std::string(script)});
  if (result.output_cut) throw Fault("it printed too much");
  if (result.signal != 0) throw Fault(fmt::format("it was killed by signal {}", result.signal));
  return static_cast<char>(result.exit_code) + result.out;
}

class Search {
 public:
  Search(const Program& program, const WorkerLimits& limits, const KernelOptions& options)
      : pool_([&program](std::string_view script) { return run_lean(program, script); }, limits,
              options.jobs),
        options_(options) {}

  void run(Batch open) {
    total_ = open.size();
    while (!open.empty()) {
      try_next_tactics(open);
      std::erase_if(open, [&](const Theorem* theorem) { return is_finished(*theorem); });
      for (Theorem* theorem : open) theorem->tactics.erase(theorem->tactics.begin());
    }
  }

 private:
  bool is_finished(const Theorem& theorem) const {
    return !theorem.refusal || theorem.tactics.size() == 1 || is_broken_.value_or(false);
  }

  // A Lean that fails on a file with no theorem would fail on every other.
  bool is_broken() {
    if (!is_broken_) is_broken_ = !run_batches({Batch{}}).empty();
    return *is_broken_;
  }

  void try_next_tactics(const Batch& theorems) {
    const std::vector<Batch> batches = in_batches(theorems);
    if (batches.size() > kFewBatches && is_broken()) {
      for (Theorem* theorem : theorems) theorem->refusal = last_fault_;
      return;
    }
    // One theorem's crash should not cost the others.
    std::vector<Batch> alone;
    for (const std::size_t at : run_batches(batches)) {
      if (is_broken() || batches[at].size() == 1) continue;
      for (Theorem* theorem : batches[at]) alone.push_back({theorem});
    }
    run_batches(alone);
  }

  // Gives the indices of the batches whose runs could not be believed, in order.
  std::set<std::size_t> run_batches(const std::vector<Batch>& batches) {
    std::vector<Script> scripts(batches.size());
    std::map<std::uint64_t, std::size_t> by_ticket;
    for (std::size_t at = 0; at < batches.size(); ++at) {
      for (const Theorem* theorem : batches[at]) theorem->add_to(scripts[at]);
      by_ticket[pool_.submit(scripts[at].text())] = at;
    }
    std::set<std::size_t> faulty;
    while (pool_.pending() > 0) {
      const WorkerReply reply = pool_.wait();
      const std::size_t at = by_ticket.at(reply.ticket);
      const Reading reading = reply.end == WorkerReply::End::Served
                                  ? scripts[at].read(static_cast<unsigned char>(reply.bytes.at(0)),
                                                     std::string_view(reply.bytes).substr(1))
                                  : scripts[at].refuse_all("Lean did not finish: " + reply.bytes);
      if (reading.fault) {
        faulty.insert(at);
        last_fault_ = *reading.fault;
      }
      for (std::size_t i = 0; i < batches[at].size(); ++i) {
        batches[at][i]->refusal = reading.refusals[i];
        if (!reading.fault && is_finished(*batches[at][i])) ++done_;
      }
      if (options_.progress) options_.progress(done_, total_);
    }
    return faulty;
  }

  WorkerPool pool_;
  const KernelOptions& options_;
  std::optional<bool> is_broken_;
  std::string last_fault_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

void prove(std::vector<Theorem>& theorems, const Program& program, const WorkerLimits& limits,
           const KernelOptions& options) {
  Batch all;
  all.reserve(theorems.size());
  for (Theorem& theorem : theorems) all.push_back(&theorem);
  Search(program, limits, options).run(std::move(all));
}

}  // namespace b17::lean
