#include "diagnosis/runner.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "cache/mentions.hpp"

namespace b17::verifier {
namespace {

// The host runs these itself, so they get less than a worker does.
constexpr std::uint64_t kMostBytes = std::uint64_t{256} << 20U;
// An input source may ask about a `requires` thousands of times.
constexpr std::uint64_t kMostWorkToAdmit = 100'000;
// At quick effort, and for the first few tests, a `requires` that takes more steps than this counts
// as undecided.
constexpr std::uint64_t kQuickStepsToAdmit = 5'000;

// Every run obeys the request's cancellation and the host's limits, whoever starts it.
class LimitedProgram final : public CheckedProgram {
 public:
  LimitedProgram(std::shared_ptr<CheckedProgram> program, const std::atomic<bool>* cancel,
                 Effort effort)
      : program_(std::move(program)), cancel_(cancel), is_quick_(effort == Effort::Quick) {}

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override {
    return program_->run(item, arguments, limited(options));
  }
  Truth admits(const Item& item, const Values& arguments, const RunOptions& options) override {
    return program_->admits(item, arguments, limited_to_admit(options));
  }
  Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
              const RunOptions& options) override {
    return program_->holds(item, clause, arguments, results, limited_to_admit(options));
  }
  Value read_argument(const Variable& parameter, std::string_view text) override {
    return program_->read_argument(parameter, text);
  }

 private:
  RunOptions limited(RunOptions options) const {
    if (cancel_ != nullptr && cancel_->load()) throw Cancelled();
    options.cancel = cancel_;
    options.max_bytes = std::min(kMostBytes, options.max_bytes.value_or(kMostBytes));
    return options;
  }
  RunOptions limited_to_admit(RunOptions options) const {
    options.max_work = options.max_work.value_or(kMostWorkToAdmit);
    if (is_quick_) options.max_steps = std::min(options.max_steps, kQuickStepsToAdmit);
    return limited(options);
  }

  std::shared_ptr<CheckedProgram> program_;
  const std::atomic<bool>* cancel_;
  bool is_quick_;
};

}  // namespace

Check check_of(const GoalSite& site) {
  return {site.family, node_id(site.node), site.clause ? node_id(site.clause) : std::string()};
}

bool is_fault(const Trace& trace) {
  return trace.outcome == Outcome::Err || trace.outcome == Outcome::Contract;
}

Runner& Runner::alone() {
  if (!alone_) alone_ = std::make_unique<Runner>(session_, Subject{subject_.alone()});
  return *alone_;
}

std::pair<const Module*, const Item*> Runner::as_written(const Item& item) {
  if (!subject_.member || tree().subset() != Subset::Two) return {&module(), &item};
  const Module& own = alone().module();
  return {&own, own.find(name_in(tree(), item))};
}

std::vector<std::string> Runner::argument_texts(const Item& item, const Values& input) {
  const auto [home, twin] = as_written(item);
  const std::vector<Type> types = run_types(*home, *twin, twin->parameters);
  std::vector<std::string> texts;
  texts.reserve(input.size());
  for (std::size_t i = 0; i < input.size(); ++i)
    texts.push_back(show(*home, types[i], input[i], kLongestValueText));
  return texts;
}

std::string Runner::short_outcome_line(const Item& item, const Trace& trace) {
  if (trace.outcome != Outcome::Ok) return outcome_line(trace);
  const auto [home, twin] = as_written(item);
  const std::vector<Type> types = item.kind == Kind::GhostFn
                                      ? std::vector{run_type(*home, *twin, twin->result_type)}
                                      : run_types(*home, *twin, outputs_of(*twin));
  std::string line(outcome_name(trace.outcome));
  for (std::size_t i = 0; i < trace.results.size(); ++i)
    line += ' ' + show(*home, types.at(i), trace.results[i], kLongestValueText);
  return line;
}

Runner::Runner(Session& session, Subject subject)
    : session_(session), subject_(std::move(subject)) {}

CheckedProgram* Runner::program() {
  if (program_) return program_.get();
  if (auto* evaluator = session_.pipeline.find<Evaluator>()) {
    evaluated_ = evaluator->load(subject_.module);
    program_ = std::make_shared<LimitedProgram>(evaluated_, session_.request.solving.cancel,
                                                session_.request.effort);
  }
  return program_.get();
}

bool Runner::takes_values(const Item& item) {
  const InputSource* values = source();
  return values != nullptr && has_plain_values(module(), item) &&
         std::ranges::all_of(run_types(module(), item, item.parameters), [&](Type type) {
           return values->smallest(module(), type).has_value();
         });
}

std::vector<Values> Runner::inputs(const Item& item, const InputRequest& request) {
  if (program() == nullptr || !takes_values(item)) return {};
  if (request.search && inputs_depend_on_member(item)) {
    return alone().inputs(*alone().module().find(name_in(tree(), item)), request);
  }
  return source()->inputs(subject_.module, item, *program_, request);
}

std::vector<Values> Runner::cheap_inputs(const Item& item, const InputRequest& request) {
  if (program() == nullptr || !takes_values(item)) return {};
  LimitedProgram hurried(program_, session_.request.solving.cancel, Effort::Quick);
  return source()->inputs(subject_.module, item, hurried, request);
}

std::vector<CountedRun> Runner::costliest(const Item& item, std::uint64_t fuel) {
  if (program() == nullptr || !takes_values(item)) return {};
  // Its inputs are large, so their `requires` gets all the steps that it asks for.
  LimitedProgram patient(evaluated_, session_.request.solving.cancel, Effort::Full);
  return source()->costliest(subject_.module, item, patient, fuel);
}

// A source turns to the callers only if it finds nothing by itself.
bool Runner::inputs_depend_on_member(const Item& item) {
  if (!subject_.member || item.preconditions.empty()) return false;
  return inputs(item, {.count = 1, .search = false, .solve = false}).empty();
}

std::optional<Trace> Runner::run(const Item& item, const Values& arguments,
                                 const RunOptions& options) {
  if (program() == nullptr) return std::nullopt;
  try {
    return program_->run(item, arguments, options);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

Truth Runner::admits(const Item& item, const Values& arguments, const RunOptions& options) {
  return program() == nullptr ? Truth::Unknown : program_->admits(item, arguments, options);
}

Truth Runner::holds(const Item& item, Term clause, const Values& arguments, const Values& results,
                    const RunOptions& options) {
  if (program() == nullptr) return Truth::Unknown;
  return program_->holds(item, clause, arguments, results, options);
}

}  // namespace b17::verifier
