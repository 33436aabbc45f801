#include "serve/handlers.hpp"

#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

#include "b17/kit/roles/documenter.hpp"
#include "b17/support/files.hpp"
#include "check.hpp"
#include "editing.hpp"
#include "manual.hpp"
#include "notation.hpp"
#include "queries.hpp"
#include "search/search.hpp"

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

SourcePtr sent_source(const ToolCall& call, std::string name, std::string text) {
  const auto notation = call.arguments.choice("notation", kNotations);
  if (!notation && (name.ends_with(kSExpressionExtension) || !has_infix_items(text))) {
    return make_source(std::move(name), std::move(text));
  }
  const Spelling spelling = notation == kNotations[1] ? Spelling::SExpression : Spelling::Infix;
  return source_spelt(std::move(name), std::move(text), spelling);
}

Input given_module(const ToolCall& call) {
  auto path = call.arguments.text("path");
  auto text = call.arguments.text("source");
  const auto draft = call.arguments.text("draft");
  if (path.has_value() == (text || draft)) {
    throw UsageError("give the module as `path`, or else as `source` or `draft`");
  }
  // A client may repeat the notation with every call, but only new text can be given another.
  const auto notation = call.arguments.choice("notation", kNotations);
  if (path) return path_input(call, "path", std::move(*path));
  if (!text) {
    SourcePtr kept = call.memory.drafts.get(*draft);
    if (notation && (notation == kNotations[0]) != is_infix(*kept)) {
      call.arguments.fail("notation", "is not that of the draft; send its `source` again");
    }
    return {.source = std::move(kept)};
  }
  const SourcePtr source = sent_source(call, draft.value_or("source"), std::move(*text));
  if (draft) call.memory.drafts.keep(*draft, source);
  return {.source = source};
}

// A `.babel` file, or a project that has one beside its manifest.
bool names_infix(const std::filesystem::path& path) {
  const bool is_manifest = path.filename() == ProjectReader::kManifestName;
  return path.extension() == kInfixExtension ||
         !stems_in(is_manifest ? "." / path.parent_path() : path, kInfixExtension).empty();
}

Input module_input(const ToolCall& call) {
  Input input = given_module(call);
  const bool infix = input.source ? is_infix(*input.source) : names_infix(input.path);
  call.memory.spelling = infix ? Spelling::Infix : Spelling::SExpression;
  return input;
}

// A second module: text, or else a path.
Input other_input(const ToolCall& call, std::string_view key) {
  std::string given = call.arguments.required(call.arguments.text(key), key);
  if (!is_program_text(given)) return path_input(call, key, std::move(given));
  return {.source = make_source(std::string(key), std::move(given))};
}

Subset subset_to_teach(const ToolCall& call) {
  const bool follows_client =
      call.arguments.find("subset") == nullptr && call.memory.spelling == Spelling::Infix;
  return follows_client ? Subset::Two : call.session.pipeline.subset();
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
  def.options.count_cost = call.arguments.flag("steps").value_or(false);
  if (call.arguments.find("args") == nullptr) return def;
  for (const json::value& argument : call.arguments.array("args")) {
    // Infix spells an array as JSON does.
    const bool infix = call.memory.spelling == Spelling::Infix;
    if (argument.is_double() || argument.is_null() || argument.is_object() ||
        (argument.is_array() && !infix)) {
      call.arguments.fail("args", infix ? R"-(must hold terms, such as "-3" or "some([1, 2])")-"
                                        : R"-(must hold terms, such as "-3" or "(seq-lit 1 2)")-");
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
  if (const auto draft = call.arguments.text("draft")) {
    call.memory.drafts.keep(*draft, edited.source);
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
  return json_answer(explain(required_text(call, "code"), spelling_for(subset_to_teach(call))));
}

Answer impact_tool(const ToolCall& call) {
  return json_answer(impact(call.session, module_input(call), other_input(call, "changed")));
}

Answer search_tool(const ToolCall& call) {
  const std::string query = required_text(call, "query");
  if (!is_program_text(query)) path_input(call, "query", query);
  return json_answer(search(call.session, module_input(call), query));
}

Answer cost_tool(const ToolCall& call) {
  return json_answer(propose_cost(call.session, module_input(call), required_text(call, "name")));
}

Answer simulate_tool(const ToolCall& call) {
  const Input input = module_input(call);
  return json_answer(simulate(call.session, input, def_call(call)));
}

Answer run_tool(const ToolCall& call) {
  const Input input = module_input(call);
  Call def = def_call(call);
  def.options.check = call.arguments.flag("check").value_or(false);
  return {run(call.session, input, def)};
}

Answer manual_tool(const ToolCall& call) {
  return {manual_text(subset_to_teach(call), /*tools=*/true)};
}

Answer doc_tool(const ToolCall& call) {
  DocRequest request{.item = call.arguments.text("name")};
  if (auto module = call.arguments.text("module")) {
    request.subject = path_input(call, "module", std::move(*module)).path;
  } else {
    Input input = module_input(call);
    request.subject = std::move(input.path);
    request.source = std::move(input.source);
  }
  return {call.session.pipeline.get<Documenter>().markdown(request)};
}

}  // namespace b17::agent
