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

class Reader final : public ProjectReader {
 public:
  explicit Reader(Pipeline& pipeline) : pipeline_(pipeline) {}

  std::vector<Target> open(const std::string& manifest_path) override {
    const std::vector<Package> packages = read_packages(manifest_path, pipeline_.subset());
    std::vector<Member> members = read_members(pipeline_, packages);
    const std::optional<Lockfile> lockfile = read_lockfile(lockfile_path(manifest_path));
    if (lockfile) check_lock(pipeline_, *lockfile, members);
    check_dependencies(packages, lockfile.value_or(Lockfile()), members);
    std::vector<Target> targets;
    targets.reserve(members.size());
    for (Member& member : members) {
      sort_by_position(member.target.diagnostics);
      targets.push_back(std::move(member.target));
    }
    return targets;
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

}  // namespace

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline) {
  return std::make_shared<Reader>(pipeline);
}

}  // namespace b17::project
