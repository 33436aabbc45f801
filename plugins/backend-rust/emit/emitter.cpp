#include "emit/emitter.hpp"

#include <fmt/format.h>

#include <set>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/views.hpp"
#include "emit/entry.hpp"
#include "emit/enums.hpp"
#include "emit/functions.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::string_view kAttributes = R"(#![forbid(unsafe_code)]
#![recursion_limit = "1024"]
// Babel-17 allows what these lints question, and erased ghost code leaves names unused.
#![allow(unused, non_snake_case, non_camel_case_types, while_true, unused_comparisons)]
#![allow(unconditional_recursion, unconditional_panic, arithmetic_overflow, clippy::all)])";

constexpr std::string_view kManifest = R"([package]
name = "{0}"
version = "0.1.0"
edition = "2021"
rust-version = "1.63"

[lib]
path = "src/lib.rs"

[[bin]]
name = "{0}"
path = "src/main.rs"
doc = false

[profile.release]
codegen-units = 1
)";

std::string runtime_source(std::string_view name) {
  return read_file(data_path(fmt::format("rust/{}.rs", name)));
}

class Emitter {
 public:
  // With `one_file`, the runtime's modules are written in place.
  Emitter(const Lowerer& lowerer, const Module& module, const Checks& checks, bool one_file)
      : module_(module), layout_(module), checks_(checks), one_file_(one_file) {
    for (const Item& item : module.items()) {
      if (item.def) defs_.push_back(lowerer.lower(module, {&item}, Lowerer::Extent::Whole));
    }
  }

  std::string source() {
    Lines out = start_file();
    write_header(out);
    out.add(kAttributes);
    out.separate();
    out.open("pub mod program");
    write_library(out);
    out.close();
    write_binary(out);
    return out.text();
  }

  std::vector<CrateFile> crate() {
    const std::string name = crate_name(module_);
    files_.push_back({"Cargo.toml", mark("#") + fmt::format(kManifest, name)});

    Lines library = start_file();
    write_header(library);
    library.add(kAttributes);
    write_library(library);
    files_.push_back({"src/lib.rs", library.text()});

    Lines binary = start_file();
    binary.add(kAttributes);
    binary.separate();
    binary.add(fmt::format("use ::{} as program;", name));
    write_binary(binary);
    files_.push_back({"src/main.rs", binary.text()});
    return files_;
  }

 private:
  std::string mark(std::string_view comment_sign) const {
    return fmt::format("{} {} from the Babel-17 module `{}`. Edit that instead.\n\n", comment_sign,
                       kGeneratedMark, module_.name());
  }

  Lines start_file() const {
    Lines out;
    out.add(mark("//"));
    return out;
  }

  // Each text follows a label on its line, where Markdown can't take it for the start of a block.
  void write_header(Lines& out) const {
    for (const Term field : view::Module(module_.tree().root()).header.operands()) {
      out.add(fmt::format("//! {}: {}\n//!", camel_case(field.head().text()),
                          prose(string_value(view::Unary(field).operand))));
    }
    out.add(checks_.rests_on_proofs()
                ? "//! Checks that were proved needless are left out, so a caller owes each "
                  "function its `requires`."
                : "//! Every runtime check is kept, so any arguments may be given.");
    out.add("//! `rt::catch` turns a failed check or a `panic` statement into an `Err`.");
    out.separate();
  }

  void write_runtime_module(Lines& out, std::string_view visibility, std::string_view name) {
    const std::string head = fmt::format("{}mod {}", visibility, name);
    out.separate();
    if (one_file_) {
      out.open(head);
      out.add(runtime_source(name));
      out.close();
    } else {
      out.add(head + ";");
      files_.push_back({fmt::format("src/{}.rs", name), mark("//") + runtime_source(name)});
    }
  }

  void write_library(Lines& out) {
    out.separate();
    out.add("use self::rt::{Elements as _, OptionFields as _};");
    if (layout_.has_boxes()) out.add("pub use self::deep::DeepBox;");
    for (const Enum* declaration : layout_.declared()) write_enum(out, layout_, *declaration);
    for (const ir::Function& def : defs_) write_function(out, layout_, checks_, def);
    write_runtime_module(out, "pub ", "rt");
    if (layout_.has_boxes()) write_runtime_module(out, "", "deep");
  }

  void write_binary(Lines& out) {
    write_runtime_module(out, "", "cli");
    write_entry(out, layout_, defs_);
  }

  const Module& module_;
  Layout layout_;
  const Checks& checks_;
  bool one_file_;
  std::vector<ir::Function> defs_;
  std::vector<CrateFile> files_;
};

}  // namespace

std::string crate_name(const Module& module) {
  static const std::set<std::string_view> taken = {
      "alloc", "build", "char",       "clippy", "core", "deps", "examples", "incremental",
      "std",   "str",   "proc_macro", "test",   "i32",  "u8",   "usize"};
  const std::string name(module.name());
  return is_keyword(name) || taken.contains(name) ? name + "_b17" : name;
}

std::string emit_source(const Lowerer& lowerer, const Module& module, const Checks& checks) {
  return Emitter(lowerer, module, checks, true).source();
}

std::vector<CrateFile> emit_crate(const Lowerer& lowerer, const Module& module,
                                  const Checks& checks) {
  return Emitter(lowerer, module, checks, false).crate();
}

}  // namespace b17::backend_rust
