#include "b17/support/digest.hpp"

#include <fmt/format.h>
#include <link.h>
#include <sodium.h>
#include <sys/stat.h>

#include <cstddef>

#include "b17/support/descriptor.hpp"
#include "b17/support/elf.hpp"
#include "b17/support/errors.hpp"

namespace b17 {
namespace {

constexpr std::size_t kDigestBytes = 32;

const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* writable_bytes(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

// Picks the quickest BLAKE2b that this processor has.
void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw Fault("libsodium failed to start");
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::string digest(kDigestBytes, '\0');
  crypto_hash_sha256(writable_bytes(digest), unsigned_bytes(bytes), bytes.size());
  return to_hex(digest);
}

std::string sha256_of_file(const std::string& path) {
  constexpr std::size_t kBlockBytes = std::size_t{1} << 18U;
  const Descriptor file = open_to_read(path);
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  for (std::string block; !(block = read_up_to(file.number(), kBlockBytes, path)).empty();) {
    crypto_hash_sha256_update(&state, unsigned_bytes(block), block.size());
  }
  std::string digest(kDigestBytes, '\0');
  crypto_hash_sha256_final(&state, writable_bytes(digest));
  return to_hex(digest);
}

std::string hmac_sha256_bytes(std::string_view key, std::string_view message) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, unsigned_bytes(key.empty() ? "" : key), key.size());
  crypto_auth_hmacsha256_update(&state, unsigned_bytes(message), message.size());
  std::string digest(kDigestBytes, '\0');
  crypto_auth_hmacsha256_final(&state, writable_bytes(digest));
  return digest;
}

std::string key_digest(std::string_view bytes) {
  start_sodium();
  std::string digest(kDigestBytes, '\0');
  crypto_generichash(writable_bytes(digest), digest.size(), unsigned_bytes(bytes), bytes.size(),
                     nullptr, 0);
  return digest;
}

std::string file_fingerprint(const std::string& path) {
  // A note is its header, the owner `GNU` and then the ID. Short IDs may collide.
  constexpr std::size_t kIdOffset = sizeof(ElfW(Nhdr)) + sizeof "GNU";
  constexpr std::size_t kMinIdBytes = 16;
  const auto note = read_elf_section(path, ".note.gnu.build-id");
  if (note && note->size() >= kIdOffset + kMinIdBytes) return to_hex(note->substr(kIdOffset));

  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) fail_with_errno("read", path);
  return sha256(fmt::format("{} {} {}.{} {}.{}", status.st_size, status.st_ino,
                            status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                            status.st_ctim.tv_nsec));
}

std::string to_hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, unsigned_bytes(bytes), bytes.size());
  return hex;
}

}  // namespace b17
