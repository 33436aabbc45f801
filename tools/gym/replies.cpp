#include "replies.hpp"

#include "fences.hpp"
#include "repositories.hpp"

namespace b17::gym {

std::optional<std::string> code_in_reply(const Task& task, std::string_view reply) {
  if (!task.is_repository()) return last_fence(reply, fence_tag(task));
  const ProjectFiles files = files_in_reply(task, reply);
  return files.empty() ? std::nullopt : std::optional(as_fences(files));
}

Judgement assemble_code(Pipeline& pipeline, const Task& task, std::string_view code) {
  auto& referee = pipeline.get<Referee>();
  if (!task.is_repository())
    return referee.assemble(task.target(), code, GradingMode::CodeAndProof);
  return referee.assemble_project(task.project, files_in_reply(task, code),
                                  GradingMode::CodeAndProof);
}

Judgement judge_code(Pipeline& pipeline, const Task& task, std::string_view code,
                     JudgeRequest request) {
  auto& referee = pipeline.get<Referee>();
  request.reference = task.solved;
  if (!task.is_repository()) return referee.judge(task.target(), code, request);
  return referee.judge_project(task.project, files_in_reply(task, code), request);
}

}  // namespace b17::gym
