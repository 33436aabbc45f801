#include "commands.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "assurance.hpp"
#include "b17/kit/formats.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/log.hpp"
#include "emit/emitter.hpp"
#include "execute/build_cache.hpp"
#include "execute/linking.hpp"
#include "report_file.hpp"

namespace b17::backend_rust {
namespace {

Flag proved_flag() {
  return {"proved", "", "verify first, and leave out the checks that are proved needless"};
}

Flag level_flag() {
  return {"level", "L0|L1|L2|L3", "verify first, and write nothing below this level"};
}

std::optional<Level> wanted_level(const Invocation& invocation) {
  const auto name = invocation.text("level");
  if (!name) return std::nullopt;
  if (const auto level = parse_level(*name)) return level;
  throw UsageError(fmt::format("--level must be L0, L1, L2 or L3, not `{}`", *name));
}

// A program that fails tier 0 is a failure to build like any other. But it is also below every
// level, so with `--level` this gives null instead.
ModulePtr load_module(const Invocation& invocation) {
  const bool wants_level = wanted_level(invocation).has_value();
  const std::string& path = invocation.arguments.front();
  const Checked checked = check_path(invocation.pipeline, path);
  if (checked.module) {
    // These are warnings, and standard output may be taking the Rust.
    for (const Diagnostic& diagnostic : checked.diagnostics) std::cerr << print(diagnostic);
    return checked.module;
  }
  for (const Diagnostic& diagnostic : checked.diagnostics) write_stdout(print(diagnostic));
  const std::string problem =
      fmt::format("{} does not pass `b17c check`, so no Rust was written", path);
  if (!wants_level) throw UsageError(problem);
  log_info(problem);
  return nullptr;
}

// What to write Rust for.
struct Plan {
  ModulePtr module;
  Checks checks;
  std::optional<Verification> verification;
};

// Verifies if a flag or the caller needs that. Nothing if the program is below `--level`.
std::optional<Plan> make_plan(const Invocation& invocation, const ModulePtr& module,
                              bool needs_report) {
  const std::optional<Level> level = wanted_level(invocation);
  const bool drops_checks = invocation.has("proved");
  if (!level && !drops_checks && !needs_report) return Plan{module};

  const Verification verification = assess(invocation, module, Scope::WholeProgram);
  const std::string& path = invocation.arguments.front();
  const Level reached = verification.report->level;
  warn_of_unproved(verification);
  if (level && reached < *level) {
    log_info(fmt::format("{} reaches {}, not {}, so no Rust was written; `b17c verify` says more",
                         path, level_name(reached), level_name(*level)));
    return std::nullopt;
  }
  if (!level && reached < Level::L3) {
    log_warning(fmt::format("{} reaches only {}; `--level L3` refuses what is not proved", path,
                            level_name(reached)));
  }
  // The proofs are about the nodes of the text that the rewriters gave.
  if (drops_checks)
    return Plan{verification.module, proved_checks(invocation.pipeline, verification),
                verification};
  // A report alone must not change the source, whose digest it records.
  return Plan{module, level ? Checks::keeping_all(verification) : Checks(), verification};
}

void refuse_foreign_file(const std::filesystem::path& path, std::string_view flag) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  const std::string text = read_file(path.string());
  if (text.find(kGeneratedMark) < text.find('\n')) return;
  throw UsageError(fmt::format("{} was not written by b17c; move it, or give --{} a new folder",
                               path.string(), flag));
}

// The folder that a flag names, once it is known that these files may be written there.
std::filesystem::path folder_for(const Invocation& invocation, std::string_view flag,
                                 const std::vector<CrateFile>& files) {
  std::filesystem::path folder = invocation.text(flag).value_or("");
  if (folder.empty()) throw UsageError(fmt::format("--{} needs the name of a folder", flag));
  for (const CrateFile& file : files) refuse_foreign_file(folder / file.path, flag);
  return folder;
}

void write_files(const std::filesystem::path& folder, const std::vector<CrateFile>& files) {
  for (const CrateFile& file : files) write_atomically((folder / file.path).string(), file.text);
}

Exit run_emit(const Invocation& invocation) {
  const ModulePtr module = load_module(invocation);
  const std::optional<Plan> plan = module ? make_plan(invocation, module, false) : std::nullopt;
  if (!plan) return Exit::Rejected;
  const Lowerer& lowerer = invocation.pipeline.get<Lowerer>();
  if (invocation.has("crate")) {
    const std::vector<CrateFile> files = emit_crate(lowerer, *plan->module, plan->checks);
    write_files(folder_for(invocation, "crate", files), files);
  } else {
    write_stdout(emit_source(lowerer, *plan->module, plan->checks));
  }
  return Exit::Success;
}

// Replacing a link, a device or one of the inputs would lose something.
std::string output_path(const Invocation& invocation) {
  namespace fs = std::filesystem;
  const std::string given = invocation.text("output").value_or("");
  if (given.empty())
    throw UsageError("build needs `-o BIN`, the path of the binary to write, or `--library DIR`");
  std::error_code ignored;
  const auto resolve = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  const fs::path path = resolve(given);
  if (path.empty() || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))) {
    throw UsageError(fmt::format("-o {} is not a regular file; name the binary to write", given));
  }
  if (path == resolve(invocation.arguments.front()) || path.extension() == ".b17" ||
      path.extension() == ".babel" || path == resolve(invocation.text("report").value_or(""))) {
    throw UsageError(fmt::format("-o {} would overwrite a source or the report", given));
  }
  return path.string();
}

