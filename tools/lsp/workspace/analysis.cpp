// Checks a document, as a member of its project if it has one.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/roles/drafts.hpp"
#include "b17/pipeline.hpp"
#include "b17/views.hpp"
#include "names/mending.hpp"
#include "protocol/uri.hpp"
#include "workspace/workspace.hpp"

namespace b17::lsp {
namespace {

bool is_same_source(const SourcePtr& one, const SourcePtr& other) {
  return one->name == other->name && one->text == other->text;
}

bool has_same_uses(const Target& one, const Target& other) {
  const auto is_read_alike = [](const TreePtr& a, const TreePtr& b) {
    return a && b && a->subset() == b->subset();
  };
  return one.subset == other.subset && std::ranges::equal(one.uses, other.uses, is_same_source) &&
         std::ranges::equal(one.used_trees, other.used_trees, is_read_alike);
}

// Whether all that was found about one holds of the other.
bool is_same_program(const Target& one, const Target& other) {
  return one.diagnostics.empty() && other.diagnostics.empty() &&
         is_same_source(one.source, other.source) && has_same_uses(one, other);
}

const Target* member_at(const std::vector<Target>& members, const std::string& path) {
  const auto found = std::ranges::find_if(members, [&](const Target& member) {
    return member.source->name == path || normal_path(member.source->name) == path;
  });
  return found == members.end() ? nullptr : &*found;
}

// Nothing if it doesn't parse.
std::optional<std::string> imports_of(Pipeline& pipeline, const Target& target) {
  const Subset subset = target.subset.value_or(pipeline.subset());
  TreePtr tree;
  try {
    tree = pipeline.get<Parser>().parse(target.source, subset).tree;
  } catch (const std::exception&) {
    return std::nullopt;  // the check meets it again, and shows it
  }
  if (!tree) return std::nullopt;
  std::string imports = module_path(*tree);
  for (const Term use : view::uses_of(tree->root())) imports += print(use);
  return imports;
}

}  // namespace

Checked check_or_report(Pipeline& pipeline, const Target& target) {
  try {
    return check_target(pipeline, target);
  } catch (const std::exception& error) {
    return {.diagnostics = {{.message = std::string("the checker failed: ") + error.what()}}};
  }
}

Analysis::Analysis(Pipeline& pipeline, Target subject, std::uint32_t edited_at,
                   UsedItems proved_used)
    : target(std::move(subject)),
      lines(target.source->text),
      checked(check_or_report(pipeline, target)),
      agenda(std::move(proved_used)) {
  if (checked.module) agenda.plan(*checked.module, edited_at);
}

std::vector<Finding> Analysis::findings() const {
  std::vector<Finding> all = findings_of(checked.diagnostics, source());
  for (const Step& step : agenda.steps()) {
    if (step.outcome)
      all.insert(all.end(), step.outcome->findings.begin(), step.outcome->findings.end());
  }
  std::ranges::stable_sort(all, {}, &Finding::extent);
  return all;
}

std::vector<Target> Workspace::read_project(const std::string& manifest,
                                            const Drafts& changes) const {
  return pipeline_.get<DraftReader>().open(
      manifest, [&](const std::string& listed) -> std::optional<std::string> {
        const std::string path = normal_path(listed);
        if (const auto changed = changes.find(path); changed != changes.end())
          return changed->second;
        const auto document = std::ranges::find(documents_, path, &Document::path);
        if (document == documents_.end()) return std::nullopt;
        return document->text;
      });
}

const std::vector<Target>& Workspace::project(const std::string& manifest) {
  if (const auto known = projects_.find(manifest); known != projects_.end()) return known->second;
  stamps_.note(manifest);
  stamps_.note(std::filesystem::path(manifest).replace_filename("b17.lock"));
  std::vector<Target> members = read_project(manifest, {});
  for (const Target& member : members) {
    stamps_.note(member.source->name);
    for (const SourcePtr& used : member.uses) stamps_.note(used->name);
  }
  return projects_[manifest] = std::move(members);
}

std::vector<Target> Workspace::members_of(const std::string& manifest) {
  try {
    return project(manifest);
  } catch (const std::exception&) {
    return {};  // its open documents show why
  }
}

std::vector<Target> Workspace::family(const Document& document, const Drafts& changes) {
  const auto changed = changes.find(document.path);
  Target alone{.source = make_source(document.path,
                                     changed != changes.end() ? changed->second : document.text)};
  if (!document.manifest || pipeline_.names(DraftReader::kRole).empty()) return {alone};
  const std::string& manifest = *document.manifest;
  try {
    std::vector<Target> members =
        changes.empty() ? project(manifest) : read_project(manifest, changes);
    if (member_at(members, document.path) != nullptr) return members;
    alone.diagnostics = pipeline_.get<ProjectReader>().check_unlisted(manifest, alone.source);
  } catch (const std::exception& error) {
    alone.diagnostics = {{.message = error.what()}};
  }
  return {alone};
}

Target Workspace::target_of(const Document& document, const Drafts& changes) {
  const std::vector<Target> members = family(document, changes);
  Target target = *member_at(members, document.path);
  // Through a link, one file may be open twice, with two texts.
  if (changes.empty() && target.source->text != document.text) {
    return target_of(document, {{document.path, document.text}});
  }
  return target;
}

bool Workspace::is_current(const Source& source) const {
  const auto open = std::ranges::find(documents_, normal_path(source.name), &Document::path);
  if (open != documents_.end() && source.package.empty()) return open->text == source.text;
  try {
    return read_source(source.name)->text == source.text;
  } catch (const UsageError&) {
    return false;
  }
}

std::optional<Target> Workspace::provisional_target(const Document& document) const {
  if (!document.membership) return std::nullopt;
  Target target = document.membership->target;
  if (!std::ranges::all_of(target.uses, [&](const SourcePtr& used) { return is_current(*used); })) {
    return std::nullopt;
  }
  target.source = make_source(target.source->name, document.text);
  const auto imports = imports_of(pipeline_, target);
  if (imports && imports != document.membership->imports) return std::nullopt;
  return target;
}

void Workspace::adopt(Document& document, Target target) {
  const Analysis* old = document.analysis.get();
  if (old == nullptr || !is_same_program(old->target, target)) {
    UsedItems proved;
    if (old != nullptr && has_same_uses(old->target, target)) proved = old->agenda.proved_used();
    document.analysis = std::make_shared<Analysis>(pipeline_, std::move(target), document.edited_at,
                                                   std::move(proved));
  }
  document.is_stale = false;
}

Analysis& Workspace::analysis(Document& document) {
  if (!document.is_stale) return *document.analysis;
  if (std::optional<Target> target = provisional_target(document)) {
    adopt(document, std::move(*target));
    document.is_provisional = true;
  } else {
    confirm(document);
  }
  return *document.analysis;
}

void Workspace::confirm(Document& document) {
  if (!document.is_stale && !document.is_provisional) return;
  Target target = target_of(document);
  // The check of the whole project would otherwise live as long as the analysis does.
  target.linked = nullptr;
  if (auto imports = document.manifest ? imports_of(pipeline_, target) : std::nullopt) {
    document.membership.reset();
    if (target.diagnostics.empty()) document.membership = Membership{target, std::move(*imports)};
  }
  adopt(document, std::move(target));
  document.is_provisional = false;
}

const Index& Workspace::index(Document& document, std::uint32_t cursor) {
  Analysis& known = analysis(document);
  if (known.index) return *known.index;
  if (const ModulePtr& module =
          known.checked.module ? known.checked.module : known.checked.partial) {
    return known.index.emplace(module, module->written_tree());
  }
  // The project reads the mended text too, since it takes a module's `use` lines from its tree.
  const TreePtr tree =
      parse_mended(pipeline_.get<Parser>(), known.target.source,
                   known.target.subset.value_or(pipeline_.subset()), {cursor, document.edited_at});
  if (!tree) return known.index.emplace();
  Target mended = target_of(document, {{document.path, tree->source()->text}});
  mended.linked = nullptr;
  return known.index.emplace(index_target(pipeline_, mended));
}

}  // namespace b17::lsp
