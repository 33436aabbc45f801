// The only reading of what a submitter wrote: a text for each module of the task, or a challenge.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assembly/task.hpp"

namespace b17::referee {

struct Submission {
  std::vector<std::string> texts;  // for each member of the task; empty if there is no such file
  std::map<std::string, SourcePtr> modules;  // those that it may add, by name
  std::optional<std::string> challenge;
  std::vector<std::string> ignored;  // the other entries of a folder
  Diagnostics refusals;
};

// A file, `-` or a folder. Throws UsageError if there is no such thing, or it can't be read.
Submission read_submission(const Task& task, const std::string& path);

// The same from files in memory. Any other `.babel` file than the task's is a module to add.
Submission submission_of(const Task& task, const ProjectFiles& files);
inline Submission empty_submission(const Task& task) { return submission_of(task, {}); }

// Whether `path` is in `folder` or is it, once all links are followed.
bool is_within(const std::string& path, const std::string& folder);

}  // namespace b17::referee
