// What each name in a file means.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "b17/kit/targets.hpp"
#include "protocol/lines.hpp"

namespace b17::lsp {

struct Symbol {
  enum class Sort : std::uint8_t {
    Variable,
    Function,
    Data,
    Constructor,
    Field,
    TypeParameter,
    Module
  };
  // The file, offset and text of the declaration, which are the same in every check of one text.
  using Key = std::tuple<std::string, std::uint32_t, std::string>;

  Sort sort = Sort::Variable;
  Term name;                   // where it is declared
  const Item* item = nullptr;  // that it is, or is a constructor or a field of
  Type type;                   // of a variable or a field

  const SourcePtr& source() const { return name.tree().source(); }
  Key key() const { return {source()->name, name.span().begin, std::string(name.text())}; }
};

Symbol symbol_of(const Item& item);
Symbol symbol_of(const Variable& variable);
// The constructors of a data type, each followed by its fields. None for any other item.
std::vector<Symbol> parts_of(const Item& item);

// Whether the own module can see an item's constructors and fields.
inline bool shows_parts(const Item& item) { return item.origin == Origin::Own || !item.is_opaque; }
std::vector<Symbol> type_parameters_of(const Item& item);

// Where an atom's name stands, less any qualifier. Nothing if sugar made it, as it does `result`.
std::optional<Extent> written_extent(Term name);

struct Occurrence {
  Extent extent;
  Symbol symbol;
};

struct Index {
  Index() = default;
  // Of one of a module's written trees.
  Index(ModulePtr checked, const Tree& written);

  ModulePtr module;  // it may be partial, or null if not even that could be had
  const Tree* tree = nullptr;
  std::vector<Occurrence> occurrences;  // in source order
};

// Makes what it can of a target, whatever errors it and its project have.
Index index_target(Pipeline& pipeline, const Target& target);

}  // namespace b17::lsp
