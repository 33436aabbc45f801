// What each module that has been checked declares.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "b17/module.hpp"

namespace b17::checker {

struct Declared {
  const Item* item = nullptr;  // for a constructor, its data type; null for a def with no spec
  std::uint32_t constructor = 0;
  Term name;
  bool clashes = false;         // which declaration a use means is unknown, so uses go unchecked
  bool is_last_resort = false;  // it is another module's, and was found with no qualifier
  const Item* rival = nullptr;  // of a last resort: what a third module has under that name

  // `a lemma`, `a constructor`.
  std::string_view what() const;
  // Whether a module may take its name. Any B17-1 module is a B17-2 one, so that is so of what
  // B17-2 adds to the core library.
  bool gives_way() const;
  // Whether a B17-2 module may take its name. Only `option` and its constructors are fixed.
  bool may_be_hidden() const;
};

// Data types have names of their own, apart from all other items and the constructors.
enum class Sort : std::uint8_t { Value, Type };

struct Namespace {
  using Table = std::unordered_map<std::string_view, Declared>;

  Table& of(Sort sort) { return sort == Sort::Type ? types : values; }
  const Table& of(Sort sort) const { return sort == Sort::Type ? types : values; }
  const Declared* find(Sort sort, std::string_view name) const {
    const auto entry = of(sort).find(name);
    return entry == of(sort).end() ? nullptr : &entry->second;
  }

  Table values;
  Table types;
};

struct Namespaces {
  // The core library and the B17-1 modules, whose names every module sees with no qualifier.
  Namespace flat;
  // The used B17-2 modules together, for a module that names them in its manifest alone.
  Namespace last_resort;
  std::map<std::string, Namespace, std::less<>> modules;  // by path
  // The functions of those that declare a type, which a method call may therefore mean.
  std::unordered_set<std::string_view> methods;
};

// `map.insert` in its two parts. The qualifier of a plain name is empty.
struct QualifiedName {
  explicit QualifiedName(std::string_view text) : name(text) {
    if (const std::size_t dot = text.rfind('.'); dot != std::string_view::npos) {
      qualifier = text.substr(0, dot);
      name = text.substr(dot + 1);
    }
  }
  std::string_view qualifier;
  std::string_view name;
};

inline bool is_in_std(std::string_view path) {
  return QualifiedName(path).qualifier == kStdPackage;
}

}  // namespace b17::checker
