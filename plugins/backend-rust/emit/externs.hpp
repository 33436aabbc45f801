// A program's extern items as Rust: std.io's go to the runtime, and a user's to what is linked.
#pragma once

#include <string>
#include <vector>

#include "emit/enums.hpp"
#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

struct LinkedRust {
  std::string path;  // absolute
  std::string text;
};

// What a binary meets the outside with.
struct Hosting {
  bool starts_main = true;  // if there is one. Otherwise the binary runs any def by name
  std::vector<LinkedRust> rust;
  bool has_c = false;  // it then stands for each extern that no Rust file defines

  bool links_any() const { return has_c || !rust.empty(); }
};

// The runtime files that std.io's externs need: none, or that of the module `host` and any more.
std::vector<std::string_view> host_files(const Layout& layout);
// A function for each extern spec, and a type for each extern data. One of the user's that is not
// linked panics if it is called.
void write_externs(Lines& out, const Layout& layout, const Hosting& hosting, const Needs& needs);
// Throws UsageError, which says what to write, if an extern that is called has no definition.
void require_linked(const Layout& layout, const Hosting& hosting);
// The declarations that the C files must agree with.
std::string linked_c_header(const Layout& layout, const Hosting& hosting);

}  // namespace b17::backend_rust
