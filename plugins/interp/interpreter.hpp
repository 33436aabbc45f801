// A module loaded into the interpreter.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "compiler.hpp"
#include "host/host.hpp"
#include "machine/contracts.hpp"
#include "values/exchange.hpp"

namespace b17::interp {

class Interpreter final : public CheckedProgram {
 public:
  // The pipeline's parser and checker read arguments. A run may hold `max_bytes`.
  Interpreter(Pipeline& pipeline, ModulePtr module, std::size_t max_bytes);

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override;
  Truth admits(const Item& item, const Values& arguments, const RunOptions& options) override;
  Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
              const RunOptions& options) override;
  Value read_argument(const Variable& parameter, std::string_view text) override;
  // As Executor::run_main.
  int run_main(const Item& main, const std::vector<std::string>& arguments,
               const RunOptions& options);

 private:
  void bind(Frame& frame, const Item& item, const std::vector<const Variable*>& variables,
            const Values& values);
  void bind_outputs(Frame& frame, const Item& item, const Values& outputs);
  void start(const RunOptions& options);
  void finish_run();
  // `bind_arguments` fills the parameters of the frame that it is given.
  Trace observe(const Item& item, const RunOptions& options,
                const std::function<void(Frame&)>& bind_arguments);
  Values execute(Routine& routine, Frame& frame);
  Value export_output(const Cell& cell, Type type) const;
  bool can_pass_values(const Item& item);
  // Does `work` in a frame with these arguments, and with these outputs if they are given. Says
  // whether it came to its end.
  bool in_contract(const Item& item, const Values& arguments, const Values* outputs,
                   RunOptions options, const std::function<void(Routine&)>& work);
  std::optional<Integer> bound_of(const Item& item, const Values& arguments, const Values& outputs,
                                  const RunOptions& options);
  Truth all_hold(const Item& item, std::span<const Term> clauses, const Values& arguments,
                 const Values& results, const RunOptions& options);

  Pipeline& pipeline_;
  ModulePtr module_;
  std::size_t max_bytes_;
  bool has_bounds_ = false;   // outside the standard library, which is never tested
  bool reads_steps_ = false;  // likewise
  Compiler compiler_;
  Importer importer_;
  Host host_;
  Errno loss_ = 0;  // of output, in the latest run
  Machine machine_;
  std::unordered_map<const Item*, EntryCheck> entry_checks_;
};

}  // namespace b17::interp
