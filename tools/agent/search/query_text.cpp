#include "search/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/edits.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::agent {
namespace {

using NameSet = std::set<std::string_view>;

// Its uses too.
Terms parts_of(const Tree& tree) {
  return tree.root().children(view::Module(tree.root()).header.index_in_parent() + 1);
}

Term only_contract(const Tree& query) {
  std::vector<Term> found;
  std::ranges::copy_if(parts_of(query), std::back_inserter(found), [](Term item) {
    return is_one_of(item.kind(), Kind::Spec, Kind::FnItem, Kind::Lemma);
  });
  if (found.size() == 1) return found.front();
  throw UsageError(fmt::format("{} has {}; a query holds exactly one spec or lemma",
                               query.source()->name, count_of(found.size(), "contract")));
}

// With no `pub`, comments or layout.
std::string bare_text(Term item) {
  return on_one_line(item.written().substr(item.head().span().begin - item.span().begin));
}

// Fields and types have names of their own.
std::vector<Term> mentions_in(Term item, const NameSet& names) {
  std::vector<Term> mentions;
  walk(item, [&](Term term) {
    if (!is_one_of(term.kind(), Kind::Name, Kind::Variable) || !names.contains(term.text())) return;
    const bool is_field = term.kind() == Kind::Name && term.parent().kind() == Kind::Field;
    if (!is_field && is_one_of(item.kind(), Kind::Spec, Kind::FnItem, Kind::Lemma, Kind::GhostFn) &&
        term.parent().kind() != Kind::AppliedType) {
      mentions.push_back(term);
    }
  });
  return mentions;
}

bool is_shared(const Module& library, Term item, const NameSet& renamed) {
  const auto is_same = [&](Term own) {
    return own.kind() == item.kind() &&
           view::Item(own).name.text() == view::Item(item).name.text() &&
           bare_text(own) == bare_text(item);
  };
  return mentions_in(item, renamed).empty() &&
         std::ranges::any_of(parts_of(library.written_tree()), is_same);
}

// The query's functions whose names the library gives to others. One that reads the same still
// differs once one that it mentions does.
NameSet clashing_names(const Module& library, const Tree& query) {
  NameSet names;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Term item : parts_of(query)) {
      const std::string_view name = view::Item(item).name.text();
      if (item.kind() != Kind::GhostFn || library.find(name) == nullptr) continue;
      if (!is_shared(library, item, names) && names.insert(name).second) grew = true;
    }
  }
  return names;
}

// As resolved, with each callee named in full, since one more `use` could make a method ambiguous.
std::string items_text(const Module& library) {
  if (library.tree().spelling() != Spelling::Infix) return {};
  const std::string text = infix_module_text(build::copy(library.tree().root()));
  const std::vector<ItemOutline> items = outline_items(text);
  return items.empty() ? "" : text.substr(items.front().begin);
}

// Its line breaks stay, and so the lines after it keep their numbers.
Splice blanked(Term term) {
  const auto lines = static_cast<std::size_t>(std::ranges::count(term.written(), '\n'));
  return {term.span().begin, term.span().end, std::string(lines, '\n')};
}

}  // namespace

QueryText::QueryText(const Module& library, const Tree& query)
    : library_(library),
      query_(query),
      library_items_(items_text(library)),
      wanted_(only_contract(query)),
      wanted_name_(fresh(fmt::format("{}_wanted", view::Item(wanted_).name.text()))) {
  const NameSet renamed = clashing_names(library, query);
  const Term own_name = view::Item(wanted_).name;
  splices_.push_back({own_name.span().begin, own_name.span().end, wanted_name_});
  for (const Term item : parts_of(query)) {
    if (item.kind() == Kind::Def || (item != wanted_ && is_shared(library, item, renamed))) {
      splices_.push_back(blanked(item));
      continue;
    }
    // What is not `pub` may mention the library's private items.
    const Span& head = item.head().span();
    splices_.push_back(
        {item.span().begin, head.begin, std::string(head.begin - item.span().begin, ' ')});
    const Term body = item == wanted_ ? item.find(Kind::Body) : Term();
    for (const Term name : mentions_in(item, renamed)) {
      if (name == own_name || (body && is_within(name, body))) continue;
      splices_.push_back(
          {name.span().begin, name.span().end, fresh(std::string(name.text()) + "_wanted")});
    }
  }
}

std::string QueryText::fresh(std::string name) const {
  const auto occurs = [&](const Tree& tree) {
    return tree.source()->text.find(name) != std::string::npos;
  };
  while (occurs(library_.tree()) || occurs(query_)) name += '_';
  return name;
}

std::string QueryText::with_body(std::string_view statements, std::string_view more) const {
  const std::string block = fmt::format("{{ {} }}", statements);
  std::vector<Splice> splices = splices_;
  const Term body = wanted_.find(Kind::Body);
  if (body) splices.push_back({body.span().begin, body.span().end, block});
  std::ranges::sort(splices, std::greater(),
                    [](const Splice& splice) { return std::pair(splice.begin, splice.end); });

  std::string text = query_.source()->text;
  for (const Splice& splice : splices) {
    text.replace(splice.begin, splice.end - splice.begin, splice.text);
  }
  text += body ? "\n" : fmt::format("\ndef {} {}\n", wanted_name_, block);
  return fmt::format("{}{}\n{}", text, library_items_, more);
}

}  // namespace b17::agent
