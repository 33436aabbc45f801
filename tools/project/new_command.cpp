// `b17c new`.
#include "new_command.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "b17/errors.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/wording.hpp"

namespace b17::project {
namespace {

Exit start_project(const Invocation& invocation) {
  namespace fs = std::filesystem;
  const fs::path folder = invocation.arguments.front();
  if (folder.empty()) throw UsageError("give the name of a folder to make");
  std::error_code error;
  if (fs::exists(fs::symlink_status(folder, error)) &&
      !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    throw UsageError(fmt::format("{} already exists; give a new name, or an empty folder",
                                 printable(folder.string())));
  }
  const std::string model = data_path("new-project");
  const fs::directory_iterator files(model, error);
  if (error) throw UsageError(fmt::format("cannot read {}; install b17c again", model));
  for (const fs::path& file : files) write_atomically(folder / file.filename(), read_file(file));
  write_atomically(folder / ".gitignore", ".b17c/\n");
  write_stdout(
      fmt::format("{}: a new project. In that folder, try:\n"
                  "  b17c verify .\n"
                  "  b17c run . -- world\n"
                  "  b17c build --proved --level L3 -o hello .\n",
                  printable(folder.string())));
  return Exit::Success;
}

}  // namespace

Command new_command() { return {.name = "new", .arguments = "NAME", .run = start_project}; }

}  // namespace b17::project
