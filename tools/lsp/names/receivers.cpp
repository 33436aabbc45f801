#include "names/receivers.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string>

#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::lsp {
namespace {

std::string_view take_name(std::string_view& text) {
  std::size_t start = text.size();
  while (start > 0 && (std::isalnum(static_cast<unsigned char>(text[start - 1])) != 0 ||
                       text[start - 1] == '_')) {
    --start;
  }
  const std::string_view name = text.substr(start);
  text = text.substr(0, start);
  if (text.ends_with("r#")) text.remove_suffix(2);
  return name;
}

bool take_dot(std::string_view& text) {
  if (!text.ends_with('.') || text.ends_with("..")) return false;
  text = trim(text.substr(0, text.size() - 1));
  return true;
}

// Gives what stands between the closing bracket at the end and its partner.
std::string_view take_brackets(std::string_view& text) {
  std::size_t start = text.size();
  for (int depth = 0; start > 0;) {
    const char c = text[--start];
    if (is_one_of(c, ')', ']')) ++depth;
    if (is_one_of(c, '(', '[') && --depth == 0) break;
  }
  const std::string_view inside = text.substr(start + 1, text.size() - start - 2);
  text = text.substr(0, start);
  return inside;
}

Type type_among(const std::vector<Symbol>& symbols, std::string_view name) {
  const auto found =
      std::ranges::find_if(symbols, [&](const Symbol& each) { return each.name.text() == name; });
  return found == symbols.end() ? Type() : found->type;
}

class Reader {
 public:
  Reader(const Module& module, const std::vector<Symbol>& variables)
      : module_(module), variables_(variables) {}

  Type operand(std::string_view text) const {
    if (text.ends_with(']')) return element(text);
    if (text.ends_with(')')) return call(text);
    const std::string_view name = take_name(text);
    if (name.empty()) return {};
    if (take_dot(text)) return part(operand(text), name);
    const Type variable = type_among(variables_, name);
    return variable ? variable : result_of(module_.find(name));
  }

 private:
  Type part(Type whole, std::string_view name) const {
    if (!whole || whole.kind() != TypeKind::Tuple)
      return type_among(fields_of(module_, whole), name);
    const auto index = whole_number(name, 0, std::ssize(whole.arguments()) - 1);
    return index ? whole.arguments()[static_cast<std::size_t>(*index)] : Type();
  }

  Type element(std::string_view text) const {
    const std::string_view index = take_brackets(text);
    const Type whole = operand(text);
    if (!whole || (!whole.is_sequence() && whole.kind() != TypeKind::Map)) return {};
    const auto has = [&](std::string_view sign) {
      return index.find(sign) != std::string_view::npos;
    };
    return has("..") || has(":=") ? whole : whole.arguments().back();
  }

  Type call(std::string_view text) const {
    const std::string_view arguments = trim(take_brackets(text));
    const std::string_view name = take_name(text);
    if (name.empty() && arguments.find(',') != std::string_view::npos) return {};
    if (name.empty() || name == "old") return operand(arguments);
    if (!take_dot(text)) return result_of(module_.find(name));
    const Type receiver = operand(text);
    if (receiver && name == "clone") return receiver;
    if (receiver && receiver.is_sequence() && name == "pop") return receiver.element();
    // What stands before the dot is a module, or a value whose type's module may have the method.
    std::string qualifier = std::string(take_name(text)) + '.';
    if (receiver && receiver.kind() == TypeKind::Data)
      qualifier = module_.item_of(receiver.data()).qualifier();
    const Item* callee = module_.find(qualifier.append(name));
    return result_of(callee != nullptr ? callee : module_.find(name));
  }

  static Type result_of(const Item* function) {
    if (function == nullptr) return {};
    return function->results.size() == 1 ? function->results.front()->type : function->result_type;
  }

  const Module& module_;
  const std::vector<Symbol>& variables_;
};

}  // namespace

std::vector<Symbol> fields_of(const Module& module, Type type) {
  if (!type || type.kind() != TypeKind::Data) return {};
  const Item& item = module.item_of(type.data());
  std::vector<Symbol> fields = shows_parts(item) ? parts_of(item) : std::vector<Symbol>();
  std::erase_if(fields, [](const Symbol& part) { return part.sort != Symbol::Sort::Field; });
  if (type.arguments().size() != item.data.parameters.size()) return fields;
  for (Symbol& field : fields) {
    if (field.type) field.type = module.types().substitute(field.type, type.arguments());
  }
  return fields;
}

Type type_at_end(const Module& module, const std::vector<Symbol>& variables,
                 std::string_view text) {
  // This bounds the depth of the recursion.
  constexpr std::size_t kLongestOperand = 500;
  text.remove_prefix(text.size() - std::min(text.size(), kLongestOperand));
  const Type type = Reader(module, variables).operand(trim(text));
  const bool is_vague =
      !type || is_one_of(type.kind(), TypeKind::Open, TypeKind::Invalid, TypeKind::Parameter);
  return is_vague ? Type() : type;
}

}  // namespace b17::lsp
