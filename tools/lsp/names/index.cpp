#include "names/index.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "b17/pipeline.hpp"
#include "b17/views.hpp"
#include "names/mending.hpp"
#include "names/words.hpp"

namespace b17::lsp {
namespace {

using Sort = Symbol::Sort;

// What a form calls, builds, tests for or reads.
std::optional<Symbol> target_of_form(const Meaning& meaning, bool is_field) {
  if (meaning.item == nullptr) return std::nullopt;
  if (meaning.item->kind != Kind::Data) return symbol_of(*meaning.item);
  const Terms constructors = view::Data(meaning.item->declaration).constructors;
  if (meaning.constructor >= constructors.size()) return std::nullopt;
  const view::Constructor constructor(constructors[meaning.constructor]);
  if (!is_field) return Symbol{Sort::Constructor, constructor.name, meaning.item};
  if (meaning.field >= constructor.fields.size()) return std::nullopt;
  return Symbol{Sort::Field, view::Binding(constructor.fields[meaning.field]).name, meaning.item,
                meaning.type};
}

std::optional<Symbol> type_parameter_named(const Item& item, std::string_view name) {
  for (const Symbol& parameter : type_parameters_of(item)) {
    if (parameter.name.text() == name) return parameter;
  }
  return std::nullopt;
}

std::optional<Symbol> meaning_of_atom(const Module& module, const Item& item, Term atom) {
  if (!is_one_of(atom.kind(), Kind::Variable, Kind::Name, Kind::NamedType)) return std::nullopt;
  const Meaning& own = module.meaning(atom);
  if (own.variable != nullptr) return symbol_of(*own.variable);
  if (atom.kind() == Kind::Variable) return std::nullopt;
  if (own.item != nullptr) return symbol_of(*own.item);
  if (atom.kind() == Kind::NamedType) return type_parameter_named(item, atom.text());

  const Term form = atom.parent();
  if (is_item(form.kind())) return symbol_of(item);
  const Meaning& outer = module.meaning(form);
  if (form.kind() == Kind::AppliedType && outer.item != nullptr) return symbol_of(*outer.item);
  const bool is_bound = form.kind() == Kind::Pattern && atom.index_in_parent() > 0;
  if (!is_bound &&
      is_one_of(form.kind(), Kind::Apply, Kind::Call, Kind::Is, Kind::Pattern, Kind::Field)) {
    return target_of_form(outer, form.kind() == Kind::Field);
  }
  for (const Symbol& part : parts_of(item)) {
    if (part.name == atom) return part;
  }
  const auto parameter = type_parameter_named(item, atom.text());
  return parameter && parameter->name == atom ? parameter : std::nullopt;
}

// The modules that a tree uses, by the name that qualifies their items.
using Modules = std::map<std::string_view, Symbol>;

Modules add_use_lines(Index& index) {
  std::vector<TreePtr> trees = index.module->used_trees();
  for (const TreePtr& tree : index.module->std_trees()) trees.push_back(tree);
  Modules modules;
  for (const Term use : view::uses_of(index.tree->root())) {
    const view::Use parts(use);
    for (const TreePtr& tree : trees) {
      if (module_path(*tree) != used_path(use)) continue;
      const Symbol module{Sort::Module, view::Module(tree->root()).name};
      modules.emplace(parts.alias.text(), module);
      for (const Term name : {parts.names.back(), parts.alias})
        index.occurrences.push_back({{name.span().begin, name.span().end}, module});
    }
  }
  return modules;
}

// The `map` of `map.insert`, which the resolved tree no longer has.
std::optional<Occurrence> qualifier_of(const Occurrence& name, const Source& source,
                                       const Modules& modules) {
  if (name.symbol.item == nullptr || name.symbol.sort == Sort::Field) return std::nullopt;
  const Word word(source, name.extent.begin);
  const auto module = modules.find(word.qualifier);
  if (module == modules.end()) return std::nullopt;
  const std::uint32_t dot = word.extent.begin - 1;
  return Occurrence{{dot - static_cast<std::uint32_t>(word.qualifier.size()), dot}, module->second};
}

}  // namespace

Symbol symbol_of(const Item& item) {
  return {item.kind == Kind::Data ? Sort::Data : Sort::Function, view::Item(item.declaration).name,
          &item};
}

Symbol symbol_of(const Variable& variable) {
  return {Sort::Variable, variable.declaration, nullptr, variable.type};
}

std::vector<Symbol> parts_of(const Item& item) {
  std::vector<Symbol> parts;
  if (item.kind != Kind::Data) return parts;
  const auto type_of_field = [&](std::string_view name) {
    for (const DataConstructor& constructor : item.data.constructors) {
      const auto field = std::ranges::find(constructor.fields, name, &DataField::name);
      if (field != constructor.fields.end()) return field->type;
    }
    return Type();
  };
  for (const Term term : view::Data(item.declaration).constructors) {
    const view::Constructor constructor(term);
    parts.push_back({Sort::Constructor, constructor.name, &item});
    for (const Term field : constructor.fields) {
      const Term name = view::Binding(field).name;
      parts.push_back({Sort::Field, name, &item, type_of_field(name.text())});
    }
  }
  return parts;
}

std::vector<Symbol> type_parameters_of(const Item& item) {
  Terms parameters;
  if (item.kind == Kind::Data) parameters = view::Data(item.declaration).parameters;
  if (const Term generics = item.declaration.find(Kind::Generics)) parameters = generics.operands();
  std::vector<Symbol> symbols;
  for (const Term parameter : parameters)
    symbols.push_back({Sort::TypeParameter, view::TypeParameter(parameter).name});
  return symbols;
}

std::optional<Extent> written_extent(Term name) {
  const std::string_view own = name.text().substr(name.text().rfind('.') + 1);
  std::string_view before = name.written();
  if (!before.ends_with(own)) return std::nullopt;
  before.remove_suffix(own.size());
  if (before.ends_with("r#")) before.remove_suffix(2);
  if (!before.empty() && !is_one_of(before.back(), '.', ' ', '\n')) return std::nullopt;
  return Extent{name.span().begin + static_cast<std::uint32_t>(before.size()), name.span().end};
}

Index::Index(ModulePtr checked, const Tree& written) : module(std::move(checked)), tree(&written) {
  const Modules modules = add_use_lines(*this);
  for (const Item* item : module->items_of(written)) {
    const auto visit = [&](Term term) {
      const auto symbol = term.is_atom() ? meaning_of_atom(*module, *item, term) : std::nullopt;
      if (!symbol || !symbol->name) return;
      if (const auto extent = written_extent(term)) occurrences.push_back({*extent, *symbol});
    };
    walk(item->declaration, visit);
    if (item->def) walk(item->def, visit);
  }
  // These come last, so that a variable with a module's name keeps its meaning.
  for (std::size_t at = 0, names = occurrences.size(); at < names; ++at) {
    if (const auto qualifier = qualifier_of(occurrences[at], *written.source(), modules))
      occurrences.push_back(*qualifier);
  }
  // Sugar repeats a name: `x += 1` has two, and a `fn` is a spec and a def.
  std::ranges::stable_sort(occurrences, {}, &Occurrence::extent);
  const auto repeats = std::ranges::unique(occurrences, {}, &Occurrence::extent);
  occurrences.erase(repeats.begin(), repeats.end());
}

Index index_target(Pipeline& pipeline, const Target& target) {
  if (target.linked) return {target.linked, *target.tree};
  const Parser& parser = pipeline.get<Parser>();
  const Subset subset = target.subset.value_or(pipeline.subset());
  const TreePtr tree = parse_mended(parser, target.source, subset);
  if (!tree) return {};
  std::vector<TreePtr> uses;
  for (const SourcePtr& source : target.uses) {
    const auto parsed = std::ranges::find_if(
        target.used_trees, [&](const TreePtr& used) { return used && used->source() == source; });
    TreePtr used =
        parsed != target.used_trees.end() ? *parsed : parse_mended(parser, source, subset);
    if (used) uses.push_back(std::move(used));
  }
  const Checked checked = pipeline.get<Checker>().check(tree, uses);
  const ModulePtr module = checked.module ? checked.module : checked.partial;
  return module ? Index(module, *tree) : Index();
}

}  // namespace b17::lsp
