// Written types and bounds, and other languages' names for them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "resolve/resolution.hpp"
#include "resolve/resolver.hpp"

namespace b17::checker::resolving {
namespace {

struct TypeName {
  std::string_view written;
  std::string_view ours;
  Kind kind;
  std::size_t arguments = 0;
  std::string_view remark = {};
};

constexpr std::string_view kLengths = ", which is the type of lengths";
constexpr std::string_view kBytes = ": text is its UTF-8 bytes";

constexpr auto kTypeNames = std::to_array<TypeName>({
    {"vec", "vec", Kind::VecType, 1},
    {"seq", "seq", Kind::SeqType, 1},
    {"multiset", "multiset", Kind::MultisetType, 1},
    {"iset", "iset", Kind::IsetType, 1},
    {"map", "map", Kind::MapType, 2},
    {"Vec", "vec", Kind::VecType, 1},
    {"array", "vec", Kind::VecType, 1},
    {"Seq", "seq", Kind::SeqType, 1},
    {"Multiset", "multiset", Kind::MultisetType, 1},
    {"Set", "iset", Kind::IsetType, 1},
    {"set", "iset", Kind::IsetType, 1},
    {"Map", "map", Kind::MapType, 2},
    {"imap", "map", Kind::MapType, 2},
    {"Option", "option", Kind::AppliedType, 1},
    {"Result", "result", Kind::AppliedType, 2},
    {"usize", "i64", Kind::I64Type, 0, kLengths},
    {"isize", "i64", Kind::I64Type, 0, kLengths},
    {"nat", "int", Kind::IntType, 0, ", and require that it is `>= 0`; at run time, `u64`"},
    {"Int", "int", Kind::IntType},
    {"Bool", "bool", Kind::BoolType},
    {"boolean", "bool", Kind::BoolType},
    {"char", "u8", Kind::NamedType, 0, kBytes},
    {"byte", "u8", Kind::NamedType},
    {"bv8", "u8", Kind::NamedType},
    {"bv16", "u16", Kind::NamedType},
    {"bv32", "u32", Kind::NamedType},
    {"bv64", "u64", Kind::NamedType},
    {"String", "vec<u8>", Kind::VecType, 0, kBytes},
    {"string", "vec<u8>", Kind::VecType, 0, kBytes},
    {"str", "[u8]", Kind::SliceType, 0, kBytes},
});

// Rust's collections, and std's.
constexpr auto kCollectionNames = std::to_array<Renaming>({{"HashMap", "map.Map"},
                                                           {"BTreeMap", "ordered.Map"},
                                                           {"BinaryHeap", "heap.Heap"},
                                                           {"VecDeque", "deque.Deque"}});

constexpr auto kBoundWords =
    std::to_array<std::string_view>({"Copy", "Clone", "Eq", "Ord", "Hash"});

Node reported_type(Term at) { return atom(Kind::NamedType, kReported, at); }

// A type that starts with a name, which nothing declares.
std::optional<Node> undeclared_type(Resolution& state, Term term, Term name, Nodes arguments) {
  // A used module may have a type that is called like one of another language.
  if (state.names.is_in_used_module(name.text())) return std::nullopt;
  if (name.text() == "Box" && arguments.size() == 1) {
    slip(state, name, "there is no `Box`",
         "write the type alone: a recursive field is boxed for you",
         replacing(term, std::string(term[1].written())));
    return arguments.front();
  }
  if (const auto* row = std::ranges::find(kCollectionNames, name.text(), &Renaming::first);
      row != kCollectionNames.end()) {
    slip(state, name, fmt::format("there is no type `{}`", name.text()),
         fmt::format("write `{}`, after `use std.{};`", row->second,
                     QualifiedName(row->second).qualifier),
         replacing(name, std::string(row->second)));
    return reported_type(term);
  }
  const auto* known = std::ranges::find(kTypeNames, name.text(), &TypeName::written);
  if (known == kTypeNames.end()) return std::nullopt;
  const bool is_stray_slice =
      known->kind == Kind::SliceType && term.parent().kind() != Kind::RefType;
  if (is_stray_slice) known = std::ranges::find(kTypeNames, "string", &TypeName::written);
  if (known->written != known->ours) {
    slip(state, name, fmt::format("there is no type `{}`", name.text()),
         fmt::format("write `{}`{}", known->ours, known->remark),
         replacing(name, std::string(known->ours)));
  }
  if (arguments.size() != known->arguments) {
    state.reporter.wrong_count(
        term,
        fmt::format("`{}` takes {}", known->ours, count_of(known->arguments, "type argument")),
        arguments.size(), "write them as in `vec<i64>` and `map<int, bool>`");
    return reported_type(term);
  }
  if (known->ours.find("u8") != std::string_view::npos && known->kind != Kind::NamedType) {
    arguments = {atom(Kind::NamedType, "u8", name)};
  }
  if (arguments.empty()) return atom(known->kind, known->ours, name);
  if (known->kind != Kind::AppliedType) return form(known->kind, std::move(arguments), term);
  arguments.insert(arguments.begin(), atom(Kind::Name, known->ours, name));
  return list(Kind::AppliedType, std::move(arguments), term);
}

}  // namespace

Node type(Resolution& state, Term term) {
  Nodes arguments;
  for (const Term argument : term.operands()) arguments.push_back(type(state, argument));
  const Term name = term.is_atom() ? term : term.head();
  require_use(state, name);
  if (is_one_of(term.kind(), Kind::NamedType, Kind::AppliedType) &&
      !state.symbols.is_type(name.text())) {
    if (const auto meant = undeclared_type(state, term, name, arguments)) return *meant;
  }
  if (term.is_atom()) return same(term);
  // A module's own `map<K, V>` hides the built-in one. A tool's `(map …)` is the built-in one
  // still.
  const bool is_hidden =
      state.symbols.is_own_type(name.text()) && term.written().starts_with(name.text());
  arguments.insert(arguments.begin(), is_hidden ? atom(Kind::Name, name.text(), name) : same(name));
  return list(is_hidden ? Kind::AppliedType : term.kind(), std::move(arguments), term);
}

Node type_parameter(Resolution& state, Term term) {
  const view::TypeParameter parameter(term);
  Nodes parts = {same(parameter.name)};
  for (const Term bound : parameter.bounds) {
    std::string_view word = bound.text();
    if (word == "PartialEq" || word == "PartialOrd") {
      word.remove_prefix(std::string_view("Partial").size());
      slip(state, bound, fmt::format("there is no bound `{}`", bound.text()),
           fmt::format("write `{}`", word), replacing(bound, std::string(word)));
    }
    if (std::ranges::count(kBoundWords, word) == 0) {
      state.reporter.unknown_name(bound, kBadName, fmt::format("there is no bound `{}`", word),
                                  "the bounds are `Copy`, `Clone`, `Eq`, `Ord` and `Hash`",
                                  [] { return NameList(kBoundWords.begin(), kBoundWords.end()); });
    } else if (std::ranges::count(parts.begin() + 1, parts.end(), word, &Node::spelling) == 0) {
      parts.push_back(atom(Kind::Word, word, bound));
    }
  }
  return parts.size() == 1 ? parts.front() : list(Kind::Generic, std::move(parts), term);
}

}  // namespace b17::checker::resolving
