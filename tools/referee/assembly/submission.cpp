#include "assembly/submission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <set>
#include <string_view>
#include <system_error>
#include <utility>

#include "assembly/frozen.hpp"
#include "b17/errors.hpp"
#include "b17/options.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"

namespace b17::referee {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kChallengeName = "challenge.json";
constexpr std::string_view kLockfileName = "b17.lock";
constexpr std::string_view kPathCode = "E-PATH";
constexpr std::size_t kMostAddedModules = 100;
constexpr std::size_t kLongestName = 200;

Diagnostic refusal(const std::string& file, std::string_view code, std::string_view problem,
                   std::string help) {
  return {.code = std::string(code),
          .source = make_source("submission/" + file, ""),
          .node = "module@1:1",
          .message = fmt::format("{} {}", file, problem),
          .help = std::move(help)};
}

Diagnostic leaves(const std::string& file) {
  return refusal(file, kPathCode, "goes through a link that leaves the submission",
                 "submit the thing itself, not a link to it");
}

Diagnostic one_module_too_many(const std::string& file) {
  return refusal(file, kPathCode,
                 fmt::format("is past the limit of {} added modules", kMostAddedModules),
                 "put their items into fewer files");
}

// As an editor or a checkout may leave it.
std::string without_line_ends(std::string_view text) {
  std::string plain(trim(without_byte_order_mark(text)));
  std::erase(plain, '\r');
  return plain;
}

class FolderReader {
 public:
  FolderReader(const Task& task, fs::path folder) : task_(task), folder_(std::move(folder)) {}

  Submission run() && {
    submission_.challenge = take(std::string(kChallengeName));
    for (const Task::Member& member : task_.members) {
      submission_.texts.push_back(take(member.file).value_or(""));
    }
    if (task_.whole->subset() == Subset::Two) take_added_modules();
    if (task_.is_project) {
      hold_frozen(std::string(ProjectReader::kManifestName), "which modules there are and where");
      hold_frozen(std::string(kLockfileName), "which specs are pinned");
    }
    list_ignored({});
    std::ranges::sort(submission_.ignored);
    return std::move(submission_);
  }

 private:
  std::optional<std::string> take(const std::string& file) {
    fs::path part;
    for (const fs::path& step : fs::path(file)) {
      part /= step;
      visited_.insert(part);
      std::error_code ignored;
      if (!fs::exists(fs::symlink_status(folder_ / part, ignored))) return std::nullopt;
      if (is_within(folder_ / part, folder_)) continue;
      submission_.refusals.push_back(leaves(file));
      return std::nullopt;
    }
    // Reading a pipe or a device might never end.
    if (fs::is_regular_file(folder_ / file)) return read_source(folder_ / file)->text;
    submission_.refusals.push_back(
        refusal(file, kPathCode, "is not a regular file", "submit a plain file"));
    return std::nullopt;
  }

  // The `.babel` files at the top of the folder and beside the task's own, by the module's name.
  std::map<std::string, fs::path> spare_modules() const {
    std::set<fs::path> folders{""};
    for (const Task::Member& member : task_.members)
      folders.insert(fs::path(member.file).parent_path());
    std::map<std::string, fs::path> spare;
    for (const fs::path& inside : folders) {
      if (!is_within(folder_ / inside, folder_)) continue;
      std::error_code ignored;
      for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / inside, ignored)) {
        const fs::path file = inside / entry.path().filename();
        if (file.extension() == kInfixExtension && !visited_.contains(file))
          spare.emplace(file.stem(), file);
      }
    }
    for (const Task::Member& member : task_.members)
      spare.erase(std::string(member.module->name()));
    return spare;
  }

  // Nothing is parsed yet, so a file is read if a text has its name. Only a `use` has it judged.
  void take_added_modules() {
    std::map<std::string, fs::path> spare = spare_modules();
    std::vector<std::string_view> unread(submission_.texts.begin(), submission_.texts.end());
    while (!unread.empty()) {
      const std::string_view text = unread.back();
      unread.pop_back();
      std::erase_if(spare, [&](const auto& module) {
        if (text.find(module.first) == std::string_view::npos) return false;
        if (const SourcePtr source = take_module(module.first, module.second))
          unread.emplace_back(source->text);
        return true;
      });
    }
  }

  SourcePtr take_module(const std::string& name, const std::string& file) {
    if (submission_.modules.size() == kMostAddedModules) {
      if (!submission_.refusals.empty()) return nullptr;
      submission_.refusals.push_back(one_module_too_many(file));
      return nullptr;
    }
    std::optional<std::string> text = take(file);
    return text ? submission_.modules[name] = make_source(file, std::move(*text)) : nullptr;
  }

  // The task's copy is the one in force, but a submitter who changed it is told so.
  void hold_frozen(const std::string& file, std::string_view subject) {
    const fs::path original = fs::path(task_.folder) / file;
    if (!fs::exists(original)) return;
    const std::optional<std::string> text = take(file);
    if (!text || without_line_ends(*text) == without_line_ends(read_source(original)->text)) return;
    if (file == ProjectReader::kManifestName && only_lists_added_modules(original, folder_ / file))
      return;
    submission_.refusals.push_back(refusal(
        file, kFrozenCode, fmt::format("differs from the task's, which alone says {}", subject),
        "restore it, or leave it out"));
  }

  // A solution that lists its own modules too is a project, which its author can verify and build.
  bool only_lists_added_modules(const fs::path& original, const fs::path& submitted) const {
    if (submission_.modules.empty()) return false;
    try {
      return settings_of(Options::read_file(original)) ==
             settings_of(Options::read_file(submitted));
    } catch (const UsageError&) {
      return false;
    }
  }

  // What a manifest, or an entry of one, says of all but the added modules.
  std::string settings_of(const Options& manifest) const {
    std::string settings;
    for (const std::string& key : manifest.keys()) {
      settings += key + '{';
      if (is_one_of(key, "modules", "dependencies")) {
        for (const Options& entry : manifest.maps(key)) {
          const bool is_added =
              key == "modules" && submission_.modules.contains(entry.text("name").value_or(""));
          if (!is_added) settings += settings_of(entry);
        }
      } else {
        settings += is_one_of(key, "uses", "exports") ? join(manifest.list(key).value(), ",")
                                                      : manifest.text(key).value();
      }
      settings += '}';
    }
    return settings;
  }

  void list_ignored(const fs::path& inside) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / inside, ignored)) {
      const fs::path name = inside / entry.path().filename();
      if (!visited_.contains(name)) {
        submission_.ignored.push_back(name);
      } else if (!entry.is_symlink() && entry.is_directory()) {
        list_ignored(name);
      }
    }
  }

  const Task& task_;
  fs::path folder_;
  std::set<fs::path> visited_;
  Submission submission_;
};

