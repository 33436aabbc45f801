#include "emit/foreign.hpp"

#include <fmt/format.h>

#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

bool is_users_handle(const Layout& layout, Type type) {
  return type.kind() == TypeKind::Data && type.data().is_extern &&
         !layout.module().item_of(type.data()).is_std();
}

std::string c_scalar_name(Type type) {
  if (type.kind() == TypeKind::Bool) return "bool";
  return fmt::format("{}int{}_t", type.format().is_signed ? "" : "u", type.format().bits);
}

// The same parameters three ways.
struct ForeignParameters {
  std::vector<std::string> in_c;
  std::vector<std::string> in_rust;
  std::vector<std::string> arguments;

  void add(std::string c_type, const std::string& rust_type, std::string argument) {
    in_c.push_back(std::move(c_type));
    in_rust.push_back("_: " + rust_type);
    arguments.push_back(std::move(argument));
  }

  bool add(const Layout& layout, const Variable& parameter) {
    const Type type = parameter.type;
    const std::string name = fmt::format("_{}", parameter.slot);
    const bool is_owned = parameter.holding == Holding::Owned;
    const bool is_lent = parameter.holding == Holding::Lent;
    const auto add_pointer = [&](Type target, std::string argument) {
      add(fmt::format("{}{} *", is_lent ? "" : "const ", c_scalar_name(target)),
          (is_lent ? "*mut " : "*const ") + layout.type(target), std::move(argument));
    };
    if (is_users_handle(layout, type)) {
      add("void *", "usize",
          is_owned ? fmt::format("std::mem::ManuallyDrop::new({}).0", name) : name + ".0");
    } else if (type.is_scalar() && is_owned) {
      add(c_scalar_name(type), layout.type(type), name);
    } else if (type.is_scalar()) {
      add_pointer(type, name);
    } else if (type.is_sequence() && type.element().is_scalar()) {
      add_pointer(type.element(), name + (is_lent ? ".as_mut_ptr()" : ".as_ptr()"));
      add("size_t", "usize", name + ".len()");
    } else {
      return false;
    }
    return true;
  }
};

}  // namespace

std::optional<ForeignCall> foreign_call(const Layout& layout, const Item& spec) {
  ForeignParameters parameters;
  for (const Variable* parameter : spec.parameters) {
    if (!parameters.add(layout, *parameter)) return std::nullopt;
  }
  if (spec.is_generic() || spec.results.size() > 1) return std::nullopt;
  const std::string name = identifier(spec.short_name);
  std::string call =
      fmt::format("unsafe {{ foreign::{}({}) }}", name, commas(parameters.arguments));
  std::string c_result = "void ";
  std::string rust_result;
  if (!spec.results.empty()) {
    const Type type = spec.results.front()->type;
    const bool is_handle = is_users_handle(layout, type);
    if (!is_handle && !type.is_scalar()) return std::nullopt;
    c_result = is_handle ? "void *" : c_scalar_name(type) + " ";
    rust_result = " -> " + (is_handle ? "usize" : layout.type(type));
    if (is_handle) call = fmt::format("{}({})", layout.type(type), call);
  }
  return ForeignCall{
      .c_prototype = fmt::format("{}{}({});", c_result, spec.short_name,
                                 parameters.in_c.empty() ? "void" : commas(parameters.in_c)),
      .rust_prototype =
          fmt::format("#[link_name = {}]\npub fn {}({}){};", rust_string(spec.short_name), name,
                      commas(parameters.in_rust), rust_result),
      .call = call};
}

}  // namespace b17::backend_rust
