#include "guard/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <unordered_set>
#include <utility>

#include "b17/kit/outside.hpp"
#include "b17/kit/spelling.hpp"
#include "emit/enums.hpp"
#include "emit/heading.hpp"
#include "emit/reach.hpp"
#include "facts/traversal.hpp"
#include "guard/invariants.hpp"

namespace b17::backend_rust {
namespace {

std::set<const Item*> items_of(const std::vector<ir::Function>& functions) {
  std::set<const Item*> items;
  for (const ir::Function& function : functions) items.insert(function.instance.item);
  return items;
}

void write_shape(Lines& out, const Layout& layout, const Enum& declaration) {
  std::vector<std::string> heads;
  std::vector<std::string> parts;
  for (const DataConstructor& constructor : declaration.data->constructors) {
    const std::string variant = own_variant(declaration, heads.size());
    std::vector<std::string> names;
    std::vector<std::string> fields;
    for (const DataField& field : constructor.fields) {
      names.push_back(fmt::format("_{}", names.size()));
      fields.push_back((layout.is_boxed(*declaration.data, field) ? "&**" : "") + names.back());
    }
    heads.push_back(fmt::format("{} {{ .. }} => ({}, {}),", variant, heads.size(), names.size()));
    parts.push_back(fmt::format("{}{} => guard::pick(_at, &[{}]),", variant,
                                variant_fields(declaration, constructor, names), commas(fields)));
  }
  const auto write_method = [&](std::string_view heading, const std::vector<std::string>& arms) {
    out.open(heading);
    out.open("match self");
    for (const std::string& arm : arms) out.add(arm);
    out.close();
    out.close();
  };
  open_impl(out, layout, declaration, "guard::Shape");
  write_method("fn head(&self) -> (usize, usize)", heads);
  write_method("fn part(&self, _at: usize) -> &dyn guard::Shape", parts);
  out.close();
}

}  // namespace

std::string_view Requirement::note() const {
  if (status == Status::Tested) return "tested";
  return status == Status::Invariant ? "ensured of every such value"
                                     : "NOT TESTED: the caller owes it";
}

// A project is an empty module that uses all its members.
bool is_for_export(const Module& module, const Item& item) {
  const bool is_project = module.items().back().origin != Origin::Own;
  const bool is_member =
      item.origin == Origin::Used && item.declaration.tree().source()->package.empty();
  return is_offered(item) && (is_project ? is_member : item.origin == Origin::Own);
}

Guards::Guards(const Lowerer& lowerer, const Layout& layout, const Checks& checks,
               const std::vector<ir::Function>& functions)
    : layout_(layout),
      checks_(checks),
      functions_(functions),
      compiler_(lowerer, layout, items_of(functions)) {
  const Module& module = layout.module();
  for (const ir::Function& function : functions) {
    const Item& item = *function.instance.item;
    if (!is_for_export(module, item) || item.is_constant || touches_outside(module, item)) continue;
    Export& entry = exports_.emplace_back(Export{&function, layout.name(item)});
    for (const ir::Expr& clause : function.preconditions) {
      for (const ir::Expr* conjunct : conjuncts_of(clause))
        entry.requirements.push_back(requirement(function, *conjunct));
    }
  }
  std::set<std::string> taken;
  for (const Export& entry : exports_) taken.insert(entry.name);
  for (Export& entry : exports_) {
    if (std::ranges::count(entry.requirements, Requirement::Status::Owed, &Requirement::status) ==
        0)
      continue;
    entry.name = claim(std::string(without_raw_mark(entry.name)) + "_unchecked", taken);
  }
}

// An invariant that was never verified is tested too, where it can be.
Requirement Guards::requirement(const ir::Function& function, const ir::Expr& clause) {
  using enum Requirement::Status;
  const std::string text = show(clause.origin);
  const bool is_kept = is_invariant(layout_, checks_, functions_, clause);
  if (is_kept && checks_.is_assessed()) return {Invariant, text};
  if (std::optional<ClauseTest> test = compiler_.compile(function, clause))
    return {Tested, text, std::move(*test)};
  return {is_kept ? Invariant : Owed, text};
}

void Guards::write_export(Lines& out, const Export& entry, const Needs& needs) const {
  const ir::Function& function = *entry.function;
  const Locals locals(layout_, function);
  out.separate();
  out.add(fmt::format("/// Guards [`super::{}()`].", without_raw_mark(layout_.name(entry.item()))));
  if (!entry.requirements.empty()) out.add("///");
  std::set<const Variable*> needed;
  for (const Requirement& each : entry.requirements) {
    out.add(fmt::format("/// - Requires {}: {}.", code_span(each.text), each.note()));
    needed.insert(each.test.needed.begin(), each.test.needed.end());
  }
  std::unordered_set<Type> seen;
  for (const Variable* parameter : needed) layout_.add_held_parameters(parameter->type, seen);
  const Heading heading = heading_of(layout_, function, needs.vacant_parameters, seen);
  out.open(fmt::format("pub fn {}{}({}) -> guard::Outcome<{}>", entry.name, heading.generics,
                       commas(heading.parameters), heading.result));

  std::vector<std::string> arguments;
  arguments.reserve(function.parameters.size());
  for (const Variable* parameter : function.parameters)
    arguments.push_back(locals.parameter_name(*parameter));
  if (std::ranges::count(entry.requirements, Requirement::Status::Tested, &Requirement::status) !=
      0) {
    out.open("");
    for (const Variable* parameter : function.parameters) {
      if (!needed.contains(parameter)) continue;
      out.add(fmt::format("let {} = {};", ghost_name(*parameter),
                          ghost_view(parameter->type, "&" + locals.parameter_name(*parameter))));
    }
    out.add("let mut _test = guard::Test::default();");
    for (const Requirement& each : entry.requirements) {
      if (each.status != Requirement::Status::Tested) continue;
      out.add(fmt::format("_test.require({}, {}, |_test| Some({}))?;",
                          rust_string(entry.item().written_name), rust_string(each.text),
                          each.test.code));
    }
    out.close();
  }
  const std::vector<std::string> types = layout_.of_function(entry.item());
  out.add(fmt::format("guard::run(|| super::{}{}{}({}))", layout_.name(entry.item()),
                      types.empty() ? "" : "::", angled(types), commas(arguments)));
  out.close();
}

void Guards::write_shapes(Lines& out) const {
  std::vector<const Item*> defs;
  defs.reserve(functions_.size());
  for (const ir::Function& function : functions_) defs.push_back(function.instance.item);
  std::set<std::size_t> sizes = layout_.tuple_sizes(defs);
  // A clause may apply a def that has several results.
  for (const Item* def : defs) {
    if (def->results.size() > 1) sizes.insert(def->results.size());
  }
  for (const std::size_t size : sizes) {
    std::vector<std::string> parts;
    parts.reserve(size);
    for (std::size_t i = 0; i < size; ++i) parts.push_back(fmt::format("T{}", i));
    out.separate();
    out.add(
        fmt::format("guard::tuple_shape!({}, {});", layout_.tuple_type(parts), tuple_parts(size)));
  }
  for (const Enum* declaration : layout_.declared()) {
    if (!declaration->holds_handle) write_shape(out, layout_, *declaration);
  }
}

std::string Guards::source(const Needs& needs) const {
  Lines out;
  out.add(
      "//! Entry points that test each `requires`, and give an error in place of a panic.\n\nuse "
      "super::*;");
  std::set<const Item*> applied;
  for (const Export& entry : exports_) {
    write_export(out, entry, needs);
    for (const Requirement& each : entry.requirements)
      applied.insert(each.test.applied.begin(), each.test.applied.end());
  }
  compiler_.write_functions(out, std::move(applied));
  write_shapes(out);
  return out.text();
}

}  // namespace b17::backend_rust
