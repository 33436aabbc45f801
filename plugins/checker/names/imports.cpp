// What `use` brings in.
#include <fmt/core.h>

#include <algorithm>

#include "b17/views.hpp"
#include "names/names.hpp"

namespace b17::checker {
namespace {

bool is_callable(const Declared* declared) {
  return declared != nullptr && declared->item != nullptr && declared->item->kind != Kind::Data &&
         !declared->item->parameters.empty();
}

}  // namespace

void Names::enter(const Tree& written, Origin origin) {
  written_ = &written;
  const bool is_std = written.source()->package == kStdPackage;
  is_flat_ = written.subset() != Subset::Two || (origin == Origin::Core && !is_std);
  own_ = {};
  imports_.clear();
  missed_.clear();
  available_.clear();
  for (const Term use : view::uses_of(written.root())) add_import(use);
  has_last_resort_ =
      std::ranges::all_of(imports_, [](const auto& each) { return is_in_std(each.second.path); });
  if (const Term name = view::Module(written.root()).name;
      !is_flat_ && !QualifiedName(name.text()).qualifier.empty()) {
    reporter_.error(name, kBadName, "a module's name has no `.`", "keep only its last part");
  }
}

void Names::add_import(Term use) {
  const Term alias = view::Use(use).alias;
  Import import{.path = used_path(use), .use = use};
  if (const auto found = all_.modules.find(import.path); found != all_.modules.end()) {
    import.names = &found->second;
  } else {
    report_unknown_module(use);
  }
  const auto [earlier, added] = imports_.emplace(alias.text(), import);
  if (added || earlier->second.path == import.path) return;
  reporter_.error(alias, kHidden,
                  fmt::format("{} already stands for `{}`, on {}", quoted(alias),
                              earlier->second.path, line_of(earlier->second.use, use)),
                  spelt(use, "give one of them another name, with `as`",
                        "give one of them another name, after its path"));
}

// A tool writes a module's whole path, whatever the file calls it.
const Namespace* Names::namespace_of(std::string_view qualifier) const {
  if (const auto import = imports_.find(qualifier); import != imports_.end())
    return import->second.names;
  const auto found = all_.modules.find(qualifier);
  return found == all_.modules.end() ? nullptr : &found->second;
}

bool Names::is_imported(std::string_view qualifier) const {
  // A path of several parts can't be taken for anything else.
  return imports_.contains(qualifier) ||
         (!QualifiedName(qualifier).qualifier.empty() && all_.modules.contains(qualifier));
}

std::string Names::without_type(std::string_view name) const {
  const QualifiedName parts(name);
  const std::string_view module = QualifiedName(parts.qualifier).qualifier;
  if (module.empty() || find_type(parts.qualifier) == nullptr) return "";
  const std::string meant = fmt::format("{}.{}", module, parts.name);
  return find_value(meant) == nullptr ? "" : meant;
}

std::string Names::spelling_of(const Item& item, std::string_view name) const {
  if (item.module.empty() || item.declaration.tree().source() == written_->source())
    return std::string(name);
  for (const auto& [qualifier, import] : imports_) {
    if (import.path == item.module) return fmt::format("{}.{}", qualifier, name);
  }
  return item.declaration.tree().subset() == Subset::Two ? fmt::format("{}.{}", item.module, name)
                                                         : std::string(name);
}

const Declared* Names::method_of(const Item& data, std::string_view name) const {
  if (data.origin == Origin::Own) return nullptr;
  const auto home = all_.modules.find(data.module);
  const Declared* declared =
      home == all_.modules.end() ? nullptr : home->second.find(Sort::Value, name);
  return is_callable(declared) ? declared : nullptr;
}

const Declared* Names::extension(std::string_view name) const {
  const Declared* only = nullptr;
  for (const auto& [qualifier, import] : imports_) {
    const Declared* declared =
        import.names == nullptr ? nullptr : import.names->find(Sort::Value, name);
    if (!is_callable(declared) || !declared->item->is_public || declared == only) continue;
    const Type first = declared->item->parameters.front()->type;
    if (first.kind() == TypeKind::Data &&
        &first.data().declaration.tree() == &declared->name.tree())
      continue;
    if (only != nullptr) return nullptr;
    only = declared;
  }
  return only;
}

}  // namespace b17::checker
