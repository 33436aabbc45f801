#include "resolve/symbols.hpp"

#include <fmt/format.h>

#include "b17/views.hpp"

namespace b17::checker::resolving {

Outline Outline::of(Term written_type) {
  if (!written_type) return {};
  const Kind kind = written_type.kind();
  if (is_one_of(kind, Kind::RefType, Kind::RefMutType)) return of(written_type[1]);
  if (!is_one_of(kind, Kind::VecType, Kind::SliceType, Kind::SeqType)) return {};
  return {true, written_type[1]};
}

Symbols::Symbols(const Names& earlier, const Tree& own) : earlier_(earlier) {
  for (const Term item : view::Module(own.root()).items) {
    if (item.kind() == Kind::Data) {
      const view::Data data(item);
      types_.insert(data.name.text());
      for (const Term each : data.constructors) values_.emplace(each[0].text(), each);
      add_fields(item);
    } else if (!is_one_of(item.kind(), Kind::Def, Kind::Use)) {
      values_.emplace(view::Item(item).name.text(), item);
    }
  }
  for (const Item* type : earlier.open_types()) add_fields(type->declaration);
  walk(own.root(), [&](Term term) {
    if (term.is_atom() && term.text().starts_with('_')) underscored_.insert(term.text());
  });
}

void Symbols::add_fields(Term data) {
  for (const Term constructor : view::Data(data).constructors) {
    for (const Term field : view::Constructor(constructor).fields) {
      const view::Binding binding(field);
      const Outline outline = Outline::of(binding.type);
      const auto [known, added] = fields_.emplace(binding.name.text(), outline);
      if (!added) known->second = {known->second.is_sequence && outline.is_sequence, {}};
    }
  }
}

Term Symbols::value(std::string_view name) const {
  if (const auto own = values_.find(name); own != values_.end()) return own->second;
  const Declared* declared = earlier_.find_value(name);
  if (declared == nullptr || declared->item == nullptr) return {};
  return declared->name.parent();
}

bool Symbols::is_constructor(std::string_view name) const {
  const Term declaration = value(name);
  return declaration && declaration.kind() == Kind::Constructor;
}

bool Symbols::is_constant(std::string_view name) const {
  const Term declaration = value(name);
  return declaration && declaration.kind() == Kind::GhostFn && declaration.head().text() == "const";
}

bool Symbols::is_type(std::string_view name) const {
  return types_.contains(name) || type_parameters_.contains(name) ||
         earlier_.find_type(name) != nullptr;
}

bool Symbols::is_last_resort(std::string_view name) const {
  const Declared* declared = is_own(name) ? nullptr : earlier_.find_value(name);
  return declared != nullptr && declared->is_last_resort;
}

Outline Symbols::outline(Term expression) const {
  const Kind kind = expression.kind();
  if (is_one_of(kind, Kind::VecLit, Kind::Repeat, Kind::SeqOver, Kind::Text, Kind::Concat)) {
    return {.is_sequence = true};
  }
  if (is_one_of(kind, Kind::Borrow, Kind::Lend)) return outline(expression[1]);
  if (kind == Kind::Slice) return {true, outline(expression[1]).element};
  if (kind == Kind::Idx) return Outline::of(outline(expression[1]).element);
  if (kind == Kind::Field) {
    const auto field = fields_.find(expression[2].text());
    return field == fields_.end() ? Outline() : field->second;
  }
  if (!is_one_of(kind, Kind::Variable, Kind::Apply, Kind::Method)) return {};
  if (const Local* local = kind == Kind::Variable ? variable(expression.text()) : nullptr) {
    return local->outline;
  }
  const Term callee = kind == Kind::Variable ? expression : expression[kind == Kind::Apply ? 0 : 2];
  const std::string_view name = callee.text();
  // Such a callee may be another module's.
  if (kind == Kind::Method &&
      (earlier_.may_be_foreign(name) || earlier_.is_imported(expression[1].text())))
    return {};
  const Term declaration = value(name);
  if (!declaration) {
    const bool keeps_type = name == "clone" || name == "old" || name == "replace";
    return keeps_type && expression.size() > 1 ? outline(expression[1]) : Outline();
  }
  if (declaration.kind() == Kind::GhostFn) return Outline::of(view::Signature(declaration).result);
  if (!is_spec(declaration)) return {};
  const Terms results = view::Signature(declaration).result.operands();
  return results.size() == 1 ? Outline::of(view::Binding(results[0]).type) : Outline();
}

Symbols::Scope::~Scope() {
  for (; symbols_.declared_.size() > size_; symbols_.declared_.pop_back()) {
    symbols_.variables_.find(symbols_.declared_.back())->second.pop_back();
  }
}

void Symbols::declare(std::string_view name, const Local& local) {
  variables_[name].push_back(local);
  declared_.push_back(name);
}

const Local* Symbols::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() || found->second.empty() ? nullptr : &found->second.back();
}

void Symbols::enter_item(Terms type_parameters) {
  fresh_count_ = 0;
  type_parameters_ = {};
  for (const Term parameter : type_parameters) {
    type_parameters_.insert(view::TypeParameter(parameter).name.text());
  }
}

std::string Symbols::fresh(std::string_view stem) {
  for (;;) {
    std::string name = fmt::format("_{}{}", stem, ++fresh_count_);
    if (!underscored_.contains(name)) return name;
  }
}

Term receiver_type(Term declaration) {
  if (!declaration || declaration.kind() == Kind::Constructor) return {};
  const Terms parameters = view::Signature(declaration).parameters;
  return parameters.empty() ? Term() : view::Binding(parameters[0]).type;
}

}  // namespace b17::checker::resolving
