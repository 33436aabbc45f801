#include "emit/enums.hpp"

#include <fmt/format.h>

#include <cstddef>

namespace b17::backend_rust {
namespace {

std::string derives(const Enum& declaration) {
  return fmt::format("#[derive(Clone{}{})]", declaration.is_copy ? ", Copy" : "",
                     declaration.is_comparable ? ", Debug, PartialEq, Eq" : "");
}

void write_variants(Lines& out, const Layout& layout, const Enum& declaration) {
  const DataType& data = *declaration.data;
  for (std::size_t i = 0; i < data.constructors.size(); ++i) {
    std::vector<std::string> types;
    for (const DataField& field : data.constructors[i].fields) {
      const std::string type = layout.type(field.type);
      types.push_back(layout.is_boxed(data, field) ? fmt::format("DeepBox<{}>", type) : type);
    }
    out.add(declaration.variants[i] + variant_fields(declaration, data.constructors[i], types) +
            ",");
  }
}

void write_accessor(Lines& out, const Layout& layout, const Enum& declaration, std::size_t owner,
                    const DataField& field, bool is_mutable) {
  const bool can_fail = declaration.variants.size() > 1;
  const char* reference = is_mutable ? "&mut " : "&";
  out.separate();
  out.open(fmt::format("fn {}_{}({}self{}) -> {}{}", is_mutable ? "mut" : "get", field.name,
                       reference, can_fail ? ", _node: rt::Node" : "", reference,
                       layout.type(field.type)));
  out.open("match self");
  out.add(fmt::format("Self::{0} {{ {1}, .. }} => {1},", declaration.variants[owner],
                      identifier(field.name)));
  if (can_fail) {
    out.add(fmt::format("other => rt::no_field(other.constructor_name(), {}, _node),",
                        rust_string(field.name)));
  }
  out.close();
  out.close();
}

void write_constructor_name(Lines& out, const Enum& declaration) {
  out.add("/// The name of this value's constructor in the Babel-17 source.");
  out.open("pub fn constructor_name(&self) -> &'static str");
  out.open("match self");
  for (std::size_t i = 0; i < declaration.variants.size(); ++i) {
    out.add(fmt::format("Self::{} {{ .. }} => {},", declaration.variants[i],
                        rust_string(declaration.data->constructors[i].name)));
  }
  out.close();
  out.close();
}

}  // namespace

std::string variant_fields(const Enum& declaration, const DataConstructor& constructor,
                           const std::vector<std::string>& values) {
  if (values.empty()) return "";
  if (declaration.is_option) return fmt::format("({})", values.front());
  std::vector<std::string> fields;
  for (const std::string& value : values) {
    const std::string name = identifier(constructor.fields[fields.size()].name);
    fields.push_back(name == value ? name : fmt::format("{}: {}", name, value));
  }
  return fmt::format(" {{ {} }}", commas(fields));
}

std::string bounded_parameters(const Enum& declaration, const std::string& bound) {
  std::vector<std::string> parameters = declaration.held_parameters();
  for (std::string& parameter : parameters) parameter += ": " + bound;
  return angled(parameters);
}

void write_enum(Lines& out, const Layout& layout, const Enum& declaration) {
  const DataType& data = *declaration.data;
  const std::string parameters = bounded_parameters(declaration, "rt::Data");
  out.separate();
  out.add(fmt::format("/// `{}`", print(data.declaration)));
  out.add(derives(declaration));
  out.open(fmt::format("pub enum {}{}", declaration.name, parameters));
  write_variants(out, layout, declaration);
  out.close();

  out.separate();
  out.open(fmt::format("impl{} {}{}", parameters, declaration.name,
                       angled(declaration.held_parameters())));
  write_constructor_name(out, declaration);
  for (std::size_t i = 0; i < data.constructors.size(); ++i) {
    for (const DataField& field : data.constructors[i].fields) {
      write_accessor(out, layout, declaration, i, field, false);
      write_accessor(out, layout, declaration, i, field, true);
    }
  }
  out.close();
}

}  // namespace b17::backend_rust
