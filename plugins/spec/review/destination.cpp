#include "review/destination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/wording.hpp"

namespace b17::spec::review {

void check_destination(const std::string& path, const Modules& modules) {
  namespace fs = std::filesystem;
  if (path.empty() || path == "-")
    throw UsageError("name a file for the page, as in `--html review.html`");
  // The write goes through a symbolic link, and reports whatever else is wrong with the path.
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(path, ignored);
  const bool is_source = std::ranges::any_of(modules, [&](const Opened& opened) {
    return fs::equivalent(target, opened.module->source()->name, ignored);
  });
  if (is_source || target.extension() == kInfixExtension || target.extension() == ".b17") {
    throw UsageError(fmt::format(
        "{} names a module; write the page to another file, such as review.html", printable(path)));
  }
  if (!fs::is_regular_file(target, ignored) || is_one_of(target.extension(), ".html", ".htm"))
    return;
  const std::string content = read_file(target);
  if (!content.empty() && !content.starts_with("<!DOCTYPE html>")) {
    throw UsageError(fmt::format("the page would replace {}, which is not a web page",
                                 printable(target.string())));
  }
}

}  // namespace b17::spec::review
