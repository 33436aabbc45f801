#include "types/type_rules.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace b17::checker {
namespace {

bool both_sequences(Type left, Type right) { return left.is_sequence() && right.is_sequence(); }

bool is_invariant(Type type) {
  return type.kind() == TypeKind::Vec || type.kind() == TypeKind::Slice;
}

template <typename Memo, typename Compute>
Type memoized(Memo& memo, const typename Memo::key_type& key, Compute compute) {
  if (const auto known = memo.find(key); known != memo.end()) return known->second;
  const Type answer = compute();
  memo.emplace(key, answer);
  return answer;
}

}  // namespace

bool same_form(Type left, Type right) {
  if (left.kind() != right.kind()) return false;
  if (left.kind() == TypeKind::Data) return &left.data() == &right.data();
  if (left.arguments().empty()) return left == right;
  return left.arguments().size() == right.arguments().size();
}

bool holds_all(Type wide, Type narrow) {
  if (!wide.is_integer() || !narrow.is_integer()) return false;
  if (wide.kind() == TypeKind::Int) return true;
  return narrow.is_sized_integer() && wide.format().holds(narrow.format());
}

std::size_t TypeRules::MemoKeyHash::operator()(const MemoKey& key) const {
  const std::hash<Type> hash;
  return (hash(key.first) * 31) + hash(key.second) + static_cast<std::size_t>(key.mode);
}

TypeRules::TypeRules(const TypeTable& table, TypeFacts& facts)
    : table_(table),
      facts_(facts),
      boolean_(table.make(TypeKind::Bool)),
      i64_(table.make(TypeKind::I64)),
      int_(table.make(TypeKind::Int)),
      open_(table.make(TypeKind::Open)),
      invalid_(table.make(TypeKind::Invalid)) {}

Type TypeRules::make(TypeKind kind, std::vector<Type> arguments) const {
  if (std::ranges::any_of(arguments, is_invalid)) return invalid_;
  return table_.make(kind, std::move(arguments));
}

Type TypeRules::instance(const DataType& data, std::vector<Type> arguments) const {
  if (std::ranges::any_of(arguments, is_invalid)) return invalid_;
  return table_.instance(data, std::move(arguments));
}

Type TypeRules::substitute(Type type, const std::vector<Type>& arguments) const {
  if (type.kind() == TypeKind::Parameter) return arguments[type.parameter_index()];
  if (arguments.empty() || type.arguments().empty()) return type;
  std::vector<Type> parts = type.arguments();
  for (Type& part : parts) part = substitute(part, arguments);
  return rebuild(type, std::move(parts));
}

Type TypeRules::rebuild(Type model, std::vector<Type> arguments) const {
  if (model.kind() == TypeKind::Data) return instance(model.data(), std::move(arguments));
  return make(model.kind(), std::move(arguments));
}

bool TypeRules::fits(Type type, Type wanted, Mode mode) {
  if (type == wanted || is_open(type) || is_open(wanted)) return true;
  if (is_invalid(type) || is_invalid(wanted)) return true;
  const bool widens = mode == Mode::Ghost;
  if (type.is_integer()) return widens && holds_all(wanted, type);
  const bool becomes_seq = widens && type.is_sequence() && wanted.kind() == TypeKind::Seq;
  if (!becomes_seq && !same_form(type, wanted)) return false;

  const Mode inner = is_invariant(wanted) ? Mode::Runtime : mode;
  return static_cast<bool>(memoized(fitting_, {type, wanted, mode}, [&] {
    for (std::size_t i = 0; i < type.arguments().size(); ++i) {
      if (!fits(type.arguments()[i], wanted.arguments()[i], inner)) return Type();
    }
    return type;
  }));
}

bool TypeRules::has_shape_of(Type type, Type wanted) {
  if (type == wanted || (type.is_integer() && wanted.is_integer())) return true;
  if (!same_form(type, wanted) && !both_sequences(type, wanted)) return false;
  return static_cast<bool>(memoized(shaped_, {type, wanted}, [&] {
    for (std::size_t i = 0; i < type.arguments().size(); ++i) {
      if (!has_shape_of(type.arguments()[i], wanted.arguments()[i])) return Type();
    }
    return type;
  }));
}

Type TypeRules::join(Type left, Type right, Mode mode) {
  if (left == right || is_open(right) || is_invalid(left)) return left;
  if (is_open(left) || is_invalid(right)) return right;
  if (left.is_integer() && right.is_integer()) {
    if (mode == Mode::Runtime) return {};
    if (holds_all(left, right)) return left;
    return holds_all(right, left) ? right : int_;
  }
  return memoized(joins_, {left, right, mode}, [&] {
    const Type joined = join_forms(left, right, is_invariant(left) ? Mode::Runtime : mode);
    if (joined || mode == Mode::Runtime || !both_sequences(left, right)) return joined;
    const Type element = join(left.element(), right.element(), mode);
    return element ? make(TypeKind::Seq, {element}) : Type();
  });
}

Type TypeRules::join_forms(Type left, Type right, Mode mode) {
  if (!same_form(left, right)) return {};
  std::vector<Type> parts = left.arguments();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = join(parts[i], right.arguments()[i], mode);
    if (!parts[i]) return {};
  }
  return rebuild(left, std::move(parts));
}

Type TypeRules::fill(Type type, Type target) {
  if (is_open(type)) return target;
  if (!facts_.has_open(type)) return type;
  if (!same_form(type, target) && !both_sequences(type, target)) return type;
  return memoized(filled_, {type, target}, [&] { return fill_parts(type, target); });
}

Type TypeRules::fill_parts(Type type, Type target) {
  std::vector<Type> parts = type.arguments();
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = fill(parts[i], target.arguments()[i]);
  if (type.kind() == TypeKind::Vec) {
    // An empty vector may meet a seq of anything, but no vector holds a ghost type.
    if (parts.front() == int_) return make(TypeKind::Vec, {i64_});
    if (!facts_.is_runtime(parts.front())) return make(TypeKind::Seq, std::move(parts));
  }
  return rebuild(type, std::move(parts));
}

Type TypeRules::close(Type type, Mode mode) {
  if (is_open(type)) return integer(mode);
  if (!facts_.has_open(type)) return type;
  return memoized(closed_, {type, {}, mode}, [&] {
    std::vector<Type> parts = type.arguments();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = close(parts[i], facts_.placement_of(type, i, {}).in_vector ? Mode::Runtime : mode);
    }
    return rebuild(type, std::move(parts));
  });
}

void TypeRules::infer_arguments(Type declared, Type actual, std::vector<Type>& arguments,
                                Mode mode) {
  if (declared.kind() == TypeKind::Parameter) {
    Type& argument = arguments[declared.parameter_index()];
    if (const Type joined = join(argument, actual, mode)) argument = joined;
    return;
  }
  const bool failed = is_invalid(actual);
  if (!failed && !same_form(declared, actual) && !both_sequences(declared, actual)) return;
  for (std::size_t i = 0; i < declared.arguments().size(); ++i) {
    infer_arguments(declared.arguments()[i], failed ? actual : actual.arguments()[i], arguments,
                    mode);
  }
}

}  // namespace b17::checker
