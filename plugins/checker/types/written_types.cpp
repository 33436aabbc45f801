#include "types/written_types.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "resolve/resolver.hpp"
#include "types/type_parameters.hpp"

namespace b17::checker {
namespace {

void report_misplaced_slice(Context& context, Term written) {
  context.reporter.error(written, kMisplacedSlice,
                         "a slice can only be the whole type of a spec's parameter",
                         "write `(vec T)` here, or `(seq T)` in ghost code");
}

class TypeReader {
 public:
  TypeReader(Context& context, const DataType* owner) : context_(context), owner_(owner) {}

  Type read(Term written) {
    const Type type = read_form(written);
    context_.module.annotate(written).type = type;
    return type;
  }

  Type read_part(Term written) {
    const Type type = read(written);
    if (type.kind() != TypeKind::Slice || !may_use(written, Feature::Nesting)) return type;
    report_misplaced_slice(context_, written);
    return context_.rules.invalid();
  }

 private:
  Type read_form(Term written) {
    if (may_use(written, Feature::Borrows) && refuses(written)) return context_.rules.invalid();
    if (written.kind() == Kind::RefType) return read(view::Unary(written).operand);
    std::vector<Type> arguments;
    for (const Term part : written.operands()) arguments.push_back(read_part(part));
    if (!may_use(written, Feature::Nesting) && !arguments.empty() &&
        !is_flat_element(context_, whole(written), arguments.front())) {
      return context_.rules.invalid();
    }
    const Type type = build(written, std::move(arguments));
    const bool judged_later = reads_data();
    if (judged_later || holds_no_ghost_in_vector(context_, whole(written), type)) return type;
    return context_.rules.invalid();
  }

  bool reads_data() const { return owner_ != nullptr && owner_->declaration.kind() == Kind::Data; }

  // In B17-2, whoever allows a borrow or a `_` has taken it off before it asks for a type.
  bool refuses(Term written) {
    if (written.kind() == Kind::InferredType) {
      context_.reporter.error(written, kWrongType, "this type can't be inferred",
                              "write it out, or leave out the whole type of a variable");
    } else if (is_one_of(written.kind(), Kind::RefType, Kind::RefMutType, Kind::SliceType)) {
      context_.reporter.error(
          written, kMisplacedSlice, "a borrow can only be the whole type of a parameter",
          "it is never stored or returned: use the owned type, such as a `vec`, or keep an index");
    } else {
      return written.is_atom() && written.text() == kReported;
    }
    return true;
  }

  Type build(Term written, std::vector<Type> arguments) {
    const auto make = [&](TypeKind kind) {
      return context_.rules.make(kind, std::move(arguments));
    };
    switch (as_type(written.kind())) {
      using enum WrittenTypeKind;
      case BoolType:
        return make(TypeKind::Bool);
      case I64Type:
        return make(TypeKind::I64);
      case IntType:
        return make(TypeKind::Int);
      case VecType:
        return make(TypeKind::Vec);
      case SliceType:
        return make(TypeKind::Slice);
      case SeqType:
        return make(TypeKind::Seq);
      case MultisetType:
        return make(TypeKind::Multiset);
      case IsetType:
        return make(TypeKind::Iset);
      case MapType:
        return make(TypeKind::Map);
      case TupleType:
        return make(TypeKind::Tuple);
      case NamedType:
      case AppliedType:
        return read_named(written, std::move(arguments));
      case RefType:
      case RefMutType:
      case InferredType:
        break;  // `read_form` has dealt with these
    }
    throw Fault(fmt::format("{} builds no type of its own", node_id(written)));
  }

  // A slice is reported with the `ref` around it.
  static Term whole(Term written) {
    return written.kind() == Kind::SliceType ? written.parent() : written;
  }

  Type read_named(Term written, std::vector<Type> arguments) {
    const Term name = written.is_atom() ? written : written.head();
    if (const Type parameter = find_parameter(name)) {
      return takes(written, name, 0) ? parameter : context_.rules.invalid();
    }
    const Declared* declared = context_.names.find_type(name.text());
    const auto format = IntegerFormat::parse(name.text());
    if ((declared == nullptr || declared->is_last_resort) && format &&
        may_use(name, Feature::Bits)) {
      return takes(written, name, 0) ? context_.types.integer(*format) : context_.rules.invalid();
    }
    if (declared == nullptr) report_unknown(name);
    if (declared == nullptr || declared->clashes || !context_.names.can_see(*declared, name)) {
      return context_.rules.invalid();
    }

    const DataType& data = declared->item->data;
    context_.module.annotate(written).item = declared->item;
    if (!takes(written, name, data.parameters.size())) return context_.rules.invalid();
    const Type type = context_.rules.instance(data, std::move(arguments));
    if (&data != owner_ || passes_own_parameters(type, data)) return type;
    context_.reporter.error(
        written, kWrongType,
        fmt::format("{} may mention itself only with its own parameters, in order", quoted(name)),
        "repeat the declaration's parameters here");
    return context_.rules.invalid();
  }

  Type find_parameter(Term name) const {
    if (owner_ == nullptr) return {};
    const auto& indices = context_.facts.of(*owner_).parameter_indices;
    const auto index = indices.find(name.text());
    if (index == indices.end()) return {};
    // A parameter with a forbidden name has been reported, and its uses go unchecked.
    if (is_forbidden_parameter(name, *owner_)) return context_.rules.invalid();
    return context_.types.parameter(*owner_, index->second);
  }

