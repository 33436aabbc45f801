// Keeps the documents in step with the client.
#include <fmt/core.h>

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

namespace fs = std::filesystem;

std::optional<std::string> manifest_from(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    std::error_code ignored;
    const fs::path manifest = folder / ProjectReader::kManifestName;
    if (fs::exists(manifest, ignored)) return manifest.string();
  }
  return std::nullopt;
}

std::optional<std::string> nearest_manifest(const std::string& uri) {
  return manifest_from(fs::path(path_of_uri(uri).value_or("")).parent_path());
}

bool are_related(const Document& one, const Document& other) {
  return &one == &other || (one.manifest && one.manifest == other.manifest);
}

bool gives_whole_text(const json::value& change) {
  if (!change.is_object()) return false;
  const json::value* range = change.get_object().if_contains("range");
  return range == nullptr || range->is_null();
}

// Gives the offset of the change.
std::uint32_t apply_change(std::string& text, const json::value& change) {
  if (!change.is_object()) throw Refusal(rpc::kInvalidParams, "a change must be an object");
  const json::object& object = change.get_object();
  Splice splice{.text = string_in(object, "text")};
  if (gives_whole_text(change)) {
    splice = difference(text, splice.text);
  } else {
    const Extent extent = Lines(text).extent(object_in(object, "range"));
    splice.begin = extent.begin;
    splice.end = extent.end;
  }
  text.replace(splice.begin, splice.end - splice.begin, splice.text);
  return splice.begin;
}

// If it throws Refusal, the document is as it was.
void apply_changes(Document& document, const json::object& params) {
  const std::int64_t version = integer_in(object_in(params, "textDocument"), "version");
  const json::array& changes = array_in(params, "contentChanges");
  std::string text = document.text;
  std::uint32_t edited_at = document.edited_at;
  for (const json::value& each : changes) edited_at = apply_change(text, each);
  const bool is_whole = std::ranges::any_of(changes, gives_whole_text);
  // Versions need not be consecutive, so a gap counts only where a message was unreadable.
  if (!is_whole && document.sync == Sync::Doubted && version - 1 != document.version)
    throw Refusal(rpc::kInvalidParams, "a message could not be read");
  if (is_whole || document.sync == Sync::Doubted) document.sync = Sync::InStep;
  document.text = std::move(text);
  document.version = version;
  document.edited_at = edited_at;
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

std::optional<std::string> Workspace::change(const json::object& params) {
  Document& document = opened(params);
  std::optional<std::string> complaint;
  try {
    apply_changes(document, params);
  } catch (const Refusal& refusal) {
    if (std::exchange(document.sync, Sync::Lost) != Sync::Lost) {
      complaint = fmt::format("b17c missed a change to {} ({}). Save the file, or open it again.",
                              document.path, refusal.what());
    }
  }
  invalidate_family(document, false);
  documents_.splice(documents_.begin(), documents_,
                    std::ranges::find(documents_, document.uri, &Document::uri));
  return complaint;
}

void Workspace::save(const json::object& params) {
  Document& document = opened(params);
  if (document.sync != Sync::InStep && params.contains("text")) {
    document.text = string_in(params, "text");
    document.sync = Sync::InStep;
  }
  reread();
  invalidate_family(document, true);
}

void Workspace::close(const std::string& uri) {
  std::erase_if(documents_, [&](const Document& document) { return document.uri == uri; });
  reread();
}

void Workspace::reread() {
  projects_.clear();
  stamps_.clear();
  for (Document& document : documents_) {
    document.manifest = nearest_manifest(document.uri);
    document.membership.reset();
    document.is_stale = true;
  }
}

bool Workspace::notice_disk() {
  if (!stamps_.has_any_changed()) return false;
  reread();
  return true;
}

void Workspace::note_unreadable_message() {
  for (Document& document : documents_) {
    if (document.sync == Sync::InStep) document.sync = Sync::Doubted;
  }
}

void Workspace::set_roots(const json::object& params) {
  const auto add = [&](std::string_view uri) {
    if (auto path = path_of_uri(uri)) roots_.push_back(std::move(*path));
  };
  add(rpc::string_at(params, "rootUri"));
  const json::value* folders = params.if_contains("workspaceFolders");
  if (folders == nullptr || !folders->is_array()) return;
  for (const json::value& folder : folders->get_array()) {
    if (folder.is_object()) add(rpc::string_at(folder.get_object(), "uri"));
  }
}

std::vector<std::string> Workspace::root_manifests() const {
  std::vector<std::string> manifests;
  for (const std::string& root : roots_) {
    if (const auto manifest = manifest_from(root)) manifests.push_back(normal_path(*manifest));
  }
  return manifests;
}

const Document* Workspace::lost_beside(const Document& document) const {
  const auto lost = std::ranges::find_if(documents_, [&](const Document& other) {
    return other.sync == Sync::Lost && are_related(document, other);
  });
  return lost == documents_.end() ? nullptr : &*lost;
}

void Workspace::invalidate_family(const Document& document, bool is_saved) {
  projects_.clear();
  for (Document& other : documents_) {
    if (!are_related(document, other)) continue;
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
  if (!fs::is_regular_file(path, ignored)) {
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
