#include "workspace/closed_files.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace b17::lsp {
namespace {

void diagnose_members(Workspace& workspace, const std::vector<Target>& members,
                      DiagnosticsByUri& found) {
  std::set<SourcePtr> failed;
  const auto has_failed = [&](const SourcePtr& used) { return failed.contains(used); };
  for (const Target& member : members) {
    if (member.is_linked() && member.diagnostics.empty()) continue;
    // All that could be said of it is that a module which it uses has errors.
    if (std::ranges::any_of(member.uses, has_failed)) continue;
    const File file = workspace.file_of(*member.source);
    if (Document* open = workspace.find(file.uri)) {
      if (!workspace.analysis(*open).checked.module) failed.insert(member.source);
      continue;
    }
    const Checked checked = check_or_report(workspace.pipeline(), member);
    if (!checked.module) failed.insert(member.source);
    for (const Finding& finding : findings_of(checked.diagnostics, *member.source))
      found[file.uri].emplace_back(to_diagnostic(finding, file.lines));
  }
}

}  // namespace

DiagnosticsByUri diagnose_closed_files(Workspace& workspace) {
  std::set<std::string> manifests;
  for (const Document& document : workspace.documents()) {
    if (document.manifest) manifests.insert(*document.manifest);
  }
  DiagnosticsByUri found;
  for (const std::string& manifest : manifests)
    diagnose_members(workspace, workspace.members_of(manifest), found);
  return found;
}

}  // namespace b17::lsp
