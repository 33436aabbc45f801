// A rename is tried before it is offered: the project must pass tier 0 with it, and every name
// must mean what it did. So this file needs none of the language's rules of scope.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "b17/support/wording.hpp"
#include "features/edits.hpp"
#include "protocol/uri.hpp"

namespace b17::lsp {
namespace {

[[noreturn]] void refuse(const std::string& cause) { throw Refusal(kRequestFailed, cause); }

Occurrence renamable(const Query& query, const std::vector<Target>& members) {
  const auto occurrence = query.occurrence();
  if (!occurrence) refuse("there is no name here to rename");
  const Symbol& symbol = occurrence->symbol;
  const std::string name = backquoted(symbol.name.text());
  if (symbol.sort == Symbol::Sort::Module)
    refuse(name + " is a module, and modules can't be renamed");
  if (std::ranges::none_of(members, [&](const Target& member) {
        return member.source->name == symbol.source()->name;
      })) {
    refuse(name + " is declared in a library or a dependency");
  }
  if (!written_extent(symbol.name))
    refuse(name + " is not declared in the text; give the result a name first");
  return *occurrence;
}

// No other module can name a variable or a type parameter, so their errors don't stand in its way.
std::vector<Target> modules_to_check(const Query& query, const Symbol& renamed,
                                     const Drafts& drafts) {
  std::vector<Target> members = query.workspace.family(query.document, drafts);
  if (is_one_of(renamed.sort, Symbol::Sort::Variable, Symbol::Sort::TypeParameter)) {
    std::erase_if(members, [&](const Target& member) {
      return member.source->name != renamed.source()->name;
    });
  }
  return members;
}

// By the name of each member's source. Refuses, after `context`, if one fails tier 0.
std::map<std::string, Index> index_all(Pipeline& pipeline, const std::vector<Target>& members,
                                       std::string_view context) {
  std::map<std::string, Index> indexes;
  for (const Target& member : members) {
    if (member.is_linked()) {
      indexes.emplace(member.source->name, Index(member.linked, *member.tree));
      continue;
    }
    const Checked checked = check_target(pipeline, member);
    for (const Diagnostic& error : checked.diagnostics) {
      if (error.severity != Severity::Error) continue;
      refuse(fmt::format("{}: {}:{}: {}", context, member.source->name, error.span.position.line,
                         error.message));
    }
    indexes.emplace(member.source->name, Index(checked.module, checked.module->written_tree()));
  }
  return indexes;
}

using Splices = std::map<std::string, std::vector<Splice>>;

// Where an offset of a file is after the rename.
std::size_t moved(const Splices& splices, const std::string& file, std::uint32_t offset) {
  std::size_t result = offset;
  const auto found = splices.find(file);
  if (found == splices.end()) return result;
  for (const Splice& splice : found->second) {
    if (splice.end <= offset) result = result + splice.text.size() - (splice.end - splice.begin);
  }
  return result;
}

void require_same_meanings(const std::string& file, const Index& before, const Index& after,
                           const Splices& splices, std::string_view context) {
  const auto is_kept = [&](const Occurrence& old, const Occurrence& now) {
    const std::string& home = old.symbol.source()->name;
    return moved(splices, file, old.extent.begin) == now.extent.begin &&
           home == now.symbol.source()->name &&
           moved(splices, home, old.symbol.name.span().begin) == now.symbol.name.span().begin;
  };
  if (std::ranges::equal(before.occurrences, after.occurrences, is_kept)) return;
  refuse(fmt::format("{}: a name in {} would come to mean something else", context, file));
}

}  // namespace

json::value prepare_rename(const Query& query) {
  if (!query.occurrence()) return nullptr;
  return query.lines().range(renamable(query, query.workspace.family(query.document)).extent);
}

json::value rename_symbol(const Query& query) {
  require_texts_in_step(query);
  const std::string name = string_in(query.params, "newName");
  const auto is_allowed = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || is_one_of(c, '_', '-', '#');
  };
  if (name.empty() || !std::ranges::all_of(name, is_allowed))
    refuse(backquoted(name) + " is not a name");
  const Symbol renamed = renamable(query, query.workspace.family(query.document)).symbol;
  const Symbol::Key key = renamed.key();
  const std::vector<Target> members = modules_to_check(query, renamed, {});
  const auto before =
      index_all(query.pipeline(), members, "a rename could miss a use, so mend this first");

  Splices splices;
  Drafts drafts;
  WorkspaceEdit edit(query);
  for (const Target& member : members) {
    const Source& source = *member.source;
    for (const auto& [extent, symbol] : before.at(source.name).occurrences) {
      if (symbol.key() == key) splices[source.name].push_back({extent.begin, extent.end, name});
    }
    if (!splices.contains(source.name)) continue;
    const File file = query.workspace.file_of(source);
    std::string text = source.text;
    json::array edits;
    for (const Splice& splice : splices.at(source.name))
      edits.emplace_back(file.lines.text_edit(splice));
    for (const Splice& splice : splices.at(source.name) | std::views::reverse) {
      text.replace(splice.begin, splice.end - splice.begin, name);
    }
    drafts[source.name == query.document.path ? source.name : normal_path(source.name)] =
        std::move(text);
    edit.add(file.uri, std::move(edits));
  }

  const std::string context = backquoted(name) + " can't be used";
  const auto after = index_all(query.pipeline(), modules_to_check(query, renamed, drafts), context);
  for (const auto& [file, index] : before)
    require_same_meanings(file, index, after.at(file), splices, context);
  return edit.take();
}

}  // namespace b17::lsp
