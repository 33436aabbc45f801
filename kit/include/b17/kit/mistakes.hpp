// What the parsers share: a file's parse errors, and the faults that no notation allows.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/diagnostics.hpp"

namespace b17::reading {

inline constexpr std::size_t kMaxMistakes = 100;
inline constexpr std::size_t kMaxIntegerDigits = 10000;

struct Mistake {
  Span span;
  std::string message;
  std::string help;
  std::vector<Splice> suggestions = {};
  std::vector<std::string> notes = {};
  std::string node = {};  // where it can't be told from the span
};

class Mistakes {
 public:
  explicit Mistakes(SourcePtr source) : source_(std::move(source)) {}

  void add(Mistake mistake);
  // A habit, such as writing comments, is reported where it first shows. Its one suggestion makes
  // the `fix` of every occurrence. Occurrences come in source order.
  void add_habit(std::string_view habit, Span span, std::optional<std::string> fix,
                 const std::function<Mistake()>& describe);

  bool empty() const { return mistakes_.empty(); }
  bool full() const { return mistakes_.size() >= kMaxMistakes; }

  // `tree` gives the node IDs; it is null if the text gave no tree.
  Diagnostics finish(const Tree* tree) &&;

 private:
  struct Habit {
    std::size_t mistake = 0;
    std::size_t occurrences = 0;
    std::vector<Splice> fixes;
  };
  void sum_up(const Habit& habit);

  SourcePtr source_;
  std::vector<Mistake> mistakes_;
  std::map<std::string, Habit, std::less<>> habits_;
};

// One splice that does the work of several, which are in order and don't overlap.
Splice merge(std::string_view text, const std::vector<Splice>& splices);
Splice replacing(const Span& span, std::string text);

// A piece of the user's text for a message: short, on one line, and in backquotes.
std::string quote(std::string_view text);

// A fault of a file as a whole, after which reading on would only add noise: its size, its
// encoding, or Markdown around it. Text that passes is valid UTF-8.
std::optional<Mistake> screen(std::string_view text, Spelling spelling);

// Each of these gives how many bytes at the start of `rest` are the fault, or 0. It reports the
// fault, which lies at `at`.
std::size_t report_colour_code(std::string_view rest, Span at, Mistakes& mistakes);
std::size_t report_odd_space(std::string_view rest, Span at, Mistakes& mistakes);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_control(char32_t c) { return c < 0x20 || c == 0x7F; }

// What to call a character that looks like a separator, or like nothing; empty for any other.
std::string_view odd_space_name(char32_t code);
// `U+00A0`.
std::string code_point_name(char32_t code);
// Spells out the characters that a terminal would act on or hide.
std::string printable(std::string_view text);

// Counts from the start of the text, so it is for errors only.
Span span_of(std::string_view text, std::size_t begin, std::size_t end);

}  // namespace b17::reading
