// The table of tools. A client shows it to its model in every prompt, so its words are few.
#include "serve/tools.hpp"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <map>
#include <vector>

#include "b17/kit/proving_flags.hpp"
#include "check.hpp"
#include "serve/handlers.hpp"

namespace b17::agent {
namespace {

using Names = std::vector<std::string_view>;

struct Tool {
  std::string_view name;
  std::string_view description;
  Answer (*handle)(const ToolCall&);
  Names required;
  Names optional;
  bool takes_module = true;
  bool writes = false;

  Names parameters() const {
    Names names = takes_module ? Names{"path", "source", "draft", "notation", "subset"} : Names();
    names.insert(names.end(), required.begin(), required.end());
    names.insert(names.end(), optional.begin(), optional.end());
    return names;
  }
};

const std::vector<Tool>& tools() {
  static const std::vector<Tool> table{
      {.name = "manual",
       .description = "The Babel-17 language and how to prove programs. Read it first.",
       .handle = manual_tool,
       .optional = {"subset"},
       .takes_module = false},
      {.name = "check",
       .description = "Check and prove a module. Gives `ok`, or diagnostics with tried repairs.",
       .handle = check_tool,
       .optional = {"effort", "item", "format", "max_chars", "seeds", "repairs"}},
      {.name = "edit",
       .description = "Apply edits to a file, draft or source, all or none; then check it.",
       .handle = edit_tool,
       .required = {"edits"},
       .optional = {"check", "effort", "item", "format", "max_chars", "seeds", "repairs"},
       .writes = true},
      {.name = "items",
       .description = "A module's items, with the hashes that edits need.",
       .handle = items_tool},
      {.name = "obligations",
       .description = "The goals of one item, with their verdicts.",
       .handle = obligations_tool,
       .required = {"name"},
       .optional = {"effort", "seeds"}},
      {.name = "explain",
       .description = "The rule behind a diagnostic's code, with an example.",
       .handle = explain_tool,
       .required = {"code"},
       .optional = {"subset"},
       .takes_module = false},
      {.name = "impact",
       .description = "The goals that would break if items were swapped for changed ones.",
       .handle = impact_tool,
       .required = {"changed"},
       .optional = {"seeds"}},
      {.name = "search",
       .description = "Find items of the module or of std, by a contract or by words.",
       .handle = search_tool,
       .required = {"query"},
       .optional = {"seeds"}},
      {.name = "cost",
       .description = "A proved `cost` bound for a def, as edits.",
       .handle = cost_tool,
       .required = {"name"}},
      {.name = "simulate",
       .description = "Run a def with contracts and invariants checked; answers in JSON.",
       .handle = simulate_tool,
       .required = {"name"},
       .optional = {"args", "fuel", "steps"}},
      {.name = "run",
       .description = "Run a def in the interpreter.",
       .handle = run_tool,
       .required = {"name"},
       .optional = {"args", "fuel", "check", "steps"}},
      {.name = "doc",
       .description = "The public contracts of a module, or of the item `name`.",
       .handle = doc_tool,
       .optional = {"module", "name"}},
  };
  return table;
}

json::object typed(std::string_view type, std::string_view description = {}) {
  json::object schema{{"type", type}};
  if (!description.empty()) schema["description"] = description;
  return schema;
}

json::object one_of(std::string_view type, json::array values) {
  return {{"type", type}, {"enum", std::move(values)}};
}

json::object array_of(json::object items) {
  return {{"type", "array"}, {"items", std::move(items)}};
}

json::object edit_schema() {
  return {{"type", "object"},
          {"properties",
           {{"op", one_of("string", {"add", "replace", "delete"})},
            {"target",
             typed("string",
                   "`KIND NAME`, in a .b17 file also `KIND NAME/PATH`, or `module` to add items")},
            {"hash", typed("string", "the item's, from a diagnostic or `items`; or `any`")},
            {"piece", typed("string", "replace only this text, which occurs once in the target")},
            {"text", typed("string")}}},
          {"required", json::array{"op", "target"}}};
}

std::map<std::string_view, json::object> parameter_schemas() {
  const Names efforts = effort_names();
  json::object effort = one_of("string", json::array(efforts.begin(), efforts.end()));
  effort["description"] = "quick between edits, full at the end";
  json::object notation = one_of("string", json::array(kNotations.begin(), kNotations.end()));
  notation["description"] = "of `source`: infix or S-expression";
  json::object subset = one_of("integer", {0, 1, 2});
  subset["description"] = "2 is infix";
  return {
      {"effort", effort},
      {"item", typed("string", "prove only this one")},
      {"path", typed("string", "the module's file")},
      {"source", typed("string", "or its text")},
      {"draft", typed("string", "a name to keep `source` under, or to recall it by")},
      {"notation", notation},
      {"subset", subset},
      {"module", typed("string", "in place of the others: `std`, or such as `std.map`")},
      {"format", one_of("string", json::array(kFormats.begin(), kFormats.end()))},
      {"max_chars", typed("integer", "for the default format, compact")},
      {"seeds", typed("integer", "shuffled seeds to prove under")},
      {"repairs", typed("boolean")},
      {"check", typed("boolean")},
      {"edits", array_of(edit_schema())},
      {"name", typed("string", "of an item")},
      {"code", typed("string", "such as E-OWN-001")},
      {"changed", typed("string", "the new items, as text or a path")},
      {"query", typed("string", "a wanted spec or lemma, as text or a path; or words")},
      {"args", array_of(typed("string", "a term in the module's notation"))},
      {"steps", typed("boolean", "count what `cost` bounds")},
      {"fuel", typed("integer", "most steps")},
  };
}

const Tool* find_tool(std::string_view name) {
  const auto found = std::ranges::find(tools(), name, &Tool::name);
  return found == tools().end() ? nullptr : &*found;
}

json::object tool_result(const Answer& answer, bool is_error) {
  json::array content;
  content.push_back(json::object{{"type", "text"}, {"text", answer.text}});
  if (!answer.warnings.empty()) {
    content.push_back(json::object{{"type", "text"}, {"text", answer.warnings}});
  }
  return {{"content", std::move(content)}, {"isError", is_error}};
}

}  // namespace

bool is_tool(std::string_view name) { return find_tool(name) != nullptr; }

json::array tool_list() {
  const auto schemas = parameter_schemas();
  json::array list;
  for (const Tool& tool : tools()) {
    json::object properties;
    for (const std::string_view name : tool.parameters()) properties[name] = schemas.at(name);
    json::object schema{{"type", "object"}, {"properties", std::move(properties)}};
    if (!tool.required.empty()) {
      schema["required"] = json::array(tool.required.begin(), tool.required.end());
    }
    list.push_back(
        json::object{{"name", tool.name},
                     {"description", tool.description},
                     {"inputSchema", std::move(schema)},
                     {"annotations", {{"readOnlyHint", !tool.writes}, {"openWorldHint", false}}}});
  }
  return list;
}

json::object Toolbox::call(const json::object& params,
                           std::function<void(std::size_t done, std::size_t total)> progress) {
  const Tool& tool = *find_tool(params.at("name").as_string());
  const json::value none = json::object();
  const json::value* given = params.if_contains("arguments");
  try {
    const Fields arguments(given == nullptr || given->is_null() ? none : *given,
                           std::string(tool.name), tool.parameters());
    Session session = session_;
    session.proving.solving.progress = std::move(progress);
    if (const auto seeds = arguments.integer("seeds", 0, kMostSeeds)) {
      session.proving.seeds = static_cast<std::uint32_t>(*seeds);
    }
    if (auto item = arguments.text("item")) session.item = std::move(item);
    // A tool that can't say what it gave up on always tries in full.
    session.proving.effort =
        std::ranges::count(tool.optional, "effort") == 0
            ? Effort::Full
            : effort_named(arguments.choice("effort", effort_names()), session.proving.effort);
    const auto subset = arguments.integer("subset", 0, std::ssize(kSubsets) - 1);
    session.pipeline.set_subset(subset ? parse_subset(std::to_string(*subset)).value() : subset_);
    const Answer answer = tool.handle({session, arguments, memory_});
    return tool_result(answer, answer.exit == Exit::Untrusted);
  } catch (const std::exception& error) {
    return tool_result({error.what()}, true);
  }
}

}  // namespace b17::agent
