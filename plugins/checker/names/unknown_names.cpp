// What to say when a name or a module is not where it was sought.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "b17/views.hpp"
#include "names/names.hpp"
#include "typing/advice.hpp"

namespace b17::checker {
namespace {

bool is_offered(const Declared* declared, Sort sort) {
  if (declared == nullptr || declared->item == nullptr || !declared->item->is_public) return false;
  return sort == Sort::Type || declared->item->kind != Kind::Data || !declared->item->is_opaque;
}

std::string use_line(Term at, std::string_view path) {
  return spelt(at, fmt::format("use {};", path),
               fmt::format("(use ({}))", join(split(path, '.'), " ")));
}

// In `map.insert(…)` the qualifier is no part of the name's own span.
Splice renaming(Term name, std::string_view member) {
  const std::string_view qualifier = QualifiedName(name.written()).qualifier;
  return replacing(
      name, qualifier.empty() ? std::string(member) : fmt::format("{}.{}", qualifier, member));
}

}  // namespace

// As a `use` of this module would write them.
const std::vector<std::string>& Names::available_paths() const {
  if (!available_.empty()) return available_;
  for (const auto& [path, names] : all_.modules) {
    const QualifiedName parts(path);
    if (!is_in_std(path))
      available_.emplace_back(parts.qualifier == written_->source()->package ? parts.name : path);
  }
  for (std::string& path : Library::std_paths()) available_.push_back(std::move(path));
  return available_;
}

// The module that a qualifier most likely stands for, or nothing.
std::string Names::path_for(std::string_view qualifier) const {
  const std::vector<std::string>& paths = available_paths();
  const auto found = std::ranges::find_if(paths, [&](const std::string& path) {
    return path == qualifier || QualifiedName(path).name == qualifier;
  });
  return found == paths.end() ? "" : *found;
}

void Names::report_unknown_module(Term use) const {
  const view::Use parts(use);
  const std::string path = parts.path();
  const std::vector<std::string> in_std = Library::std_paths();
  std::string help = fmt::format("the standard library has {}", alternatives(views_of(in_std)));
  if (parts.names[0].text() != kStdPackage) {
    help = fmt::format("another file is a module only within a project: list {} in b17.yaml; {}",
                       parts.names.size() == 1 ? "both" : "its package as a dependency", help);
  }
  Diagnostic& diagnostic = reporter_.error(
      parts.names, kHidden, fmt::format("there is no module {} to use", backquoted(path)), help);
  const auto offer = [&](const std::string& meant) {
    diagnostic.help = fmt::format("did you mean `{}`?", meant);
    diagnostic.notes.push_back(help);
    diagnostic.suggestions.push_back(replacing(use, use_line(use, meant)));
    if (is_infix(use)) diagnostic.suggestions.back() = replacing(parts.names, meant);
  };
  const std::vector<std::string>& paths = available_paths();
  const std::string outer(QualifiedName(path).qualifier);
  if (std::ranges::count(paths, outer) != 0) {
    diagnostic.help =
        fmt::format("a `use` names a whole module: write `{}`, and then `{}.{}`",
                    use_line(use, outer), QualifiedName(outer).name, parts.names.back().text());
    diagnostic.suggestions.push_back(replacing(use, use_line(use, outer)));
  } else if (const std::string same = path_for(parts.names.back().text()); !same.empty()) {
    offer(same);
  } else if (used_path(use) == module_path(*written_)) {
    diagnostic.message = "a module can't use itself";
    diagnostic.help = "remove this, and write its items with no qualifier";
  } else if (const auto nearest =
                 reporter_.may_search() ? nearest_name(path, views_of(paths)) : std::nullopt) {
    offer(*nearest);
  }
}

bool Names::could_be_imported(std::string_view qualifier) const {
  return !path_for(qualifier).empty();
}

bool Names::is_in_used_module(std::string_view type) const {
  return std::ranges::any_of(imports_, [&](const auto& each) {
    return each.second.names != nullptr &&
           is_offered(each.second.names->find(Sort::Type, type), Sort::Type);
  });
}

// The line goes after the last opening `use`, or else after the header.
void Names::suggest_use(Diagnostic& diagnostic, const std::string& path) const {
  const Term root = written_->root();
  const view::Module parts(root);
  const Term before = root[root.size() - parts.items.size() - 1];
  std::uint32_t end = before.span().end;
  if (is_infix(root) && before == parts.header) {
    const std::size_t semicolon = written_->source()->text.find(';', end);
    if (semicolon == std::string::npos) return;
    end = static_cast<std::uint32_t>(semicolon + 1);
  }
  diagnostic.suggestions.push_back(
      {end, end, (before == parts.header ? "\n\n" : "\n") + use_line(root, path)});
}

void Names::report_missing_use(Term at, std::string_view qualifier) const {
  if (!missed_.emplace(qualifier).second) return;
  const std::string path = path_for(qualifier);
  const auto renamed = std::ranges::find_if(
      imports_, [&](const auto& each) { return view::Use(each.second.use).path() == path; });
  if (renamed != imports_.end()) {
    reporter_.error(at, kHidden,
                    fmt::format("this module calls `{}` by the name `{}`", path, renamed->first),
                    fmt::format("write `{}.`, or change the `use` on {}", renamed->first,
                                line_of(renamed->second.use, renamed->second.use)));
  } else if (!path.empty()) {
    suggest_use(reporter_.error(at, kHidden,
                                fmt::format("`{}` is a module that this one does not use", path),
                                fmt::format("add `{}` after the header", use_line(at, path))),
                path);
  } else {
    NameList known;
    for (const auto& [each, import] : imports_) known.push_back(each);
    const auto nearest = nearest_name(qualifier, known);
    reporter_.error(at, kHidden, fmt::format("no module is used as {}", backquoted(qualifier)),
                    nearest ? fmt::format("did you mean `{}`?", *nearest)
                            : "add a `use` for it after the header");
  }
}

void Names::report_unqualified(Term name, const Item& item) const {
  const std::string qualified = spelling_of(item, name.text());
  reporter_
      .error(name, kHidden,
             fmt::format("{} is in the module `{}`, and needs its qualifier", quoted(name),
                         item.module),
             fmt::format("write `{}`", qualified))
      .suggestions.push_back(replacing(name, qualified));
}

void Names::report_unknown_member(Sort sort, Term name, std::string_view module,
                                  const Namespace& names) const {
  const QualifiedName parts(name.text());
  Diagnostic& diagnostic =
      reporter_.error(name, kHidden,
                      fmt::format("the module `{}` has no {} {}", module,
                                  sort == Sort::Type ? "type" : "function, constant or constructor",
                                  backquoted(parts.name)),
                      "");
  if (!reporter_.may_search()) return;
  NameList offered;
  for (const auto& [each, declared] : names.of(sort)) {
    if (is_offered(&declared, sort)) offered.push_back(each);
  }
  std::ranges::sort(offered);
  constexpr std::size_t kLongestList = 400;
  if (const auto nearest = nearest_name(parts.name, offered)) {
    diagnostic.help = fmt::format("did you mean `{}`?", *nearest);
    diagnostic.suggestions.push_back(renaming(name, *nearest));
  } else {
    diagnostic.help = offered.empty() ? "it has none that is public"
                                      : "use " + shorten(alternatives(offered), kLongestList);
  }
}

void Names::report_unknown_method(Term name, const Item& data) const {
  report_unknown_member(Sort::Value, name, data.module, all_.modules.find(data.module)->second);
}

bool Names::explain_plain_name(Sort sort, Term name, bool is_method) const {
  std::vector<std::string> meant;
  for (const auto& [qualifier, import] : imports_) {
    // A module that is missing may have had it.
    if (import.names == nullptr && is_method) return true;
    if (import.names != nullptr && is_offered(import.names->find(sort, name.text()), sort)) {
      meant.push_back(fmt::format("{}.{}", qualifier, name.text()));
    }
  }
  std::vector<std::string> unused;
  if (meant.empty() && is_infix(name) && name.kind() != Kind::Variable && reporter_.may_search())
    unused = library_.std_paths_with(name.text());
  std::erase_if(
      unused, [&](const std::string& path) { return imports_.contains(QualifiedName(path).name); });
  if (meant.empty() && unused.empty()) return false;

  // Nothing says that std's is the one that was meant, so this stays an unknown name.
  Diagnostic& diagnostic = reporter_.error(
      name, unused.empty() ? kHidden : kBadName,
      unused.empty() ? fmt::format("{} is in another module, and needs its qualifier", quoted(name))
                     : fmt::format("there is no {} {} here",
                                   sort == Sort::Type ? "type" : "function", quoted(name)),
      "");
  for (const std::string& path : unused)
    meant.push_back(fmt::format("{}.{}", QualifiedName(path).name, name.text()));
  diagnostic.help = fmt::format("write {}{}", alternatives(views_of(meant)),
                                is_method ? ", with the receiver as its first argument" : "");
  if (!unused.empty())
    diagnostic.help += fmt::format(", and add `{}` after the header",
                                   use_line(name, unused.size() == 1 ? unused.front() : "std.…"));
  if (const auto advice = advice_for_function(name.text()); advice && !unused.empty())
    diagnostic.help += fmt::format("; or, without `std`, {}", *advice);
  if (is_method) {
    for (const std::string& path : unused) suggest_use(diagnostic, path);
  } else {
    for (const std::string& each : meant) diagnostic.suggestions.push_back(replacing(name, each));
  }
  return true;
}

bool Names::explain_unknown(Sort sort, Term name, bool is_method) const {
  if (is_flat_) return false;
  const std::string_view qualifier = QualifiedName(name.text()).qualifier;
  if (qualifier.empty()) return explain_plain_name(sort, name, is_method);
  if (const Namespace* names = namespace_of(qualifier)) {
    report_unknown_member(sort, name, qualifier, *names);
  } else if (const std::string meant = without_type(name.text()); !meant.empty()) {
    reporter_
        .error(name, kBadName, "a name is qualified by its module, and not by its type",
               fmt::format("write `{}`", meant))
        .suggestions.push_back(replacing(name, meant));
  } else if (!imports_.contains(qualifier)) {
    report_missing_use(name, qualifier);
  }
  return true;
}

}  // namespace b17::checker
