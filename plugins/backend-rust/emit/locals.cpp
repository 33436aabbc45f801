#include "emit/locals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "emit/text.hpp"

namespace b17::backend_rust {

std::string Locals::name(const Variable& variable) const {
  if (layout_.is_frozen()) return identifier(variable.name);
  const bool is_word = std::ranges::all_of(
      variable.name, [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; });
  if (!is_word || variable.name == "_") return fmt::format("_unnamed_{}", variable.slot);
  if (variable.slot >= function_.instance.item->variables.size()) {
    return fmt::format("_{}_{}", variable.name, variable.slot);
  }
  // In Rust a variable would hide a function, and could not have a constant's name.
  const std::string plain = identifier(variable.name);
  return layout_.is_item_name(plain) ? fmt::format("_local_{}", variable.name) : plain;
}

std::string Locals::parameter_name(const Variable& parameter) const {
  const auto loan = std::ranges::find(function_.loans, &parameter, &ir::Loan::entry);
  return name(loan != function_.loans.end() ? *loan->current : parameter);
}

Storage Locals::storage(const Variable& variable) const {
  if (const auto found = storages_.find(&variable); found != storages_.end()) return found->second;
  if (std::ranges::count(function_.loans, &variable, &ir::Loan::current) != 0) {
    return Storage::Mutable;
  }
  const bool is_shared =
      variable.holding == Holding::Borrowed || variable.type.kind() == TypeKind::Slice;
  return is_shared ? Storage::Shared : Storage::Value;
}

bool Locals::may_alias(const Variable& variable) const {
  return variable.role != Variable::Role::Parameter &&
         is_one_of(storage(variable), Storage::Shared, Storage::Table);
}

std::string Locals::fresh(std::string_view stem) {
  return fmt::format("_{}{}", stem, ++fresh_count_);
}

const std::string* Locals::slot_of(const ir::Push& push) const {
  const auto found = slots_.find(&push);
  return found == slots_.end() ? nullptr : &found->second;
}

const std::string* Locals::name_of(const ir::Expr& expr) const {
  const auto found = names_.find(&expr);
  return found == names_.end() ? nullptr : &found->second;
}

}  // namespace b17::backend_rust
