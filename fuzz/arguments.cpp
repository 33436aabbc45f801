// Any text gets a value that fits its parameter, or a refusal that names the parameter.
// An input's first byte picks the parameter, `a` being the first, and the rest is the argument.
#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/stages/running.hpp"
#include "mutator.hpp"
#include "promises.hpp"
#include "targets.hpp"

namespace b17::fuzz {
namespace {

constexpr std::string_view kTakers = R"((module takers
  (header (purpose "Take each kind of argument.") (invariants "None.") (failures "None."))
  (data list (t) (nil) (cons (head t) (tail (list t))))
  (data bag () (empty) (full (items (vec i64)) (open bool)))
  (ghost-fn count_to ((n int)) (list i64) (decreases n)
    (body (if (<= n 0) (nil) (cons 1 (count_to (- n 1))))))
  (spec accept
    (params (a i64) (b bool) (c (vec i64)) (d (ref (slice bool))) (e (vec (vec i64)))
            (f (tuple i64 bool)) (g (option (vec i64))) (h (list i64)) (i bag))
    (returns) (effects))))";

// A longer value may be too deep to be written as a term, and is slow to read.
constexpr std::size_t kLongestReread = 600;

class ArgumentTrial {
 public:
  explicit ArgumentTrial(Pipeline& pipeline) {
    const Checked checked =
        check_target(pipeline, {.source = make_source("takers", std::string(kTakers))});
    if (!checked.module) throw Fault(print(checked.diagnostics.front()));
    module_ = checked.module;
    program_ = pipeline.get<Evaluator>().load(module_);
  }

  bool operator()(std::string_view input) const {
    if (input.empty()) return false;
    const auto& parameters = module_->find("accept")->parameters;
    const Variable& parameter =
        *parameters[static_cast<unsigned char>(input.front() - 'a') % parameters.size()];
    const std::optional<Value> value = read(parameter, input.substr(1));
    if (!value) return false;
    const std::string printed = print(*value);
    if (printed.size() > kLongestReread) return true;
    demand(read(parameter, printed) == value, "a printed value reads as the same value");
    // A literal is read directly, and anything else goes through the checker and the interpreter.
    const auto computed = read(parameter, fmt::format("(if true {0} {0})", printed));
    demand(!computed || computed == value, "a literal and its evaluation agree");
    return true;
  }

 private:
  std::optional<Value> read(const Variable& parameter, std::string_view text) const {
    try {
      return program_->read_argument(parameter, text);
    } catch (const UsageError& refusal) {
      const std::string opening = fmt::format("parameter `{}` has type", parameter.name);
      if (!std::string_view(refusal.what()).starts_with(opening)) throw;
      return std::nullopt;
    }
  }

  ModulePtr module_;
  std::shared_ptr<CheckedProgram> program_;
};

}  // namespace

FuzzTarget arguments_target(Pipeline& pipeline) {
  const auto mutate = [&parser = pipeline.get<Parser>()](
                          std::string_view input, std::string_view donor, SplitMix64& random) {
    const auto parse = [&](std::string_view bytes) -> TreePtr {
      if (bytes.empty()) return nullptr;
      const SourcePtr source = make_source("input", std::string(bytes.substr(1)));
      return parser.parse_expression(source, Subset::One).tree;
    };
    const TreePtr tree = parse(input);
    return tree ? input.front() + mutate_tree(*tree, parse(donor).get(), random) : std::string();
  };
  return {
      .run = ArgumentTrial(pipeline), .mutate = mutate, .blind_percent = 25, .refused_percent = 2};
}

}  // namespace b17::fuzz
