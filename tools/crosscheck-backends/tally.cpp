#include "tally.hpp"

#include <fmt/format.h>

#include "b17/kit/shards.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::size_t kFindingsShown = 10;

json::object tally_json(const Tally& tally) {
  json::object counts;
  for (const auto& [name, count] : tally.counts) counts[name] = count;
  json::array findings;
  for (const Finding& finding : tally.findings) {
    findings.push_back(json::object{{"kind", finding.kind},
                                    {"file", finding.file},
                                    {"def", finding.def},
                                    {"input", json_strings(finding.input)},
                                    {"detail", finding.detail},
                                    {"program", finding.program}});
  }
  return {{"version", kFormatVersion}, {"counts", counts}, {"findings", findings}};
}

void add_json(Tally& total, const json::value& part) {
  for (const auto& count : part.at("counts").as_object()) {
    total.counts[std::string(count.key())] += count.value().to_number<std::int64_t>();
  }
  for (const json::value& found : part.at("findings").as_array()) {
    const auto text = [&](const char* key) { return std::string(found.at(key).as_string()); };
    Finding finding{text("kind"), text("file"), text("def"), {}, text("detail"), text("program")};
    for (const json::value& term : found.at("input").as_array()) {
      finding.input.emplace_back(term.as_string());
    }
    total.findings.push_back(finding);
  }
}

std::string findings_text(const std::vector<Finding>& findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size() && i < kFindingsShown; ++i) {
    const Finding& finding = findings[i];
    const std::string run = finding.def + " " + join(finding.input, " ");
    text += fmt::format("{}: {}: {}\n", finding.file, finding.kind, trim(run));
    for (const std::string& line : split(finding.detail + '\n' + finding.program, '\n')) {
      text += fmt::format("  {}\n", line);
    }
  }
  if (findings.size() <= kFindingsShown) return text;
  return text + fmt::format("and {} more, which --json lists\n", findings.size() - kFindingsShown);
}

}  // namespace

std::int64_t Tally::count(const std::string& name) const {
  return counts.contains(name) ? counts.at(name) : 0;
}

std::vector<Flag> job_flags() { return {{"json", "", "print the result as JSON"}, shard_flag()}; }

Exit run_job(const Invocation& invocation, const Job& job) {
  Work work(invocation, job.inputs, job.units);
  for (std::size_t unit = 0; unit < job.units; ++unit) {
    if (!work.is_mine(unit)) continue;
    log_debug(fmt::format("module {} of {}", unit + 1, job.units));
    work.put(unit, tally_json(job.run(unit)));
  }
  if (work.is_shard()) {
    work.print_shard();
    return Exit::Success;
  }
  Tally total;
  for (const std::string& name : job.counts) total.counts[name] = 0;
  for (std::size_t unit = 0; unit < job.units; ++unit) add_json(total, work.get(unit));
  write_stdout(invocation.has("json") ? pretty_json(tally_json(total), 2) + '\n'
                                      : findings_text(total.findings) + job.summary(total) + '\n');
  return total.findings.empty() ? job.otherwise(total) : Exit::Untrusted;
}

}  // namespace b17::crosscheck_backends
