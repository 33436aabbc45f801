// Runtime expressions. One of a moving type is always a value of its own, and moves no variable.
#include <fmt/format.h>

#include "b17/support/text.hpp"
#include "infix/writer.hpp"

namespace b17::crosscheck_backends::infix {
namespace {

bool is_vector(Type type) { return type.kind() == TypeKind::Vec; }
bool is_indexed(Type type) { return type.is_sequence(); }
bool is_anything(Type /*type*/) { return true; }

}  // namespace

std::string Writer::exact(Type type) {
  if (expression_room_ <= 0) return leaf(type);
  // A first argument that stayed borrowed could be written by the second.
  static const Forms general = {{"(if $B { $T } else { $T })"},
                                {"larger(clone($T), &$T)"},
                                {"($T, $U).0.clone()"},
                                {"[$T, $T][1].clone()", "[$T, $T][$A].clone()"}};
  const auto specific = [&] {
    if (type.is_integer()) return integer(type);
    if (type.is_scalar()) return truth();
    return is_vector(type) ? vector(type) : built(type, false);
  };
  const std::size_t open = is_closed_ ? 0 : 1;
  --expression_room_;
  std::string text = dice_.choose<std::string>({
      {12, [&] { return leaf(type); }},
      {18, specific},
      {2, [&] { return expand(general, {type, prelude_.boolean()}); }},
      {1, [&] { return fmt::format("({})", match([&] { return exact(type); })); }},
      {6 * open, [&] { return effect(type); }},
      {3 * open, [&] { return attempt(type); }},
  });
  ++expression_room_;
  return text;
}

std::string Writer::loose(Type type) {
  if (dice_.chance(65)) return exact(type);
  if (type.is_integer()) {
    const Type narrow = prelude_.random_integer(dice_);
    return type.format().holds(narrow.format()) ? exact(narrow) : literal(type);
  }
  if (is_vector(type)) return expand({{"[]"}, {"[$t]"}, {"[$t, $t]"}}, {type.element()});
  return type.is_scalar() ? exact(type) : built(type, true);
}

std::string Writer::literal(Type type) {
  static const Forms forms = {{"0"}, {"1"}, {"2"}, {"3"}, {"0x7f"}, {"0b101"}, {"'a'"}, {"100"}};
  if (type.format().is_signed && dice_.chance(25)) return expand({{"-1"}, {"-7"}, {"-128"}}, {});
  return expand(forms, {});
}

std::string Writer::leaf(Type type) {
  if (const auto found = place(Use::Read, [&](Type each) { return each == type; });
      found && found->guard.empty() && dice_.chance(85)) {
    return prelude_.moves(type) ? found->text + ".clone()" : found->text;
  }
  if (type.is_integer()) {
    const auto other = place(Use::Read, &Type::is_integer);
    if (other && other->guard.empty() && dice_.chance(70)) {
      return fmt::format("({} as% {})", other->text, name_of(type));
    }
    if (dice_.chance(70)) return fmt::format("({} as {})", literal(type), name_of(type));
    static const Forms constants = {{"@T.max"},        {"@T.min"},        {"(@T.max - 1)"},
                                    {"(LIMIT as @T)"}, {"(MASK as% @T)"}, {"(FLOOR as% @T)"}};
    return expand(constants, {type});
  }
  if (type.is_scalar()) return expand({{"true"}, {"false"}, {"($I < 2)"}}, {});
  return is_vector(type) ? expand({{"[$T]"}, {"[$T, $T]"}}, {type.element()}) : built(type, false);
}

// A tuple or a data value. Unless its type is expected, its text must settle the type's arguments.
std::string Writer::built(Type type, bool is_expected) {
  const bool is_data = type.kind() == TypeKind::Data;
  const bool is_open = is_data && !is_expected && !type.arguments().empty();
  if (is_open && type.data().name == "option") {
    return expand({{"some($T)"}, {"maybe($B, $T)"}}, {type.element()});
  }
  if (is_open && type.data().name == "result") {
    return expand({{"either($B, $T, $U)"}}, {type.element(), type.arguments().back()});
  }
  const std::size_t count = is_data ? type.data().constructors.size() : 1;
  std::size_t which = expression_room_ > 0 ? dice_.below(count) : 0;
  if (is_open) which = count - 1;

  --expression_room_;
  std::vector<std::string> parts;
  for (const Type part : prelude_.parts(type, which)) {
    if (part == type) {
      parts.push_back(built(part, true));
    } else {
      parts.push_back(is_expected || (is_data && !is_open) ? loose(part) : exact(part));
    }
  }
  ++expression_room_;
  const std::string_view head = is_data ? type.data().constructors[which].name : "";
  return parts.empty() ? std::string(head) : fmt::format("{}({})", head, join(parts, ", "));
}

std::string Writer::integer(Type type) {
  static const Forms arithmetic = {
      {"($T % 50 + $T % 50)", "($T + $T)"},
      {"($T % 20 + 20 - $T % 20)", "($T - $T)"},
      {"($T % 40 * 3)", "($T * $T)"},
      {"($T / ($T % 5 + 6))", "($T / $T)"},
      {"($T % ($T % 5 + 6))", "($T % $T)"},
      {"(-(($T % 9) as i8) as% @T)", "(-($T as% i8) as% @T)"},
      {"($T +% $T)"},
      {"($T -% $T)"},
      {"($T *% $T)"},
      {"($T & $T)"},
      {"($T | 5)"},
      {"($T ^ $T)"},
      {"(~$T)"},
      {"($T << $A)", "($T << $I)"},
      {"($T >> 7)", "($T >> $I % 70)"},
      {"rotl($T, $A)", "rotl($T, $I % 70)"},
      {"rotr($T, 3)", "rotr($T, $I)"},
      {"(($I as% u8 % 100) as @T)", "($I as @T)"},
      {"($I as% @T)"},
      {"(halved($A) as @T)"},
      {"(PRIMES[$A] as% @T)", "(PRIMES[$I] as% @T)"},
      {R"(("a\"\n\xff"[$A] as% @T))", R"(("ab"[$A] as% @T))"},
      {"(hash($U) as% @T)"},
      {"twice($T).1"},
      {"(leaves(Branch(More(Leaf($I as% i8), Bare))) as @T)", "(slot($A, $I as% i64) as% @T)"},
  };
  static const Forms of_sequence = {
      {"(len($x) as% @T)", "(len($x) as @T)"},
      {"(count($x, $U) as% @T)"},
      {"(count(&$x[..len($x) / 2], $U) as% @T)", "(count($x[$A..$A], $U) as% @T)"},
      {"(if len($x) > 0 { hash($x[slot($A, len($x))]) as% @T } else { $T })",
       "(hash($x[$I]) as% @T)"},
  };
  return dice_.choose<std::string>({
      {8, [&] { return expand(arithmetic, {type, any_type()}); }},
      {2, [&] { return about_place(of_sequence, Use::Read, type, is_indexed); }},
      {1, [&] { return about_place({{"(hash($x) as% @T)"}}, Use::Read, type, is_anything); }},
  });
}

