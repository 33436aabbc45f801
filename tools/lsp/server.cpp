// The main thread checks and answers, and a forked worker proves. A second thread only reads: it
// touches no stage and no log, so it holds no lock that the worker could inherit and need.
#include "server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <thread>
#include <utility>

#include "b17/kit/json_rpc.hpp"
#include "b17/support/wording.hpp"
#include "features/features.hpp"
#include "proofs/prover.hpp"
#include "protocol/inbox.hpp"
#include "workspace/closed_files.hpp"

namespace b17::lsp {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

// How long typing must pause before the project is read again, and its other files are checked.
constexpr milliseconds kPause(150);
// The same while a proof runs, whose verdict would have to wait for that reading.
constexpr milliseconds kPauseInProof(600);
// How often a running proof, or the end of such a pause, is looked for.
constexpr milliseconds kGlance(2);
constexpr milliseconds kIdle = std::chrono::hours(1);

constexpr std::string_view kIntroduction = R"({
  "serverInfo": {"name": "b17c"},
  "capabilities": {
    "positionEncoding": "utf-16",
    "textDocumentSync": {"openClose": true, "change": 2, "save": {"includeText": true}},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "renameProvider": true,
    "completionProvider": {"triggerCharacters": ["."]},
    "documentSymbolProvider": true,
    "workspaceSymbolProvider": true,
    "documentFormattingProvider": true,
    "codeActionProvider": true,
    "codeLensProvider": {"resolveProvider": false}}})";

constexpr std::string_view kWatchers = R"({"registrations": [{
  "id": "files", "method": "workspace/didChangeWatchedFiles",
  "registerOptions": {"watchers": [
    {"globPattern": "**/*.{babel,b17,signatures.json}"}, {"globPattern": "**/b17.{yaml,lock}"}]}}]})";

const std::map<std::string_view, json::value (*)(const Query&)> kFeatures{
    {"textDocument/hover", hover},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename_symbol},
    {"textDocument/completion", completion},
    {"textDocument/documentSymbol", document_symbols},
    {"textDocument/formatting", formatting},
    {"textDocument/codeAction", code_actions},
    {"textDocument/codeLens", code_lenses}};

class Server {
 public:
  Server(Pipeline& pipeline, const SolvingOptions& solving, rpc::Channel& channel)
      : channel_(channel), workspace_(pipeline), prover_(pipeline, solving) {}

  // False if it stopped because the client no longer listens.
  bool serve(Inbox& inbox) {
    for (milliseconds patience = kIdle; !channel_.is_broken();) {
      const std::optional<Letter> letter = inbox.take(patience);
      if (!letter) {
        patience = do_pending_work() ? kGlance : kIdle;
        continue;
      }
      patience = milliseconds(0);
      const auto* message = std::get_if<rpc::Message>(&*letter);
      if (message == nullptr) {
        const auto& bad = std::get<rpc::Malformed>(*letter);
        if (bad.id.is_null()) workspace_.note_unreadable_message();
        channel_.write(rpc::error_response(bad.id, bad.code, bad.cause));
      } else if (!message->id.is_null()) {
        channel_.write(respond(*message));
      } else if (message->method == "exit") {
        return true;
      } else if (phase_ == Phase::Running) {
        take_note(*message);
      }
    }
    return false;
  }

  bool was_shut_down() const { return phase_ == Phase::ShutDown; }

 private:
  enum class Phase : std::uint8_t { New, Running, ShutDown };

  json::object respond(const rpc::Message& request) {
    try {
      return rpc::result_response(request.id, answer(request.method, request.params));
    } catch (const Refusal& refusal) {
      return rpc::error_response(request.id, refusal.code(), refusal.what());
    } catch (const UsageError& error) {
      return rpc::error_response(request.id, kRequestFailed, error.what());
    } catch (const std::exception& error) {
      return rpc::error_response(request.id, rpc::kInternalError, error.what());
    }
  }

