// Ghost statements. A run with its contracts checked shows up a false one that was proved.
#include <fmt/format.h>

#include <utility>

#include "infix/writer.hpp"

namespace b17::crosscheck_backends::infix {

std::string Writer::claim() {
  static const Forms of_sequence = {
      {"assert len($x ++ $x) == 2 * len($x);", "assert $x ++ $x == $x;"},
      {"assert $x[..len($x)] == $x;", "assert $x[1..] != $x;"},
      {"assert $x[..0] <= $x;", "assert $x[..0] < $x;"},
      {"assert len($x) > 0 ==> $x[0 := last($x)][0] == last($x);",
       "assert len($x) > 0 ==> $x[0 := last($x)] == $x;"},
      {"assert forall $n in 0..len($x) :: $x[$n] in $x;",
       "assert forall $n in 0..len($x) :: $x[$n] <= $x[0];"},
      {"assert multiset($x ++ []) == multiset($x);", "assert multiset($x ++ $x) == multiset($x);"},
  };
  static const Forms of_number = {
      {"assert $x in union(iset{1}, iset{$x});", "assert $x in inter(iset{0, 1}, iset{$x});"},
      {"assert !($x in diff(iset{$x, 0}, iset{$x}));", "assert 0 in diff(iset{$x, 0}, iset{$x});"},
      {"assert $x + 1 in iset{$n :: $n > $x};", "assert 1 in iset{$n :: $n > $x};"},
      {"assert lookup(map{0 => 1, $x + 0 => 2}, $x) == 2;",
       "assert lookup(map{0 => 1, $x + 0 => 2}, 0) == 1;"},
      {"ghost var $n = map{0 => 0}; $n = update($n, $x, 5); assert $x in $n;",
       "ghost var $n = map{0 => 0}; $n = update($n, $x, 5); assert lookup($n, 0) == 0;"},
      {"assert @T.min <= $x <= @T.max;", "assert @T.min < $x;"},
      {"assert $x ^ $x == 0;", "assert $x +% 1 > $x;"},
      {"assert $x & 1 <= 1;", "assert $x >> 1 == $x / 2 && $x & 1 == $x % 2 && $x << 1 == $x * 2;"},
      {"assert ($x as% u8) as int < 256;", "assert $x as% u8 == $x;"},
      {"ghost var $n = 0; ghost if $x > 0 { $n = 1; } assert $n <= 1;",
       "ghost var $n = 0; ghost if $x > 0 { $n = 1; } assert $n == 0;"},
      {"ghost let ($m, $n) = ($x, $x + 1); assert $m < $n;",
       "ghost let ($m, $n) = ($x, $x * $x); assert $m < $n;"},
      {"assert halved($x as% u8) < 128 by { reveal halved; }",
       "assert halved($x as% u8) < 127 by { reveal halved; }"},
      {"triangle_grows($x % 3 + 2);", "triangle_grows($x % 3 - 1);"},
      {"forall $n in 0..3 :: triangle_grows($n);"},
      {"obtain $n :: $n == $x;"},
      {"assert twice($x).0 == $x;", "assert larger($x, $x +% 1) == $x +% 1;"},
  };
  return dice_.choose<std::string>({
      {3, [&] { return on_place(of_sequence, Use::Read, &Type::is_sequence); }},
      {5, [&] { return on_place(of_number, Use::Read, &Type::is_integer); }},
      {2, [&] { return computed_claim(); }},
  });
}

// That some statements leave a variable as it was. The mistake is to let them write it.
std::string Writer::frame_claim() {
  Local* local = draft_.pick([](const Local& each) { return each.is_mutable; });
  if (local == nullptr) return let();
  const bool may_write = draft_.slip() || draft_.slip() || draft_.slip();
  const int pins = may_write ? 0 : 1;
  local->pinned += pins;
  static const Forms forms = {{"ghost let $n = $x; if true {$S} assert $x == $n;"},
                              {"ghost let $n = $x; for _ in 0..2 {$L} assert $x == $n;"}};
  std::string text = expand(forms, {.x = local->name});
  local->pinned -= pins;
  return text;
}

// The mistake is to guess at a fact about constants, which the prover must get as a run does.
std::string Writer::computed_claim() {
  static const Forms forms = {
      {"let $n = $B; assert $n || !$n;", "let $n = $B; assert $n;"},
      {"let $n = $T; assert $n <= @T.max;", "let $n = $T; assert $n % 2 == 0;"},
      {"let $n = $T; assert $n >= @T.min;", "let $n = $T; assert $n < 4;"},
      {"let $n = $U; assert $n <= $n;", "let $m = $U; let $n = $U; assert $m < $n;"}};
  const Type number = prelude_.random_integer(dice_);
  const bool was_closed = std::exchange(is_closed_, true);
  std::string text = expand(forms, {number, any_type()});
  is_closed_ = was_closed;
  return text;
}

}  // namespace b17::crosscheck_backends::infix
