#include "b17/kit/contracts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <unordered_set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"

namespace b17 {
namespace {

constexpr std::size_t kMostChangedLines = 12;
constexpr std::size_t kLongestChangedLine = 2'000;

std::vector<const Item*> declared_definitions(const Item& item) {
  std::vector<const Item*> definitions = definitions_behind(item);
  std::erase_if(definitions, [](const Item* other) { return other->origin == Origin::Core; });
  return definitions;
}

bool is_of_b17_2(const Item& item) { return item.declaration.tree().subset() == Subset::Two; }

// A B17-2 hash covers the names of all that it reaches, so nothing more need be recorded of them.
std::vector<const Item*> named_apart(const Item& item) {
  return is_of_b17_2(item) ? std::vector<const Item*>() : declared_definitions(item);
}

// Stored signatures hold this digest, so a change to the text below needs a new prefix.
std::string names_digest(const Item& item, const std::vector<const Item*>& definitions) {
  std::string text = fmt::format("{} {}\n", keyword(item.kind), item.short_name);
  for (const Variable* parameter : item.parameters) {
    text += fmt::format("parameter {}\n", parameter->name);
  }
  for (const Variable* result : item.results) text += fmt::format("result {}\n", result->name);
  for (const Item* definition : definitions) {
    if (definition->kind != Kind::Data) continue;
    text += fmt::format("data {} {}\n", definition->name, definition->spec_hash);
    for (const DataConstructor& constructor : definition->data.constructors) {
      text += fmt::format("constructor {}\n", constructor.name);
      for (const DataField& field : constructor.fields) {
        text += fmt::format("field {}\n", field.name);
      }
    }
  }
  return std::string(ContractRecord::kNamesPrefix) + sha256(text);
}

std::vector<std::string> own_lines(const Item& item, Spelling spelling) {
  if (item.kind == Kind::GhostFn) return {show(item.declaration, spelling)};
  build::Nodes head;
  for (const Term part : item.declaration.children()) {
    if (!is_one_of(part.kind(), Kind::Requires, Kind::Ensures, Kind::Panics, Kind::Cost,
                   Kind::Decreases, Kind::Body)) {
      head.push_back(build::copy(part));
    }
  }
  // A private fn may leave its effects out, and they are in its hash all the same.
  if (item.kind == Kind::Spec && !item.declaration.find(Kind::Effects)) {
    head.push_back(build::spec(item.short_name, {}, {}, item.effects).children().back());
  }
  std::vector<std::string> lines{show(build::Node::list(item.kind, std::move(head)), spelling)};
  const auto add = [&](Kind kind, const std::vector<Term>& clauses) {
    for (const Term clause : clauses)
      lines.push_back(show(build::unary(kind, build::copy(clause)), spelling));
  };
  add(Kind::Requires, item.preconditions);
  add(Kind::Ensures, item.postconditions);
  if (item.panic_condition) add(Kind::Panics, {item.panic_condition});
  if (item.cost) add(Kind::Cost, {item.cost});
  return lines;
}

std::vector<std::string> contract_lines(const Item& item) {
  const Spelling spelling = item.declaration.tree().spelling();
  std::vector<std::string> lines = own_lines(item, spelling);
  for (const Item* definition : declared_definitions(item))
    lines.push_back(show(definition->declaration, spelling));
  return lines;
}

using Lines = std::span<const std::string>;

std::vector<std::string> lines_not_in(Lines lines, Lines others) {
  const std::unordered_set<std::string_view> known(others.begin(), others.end());
  std::vector<std::string> missing;
  for (const std::string& line : lines) {
    if (!known.contains(line)) missing.push_back(line);
  }
  return missing;
}

void add_notes(std::string_view label, Lines lines, std::vector<std::string>& notes) {
  for (const std::string& line : lines.first(std::min(lines.size(), kMostChangedLines))) {
    notes.push_back(fmt::format("{}: {}", label, shorten(line, kLongestChangedLine)));
  }
  if (lines.size() <= kMostChangedLines) return;
  notes.push_back(
      fmt::format("{}: and {}", label, count_of(lines.size() - kMostChangedLines, "more line")));
}

}  // namespace

std::vector<const Item*> definitions_behind(const Item& item) {
  std::vector<const Item*> reached{&item};
  std::unordered_set<const Item*> seen{&item};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Item* other : reached[next]->spec_mentions) {
      if (seen.insert(other).second) reached.push_back(other);
    }
  }
  reached.erase(reached.begin());
  return reached;
}

