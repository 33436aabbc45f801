#include "command/unlisted_files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <system_error>

#include "b17/support/log.hpp"
#include "b17/support/wording.hpp"

namespace b17::verifier {

void warn_of_unlisted_files(const std::vector<std::string>& paths,
                            const std::vector<Target>& targets) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::set<fs::path> programs;
  for (const std::string& argument : paths) {
    const fs::path path = argument;
    const fs::path folder =
        path.filename() == ProjectReader::kManifestName ? "." / path.parent_path() : path;
    if (!fs::exists(folder / ProjectReader::kManifestName, ignored)) continue;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      const fs::path& file = entry.path();
      if (is_one_of(file.extension(), kInfixExtension, kSExpressionExtension) &&
          !file.filename().string().starts_with('.')) {
        programs.insert(file.lexically_normal());
      }
    }
  }
  if (programs.empty()) return;
  std::set<fs::path> verified;
  for (const Target& target : targets) verified.insert(fs::canonical(target.source->name, ignored));
  for (const fs::path& file : programs) {
    if (verified.contains(fs::canonical(file, ignored))) continue;
    log_warning(fmt::format("{} is not verified, because {} does not list it under `modules`",
                            printable(file.string()), ProjectReader::kManifestName));
  }
}

}  // namespace b17::verifier
