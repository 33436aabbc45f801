#include "editing.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "b17/support/files.hpp"
#include "b17/support/folder_lock.hpp"
#include "b17/support/text.hpp"
#include "fields.hpp"
#include "notation.hpp"

namespace b17::agent {
namespace {

// Version 2 adds `piece`.
constexpr std::int64_t kEditsVersion = 2;

Edit read_edit(const json::value& value, std::size_t number) {
  const Fields fields(value, fmt::format("edit {}", number),
                      {"op", "target", "hash", "text", "piece"});
  const std::string operation =
      fields.required(fields.choice("op", {"add", "replace", "delete"}), "op");
  Edit edit{.target = fields.required(fields.text("target"), "target"),
            .hash = fields.text("hash").value_or(""),
            .piece = fields.text("piece").value_or("")};
  // Without its piece, the edit would take the place of the whole target.
  if (fields.text("piece") == "") {
    throw UsageError(
        fmt::format("edit {} has an empty `piece`; quote the text to replace", number));
  }
  if (operation == "delete") {
    edit.operation = Edit::Operation::Delete;
  } else {
    edit.operation = operation == "add" ? Edit::Operation::Add : Edit::Operation::Replace;
    edit.text = fields.required(fields.text("text"), "text");
  }
  return edit;
}

const json::array& edit_list(const json::value& document) {
  if (document.is_array()) return document.as_array();
  // The version comes first, as a newer format may have other keys.
  const json::value* version =
      document.is_object() ? document.as_object().if_contains("version") : nullptr;
  if (version != nullptr && *version != json::value(1) && *version != json::value(kEditsVersion)) {
    throw UsageError(
        fmt::format("these edits have version {}, but this b17c reads versions 1 and {}",
                    shorten(one_line_json(*version), 20), kEditsVersion));
  }
  if (document.is_object()) {
    const Fields fields(document, "the edits", {"version", "edits"});
    if (version != nullptr) return fields.array("edits");
  }
  throw UsageError(R"(edits come as {"version": 1, "edits": [...]})");
}

void refuse_oversized(const Source& source) {
  if (source.text.size() <= kMaxSourceBytes) return;
  throw UsageError(fmt::format("{} is longer than {} MiB, the most that a module may be",
                               source.name, kMaxSourceBytes >> 20U));
}

void refuse_new_parse_error(const Session& session, const Source& before, const SourcePtr& after) {
  const Parser& parser = session.pipeline.get<Parser>();
  const Subset subset = session.pipeline.subset();
  const Parsed parsed = parser.parse(after, subset);
  if (parsed.tree || !parser.parse(make_source(before.name, before.text), subset).tree) return;
  const Diagnostic& first = parsed.diagnostics.front();
  throw EditRefused(fmt::format("the module would no longer parse: {}: {}{}{}", first.node,
                                first.message, first.help.empty() ? "" : "; ", first.help));
}

json::object new_hashes(const Source& before, const Source& after) {
  std::set<std::string> old_hashes;
  for (ItemOutline& item : outline_items(before.text)) old_hashes.insert(std::move(item.hash));
  json::object hashes;
  for (const ItemOutline& item : outline_items(after.text)) {
    if (!old_hashes.contains(item.hash)) hashes[item.name] = item.hash;
  }
  return hashes;
}

}  // namespace

std::vector<Edit> read_edits(const json::value& document) {
  // A compact diagnostic shows its repair as one bare edit.
  const json::object* object = document.if_object();
  if (object != nullptr && !object->contains("edits") &&
      (object->contains("op") || object->contains("target"))) {
    return {read_edit(document, 1)};
  }
  std::vector<Edit> edits;
  for (const json::value& entry : edit_list(document)) {
    edits.push_back(read_edit(entry, edits.size() + 1));
  }
  return edits;
}

Edited edit_source(const Session& session, const Source& source, std::vector<Edit> edits) {
  refuse_oversized(source);
  // A path means another node after any change, and so needs a hash. A name or a piece doesn't.
  for (Edit& edit : edits) {
    if (edit.hash.empty() && (is_infix(source) || !edit.piece.empty())) edit.hash = kAnyHash;
  }
  const SourcePtr edited = make_source(source.name, apply_edits(source, edits));
  refuse_oversized(*edited);
  refuse_new_parse_error(session, source, edited);
  return {edited, {{"applied", edits.size()}, {"hashes", new_hashes(source, *edited)}}};
}

Edited edit_file(const Session& session, const std::string& path, const std::vector<Edit>& edits) {
  const FolderLock lock(path);
  const SourcePtr source = read_source(path);
  Edited edited = edit_source(session, *source, edits);
  session.stop_if_cancelled();
  if (edited.source->text != source->text) write_atomically(path, edited.source->text);
  return edited;
}

json::object items_json(const Source& source) {
  refuse_oversized(source);
  json::array items;
  for (const ItemOutline& item : outline_items(source.text)) {
    items.push_back(json::object{{"item", item.name}, {"hash", item.hash}, {"line", item.line}});
  }
  return {{"module", edit_hash(source.text)}, {"items", items}};
}

}  // namespace b17::agent
