// Program text and places in it.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace b17 {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20U;

// The bytes exactly as they were read, under the name that diagnostics show.
struct Source {
  std::string name;
  std::string text;
  // The package that it belongs to, whose name is the first part of its module's path. It is empty
  // for a file of the user's own project.
  std::string package = {};
};
using SourcePtr = std::shared_ptr<const Source>;

inline constexpr std::string_view kStdPackage = "std";

SourcePtr make_source(std::string name, std::string text);
SourcePtr make_source(std::string name, std::string text, std::string package);

// The two ways to write a program. Infix is always B17-2.
enum class Spelling : std::uint8_t { SExpression, Infix };

inline constexpr std::string_view kSExpressionExtension = ".b17";
inline constexpr std::string_view kInfixExtension = ".babel";

// By the name's extension. With neither, as on standard input, infix starts with the word `module`.
Spelling spelling_of(const Source& source);

// Both count from 1; a column is one code point.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  friend auto operator<=>(const Position&, const Position&) = default;
};

// The bytes [begin, end) of a source, which start at `position`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Position position;
};

// Replaces the bytes [begin, end) of a source.
struct Splice {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string text;
};

std::string apply_splice(const Source& source, const Splice& splice);

}  // namespace b17
