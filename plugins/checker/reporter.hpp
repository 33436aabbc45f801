// The codes of tier 0, and the place where its diagnostics gather.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"

namespace b17::checker {

inline constexpr std::string_view kWrongType = "E-TYPE-001";
inline constexpr std::string_view kBadName = "E-TYPE-002";
inline constexpr std::string_view kGhostVariable = "E-GHOST-001";
inline constexpr std::string_view kGhostOnly = "E-GHOST-002";
inline constexpr std::string_view kRuntimeInLemma = "E-GHOST-003";
inline constexpr std::string_view kUseAfterMove = "E-OWN-001";
inline constexpr std::string_view kMisplacedSlice = "E-OWN-002";
inline constexpr std::string_view kImmutable = "E-OWN-003";
inline constexpr std::string_view kMoveInLoop = "E-OWN-004";
inline constexpr std::string_view kAliased = "E-OWN-005";
inline constexpr std::string_view kMisplacedValue = "E-OWN-006";
inline constexpr std::string_view kPartialMove = "E-OWN-007";
inline constexpr std::string_view kMissingEffect = "E-EFF-001";
inline constexpr std::string_view kMissingReturn = "E-RET-001";
inline constexpr std::string_view kMissingMeasure = "E-TERM-001";
inline constexpr std::string_view kCycle = "E-TERM-002";
inline constexpr std::string_view kHidden = "E-USES";

using NameList = std::vector<std::string_view>;

class Reporter {
 public:
  // While one lives, reports are dropped. It is for terms that are checked only so that a partial
  // module has their names and types.
  class Muted {
   public:
    explicit Muted(Reporter& reporter) : reporter_(reporter) { ++reporter_.mutes_; }
    ~Muted() { --reporter_.mutes_; }
    Muted(const Muted&) = delete;
    Muted& operator=(const Muted&) = delete;

   private:
    Reporter& reporter_;
  };

  // The reference lasts until the next report.
  Diagnostic& error(Term at, std::string_view code, std::string message, std::string help);
  // Offers the nearest of `candidates` in place of `name`, and `help` if none is near.
  void unknown_name(Term name, std::string_view code, std::string message, std::string help,
                    const std::function<NameList()>& candidates);
  // `has 2 fields` is the rule that `form` breaks by giving another number.
  void wrong_count(Term form, std::string_view rule, std::size_t given, std::string help);

  // Whether one more report may look through every name for a hint.
  bool may_search();

  bool failed() const { return !diagnostics_.empty(); }
  Diagnostics take();

 private:
  Diagnostics diagnostics_;
  Diagnostic dropped_;
  std::size_t searches_ = 0;
  std::size_t mutes_ = 0;
};

Splice replacing(Term term, std::string text);
// The term in backquotes, as its file spells it, and cut short if it is long.
std::string quoted(Term term);
bool is_infix(Term term);
// The one of two texts that suits the file which holds `at`.
std::string spelt(Term at, std::string_view infix, std::string_view s_expression);
// `line 3`, with the file's name if `term` is in another one than `seen_from`.
std::string line_of(Term term, Term seen_from);

}  // namespace b17::checker
