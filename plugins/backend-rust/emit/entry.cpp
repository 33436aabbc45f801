#include "emit/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>

#include "b17/escapes.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "emit/enums.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::string_view kPath = "program::";

void write_reading(Lines& out, const Layout& layout, const Enum& declaration) {
  const DataType& data = *declaration.data;
  out.open("fn read(reader: &mut cli::Reader<'_>) -> Option<Self>");
  out.open("let value = match reader.open()?");
  for (std::size_t i = 0; i < data.constructors.size(); ++i) {
    const DataConstructor& constructor = data.constructors[i];
    std::vector<std::string> values;
    values.reserve(constructor.fields.size());
    for (const DataField& field : constructor.fields) {
      values.emplace_back(layout.is_boxed(data, field)
                              ? "program::DeepBox::new(cli::Term::read(reader)?)"
                              : "cli::Term::read(reader)?");
    }
    out.add(fmt::format("b{} => {}{},", rust_string(constructor.name), own_variant(declaration, i),
                        variant_fields(declaration, constructor, values)));
  }
  out.add("_ => return None,");
  out.close(";");
  out.add("reader.close()?;\nSome(value)");
  out.close();
}

// Bars keep a constructor such as `tuple` apart from the form of that name.
std::string written_name(const Layout& layout, const DataConstructor& constructor) {
  const bool is_barred = needs_bars(Kind::Name, constructor.name, layout.module().subset());
  return is_barred ? fmt::format("|{}|", constructor.name) : std::string(constructor.name);
}

void write_writing(Lines& out, const Layout& layout, const Enum& declaration) {
  const DataType& data = *declaration.data;
  out.open("fn write(&self, _out: &mut String)");
  out.open("match self");
  for (std::size_t i = 0; i < data.constructors.size(); ++i) {
    const DataConstructor& constructor = data.constructors[i];
    std::vector<std::string> names;
    std::vector<std::string> parts;
    for (const DataField& field : constructor.fields) {
      names.push_back(identifier(field.name));
      parts.push_back((layout.is_boxed(data, field) ? "&**" : "") + names.back());
    }
    out.add(fmt::format("{}{} => cli::write_list(_out, {}, &[{}]),", own_variant(declaration, i),
                        variant_fields(declaration, constructor, names),
                        rust_string(written_name(layout, constructor)), commas(parts)));
  }
  out.close();
  out.close();
}

void write_data_term(Lines& out, const Layout& layout, const Enum& declaration) {
  out.separate();
  out.open(fmt::format("impl{} cli::Term for {}{}{}",
                       bounded_parameters(declaration, "cli::Term + program::rt::Data"), kPath,
                       declaration.name, angled(declaration.held_parameters())));
  write_reading(out, layout, declaration);
  out.separate();
  write_writing(out, layout, declaration);
  out.close();
}

void write_tuple_terms(Lines& out, const Layout& layout, const std::vector<const Item*>& defs) {
  const std::set<std::size_t> sizes = layout.tuple_sizes(defs);
  if (!sizes.empty()) out.separate();
  for (const std::size_t size : sizes) {
    const std::string wide =
        layout.wide_tuples().contains(size) ? wide_tuple_name(size) + ": " : "";
    out.add(fmt::format("cli::tuple_term!({}{});", wide, tuple_parts(size)));
  }
}

// Reads the arguments, and gives them as the def takes them.
std::vector<std::string> read_arguments(Lines& out, const Layout& layout, const Item& def) {
  std::vector<std::string> arguments;
  for (const Variable* parameter : def.parameters) {
    const bool is_slice = parameter->type.kind() == TypeKind::Slice;
    const std::string read = is_slice ? "_call.argument::<Vec<_>>()?" : "_call.argument()?";
    const bool is_borrowed = is_slice || parameter->holding == Holding::Borrowed;
    if (layout.is_frozen()) {
      arguments.push_back(is_borrowed ? "&" + read : read);
      continue;
    }
    const std::string name = fmt::format("_argument{}", parameter->slot);
    const bool is_lent = parameter->holding == Holding::Lent;
    out.add(fmt::format("let {}{} = {};", is_lent ? "mut " : "", name, read));
    arguments.push_back((is_lent ? "&mut " : is_borrowed ? "&" : "") + name);
  }
  return arguments;
}

void write_def_entry(Lines& out, const Layout& layout, const Item& def) {
  const Module& module = layout.module();
  std::vector<std::string> parameters;
  parameters.reserve(def.parameters.size());
  for (const Variable* parameter : def.parameters) {
    const std::string type = show(run_type(module, def, parameter->type), module.tree().spelling());
    parameters.push_back(fmt::format("({}, {})", rust_string(parameter->name), rust_string(type)));
  }
  std::vector<std::string> results;
  results.reserve(def.results.size());
  for (const Variable* result : def.results) results.push_back(identifier(result->name));
  if (def.is_pure) results = {"result"};
  const std::vector<std::string> types(def.data.parameters.size(), "i64");

  out.open("cli::Def");
  out.add(fmt::format("name: {},\nparameters: &[{}],", rust_string(def.name), commas(parameters)));
  out.open("run: |_call|");
  const std::vector<std::string> arguments = read_arguments(out, layout, def);
  const std::string pattern = layout.tuple(results);
  out.add(fmt::format("let {}{} = {}{}{}{}({});",
                      layout.wide_tuples().contains(results.size()) ? kPath : "", pattern, kPath,
                      layout.name(def), types.empty() ? "" : "::", angled(types),
                      commas(arguments)));
  for (const Variable* parameter : def.parameters) {
    if (parameter->holding == Holding::Lent)
      results.push_back(fmt::format("_argument{}", parameter->slot));
  }
  for (const std::string& result : results) out.add(fmt::format("_call.result(&{});", result));
  out.add("Some(())");
  out.close(",");
  out.close(",");
}

bool passes_sealed(const Layout& layout, const Item& def) {
  std::vector<Type> types = result_types(def);
  for (const Variable* parameter : def.parameters) types.push_back(parameter->type);
  return std::ranges::any_of(types, [&](Type type) { return layout.holds_sealed(type); });
}

bool has_term(const Layout& layout, const Enum& declaration, bool sees_private) {
  if (declaration.holds_handle) return false;
  if (sees_private) return true;
  const Type type = layout.module().types().instance(*declaration.data, {});
  return declaration.is_exported && !layout.holds_sealed(type);
}

}  // namespace

void write_entry(Lines& out, const Layout& layout, const std::vector<ir::Function>& functions,
                 bool sees_private) {
  std::vector<const Item*> defs;
  for (const ir::Function& function : functions) {
    const Item& item = *function.instance.item;
    // A name on the command line means what it does in the module.
    if (item.is_std() || layout.module().find(item.name) != &item) continue;
    if (passes_handles(layout.module(), item)) continue;
    const bool is_seen = sees_private || (item.is_public && !passes_sealed(layout, item));
    if (is_seen && !item.is_constant && (function.loans.empty() || !layout.is_frozen())) {
      defs.push_back(&item);
    }
  }
  write_tuple_terms(out, layout, defs);
  for (const Enum* declaration : layout.declared()) {
    if (has_term(layout, *declaration, sees_private)) write_data_term(out, layout, *declaration);
  }
  out.separate();
  out.open("fn main()");
  out.add("cli::main(&[");
  out.indent([&] {
    for (const Item* def : defs) write_def_entry(out, layout, *def);
  });
  out.add("])");
  out.close();
}

}  // namespace b17::backend_rust
