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

namespace b17::lsp {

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

struct Document {
  std::string uri;
  std::string path;  // for a buffer with no file, a name that tells its spelling
  std::string text;
  std::int64_t version = 0;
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
  void change(const json::object& params);
  void save(const json::object& params);
  void close(const std::string& uri);
  // Anything on disk may have changed.
  void reread();

  // The one that was edited last comes first.
  std::list<Document>& documents() { return documents_; }
  Document* find(const std::string& uri);
  // For a request about a file that is not open. Throws Refusal.
  static Document from_disk(const std::string& uri);

  // Of the text as it now is, though it may be provisional.
  Analysis& analysis(Document& document);
  // Reads its project, if the analysis is stale or provisional.
  void confirm(Document& document);
  const Index& index(Document& document);
  // The modules of its project, or else itself alone, with `changes` in place of their texts.
  std::vector<Target> family(const Document& document, const Drafts& changes = {});
  // The source must outlive the result.
  File file_of(const Source& source) const;

 private:
  Document& opened(const json::object& params);
  void invalidate_family(const Document& document, bool is_saved);
  std::vector<Target> read_project(const std::string& manifest, const Drafts& changes) const;
  bool is_current(const Source& source) const;
  std::optional<Target> provisional_target(const Document& document) const;
  void adopt(Document& document, Target target);
  Target target_of(const Document& document, const Drafts& changes = {});

  Pipeline& pipeline_;
  std::list<Document> documents_;
  std::map<std::string, std::vector<Target>> projects_;  // by manifest, since the last change
};

}  // namespace b17::lsp
