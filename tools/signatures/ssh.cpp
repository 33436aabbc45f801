#include "ssh.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <chrono>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"

namespace b17::signatures {
namespace {

// Keeps a signature that was made for a commit or a mail from passing as one of a spec.
constexpr const char* kNamespace = "b17-spec";
constexpr std::size_t kMostQuoted = 300;

ProcessResult ssh_keygen(std::vector<std::string> arguments, std::string input = {}) {
  if (!find_program("ssh-keygen")) {
    throw UsageError("SSH signatures need ssh-keygen on PATH; install OpenSSH (openssh-client)");
  }
  arguments.insert(arguments.begin(), {"ssh-keygen", "-Y"});
  // No time limit: a person may have to type a passphrase or touch a key.
  return run_process({.command = std::move(arguments), .input = std::move(input)});
}

std::string complaint(const ProcessResult& result) {
  std::vector<std::string> lines = split(result.err, '\n');
  for (std::string& line : lines) line = trim(line);
  return shorten(join(lines, "; "), kMostQuoted);
}

// ssh-keygen would take a byte order mark for part of the first principal.
std::string without_bom_and_cr(std::string text) {
  text = std::string(without_byte_order_mark(text));
  std::erase(text, '\r');
  return text + '\n';
}

}  // namespace

std::string ssh_sign(const std::string& key, const std::string& message) {
  const ProcessResult result = ssh_keygen({"sign", "-n", kNamespace, "-f", key}, message);
  if (result.exit_code != 0 || !result.out.starts_with("-----BEGIN SSH SIGNATURE-----")) {
    throw UsageError(fmt::format("ssh-keygen could not sign with {}: {}", key, complaint(result)));
  }
  return result.out;
}

AllowedSigners::AllowedSigners(std::string path, std::optional<std::string> revoked_keys)
    : path_(std::move(path)),
      revoked_keys_(std::move(revoked_keys)),
      clean_copy_(folder_.write("allowed_signers", without_bom_and_cr(read_file(path_)))) {
  if (revoked_keys_) read_file(*revoked_keys_);
}

KeyCheck AllowedSigners::check(const std::string& message, const std::string& signature,
                               std::time_t signed_at) const {
  const std::string file = folder_.write("signature", signature);
  // In local time, since OpenSSH before 9.1 reads no other.
  const std::string when = fmt::format("-Overify-time={:%Y%m%d%H%M%S}", fmt::localtime(signed_at));
  const ProcessResult found = ssh_keygen({"find-principals", "-f", clean_copy_, "-s", file, when});
  ProcessResult last;
  for (const std::string& principal : split(found.out, '\n')) {
    std::vector<std::string> arguments{"verify", "-n",      kNamespace, "-f", clean_copy_,
                                       "-I",     principal, "-s",       file, when};
    if (revoked_keys_) arguments.insert(arguments.end(), {"-r", *revoked_keys_});
    last = ssh_keygen(std::move(arguments), message);
    if (last.exit_code == 0) return {.principal = principal};
  }
  if (ssh_keygen({"check-novalidate", "-n", kNamespace, "-s", file}, message).exit_code != 0) {
    return {.problem = "the signature does not match its entry"};
  }
  if (found.out.empty()) {
    std::string problem =
        fmt::format("its key is not allowed by {}, or was not at that time", path_);
    // ssh-keygen writes `FILE:LINE: cause` for a line that it can't use.
    if (found.err.starts_with(clean_copy_ + ':')) {
      const std::string cause = split(found.err.substr(clean_copy_.size() + 1), '\n').front();
      problem += fmt::format(" (line {}; a line is a name and then a public key)", trim(cause));
    }
    return {.problem = problem};
  }
  const std::string why = complaint(last);
  return {.problem = why.empty() ? "its key is revoked" : "its key is refused: " + why};
}

}  // namespace b17::signatures
