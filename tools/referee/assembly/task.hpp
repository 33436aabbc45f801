// A task of one module or many.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/pipeline.hpp"

namespace b17::referee {

struct Task {
  struct Member {
    std::string file;  // relative to `folder`; a submitted folder has it at the same place
    ModulePtr module;
  };

  Task(Pipeline& pipeline, const std::string& path, GradingMode grading_mode);

  // A source's name as results show it, which doesn't depend on where the task is kept.
  std::string file_of(const Source& source) const;
  // The specs that it poses: those of its members, but for externs.
  std::vector<const Item*> specs() const { return posed(Kind::Spec); }
  // The lemmas of its members, whose statements a submission must prove.
  std::vector<const Item*> laws() const { return posed(Kind::Lemma); }
  std::vector<const Item*> posed(Kind kind) const;

  GradingMode mode;
  bool is_project = false;
  std::string folder;
  std::vector<Member> members;  // each after those that it uses
  ModulePtr whole;              // sees every member
};

}  // namespace b17::referee
