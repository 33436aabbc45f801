#include "review/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/kit/html.hpp"
#include "b17/support/text.hpp"
#include "english/english.hpp"
#include "review/assumptions.hpp"
#include "review/listing.hpp"
#include "review/markup.hpp"

namespace b17::spec::review {
namespace {

// Examples are cut short. A contract never is.
constexpr std::size_t kLongestExample = 400;
constexpr std::size_t kLongestReason = 160;
constexpr std::size_t kMostOpenDefinitions = 4;

std::string code_span(std::string_view code, std::size_t limit) {
  return html_element("code", shorten(code, limit));
}

std::string remark_html(const Remark& remark, std::size_t limit) {
  std::vector<std::string> spans;
  spans.reserve(remark.code.size());
  for (const std::string& code : remark.code) spans.push_back(code_span(code, limit));
  const bool has_commas = std::ranges::any_of(
      remark.code, [](const std::string& code) { return code.find(',') != std::string::npos; });
  return html_text(remark.words) + " " + join(spans, has_commas ? "; " : ", ");
}

std::string remark_items(const std::vector<Remark>& remarks, std::string_view style,
                         std::size_t limit) {
  std::string html;
  for (const Remark& remark : remarks)
    html += fmt::format("<li class=\"{}\">{}</li>\n", style, remark_html(remark, limit));
  return html;
}

std::string english_html(const std::vector<std::string>& lines) {
  std::string html = R"(<div class="english">)";
  for (const std::string_view line : lines) {
    const std::string_view words = trim(line);
    const bool is_entry = words.starts_with("- ");
    const bool is_nested = line.starts_with("    ");
    html += html_element("p", words.substr(is_entry ? 2 : 0),
                         fmt::format("{} {}", is_entry ? "entry" : "", is_nested ? "nested" : ""));
  }
  return html + "</div>\n";
}

std::string side_by_side(const std::string& code, const std::vector<std::string>& english) {
  return fmt::format(R"(<div class="pair"><div>{}</div>{}</div>)", code, english_html(english));
}

std::string contract_html(const Module& module, const Item& item) {
  const Spelling spelling = module.tree().spelling();
  English english = english_parts(module, item);
  if (!english.notes.empty()) english.statement.push_back(join(english.notes, " "));
  std::string html = side_by_side(code_block(listing_of(item, spelling)), english.statement);
  const std::vector<const Item*> definitions = definitions_to_read(item);
  if (definitions.empty()) return html;
  std::string code;
  for (const Item* definition : definitions) {
    if (definition->origin != Origin::Own) {
      code += html_element("small",
                           fmt::format("from {}", definition->module.empty() ? "the core library"
                                                                             : definition->module));
    }
    code += code_block(listing_of(*definition, spelling));
  }
  return html + fmt::format("<details{}><summary>It reaches {}</summary>{}</details>\n",
                            definitions.size() <= kMostOpenDefinitions ? " open" : "",
                            count_of(definitions.size(), "definition"),
                            side_by_side(code, english.definitions));
}

// Nothing if there is no such example, and no `otherwise`.
std::string examples_html(const Sheet& sheet, Example::Ruling ruling, std::string_view heading,
                          std::string_view otherwise = {}) {
  std::string items;
  std::string last_reason;
  std::vector<Example> examples = sheet.evidence.examples;
  std::erase_if(examples, [&](const Example& example) { return example.ruling != ruling; });
  for (auto next = examples.begin(); next != examples.end();) {
    // Outputs that fare alike on one input share a line.
    const Example& first = *next;
    std::vector<std::string> outputs;
    for (; next != examples.end() && next->input == first.input && next->why == first.why; ++next) {
      if (!next->output.empty()) outputs.push_back(code_span(next->output, kLongestExample));
    }
    std::vector<std::string> parts;
    if (!sheet.item->parameters.empty()) parts.push_back(code_span(first.input, kLongestExample));
    if (!outputs.empty()) parts.push_back(join(outputs, " or "));
    items += "<li>" + (parts.empty() ? "its one case" : join(parts, " → "));
    const std::string reason = remark_html(first.why, kLongestReason);
    if (!first.why.words.empty()) {
      items += reason == last_reason ? R"( <span class="faint">likewise</span>)"
                                     : "<small>" + reason + "</small>";
    }
    last_reason = reason;
    items += "</li>\n";
  }
  if (items.empty() && otherwise.empty()) return {};
  return fmt::format("<div>{}{}</div>", html_element("h4", heading),
                     items.empty() ? html_element("p", otherwise, "faint")
                                   : "<ul class=\"examples\">" + items + "</ul>");
}

std::string all_examples_html(const Sheet& sheet) {
  using enum Example::Ruling;
  const Item& item = *sheet.item;
  const auto if_none = [&](std::string_view words = "No example was found.") {
    return sheet.evidence.has_sought_answers ? words : "";
  };
  std::string html;
  if (item.kind == Kind::Spec) {
    html = examples_html(sheet, Allowed, "It allows", if_none()) +
           examples_html(sheet, Forbidden, "It forbids", if_none());
  } else if (item.kind == Kind::Lemma) {
    html =
        examples_html(sheet, Allowed, "It holds for", if_none()) +
        examples_html(sheet, Forbidden, "It is false for", if_none("No counterexample was found."));
  } else {
    html = examples_html(sheet, Allowed, "It gives this value, and no other", if_none());
  }
  html += examples_html(sheet, Excluded,
                        item.kind == Kind::Lemma ? "It says nothing of" : "A caller may not pass",
                        item.preconditions.empty() ? "" : if_none());
  html += examples_html(sheet, Undecided, "Undecided");
  html = R"(<div class="pair">)" + html + "</div>\n";
  if (sheet.evidence.examples.empty()) return html;
  if (item.is_generic()) html += html_element("p", "Examples take i64 for each type.", "faint");
  const auto is_opaque_type = [](const Item* other) {
    return other->kind == Kind::Data && other->is_opaque;
  };
  if (std::ranges::any_of(definitions_to_read(item), is_opaque_type))
    html += html_element("p", "Examples show the hidden fields of an opaque type.", "faint");
  return html;
}

std::string signature_html(const Sheet& sheet) {
  const SignatureStatus& status = sheet.signature;
  if (sheet.standing == Standing::Optional) {
    return html_element("p",
                        sheet.item->kind == Kind::Lemma
                            ? "Until it is signed, it can be weakened or deleted unnoticed."
                            : "It needs no signature of its own, though it can have one.",
                        "faint");
  }
  // The page gives its own command, quoted for a shell.
  const std::size_t advice =
      status.is_signed ? std::string::npos : status.detail.rfind("; have a reviewer read it");
  std::string html = html_element("p", status.detail.substr(0, advice) + ".", "sentence");
  if (sheet.standing == Standing::Unsigned && sheet.item->kind == Kind::Lemma)
    html += html_element("p", "Until it is signed, it can be weakened or deleted unnoticed.");
  if (status.warning) html += html_element("p", status.warning->message + ".", "sentence finding");
  return html + changes_html(status.changes);
}

std::string findings_html(const Evidence& evidence) {
  std::string items = remark_items(evidence.findings, "finding", kLongestExample) +
                      remark_items(evidence.doubts, "doubt", kLongestExample);
  if (items.empty()) items = "<li>It found no flaw.</li>";
  return fmt::format("<h4>The workbench</h4><ul>{}{}</ul>\n", items,
                     remark_items(evidence.notes, "faint", kLongestExample));
}

std::string assumptions_html(const Item& item) {
  const std::vector<Remark> assumptions = assumptions_of(item);
  return fmt::format("<h4>It assumes</h4><ul>{}</ul>\n",
                     assumptions.empty()
                         ? "<li>No extern, and no spec or lemma of another module.</li>"
                         : remark_items(assumptions, "", std::string::npos));
}

}  // namespace

std::string sheet_html(const Dossier& dossier, const Chapter& chapter, const Sheet& sheet) {
  const Item& item = *sheet.item;
  std::string html =
      fmt::format("<h3>{} {} {}</h3>\n", html_element("span", kind_word(item), "faint"),
                  html_text(item.name), standing_badge(sheet.standing));
  html += signature_html(sheet) + contract_html(*chapter.module, item);
  html += all_examples_html(sheet) + findings_html(sheet.evidence) + assumptions_html(item);
  if (sheet.standing != Standing::Signed || sheet.needs_signing())
    html += "<h4>To sign it</h4>" + code_block({sign_command(dossier, sheet)});
  return html +
         html_element("small", fmt::format("{}:{} · {}", place_of(item).first,
                                           item.declaration.position().line, item.spec_hash));
}

}  // namespace b17::spec::review
