#include "manual.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "b17/errors.hpp"
#include "b17/kit/explanations.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "notation.hpp"
#include "session.hpp"

namespace b17::agent {
namespace {

constexpr std::string_view kFence = "```";

std::string_view program_fence(Spelling spelling) {
  return spelling == Spelling::Infix ? "```babel " : "```lisp ";
}

// Takes from `text` all before `mark`, and the mark; or all of it.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::size_t at = std::min(text.find(mark), text.size());
  const std::string_view before = text.substr(0, at);
  text.remove_prefix(std::min(at + mark.size(), text.size()));
  return before;
}

std::string as_module(std::string_view block, Spelling spelling) {
  if (block.starts_with("(module") || block.starts_with("module ")) return std::string(block);
  if (spelling == Spelling::Infix) {
    return fmt::format("module example purpose \"An example.\";\n\n{}", block);
  }
  return fmt::format(
      "(module example\n  (header (purpose \"\") (invariants \"\") (failures \"\"))\n  {})\n",
      join(split(block, '\n'), "\n  "));
}

std::string code_named(std::string_view code) {
  std::string name(trim(code));
  for (char& letter : name) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  const std::vector<std::string> codes = explained_codes();
  // `obligations` and `impact` name a goal by its family alone.
  if (std::ranges::binary_search(codes, "E-PROOF-" + name)) name.insert(0, "E-PROOF-");
  if (!std::ranges::binary_search(codes, name)) {
    throw UsageError(fmt::format(
        "there is no code `{}`{}", shorten(code, 40),
        did_you_mean(name, {codes.begin(), codes.end()}, "; they are " + join(codes, " "))));
  }
  return name;
}

}  // namespace

std::string manual_text(Subset subset, bool tools) {
  const std::string file = read_file(
      data_path(spelling_for(subset) == Spelling::Infix ? "manual/infix.md" : "manual/manual.md"));
  const std::string_view own_subset = describe(subset).name;
  std::string text;
  for (std::string_view rest = file; !rest.empty();) {
    text += take_until(rest, "{{");
    const std::string_view reader = take_until(rest, ":");
    const std::string_view part = take_until(rest, "}}");
    if (reader == own_subset || (tools && reader == "tools")) text += part;
  }
  return std::string(trim(text)) + "\n";
}

std::vector<Example> examples_in(std::string_view markdown, Spelling spelling) {
  const std::string_view fence = program_fence(spelling);
  std::vector<Example> examples;
  for (take_until(markdown, fence); !markdown.empty(); take_until(markdown, fence)) {
    const std::string_view outcome = take_until(markdown, "\n");
    examples.push_back({std::string(outcome), as_module(take_until(markdown, kFence), spelling)});
  }
  return examples;
}

std::string code_text(std::string_view code, Spelling spelling) {
  const std::string name = code_named(code);
  return fmt::format("# {}\n\n{}", name, page_of_code(name, spelling).value().markdown);
}

json::object explain(std::string_view code, Spelling spelling) {
  const std::string name = code_named(code);
  const CodePage page = page_of_code(name, spelling).value();
  const std::string file =
      name + std::string(spelling == Spelling::Infix ? kInfixExtension : kSExpressionExtension);
  json::array examples;
  for (const Example& example : examples_in(page.markdown, spelling)) {
    examples.push_back(json::object{{"file", file}, {"program", example.program}});
  }
  return {{"code", name},
          {"rule", page.rule},
          {"details", json_strings(page.details)},
          {"examples", examples}};
}

}  // namespace b17::agent
