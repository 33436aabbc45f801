#include "command/endings.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "b17/kit/outside.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/descriptor.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17::interp {
namespace {

std::string all_but_outcome(const Trace& trace, const RunOptions& options) {
  std::string text = print(Trace{.printed = trace.printed, .unchecked = trace.unchecked});
  text.resize(text.size() - print(Trace()).size());
  if (options.count_cost && trace.cost) text += fmt::format("steps {}\n", trace.cost->str());
  return text;
}

}  // namespace

std::string trace_text(const Module& module, const Item& item, const Trace& trace,
                       const RunOptions& options) {
  const bool is_infix = module.tree().spelling() == Spelling::Infix;
  return all_but_outcome(trace, options) +
         (is_infix ? show_outcome(module, item, trace) : outcome_line(trace)) + '\n';
}

void explain_limit(const Trace& trace, const RunOptions& options) {
  if (trace.outcome != Outcome::Limit) return;
  const std::string& limit = trace.detail;
  if (limit == "steps" || limit == "work") {
    log_info(fmt::format("the run may take {}; allow more with --fuel N",
                         count_of(options.max_steps, "step")));
  } else if (limit == "depth") {
    log_info(fmt::format("the run may nest {}; allow more with --depth N",
                         count_of(options.max_depth, "call")));
  } else if (limit == "memory") {
    log_info("allow more memory with `{use: interp, with: {memory_mb: N}}` in the pipeline");
  }
}

int conclude_main(const Trace& trace, int loss, const RunOptions& options) {
  if (trace.outcome != Outcome::Ok) {
    write_fully(STDERR_FILENO, all_but_outcome(trace, options) + outcome_line(trace) + '\n');
    explain_limit(trace, options);
    return kStoppedMain;
  }
  write_fully(STDERR_FILENO, all_but_outcome(trace, options));
  const auto code = static_cast<int>(trace.results.front().as_integer().to_i64());
  if (code != 0 || loss == 0) return code;
  // Whoever closed the pipe wants no more, nor any complaint.
  if (loss != EPIPE) {
    write_fully(STDERR_FILENO,
                fmt::format("error: output was lost: {}\n", std::generic_category().message(loss)));
  }
  return 1;
}

}  // namespace b17::interp
