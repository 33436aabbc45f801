// Lines of a file or a pipe, read as they arrive and in bounded memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/descriptor.hpp"

namespace b17 {

struct Line {
  std::size_t number = 0;  // from 1
  std::uint64_t offset = 0;
  std::string text;  // without its newline; empty if it is too long
  bool too_long = false;
  bool has_newline = true;
};

// A failure to read is a UsageError.
class LineReader {
 public:
  // It is shown, piece by piece, the text of a line that is too long to keep.
  using Overflow = std::function<void(std::string_view piece)>;

  // `-` is standard input. `limit` is the most bytes to keep of one line.
  LineReader(const std::string& path, std::size_t limit);
  LineReader(Descriptor input, std::string name, std::size_t limit, Overflow overflow = {});

  // Nothing at the end, or if `wait` is off and no whole line has come yet.
  std::optional<Line> next(bool wait = true);
  std::optional<Line> next_not_blank(bool wait = true);
  // Exactly so many bytes, newlines and all, as one line. Nothing if the input ends first.
  std::optional<Line> next_bytes(std::size_t count);
  bool at_end() const { return ended_; }

 private:
  std::string_view unread() const { return std::string_view(block_).substr(used_); }
  bool fill(bool wait);
  void keep(std::string_view piece);
  Line finish_line(bool has_newline);

  Descriptor input_;
  std::string name_;
  std::size_t limit_;
  Overflow overflow_;
  std::string block_;
  std::size_t used_ = 0;
  std::uint64_t before_block_ = 0;  // bytes
  Line begun_{.number = 1};
  bool ended_ = false;
};

}  // namespace b17