  json::value answer(const std::string& method, const json::object& params) {
    if (phase_ == Phase::ShutDown) throw Refusal(rpc::kInvalidRequest, "the server is shut down");
    if (method == "initialize") return initialize(params);
    if (phase_ == Phase::New) throw Refusal(kServerNotInitialized, "send `initialize` first");
    if (method == "shutdown") {
      prover_.stop();
      workspace_.documents().clear();
      are_closed_files_stale_ = false;
      phase_ = Phase::ShutDown;
      return nullptr;
    }
    if (workspace_.notice_disk()) are_closed_files_stale_ = true;
    // A stream of requests must hold up neither errors nor proofs.
    do_pending_work();
    if (method == "workspace/symbol") return workspace_symbols(workspace_, params, client_);
    const auto feature = kFeatures.find(method);
    if (feature == kFeatures.end()) {
      throw Refusal(rpc::kMethodNotFound, "there is no method " + backquoted(method));
    }
    const std::string uri = string_in(object_in(params, "textDocument"), "uri");
    if (Document* open = workspace_.find(uri)) {
      if (open->is_stale) check(*open, false);
      return feature->second({workspace_, *open, params, client_});
    }
    Document closed = Workspace::from_disk(uri);
    return feature->second({workspace_, closed, params, client_});
  }

  json::value initialize(const json::object& params) {
    if (phase_ != Phase::New)
      throw Refusal(rpc::kInvalidRequest, "`initialize` may be sent only once");
    const json::value* capabilities = params.if_contains("capabilities");
    if (capabilities != nullptr) client_ = Abilities(*capabilities);
    workspace_.set_roots(params);
    phase_ = Phase::Running;
    json::value result = parse_json(kIntroduction, "the capabilities");
    if (client_.prepares_renames) {
      result.at("capabilities").at("renameProvider") = json::object{{"prepareProvider", true}};
    }
    return result;
  }

  // A notification has no response, so what is wrong with one goes to the client's log.
  void take_note(const rpc::Message& message) {
    try {
      apply_note(message.method, message.params);
    } catch (const std::exception& error) {
      complain("window/logMessage",
               fmt::format("{} was ignored: {}", message.method, error.what()));
    }
  }

  void complain(std::string_view method, const std::string& text) {
    constexpr int kErrorMessage = 1;
    channel_.write(rpc::notification(method, {{"type", kErrorMessage}, {"message", text}}));
  }

  void apply_note(const std::string& method, const json::object& params) {
    if (method.find("/did") != std::string::npos) are_closed_files_stale_ = true;
    if (method == "textDocument/didChange") {
      if (const auto complaint = workspace_.change(params))
        complain("window/showMessage", *complaint);
      last_edit_ = Clock::now();
      prover_.stop();
    } else if (method == "textDocument/didOpen") {
      workspace_.open(params);
      prover_.stop();
    } else if (method == "textDocument/didSave") {
      workspace_.save(params);
    } else if (method == "textDocument/didClose") {
      const std::string uri = string_in(object_in(params, "textDocument"), "uri");
      workspace_.close(uri);
      prover_.stop();
      publish_closed(uri, {});
    } else if (method == "workspace/didChangeWatchedFiles") {
      workspace_.reread();
    } else if (method == "initialized" && client_.watches_files) {
      ask("client/registerCapability", parse_json(kWatchers, "the watchers"));
    }
  }

  // Gives whether any is left.
  bool do_pending_work() {
    const bool has_paused =
        Clock::now() >= last_edit_ + (prover_.is_busy() ? kPauseInProof : kPause);
    bool is_waiting = !has_paused && are_closed_files_stale_;
    for (Document& document : workspace_.documents()) {
      if (!document.is_stale && !document.is_provisional) continue;
      const bool is_edited = document.is_stale && &document == &workspace_.documents().front();
      if (has_paused || is_edited) check(document, has_paused);
      if (is_edited && !has_paused) last_edit_ = Clock::now();
      is_waiting = !has_paused;
    }
    const bool is_proving = advance_proofs();
    if (has_paused && std::exchange(are_closed_files_stale_, false)) check_closed_files();
    return is_proving || is_waiting;
  }

