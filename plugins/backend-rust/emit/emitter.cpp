#include "emit/emitter.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>
#include <utility>

#include "b17/kit/outside.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "emit/entry.hpp"
#include "emit/enums.hpp"
#include "emit/functions.hpp"
#include "guard/exports.hpp"
#include "library/entry_points.hpp"
#include "library/header.hpp"
#include "library/python.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::string_view kForbidUnsafe = "#![forbid(unsafe_code)]\n";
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

// A runtime file serves every subset. `// only: WORD` starts a section that is kept only for the
// modules which that word describes, and `// only: all` ends it.
std::string runtime_source(const Layout& layout, std::string_view name) {
  constexpr std::string_view kMark = "// only: ";
  const bool is_infix = layout.module().tree().spelling() == Spelling::Infix;
  const std::set<std::string_view> words = {"all", layout.is_frozen() ? "frozen" : "b17-2",
                                            is_infix ? "infix" : "s-expression"};
  std::istringstream lines(read_file(data_path(fmt::format("rust/{}.rs", name))));
  std::string text;
  bool is_kept = true;
  for (std::string line; std::getline(lines, line);) {
    if (trim(line).starts_with(kMark)) {
      is_kept = words.contains(trim(line).substr(kMark.size()));
    } else if (is_kept) {
      text += line + '\n';
    }
  }
  return text;
}

class Emitter {
 public:
  // With `one_file`, the runtime's modules are written in place.
  Emitter(const Lowerer& lowerer, const Module& module, const Checks& checks, bool one_file,
          Hosting hosting = {})
      : lowerer_(lowerer),
        module_(module),
        layout_(module),
        checks_(checks),
        one_file_(one_file),
        hosting_(std::move(hosting)) {
    for (const Item* item : layout_.items()) {
      if (!item->def && !item->is_pure) continue;
      defs_.push_back(lowerer.lower(module, {item}, Lowerer::Extent::Whole));
    }
    keep_runnable(defs_);
  }

  std::string source() {
    Lines out = start_file();
    write_header(out);
    out.add(attributes());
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
    library.add(attributes());
    const Guards guards(lowerer_, layout_, checks_, defs_);
    write_library(library, &guards);
    files_.push_back({"src/lib.rs", library.text()});

    Lines binary = start_file();
    binary.add(attributes());
    binary.separate();
    binary.add(fmt::format("use ::{} as program;", name));
    write_binary(binary);
    files_.push_back({"src/main.rs", binary.text()});
    return files_;
  }

  LibrarySource c_library() {
    const Guards guards(lowerer_, layout_, checks_, defs_);
    const Interface interface(layout_, guards.exports());
    // Written first, so that the wide tuples of its types are known.
    const std::string entries = entry_points(interface, layout_);
    Lines out = start_file();
    write_header(out);
    out.add(attributes().substr(kForbidUnsafe.size()));
    out.separate();
    out.add("#[forbid(unsafe_code)]");
    out.open("pub mod program");
    write_library(out, &guards);
    out.close();
    write_runtime_module(out, "", "boundary");
    write_module(out, "", "entry_points", "#![allow(improper_ctypes_definitions)]\n\n" + entries);
    return {.name = interface.name(),
            .rust = out.text(),
            .header = c_header(interface, checks_, module_),
            .python = python_module(interface, checks_, module_),
            .refusals = interface.refusals()};
  }

 private:
  std::string mark(std::string_view comment_sign) const {
    return fmt::format("{} {} from the Babel-17 module `{}`. Edit that instead.\n\n", comment_sign,
                       kGeneratedMark, module_.name());
  }

