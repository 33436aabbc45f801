#include "documenter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "markdown.hpp"
#include "reading.hpp"

namespace b17::doc {
namespace {

std::string std_folder() { return data_path("library/std"); }

// `std`, `std.map` or `std.map.insert` in parts, or none for a path. `./std` is the user's folder.
std::vector<std::string> path_in_std(const std::string& subject) {
  std::vector<std::string> parts = split(subject, '.');
  std::error_code ignored;
  const bool is_std = subject.starts_with(kStdPackage) && parts.front() == kStdPackage &&
                      parts.size() <= 3 && subject.find('/') == std::string::npos &&
                      !std::filesystem::is_regular_file(subject, ignored);
  if (!is_std) parts.clear();
  return parts;
}

std::string only_item(std::vector<ModuleDoc> modules, const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::string> pages;
  for (ModuleDoc& module : modules) {
    for (const ItemDoc& item : module.items) names.push_back(item.name);
    std::erase_if(module.items, [&](const ItemDoc& item) {
      return item.name != name && !("." + module.name + "." + item.name).ends_with("." + name);
    });
    if (module.items.empty()) continue;
    pages.push_back(fmt::format("# `{}`\n\n{}", module.name, item_pages(module)));
  }
  if (!pages.empty()) return join(pages, "\n");
  const auto nearest = nearest_name(name, {names.begin(), names.end()});
  throw UsageError(fmt::format("there is no public item `{}`{}", shorten(name, 60),
                               nearest ? fmt::format("; did you mean `{}`?", *nearest) : ""));
}

}  // namespace

ModuleDoc ParsingDocumenter::read(const SourcePtr& source) const {
  const Parser& parser = pipeline_.get<Parser>();
  const Parsed parsed = parser.parse(source, pipeline_.subset());
  if (parsed.tree) return describe_module(*parsed.tree);
  // Its project may give it another subset.
  for (const SubsetInfo& other : kSubsets) {
    if (spelling_of(*source) == Spelling::Infix || other.subset == pipeline_.subset()) continue;
    if (const TreePtr tree = parser.parse(source, other.subset).tree) return describe_module(*tree);
  }
  throw UsageError(
      fmt::format("{} does not parse:\n{}", source->name, trim(print(parsed.diagnostics.front()))));
}

ModuleDoc ParsingDocumenter::read_std(const std::string& name) const {
  const std::vector<std::string> names = stems_in(std_folder(), kInfixExtension);
  if (!std::ranges::binary_search(names, name)) {
    throw UsageError(
        fmt::format("std has no module `{}`; it has {}", shorten(name, 60), join(names, ", ")));
  }
  const std::string path = fmt::format("{}/{}{}", std_folder(), name, kInfixExtension);
  return read(make_source(path, read_file(path), std::string(kStdPackage)));
}

std::vector<ModuleDoc> ParsingDocumenter::library() const {
  std::vector<ModuleDoc> modules;
  for (const std::string& name : stems_in(std_folder(), kInfixExtension)) {
    modules.push_back(read_std(name));
  }
  return modules;
}

std::string ParsingDocumenter::markdown(const DocRequest& request) const {
  const std::vector<std::string> in_std = path_in_std(request.subject);
  const std::optional<std::string> item = in_std.size() == 3 ? in_std.back() : request.item;
  std::vector<ModuleDoc> modules;
  if (request.source) {
    modules.push_back(read(request.source));
  } else if (in_std.size() == 1) {
    modules = library();
    if (!item) return library_index(modules);
  } else if (!in_std.empty()) {
    modules.push_back(read_std(in_std[1]));
  } else {
    for (const Target& target : find_targets(pipeline_, {request.subject})) {
      modules.push_back(read(target.source));
    }
  }
  if (item) return only_item(std::move(modules), *item);
  std::vector<std::string> pages;
  pages.reserve(modules.size());
  for (const ModuleDoc& module : modules) pages.push_back(module_page(module));
  return join(pages, "\n");
}

}  // namespace b17::doc
