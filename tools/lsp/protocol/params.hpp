// Reading a message's parameters, and refusing it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"

namespace b17::lsp {

// LSP's codes, beyond those of JSON-RPC.
inline constexpr int kServerNotInitialized = -32002;
inline constexpr int kRequestCancelled = -32800;
inline constexpr int kRequestFailed = -32803;

// Becomes the error of a response.
class Refusal : public std::runtime_error {
 public:
  Refusal(int code, const std::string& cause) : std::runtime_error(cause), code_(code) {}
  int code() const { return code_; }

 private:
  int code_;
};

// Each throws a Refusal that names the key, if it is missing or of another type.
const json::object& object_in(const json::object& object, std::string_view key);
const json::array& array_in(const json::object& object, std::string_view key);
std::string string_in(const json::object& object, std::string_view key);
std::int64_t integer_in(const json::object& object, std::string_view key);

// What the client said it can do, where that changes what is sent to it.
struct Abilities {
  Abilities() = default;
  explicit Abilities(const json::value& capabilities);

  bool markdown = false;
  bool nested_symbols = false;
  bool prepares_renames = false;
  bool refreshes_lenses = false;
  bool watches_files = false;
  bool versions_edits = false;
  // Whether it accepts the kinds that the first version of LSP lacks, such as Struct.
  bool has_new_symbol_kinds = false;
  bool has_new_completion_kinds = false;
};

}  // namespace b17::lsp
