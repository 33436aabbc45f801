#include "cost/quantities.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/views.hpp"

namespace b17::agent::cost {
namespace {

constexpr std::string_view kElement = "[]";
constexpr std::int64_t kMostShift = 62;

bool starts_with(const Path& path, const Path& prefix) {
  return prefix.size() <= path.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

// Whether a write may change which place this is.
bool reads_an_index(const Node& place, const Path& written) {
  if (place.is_atom()) return false;
  const build::Nodes& parts = place.children();
  return reads_an_index(operand(place), written) ||
         std::any_of(parts.begin() + 2, parts.end(),
                     [&](const Node& index) { return reads(index, written); });
}

// Nothing if its values may differ in size.
std::optional<int> fixed_size(Type type) {
  if (type.is_scalar()) return 1;
  if (type.kind() != TypeKind::Tuple) return std::nullopt;
  int size = 1;
  for (const Type part : type.arguments()) {
    const std::optional<int> of_part = fixed_size(part);
    if (!of_part) return std::nullopt;
    size += *of_part;
  }
  return size;
}

// Fills in the type arguments that make a parameter's type the argument's.
void match_types(Type parameter, Type argument, std::vector<Type>& found) {
  if (parameter.kind() == TypeKind::Parameter) found.at(parameter.parameter_index()) = argument;
  if (parameter.arguments().size() != argument.arguments().size()) return;
  for (std::size_t at = 0; at < parameter.arguments().size(); ++at) {
    match_types(parameter.arguments()[at], argument.arguments()[at], found);
  }
}

// In a callee's contract, its own type parameters stand where the caller's types are now known.
Type result_type_of(const Module& module, const Item& function, const Node& application) {
  std::vector<Type> found(function.data.parameters.size());
  for (const Variable* parameter : function.parameters) {
    const Type given = type_of(module, operand(application, parameter->slot));
    if (given) match_types(parameter->type, given, found);
  }
  if (std::ranges::count(found, Type()) > 0) return module.type_of(application.origin());
  return module.types().substitute(function.result_type, found);
}

Polynomial shifted(const Module& module, const Node& shift) {
  const std::optional<Integer> amount = polynomial_of(module, operand(shift, 1)).number();
  if (!amount || amount->sign() < 0 || *amount > kMostShift) return Polynomial::atom(shift);
  const Node power = build::integer(std::int64_t{1} << amount->to_i64());
  const Kind kind = shift.kind() == Kind::ShiftLeft ? Kind::Multiply : Kind::Divide;
  return polynomial_of(module, build::binary(kind, operand(shift), power));
}

}  // namespace

Path path_of(const Node& place) {
  const Kind kind = place.kind();
  if (kind == Kind::Variable) return {place.spelling()};
  if (!view::is_projection(kind) && kind != Kind::Slice) return {};
  Path path = path_of(operand(place));
  if (path.empty() || kind == Kind::Slice) return path;
  path.emplace_back(kind == Kind::Idx ? kElement : operand(place, 1).spelling());
  return path;
}

const Variable& parameter_for(const Module& module, Term argument) {
  const std::size_t first = view::Call(argument.parent()).callee.index_in_parent() + 1;
  return *module.meaning(argument.parent()).item->parameters.at(argument.index_in_parent() - first);
}

Path path_written(const Module& module, Term write) {
  const Writes writes = describe(write.kind()).writes;
  const Term place = view::Write(write).place;
  Path path = path_of(build::copy(place));
  const bool is_slice =
      writes == Writes::Lent && parameter_for(module, write).type.kind() == TypeKind::Slice;
  if (is_slice || writes == Writes::Element || writes == Writes::Order ||
      writes == Writes::Capacity)
    path.emplace_back(kElement);
  return path;
}

bool reads(const Node& expression, const Path& written) {
  if (expression.kind() == Kind::Old) return false;
  const bool is_length = expression.kind() == Kind::Len;
  const Node& place = is_length ? operand(expression) : expression;
  const Path path = path_of(place);
  if (path.empty()) {
    return !expression.is_atom() &&
           std::ranges::any_of(expression.children(),
                               [&](const Node& part) { return reads(part, written); });
  }
  return starts_with(path, written) || (!is_length && starts_with(written, path)) ||
         reads_an_index(place, written);
}

bool reads_any(const Node& expression, const std::vector<Path>& written) {
  return std::ranges::any_of(written, [&](const Path& path) { return reads(expression, path); });
}

Node rewritten(const Node& node, const std::function<Node(const Node&)>& change) {
  if (Node changed = change(node)) return changed;
  if (node.is_atom()) return node;
  build::Nodes children;
  for (const Node& child : node.children()) children.push_back(rewritten(child, change));
  return Node::list(node.kind(), std::move(children), node.origin());
}

Node substituted(const Node& node, const Node& part, const Node& by) {
  return rewritten(node, [&](const Node& each) {
    return each.kind() == part.kind() && each == part ? by : Node();
  });
}

bool holds(const Node& node, const std::function<bool(const Node&)>& is_wanted) {
  return is_wanted(node) ||
         (!node.is_atom() && std::ranges::any_of(node.children(), [&](const Node& child) {
           return holds(child, is_wanted);
         }));
}

Node name_of(const Variable& variable) {
  return Node::atom(Kind::Variable, std::string(variable.name), variable.declaration);
}

Type type_of(const Module& module, const Node& node) {
  if (node.kind() == Kind::Old) return type_of(module, operand(node));
  if (!node.origin()) return {};
  const Meaning& meaning = module.meaning(node.origin());
  if (const Type whole = node.kind() == Kind::Idx ? type_of(module, operand(node)) : Type()) {
    if (whole.is_sequence()) return whole.element();
  }
  if (node.kind() == Kind::Apply && meaning.item->kind == Kind::GhostFn &&
      meaning.item->is_generic()) {
    return result_type_of(module, *meaning.item, node);
  }
  return meaning.variable != nullptr ? meaning.variable->type : meaning.type;
}

Node ghost_copy(const Module& module, Term term, const build::Substitution& substitute) {
  return build::copy(term, [&](Term each) -> Node {
    if (Node given = substitute ? substitute(each) : Node()) return given;
    if (is_one_of(each.kind(), Kind::Borrow, Kind::Lend, Kind::Clone)) {
      return ghost_copy(module, each[1], substitute);
    }
    if (each.kind() != Kind::Name || each.parent().kind() != Kind::Apply) return {};
    const Item& callee = *module.meaning(each.parent()).item;
    return callee.kind == Kind::Data ? Node()
                                     : build::renamed(each, std::string(callee.written_name));
  });
}

Node instantiated(const Module& module, const Item& item, Term clause, const Instance& instance) {
  return ghost_copy(module, clause, [&](Term each) -> Node {
    if (each.kind() == Kind::Old) {
      return instantiated(module, item, each[1], {instance.on_entry, instance.on_entry, {}});
    }
    if (each.kind() != Kind::Variable) return {};
    const Variable& variable = module.variable(each);
    if (variable.role == Variable::Role::Parameter) return instance.arguments.at(variable.slot);
    const auto result =
        static_cast<std::size_t>(std::ranges::find(item.results, &variable) - item.results.begin());
    if (result < std::min(item.results.size(), instance.results.size())) {
      return instance.results[result];
    }
    // No name of the caller's must be taken for it.
    return build::renamed(each, std::string(variable.name) + '\'');
  });
}

Node unfolded(const Module& module, const Node& application) {
  if (application.kind() != Kind::Apply || !application.origin()) return {};
  const Item& function = *module.meaning(application.origin()).item;
  if (function.kind != Kind::GhostFn || !function.body || function.recursive || function.is_opaque)
    return {};
  const build::Nodes arguments(application.children().begin() + 1, application.children().end());
  return instantiated(module, function, function.body[1], {arguments, arguments, {}});
}

Polynomial polynomial_of(const Module& module, const Node& expression) {
  const Kind kind = expression.kind();
  const auto part = [&](std::size_t at) { return polynomial_of(module, operand(expression, at)); };
  if (kind == Kind::Integer) return Integer::parse(expression.spelling()).value();
  if (kind == Kind::Cast) return part(0);
  if (kind == Kind::Neg) return part(0) * -1;
  if (kind == Kind::Add) return part(0) + part(1);
  if (kind == Kind::Subtract) return part(0) - part(1);
  if (kind == Kind::Multiply) {
    return (Amount(part(0)) * Amount(part(1))).value_or(Polynomial::atom(expression));
  }
  if (kind == Kind::Len) return length_of(module, operand(expression));
  if (kind == Kind::Size) return size_of(module, operand(expression));
  if (kind == Kind::BitLength) return bit_length_of(part(0));
  if (is_one_of(kind, Kind::ShiftLeft, Kind::ShiftRight)) return shifted(module, expression);
  if (kind == Kind::If && part(1).number() && part(1) == part(2)) return part(1);
  if (kind == Kind::Apply && expression.origin()) {
    const Item& function = *module.meaning(expression.origin()).item;
    if (function.constant) return *function.constant;
    // Such as the size of the largest element, which is a number where they are integers.
    const Node body = function.is_generic() ? unfolded(module, expression) : Node();
    if (const auto value = body ? polynomial_of(module, body).number() : std::nullopt)
      return *value;
  }
  return Polynomial::atom(expression);
}

Polynomial length_of(const Module& module, const Node& sequence) {
  const Kind kind = sequence.kind();
  const auto part = [&](const Node& form, std::size_t at) {
    return polynomial_of(module, operand(form, at));
  };
  if (is_one_of(kind, Kind::VecNew, Kind::VecLit, Kind::SeqLit)) {
    return Integer(std::ssize(sequence.children()) - 1);
  }
  if (kind == Kind::Text) return Integer(std::ssize(string_value(sequence.origin()[1])));
  if (kind == Kind::SeqBuild) return part(sequence, 0);
  if (is_one_of(kind, Kind::Repeat, Kind::Take)) return part(sequence, 1);
  if (kind == Kind::Drop) return length_of(module, operand(sequence)) - part(sequence, 1);
  if (kind == Kind::Concat) {
    return length_of(module, operand(sequence)) + length_of(module, operand(sequence, 1));
  }
  if (kind == Kind::SeqOver) {
    const Node& range = operand(sequence);
    return part(range, 1) - part(range, 0) + (range.kind() == Kind::ClosedRange ? 1 : 0);
  }
  if (kind != Kind::Slice) return Polynomial::atom(build::length(sequence));
  const auto is_given = [&](std::size_t at) {
    return operand(sequence, at).kind() != Kind::Wildcard;
  };
  return (is_given(2) ? part(sequence, 2) : length_of(module, operand(sequence))) -
         (is_given(1) ? part(sequence, 1) : 0);
}

Polynomial size_of(const Module& module, const Node& value) {
  const Type type = type_of(module, value);
  if (const auto size = type ? fixed_size(type) : std::nullopt) return *size;
  if (const auto each = type && type.is_sequence() ? fixed_size(type.element()) : std::nullopt) {
    return length_of(module, value) * *each + 1;
  }
  return Polynomial::atom(build::unary(Kind::Size, value));
}

Polynomial bit_length_of(const Polynomial& number) {
  const std::optional<Integer> value = number.number();
  if (!value) return Polynomial::atom(build::unary(Kind::BitLength, number.term()));
  return value->sign() <= 0 ? 0 : static_cast<int>(value->bit_width());
}

Polynomial at_least_zero(const Polynomial& number) {
  if (number == number.constant_term()) return number.positive_part();
  const Polynomial whole = number * number.denominator();
  const Polynomial gain = whole.positive_part();
  const Node is_positive = build::binary(Kind::Greater, gain.term(), (gain - whole).term());
  return Polynomial::atom(build::form(Kind::If, {is_positive, whole.term(), build::integer(0)})) /
         number.denominator();
}

std::optional<Polynomial> clamped_in(const Module& module, const Node& atom) {
  if (atom.kind() != Kind::If) return std::nullopt;
  const Polynomial number = polynomial_of(module, operand(atom, 1));
  return at_least_zero(number) == Polynomial::atom(atom) ? std::optional(number) : std::nullopt;
}

bool is_natural(const Module& module, const Polynomial& polynomial) {
  return polynomial == polynomial.positive_part() &&
         std::ranges::all_of(polynomial.atoms(), [&](const Node& atom) {
           const Type type = type_of(module, atom);
           return is_one_of(atom.kind(), Kind::Len, Kind::Size, Kind::BitLength) ||
                  clamped_in(module, atom) ||
                  (type && type.is_sized_integer() && !type.format().is_signed);
         });
}

}  // namespace b17::agent::cost