bool is_signable(const Item& item) {
  return is_one_of(item.kind, Kind::Spec, Kind::Lemma) ||
         (item.kind == Kind::GhostFn && is_of_b17_2(item));
}

std::string_view kind_word(const Item& item) {
  if (item.kind != Kind::GhostFn) return keyword(item.kind);
  if (item.declaration.tree().spelling() != Spelling::Infix) return item.declaration.head().text();
  if (item.is_constant) return "const";
  return item.is_pure ? "pure fn" : "ghost fn";
}

bool reaches_declared_data(const Item& item) {
  return std::ranges::count(declared_definitions(item), Kind::Data, &Item::kind) > 0;
}

ContractRecord record_contract(const Item& item) {
  const std::vector<const Item*> definitions = named_apart(item);
  ContractRecord record{
      .kind = item.kind, .names = names_digest(item, definitions), .lines = contract_lines(item)};
  for (const Item* definition : definitions) {
    if (definition->kind != Kind::GhostFn) continue;
    record.ghost_fns.emplace(definition->name, definition->spec_hash);
  }
  return record;
}

bool has_recorded_names(const ContractRecord& record, const Module& module, const Item& item) {
  for (const auto& [name, hash] : record.ghost_fns) {
    const Item* now = module.find(name);
    if (now != nullptr && now->kind == Kind::GhostFn && now->spec_hash != hash) return false;
  }
  return record.kind == item.kind && record.names == names_digest(item, named_apart(item));
}

std::vector<std::string> contract_changes(const std::vector<std::string>& before,
                                          const std::vector<std::string>& after) {
  if (before == after) {
    return {
        "it reads as it did, so a name in it means another module's item, or `std` has changed"};
  }
  std::vector<std::string> gone = lines_not_in(before, after);
  std::vector<std::string> added = lines_not_in(after, before);
  if (gone.empty() && added.empty()) {
    // Lines were moved or repeated, so all from the first difference on are shown.
    const auto [old_rest, new_rest] = std::ranges::mismatch(before, after);
    gone.assign(old_rest, before.end());
    added.assign(new_rest, after.end());
  }
  std::vector<std::string> notes;
  add_notes("was", gone, notes);
  add_notes("now", added, notes);
  return notes;
}

void write_record(const ContractRecord& record, json::object& object) {
  object["kind"] = keyword(record.kind);
  object["names"] = record.names;
  json::object& ghost_fns = object["ghost_fns"].emplace_object();
  for (const auto& [name, hash] : record.ghost_fns) ghost_fns[name] = hash;
  object["contract"] = json_strings(record.lines);
}

ContractRecord read_record(const json::object& object, std::string_view place) {
  const auto malformed = [&](std::string_view key) {
    return UsageError(fmt::format("{} has no valid `{}`", place, key));
  };
  const auto at = [&](std::string_view key, json::kind kind) -> const json::value& {
    const json::value* value = object.if_contains(key);
    if (value == nullptr || value->kind() != kind) throw malformed(key);
    return *value;
  };
  // A key signs these as lines, so a newline in one could pass it off as two.
  const auto line = [&](const json::value& value, std::string_view key) {
    if (!value.is_string() || value.get_string().find('\n') != json::string::npos) {
      throw malformed(key);
    }
    return std::string(value.get_string());
  };
  ContractRecord record{.names = line(at("names", json::kind::string), "names")};
  const std::string kind = line(at("kind", json::kind::string), "kind");
  constexpr std::array kSignable{Kind::Spec, Kind::Lemma, Kind::GhostFn};
  const auto* known = std::ranges::find(kSignable, kind, [](Kind each) { return keyword(each); });
  if (known == kSignable.end()) throw malformed("kind");
  record.kind = *known;
  for (const auto& [name, hash] : at("ghost_fns", json::kind::object).get_object()) {
    record.ghost_fns.emplace(line(json::value(name), "ghost_fns"), line(hash, "ghost_fns"));
  }
  for (const json::value& text : at("contract", json::kind::array).get_array()) {
    record.lines.push_back(line(text, "contract"));
  }
  return record;
}

}  // namespace b17
