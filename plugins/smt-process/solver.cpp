#include "solver.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <system_error>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "exchange.hpp"

namespace b17::smt_process {
namespace {

// The first line that the program prints about itself, or else its file name.
std::string ask_version(const Recipe& recipe) {
  ProcessRequest request{.command = recipe.version_arguments,
                         .timeout = std::chrono::seconds(10),
                         .max_output = std::size_t{1} << 16U};
  request.command.insert(request.command.begin(), recipe.program);
  if (!recipe.version_arguments.empty()) {
    const ProcessResult result = run_process(request);
    const std::vector<std::string> lines = split(result.out, '\n');
    if (result.exit_code == 0 && !lines.empty()) {
      std::string line = shorten(trim(lines.front()), 80);
      std::erase_if(line, [](unsigned char byte) { return byte < ' ' || byte > '~'; });
      return line;
    }
  }
  return std::filesystem::path(recipe.program).filename();
}

}  // namespace

std::string ProcessSolver::version() const {
  std::call_once(asked_version_, [&] { version_ = ask_version(recipe_); });
  return version_;
}

// The program may be only a wrapper or an interpreter, so its version and the files among its
// arguments count too.
std::string ProcessSolver::fingerprint() const {
  std::vector<std::string> parts = {file_fingerprint(recipe_.program), version()};
  for (const std::string& argument : recipe_.arguments) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(argument, ignored)) {
      parts.push_back(file_fingerprint(argument));
    }
  }
  return b17::sha256(join(parts, "\n"));
}

std::string ProcessSolver::sha256() const { return sha256_of_file(recipe_.program); }

std::vector<Rung> ProcessSolver::rungs() const {
  std::vector<Rung> rungs(recipe_.steps.size());
  std::ranges::transform(recipe_.steps, rungs.begin(), &Step::rung);
  return rungs;
}

smt::Answer ProcessSolver::solve(const smt::Query& query, const smt::Attempt& attempt) {
  const Exchange exchange(recipe_, query, attempt);
  try {
    return exchange.read(run_process(exchange.request()));
  } catch (const UsageError& error) {
    return {.status = smt::Status::Error, .detail = error.what()};
  }
}

}  // namespace b17::smt_process
