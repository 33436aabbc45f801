#include "reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lockfile.hpp"
#include "members.hpp"

namespace b17::project {
namespace {

constexpr const char* kLockCode = "E-LOCK";

void refuse_changed(const Pin& pin, Member& home) {
  // A member with no hashes fails as it is.
  const Item* spec = home.hashed ? home.hashed->find(pin.name) : nullptr;
  if (spec == nullptr || spec->spec_hash == pin.spec) return;
  Diagnostic diagnostic =
      diagnostic_at(spec->declaration[1], kLockCode,
                    fmt::format("the spec `{}` has changed since it was locked", pin.name),
                    "restore it and what it mentions, or have it signed again and run `b17c lock`");
  diagnostic.notes = {fmt::format("b17.lock pins {}, and it is now {}", pin.spec, spec->spec_hash)};
  home.target.diagnostics.push_back(std::move(diagnostic));
}

void refuse_missing(const Pin& pin, std::vector<Member>& members) {
  const auto listed = std::ranges::find(members, pin.module, &Member::name);
  Member& home = listed == members.end() ? members.back() : *listed;
  if (!home.tree) return;
  home.target.diagnostics.push_back(diagnostic_at(
      home.tree->root()[1], kLockCode,
      fmt::format("b17.lock pins the spec `{}` of `{}`, which is gone", pin.name, pin.module),
      "restore it, or run `b17c lock` to let it go"));
}

void hold_to(const Lockfile& lockfile, std::vector<Member>& members) {
  std::multimap<std::string_view, Member*> homes;
  for (Member& member : members) {
    member.target.lockfile_sha256 = lockfile.sha256;
    if (!member.tree) continue;
    for (const Term item : member.tree->root().children(3)) {
      if (item.kind() == Kind::Spec) homes.emplace(item[1].text(), &member);
    }
  }
  for (const Pin& pin : lockfile.pins) {
    const auto [first, last] = homes.equal_range(pin.name);
    if (first == last) refuse_missing(pin, members);
    for (auto home = first; home != last; ++home) refuse_changed(pin, *home->second);
  }
}

class Reader final : public ProjectReader {
 public:
  explicit Reader(Pipeline& pipeline) : pipeline_(pipeline) {}

  std::vector<Target> open(const std::string& manifest_path) override {
    std::vector<Member> members = read_members(pipeline_, manifest_path);
    if (const auto lockfile = read_lockfile(lockfile_path(manifest_path)))
      hold_to(*lockfile, members);
    std::vector<Target> targets;
    targets.reserve(members.size());
    for (Member& member : members) {
      sort_by_position(member.target.diagnostics);
      targets.push_back(std::move(member.target));
    }
    return targets;
  }

 private:
  Pipeline& pipeline_;
};

}  // namespace

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline) {
  return std::make_shared<Reader>(pipeline);
}

}  // namespace b17::project
