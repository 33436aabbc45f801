// The roles that run programs, and that find inputs for them.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/module.hpp"
#include "b17/stage.hpp"
#include "b17/trace.hpp"

namespace b17 {

// An executor that compiles heeds only `cancel` and `real_io`.
struct RunOptions {
  bool check = false;  // contracts, invariants, measures and ghost code
  bool record_evaluated = false;
  std::uint64_t max_steps = 1'000'000;
  std::uint32_t max_depth = 1'000;
  const std::atomic<bool>* cancel = nullptr;  // once true, the run throws Cancelled
  // Work on a binder that its guard leaves unbounded, instead of giving unknown at once: look
  // through ghost-fns for its values, and try small witnesses. What is decided is still certain.
  bool explore = false;
  // These two only tighten the executor's own limits: on the bytes that a run holds, and on the
  // elements that its operations on whole collections read or make.
  std::optional<std::uint64_t> max_bytes;
  std::optional<std::uint64_t> max_work;
  // Whether std.io may reach files, sockets and the clock. If not, a run that would ends in the
  // limit `io`. Only a user who asks for this very run should get it.
  bool real_io = false;
  // If not, a checked run tests only the `requires` of a def that it reaches. So a claim that
  // applies a def is decided by what the code does, whatever the def promises.
  bool check_defs = true;
  bool count_cost = false;  // count the steps that a `cost` clause bounds, into Trace::cost
};

// A module made ready to run, many times over. One thread uses it at a time.
class Program {
 public:
  virtual ~Program() = default;
  // Runs a spec's def on arguments that fit its parameters. Throws UsageError on reaching a spec
  // with no def.
  virtual Trace run(const Item& item, const Values& arguments, const RunOptions& options) = 0;
};

class Executor : public Stage {
 public:
  static constexpr std::string_view kRole = "executor";
  // What `--backend` calls it.
  virtual std::string backend_name() const = 0;
  virtual std::unique_ptr<Program> load(const ModulePtr& module) = 0;
  // As `load`, but it reuses no build that someone else who ran as this user could have left.
  virtual std::unique_ptr<Program> load_afresh(const ModulePtr& module) { return load(module); }
  // What a sentence calls the code that it runs, after "the" or "in".
  virtual std::string code_name() const { return backend_name() + " code"; }
  // Runs `main` on this process's standard streams, and gives its exit code. A trace that is not
  // `ok` is told on standard error.
  virtual int run_main(const ModulePtr& /*module*/, const Item& /*main*/,
                       const std::vector<std::string>& /*arguments*/,
                       const RunOptions& /*options*/) {
    throw UsageError("the backend `" + backend_name() + "` can't run a `main`; choose another");
  }
};

// Unknown also covers a fault or a limit on the way.
enum class Truth : std::uint8_t { False, True, Unknown };

// A program whose ghost code runs too. A checked `run` also takes a lemma or a ghost-fn.
class CheckedProgram : public Program {
 public:
  // All of an item's `requires`.
  virtual Truth admits(const Item& item, const Values& arguments, const RunOptions& options) = 0;
  // A bool expression of an item's contract, under these parameters and results.
  virtual Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
                      const RunOptions& options) = 0;
  // An argument written as a closed ghost expression. Throws UsageError, naming the parameter and
  // its type, if it is none or doesn't fit.
  virtual Value read_argument(const Variable& parameter, std::string_view text) = 0;
};

class Evaluator : public Stage {
 public:
  static constexpr std::string_view kRole = "evaluator";
  virtual std::unique_ptr<CheckedProgram> load(const ModulePtr& module) = 0;
};

struct InputRequest {
  std::size_t count = 100;
  std::size_t max_draws = 10'000;
  std::optional<std::uint64_t> seed;  // by default, from the spec hash
  std::size_t size = 0;               // the length to aim for; 0 draws as the seeded tests do
  bool search = true;                 // when plain draws give too few, go on by guided generation
  bool solve = true;  // and then by bounded solving, which asks the pipeline's verifier
  // If set, it sees each input once, in order, and one that it refuses doesn't count. The seeded
  // tests run the def here, and refuse an input on which it meets a limit.
  std::function<bool(const Values&)> keep;
};

// A run of a def, with its steps counted.
struct CountedRun {
  Values input;
  Integer steps;
  Integer bound;          // the value of its `cost`
  std::size_t scale = 0;  // the length that the input was made to have
};

class InputSource : public Stage {
 public:
  static constexpr std::string_view kRole = "inputs";
  // Arguments on which the item's `requires` holds; the same ones for the same request.
  virtual std::vector<Values> inputs(const ModulePtr& module, const Item& item,
                                     CheckedProgram& program, const InputRequest& request) = 0;
  // `count` rows of values of these types, drawn with no regard to any contract.
  virtual std::vector<Values> draw(const Module& module, const std::vector<Type>& types,
                                   std::size_t count, std::uint64_t seed) const = 0;
  // The smallest value of a type; nothing for a set, a map or a multiset.
  virtual std::optional<Value> smallest(const Module& module, Type type) const = 0;
  // Values of the type that are one small edit away; with `smaller`, only the simpler ones.
  virtual std::vector<Value> neighbours(const Module& module, Type type, const Value& value,
                                        bool smaller) const = 0;
  // For ever larger inputs of a def with a `cost`, the run that comes nearest to it, until one
  // passes it or the runs have used up `fuel`.
  virtual std::vector<CountedRun> costliest(const ModulePtr& /*module*/, const Item& /*item*/,
                                            CheckedProgram& /*program*/, std::uint64_t /*fuel*/) {
    return {};
  }
};

}  // namespace b17
