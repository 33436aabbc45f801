#include "kernel.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstddef>
#include <map>
#include <utility>

#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "search.hpp"
#include "statement/statement.hpp"

namespace b17::lean {
namespace {

// `accepted.lean` holds all that were accepted, and each of the others has a file to itself.
void keep(const std::vector<Theorem>& theorems, const std::string& folder) {
  Script accepted;
  for (const Theorem& theorem : theorems) {
    if (!theorem.refusal) {
      theorem.add_to(accepted);
      continue;
    }
    Script alone;
    theorem.add_to(alone);
    write_atomically(fmt::format("{}/{}.lean", folder, theorem.name), alone.text());
  }
  write_atomically(folder + "/accepted.lean", accepted.text());
}

}  // namespace

LeanKernel::LeanKernel(const Options& options)
    : command_(options.text("command")),
      limits_{std::chrono::seconds(options.integer("timeout", 1, 86'400).value_or(300)),
              static_cast<std::size_t>(options.integer("memory", 1, 1 << 20).value_or(4096))
                  << 20U} {
  if (command_ && command_->find('/') != std::string::npos) command_ = options.path("command");
}

const Program& LeanKernel::program() {
  if (!program_) program_ = find_lean(command_);
  return *program_;
}

Report::StageDigest LeanKernel::identify() {
  return {info().name, program().version, sha256_of_file(program().path)};
}

std::vector<KernelVerdict> LeanKernel::check(const std::vector<const smt::Query*>& problems,
                                             const KernelOptions& options) {
  std::vector<KernelVerdict> verdicts(problems.size());
  std::vector<Theorem> theorems;
  std::map<std::string, std::size_t> by_statement;
  std::vector<std::pair<KernelVerdict*, std::size_t>> stated;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    try {
      const Statement statement = state(*problems[i]);
      const auto [entry, is_new] = by_statement.try_emplace(statement.text, theorems.size());
      if (is_new) {
        theorems.push_back({.name = "goal_" + sha256(entry->first).substr(0, 16),
                            .statement = entry->first,
                            .tactics = tactics_for(*problems[i], statement)});
      }
      stated.emplace_back(&verdicts[i], entry->second);
    } catch (const Unstatable& error) {
      verdicts[i].reason = fmt::format("it is not put to Lean, since {}", error.what());
    }
  }
  // A folder that can't be written should be refused before minutes are spent.
  if (options.keep_folder) keep({}, *options.keep_folder);
  prove(theorems, program(), limits_, options);
  if (options.keep_folder) keep(theorems, *options.keep_folder);
  for (const auto& [verdict, at] : stated) {
    *verdict = {!theorems[at].refusal, theorems[at].name, theorems[at].refusal.value_or("")};
  }
  return verdicts;
}

}  // namespace b17::lean
