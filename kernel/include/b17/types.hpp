// Types of a checked module. They are interned, so equal types are the same handle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/support/integer.hpp"
#include "b17/terms.hpp"

namespace b17 {

enum class TypeKind : std::uint8_t {
  Bool,
  I64,
  Int,
  Vec,
  Slice,  // `&[T]` or `&mut [T]`. Any other borrow has the type that it borrows
  Seq,
  Multiset,
  Iset,
  Map,
  Tuple,
  Data,
  Parameter,  // of a data declaration or a generic item
  Open,       // for checkers: not fixed yet. A checked module holds none
  Invalid,    // for checkers: already reported. A checked module holds none
  Sized,      // any sized integer but i64, which the frozen subsets know by its own kind
};

B17_FORBID_ORDER(TypeKind)

struct DataType;

// How a sized integer is held: in two's complement, if it is signed.
struct IntegerFormat {
  std::uint8_t bits = 64;
  bool is_signed = true;
  friend bool operator==(const IntegerFormat&, const IntegerFormat&) = default;

  // From `u8` to `i64`.
  static std::optional<IntegerFormat> parse(std::string_view name);
  std::string_view name() const;
  Integer min() const;
  Integer max() const;
  Integer modulus() const;  // 2 to the power of `bits`
  bool holds(const Integer& value) const { return min() <= value && value <= max(); }
  // Whether it holds every value of the other.
  bool holds(IntegerFormat other) const {
    return is_signed == other.is_signed ? bits >= other.bits : is_signed && bits > other.bits;
  }
  // The value that it holds with the same low bits.
  Integer wrap(const Integer& value) const;
};

class Type {
 public:
  struct Node;
  Type() = default;
  explicit Type(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const Type&, const Type&) = default;

  TypeKind kind() const;
  // The element; key and value; a tuple's parts; or a data type's arguments.
  const std::vector<Type>& arguments() const;
  Type element() const { return arguments().front(); }
  // The declaration of a Data type, or the Item::data that a Parameter belongs to.
  const DataType& data() const;
  std::size_t parameter_index() const;
  IntegerFormat format() const;  // of a sized integer
  const Node* node() const { return node_; }

  bool is_sized_integer() const { return is_one_of(kind(), TypeKind::I64, TypeKind::Sized); }
  bool is_integer() const { return is_sized_integer() || kind() == TypeKind::Int; }
  bool is_scalar() const { return kind() == TypeKind::Bool || is_integer(); }
  bool is_sequence() const {
    return is_one_of(kind(), TypeKind::Vec, TypeKind::Slice, TypeKind::Seq);
  }

 private:
  const Node* node_ = nullptr;
};

struct Type::Node {
  TypeKind kind{};
  std::vector<Type> arguments;
  const DataType* data = nullptr;
  std::size_t parameter_index = 0;
  IntegerFormat format;
};

inline TypeKind Type::kind() const { return node_->kind; }
inline const std::vector<Type>& Type::arguments() const { return node_->arguments; }
inline const DataType& Type::data() const { return *node_->data; }
inline std::size_t Type::parameter_index() const { return node_->parameter_index; }
inline IntegerFormat Type::format() const { return node_->format; }

// What a generic body may do with a type parameter. Copy brings Clone with it, and Ord brings Eq.
enum class Bound : std::uint8_t { Copy, Clone, Eq, Ord, Hash };
using Bounds = EnumSet<Bound>;

struct DataField {
  std::string_view name;
  Type type;
};

struct DataConstructor {
  std::string_view name;
  std::vector<DataField> fields;
};

struct DataType {
  std::string_view name;
  Term declaration;
  std::vector<std::string_view> parameters;
  std::vector<DataConstructor> constructors;
  std::vector<Bounds> bounds;  // in B17-2, for each parameter
  // `name` is its Item's, and so is this. A constructor's name is never qualified, so constructors
  // of two types may share one.
  std::string_view written_name = {};
  bool is_extern = false;  // a handle of the host's, with no constructors
};

// Owns a module's types. Safe to use from several threads.
class TypeTable {
 public:
  TypeTable();
  ~TypeTable();
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;

  Type make(TypeKind kind, std::vector<Type> arguments = {}) const;
  Type integer(IntegerFormat format) const;
  Type instance(const DataType& data, std::vector<Type> arguments) const;
  Type parameter(const DataType& data, std::size_t index) const;
  // `type` with each Parameter replaced by the argument at its index.
  Type substitute(Type type, const std::vector<Type>& arguments) const;
  Type field_type(Type instance, std::size_t constructor, std::size_t field) const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

// As an S-expression.
std::string print(Type type);
// Cut to `limit` bytes. A type that substitution has made can be exponentially long in full.
std::string print(Type type, std::size_t limit);

}  // namespace b17

template <>
struct std::hash<b17::Type> {
  std::size_t operator()(b17::Type type) const noexcept {
    return std::hash<const void*>{}(type.node());
  }
};
