#include "reader.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lock_check.hpp"
#include "lockfile.hpp"
#include "manifest.hpp"
#include "members.hpp"

namespace b17::project {
namespace {

std::vector<Target> targets_of(Pipeline& pipeline, const std::string& manifest_path,
                               const std::vector<Package>& packages) {
  std::vector<Member> members = read_members(pipeline, packages);
  const std::optional<Lockfile> lockfile = read_lockfile(lockfile_path(manifest_path));
  if (lockfile) check_lock(pipeline, *lockfile, members);
  check_dependencies(packages, lockfile.value_or(Lockfile()), members);
  std::vector<Target> targets;
  targets.reserve(members.size());
  for (Member& member : members) {
    sort_by_position(member.target.diagnostics);
    targets.push_back(std::move(member.target));
  }
  return targets;
}

class Reader final : public ProjectReader {
 public:
  explicit Reader(Pipeline& pipeline) : pipeline_(pipeline) {}

  std::vector<Target> open(const std::string& manifest_path) override {
    return targets_of(pipeline_, manifest_path, read_packages(manifest_path, pipeline_.subset()));
  }

  Diagnostics check_unlisted(const std::string& manifest_path, const SourcePtr& source) override {
    const auto lockfile = read_lockfile(lockfile_path(manifest_path));
    if (!lockfile) return {};
    const Manifest manifest = read_manifest(manifest_path, pipeline_.subset());
    const TreePtr tree = pipeline_.get<Parser>().parse(source, manifest.subset).tree;
    return tree ? check_dropped_module(*lockfile, manifest, *tree) : Diagnostics();
  }

 private:
  Pipeline& pipeline_;
};

class ReaderOfDrafts final : public DraftReader {
 public:
  explicit ReaderOfDrafts(Pipeline& pipeline) : pipeline_(pipeline) {}

  std::vector<Target> open(const std::string& manifest_path, const DraftOf& draft_of) override {
    std::vector<Package> packages = read_packages(manifest_path, pipeline_.subset());
    for (SourcePtr& source : packages.front().sources) {
      if (auto draft = draft_of(source->name))
        source = make_source(source->name, std::move(*draft));
    }
    return targets_of(pipeline_, manifest_path, packages);
  }

 private:
  Pipeline& pipeline_;
};

}  // namespace

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline) {
  return std::make_shared<Reader>(pipeline);
}

std::shared_ptr<DraftReader> make_draft_reader(Pipeline& pipeline) {
  return std::make_shared<ReaderOfDrafts>(pipeline);
}

}  // namespace b17::project
