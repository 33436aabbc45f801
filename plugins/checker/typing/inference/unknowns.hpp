// The types of one item that are not known yet.
//
// Shapes are found by unification. Integers widen, so an unknown integer collects bounds, and gets
// its type when the whole item has been read. Runtime code is solved first and by itself: editing
// an invariant never changes the width at which a program computes.
//
// Nothing here reports or refuses. It finds the likeliest types, and the typer then checks those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "context.hpp"
#include "typing/inference/widths.hpp"

namespace b17::checker {

inline constexpr std::size_t kDeepestType = 256;

// How a value's type must stand to the type that is wanted of it.
enum class Relation : std::uint8_t {
  Same,
  Widens,   // at run time: the same, or a narrower integer
  Subtype,  // in ghost code
  Shape,    // of an argument in ghost code: the same, but for integer types and kinds of sequence
};

class Unknowns {
 public:
  // The work allowed grows with `terms`, the size of the item.
  Unknowns(Context& context, std::size_t terms);

  // `concrete` asks for a type that exists at run time, even in ghost code.
  Type fresh(Mode mode, bool concrete = false);
  Type fresh_literal(Mode mode);
  // An unknown for a part of `whole`, which is an unknown too.
  Type fresh_part(Type whole);
  // These three are TypeRules' own, for types that may hold unknowns.
  Type make(TypeKind kind, std::vector<Type> arguments);
  Type instance(const DataType& data, std::vector<Type> arguments);
  Type substitute(Type type, const std::vector<Type>& arguments);

  // What is known of a type's outermost form. An unknown has the kind Open.
  Type find(Type type);
  bool is_shapeless(Type type);
  bool is_integer(Type type);
  // Whether it is an integer made of literals alone, which takes whatever type it meets.
  bool is_loose(Type type);

  void relate(Type given, Type wanted, Relation relation);
  // Gives a shapeless type the outer form of `model`.
  void shape_like(Type type, Type model);
  // The type at which an operator works on two integers, or Invalid if neither holds the other.
  Type wider(Type left, Type right, Mode mode);
  // The least type that holds both in ghost code, or Invalid.
  Type join(Type left, Type right, std::size_t depth = 0);
  // A variable has this type, so its integers are no longer loose.
  void name(Type type, std::size_t depth = 0);
  void require_sized(Type integer);
  void restrict(Type integer, Domain domain, Mode mode);
  void prefer(Type integer, Type other, Mode mode);
  // Runs `action` once the type has a shape, which may be at once.
  void when_shaped(Type type, std::function<void()> action);

  void solve();
  // Whether `solve` has begun to give default shapes, for want of any use that says more.
  bool is_guessing() const { return guessing_; }
  // After `solve`.
  Type resolve(Type type, std::size_t depth = 0);
  // Whether types grew too deep or too many. The answers are then worthless.
  bool is_exhausted() const { return exhausted_; }

 private:
  struct Unknown {
    Type self;
    Type bound;  // what it has turned out to be
    Mode mode = Mode::Runtime;
    bool concrete = false;
    bool integer = false;
    bool literal = false;
    bool sized = false;
    bool named = false;
    bool roomy = false;  // a variable that began as a literal: it is i64 or int if that fits
    bool has_lower = false;
    bool has_upper = false;
    Type preferred;
    std::vector<std::function<void()>> waiting;
    std::size_t width = 0;  // its number in Widths
  };
  struct Wider {
    Type left;
    Type right;
    Type result;
    Mode mode;
  };
  struct Restriction {
    Type integer;
    Domain domain;
    Mode mode;
  };

  // unknowns.cpp
  Unknown& state(Type unknown) { return unknowns_[unknown.parameter_index()]; }
  bool is_closed(Type type) const { return !is_open(type) && !open_.contains(type); }
  Type build(Type::Node node);
  bool spend(std::size_t depth);
  bool occurs(Type unknown, Type type, std::unordered_set<Type>& seen, std::size_t depth);
  void bind(Type unknown, Type type);
  void merge(Type from, Type into);
  void make_integer(Type type);
  void wake(Unknown& unknown);

  // relations.cpp
  void relate_at(Type given, Type wanted, Relation relation, std::size_t depth);
  void relate_shapeless(Type given, Type wanted, Relation relation, std::size_t depth);
  void relate_integers(Type given, Type wanted, Relation relation);
  void relate_parts(Type given, Type wanted, Relation relation, std::size_t depth);
  void adopt(Type unknown, Type model);
  bool can_absorb(Type loose, Type other);
  void absorb(Type loose, Type other, bool stores);
  Type join_parts(Type left, Type right, std::size_t depth);

  // solving.cpp
  std::size_t width_of(Type integer);
  void solve_integers(Mode mode);
  void choose(Unknown& unknown);

  Context& context_;
  std::deque<Type::Node> nodes_;  // of the types that hold unknowns, which are not interned
  std::deque<Unknown> unknowns_;
  std::unordered_set<Type> open_;
  std::unordered_set<Type> named_;
  std::set<std::tuple<const void*, const void*, Relation>> related_;
  std::deque<std::function<void()>> woken_;
  std::vector<Wider> widenings_;
  std::vector<Restriction> restrictions_;
  Widths widths_;
  std::unordered_map<Type, std::size_t> fixed_widths_;
  std::unordered_map<Type, Type> resolved_;
  std::size_t budget_;
  bool waking_ = false;
  bool guessing_ = false;
  bool exhausted_ = false;
};

}  // namespace b17::checker