std::string Writer::truth() {
  static const Forms logic = {
      {"($B && $B)"}, {"($B || $B)"}, {"($B ==> $B)"}, {"($B <==> $B)"}, {"(!$B)"}};
  static const Forms comparisons = {{"($U == $U)"},        {"($U != $U)"},
                                    {"($U < $U)"},         {"($U <= $U)"},
                                    {"($U > $U)"},         {"($U >= $U)"},
                                    {"($U <= $U < $U)"},   {"($U in [$U, $U])"},
                                    {"($A < $I as% i16)"}, {"(maybe($B, $U) is some)"}};
  static const Forms of_sequence = {
      {"($U in $x)"}, {"($x[..len($x) / 2] <= $x[len($x) / 2..])", "($x[..$A] < $x[$A..])"}};
  const Type type = prelude_.boolean();
  return dice_.choose<std::string>({
      {4, [&] { return expand(logic, {}); }},
      {6, [&] { return expand(comparisons, {type, any_type()}); }},
      {2, [&] { return about_place(of_sequence, Use::Read, type, is_indexed); }},
  });
}

std::string Writer::vector(Type type) {
  static const Forms literals = {{"[$T]"}, {"[$T, $T, $T]"}, {"[$T; $A]", "[$T; $I % 4]"}};
  static const Forms ranges = {
      {"0..$A"}, {"(1 as u8)..$A + 1", "$A..$A"}, {"(1 as u8)..=$A", "$A..=$A"}};
  const Type byte = prelude_.types().integer({8, false});
  const auto comprehension = [&] {
    const std::string range = expand(ranges, {});
    return draft_.scoped([&] {
      const std::string index = draft_.declare(byte).name;
      return fmt::format("[{} for {} in {}]", exact(type.element()), index, range);
    });
  };
  const auto same_elements = [&](Type each) {
    return each.is_sequence() && each.element() == type.element();
  };
  static const Forms copies = {{"$x[..len($x) / 2].clone()", "$x[1..$A].clone()"}};
  return dice_.choose<std::string>({
      {3, [&] { return expand(literals, {type.element()}); }},
      {3, comprehension},
      {2, [&] { return about_place(copies, Use::Read, type, same_elements); }},
      {type.element() == byte ? 4U : 0U, [&] { return expand({{R"("")"}, {R"("é\t\\")"}}, {}); }},
  });
}

