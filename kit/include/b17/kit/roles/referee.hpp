// The role that joins a submission to a frozen task, and judges the result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/stage.hpp"
#include "b17/stages/verifier.hpp"

namespace b17 {

enum class GradingMode : std::uint8_t {
  CodeAndProof,  // the task's defs are only references, and are left out
  ProofOnly,     // their runtime code is frozen too
};

// How far a submission got. Each but the last implies that it passed those before it.
enum class Standing : std::uint8_t {
  Unparsed,   // which includes closing the module's parenthesis early
  Rejected,   // by tier 0, or for changing a frozen item (`E-FROZEN`)
  NoDef,      // some spec has none
  Unproved,   // some goal is, under some seed; or it may panic where it must not
  Verified,   // every goal is proved under every seed
  Untrusted,  // a solver crashed, timed out or was contradicted: no verdict on the submission
};

struct JudgeRequest {
  GradingMode mode = GradingMode::CodeAndProof;
  unsigned jobs = 0;    // 0: one for each core
  bool explain = true;  // look for counterexamples, which only feedback needs
  ModulePtr reference;  // a solution, which says where a panic is allowed; by default the task
};

// Texts by their paths within a project.
using ProjectFiles = std::vector<std::pair<std::string, std::string>>;

// A task that is a project.
struct PosedProject {
  ModulePtr module;                // sees every member
  std::vector<const Item*> specs;  // that a submission must give defs
  std::vector<const Item*> laws;   // the lemmas that it must prove
  ProjectFiles files;              // its members without their defs, each after those that it uses
};

struct Judgement {
  Standing standing = Standing::Unparsed;
  // Under the task's name. Bare items go after a newline, at the end of the task's items.
  SourcePtr assembled;
  ModulePtr module;         // from NoDef on
  Diagnostics diagnostics;  // why it got no further, the verifier's included
  // From `judge`, from Unproved on: assessed, so each goal has its `in_closure`.
  std::optional<Verification> verification;
  bool may_panic = false;  // it has a panic that the reference is not known to excuse

  // The rest is for a project, which has no `assembled` and is not assessed.
  ProjectFiles files;  // as they were checked
  std::vector<bool>
      laws;  // for each posed one: is it proved, and does it rest on nothing unproved?
};

// One thread uses it at a time. It proves with the verifier of its own pipeline, under 10 shuffled
// seeds and with no cache.
class Referee : public Stage {
 public:
  static constexpr std::string_view kRole = "referee";
  // `submission` is bare items or a whole module, and may be any bytes. No program is run but to
  // assess or explain a goal, or to look for a panic. Throws UsageError if the task itself fails
  // tier 0.
  virtual Judgement judge(const Target& task, std::string_view submission,
                          const JudgeRequest& request) = 0;
  // The part of `judge` before any proving, so the standing is Unproved at best.
  virtual Judgement assemble(const Target& task, std::string_view submission, GradingMode mode) = 0;

  // The same for a task that is the project at a path. Laws are judged from NoDef on.
  virtual PosedProject pose_project(const std::string& /*task*/) { refuse_projects(); }
  virtual Judgement judge_project(const std::string& /*task*/, const ProjectFiles& /*submission*/,
                                  const JudgeRequest& /*request*/) {
    refuse_projects();
  }
  virtual Judgement assemble_project(const std::string& /*task*/,
                                     const ProjectFiles& /*submission*/, GradingMode /*mode*/) {
    refuse_projects();
  }

 private:
  [[noreturn]] static void refuse_projects() {
    throw UsageError("this pipeline's referee judges only tasks of one module");
  }
};

}  // namespace b17
