// Digests, as lowercase hex unless a name says otherwise.
#pragma once

#include <string>
#include <string_view>

namespace b17 {

std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::string& path);
std::string hmac_sha256_bytes(std::string_view key, std::string_view message);
// BLAKE2b-256 as 32 raw bytes: several times quicker than SHA-256, for cache keys.
std::string key_digest(std::string_view bytes);
// Changes whenever a library or executable does, without reading all of it: its ELF build ID
// where it has one, else a digest of its size, inode and times.
std::string file_fingerprint(const std::string& path);
std::string to_hex(std::string_view bytes);

}  // namespace b17