json::object backend_json(Report::Backend backend, const std::string& source, const Binary& binary,
                          const Checks& checks) {
  backend.rust_sha256 = sha256(source);
  backend.binary_sha256 = sha256_of_file(binary.path);
  json::object object = to_json(Report{.backend = std::move(backend)}).at("backend").as_object();
  object["proved"] = checks.rests_on_proofs();
  return object;
}

Exit build_library(const Settings& settings, const Invocation& invocation) {
  for (const std::string_view flag : {"output", "report", "link"}) {
    if (invocation.has(flag))
      throw UsageError(fmt::format("--{} is for a binary, and can't go with --library", flag));
  }
  const ModulePtr module = load_module(invocation);
  Rustc rustc(settings);
  const std::optional<Plan> plan = module ? make_plan(invocation, module, false) : std::nullopt;
  if (!plan) return Exit::Rejected;
  const LibrarySource library =
      emit_library(invocation.pipeline.get<Lowerer>(), *plan->module, plan->checks);
  for (const std::string& refusal : library.refusals) log_warning(refusal);
  const std::vector<CrateFile> files = {{library.name + ".h", library.header},
                                        {library.name + ".py", library.python}};
  const std::filesystem::path folder = folder_for(invocation, "library", files);
  const std::string shared = fmt::format("lib{}.so", library.name);
  rustc.make_library(shared);
  if (invocation.has("proved")) rustc.align_loops();
  install_binary(build_cached(settings, rustc, library.rust).path, (folder / shared).string());
  write_files(folder, files);
  return Exit::Success;
}

Exit run_build(const Settings& settings, const Invocation& invocation) {
  if (invocation.has("library")) return build_library(settings, invocation);
  const std::string output = output_path(invocation);
  const ModulePtr module = load_module(invocation);
  if (!module) return Exit::Rejected;
  const auto report_path = invocation.text("report");
  std::optional<ReportFile> report;
  if (report_path) report = ReportFile::open(invocation, *report_path, module);
  const Links links(*module, invocation.text("link").value_or(""));
  const bool links_any = links.hosting().links_any();
  Rustc rustc(settings);
  if (links_any) rustc.link_with(links.objects());
  if (invocation.has("proved")) rustc.align_loops();

  const bool needs_report = report_path && !report;
  const std::optional<Plan> plan = make_plan(invocation, module, needs_report);
  if (!plan) return Exit::Rejected;
  if (needs_report) report = ReportFile::create(invocation, *report_path, *plan->verification);

  const std::string source =
      emit_source(invocation.pipeline.get<Lowerer>(), *plan->module, plan->checks, links.hosting());
  // The cache's key does not cover what is linked.
  const Binary binary =
      links_any ? build_afresh(rustc, source) : build_cached(settings, rustc, source);
  install_binary(binary.path, output);
  if (report) report->write(*module, backend_json(rustc.describe(), source, binary, plan->checks));
  return Exit::Success;
}

}  // namespace

Command emit_command() {
  return {.name = "emit",
          .arguments = "FILE",
          .flags = {{"crate", "DIR", "write a cargo package, a library and a binary, there"},
                    proved_flag(),
                    level_flag()},
          .run = run_emit};
}

Command build_command(Settings settings) {
  return {.name = "build",
          .arguments = "FILE",
          .flags = {{"output,o", "BIN", "where the binary goes"},
                    {"library", "DIR", "write libNAME.so, NAME.h and NAME.py there, and no binary"},
                    {"link", "FILES",
                     "define the program's externs: .rs, .c, .o or .a, with commas between"},
                    {"report", "JSON", "add `backend` to this report; verify if there is none yet"},
                    proved_flag(),
                    level_flag()},
          .run = [settings = std::move(settings)](const Invocation& invocation) {
            return run_build(settings, invocation);
          }};
}

}  // namespace b17::backend_rust