  bool takes(Term written, Term name, std::size_t count) {
    if (written.operands().size() == count) return true;
    context_.reporter.wrong_count(
        written, fmt::format("{} takes {}", quoted(name), count_of(count, "type argument")),
        written.operands().size(),
        count == 0 ? fmt::format("write {} alone", quoted(name))
                   : fmt::format("write `{}` with a type for each parameter",
                                 spelt(name, fmt::format("{}<...>", name.text()),
                                       fmt::format("({} ...)", name.text()))));
    return false;
  }

  void report_unknown(Term name) {
    if (context_.names.explain_unknown(Sort::Type, name)) return;
    context_.reporter.unknown_name(
        name, kBadName, fmt::format("there is no type {}", quoted(name)),
        may_use(name, Feature::Bits)
            ? "declare it with `data` or as a type parameter, or use `bool`, `u8` to `u64`, `i8` "
              "to `i64` or (in ghost code) `int`"
            : "declare it with `data`, or use `bool`, `i64` or (in ghost code) `int`",
        [&] {
          NameList names = context_.names.type_names();
          if (owner_ != nullptr) {
            names.insert(names.end(), owner_->parameters.begin(), owner_->parameters.end());
          }
          return names;
        });
  }

  Context& context_;
  const DataType* owner_;  // the declaration that is being read, if any
};

void report_ghost_type(Context& context, Term written, Type type) {
  Diagnostic& diagnostic = context.reporter.error(
      written, kGhostOnly,
      fmt::format("{} is a ghost type, and has no value at run time", context.facts.quoted(type)),
      fmt::format("use `i64` for `int` and `vec` for `seq`, or keep the value in a `{}`",
                  spelt(written, "ghost let", "ghost-let")));
  if (type.kind() == TypeKind::Int) diagnostic.suggestions.push_back(replacing(written, "i64"));
  if (written.kind() == Kind::MapType && is_infix(written)) {
    diagnostic.help = "a map that exists at run time is `map.Map<K, V>`, after `use std.map;`";
    diagnostic.suggestions.push_back(replacing(written.head(), "map.Map"));
  }
  const Term statement = written.parent();
  if (is_one_of(statement.kind(), Kind::Let, Kind::LetMut) && !is_infix(written)) {
    diagnostic.suggestions.push_back(
        replacing(statement.head(), fmt::format("ghost-{}", statement.head().text())));
  }
}

void report_inexact_type(Context& context, Term written, Type type) {
  Diagnostic& diagnostic = context.reporter.error(
      written, kWrongType,
      fmt::format("a binder needs an exact type, which {} is not", context.facts.quoted(type)),
      "use `int` for `i64` and `seq` for `vec`; a multiset, a map or a data type that is "
      "recursive through a seq can't be bound");
  if (type.kind() == TypeKind::I64) diagnostic.suggestions.push_back(replacing(written, "int"));
}

bool is_well_formed_at(Context& context, Term written, const DataType& owner, Placement placement) {
  const Type type = context.module.type_of(written);
  if (type.kind() == TypeKind::Data && context.facts.in_one_group(type.data(), owner) &&
      placement.in_unordered) {
    context.reporter.error(
        written, kWrongType,
        fmt::format("`{}` can't mention itself inside an iset, a map or a multiset", owner.name),
        "hold the recursive parts in a `vec` or a `seq`");
    return false;
  }
  bool well_formed = true;
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    const Placement inner = context.facts.placement_of(type, i, placement);
    well_formed = is_well_formed_at(context, written.operands()[i], owner, inner) && well_formed;
  }
  return well_formed && holds_no_ghost_in_vector(context, written, type);
}

}  // namespace

Type resolve_type(Context& context, Term written, TypeUse use, const DataType* generic) {
  const Type type = TypeReader(context, generic).read(written);
  const bool at_run_time = use == TypeUse::SpecParameter || use == TypeUse::Runtime;
  if (type.kind() == TypeKind::Slice && use != TypeUse::SpecParameter) {
    report_misplaced_slice(context, written);
  } else if (at_run_time && !context.facts.is_runtime(type)) {
    report_ghost_type(context, written, type);
  } else if (use == TypeUse::Binder && !context.facts.is_exact(type)) {
    report_inexact_type(context, written, type);
  } else {
    return type;
  }
  return context.rules.invalid();
}

Type resolve_field_type(Context& context, Term written, const DataType& owner) {
  return TypeReader(context, &owner).read_part(written);
}

bool field_type_is_well_formed(Context& context, Term written, const DataType& owner) {
  return is_well_formed_at(context, written, owner, {.held = true});
}

bool holds_no_ghost_in_vector(Context& context, Term at, Type type) {
  const Type ghost = context.facts.ghost_in_vector(type);
  if (!ghost) return true;
  Diagnostic& diagnostic = context.reporter.error(
      at, kWrongType,
      fmt::format("{} puts the ghost type {} in a vector", context.facts.quoted(type),
                  context.facts.quoted(ghost)),
      "a vector holds runtime types only: use `i64` for `int`, or use a `seq`");
  if (at.kind() == Kind::VecType && at.back().kind() == Kind::IntType &&
      may_use(at, Feature::Inference)) {
    diagnostic.suggestions.push_back(replacing(at.back(), "i64"));
  }
  return false;
}

bool is_flat_element(Context& context, Term at, Type element) {
  if (element.arguments().empty()) return true;
  context.reporter.error(
      at, kWrongType,
      fmt::format("in B17-0 a collection can't hold {}", context.facts.quoted(element)),
      "elements are `bool`, `i64` or `int`; nested collections need `--subset 1`");
  return false;
}

}  // namespace b17::checker
