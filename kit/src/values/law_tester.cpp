#include "b17/kit/law_tester.hpp"

#include <utility>

namespace b17 {
namespace {

// The search for inputs chooses its own options, and must not pass over those that show a bug.
class UncheckedDefs final : public CheckedProgram {
 public:
  explicit UncheckedDefs(std::unique_ptr<CheckedProgram> program) : program_(std::move(program)) {}

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override {
    return program_->run(item, arguments, lenient(options));
  }
  Truth admits(const Item& item, const Values& arguments, const RunOptions& options) override {
    return program_->admits(item, arguments, lenient(options));
  }
  Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
              const RunOptions& options) override {
    return program_->holds(item, clause, arguments, results, lenient(options));
  }
  Value read_argument(const Variable& parameter, std::string_view text) override {
    return program_->read_argument(parameter, text);
  }

 private:
  static RunOptions lenient(RunOptions options) {
    options.check_defs = false;
    return options;
  }

  std::unique_ptr<CheckedProgram> program_;
};

}  // namespace

LawTester::LawTester(Pipeline& pipeline, ModulePtr module)
    : pipeline_(pipeline),
      module_(std::move(module)),
      program_(std::make_unique<UncheckedDefs>(pipeline.get<Evaluator>().load(module_))) {}

std::vector<Values> LawTester::inputs(const Item& law, const InputRequest& request) {
  return pipeline_.get<InputSource>().inputs(module_, law, *program_, request);
}

Value LawTester::read_argument(const Variable& parameter, std::string_view text) {
  return program_->read_argument(parameter, text);
}

LawTester::Result LawTester::test(const Item& law, const Values& arguments,
                                  std::uint64_t max_steps) {
  const RunOptions options{.max_steps = max_steps, .explore = true};
  Result result{.admitted = program_->admits(law, arguments, options)};
  if (result.admitted != Truth::True) return result;
  result.holds = Truth::True;
  for (const Term clause : law.postconditions) {
    const Truth truth = program_->holds(law, clause, arguments, {}, options);
    if (truth != Truth::True) result.holds = truth;
    if (truth != Truth::False) continue;
    result.broken = clause;
    break;
  }
  return result;
}

}  // namespace b17
