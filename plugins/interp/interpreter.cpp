#include "interpreter.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/support/text.hpp"
#include "command/arguments.hpp"
#include "command/endings.hpp"
#include "constructs/sets.hpp"

namespace b17::interp {
namespace {

// Enough for a `seq-build` of a million elements, the way to write a large input.
constexpr std::uint64_t kArgumentSteps = 10'000'000;

bool is_read_at_exit(Term clause) {
  while (clause && clause.kind() != Kind::Ensures) clause = clause.parent();
  return static_cast<bool>(clause);
}

// How `work` ended, unless it came to its end.
template <typename Work>
std::optional<Stop> until_stopped(const Item& item, Work work) {
  try {
    work();
    return std::nullopt;
  } catch (Stop& stop) {
    return std::move(stop);
  } catch (const std::bad_alloc&) {
    return Stop{Outcome::Limit, {.node = item.declaration}, "memory"};
  }
}

}  // namespace

Interpreter::Interpreter(Pipeline& pipeline, ModulePtr module, std::size_t max_bytes)
    : pipeline_(pipeline),
      module_(std::move(module)),
      max_bytes_(max_bytes),
      compiler_(*module_),
      importer_(compiler_.types()),
      host_(*module_),
      machine_(max_bytes, module_->tree().spelling()) {
  machine_.host = &host_;
  for (const Item& item : module_->items()) {
    if (!item.counts_steps || item.is_std()) continue;
    has_bounds_ = true;
    walk(item.def ? item.def : item.declaration,
         [&](Term term) { reads_steps_ = reads_steps_ || term.kind() == Kind::Steps; });
  }
}

void Interpreter::bind(Frame& frame, const Item& item,
                       const std::vector<const Variable*>& variables, const Values& values) {
  if (values.size() != variables.size()) {
    throw Fault(fmt::format("the interpreter was given {} for {}", count_of(values.size(), "value"),
                            count_of(variables.size(), "variable")));
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Variable& variable = *variables[at];
    const Type type = run_type(*module_, item, variable.type);
    std::optional<Cell> cell = importer_.import_value(values[at], type);
    if (!cell) {
      refuse_argument(*module_, variable, type, print(values[at]), "is not of that type");
    }
    const bool is_stream = stand_in(*module_, variable.type) != variable.type;
    frame[variable.slot] = is_stream ? host_.from_stand_in(*cell) : std::move(*cell);
  }
}

// A `&mut` parameter whose final value is not given is unknown. So is a stream, since a stand-in
// does not tell what its handle has been through.
void Interpreter::bind_outputs(Frame& frame, const Item& item, const Values& outputs) {
  std::vector<const Variable*> variables = outputs_of(item);
  for (const Variable* variable : variables) frame[variable->slot] = {};
  if (outputs.size() == item.results.size()) variables = item.results;
  if (!outputs.empty()) bind(frame, item, variables, outputs);
  for (const Variable* variable : variables) {
    if (stand_in(*module_, variable->type) != variable->type) frame[variable->slot] = {};
  }
}

// No run starts with what another worked out, so its steps depend on its arguments alone.
void Interpreter::start(const RunOptions& options) {
  finish_run();
  machine_.start(options);
  machine_.meter = {.is_on = options.count_cost || (options.check && has_bounds_),
                    .keeps_unused = options.check && options.check_defs && reads_steps_};
}

void Interpreter::finish_run() {
  machine_.memo.clear();
  compiler_.forget_constants();
  loss_ = host_.close_all();
}

bool Interpreter::can_pass_values(const Item& item) {
  return !compiler_.routine(item).passes_handles() || has_plain_values(*module_, item);
}

Value Interpreter::export_output(const Cell& cell, Type type) const {
  const Type fake = stand_in(*module_, type);
  return export_value(fake == type ? cell : host_.to_stand_in(cell, fake));
}

Values Interpreter::execute(Routine& routine, Frame& frame) {
  const Item& item = routine.item();
  const Term node = item.declaration;
  Values results;
  machine_.enter(node, frame.cells(), true, [&] {
    if (machine_.checking) {
      entry_checks_.try_emplace(&item, routine, node, nullptr)
          .first->second.check(machine_, nullptr);
    }
    if (item.kind == Kind::GhostFn) {
      const Cell result = listed(machine_, node, routine.evaluate(machine_));
      if (!result.is_unknown()) results.push_back(export_output(result, item.result_type));
    } else if (run_all(routine.body(), machine_) != Flow::Returned) {
      ExitCheck(routine, node).check(machine_);
    }
  });
  if (item.kind != Kind::Spec) return results;
  for (const Variable* each : outputs_of(item)) {
    results.push_back(export_output(frame[each->slot], each->type));
  }
  return results;
}

Trace Interpreter::run(const Item& item, const Values& arguments, const RunOptions& options) {
  Trace trace = observe(item, options, [&](Frame& frame) {
    if (!can_pass_values(item)) Machine::limit(item.declaration, "io");
    bind(frame, item, item.parameters, arguments);
  });
  const bool has_exit = trace.outcome == Outcome::Ok || trace.outcome == Outcome::Panic;
  if (options.count_cost && item.cost && has_exit) {
    trace.cost_bound = bound_of(item, arguments, trace.results, options);
  }
  return trace;
}

int Interpreter::run_main(const Item& main, const std::vector<std::string>& arguments,
                          const RunOptions& options) {
  for (const Item* callee : called_externs(main)) {
    if (io_name(*callee).empty()) refuse_extern(*callee);
  }
  // The program gets copies, which it may close.
  const auto copy_of = [](int stream) {
    Descriptor copy(::fcntl(stream, F_DUPFD_CLOEXEC, 0));
    if (!copy) fail_with_errno("pass on", "the standard streams");
    return copy;
  };
  const Trace trace = observe(main, options, [&](Frame& frame) {
    frame[0] = Cell::compound(Tag::Sequence, arguments.size());
    for (const std::string& argument : arguments) frame[0].append(bytes_cell(argument));
    frame[1] =
        host_.add_reader(std::make_unique<Input>(copy_of(STDIN_FILENO)), host_.stream("Stdin"));
    frame[2] =
        host_.add_writer(std::make_unique<Output>(copy_of(STDOUT_FILENO), Output::Role::Stdout),
                         host_.stream("Stdout"));
    frame[3] =
        host_.add_writer(std::make_unique<Output>(copy_of(STDERR_FILENO), Output::Role::Stderr),
                         host_.stream("Stderr"));
  });
  return conclude_main(trace, loss_, options);
}

Trace Interpreter::observe(const Item& item, const RunOptions& options,
                           const std::function<void(Frame&)>& bind_arguments) {
  start(options);
  machine_.checking = options.check || (item.kind != Kind::Spec && !item.is_pure);
  if (options.record_evaluated) {
    for (const auto& site : compiler_.sites()) site->decided = false;
  }
  Trace trace;
  auto stop = until_stopped(item, [&] {
    Routine& routine = compiler_.routine(item);
    Frame frame(machine_, item.declaration, routine);
    bind_arguments(frame);
    trace.results = execute(routine, frame);
  });
  if (options.count_cost) trace.cost = static_cast<std::int64_t>(machine_.meter.taken);
  if (stop) {
    if (stop->overrun) std::tie(trace.cost, trace.cost_bound) = *stop->overrun;
    trace.outcome = stop->outcome;
    trace.failure = stop->site.check();
    trace.detail = std::move(stop->detail);
  }
  finish_run();
  trace.steps = machine_.steps();
  trace.printed = std::move(machine_.printed);
  for (const Site* site : machine_.unchecked()) trace.unchecked.push_back(site->check());
  if (options.record_evaluated) {
    for (const auto& site : compiler_.sites()) {
      if (site->decided) trace.evaluated.push_back(site->check());
    }
  }
  return trace;
}

bool Interpreter::in_contract(const Item& item, const Values& arguments, const Values* outputs,
                              RunOptions options, const std::function<void(Routine&)>& work) {
  if (!can_pass_values(item)) return false;
  options.check = true;
  start(options);
  Routine& routine = compiler_.routine(item);
  const auto stop = until_stopped(item, [&] {
    Frame frame(machine_, item.declaration, routine);
    bind(frame, item, item.parameters, arguments);
    routine.remember_entry(frame.cells());
    if (outputs != nullptr) bind_outputs(frame, item, *outputs);
    machine_.enter(item.declaration, frame.cells(), true, [&] { work(routine); });
  });
  finish_run();
  return !stop;
}

// Apart from the run, so that it takes none of the run's fuel and can't change how the run ends.
std::optional<Integer> Interpreter::bound_of(const Item& item, const Values& arguments,
                                             const Values& outputs, const RunOptions& options) {
  Cell bound;
  in_contract(item, arguments, outputs_of(item).empty() ? nullptr : &outputs, options,
              [&](Routine& routine) { bound = routine.ghost(item.cost).value(machine_); });
  return bound.is_unknown() ? std::nullopt : std::optional(bound.number());
}

Truth Interpreter::all_hold(const Item& item, std::span<const Term> clauses,
                            const Values& arguments, const Values& results,
                            const RunOptions& options) {
  Truth all = Truth::True;
  const auto evaluate = [&](Routine& routine) {
    for (const Term clause : clauses) {
      const Truth truth = truth_of(routine.ghost(clause).value(machine_));
      if (truth != Truth::True) all = truth;
      if (all == Truth::False) return;
    }
  };
  const Values* outputs = std::ranges::any_of(clauses, is_read_at_exit) ? &results : nullptr;
  return in_contract(item, arguments, outputs, options, evaluate) ? all : Truth::Unknown;
}

Truth Interpreter::admits(const Item& item, const Values& arguments, const RunOptions& options) {
  return all_hold(item, item.preconditions, arguments, {}, options);
}

Truth Interpreter::holds(const Item& item, Term clause, const Values& arguments,
                         const Values& results, const RunOptions& options) {
  return all_hold(item, {&clause, 1}, arguments, results, options);
}

Value Interpreter::read_argument(const Variable& parameter, std::string_view text) {
  const auto evaluate = [&](const ModulePtr& variant, const Item& function) {
    return Interpreter(pipeline_, variant, max_bytes_)
        .run(function, {}, {.max_steps = kArgumentSteps});
  };
  const auto has_it = [&](const Item& item) {
    return std::ranges::count(item.parameters, &parameter) > 0;
  };
  const auto owner = std::ranges::find_if(module_->items(), has_it);
  const Type type =
      owner == module_->items().end() ? parameter.type : run_type(*module_, *owner, parameter.type);
  return ArgumentReader{pipeline_, *module_, compiler_.types(), evaluate, parameter, type, text}
      .read();
}

}  // namespace b17::interp
