#include "finder.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "b17/kit/proof_files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "search.hpp"

namespace b17::find_proofs {
namespace {

constexpr std::int64_t kDefaultSeconds = 120;
constexpr std::int64_t kDefaultMebibytes = 2048;

struct Wanted {
  ItemQueries* queries = nullptr;
  std::size_t goal = 0;
};

// By key. Goals with one key have one query, so the first to have a proof speaks for all.
using Proofs = std::map<std::string, std::string>;

Proofs search_all(const SearchStages& stages, const std::vector<Wanted>& wanted,
                  WorkerLimits limits, const SolvingOptions& options) {
  const auto serve = [&](std::string_view number) -> std::string {
    const auto [queries, goal] = wanted.at(std::stoul(std::string(number)));
    const std::optional<Proof> proof = search_proof(stages, *queries, goal);
    if (!proof) return "";
    return goal_key(queries->query(goal, Strategy::Plain).value()) + ' ' +
           json::serialize(proof->to_json());
  };
  WorkerPool workers(serve, limits, options.jobs);
  for (std::size_t at = 0; at < wanted.size(); ++at) workers.submit(std::to_string(at));
  std::vector<std::string> found(wanted.size());
  while (workers.pending() != 0) {
    WorkerReply reply = workers.wait(options.cancel);
    if (reply.end == WorkerReply::End::Served) {
      found[reply.ticket] = std::move(reply.bytes);
    } else {
      log_debug("the search for a proof failed: " + reply.bytes);
    }
    if (options.progress) options.progress(wanted.size() - workers.pending(), wanted.size());
  }
  Proofs proofs;
  for (const std::string& line : found) {
    const std::size_t gap = line.find(' ');
    if (!line.empty()) proofs.emplace(line.substr(0, gap), line.substr(gap + 1));
  }
  return proofs;
}

// An entry a line, in the order of the keys, so that an edit changes only its own goals' lines.
std::string file_text(const std::set<std::string>& guesses, const Proofs& proofs) {
  std::vector<std::string> lines;
  for (const auto& [key, proof] : proofs) lines.push_back(fmt::format("\"{}\":{}", key, proof));
  return fmt::format(
      "{{\"format\":\"{}\",\"version\":{},\n\"guesses\":[\n{}\n],\n\"goals\":{{\n{}\n}}}}\n",
      kProofFormat, kProofFormatVersion, join({guesses.begin(), guesses.end()}, ",\n"),
      join(lines, ",\n"));
}

std::string guesses_line(const Module& module, const Item& item, const Guesses& chosen) {
  const auto [contract, body] = item_keys(module, item);
  return json::serialize(json::object{
      {"contract", contract}, {"body", body}, {"keep", json::array(chosen.begin(), chosen.end())}});
}

}  // namespace

Finder::Finder(Pipeline& pipeline, const Options& options) : pipeline_(pipeline) {
  const auto seconds = options.integer("timeout", 1, 1'000'000).value_or(kDefaultSeconds);
  const auto mebibytes = options.integer("memory", 16, 1 << 24).value_or(kDefaultMebibytes);
  limits_ = {std::chrono::seconds(seconds), static_cast<std::size_t>(mebibytes) << 20U};
}

std::string Finder::find(const std::vector<ProofSubject>& subjects, const FindRequest& request) {
  const auto& generator = pipeline_.get<GoalGenerator>();
  SolvingOptions choosing = request.solving;
  choosing.progress = nullptr;
  std::set<std::string> guesses;
  std::deque<ItemQueries> items;
  std::vector<Wanted> wanted;
  std::unordered_set<const Item*> seen;
  for (const auto& [module, own] : subjects) {
    for (const Item* item : with_reached(own, false)) {
      if (!seen.insert(item).second) continue;
      const Guesses chosen = pipeline_.get<Verifier>().choose_guesses(*module, *item, choosing);
      if (!chosen.empty()) guesses.insert(guesses_line(*module, *item, chosen));
      ItemQueries& queries = items.emplace_back(generator, *module, *item, chosen);
      for (std::size_t goal = 0; goal < queries.goals().size(); ++goal) {
        const bool is_skipped = request.skip && request.skip(queries.goals()[goal].site);
        if (!is_skipped) wanted.push_back({&queries, goal});
      }
    }
  }
  // With no source, the goals that need no instance will still check.
  auto* source = pipeline_.find<ProofSource>();
  if (source == nullptr) return file_text(guesses, {});
  auto& rechecker = pipeline_.get<Rechecker>();
  const SearchStages stages{*source, rechecker, rechecker.solver(std::nullopt)};
  return file_text(guesses, search_all(stages, wanted, limits_, request.solving));
}

}  // namespace b17::find_proofs
