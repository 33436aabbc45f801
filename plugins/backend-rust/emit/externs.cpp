#include "emit/externs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "emit/foreign.hpp"

namespace b17::backend_rust {
namespace {

// The extern types, and the extern specs that some def mentions.
std::vector<const Item*> needed_externs(const Layout& layout) {
  std::set<const Item*> mentioned;
  for (const Item* item : layout.items()) {
    if (item->def || item->is_pure) {
      mentioned.insert(item->impl_mentions.begin(), item->impl_mentions.end());
    }
    if (item->is_pure) mentioned.insert(item->spec_mentions.begin(), item->spec_mentions.end());
  }
  std::vector<const Item*> externs = layout.items();
  std::erase_if(externs, [&](const Item* item) {
    const bool is_called = item->kind == Kind::Spec && mentioned.contains(item);
    return !item->is_extern || (item->kind != Kind::Data && !is_called);
  });
  return externs;
}

bool has_word(std::string_view text, const std::string& words) {
  for (auto at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) {
    const std::size_t end = at + words.size();
    const char next = end < text.size() ? text[end] : ' ';
    if (next != '_' && std::isalnum(static_cast<unsigned char>(next)) == 0) return true;
  }
  return false;
}

// The path of its definition in a linked Rust file, if one has it.
std::optional<std::string> rust_definition(const Hosting& hosting, const Item& item) {
  const std::string name = identifier(item.short_name);
  for (std::size_t at = 0; at < hosting.rust.size(); ++at) {
    const auto declares = [&](const char* word) {
      return has_word(hosting.rust[at].text, fmt::format("pub {} {}", word, name));
    };
    if (item.kind == Kind::Spec ? declares("fn")
                                : declares("struct") || declares("enum") || declares("type")) {
      return fmt::format("linked_{}::{}", at, name);
    }
  }
  return std::nullopt;
}

bool is_in_c(const Hosting& hosting, const Item& item) {
  return hosting.has_c && !item.is_std() && !rust_definition(hosting, item);
}

// With the parameters `_0`, `_1` and so on.
std::string rust_signature(const Layout& layout, const Item& spec, const std::string& name) {
  std::vector<std::string> parameters;
  for (const Variable* parameter : spec.parameters) {
    std::string type = layout.type(parameter->type);
    if (type.starts_with('&')) type.erase(0, 1);
    if (parameter->holding == Holding::Lent) type.insert(0, "mut ");
    const bool is_owned = parameter->holding == Holding::Owned;
    parameters.push_back(fmt::format("_{}: {}{}", parameter->slot, is_owned ? "" : "&", type));
  }
  std::vector<std::string> results;
  for (const Variable* result : spec.results) {
    if (!result->ghost) results.push_back(layout.type(result->type));
  }
  const std::string generics =
      spec.is_generic()
          ? bounded_parameters(layout.of(spec.data), layout.has_boxes() ? "rt::Data" : "")
          : "";
  return fmt::format("fn {}{}({}){}", name, generics, commas(parameters),
                     results.empty() ? "" : " -> " + layout.tuple_type(results));
}

std::string forwarded(const Item& spec, const std::string& callee) {
  std::vector<std::string> arguments(spec.parameters.size());
  for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = fmt::format("_{}", at);
  return fmt::format("{}({})", callee, commas(arguments));
}

// The value of a constructor whose fields are the variables `_0`, `_1` and so on, and those.
std::pair<std::string, std::string> built_of_parts(const Layout& layout, const DataType& data,
                                                   std::size_t index) {
  const DataConstructor& constructor = data.constructors[index];
  std::vector<std::string> parts(constructor.fields.size());
  for (std::size_t at = 0; at < parts.size(); ++at) parts[at] = fmt::format("_{}", at);
  return {layout.variant(data, index) + variant_fields(layout.of(data), constructor, parts),
          commas(parts)};
}

// The runtime knows none of the program's types. It gives `()` for Done, and an errno for an Error.
void write_host_call(Lines& out, const Layout& layout, const Item& spec) {
  std::string call = forwarded(spec, fmt::format("host::{}", spec.short_name));
  const Type type = spec.results.empty() ? Type() : spec.results.front()->type;
  if (!type || type.kind() != TypeKind::Data) return out.add(call);
  if (type.arguments().empty()) {
    out.open("match " + call);
    for (std::size_t at = 0; at < type.data().constructors.size(); ++at) {
      const auto [value, parts] = built_of_parts(layout, type.data(), at);
      out.add(fmt::format("host::Event::{}{} => {},", type.data().constructors[at].name,
                          parts.empty() ? "" : "(" + parts + ")", value));
    }
    return out.close();
  }
  if (const Type value = type.arguments()[0];
      value.kind() == TypeKind::Data && !value.data().is_extern) {
    call += fmt::format(".map(|()| {})", built_of_parts(layout, value.data(), 0).first);
  }
  out.add(fmt::format("{}.map_err(|_0| {})", call,
                      built_of_parts(layout, type.arguments()[1].data(), 0).first));
}

void write_extern_spec(Lines& out, const Layout& layout, const Hosting& hosting, const Item& spec) {
  const std::optional<std::string> definition = rust_definition(hosting, spec);
  if (definition && spec.is_generic()) {
    return out.add(fmt::format("use self::{} as {};", *definition, layout.name(spec)));
  }
  out.add(is_in_c(hosting, spec) ? "#[inline]\n#[allow(unsafe_code)]" : "#[inline]");
  out.open(rust_signature(layout, spec, layout.name(spec)));
  if (spec.is_std()) {
    write_host_call(out, layout, spec);
  } else if (definition) {
    out.add(forwarded(spec, *definition));
  } else if (const auto foreign = foreign_call(layout, spec); foreign && hosting.has_c) {
    out.add(foreign->call);
  } else {
    out.add(fmt::format("panic!(\"the extern `{}` is not linked\")", spec.short_name));
  }
  out.close();
}

void write_extern_data(Lines& out, const Layout& layout, const Hosting& hosting, const Item& data,
                       const Needs& needs) {
  const std::string& name = layout.of(data.data).name;
  if (data.is_std()) return out.add(fmt::format("pub type {} = host::{};", name, data.short_name));
  if (const auto definition = rust_definition(hosting, data)) {
    out.add(fmt::format("pub type {} = {};", name, *definition));
  } else {
    out.add(fmt::format("#[derive(Default)]\npub struct {}(usize);", name));
  }
  if (is_in_c(hosting, data)) {
    out.open("impl std::ops::Drop for " + name);
    out.open("#[allow(unsafe_code)]\nfn drop(&mut self)");
    out.add(
        fmt::format("if self.0 != 0 {{ unsafe {{ foreign::{}_drop(self.0) }} }}", data.short_name));
    out.close();
    out.close();
  }
  if (!needs.vacant) return;
  out.open("impl rt::Vacant for " + name);
  out.add("fn vacant(_: rt::Inside) -> Self { std::default::Default::default() }");
  out.close();
}

// How C and Rust declare each function that is C's.
std::vector<ForeignCall> foreign_functions(const Layout& layout, const Hosting& hosting) {
  std::vector<ForeignCall> functions;
  for (const Item* item : needed_externs(layout)) {
    if (!is_in_c(hosting, *item)) continue;
    if (item->kind == Kind::Data) {
      functions.push_back(
          {.c_prototype = fmt::format("void {}_drop(void *);", item->short_name),
           .rust_prototype = fmt::format("pub fn {}_drop(_: usize);", item->short_name)});
    } else if (auto call = foreign_call(layout, *item)) {
      functions.push_back(std::move(*call));
    }
  }
  return functions;
}

}  // namespace

std::vector<std::string_view> host_files(const Layout& layout) {
  const std::vector<const Item*> externs = needed_externs(layout);
  if (std::ranges::none_of(externs, &Item::is_std)) return {};
  const auto is_server = [](const Item* item) { return io_name(*item) == "Server"; };
  if (std::ranges::any_of(externs, is_server)) return {"host", "server"};
  return {"host"};
}

void write_externs(Lines& out, const Layout& layout, const Hosting& hosting, const Needs& needs) {
  for (const Item* item : needed_externs(layout)) {
    out.separate();
    if (item->kind == Kind::Data) {
      write_extern_data(out, layout, hosting, *item, needs);
    } else {
      write_extern_spec(out, layout, hosting, *item);
    }
  }
  for (std::size_t at = 0; at < hosting.rust.size(); ++at) {
    out.separate();
    out.add(fmt::format("#[allow(unsafe_code)]\n#[path = {}]\npub mod linked_{};",
                        rust_string(hosting.rust[at].path), at));
  }
  if (!hosting.has_c) return;
  out.separate();
  out.open("mod foreign");
  out.open("extern \"C\"");
  for (const ForeignCall& each : foreign_functions(layout, hosting)) out.add(each.rust_prototype);
  out.close();
  out.close();
}

void require_linked(const Layout& layout, const Hosting& hosting) {
  std::set<std::string_view> names;
  for (const Item* item : needed_externs(layout)) {
    if (item->is_std() || item->kind == Kind::Data) continue;
    if (!names.insert(item->short_name).second) {
      throw UsageError(
          fmt::format("two externs would be linked as `{}`; rename one", item->short_name));
    }
    const std::optional<ForeignCall> foreign = foreign_call(layout, *item);
    if (rust_definition(hosting, *item) || (foreign && hosting.has_c)) continue;
    throw UsageError(fmt::format(
        "`{}` is extern, and nothing linked defines it; give --link a .rs file with `pub {}`{}",
        item->written_name, rust_signature(layout, *item, identifier(item->short_name)),
        foreign ? fmt::format(", or a .c file with `{}`", foreign->c_prototype)
                : ", since its types can't cross to C"));
  }
}

std::string linked_c_header(const Layout& layout, const Hosting& hosting) {
  // The compiler's own types need no header, which would come before the file's feature macros.
  std::string header = "#include <stdbool.h>\n#include <stddef.h>\n";
  for (const int bits : {8, 16, 32, 64}) {
    header += fmt::format(
        "typedef __INT{0}_TYPE__ int{0}_t;\ntypedef __UINT{0}_TYPE__ uint{0}_t;\n", bits);
  }
  for (const ForeignCall& each : foreign_functions(layout, hosting))
    header += each.c_prototype + '\n';
  return header;
}

}  // namespace b17::backend_rust
