#include "command/verify_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/proving_flags.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/shards.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/status_line.hpp"
#include "command/file_result.hpp"
#include "command/saved_proofs.hpp"
#include "command/smt_files.hpp"
#include "command/unlisted_files.hpp"
#include "command/verify_output.hpp"

namespace b17::verifier {
namespace {

// Only shards need the digest of the inputs.
bool is_split(const Invocation& invocation) {
  return invocation.merged != nullptr || invocation.has(shard_flag().name);
}

std::string digest_of(const std::vector<Target>& targets) {
  std::string digests;
  std::map<SourcePtr, std::string> known;
  for (const Target& target : targets) {
    digests += key_digest(target.source->name) + key_digest(target.source->text);
    for (const SourcePtr& used : target.uses) {
      if (!known.contains(used)) known.emplace(used, key_digest(used->text));
      digests += known.at(used);
    }
    digests += target.lockfile_sha256.value_or("-");
    if (target.level) digests += level_name(*target.level);
    if (target.exports) digests += one_line_json(json_strings(*target.exports));
  }
  return sha256(digests);
}

// What each file's dumped goals start with: its stem, numbered where files share one.
std::vector<std::string> dump_prefixes(const std::vector<Target>& targets) {
  std::map<std::string, std::size_t> seen;
  std::vector<std::string> prefixes;
  for (const Target& target : targets) {
    std::string stem = std::filesystem::path(target.source->name).stem().string().substr(0, 100);
    if (stem.empty() || stem.starts_with('-')) stem = "input";
    const std::size_t count = ++seen[stem];
    prefixes.push_back(count == 1 ? stem : fmt::format("{}~{}", stem, count));
  }
  return prefixes;
}

std::vector<Target> chosen_targets(const Invocation& invocation, const VerifyFlags& flags) {
  std::vector<Target> targets = find_targets(invocation.pipeline, invocation.arguments);
  if (flags.item) return targets_with_item(invocation.pipeline, std::move(targets), *flags.item);
  warn_of_unlisted_files(invocation.arguments, targets);
  return targets;
}

class VerifyRun {
 public:
  explicit VerifyRun(const Invocation& invocation)
      : pipeline_(invocation.pipeline),
        flags_(invocation),
        targets_(chosen_targets(invocation, flags_)),
        dump_prefixes_(dump_prefixes(targets_)),
        work_(invocation, is_split(invocation) ? digest_of(targets_) : "", targets_.size()),
        output_(flags_) {
    // Fails now, not after the proofs, if the pipeline can't check signatures.
    if (flags_.require_signed || flags_.allowed_signers) pipeline_.get<Signatures>();
    if (flags_.proofs) proofs_.emplace(pipeline_);
    flags_.request.every_goal = flags_.proofs.has_value();
    flags_.request.solving.progress = [this](std::size_t done, std::size_t total) {
      progress_.show(fmt::format("proving: {} of {} goals", done, total));
    };
  }

  Exit prove(Engine& engine) {
    if (flags_.item) {
      prove_one_item(engine);
    } else {
      engine.verify_all([this] { return next_job(); }, flags_.request);
    }
    if (proofs_) save_proofs(*proofs_);
    if (!work_.is_shard()) return output_.finish();
    work_.print_shard();
    return Exit::Success;
  }

  Exit merge() {
    for (std::size_t unit = 0; unit < targets_.size(); ++unit) check_same_subset(unit);
    for (std::size_t unit = 0; unit < targets_.size(); ++unit) {
      output_.add(work_.get(unit).as_object());
    }
    return output_.finish();
  }

 private:
  // A request's items belong to one module, so each module gets a call of its own.
  void prove_one_item(Engine& engine) {
    while (const std::optional<Engine::Job> job = next_job()) {
      const ModulePtr& module = job->subject.module;
      VerifyRequest request = flags_.request;
      if (module) request.items = {module->find(*flags_.item)};
      job->finished(module ? engine.verify(module, request) : Verification());
    }
  }

  void save_proofs(const SavedProofs& proofs) {
    SolvingOptions options = flags_.request.solving;
    options.progress = [this](std::size_t done, std::size_t total) {
      progress_.show(fmt::format("finding proofs: {} of {} goals", done, total));
    };
    const std::string lines = proofs.write(flags_.proofs.value(), targets_, flags_.item, options);
    progress_.clear();
    output_.print_summary(json::string(lines));
  }

  std::string_view subset_of(std::size_t unit) const {
    return describe(targets_[unit].subset.value_or(pipeline_.subset())).name;
  }

