#include "split.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "records.hpp"

namespace b17::gym {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kSplitVersion = 1;
constexpr std::uint64_t kSlices = 10;
// The one large task that training may see.
constexpr std::string_view kTrainingPort = "b17-1/bfs";

// A secret beside the split would be committed with it.
void refuse_secret_in_repository(const std::string& path, const std::string& secret_path) {
  const std::string secret = fs::weakly_canonical(fs::absolute(secret_path));
  for (fs::path at = fs::weakly_canonical(fs::absolute(path)); at != at.parent_path();) {
    at = at.parent_path();
    std::error_code unreadable;
    if (!fs::exists(at / ".git", unreadable)) continue;
    if (!secret.starts_with((at / "").string())) return;
    throw UsageError(fmt::format("{} is inside the repository {}; keep the secret outside it",
                                 secret_path, at.string()));
  }
}

void write_new_secret(const std::string& path, std::size_t size) {
  std::string secret(size, '\0');
  if (::getentropy(secret.data(), secret.size()) != 0) {
    throw UsageError(fmt::format("cannot draw a secret: {}", std::strerror(errno)));
  }
  std::error_code reported_on_opening;
  fs::create_directories(fs::path(path).parent_path(), reported_on_opening);
  File(path, O_WRONLY | O_CREAT | O_EXCL, 0600).write(to_hex(secret) + "\n");
}

}  // namespace

std::string Split::read_secret(const std::string& path) {
  const std::string file = read_file(path, 1024);
  std::string_view hex = without_byte_order_mark(trim(file));
  if (hex.size() != 2 * kSecretBytes ||
      hex.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    throw UsageError(fmt::format("{}: a secret is {} hex digits", path, 2 * kSecretBytes));
  }
  std::string secret;
  for (; !hex.empty(); hex.remove_prefix(2)) {
    unsigned byte = 0;
    std::from_chars(hex.begin(), hex.begin() + 2, byte, 16);
    secret.push_back(static_cast<char>(byte));
  }
  return secret;
}

Split::Split(const std::string& path, const std::string& secret_path) {
  const json::object stored = parse_object(read_file(path), path);
  refuse_newer(stored, kSplitVersion, path);
  secret_ = read_secret(secret_path);
  secret_sha256_ = text_field(stored, "secret_sha256", path);
  if (sha256(secret_) != secret_sha256_) {
    throw UsageError(fmt::format("{} is not the secret that {} was made with", secret_path, path));
  }
  const json::value test = field_or_null(stored, "test");
  const json::value problems = field_or_null(stored, "problems");
  if (!test.is_array() || !std::ranges::all_of(test.get_array(), &json::value::is_string) ||
      !problems.is_object()) {
    throw UsageError(fmt::format(
        "{}: `test` must be a list of tasks, and `problems` a map from task to problem", path));
  }
  for (const json::value& task : test.get_array()) test_.emplace_back(task.get_string());
  for (const auto& entry : problems.get_object()) {
    problems_.emplace(entry.key(), text_field(problems.get_object(), entry.key(), path));
  }
}

void Split::create(Catalog& catalog, const std::string& path, const std::string& secret_path) {
  std::error_code absent;
  if (fs::exists(path, absent)) {
    throw UsageError(
        fmt::format("{} exists; a new split would let held-out problems into "
                    "training, so remove it yourself if you mean that",
                    path));
  }
  refuse_secret_in_repository(path, secret_path);
  json::array test;
  json::object problems;
  std::map<std::string, std::string> problem_of_spec;
  for (const std::string& id : catalog.select({})) {
    if (family_of(id) != kPool && id != kTrainingPort) test.emplace_back(id);
    // Two tasks with one spec are one problem, whatever their names.
    const std::string& problem =
        problem_of_spec.emplace(catalog.task(id).spec_sha256, name_of(id)).first->second;
    if (problem != name_of(id)) problems[id] = problem;
  }
  if (!fs::exists(secret_path, absent)) write_new_secret(secret_path, kSecretBytes);
  const json::object stored{{"version", kSplitVersion},
                            {"secret_sha256", sha256(read_secret(secret_path))},
                            {"test", test},
                            {"problems", problems}};
  write_atomically(path, pretty_json(stored, 2) + "\n");
}

std::string Split::digest() const {
  json::array parts{or_null(secret_sha256_), json_strings(test_)};
  for (const auto& [task, name] : problems_) parts.emplace_back(json_strings({task, name}));
  return sha256(one_line_json(parts));
}

std::string Split::problem(const std::string& task_id) const {
  const auto found = problems_.find(task_id);
  return found == problems_.end() ? std::string(name_of(task_id)) : found->second;
}

std::string_view Split::side(const std::string& task_id) const {
  const std::string name = problem(task_id);
  if (std::ranges::any_of(test_, [&](const std::string& id) { return problem(id) == name; })) {
    return "test";
  }
  return mac({"slice", name}) % kSlices == 0 ? "slice" : "train";
}

std::uint64_t Split::seed(std::string_view purpose, const Task& task) const {
  return mac(
      {purpose, problem(task.id), task.is_repository() ? task.spec_sha256 : task.spec->spec_hash});
}

std::uint64_t Split::mac(std::initializer_list<std::string_view> parts) const {
  const std::string message = join({parts.begin(), parts.end()}, std::string_view("\0", 1));
  std::uint64_t number = 0;
  for (const char byte : hmac_sha256_bytes(secret_, message).substr(0, sizeof number)) {
    number = (number << 8U) | static_cast<unsigned char>(byte);
  }
  return number;
}

}  // namespace b17::gym
