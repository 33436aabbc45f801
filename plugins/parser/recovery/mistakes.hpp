// Collects a file's parse errors.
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

namespace b17::parser {

inline constexpr std::size_t kMaxMistakes = 100;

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

  // `tree` gives the node IDs; it is null if the text is no S-expression.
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

}  // namespace b17::parser