  std::string attributes() const {
    std::string text(kAttributes);
    // What is linked may need `unsafe`, and is then allowed it.
    if (hosting_.links_any())
      text.replace(text.find("forbid"), std::string_view("forbid").size(), "deny");
    return text + (layout_.is_frozen() ? "" : "\n#![allow(non_upper_case_globals)]");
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

  // `more` are further files that go into the same module.
  void write_runtime_module(Lines& out, std::string_view visible, std::string_view name,
                            const std::vector<std::string_view>& more = {}) {
    std::string source = runtime_source(layout_, name);
    for (const std::string_view file : more) source += "\n" + runtime_source(layout_, file);
    write_module(out, visible, name, source);
  }

  void write_module(Lines& out, std::string_view visible, std::string_view name,
                    const std::string& source) {
    const std::string head = fmt::format("{}mod {}", visible, name);
    out.separate();
    if (one_file_) {
      out.open(head);
      out.add(source);
      out.close();
    } else {
      out.add(head + ";");
      files_.push_back({fmt::format("src/{}.rs", name), mark("//") + source});
    }
  }

  // A failed check is described in the spelling of the item that it is in.
  void write_spellings(Lines& out) const {
    std::vector<std::string> others;
    const Spelling spelling = module_.tree().spelling();
    for (const ir::Function& def : defs_) {
      const Item& item = *def.instance.item;
      if (item.body.tree().spelling() == spelling) continue;
      const std::string path = node_path(item.body);
      others.push_back(rust_string(path.substr(0, path.find('/') + 1)));
    }
    out.separate();
    out.add(fmt::format("const _IS_INFIX: bool = {};", spelling == Spelling::Infix));
    out.add(fmt::format("const _SPELT_OTHERWISE: &[&str] = &[{}];", commas(others)));
  }

  void write_library(Lines& out, const Guards* guards = nullptr) {
    // Writing the functions shows which traits their types and type parameters need.
    Needs needs;
    Lines functions;
    write_functions(functions, layout_, checks_, defs_, needs);
    if (needs.vacant_parameters) write_functions(functions = {}, layout_, checks_, defs_, needs);

    out.separate();
    out.add(layout_.is_frozen()
                ? "use self::rt::{Elements as _, OptionFields as _};"
                : "use self::rt::{Elements as _, OptionFields as _, ResultFields as _};");
    if (layout_.has_boxes()) out.add("pub use self::deep::DeepBox;");
    for (const Enum* declaration : layout_.declared())
      write_enum(out, layout_, *declaration, needs);
    if (!defs_.empty()) out.separate();
    out.add(functions.text());
    write_externs(out, layout_, hosting_, needs);
    const std::string guarded = guards != nullptr ? guards->source(needs) : "";
    write_wide_tuples(out, layout_);
    if (!layout_.is_frozen()) write_spellings(out);
    std::vector<std::string_view> more;
    if (!layout_.is_frozen()) more = {"integers", "sequences", "structures"};
    if (checks_.rests_on_proofs()) more.emplace_back("growth");
    write_runtime_module(out, "pub ", "rt", more);
    if (layout_.has_boxes()) write_runtime_module(out, "", "deep");
    if (guards != nullptr) {
      write_runtime_module(out, "pub ", "guard");
      write_module(out, "pub ", "guarded", guarded);
    }
    if (const auto files = host_files(layout_); !files.empty()) {
      write_runtime_module(out, "pub ", files.front(), {files.begin() + 1, files.end()});
    }
  }

  void write_binary(Lines& out) {
    if (const Item* main = module_.main(); main != nullptr && hosting_.starts_main) {
      require_startable(module_, *main);
      out.separate();
      out.open("fn main()");
      out.add(fmt::format("program::host::start(program::{})", layout_.name(*main)));
      return out.close();
    }
    std::vector<std::string_view> more;
    if (module_.tree().spelling() == Spelling::Infix) more.emplace_back("infix");
    write_runtime_module(out, "", "cli", more);
    write_entry(out, layout_, defs_, one_file_);
  }

  const Lowerer& lowerer_;
  const Module& module_;
  Layout layout_;
  const Checks& checks_;
  bool one_file_;
  Hosting hosting_;
  std::vector<ir::Function> defs_;
  std::vector<CrateFile> files_;
};

}  // namespace

std::string crate_name(const Module& module) {
  static const std::set<std::string_view> taken = {
      "alloc", "build", "char",       "clippy", "core", "deps", "examples", "incremental",
      "std",   "str",   "proc_macro", "test",   "i32",  "u8",   "usize",    "Self"};
  const std::string name(module.name());
  return is_keyword(name) || taken.contains(name) ? name + "_b17" : name;
}

std::string emit_source(const Lowerer& lowerer, const Module& module, const Checks& checks,
                        const Hosting& hosting) {
  return Emitter(lowerer, module, checks, true, hosting).source();
}

LibrarySource emit_library(const Lowerer& lowerer, const Module& module, const Checks& checks) {
  return Emitter(lowerer, module, checks, true).c_library();
}

std::vector<CrateFile> emit_crate(const Lowerer& lowerer, const Module& module,
                                  const Checks& checks) {
  return Emitter(lowerer, module, checks, false).crate();
}

}  // namespace b17::backend_rust
