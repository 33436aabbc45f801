// Writes the expressions and statements of one B17-2 program, mostly from tables of forms.
//
// A form is infix text with holes:
//
//   $T $U   an expression whose type is T or U, whatever is expected of it
//   $t $u   one that needs that type to be expected, such as a literal or `none`
//   $B $I   a bool, and an integer of any type
//   $A      a small `u8`
//   @T @U   the types themselves
//   $x      the place that the form is about; $y is another of the same type
//   $m $n   fresh names, which other holes don't use
//   $S $L   statements, and those of a loop
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/draft.hpp"

namespace b17::crosscheck_backends::infix {

struct Form {
  std::string_view text;
  std::string_view mistake = {};  // the same with a guard left out, or with too much claimed
};
using Forms = std::vector<Form>;

struct Parameter {
  Type type;  // a Slice is always borrowed or lent
  Holding holding = Holding::Owned;
};

struct Heading {
  std::string name;
  std::vector<Parameter> parameters;
  std::vector<Type> results;
};

class Writer {
 public:
  // The program panics only where `excuse` holds, if there is one.
  Writer(Draft& draft, const Heading& own, const std::vector<Heading>& callees, std::string excuse);

  std::string statements(std::size_t count);
  std::string exit();

 private:
  using Text = std::optional<std::string>;
  using Wanted = std::function<bool(Type)>;
  // What a form does with its place. While it holds one, no hole may write it, nor use it if lent.
  enum class Use : std::uint8_t { Read, Assign, Lend };
  struct Place {
    Local* root = nullptr;
    std::string text;
    Type type;
    std::string guard = {};  // under which its indexes are in range; empty if it has none
  };
  struct Holes {
    Type t = {};
    Type u = {};
    std::string x = {};
    std::string y = {};
    std::string m = {};
    std::string n = {};
  };

  // ---- writer.cpp ----
  std::string expand(const Forms& forms, Holes holes);
  std::string hole(char letter, Holes& holes);
  std::optional<Place> place(Use use, const Wanted& wanted);
  bool descend(Place& place);
  static std::string holding(const Place& place, Use use,
                             const std::function<std::string()>& write);
  std::string pattern(Type type, int depth, bool& can_fail);
  std::string constructor_pattern(Type type, std::size_t constructor, int depth, bool& can_fail);
  std::string match(const std::function<std::string()>& arm);
  Type any_type() { return prelude_.random_type(dice_, 1); }

  // ---- expressions.cpp ----
  std::string exact(Type type);
  std::string loose(Type type);
  std::string leaf(Type type);
  std::string literal(Type type);
  std::string built(Type type, bool is_expected);
  std::string integer(Type type);
  std::string truth();
  std::string vector(Type type);
  Text about_place(const Forms& forms, Use use, Type type, const Wanted& wanted);
  Text effect(Type type);
  Text attempt(Type type);

  // ---- statements.cpp ----
  std::string statement();
  std::string block(bool is_loop);
  std::string let();
  std::string unpack();
  Text on_place(const Forms& forms, Use use, const Wanted& wanted);
  Text on_two_places();
  std::string for_range();
  Text for_each();
  Text call();
  std::string panic();

  // ---- claims.cpp ----
  std::string claim();
  std::string frame_claim();
  std::string computed_claim();

  Draft& draft_;
  Dice& dice_;
  const Prelude& prelude_;
  const Heading& own_;
  const std::vector<Heading>& callees_;
  std::string excuse_;
  int expression_room_;  // how much deeper expressions may nest
  int block_room_;
  bool in_loop_ = false;
  bool is_closed_ = false;  // expressions name no variable and have no effect
};

std::string name_of(Type type);

}  // namespace b17::crosscheck_backends::infix
