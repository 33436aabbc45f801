// Repairs for parse and tier 0 errors.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "b17/kit/edits.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

// A try checks the whole module again, so the larger the module, the fewer tries.
constexpr std::size_t kMostTries = 48;
constexpr std::size_t kMostBytesTried = std::size_t{4} << 20U;
// A longer repair costs its reader more than following the help does.
constexpr std::size_t kLongestRepair = 2000;

bool is_parse_error(const Diagnostic& diagnostic) { return diagnostic.code == "E-PARSE-001"; }

// The stretch in which two texts differ, which tells where a diagnostic of one lies in the other.
class Difference {
 public:
  Difference(std::string_view before, std::string_view after) {
    const auto shorter = static_cast<std::ptrdiff_t>(std::min(before.size(), after.size()));
    begin_ = std::mismatch(before.begin(), before.begin() + shorter, after.begin()).first -
             before.begin();
    const auto same_tail =
        std::mismatch(before.rbegin(), before.rbegin() + (shorter - begin_), after.rbegin()).first -
        before.rbegin();
    old_end_ = std::ssize(before) - same_tail;
    new_end_ = std::ssize(after) - same_tail;
  }

  // An offset of each text, on one scale. All of the stretch counts as one place.
  std::ptrdiff_t before(std::ptrdiff_t offset) const { return place(offset, old_end_); }
  std::ptrdiff_t after(std::ptrdiff_t offset) const { return place(offset, new_end_); }

 private:
  std::ptrdiff_t place(std::ptrdiff_t offset, std::ptrdiff_t end) const {
    return offset < end ? std::min(offset, begin_) : offset - end + begin_ + 1;
  }

  std::ptrdiff_t begin_ = 0;
  std::ptrdiff_t old_end_ = 0;
  std::ptrdiff_t new_end_ = 0;
};

// How many errors an edit leaves, if it removes `mended` and adds none. Errors that a parse error
// was hiding are not its doing.
std::optional<std::size_t> errors_left(const Session& session, Target target, const Edit& edit,
                                       const Diagnostics& before, const Diagnostic& mended) {
  const SourcePtr original = target.source;
  try {
    target.source = make_source(original->name, apply_edits(*original, {edit}));
  } catch (const EditRefused&) {
    return std::nullopt;
  }
  const Difference difference(original->text, target.source->text);
  std::multiset<std::pair<std::string_view, std::ptrdiff_t>> others;
  for (const Diagnostic& other : before) {
    if (&other != &mended) others.emplace(other.code, difference.before(other.span.begin));
  }

  std::size_t left = 0;
  for (const Diagnostic& after : check_target(session.pipeline, target).diagnostics) {
    if (after.severity != Severity::Error) continue;
    ++left;
    if (is_parse_error(mended) && !is_parse_error(after)) continue;
    const auto known = others.find({after.code, difference.after(after.span.begin)});
    if (known == others.end()) return std::nullopt;
    others.erase(known);
  }
  return left;
}

}  // namespace

void try_suggestions(const Session& session, const Target& target, Diagnostics& diagnostics) {
  const Source& source = *target.source;
  std::size_t tries = std::min(kMostTries, kMostBytesTried / (source.text.size() + 1));
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.source != target.source) continue;
    std::size_t fewest = SIZE_MAX;
    for (const Splice& suggestion : diagnostic.suggestions) {
      if (tries == 0) return;
      --tries;
      session.stop_if_cancelled();
      Edit edit = edit_for_splice(source, suggestion);
      if (edit.text.size() > kLongestRepair) continue;
      const auto left = errors_left(session, target, edit, diagnostics, diagnostic);
      if (!left || *left >= fewest) continue;
      fewest = *left;
      diagnostic.repairs = {std::move(edit)};
      if (fewest < diagnostics.size()) break;
    }
  }
}

}  // namespace b17::agent
