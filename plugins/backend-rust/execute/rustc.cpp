#include "execute/rustc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/integer.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"

namespace b17::backend_rust {
namespace {

constexpr int kOldestMinorVersion = 63;
constexpr std::size_t kShownErrorBytes = 4000;
constexpr std::string_view kHowToGetRust =
    "install Rust 1.63 or newer with `apt install rustc` or from https://rustup.rs, or name a "
    "compiler in B17_RUSTC; `--backend interp` needs none";

// rustup obeys a rust-toolchain.toml in or above its folder, and such a file can name any program.
constexpr const char* kNeutralFolder = "/";

std::string find_rustc(const Settings& settings) {
  std::optional<std::string> found = find_program(settings.rustc.value_or("rustc"));
  const auto home = environment_variable("HOME");
  if (!found && !settings.rustc && home) found = find_program(*home + "/.cargo/bin/rustc");
  if (found) return std::filesystem::absolute(*found).string();
  if (settings.rustc) {
    throw UsageError(fmt::format("there is no rustc at {}: {}", *settings.rustc, kHowToGetRust));
  }
  throw UsageError(fmt::format("rustc is not on PATH or in ~/.cargo/bin: {}", kHowToGetRust));
}

bool is_too_old(const std::string& release) {
  const std::vector<std::string> numbers = split(release, '.');
  if (numbers.size() < 2 || numbers[0] != "1") return false;
  return Integer::parse(numbers[1]).value_or(0) < Integer(kOldestMinorVersion);
}

}  // namespace

Rustc::Rustc(const Settings& settings)
    : path_(find_rustc(settings)),
      flags_{"--edition=2021",         "--crate-name=b17_program",
             "-Funsafe-code",          settings.optimize ? "-Copt-level=3" : "-Copt-level=0",
             "-Cdebug-assertions=off", "-Ccodegen-units=1",
             "-Cstrip=symbols"} {
  const ProcessResult asked = run_process({.command = {path_, "-vV"}, .folder = kNeutralFolder});
  version_ = asked.out;
  const std::string release = version_field("release");
  if (asked.exit_code != 0 || release.empty()) {
    throw UsageError(fmt::format("`{} -vV` gave no version ({}): {}", path_,
                                 shorten(trim(asked.err), kShownErrorBytes), kHowToGetRust));
  }
  if (is_too_old(release)) {
    throw UsageError(fmt::format("{} is version {}: {}", path_, release, kHowToGetRust));
  }
}

std::string Rustc::version_field(const std::string& name) const {
  for (const std::string& line : split(version_, '\n')) {
    if (line.starts_with(name + ": ")) return line.substr(name.size() + 2);
  }
  return "";
}

void Rustc::link_with(std::vector<std::string> objects) {
  objects_ = std::move(objects);
  std::erase(flags_, "-Funsafe-code");
}

// On x86, a short loop that straddles a boundary can be a fifth slower. The option is LLVM's own,
// and any release may drop it, so the compiler is asked first.
void Rustc::align_loops() {
  const std::string flag = "-Cllvm-args=-x86-experimental-pref-innermost-loop-alignment=5";
  if (!version_field("host").starts_with("x86_64") ||
      std::ranges::count(flags_, "-Copt-level=3") == 0)
    return;
  if (run_process({.command = {path_, flag, "--print=cfg"}, .folder = kNeutralFolder}).exit_code ==
      0)
    flags_.push_back(flag);
}

void Rustc::make_library(const std::string& file_name) {
  std::erase(flags_, "-Funsafe-code");
  flags_.insert(flags_.end(), {"--crate-type=cdylib", "-Clink-arg=-Wl,-soname," + file_name});
}

// The source goes through standard input, so that no path enters the binary.
void Rustc::compile(const std::string& source, const std::string& binary) const {
  // A rustc or a linker that is killed leaves its own temporary files behind.
  const TemporaryFolder scratch;
  ProcessRequest request{.command = {path_, "-", "-o", std::filesystem::absolute(binary).string()},
                         .input = source,
                         .folder = kNeutralFolder,
                         .environment = {{"TMPDIR", scratch.path()}}};
  request.command.insert(request.command.end(), flags_.begin(), flags_.end());
  for (const std::string& object : objects_) request.command.push_back("-Clink-arg=" + object);
  // They follow Rust's own libraries, too late for the C library that those bring.
  if (!objects_.empty())
    request.command.insert(request.command.end(), {"-Clink-arg=-lm", "-Clink-arg=-lc"});
  const ProcessResult result = run_process(request);
  if (result.exit_code == 0) return;
  throw UsageError(fmt::format("rustc could not build the source that `b17c emit` prints:\n{}",
                               shorten(trim(result.err), kShownErrorBytes)));
}

std::string Rustc::identity() const { return version_ + join(flags_, " "); }

Report::Backend Rustc::describe() const {
  return {.rustc = version_field("release"),
          .commit = version_field("commit-hash"),
          .llvm = version_field("LLVM version"),
          .target = version_field("host"),
          .flags = flags_};
}

}  // namespace b17::backend_rust