  // A manifest's subset is not in the digest of the inputs, which older shards must still match.
  void check_same_subset(std::size_t unit) const {
    const json::value* then = work_.get(unit).as_object().if_contains("subset");
    if (then == nullptr || *then == json::value(subset_of(unit))) return;
    throw UsageError(fmt::format("the shards verified {} in another subset; run the shards again",
                                 targets_[unit].source->name));
  }

  std::optional<Engine::Job> next_job() {
    while (next_unit_ < targets_.size() && !work_.is_mine(next_unit_)) ++next_unit_;
    if (next_unit_ == targets_.size()) return std::nullopt;
    const std::size_t unit = next_unit_++;
    const Target& target = targets_[unit];
    Diagnostics diagnostics;
    const Subject subject = prepare(target, diagnostics);
    if (subject.module && flags_.dump_smt) {
      dump_goals(pipeline_, *subject.alone(), flags_.request.solving, *flags_.dump_smt,
                 dump_prefixes_[unit]);
    }
    const Assessment assessment = assessment_for(target);
    return Engine::Job{
        subject, assessment,
        [this, unit, subject, diagnostics = std::move(diagnostics)](Verification done) {
          if (proofs_) proofs_->note(done);
          deliver(unit, file_result(pipeline_, flags_, targets_[unit], subject, diagnostics,
                                    std::move(done)));
        },
        assessment != Assessment::Report};
  }

  Assessment assessment_for(const Target& target) const {
    if (flags_.report || flags_.certificate) return Assessment::Report;
    return flags_.level_for(target) ? Assessment::Level : Assessment::None;
  }

  Subject prepare(const Target& target, Diagnostics& diagnostics) {
    // A rewriter gives each member a module of its own, so then they have nothing to share.
    if (target.is_linked() && assessment_for(target) != Assessment::None &&
        pipeline_.names(Rewriter::kRole).empty()) {
      diagnostics = target.diagnostics;
      // Items point into the resolved tree, which for infix is not the one that was parsed.
      const std::vector<const Item*> items = target.linked->items_of(*target.tree);
      const TreePtr tree =
          items.empty() ? target.tree : TreePtr(target.linked, &items.front()->declaration.tree());
      return {target.linked, tree, [this, &target] { return check_member(target); }};
    }
    Checked checked = check_target(pipeline_, target);
    diagnostics = std::move(checked.diagnostics);
    if (!checked.module) return {};
    Checked rewritten = rewrite_module(pipeline_, checked.module);
    std::ranges::move(rewritten.diagnostics, std::back_inserter(diagnostics));
    return {rewritten.module};
  }

  ModulePtr check_member(const Target& target) {
    ModulePtr module = check_target(pipeline_, target).module;
    if (!module) throw Fault(target.source->name + " passes `check` only within its project");
    return module;
  }

  void deliver(std::size_t unit, json::object result) {
    progress_.clear();
    if (work_.is_shard()) {
      result["subset"] = subset_of(unit);
      work_.put(unit, std::move(result));
    } else {
      output_.add(result);
    }
  }

  Pipeline& pipeline_;
  VerifyFlags flags_;
  std::vector<Target> targets_;
  std::vector<std::string> dump_prefixes_;
  Work work_;
  VerifyOutput output_;
  std::optional<SavedProofs> proofs_;
  StatusLine progress_;
  std::size_t next_unit_ = 0;
};

}  // namespace

Command verify_command(std::shared_ptr<Engine> engine) {
  return {.name = "verify",
          .arguments = "PATH...",
          .flags = {effort_flag(),
                    item_flag(),
                    {"seeds", "N", "also prove each goal under N shuffled seeds"},
                    {"cache", "DIR", "where proofs are cached (default .b17c/cache)"},
                    {"no-cache", "", "neither read nor write the cache"},
                    {"level", "L0|L1|L2|L3", "succeed if this level is reached"},
                    {"report", "OUT", "write the trusted-base report"},
                    {"certificate", "OUT",
                     "write a record for each def: its status and what it rests on"},
                    {"proofs", "OUT", "save proofs that `b17c recheck` can check again"},
                    {"dump-smt", "DIR", "write a stand-alone SMT-LIB file for each goal"},
                    {"format", "text|json|sarif", "how diagnostics are printed"},
                    {"require-signed", "", "fail on an export with no valid signature"},
                    {"allowed-signers", "FILE", "count only signatures by these SSH keys"},
                    shard_flag()},
          .run = [engine = std::move(engine)](const Invocation& invocation) {
            VerifyRun run(invocation);
            return invocation.merged != nullptr ? run.merge() : run.prove(*engine);
          }};
}

}  // namespace b17::verifier
