// The open documents, and what is known of each as it now reads.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "names/index.hpp"
#include "proofs/agenda.hpp"
#include "protocol/lines.hpp"
#include "workspace/findings.hpp"
#include "workspace/stamps.hpp"

namespace b17::lsp {

// As `check_target`, but a stage that throws gives a diagnostic.
Checked check_or_report(Pipeline& pipeline, const Target& target);

// Of one text, with the texts of the modules that it uses.
struct Analysis {
  Analysis(Pipeline& pipeline, Target subject, std::uint32_t edited_at, UsedItems proved_used);

  const Source& source() const { return *target.source; }
  // Of tier 0, and of the proofs so far.
  std::vector<Finding> findings() const;

  Target target;
  Lines lines;
  Checked checked;
  Agenda agenda;               // it has no steps unless this passes tier 0
  std::optional<Index> index;  // made on first use
};

// What its project last said of a member. Reading a project checks all of it, so after an edit the
// member is first checked against this alone.
struct Membership {
  Target target;
  std::string imports;  // its name and its `use` lines then
};

// Whether the server's text is the client's.
enum class Sync : std::uint8_t {
  InStep,
  Doubted,  // a message could not be read since its last change, and may have been a change
  Lost,     // a change was missed, so nothing is certain until the whole text comes again
};

struct Document {
  std::string uri;
  std::string path;  // for a buffer with no file, a name that tells its spelling
  std::string text;
  std::int64_t version = 0;
  Sync sync = Sync::InStep;
  std::optional<std::string> manifest;
  std::uint32_t edited_at = 0;
  bool is_saved = false;        // since its project was last edited
  bool is_stale = true;         // `analysis` may be of other text
  bool is_provisional = false;  // `analysis` lacks what the project may hold against this text
  std::optional<Membership> membership;
  std::shared_ptr<Analysis> analysis;
  std::optional<json::object> published;
};

// A file as the client knows it.
struct File {
  std::string uri;
  Lines lines;

  json::object location(Extent extent) const {
    return {{"uri", uri}, {"range", lines.range(extent)}};
  }
};

// Texts that stand in for files, by normal path.
using Drafts = std::map<std::string, std::string>;

class Workspace {
 public:
  explicit Workspace(Pipeline& pipeline) : pipeline_(pipeline) {}
  Pipeline& pipeline() const { return pipeline_; }

  // These take the parameters of the notification. One that throws Refusal has changed nothing.
  void open(const json::object& params);
  // If this loses track of the text, it gives words for the user.
  std::optional<std::string> change(const json::object& params);
  void save(const json::object& params);
  void close(const std::string& uri);
  // Anything on disk may have changed.
  void reread();
  // Rereads if a file of a project has changed on disk, and gives whether one has.
  bool notice_disk();
  void note_unreadable_message();
  // Takes the parameters of `initialize`.
  void set_roots(const json::object& params);

  // The one that was edited last comes first.
  std::list<Document>& documents() { return documents_; }
  Document* find(const std::string& uri);
  // The document, or another of its project, if its text is lost. Otherwise null.
  const Document* lost_beside(const Document& document) const;
  // For a request about a file that is not open. Throws Refusal.
  static Document from_disk(const std::string& uri);

  // Of the text as it now is, though it may be provisional.
  Analysis& analysis(Document& document);
  // Reads its project, if the analysis is stale or provisional.
  void confirm(Document& document);
  // If the text doesn't parse, the cause is often at the cursor.
  const Index& index(Document& document, std::uint32_t cursor);
  // The modules of its project, or else itself alone, with `changes` in place of their texts.
  std::vector<Target> family(const Document& document, const Drafts& changes = {});
  // None if the project can't be read.
  std::vector<Target> members_of(const std::string& manifest);
  // Of the projects in the folders that the client has opened.
  std::vector<std::string> root_manifests() const;
  // Whether it has the text of its document, or else of its file.
  bool is_current(const Source& source) const;
  // The source must outlive the result.
  File file_of(const Source& source) const;

 private:
  Document& opened(const json::object& params);
  void invalidate_family(const Document& document, bool is_saved);
  std::vector<Target> read_project(const std::string& manifest, const Drafts& changes) const;
  const std::vector<Target>& project(const std::string& manifest);
  std::optional<Target> provisional_target(const Document& document) const;
  void adopt(Document& document, Target target);
  Target target_of(const Document& document, const Drafts& changes = {});

  Pipeline& pipeline_;
  std::list<Document> documents_;
  std::map<std::string, std::vector<Target>> projects_;  // by manifest, since the last change
  Stamps stamps_;
  std::vector<std::string> roots_;
};

}  // namespace b17::lsp
