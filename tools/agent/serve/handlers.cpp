#include "serve/handlers.hpp"

#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

#include "b17/support/text.hpp"
#include "check.hpp"
#include "editing.hpp"
#include "manual.hpp"
#include "queries.hpp"

namespace b17::agent {
namespace {

// Reading a pipe or a device could hold up the server for ever.
Input path_input(const ToolCall& call, std::string_view key, std::string path) {
  std::error_code error;
  if (path == "-" || path.find('\0') != std::string::npos ||
      std::filesystem::is_other(path, error)) {
    call.arguments.fail(key, "must name an ordinary file");
  }
  return {.path = std::move(path)};
}

Input module_input(const ToolCall& call) {
  auto path = call.arguments.text("path");
  auto text = call.arguments.text("source");
  const auto draft = call.arguments.text("draft");
  if (path.has_value() == (text || draft)) {
    throw UsageError("give the module as `path`, or else as `source` or `draft`");
  }
  if (path) return path_input(call, "path", std::move(*path));
  if (!text) return {.source = call.drafts.get(*draft)};
  const SourcePtr source = make_source(draft.value_or("source"), std::move(*text));
  if (draft) call.drafts.keep(source);
  return {.source = source};
}

// A second module, whose text starts with a parenthesis, unlike its path.
Input other_input(const ToolCall& call, std::string_view key) {
  std::string given = call.arguments.required(call.arguments.text(key), key);
  if (!trim(given).starts_with('(')) return path_input(call, key, std::move(given));
  return {.source = make_source(std::string(key), std::move(given))};
}

std::string required_text(const ToolCall& call, std::string_view key) {
  return call.arguments.required(call.arguments.text(key), key);
}

CheckOptions check_options(const Fields& arguments) {
  CheckOptions options{.format = arguments.choice("format", kFormats).value_or("compact"),
                       .repairs = arguments.flag("repairs").value_or(true)};
  if (const auto limit = arguments.integer("max_chars", 1, INT32_MAX)) options.max_chars = *limit;
  validate(options);
  return options;
}

Call def_call(const ToolCall& call) {
  Call def{.name = required_text(call, "name")};
  if (const auto fuel = call.arguments.integer("fuel", 1, INT64_MAX)) def.options.max_steps = *fuel;
  if (call.arguments.find("args") == nullptr) return def;
  for (const json::value& argument : call.arguments.array("args")) {
    if (!argument.is_string() && !argument.is_int64() && !argument.is_bool()) {
      call.arguments.fail("args", R"-(must hold terms, such as "-3" or "(seq-lit 1 2)")-");
    }
    def.arguments.push_back(argument.is_string() ? std::string(argument.as_string())
                                                 : one_line_json(argument));
  }
  return def;
}

Answer json_answer(const json::value& value) { return {one_line_json(value)}; }

}  // namespace

Answer check_tool(const ToolCall& call) {
  return check(call.session, module_input(call), check_options(call.arguments));
}

Answer edit_tool(const ToolCall& call) {
  const std::vector<Edit> edits = read_edits(call.arguments.array("edits"));
  const CheckOptions options = check_options(call.arguments);
  const bool then_check = call.arguments.flag("check").value_or(true);
  Input input = module_input(call);

  Edited edited = input.source ? edit_source(call.session, *input.source, edits)
                               : edit_file(call.session, input.path, edits);
  if (call.arguments.text("draft")) {
    call.drafts.keep(edited.source);
  } else if (input.source) {
    edited.summary["source"] = edited.source->text;
  }
  if (input.source) input.source = edited.source;

  const std::string summary = one_line_json(edited.summary) + "\n";
  Answer answer;
  try {
    if (then_check) answer = check(call.session, input, options);
  } catch (const UsageError& error) {
    throw UsageError(summary + "the edits were made, but not checked: " + error.what());
  }
  answer.text.insert(0, summary);
  return answer;
}

Answer items_tool(const ToolCall& call) {
  return json_answer(items_json(*source_of(module_input(call))));
}

Answer obligations_tool(const ToolCall& call) {
  return json_answer(obligations(call.session, module_input(call), required_text(call, "name")));
}

Answer explain_tool(const ToolCall& call) {
  return json_answer(explain(required_text(call, "code")));
}

Answer impact_tool(const ToolCall& call) {
  return json_answer(impact(call.session, module_input(call), other_input(call, "changed")));
}

Answer search_tool(const ToolCall& call) {
  return json_answer(search(call.session, module_input(call), other_input(call, "query")));
}

Answer simulate_tool(const ToolCall& call) {
  return json_answer(simulate(call.session, module_input(call), def_call(call)));
}

Answer run_tool(const ToolCall& call) {
  Call def = def_call(call);
  def.options.check = call.arguments.flag("check").value_or(false);
  return {print(run(call.session, module_input(call), def))};
}

Answer manual_tool(const ToolCall& call) {
  return {manual_text(call.session.pipeline.subset(), /*tools=*/true)};
}

}  // namespace b17::agent
