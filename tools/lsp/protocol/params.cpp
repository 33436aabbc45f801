#include "protocol/params.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/kit/json_rpc.hpp"

namespace b17::lsp {
namespace {

const json::value& value_in(const json::object& object, std::string_view key, json::kind kind,
                            std::string_view wanted) {
  const json::value* value = object.if_contains(key);
  if (value != nullptr && value->kind() == kind) return *value;
  throw Refusal(rpc::kInvalidParams, fmt::format("`{}` must be {}", key, wanted));
}

}  // namespace

const json::object& object_in(const json::object& object, std::string_view key) {
  return value_in(object, key, json::kind::object, "an object").get_object();
}

const json::array& array_in(const json::object& object, std::string_view key) {
  return value_in(object, key, json::kind::array, "an array").get_array();
}

std::string string_in(const json::object& object, std::string_view key) {
  const json::string& text = value_in(object, key, json::kind::string, "a string").get_string();
  return {text.data(), text.size()};
}

std::int64_t integer_in(const json::object& object, std::string_view key) {
  return value_in(object, key, json::kind::int64, "an integer").get_int64();
}

Abilities::Abilities(const json::value& capabilities) {
  const auto at = [&](const char* pointer) {
    boost::system::error_code ignored;
    const json::value* value = capabilities.find_pointer(pointer, ignored);
    return value != nullptr ? *value : json::value();
  };
  const json::value yes = true;
  const json::value formats = at("/textDocument/hover/contentFormat");
  markdown =
      formats.is_array() && std::ranges::count(formats.get_array(), json::value("markdown")) > 0;
  nested_symbols = at("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == yes;
  prepares_renames = at("/textDocument/rename/prepareSupport") == yes;
  refreshes_lenses = at("/workspace/codeLens/refreshSupport") == yes;
  watches_files = at("/workspace/didChangeWatchedFiles/dynamicRegistration") == yes;
  versions_edits = at("/workspace/workspaceEdit/documentChanges") == yes;
  has_new_symbol_kinds = at("/textDocument/documentSymbol/symbolKind/valueSet").is_array();
  has_new_completion_kinds = at("/textDocument/completion/completionItemKind/valueSet").is_array();
}

}  // namespace b17::lsp
