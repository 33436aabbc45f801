#include "diagnosis/runner.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "b17/errors.hpp"

namespace b17::verifier {

Check check_of(const GoalSite& site) {
  return {site.family, node_id(site.node), site.clause ? node_id(site.clause) : std::string()};
}

bool is_fault(const Trace& trace) {
  return trace.outcome == Outcome::Err || trace.outcome == Outcome::Contract;
}

Runner::Runner(Session& session, ModulePtr module)
    : session_(session), module_(std::move(module)) {}

CheckedProgram* Runner::program() {
  if (!program_) {
    if (auto* evaluator = session_.pipeline.find<Evaluator>()) program_ = evaluator->load(module_);
  }
  return program_.get();
}

bool Runner::takes_values(const Item& item) {
  const InputSource* values = source();
  return values != nullptr && std::ranges::all_of(item.parameters, [&](const Variable* parameter) {
           return values->smallest(*module_, parameter->type).has_value();
         });
}

std::vector<Values> Runner::inputs(const Item& item, const InputRequest& request) {
  if (program() == nullptr || !takes_values(item)) return {};
  return source()->inputs(module_, item, *program_, request);
}

std::optional<Trace> Runner::run(const Item& item, const Values& arguments, RunOptions options) {
  if (program() == nullptr) return std::nullopt;
  options.cancel = session_.request.solving.cancel;
  try {
    return program_->run(item, arguments, options);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

Truth Runner::admits(const Item& item, const Values& arguments, RunOptions options) {
  options.cancel = session_.request.solving.cancel;
  return program() == nullptr ? Truth::Unknown : program_->admits(item, arguments, options);
}

Truth Runner::holds(const Item& item, Term clause, const Values& arguments, const Values& results,
                    RunOptions options) {
  options.cancel = session_.request.solving.cancel;
  if (program() == nullptr) return Truth::Unknown;
  return program_->holds(item, clause, arguments, results, options);
}

}  // namespace b17::verifier
