#include "commands.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "emit/emitter.hpp"
#include "execute/build_cache.hpp"

namespace b17::backend_rust {
namespace {

Flag proved_flag() {
  return {"proved", "", "verify first, and leave out the checks that are proved needless"};
}

// A program that fails tier 0 is a failure to build like any other.
ModulePtr load_module(const Invocation& invocation) {
  const std::string& path = invocation.arguments.front();
  const Checked checked = check_path(invocation.pipeline, path);
  if (checked.module) return checked.module;
  for (const Diagnostic& diagnostic : checked.diagnostics) write_stdout(print(diagnostic));
  throw UsageError(fmt::format("{} does not pass `b17c check`, so no Rust was written", path));
}

// The used modules' items too, since their code is built as well.
Verification assess(const Invocation& invocation, const ModulePtr& module) {
  std::vector<const Item*> items;
  for (const Item& item : module->items()) {
    if (item.origin != Origin::Core) items.push_back(&item);
  }
  // A project may come with a proof cache, and what that says must not remove a check.
  Verification verification = invocation.pipeline.get<Verifier>().verify(
      module, {.solving = {.jobs = invocation.jobs, .use_cache = false},
               .items = items,
               .assess = true,
               .explain = false});
  if (!verification.trusted) throw Fault("a goal is disputed or in error; run `b17c verify`");
  return verification;
}

void refuse_foreign_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  const std::string text = read_file(path.string());
  if (text.find(kGeneratedMark) < text.find('\n')) return;
  throw UsageError(fmt::format("{} was not written by b17c; move it, or give --crate a new folder",
                               path.string()));
}

void write_crate(const std::filesystem::path& folder, const std::vector<CrateFile>& files) {
  if (folder.empty()) throw UsageError("--crate needs the name of a folder");
  for (const CrateFile& file : files) refuse_foreign_file(folder / file.path);
  for (const CrateFile& file : files) write_atomically((folder / file.path).string(), file.text);
}

Exit run_emit(const Invocation& invocation) {
  const ModulePtr module = load_module(invocation);
  const Checks checks = invocation.has("proved") ? Checks(assess(invocation, module)) : Checks();
  if (const auto folder = invocation.text("crate")) {
    write_crate(*folder, emit_crate(invocation.pipeline.get<Lowerer>(), *module, checks));
  } else {
    write_stdout(emit_source(invocation.pipeline.get<Lowerer>(), *module, checks));
  }
  return Exit::Success;
}

// Nothing if there is no such file yet.
std::optional<json::object> read_report(const std::string& path, const Module& module) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return std::nullopt;
  const json::value report = parse_json(read_file(path), path);
  const json::value* input =
      report.is_object() ? report.as_object().if_contains("input_sha256") : nullptr;
  if (input == nullptr || *input != json::value(sha256(canonical_text(module.tree().root())))) {
    throw UsageError(
        fmt::format("{0} is not a report on this text of {1}; write one with "
                    "`b17c verify --report {0}`, or name a new file",
                    path, module.source()->name));
  }
  return report.as_object();
}

// Replacing a link, a device or one of the inputs would lose something.
std::string output_path(const Invocation& invocation) {
  namespace fs = std::filesystem;
  const std::string given = invocation.text("output").value_or("");
  if (given.empty()) throw UsageError("build needs `-o BIN`, the path of the binary to write");
  std::error_code ignored;
  const auto resolve = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  const fs::path path = resolve(given);
  if (path.empty() || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))) {
    throw UsageError(fmt::format("-o {} is not a regular file; name the binary to write", given));
  }
  if (path == resolve(invocation.arguments.front()) || path.extension() == ".b17" ||
      path == resolve(invocation.text("report").value_or(""))) {
    throw UsageError(fmt::format("-o {} would overwrite a source or the report", given));
  }
  return path.string();
}

json::value backend_json(Report::Backend backend, const std::string& source, const Binary& binary) {
  backend.rust_sha256 = sha256(source);
  backend.binary_sha256 = sha256_of_file(binary.path);
  return to_json(Report{.backend = std::move(backend)}).at("backend");
}

Exit run_build(const Settings& settings, const Invocation& invocation) {
  const std::string output = output_path(invocation);
  const ModulePtr module = load_module(invocation);
  const auto report_path = invocation.text("report");
  std::optional<json::object> report;
  if (report_path) report = read_report(*report_path, *module);
  const Rustc rustc(settings);

  Checks checks;
  if (invocation.has("proved") || (report_path && !report)) {
    const Verification verification = assess(invocation, module);
    if (invocation.has("proved")) checks = Checks(verification);
    if (report_path && !report) report = to_json(verification.report.value());
  }
  const std::string source = emit_source(invocation.pipeline.get<Lowerer>(), *module, checks);
  const Binary binary = build_cached(settings, rustc, source);
  install_binary(binary.path, output);
  if (report) {
    json::value backend = backend_json(rustc.describe(), source, binary);
    backend.as_object()["proved"] = checks.rests_on_proofs();
    (*report)["backend"] = std::move(backend);
    write_atomically(*report_path, pretty_json(*report, 2) + '\n');
  }
  return Exit::Success;
}

}  // namespace

Command emit_command() {
  return {.name = "emit",
          .arguments = "FILE",
          .flags = {{"crate", "DIR", "write a cargo package, a library and a binary, there"},
                    proved_flag()},
          .run = run_emit};
}

Command build_command(Settings settings) {
  return {.name = "build",
          .arguments = "FILE",
          .flags = {{"output,o", "BIN", "where the binary goes"},
                    {"report", "JSON", "add `backend` to this report; verify if there is none yet"},
                    proved_flag()},
          .run = [settings = std::move(settings)](const Invocation& invocation) {
            return run_build(settings, invocation);
          }};
}

}  // namespace b17::backend_rust
