#include "promises.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "b17/errors.hpp"
#include "b17/kit/edits.hpp"
#include "b17/kit/formats.hpp"

namespace b17::fuzz {
namespace {

// Showing a diagnostic costs more than finding it, and the later ones are much like the first.
constexpr std::size_t kMostShown = 3;

void demand_usable(const Source& source, const Splice& suggestion) {
  demand(suggestion.begin <= suggestion.end && suggestion.end <= source.text.size(),
         "a suggestion lies within its source");
  try {
    apply_edits(source, {edit_for_splice(source, suggestion)});
  } catch (const EditRefused& refusal) {
    demand(*refusal.what() != '\0', "a refused edit is explained");
  }
}

void demand_usable(const Diagnostic& diagnostic) {
  demand(!diagnostic.code.empty() && !diagnostic.message.empty() && diagnostic.source,
         "a diagnostic has a code, a message and a source");
  const Span& span = diagnostic.span;
  demand(span.begin <= span.end && span.end <= diagnostic.source->text.size(),
         "a diagnostic lies within its source");
  demand(print(diagnostic).find(diagnostic.code) != std::string::npos,
         "a printed diagnostic shows its code");
  parse_json(one_line_json(to_json(diagnostic)), "a diagnostic's JSON");
  for (const Splice& suggestion : diagnostic.suggestions) {
    demand_usable(*diagnostic.source, suggestion);
  }
}

}  // namespace

void demand(bool kept, std::string_view promise) {
  if (!kept) throw Fault("broken promise: " + std::string(promise));
}

void demand_verdict(bool accepted, const Diagnostics& diagnostics) {
  demand(accepted != has_errors(diagnostics), "a stage accepts exactly when it gives no error");
  for (const Diagnostic& diagnostic :
       std::span(diagnostics).first(std::min(diagnostics.size(), kMostShown))) {
    demand_usable(diagnostic);
  }
}

}  // namespace b17::fuzz
