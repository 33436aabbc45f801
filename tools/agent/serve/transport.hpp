// JSON-RPC messages, a line each, on standard input and output.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"

namespace b17::agent {

// Room for the longest module, with its line ends escaped.
inline constexpr std::size_t kMaxMessageBytes = std::size_t{20} << 20U;

// Finds the `id` of a message that is too long or too deep to parse, or broken further on, so that
// its sender gets an answer. It keeps only the outermost object's own keys and short values.
class IdFinder {
 public:
  void feed(std::string_view bytes);
  json::value id() const;  // null if there is none

 private:
  void end_member();

  std::string member_;
  std::string id_member_;
  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

struct Line {
  std::string text;  // empty if it is too long
  bool too_long = false;
  IdFinder finder;  // fed only if it is too long
};

// Takes over both streams, so that nothing else in the process, or forked from it, can read a
// request or write among the answers. One thread reads; any may write.
class Transport {
 public:
  Transport();
  // Nothing at the end of the input.
  std::optional<Line> read();
  // False once the client has stopped reading.
  bool write(const json::object& message);

 private:
  bool fill();

  int input_;
  int output_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  std::mutex writing_;
};

}  // namespace b17::agent
