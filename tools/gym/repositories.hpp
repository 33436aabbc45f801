// A task that is a whole project, and the Markdown in which its files go to an agent and back.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "b17/kit/roles/referee.hpp"
#include "tasks.hpp"

namespace b17::gym {

// A folder with a `task` project and perhaps a `solution`; or a project whose defs are its
// solution.
bool is_repository(const std::filesystem::path& folder);
std::string project_in(const std::filesystem::path& repository);
// Of the names and bytes of all that the task and its solution are made of.
std::string digest_of_repository(const std::filesystem::path& repository);

// Throws UsageError if the task fails tier 0 or poses nothing, or the solution doesn't fit it.
Task pose_repository(Pipeline& pipeline, const std::string& id,
                     const std::filesystem::path& repository);

// A fence for each file, with the file's name after its tag.
std::string as_fences(const ProjectFiles& files);
// The last fence for each file. One without a name is for the file of the module that it declares,
// or for the task's only file.
ProjectFiles files_in_reply(const Task& task, std::string_view reply);

}  // namespace b17::gym
