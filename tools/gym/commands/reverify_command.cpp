#include <fmt/format.h>

#include <vector>

#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "commands/commands.hpp"
#include "run/folder.hpp"
#include "scorer.hpp"

namespace b17::gym {

Exit reverify_command(const Invocation& invocation, Gym& gym) {
  struct Case {
    std::string label;
    std::string recorded;
    std::optional<Score> score;
  };
  const std::string& folder = invocation.arguments[0];
  const json::object meta = read_meta(folder);
  Scorer scorer(gym, {read_limits(invocation), invocation.jobs});
  std::vector<Case> cases;
  std::size_t printed = 0;
  std::size_t differ = 0;
  std::size_t faults = 0;
  const auto collect = [&] {
    Scored scored = scorer.wait();
    cases[scored.key].score = std::move(scored.score);
    for (; printed < cases.size() && cases[printed].score; ++printed) {
      const auto& [label, recorded, score] = cases[printed];
      std::string remark;
      if (score->is_fault()) {
        remark = fmt::format(" ({})", score->error.value_or(""));
        ++faults;
      } else if (score->stage != recorded) {
        remark = ", but the run says " + recorded;
        ++differ;
      }
      write_stdout(fmt::format("{}: {}{}\n", label, score->stage, remark));
    }
  };
  read_rounds(folder, [&](const Round& round) {
    const bool is_wanted =
        invocation.has("all") ? round.stage != stage::kInfraError : round.stage == stage::kVerified;
    if (!is_wanted) return;
    while (scorer.is_full()) collect();
    scorer.submit(cases.size(), task_as_run(gym.catalog, meta, round.task), round.response);
    cases.push_back({round.label(), round.stage});
  });
  while (scorer.pending() > 0) collect();

  write_stdout(fmt::format("{}: {}, {} as recorded, {} otherwise, {} not judged\n", folder,
                           count_of(cases.size(), "round"), cases.size() - differ - faults, differ,
                           faults));
  if (faults > 0) return Exit::Untrusted;
  return differ > 0 ? Exit::Rejected : Exit::Success;
}

}  // namespace b17::gym
