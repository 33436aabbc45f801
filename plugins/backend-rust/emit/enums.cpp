#include "emit/enums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "b17/kit/spelling.hpp"

namespace b17::backend_rust {
namespace {

std::string derives(const Layout& layout, const Enum& declaration) {
  return fmt::format("#[derive(Clone{}{}{})]", declaration.is_copy ? ", Copy" : "",
                     declaration.is_comparable ? ", Debug, PartialEq, Eq" : "",
                     layout.is_frozen() ? "" : ", PartialOrd, Ord");
}

void write_variants(Lines& out, const Layout& layout, const Enum& declaration) {
  const DataType& data = *declaration.data;
  for (std::size_t i = 0; i < data.constructors.size(); ++i) {
    std::vector<std::string> types;
    for (const DataField& field : data.constructors[i].fields) {
      const std::string type = layout.type(field.type);
      types.push_back(layout.is_boxed(data, field) ? fmt::format("DeepBox<{}>", type) : type);
      if (declaration.is_struct) {
        out.add(fmt::format("{}{}: {},", visibility(!declaration.is_sealed), identifier(field.name),
                            types.back()));
      }
    }
    if (declaration.is_struct) continue;
    out.add(declaration.variants[i] +
            variant_fields(declaration, data.constructors[i], types, false) + ",");
  }
}

void write_hash(Lines& out, const Layout& layout, const Enum& declaration) {
  open_impl(out, layout, declaration, "rt::Hash");
  out.open("fn feed(&self, _state: u64) -> u64");
  out.open("match self");
  for (std::size_t i = 0; i < declaration.variants.size(); ++i) {
    const DataConstructor& constructor = declaration.data->constructors[i];
    std::vector<std::string> names;
    names.reserve(constructor.fields.size());
    for (std::size_t k = 0; k < constructor.fields.size(); ++k)
      names.push_back(fmt::format("_{}", k));
    out.add(fmt::format("{}{} => rt::feed!(_state, &{}_u64{}{}),", own_variant(declaration, i),
                        variant_fields(declaration, constructor, names), i,
                        names.empty() ? "" : ", ", commas(names)));
  }
  out.close();
  out.close();
  out.close();
}

void write_vacant(Lines& out, const Layout& layout, const Enum& declaration) {
  const std::vector<DataConstructor>& all = declaration.data->constructors;
  const auto smallest = std::ranges::min_element(
      all, {}, [](const DataConstructor& each) { return each.fields.size(); });
  const std::vector<std::string> values(smallest->fields.size(),
                                        "rt::Vacant::vacant(rt::Inside(()))");
  open_impl(out, layout, declaration, "rt::Vacant");
  out.open("fn vacant(_: rt::Inside) -> Self");
  out.add(own_variant(declaration, static_cast<std::size_t>(smallest - all.begin())) +
          variant_fields(declaration, *smallest, values));
  out.close();
  out.close();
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

void open_impl(Lines& out, const Layout& layout, const Enum& declaration,
               const std::string& trait) {
  std::string bound = trait;
  if (layout.is_frozen() || layout.has_boxes()) bound += trait.empty() ? "rt::Data" : " + rt::Data";
  out.separate();
  out.open(fmt::format("impl{} {}{}{}", bounded_parameters(declaration, bound),
                       trait.empty() ? "" : trait + " for ", declaration.name,
                       angled(declaration.held_parameters())));
}

std::string own_variant(const Enum& declaration, std::size_t index) {
  return declaration.is_struct ? "Self" : "Self::" + declaration.variants[index];
}

std::string variant_fields(const Enum& declaration, const DataConstructor& constructor,
                           const std::vector<std::string>& values, bool may_shorten) {
  if (values.empty()) return declaration.is_struct ? " {}" : "";
  if (declaration.is_standard) return fmt::format("({})", values.front());
  std::vector<std::string> fields;
  for (const std::string& value : values) {
    const std::string name = identifier(constructor.fields[fields.size()].name);
    const bool is_short = may_shorten && (value == name || value == "ref " + name);
    fields.push_back(is_short ? value : fmt::format("{}: {}", name, value));
  }
  return fmt::format(" {{ {} }}", commas(fields));
}

std::string bounded_parameters(const Enum& declaration, const std::string& bound) {
  std::vector<std::string> parameters = declaration.held_parameters();
  for (std::string& parameter : parameters) parameter += bound.empty() ? "" : ": " + bound;
  return angled(parameters);
}

void write_enum(Lines& out, const Layout& layout, const Enum& declaration, const Needs& needs) {
  const DataType& data = *declaration.data;
  const bool may_be_boxed = layout.is_frozen() || layout.has_boxes();
  out.separate();
  out.add("/// " + code_span(show(data.declaration)));
  if (!declaration.holds_handle) out.add(derives(layout, declaration));
  out.open(fmt::format("{}{} {}{}", visibility(declaration.is_exported),
                       declaration.is_struct ? "struct" : "enum", declaration.name,
                       bounded_parameters(declaration, may_be_boxed ? "rt::Data" : "")));
  write_variants(out, layout, declaration);
  out.close();
  if (needs.hash && !declaration.holds_handle) write_hash(out, layout, declaration);
  if (needs.vacant) write_vacant(out, layout, declaration);
  if (declaration.is_struct) return;

  open_impl(out, layout, declaration, "");
  write_constructor_name(out, declaration);
  for (std::size_t i = 0; layout.is_frozen() && i < data.constructors.size(); ++i) {
    for (const DataField& field : data.constructors[i].fields) {
      write_accessor(out, layout, declaration, i, field, false);
      write_accessor(out, layout, declaration, i, field, true);
    }
  }
  out.close();
}

std::string tuple_parts(std::size_t size) {
  std::string parts;
  for (std::size_t i = 0; i < size; ++i) parts += fmt::format("{0}T{1} {1}", i == 0 ? "" : " ", i);
  return parts;
}

void write_wide_tuples(Lines& out, const Layout& layout) {
  for (const std::size_t size : layout.wide_tuples()) {
    out.separate();
    out.add(fmt::format("rt::wide_tuple!({}: {});", wide_tuple_name(size), tuple_parts(size)));
  }
}

}  // namespace b17::backend_rust
