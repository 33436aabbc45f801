#include "review/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <utility>
#include <vector>

#include "b17/kit/html.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "review/markup.hpp"
#include "review/sheet.hpp"

namespace b17::spec::review {
namespace {

// Code is drawn strictly left to right, so that a string in Hebrew can't move the operators near
// it.
constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 1.5rem auto;
       padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 .25rem; }
h3 { margin: 0; }
h4 { margin: 1rem 0 .25rem; }
p, ul { margin: .35rem 0; }
ul { padding-left: 1.25rem; }
article { border: 1px solid #8886; border-radius: .5rem; margin: 1.25rem 0; padding: 1rem; }
code { font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap; unicode-bidi: isolate-override; }
li code { background: #8882; border-radius: .2rem; padding: 0 .2rem; }
small { display: block; font-size: 13px; opacity: .75; }
small code { font-size: inherit; background: none; }
summary { cursor: pointer; font-weight: bold; margin-top: 1rem; }
table { border-collapse: collapse; margin: .5rem 0; }
th, td { padding: .3rem 1.25rem .3rem 0; border-bottom: 1px solid #8884; text-align: left; }
td:not(:first-child), th { overflow-wrap: normal; }
.code { background: #8882; border-radius: .3rem; margin: .5rem 0; padding: .5rem .75rem; }
.code code, .change { display: block; padding-left: 2ch; text-indent: -2ch; }
.pair { display: grid; gap: 0 2rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); }
.entry { display: list-item; margin-left: 1.25rem; }
.nested { margin-left: 2.5rem; }
.examples li { margin-bottom: .3rem; }
.sentence::first-letter { text-transform: uppercase; }
.faint { opacity: .75; }
.badge { border-radius: 1rem; font-size: 13px; font-weight: bold; padding: .1rem .6rem;
         background: #8883; white-space: nowrap; }
.void, .was, .flawed { background: #e0303040; }
.unsigned { background: #e0a00050; }
.signed, .now { background: #20a05040; }
.finding { background: #e0303020; }
.doubt { background: #e0a00020; }
.finding, .doubt { padding: .2rem .4rem; margin-bottom: .2rem; }
@media (max-width: 30rem) { article { padding: .6rem; } th, td { padding-right: .4rem; } }
)";

struct Row {
  const Chapter* chapter;
  const Sheet* sheet;
};

// By position, since two files of a folder may give their modules one name.
std::string anchor_of(const Dossier& dossier, const Chapter& chapter, const Sheet& sheet) {
  return html_text(fmt::format("m{}-{}", &chapter - dossier.chapters.data() + 1, sheet.item->name));
}

std::string verdict_html(const Evidence& evidence) {
  if (!evidence.findings.empty())
    return html_element("span", count_of(evidence.findings.size(), "finding"), "badge flawed");
  return evidence.doubts.empty() ? html_element("span", "no finding", "faint")
                                 : html_element("span", "undecided", "badge");
}

std::string table_of(const Dossier& dossier, const std::vector<Row>& rows) {
  std::string html = "<table><tr><th>Item</th><th>Signature</th><th>Workbench</th></tr>\n";
  for (const auto& [chapter, sheet] : rows) {
    html += fmt::format("<tr><td><a href=\"#{}\">{}</a></td><td>{}</td><td>{}</td></tr>\n",
                        anchor_of(dossier, *chapter, *sheet),
                        join(split(html_text(full_name(*chapter, *sheet)), '.'), ".<wbr>"),
                        standing_badge(sheet->standing), verdict_html(sheet->evidence));
  }
  return html + "</table>\n";
}

// Such as a signed lemma that is gone. Its notes are the lines that have changed.
std::string error_html(const Chapter& chapter, const Diagnostic& error) {
  std::string html = html_element(
      "p", fmt::format("In {}, {}: {}.", chapter.module->name(), error.message, error.help),
      "finding");
  return html + changes_html(error.notes);
}

std::string summary_html(const Dossier& dossier) {
  std::string html = html_element("h2", headline(dossier), "sentence");
  std::vector<Row> urgent;
  std::vector<Row> others;
  std::vector<std::string> commands;
  std::vector<std::string> law_commands;
  for (const Chapter& chapter : dossier.chapters) {
    for (const Sheet& sheet : chapter.sheets) {
      (sheet.needs_attention() ? urgent : others).push_back({&chapter, &sheet});
      if (sheet.needs_signing()) commands.push_back(sign_command(dossier, sheet));
      if (sheet.standing == Standing::Optional && sheet.item->kind == Kind::Lemma)
        law_commands.push_back(sign_command(dossier, sheet));
    }
    for (const LostLemma& lemma : chapter.lost) html += error_html(chapter, lemma.error);
    for (const Diagnostic& error : chapter.lock_errors) html += error_html(chapter, error);
  }
  std::ranges::stable_sort(urgent, {}, [](const Row& row) {
    return std::pair(row.sheet->standing != Standing::Void, row.sheet->evidence.findings.empty());
  });
  if (!urgent.empty()) html += table_of(dossier, urgent);
  if (!others.empty()) {
    html += fmt::format("<details><summary>{} with no need of attention</summary>{}</details>\n",
                        count_of(others.size(), "item"), table_of(dossier, others));
  }
  if (!commands.empty()) {
    html += fmt::format(
        "<details><summary>The commands for signing</summary><p>Read an item below. If it says "
        "what you want, run its command in the folder where you made this "
        "page.{}</p>{}</details>\n",
        dossier.request.allowed_signers ? " For KEY, give the file of your private SSH key." : "",
        code_block(commands));
  }
  if (law_commands.empty()) return html;
  return html +
         fmt::format(
             "<details><summary>{} that nobody has signed</summary><p>No check asks for these "
             "signatures, but a law that lacks one can be weakened unnoticed.</p>{}</details>\n",
             count_of(law_commands.size(), "law"), code_block(law_commands));
}

std::string limits_html(const DossierRequest& request) {
  return fmt::format(
      R"(<p>This page shows what each contract says, so that you can decide whether to sign it.
<b>It does not check that the code or the laws are proved</b>; <code>b17c verify</code> does that.</p>
<p class="faint">Its examples and findings come from the <em>workbench</em>, which confirms each by a
run or a proof. Its search is bounded{}, so a spec with no finding may still be wrong.
<em>Undecided</em> means that one of its checks could not be made, or gave no answer.{}</p>
)",
      request.is_brief ? " (<code>--effort full</code> looks harder)" : "",
      request.allowed_signers ? ""
                              : " No <code>--allowed-signers</code> file was given, so unless the "
                                "pipeline names one, anybody's signature counts here.");
}

std::string chapter_html(const Dossier& dossier, const Chapter& chapter) {
  const Module& module = *chapter.module;
  std::string html = html_element("h2", fmt::format("Module {}", module.name())) +
                     html_element("small", module.source()->name);
  const view::Header header(view::Module(module.tree().root()).header);
  for (const auto& [label, field] :
       {std::pair("Purpose", header.purpose), std::pair("Invariants", header.invariants),
        std::pair("Failures", header.failures)}) {
    const std::string words = string_value(view::Unary(field).operand);
    if (words == "None.") continue;
    html += fmt::format("<p><b>{}</b>, in the author's words: {}</p>\n", label,
                        html_element("bdi", words));
  }
  if (chapter.sheets.empty()) html += html_element("p", "It has nothing to sign.", "faint");
  for (const Sheet& sheet : chapter.sheets) {
    html += fmt::format("<article id=\"{}\">{}</article>\n", anchor_of(dossier, chapter, sheet),
                        sheet_html(dossier, chapter, sheet));
  }
  return html;
}

std::string title_of(std::string_view path) {
  if (path == "-") return "standard input";
  return path == "." ? std::filesystem::current_path().filename().string() : std::string(path);
}

}  // namespace

std::string page(std::string_view path, const Dossier& dossier) {
  const std::string title = "The specs of " + title_of(path);
  std::string html = html_opening(title, kStyle) + html_element("h1", title);
  html += limits_html(dossier.request) + summary_html(dossier);
  for (const Chapter& chapter : dossier.chapters) html += chapter_html(dossier, chapter);
  return html + "</body></html>\n";
}

}  // namespace b17::spec::review
