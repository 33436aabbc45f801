// A solver with the fault that its `fault` option names. Where that doesn't strike, it says
// `proved`.
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "b17/plugin.hpp"
#include "b17/stages/proving.hpp"

namespace {

using b17::smt::Answer;
using b17::smt::Status;

class PlantedSolver : public b17::Solver {
 public:
  explicit PlantedSolver(const b17::Options& options)
      : fault_(options.text("fault").value_or("")),
        only_on_(options.integer("only_on", 0, 1'000'000)),
        log_(options.path("log")) {}

  std::string version() const override { return "Planted 1"; }
  std::string fingerprint() const override { return "planted"; }
  std::string sha256() const override { return "0"; }
  std::vector<b17::Rung> rungs() const override { return {{"low", 100}, {"high", 1000}}; }

  Answer solve(const b17::smt::Query& query, const b17::smt::Attempt& attempt) override {
    if (log_) std::ofstream(*log_, std::ios::app) << attempt.rung << '\n';
    const bool is_plain_false = query.formulas.op(query.claim) == b17::smt::Op::False;
    if (fault_ == "lie") return {.status = Status::Proved};
    if (is_plain_false || fault_ == "give-up") return {.status = Status::GaveUp, .units = 1};
    if (only_on_ && !mentions(query, *only_on_)) return {.status = Status::Proved, .units = 1};
    if (fault_ == "odd-seeds" && attempt.seed % 2 == 1) return {.status = Status::GaveUp};
    if (fault_ == "costly") return {.status = Status::Proved, .units = 51};
    if (fault_ == "high-only" && attempt.rung == 0) return {.status = Status::GaveUp};
    if (fault_ == "hungry" && attempt.rung == 0) return {.status = Status::GaveUp};
    if (fault_ == "hungry" && attempt.budget != 0) return {.status = Status::OutOfBudget};
    if (fault_ == "bottomless")
      return {.status = attempt.rung == 0 ? Status::GaveUp : Status::OutOfBudget};
    if (fault_ == "exit-on-retrial" && mentions(query, 1)) return {.status = Status::GaveUp};
    if (fault_ == "exit-on-retrial" && lost_a_fact(query)) _exit(7);
    if (fault_ == "garbage") return {.status = static_cast<Status>(99)};
    if (fault_ == "chatter") std::puts("planted chatter");
    std::fflush(stdout);
    if (fault_ == "exit") _exit(7);
    if (fault_ == "throw") throw std::runtime_error("planted\nexception");
    while (fault_ == "hang") pause();
    for (std::vector<std::string> hoard; fault_ == "hog";) hoard.emplace_back(1U << 20U, 'x');
    return {.status = Status::Proved, .units = 1};
  }

 private:
  static bool lost_a_fact(const b17::smt::Query& query) {
    return std::ranges::any_of(query.assumptions, [&](b17::smt::Expr fact) {
      return query.formulas.op(fact) == b17::smt::Op::True;
    });
  }

  static bool mentions(const b17::smt::Query& query, std::int64_t number) {
    for (const b17::smt::Expr operand : query.formulas.operands(query.claim)) {
      const bool is_number = query.formulas.op(operand) == b17::smt::Op::Number;
      if (is_number && query.formulas.number_of(operand) == number) return true;
    }
    return false;
  }

  std::string fault_;
  std::optional<std::int64_t> only_on_;  // a number that the claim compares with
  std::optional<std::string> log_;       // a file that gets each call's rung
};

void install(b17::Registry& registry) {
  registry.provide<b17::Solver>(std::make_shared<PlantedSolver>(registry.options()));
}

}  // namespace

B17_PLUGIN(install, .name = "planted-solver", .summary = "A solver with a chosen fault",
           .provides = "solver", .options = "fault only_on log")
