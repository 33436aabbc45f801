// Repairs as quick fixes. Those of proofs come from the prover; those of tier 0 are tried here.
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "b17/kit/roles/repairer.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"
#include "features/edits.hpp"

namespace b17::lsp {
namespace {

// A try checks the module again, so only the errors that are asked about get one.
std::vector<Finding> with_tried_suggestions(const Query& query, Extent asked) {
  const Analysis& analysis = query.analysis();
  Diagnostics diagnostics = analysis.checked.diagnostics;
  for (Diagnostic& diagnostic : diagnostics) {
    if (!asked.touches(Extent{diagnostic.span.begin, diagnostic.span.end}))
      diagnostic.suggestions.clear();
  }
  if (auto* repairer = query.pipeline().find<Repairer>())
    repairer->repair_errors(analysis.target, diagnostics);
  return findings_of(diagnostics, analysis.source());
}

std::string quoted_piece(std::string text) {
  constexpr std::size_t kLongestPiece = 70;
  std::ranges::replace_if(text, [](char c) { return is_one_of(c, '\n', '\r', '\t'); }, ' ');
  const std::string line = join(split(text, ' '), " ");
  return line.empty() ? line : fmt::format("`{}`", shorten(line, kLongestPiece));
}

// In whole words, though the splice may change a single letter.
std::string repair_title(const Splice& splice, const Source& source) {
  const Extent words{Word(source, splice.begin).extent.begin, Word(source, splice.end).extent.end};
  const std::string before = quoted_piece(std::string(words.of(source.text)));
  const std::string after =
      quoted_piece(fmt::format("{}{}{}", Extent{words.begin, splice.begin}.of(source.text),
                               splice.text, Extent{splice.end, words.end}.of(source.text)));
  if (before.empty()) return "Insert " + after;
  return after.empty() ? "Remove " + before : fmt::format("Replace {} with {}", before, after);
}

bool wants_quick_fixes(const json::object& params) {
  const json::value* only = object_in(params, "context").if_contains("only");
  if (only == nullptr || !only->is_array()) return true;
  return std::ranges::count(only->get_array(), json::value("quickfix")) > 0;
}

}  // namespace

json::value code_actions(const Query& query) {
  const Analysis& analysis = query.analysis();
  Extent asked = query.lines().extent(object_in(query.params, "range"));
  json::array actions;
  // Editors ask whenever the cursor moves, so a refusal would be a nuisance.
  const bool is_lost = query.workspace.lost_beside(query.document) != nullptr;
  if (is_lost || !wants_quick_fixes(query.params)) return actions;
  // A cursor anywhere on an error's line asks about it.
  const std::string_view text = analysis.source().text;
  asked = {static_cast<std::uint32_t>(text.substr(0, asked.begin).rfind('\n') + 1),
           static_cast<std::uint32_t>(std::min(text.find('\n', asked.end), text.size()))};
  for (const Finding& finding :
       analysis.checked.module ? analysis.findings() : with_tried_suggestions(query, asked)) {
    if (!finding.repair || !finding.extent.touches(asked)) continue;
    json::array edits;
    edits.emplace_back(query.lines().text_edit(*finding.repair));
    WorkspaceEdit edit(query);
    edit.add(query.document.uri, std::move(edits));
    json::array mended;
    mended.emplace_back(to_diagnostic(finding, query.lines()));
    actions.emplace_back(json::object{{"title", repair_title(*finding.repair, analysis.source())},
                                      {"kind", "quickfix"},
                                      {"isPreferred", true},
                                      {"diagnostics", std::move(mended)},
                                      {"edit", edit.take()}});
  }
  return actions;
}

}  // namespace b17::lsp
