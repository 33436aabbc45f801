// What each node of a program's tree is. The kinds themselves are the rows of b17/kinds.def.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "b17/enum_set.hpp"
#include "b17/family.hpp"
#include "b17/subsets.hpp"

namespace b17 {

enum class Kind : std::uint8_t {
#define B17_KIND(category, name, ...) name,
#include "b17/kinds.def"
};

// The kinds of one category. A switch over one of these needs no `default`, so a new row of the
// table breaks it until it has an arm.
enum class ItemKind : std::uint8_t {
#define B17_ITEM(name, ...) name = static_cast<std::uint8_t>(Kind::name),
#include "b17/kinds.def"
};
enum class WrittenTypeKind : std::uint8_t {
#define B17_TYPE(name, ...) name = static_cast<std::uint8_t>(Kind::name),
#include "b17/kinds.def"
};
enum class StatementKind : std::uint8_t {
#define B17_STATEMENT(name, ...) name = static_cast<std::uint8_t>(Kind::name),
#include "b17/kinds.def"
};
enum class ExpressionKind : std::uint8_t {
#define B17_EXPRESSION(name, ...) name = static_cast<std::uint8_t>(Kind::name),
#include "b17/kinds.def"
};

enum class Category : std::uint8_t { Piece, Item, Type, Statement, Expression, Sugar };

// Where a form belongs. A Call is Both: it is ghost when its callee is a lemma.
enum class World : std::uint8_t { Both, Ghost, Runtime };

// What a form changes of the place that is its first operand.
enum class Writes : std::uint8_t {
  Nothing,
  Place,     // all of it
  Element,   // one element of a vector, which keeps its length
  End,       // the vector grows
  Last,      // the vector loses its last element
  Order,     // two elements change places
  Capacity,  // nothing that a program can see
  Lent,      // whatever a callee does with it
};

// What a form does at run time. Callee: whatever its spec declares, or its constructor boxes.
enum class Effect : std::uint8_t { None, Alloc, Panic, Io, Callee };

struct KindInfo {
  Kind kind;
  Category category;
  std::string_view keyword;  // empty where there is none, or several
  Feature feature;
  World world;
  Writes writes;
  Effect effect;
  EnumSet<Family> checks;  // the families of the goals that it may give rise to
};

inline constexpr auto kKinds = [] {
  using enum Family;
#define B17_BRACED(...) {__VA_ARGS__}
  return std::to_array<KindInfo>({
#define B17_KIND(category, name, keyword, feature, world, writes, effect, checks) \
  {Kind::name,   Category::category, keyword,        Feature::feature,            \
   World::world, Writes::writes,     Effect::effect, B17_BRACED checks},
#include "b17/kinds.def"
  });
#undef B17_BRACED
}();

static_assert(
    [] {
      std::size_t index = 0;
      for (const KindInfo& row : kKinds) {
        if (static_cast<std::size_t>(row.kind) != index++) return false;
      }
      return true;
    }(),
    "the table has a row for each kind, at the kind's own index");

constexpr const KindInfo& describe(Kind kind) { return kKinds[static_cast<std::size_t>(kind)]; }
constexpr std::string_view keyword(Kind kind) { return describe(kind).keyword; }

constexpr bool is_item(Kind kind) { return describe(kind).category == Category::Item; }
constexpr bool is_type(Kind kind) { return describe(kind).category == Category::Type; }
constexpr bool is_statement(Kind kind) { return describe(kind).category == Category::Statement; }
constexpr bool is_expression(Kind kind) { return describe(kind).category == Category::Expression; }
constexpr bool is_ghost(Kind kind) { return describe(kind).world == World::Ghost; }
constexpr bool writes_place(Kind kind) { return describe(kind).writes != Writes::Nothing; }

template <typename Enum, typename... Others>
constexpr bool is_one_of(Enum kind, Others... others) {
  return ((kind == others) || ...);
}

[[noreturn]] void fail_on_kind(Kind found, std::string_view wanted);

// These throw Fault on a kind of another category.
inline ItemKind as_item(Kind kind) {
  if (!is_item(kind)) fail_on_kind(kind, "an item");
  return static_cast<ItemKind>(kind);
}
inline WrittenTypeKind as_type(Kind kind) {
  if (!is_type(kind)) fail_on_kind(kind, "a type");
  return static_cast<WrittenTypeKind>(kind);
}
inline StatementKind as_statement(Kind kind) {
  if (!is_statement(kind)) fail_on_kind(kind, "a statement");
  return static_cast<StatementKind>(kind);
}
inline ExpressionKind as_expression(Kind kind) {
  if (!is_expression(kind)) fail_on_kind(kind, "an expression");
  return static_cast<ExpressionKind>(kind);
}

// The order of the rows means nothing, and a range of them would take in a new row unnoticed. The
// toolchain's own code defines this macro; a plugin that was released comparing kinds still builds.
#ifdef B17_UNORDERED_KINDS
#define B17_FORBID_ORDER(Enum)          \
  bool operator<(Enum, Enum) = delete;  \
  bool operator<=(Enum, Enum) = delete; \
  bool operator>(Enum, Enum) = delete;  \
  bool operator>=(Enum, Enum) = delete;
#else
#define B17_FORBID_ORDER(Enum)
#endif
B17_FORBID_ORDER(Kind)
B17_FORBID_ORDER(ItemKind)
B17_FORBID_ORDER(WrittenTypeKind)
B17_FORBID_ORDER(StatementKind)
B17_FORBID_ORDER(ExpressionKind)

}  // namespace b17
