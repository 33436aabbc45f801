#include "translation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>

#include "b17/errors.hpp"
#include "context.hpp"

namespace b17::smt_z3 {
namespace {

using smt::index;
using smt::Op;

// What Z3's SMT-LIB parser gives. With the C API's usual 0, nothing damps a matching loop.
constexpr unsigned kQuantifierWeight = 1;

template <typename Range>
unsigned size_of(const Range& range) {
  return static_cast<unsigned>(range.size());
}

}  // namespace

Translation::Translation(Z3_context context, const smt::Formulas& formulas)
    : context_(context),
      formulas_(formulas),
      sorts_(formulas.sorts().size()),
      functions_(formulas.functions().size()),
      terms_(formulas.size()) {
  for (const std::vector<smt::SortId>& group : smt::declaration_order(formulas)) {
    if (formulas.sort(group.front()).kind == smt::SortKind::Datatype) declare_datatypes(group);
  }
}

Z3_ast Translation::operator[](smt::Expr expr) {
  for (; translated_ <= index(expr); ++translated_) {
    if (terms_[translated_] != nullptr) continue;
    terms_[translated_] = translate(static_cast<smt::Expr>(translated_));
  }
  return terms_[index(expr)];
}

void Translation::define(const ArrayDefinition& definition) {
  definitions_.emplace(definition.function, definition);
}

// Out of turn, since an axiom comes after the facts that use it.
void Translation::translate_within(smt::Expr root) {
  std::set<smt::Expr> parts;
  for (smt::Exprs pending{root}; !pending.empty();) {
    const smt::Expr part = pending.back();
    pending.pop_back();
    if (terms_[index(part)] != nullptr || !parts.insert(part).second) continue;
    pending.insert(pending.end(), formulas_.operands(part).begin(), formulas_.operands(part).end());
  }
  for (const smt::Expr part : parts) terms_[index(part)] = translate(part);
}

// Null unless the function has a definition.
Z3_ast Translation::lambda_for(smt::Expr application) {
  // It is taken out meanwhile, so that a definition that mentions itself would come to an end.
  auto held = definitions_.extract(static_cast<smt::FunctionId>(formulas_.node(application).first));
  if (held.empty()) return nullptr;
  const ArrayDefinition definition = held.mapped();
  translate_within(definition.key);
  translate_within(definition.entry);
  definitions_.insert(std::move(held));

  Z3_ast entry = terms_[index(definition.entry)];
  if (formulas_.node(definition.entry).ground) {
    return Z3_mk_const_array(context_, sort(formulas_.sort_of(definition.key)), entry);
  }
  std::vector<Z3_ast> parameters;
  std::vector<Z3_ast> arguments;
  for (std::size_t at = 0; at < definition.parameters.size(); ++at) {
    translate_within(definition.parameters[at]);
    parameters.push_back(terms_[index(definition.parameters[at])]);
    arguments.push_back(terms_[index(formulas_.operands(application)[at])]);
  }
  // The key is abstracted first, so it can't capture a variable in an argument.
  Z3_app key = Z3_to_app(context_, terms_[index(definition.key)]);
  return Z3_substitute(context_, Z3_mk_lambda_const(context_, 1, &key, entry), size_of(parameters),
                       parameters.data(), arguments.data());
}

Z3_symbol Translation::symbol(char prefix, std::size_t number) const {
  return Z3_mk_string_symbol(context_, (prefix + std::to_string(number)).c_str());
}

Z3_sort Translation::sort(smt::SortId id) {
  Z3_sort& known = sorts_[index(id)];
  if (known != nullptr) return known;
  const smt::Sort& wanted = formulas_.sort(id);
  switch (wanted.kind) {
    case smt::SortKind::Bool:
      return known = Z3_mk_bool_sort(context_);
    case smt::SortKind::Int:
      return known = Z3_mk_int_sort(context_);
    case smt::SortKind::Opaque:
      return known = Z3_mk_uninterpreted_sort(context_, symbol('S', index(id)));
    case smt::SortKind::Array: {
      Z3_sort key = sort(wanted.arguments[0]);
      return known = Z3_mk_array_sort(context_, key, sort(wanted.arguments[1]));
    }
    case smt::SortKind::BitVector:
      return known = Z3_mk_bv_sort(context_, wanted.width);
    case smt::SortKind::Datatype:
      break;
  }
  throw Fault("a datatype mentions itself inside an array");
}

void Translation::declare_datatypes(const std::vector<smt::SortId>& group) {
  std::vector<Z3_constructor> constructors;
  const auto add_constructor = [&](const std::string& name,
                                   const std::vector<smt::SortId>& fields) {
    std::vector<Z3_symbol> names;
    std::vector<Z3_sort> sorts;  // null for a member of the group, which goes by its position
    std::vector<unsigned> positions;
    for (const smt::SortId field : fields) {
      const auto member = std::ranges::find(group, field);
      const std::string selector = fmt::format("{}_{}", name, names.size());
      names.push_back(Z3_mk_string_symbol(context_, selector.c_str()));
      sorts.push_back(member == group.end() ? sort(field) : nullptr);
      positions.push_back(static_cast<unsigned>(member - group.begin()));
    }
    Z3_symbol tester = Z3_mk_string_symbol(context_, ("is_" + name).c_str());
    constructors.push_back(Z3_mk_constructor(context_, Z3_mk_string_symbol(context_, name.c_str()),
                                             tester, size_of(fields), names.data(), sorts.data(),
                                             positions.data()));
  };

  std::vector<Z3_symbol> names;
  std::vector<Z3_constructor_list> lists;
  for (const smt::SortId id : group) {
    const std::size_t first = constructors.size();
    for (const std::vector<smt::SortId>& fields : formulas_.sort(id).constructors) {
      add_constructor(fmt::format("c{}_{}", index(id), constructors.size() - first), fields);
    }
    names.push_back(symbol('S', index(id)));
    lists.push_back(Z3_mk_constructor_list(context_, size_of(formulas_.sort(id).constructors),
                                           constructors.data() + first));
  }
  std::vector<Z3_sort> made(group.size());
  Z3_mk_datatypes(context_, size_of(group), names.data(), made.data(), lists.data());
  for (std::size_t at = 0; at < group.size(); ++at) sorts_[index(group[at])] = made[at];
  for (Z3_constructor_list list : lists) Z3_del_constructor_list(context_, list);
  for (Z3_constructor constructor : constructors) Z3_del_constructor(context_, constructor);
}

Z3_func_decl Translation::function(std::size_t number) {
  Z3_func_decl& known = functions_[number];
  if (known != nullptr) return known;
  const smt::Function& wanted = formulas_.functions()[number];
  std::vector<Z3_sort> domain;
  domain.reserve(wanted.parameters.size());
  for (const smt::SortId parameter : wanted.parameters) domain.push_back(sort(parameter));
  return known = Z3_mk_func_decl(context_, symbol('f', number), size_of(domain), domain.data(),
                                 sort(wanted.result));
}

Z3_ast Translation::translate(smt::Expr expr) {
  const smt::Node& node = formulas_.node(expr);
  if (node.op == Op::Apply && !definitions_.empty()) {
    if (Z3_ast lambda = lambda_for(expr)) return lambda;
  }
  operands_.clear();
  for (const smt::Expr operand : formulas_.operands(expr)) {
    operands_.push_back(terms_[index(operand)]);
  }
  const Z3_ast* operands = operands_.data();
  const unsigned count = size_of(operands_);
  switch (node.op) {
    case Op::True:
      return Z3_mk_true(context_);
    case Op::False:
      return Z3_mk_false(context_);
    case Op::Number: {
      const Integer& value = formulas_.number_of(expr);
      return value.fits_i64() ? Z3_mk_int64(context_, value.to_i64(), sort(smt::kInt))
                              : Z3_mk_numeral(context_, value.str().c_str(), sort(smt::kInt));
    }
    case Op::Bound:
      // A constant until the innermost quantifier that names it abstracts it.
      return Z3_mk_const(context_, symbol('b', node.first), sort(node.sort));
    case Op::Apply:
      return Z3_mk_app(context_, function(node.first), count, operands);
    case Op::Not:
      return Z3_mk_not(context_, operands[0]);
    case Op::And:
      return Z3_mk_and(context_, count, operands);
    case Op::Or:
      return Z3_mk_or(context_, count, operands);
    case Op::Implies:
      return Z3_mk_implies(context_, operands[0], operands[1]);
    case Op::Ite:
      return Z3_mk_ite(context_, operands[0], operands[1], operands[2]);
    case Op::Equal:
      return Z3_mk_eq(context_, operands[0], operands[1]);
    case Op::Less:
      return Z3_mk_lt(context_, operands[0], operands[1]);
    case Op::LessEqual:
      return Z3_mk_le(context_, operands[0], operands[1]);
    case Op::Add:
      return Z3_mk_add(context_, count, operands);
    case Op::Subtract:
      return Z3_mk_sub(context_, count, operands);
    case Op::Multiply:
      return Z3_mk_mul(context_, count, operands);
    case Op::Negate:
      return Z3_mk_unary_minus(context_, operands[0]);
    case Op::Div:
      return Z3_mk_div(context_, operands[0], operands[1]);
    case Op::Mod:
      return Z3_mk_mod(context_, operands[0], operands[1]);
    case Op::Select:
      return Z3_mk_select(context_, operands[0], operands[1]);
    case Op::Store:
      return Z3_mk_store(context_, operands[0], operands[1], operands[2]);
    case Op::Construct:
    case Op::Test:
    case Op::Project:
      return datatype_operation(expr);
    case Op::Trigger:
      // A lambda can't be one, and is in none but those of the axiom that it replaces.
      if (!std::ranges::all_of(operands_, [&](Z3_ast part) { return Z3_is_app(context_, part); }))
        return nullptr;
      return Z3_pattern_to_ast(context_, Z3_mk_pattern(context_, count, operands));
    case Op::Forall:
    case Op::Exists:
      return quantify(expr);
    case Op::BitVector:
      return bit_vector_operation(expr);
  }
  throw Fault("a query holds an unknown operation");
}

Z3_ast Translation::datatype_operation(smt::Expr expr) {
  const smt::Node& node = formulas_.node(expr);
  Z3_func_decl operation = nullptr;
  if (node.op == Op::Construct) {
    operation = Z3_get_datatype_sort_constructor(context_, sort(node.sort), node.first);
  } else {
    Z3_sort subject = sort(formulas_.sort_of(formulas_.operands(expr).front()));
    operation = node.op == Op::Test ? Z3_get_datatype_sort_recognizer(context_, subject, node.first)
                                    : Z3_get_datatype_sort_constructor_accessor(
                                          context_, subject, node.first, node.second);
  }
  return Z3_mk_app(context_, operation, size_of(operands_), operands_.data());
}

Z3_ast Translation::quantify(smt::Expr expr) {
  const smt::Quantifier parts = formulas_.quantifier(expr);
  std::vector<Z3_app> variables;
  for (const smt::Expr variable : parts.variables) {
    variables.push_back(Z3_to_app(context_, terms_[index(variable)]));
  }
  std::vector<Z3_pattern> patterns;
  for (const smt::Expr trigger : parts.triggers) {
    if (Z3_ast pattern = terms_[index(trigger)])
      patterns.push_back(reinterpret_cast<Z3_pattern>(pattern));
  }
  // Z3 shares quantifiers that differ only in a numeric id, and names them by it in its profile.
  Z3_symbol id = Z3_mk_int_symbol(context_, static_cast<int>(expr));
  const auto make = [&](unsigned pattern_count) {
    return Z3_mk_quantifier_const_ex(context_, formulas_.op(expr) == Op::Forall, kQuantifierWeight,
                                     id, nullptr, size_of(variables), variables.data(),
                                     pattern_count, patterns.data(), 0, nullptr,
                                     terms_[index(parts.body)]);
  };
  try {
    return make(size_of(patterns));
  } catch (const Z3Error&) {
    // A trigger is only a hint: like Z3's parser, do without one that it can't use.
    return make(0);
  }
}

}  // namespace b17::smt_z3
