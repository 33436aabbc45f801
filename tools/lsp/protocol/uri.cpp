#include "protocol/uri.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <filesystem>

namespace b17::lsp {

std::optional<std::string> path_of_uri(std::string_view uri) {
  for (const std::string_view prefix : {"file://localhost/", "file:///", "file:/"}) {
    if (!uri.starts_with(prefix)) continue;
    uri.remove_prefix(prefix.size());
    if (uri.starts_with('/')) return std::nullopt;  // another host's
    std::string path = "/";
    for (std::size_t at = 0; at < uri.size(); ++at) {
      unsigned char byte = 0;
      const char* digits = uri.data() + at + 1;
      const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
      path += is_escape ? static_cast<char>(byte) : uri[at];
      if (is_escape) at += 2;
    }
    if (path.find('\0') != std::string::npos) return std::nullopt;
    return normal_path(path);
  }
  return std::nullopt;
}

std::string uri_of_path(const std::string& path) {
  constexpr std::string_view kPlain = "/-._~";
  std::string uri = "file://";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = std::isalnum(byte) != 0 || kPlain.find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::string normal_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  const std::filesystem::path folder =
      std::filesystem::weakly_canonical(whole.parent_path(), error);
  return error ? path : (folder / whole.filename()).string();
}

}  // namespace b17::lsp
