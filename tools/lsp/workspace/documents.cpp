// Keeps the documents in step with the client.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/json_rpc.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/unicode.hpp"
#include "protocol/params.hpp"
#include "protocol/uri.hpp"
#include "workspace/workspace.hpp"

namespace b17::lsp {
namespace {

std::optional<std::string> nearest_manifest(const std::string& uri) {
  std::filesystem::path folder = std::filesystem::path(path_of_uri(uri).value_or("")).parent_path();
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    std::error_code ignored;
    const std::filesystem::path manifest = folder / ProjectReader::kManifestName;
    if (std::filesystem::exists(manifest, ignored)) return manifest.string();
  }
  return std::nullopt;
}

// Gives the offset of the change.
std::uint32_t apply_change(std::string& text, const json::value& change) {
  if (!change.is_object()) throw Refusal(rpc::kInvalidParams, "a change must be an object");
  const json::object& object = change.get_object();
  Splice splice{.text = string_in(object, "text")};
  if (const json::value* range = object.if_contains("range");
      range != nullptr && !range->is_null()) {
    const Extent extent = Lines(text).extent(object_in(object, "range"));
    splice.begin = extent.begin;
    splice.end = extent.end;
  } else {
    splice = difference(text, splice.text);
  }
  text.replace(splice.begin, splice.end - splice.begin, splice.text);
  return splice.begin;
}

}  // namespace

void Workspace::open(const json::object& params) {
  const json::object& item = object_in(params, "textDocument");
  Document document{.uri = string_in(item, "uri"),
                    .text = string_in(item, "text"),
                    .version = integer_in(item, "version")};
  const bool is_infix = rpc::string_at(item, "languageId") != "b17";
  document.path =
      path_of_uri(document.uri)
          .value_or(document.uri + std::string(is_infix ? kInfixExtension : kSExpressionExtension));
  close(document.uri);
  documents_.push_front(std::move(document));
  reread();
}

void Workspace::change(const json::object& params) {
  Document& document = opened(params);
  const std::int64_t version = integer_in(object_in(params, "textDocument"), "version");
  std::string text = document.text;
  std::uint32_t edited_at = document.edited_at;
  for (const json::value& each : array_in(params, "contentChanges"))
    edited_at = apply_change(text, each);
  document.text = std::move(text);
  document.version = version;
  document.edited_at = edited_at;
  invalidate_family(document, false);
  documents_.splice(documents_.begin(), documents_,
                    std::ranges::find(documents_, document.uri, &Document::uri));
}

void Workspace::save(const json::object& params) {
  const Document& document = opened(params);
  reread();
  invalidate_family(document, true);
}

void Workspace::close(const std::string& uri) {
  std::erase_if(documents_, [&](const Document& document) { return document.uri == uri; });
  reread();
}

void Workspace::reread() {
  projects_.clear();
  for (Document& document : documents_) {
    document.manifest = nearest_manifest(document.uri);
    document.membership.reset();
    document.is_stale = true;
  }
}

void Workspace::invalidate_family(const Document& document, bool is_saved) {
  projects_.clear();
  for (Document& other : documents_) {
    if (&other != &document && (!document.manifest || other.manifest != document.manifest))
      continue;
    other.is_stale = true;
    other.is_saved = is_saved;
  }
}

Document* Workspace::find(const std::string& uri) {
  auto found = std::ranges::find(documents_, uri, &Document::uri);
  // A client may encode one path in two ways.
  if (found == documents_.end()) {
    found = std::ranges::find(documents_, path_of_uri(uri).value_or(""), &Document::path);
  }
  return found == documents_.end() ? nullptr : &*found;
}

Document& Workspace::opened(const json::object& params) {
  const std::string uri = string_in(object_in(params, "textDocument"), "uri");
  if (Document* document = find(uri)) return *document;
  throw Refusal(rpc::kInvalidParams, uri + " is not open");
}

Document Workspace::from_disk(const std::string& uri) {
  const std::string path = path_of_uri(uri).value_or("");
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw Refusal(rpc::kInvalidParams, uri + " is neither open nor a file");
  }
  return {.uri = uri,
          .path = path,
          .text = std::string(without_byte_order_mark(read_source(path)->text)),
          .manifest = nearest_manifest(uri)};
}

File Workspace::file_of(const Source& source) const {
  // The libraries' sources are named from the folder that they are installed in.
  const std::string path =
      normal_path(source.name.starts_with('/') ? source.name : data_path(source.name));
  for (const Document& document : documents_) {
    const bool is_it = document.path == source.name || document.path == path;
    if (is_it && source.package.empty()) return {document.uri, Lines(document.text)};
  }
  // An editor drops the mark when it opens the file.
  const std::size_t mark = source.text.size() - without_byte_order_mark(source.text).size();
  return {uri_of_path(path), Lines(source.text, mark)};
}

}  // namespace b17::lsp
