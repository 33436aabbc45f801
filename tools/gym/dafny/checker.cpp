#include "dafny/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "dafny/assembly.hpp"

namespace b17::gym::dafny {
namespace {

constexpr std::string_view kFile = "task.dfy";
constexpr std::string_view kSummary = "Dafny program verifier finished with ";
// Z3's units for each method: what b17c's last rung gives each goal.
constexpr int kBudget = 10'000'000;
constexpr int kExitRejected = 2;
constexpr int kExitUnproved = 4;

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Dafny's output, by kind of line.
struct Output {
  explicit Output(const std::string& text) {
    for (const std::string& raw : split(text, '\n')) {
      const std::string line(trim(raw));
      if (raw.starts_with(kFile) && mentions(line, ": Related ") && !messages.empty()) {
        messages.back() += line + "\n";
      } else if (raw.starts_with(kFile)) {
        messages.push_back(line + "\n");
      } else if (line.starts_with(kSummary)) {
        summary = line.substr(kSummary.size());
      } else if (mentions(line, "Prover error") && !mentions(line, "unknown parameter")) {
        // Dafny 2.3 sets a parameter that a newer Z3 lacks, which does no harm.
        prover_error = line;
      }
    }
  }

  bool says(std::string_view part) const {
    return std::ranges::any_of(messages, [&](const auto& each) { return mentions(each, part); });
  }

  // Whole messages, at least one, and a count of the rest.
  std::string feedback() const {
    std::vector<std::string> ordered = messages;
    std::ranges::stable_partition(
        ordered, [](const std::string& message) { return !mentions(message, "): Warning"); });
    constexpr std::size_t kRoomForCount = 50;
    std::string text;
    std::size_t rest = ordered.size();
    for (const std::string& message : ordered) {
      if (!text.empty() && text.size() + message.size() + kRoomForCount > kFeedbackChars) break;
      text += message;
      --rest;
    }
    return rest == 0 ? text
                     : fmt::format("{}+{} not shown\n", text, count_of(rest, "more message"));
  }

  std::vector<std::string> messages;
  std::string summary;
  std::string prover_error;
};

// Dafny 2 opens with `Dafny 2.3.0.10506`. Later ones give their number only when they are asked.
std::optional<std::string> version_number_in(const std::string& output) {
  const std::regex banner(R"((?:^|\n)(?:Dafny )?(\d+\.\d+[^\s]*))");
  const std::string opening = output.substr(0, 400);
  std::smatch match;
  if (!std::regex_search(opening, match, banner)) return std::nullopt;
  return match.str(1);
}

}  // namespace

Settings::Settings(const Options& options)
    : program(options.text("dafny").value_or("dafny")),
      timeout(options.integer("dafny_timeout", 1, 1'000'000).value_or(300)) {
  if (mentions(program, "/")) program = options.path("dafny").value_or(program);
}

std::string version(const Settings& settings) {
  const TemporaryFolder folder;
  // A Dafny that can't prove this would fail every reply.
  folder.write(kFile, "lemma Sound(x: int) ensures x + 0 == x {}\n");
  const auto ask = [&](std::vector<std::string> words) {
    words.insert(words.begin(), settings.program);
    return run_process(
        {.command = std::move(words), .folder = folder.path(), .timeout = std::chrono::minutes(5)});
  };
  const ProcessResult result = ask({"/compile:0", std::string(kFile)});
  std::optional<std::string> number = version_number_in(result.out);
  for (const char* flag : {"--version", "/version"}) {
    if (!number) number = version_number_in(ask({flag}).out);
  }
  // Flags, messages and the ways to assume a claim all differ in other versions.
  if (!number || !(*number + '.').starts_with("2.3.")) {
    throw UsageError(
        fmt::format("the Dafny tasks need Dafny 2.3, but `{}` {}; install Debian 12's `dafny`, or "
                    "name a 2.3 in the gym's `dafny` option",
                    settings.program, number ? "is version " + *number : "gives no version"));
  }
  if (read_verdict(result).stage != stage::kVerified) {
    throw UsageError(fmt::format("`{}` does not verify a trivial lemma as Dafny 2.3 does:\n{}",
                                 settings.program, shorten(result.out + result.err, 400)));
  }
  return std::string(trim(result.out.substr(0, result.out.find('\n'))));
}

Score read_verdict(const ProcessResult& result) {
  if (result.timed_out) return {"timeout", "Dafny did not finish in time.\n"};
  if (result.signal != 0 || result.output_cut) {
    return Score::fault(fmt::format("Dafny was ended by signal {}", result.signal));
  }
  const Output output(result.out);
  const std::string feedback = output.feedback();
  // A loop with no body is only a warning to Dafny, which then assumes that it ends as it says.
  if (output.says("must have a body") || output.says("has no body")) return {kAxiom, feedback};
  if (result.exit_code == kExitRejected && output.says("Error")) {
    return {stage::kRejected, feedback};
  }
  // With a newer Z3, running out still gives exit 0 and "0 errors".
  if (output.says("ut of resource") || mentions(output.summary, "out of resource")) {
    return {"out_of_resource", feedback};
  }
  if (output.says("imed out") || mentions(output.summary, "time out")) return {"timeout", feedback};
  if (!output.prover_error.empty() || output.summary.empty() || output.says("inconclusive")) {
    const std::string& shown = output.prover_error.empty() ? result.err : output.prover_error;
    return Score::fault(fmt::format("Dafny gave no verdict, and exit code {}: {}", result.exit_code,
                                    shorten(trim(shown.empty() ? result.out : shown), 400)));
  }
  if (result.exit_code == kExitUnproved) return {stage::kProofFailed, feedback};
  const bool only_warnings = std::ranges::all_of(
      output.messages, [](const std::string& message) { return mentions(message, "): Warning"); });
  if (result.exit_code == 0 && only_warnings && output.summary.ends_with(" verified, 0 errors") &&
      !output.summary.starts_with("0 ")) {
    return {stage::kVerified, ""};
  }
  return {fmt::format("dafny_exit_{}", result.exit_code), feedback + output.summary + "\n"};
}

Score check_reply(const Settings& settings, std::string_view contract, std::string_view code) {
  Score assembled = assemble(contract, code);
  if (!assembled.program) return assembled;
  const TemporaryFolder folder;
  folder.write(kFile, *assembled.program);
  Score score = read_verdict(run_process(
      {.command = {settings.program, "/nologo", "/compile:0", "/noCheating:1", "/noIncludes",
                   "/errorTrace:0", fmt::format("/rlimit:{}", kBudget), std::string(kFile)},
       .folder = folder.path(),
       .environment = {{"TMPDIR", folder.path()}},
       .timeout = settings.timeout}));
  score.program = assembled.program;
  return score;
}

}  // namespace b17::gym::dafny
