// Between the toolchain's byte offsets and LSP's positions, which count UTF-16 code units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "b17/source.hpp"
#include "b17/support/json.hpp"

namespace b17::lsp {

// The bytes [begin, end) of a text.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  friend auto operator<=>(const Extent&, const Extent&) = default;

  // A cursor just after a word is still on it.
  bool touches(std::uint32_t offset) const { return begin <= offset && offset <= end; }
  bool touches(Extent other) const { return begin <= other.end && other.begin <= end; }
  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
};

// Lines end in LF, CRLF or CR. The text must outlive this.
class Lines {
 public:
  // The first line starts at `start`, which lets it leave out a byte order mark.
  explicit Lines(std::string_view text, std::size_t start = 0);

  // A position past the end of its line, or of the text, means that end. These two throw Refusal.
  std::uint32_t offset(const json::object& position) const;
  Extent extent(const json::object& range) const;

  json::object position(std::size_t offset) const;
  json::object range(Extent extent) const;
  json::object text_edit(const Splice& splice) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

// One splice that makes one text the other. It splits no character and no CRLF.
Splice difference(std::string_view before, std::string_view after);

}  // namespace b17::lsp
