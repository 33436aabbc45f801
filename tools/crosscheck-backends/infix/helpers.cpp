#include "infix/helpers.hpp"

namespace b17::crosscheck_backends::infix {

// A value of a data type can always end in its first constructor.
std::string_view helpers() {
  return R"(module generated purpose "Random programs" failures "Any";

pub data color { Red, Green, Blue }
pub data Point(across: i32, down: u8);
pub data Pair<A, B>(first: A, second: B);
pub data shape { Dot, Circle(radius: u16), Rect(width: i64, filled: bool) }
pub data list<T> { Nil, Cons(head: T, tail: list<T>) }
pub data tree { Leaf(number: i8), Branch(children: forest) }
pub data forest { Bare, More(one: tree, rest: forest) }
pub data box(type: u64, loop: vec<u8>, self: vec<i16>);

pub const LIMIT: u8 = 7;
pub const MASK: u64 = 0xff00 | 0x0f;
pub const FLOOR: i16 = -3 * 100;
pub const PRIMES: vec<u16> = [2, 3, 5, 7];

pub pure fn slot(at: u8, length: i64) -> i64 requires length > 0 { if at < length { at } else { 0 } }
pub pure fn maybe<T>(wanted: bool, it: T) -> option<T> { if wanted { some(it) } else { none } }
pub pure fn either<T, E>(good: bool, it: T, fault: E) -> result<T, E> {
  if good { ok(it) } else { err(fault) }
}
pub opaque pure fn halved(n: u8) -> u8 { n / 2 }
pub ghost fn triangle(n: int) -> int requires n >= 0 ensures result >= n {
  if n == 0 { 0 } else { n + triangle(n - 1) }
}
lemma triangle_grows(n: int) requires n >= 0 ensures triangle(n + 1) > triangle(n) {}

fn echo<T: Hash>(it: T) -> T ensures result == it effects io {
  print(hash(it) as% i64);
  return it;
}
fn checked(fine: bool) -> bool ensures result, fine panics !fine effects panic {
  if !fine { panic("checked"); }
  return true;
}
fn larger<T: Ord + Clone>(a: &T, b: &T) -> T ensures result >= a, result >= b effects alloc {
  if a < b { return b.clone(); }
  return a.clone();
}
fn twice<T: Copy>(it: T) -> (a: T, b: T) ensures a == it, b == it { return it, it; }
fn consumed<T>(items: vec<T>) -> i64 ensures result == len(items) effects io {
  print(len(items));
  return len(items);
}
fn count<T: Eq>(items: &[T], key: &T) -> i64 ensures 0 <= result <= len(items) {
  var n = 0;
  for i, item in items invariant 0 <= n <= i { if item == key { n += 1; } }
  return n;
}
fn put<T>(place: &mut T, it: T) -> T ensures result == old(place), place == it {
  return replace(&mut place, it);
}
fn exchange<T: Clone>(a: &mut T, b: &mut T) ensures a == old(b), b == old(a) effects alloc {
  let was = a.clone();
  a = put(&mut b, was);
}
fn fill<T: Clone>(items: &mut [T], it: &T)
  ensures forall k in 0..len(items) :: items[k] == it
  effects alloc
{
  for i in 0..len(items) invariant forall k in 0..i :: items[k] == it { items[i] = it.clone(); }
}
fn tick(n: &mut i64) -> bool
  ensures result == (old(n) > 0), n == if old(n) > 0 { old(n) - 1 } else { -1 }
{
  if n <= 0 { n = -1; return false; }
  n -= 1;
  return true;
}
fn leaves(whole: &tree) -> u8 {
  match whole { Leaf(_) => return 1; Branch(parts) => return all_leaves(parts); }
}
fn all_leaves(whole: &forest) -> u8 {
  match whole { Bare => return 0; More(a, b) => return leaves(a) +% all_leaves(b); }
}
)";
}

}  // namespace b17::crosscheck_backends::infix
