#include "emit/entry.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <set>
#include <string>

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
    out.add(fmt::format("b{} => Self::{}{},", rust_string(constructor.name),
                        declaration.variants[i], variant_fields(declaration, constructor, values)));
  }
  out.add("_ => return None,");
  out.close(";");
  out.add("reader.close()?;\nSome(value)");
  out.close();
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
    out.add(fmt::format("Self::{}{} => cli::write_list(_out, {}, &[{}]),", declaration.variants[i],
                        variant_fields(declaration, constructor, names),
                        rust_string(constructor.name), commas(parts)));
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
  std::set<std::size_t> sizes;
  for (const Item* def : defs) {
    for (const Variable* parameter : def->parameters)
      layout.add_tuple_sizes(parameter->type, sizes);
    for (const Variable* result : def->results) layout.add_tuple_sizes(result->type, sizes);
  }
  for (const Enum* declaration : layout.declared()) {
    for (const DataConstructor& constructor : declaration->data->constructors) {
      for (const DataField& field : constructor.fields) layout.add_tuple_sizes(field.type, sizes);
    }
  }
  if (!sizes.empty()) out.separate();
  for (const std::size_t size : sizes) {
    std::string parts;
    for (std::size_t i = 0; i < size; ++i)
      parts += fmt::format("{0}T{1} {1}", i == 0 ? "" : " ", i);
    out.add(fmt::format("cli::tuple_term!({});", parts));
  }
}

void write_def_entry(Lines& out, const Item& def) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const Variable* parameter : def.parameters) {
    parameters.push_back(
        fmt::format("({}, {})", rust_string(parameter->name), rust_string(print(parameter->type))));
    const bool borrowed = parameter->type.kind() == TypeKind::Slice;
    arguments.emplace_back(borrowed ? "&_call.argument::<Vec<_>>()?" : "_call.argument()?");
  }
  std::vector<std::string> results;
  results.reserve(def.results.size());
  for (const Variable* result : def.results) results.push_back(identifier(result->name));

  out.open("cli::Def");
  out.add(fmt::format("name: {},\nparameters: &[{}],", rust_string(def.name), commas(parameters)));
  out.open("run: |_call|");
  out.add(fmt::format("let {} = {}{}({});", grouped(results), kPath, identifier(def.name),
                      commas(arguments)));
  for (const std::string& result : results) out.add(fmt::format("_call.result(&{});", result));
  out.add("Some(())");
  out.close(",");
  out.close(",");
}

}  // namespace

void write_entry(Lines& out, const Layout& layout, const std::vector<ir::Function>& functions) {
  std::vector<const Item*> defs;
  for (const ir::Function& function : functions) {
    if (function.loans.empty()) defs.push_back(function.instance.item);
  }
  write_tuple_terms(out, layout, defs);
  for (const Enum* declaration : layout.declared()) write_data_term(out, layout, *declaration);
  out.separate();
  out.open("fn main()");
  out.add("cli::main(&[");
  out.indent([&] {
    for (const Item* def : defs) write_def_entry(out, *def);
  });
  out.add("])");
  out.close();
}

}  // namespace b17::backend_rust