// In the forms, U is the type of the place's elements if it has any, and otherwise its own.
Writer::Text Writer::about_place(const Forms& forms, Use use, Type type, const Wanted& wanted) {
  const auto found = place(use, wanted);
  if (!found) return std::nullopt;
  const Type inner = found->type.is_sequence() ? found->type.element() : found->type;
  std::string text =
      holding(*found, use, [&] { return expand(forms, {type, inner, found->text}); });
  if (found->guard.empty()) return text;
  return fmt::format("(if {} {{ {} }} else {{ {} }})", found->guard, text, leaf(type));
}

Writer::Text Writer::effect(Type type) {
  static const Forms plain = {{"echo($T)"}};
  static const Forms exchanges = {{"replace(&mut $x, $t)"}, {"put(&mut $x, $T)"}, {"$x.put($T)"}};
  static const Forms pops = {{"(if len($x) > 0 { $x.pop() } else { $T })", "$x.pop()"}};
  // A number is read, then written, then read again.
  static const Forms races = {{"($x ^ put(&mut $x, $T) ^ $x)"}, {"($x -% replace(&mut $x, 1))"}};
  static const Forms checks = {{"checked($B || true)", "checked($B)"}};
  const auto same = [&](Type each) { return each == type; };
  const auto holds = [&](Type each) { return is_vector(each) && each.element() == type; };
  return dice_.choose<std::string>({
      {2, [&] { return expand(plain, {type}); }},
      {4, [&] { return about_place(exchanges, Use::Lend, type, same); }},
      {4, [&] { return about_place(pops, Use::Lend, type, holds); }},
      {type.is_integer() ? 3U : 0U, [&] { return about_place(races, Use::Lend, type, same); }},
      {type == prelude_.boolean() ? 1U : 0U, [&] { return expand(checks, {}); }},
  });
}

Writer::Text Writer::attempt(Type type) {
  if (own_.results.size() != 1 || own_.results.front().kind() != TypeKind::Data)
    return std::nullopt;
  const Type returned = own_.results.front();
  if (returned.data().name == "option") return expand({{"maybe($B, $T)?"}}, {type});
  if (returned.data().name != "result") return std::nullopt;
  return expand({{"either($B, $T, $U)?"}}, {type, returned.arguments().back()});
}

}  // namespace b17::crosscheck_backends::infix