Submission read_one_file(const Task& task, const std::string& path) {
  std::string text = read_source(path)->text;
  if (trim(without_byte_order_mark(text)).starts_with('{')) {
    Submission submission = empty_submission(task);
    submission.challenge = std::move(text);
    return submission;
  }
  if (task.members.size() > 1) {
    throw UsageError(fmt::format(
        "the task has {}, so the submission is a folder with a file for each, such as {}",
        count_of(task.members.size(), "module"), task.members.front().file));
  }
  return {.texts = {std::move(text)}};
}

}  // namespace

bool is_within(const std::string& path, const std::string& folder) {
  std::error_code no_path;
  std::error_code no_folder;
  const fs::path inner = fs::canonical(path, no_path);
  const fs::path outer = fs::canonical(folder, no_folder);
  return !no_path && !no_folder && std::ranges::mismatch(outer, inner).in1 == outer.end();
}

Submission submission_of(const Task& task, const ProjectFiles& files) {
  Submission submission{.texts = std::vector<std::string>(task.members.size())};
  for (const auto& [file, text] : files) {
    const auto member = std::ranges::find(task.members, file, &Task::Member::file);
    const std::string name = fs::path(file).stem();
    const auto has_name = [&](const Task::Member& other) { return other.module->name() == name; };
    if (member != task.members.end()) {
      submission.texts[static_cast<std::size_t>(member - task.members.begin())] = text;
    } else if (task.whole->subset() != Subset::Two || !file.ends_with(kInfixExtension) ||
               std::ranges::any_of(task.members, has_name)) {
      submission.refusals.push_back(refusal(
          shorten(file, kLongestName), kPathCode, "is no file of the task, and can't be added",
          "use the task's own file names, such as " + task.members.front().file));
    } else if (submission.modules.size() < kMostAddedModules) {
      submission.modules[name] = make_source(file, text);
    } else {
      submission.refusals.push_back(one_module_too_many(file));
      break;
    }
  }
  return submission;
}

Submission read_submission(const Task& task, const std::string& path) {
  if (path == "-") return read_one_file(task, path);
  const fs::path given = path;
  const fs::path parent = given.has_parent_path() ? given.parent_path() : ".";
  const auto refused = [&](Diagnostic diagnostic) {
    Submission submission = empty_submission(task);
    submission.refusals.push_back(std::move(diagnostic));
    return submission;
  };
  std::error_code ignored;
  // The submitter chose what this name stands for, and might have chosen the reference.
  if (fs::is_symlink(given, ignored) && !is_within(given, parent)) {
    return refused(leaves(given.filename()));
  }
  if (fs::is_directory(given, ignored)) return FolderReader(task, given).run();
  if (fs::exists(given, ignored) && !fs::is_regular_file(given, ignored)) {
    return refused(refusal(given.filename(), kPathCode, "is not a regular file",
                           "submit a plain file, or give - to read standard input"));
  }
  if (given.filename() == ProjectReader::kManifestName && fs::exists(given, ignored)) {
    return FolderReader(task, parent).run();
  }
  return read_one_file(task, path);
}

}  // namespace b17::referee