  // Tier 0. Verdicts stay only if the text, and all that it uses, is as it was.
  void check(Document& document, bool with_project) {
    const std::shared_ptr<Analysis> before = document.analysis;
    if (with_project) workspace_.confirm(document);
    if (&workspace_.analysis(document) != before.get() && prover_.is_about(before)) prover_.stop();
    publish(document);
    refresh_lenses();
  }

  void check_closed_files() {
    const DiagnosticsByUri before = std::exchange(closed_, diagnose_closed_files(workspace_));
    for (const auto& [uri, diagnostics] : before) {
      if (!closed_.contains(uri) && workspace_.find(uri) == nullptr) publish_closed(uri, {});
    }
    for (const auto& [uri, diagnostics] : closed_) publish_closed(uri, diagnostics);
  }

  void publish_closed(const std::string& uri, const json::array& diagnostics) {
    channel_.write(rpc::notification("textDocument/publishDiagnostics",
                                     {{"uri", uri}, {"diagnostics", diagnostics}}));
  }

  // Gives whether a proof is running.
  bool advance_proofs() {
    if (const Analysis* advanced = prover_.collect()) {
      for (Document& document : workspace_.documents()) {
        if (!document.is_stale && document.analysis.get() == advanced) publish(document);
      }
      refresh_lenses();
    }
    if (prover_.is_busy()) return true;
    // No document waits for another's full effort.
    for (const bool thorough : {false, true}) {
      for (const Document& document : workspace_.documents()) {
        if (document.is_stale) continue;
        const auto task = document.analysis->agenda.next(thorough && document.is_saved);
        if (!task) continue;
        prover_.start(document.analysis, *task);
        return true;
      }
    }
    prover_.stop();
    return false;
  }

  void publish(Document& document) {
    const Analysis& analysis = *document.analysis;
    json::array diagnostics;
    for (const Finding& finding : analysis.findings())
      diagnostics.emplace_back(to_diagnostic(finding, analysis.lines));
    json::object params{{"uri", document.uri},
                        {"version", document.version},
                        {"diagnostics", std::move(diagnostics)}};
    if (document.published && *document.published == params) return;
    document.published = params;
    channel_.write(rpc::notification("textDocument/publishDiagnostics", std::move(params)));
  }

  void refresh_lenses() {
    if (client_.refreshes_lenses) ask("workspace/codeLens/refresh", nullptr);
  }

  // The client's response says nothing that is needed, and the channel drops it.
  void ask(std::string_view method, const json::value& params) {
    json::object request{{"jsonrpc", "2.0"}, {"id", ++requests_sent_}, {"method", method}};
    if (!params.is_null()) request["params"] = params;
    channel_.write(std::move(request));
  }

  rpc::Channel& channel_;
  Workspace workspace_;
  Prover prover_;
  Abilities client_;
  Phase phase_ = Phase::New;
  Clock::time_point last_edit_;  // or the end of its check
  std::int64_t requests_sent_ = 0;
  DiagnosticsByUri closed_;  // as they were last published
  bool are_closed_files_stale_ = false;
};

}  // namespace

Exit run_server(Pipeline& pipeline, const SolvingOptions& solving) {
  // Shared, since the reader may still be waiting for input when the server stops.
  const auto channel = std::make_shared<rpc::Channel>(rpc::Framing::ContentLength);
  const auto inbox = std::make_shared<Inbox>();
  Server server(pipeline, solving, *channel);
  std::thread reader([channel, inbox] { inbox->fill_from(*channel); });
  try {
    server.serve(*inbox) ? reader.join() : reader.detach();
  } catch (...) {
    reader.detach();
    throw;
  }
  return server.was_shut_down() ? Exit::Success : Exit::Rejected;
}

}  // namespace b17::lsp
