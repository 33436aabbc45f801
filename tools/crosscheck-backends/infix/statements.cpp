// Statements. Every loop makes only a few passes, or goes once through a vector.
#include <fmt/format.h>

#include <utility>

#include "b17/support/text.hpp"
#include "infix/writer.hpp"

namespace b17::crosscheck_backends::infix {

std::string Writer::statements(std::size_t count) {
  std::string text;
  for (; count > 0; --count) text += statement() + '\n';
  return text;
}

std::string Writer::block(bool is_loop) {
  const bool was_in_loop = std::exchange(in_loop_, in_loop_ || is_loop);
  --block_room_;
  std::string text = draft_.scoped([&] { return '\n' + statements(1 + dice_.below(2)); });
  ++block_room_;
  in_loop_ = was_in_loop;
  return text;
}

std::string Writer::exit() {
  std::vector<std::string> values;
  values.reserve(own_.results.size());
  for (const Type type : own_.results) values.push_back(loose(type));
  const bool as_tuple = values.size() > 1 && dice_.chance(30);
  return fmt::format(fmt::runtime(as_tuple ? "return ({});" : "return {};"), join(values, ", "));
}

std::string Writer::statement() {
  static const Forms assignments = {{"$x = $t;"}};
  static const Forms compounds = {{"$x ^= $T;"},
                                  {"$x |= $t;"},
                                  {"$x &= $t;"},
                                  {"$x >>= $A;"},
                                  {"$x <<= 1;", "$x <<= $I;"},
                                  {"$x /= 2;", "$x /= $t;"},
                                  {"$x %= 9;", "$x %= $t;"},
                                  {"if $x < 9 { $x += 1; }", "$x += $t;"},
                                  {"if $x > 9 { $x -= 1; }", "$x -= $t;"},
                                  {"if 0 < $x < 9 { $x *= 3; }", "$x *= $t;"}};
  static const Forms on_vectors = {{"if len($x) < 9 { $x.push($u); }", "$x.push($u);"},
                                   {"if 0 < len($x) < 9 { $x.push($x[0].clone()); }"},
                                   {"if len($x) > 0 { $x.pop(); }", "$x.pop();"},
                                   {"$x.reserve($A);", "$x.reserve($I % 4);"}};
  static const Forms on_sequences = {
      {"if len($x) > 0 { $x.swap(0, len($x) - 1); }", "$x.swap($A, $I);"},
      {"if len($x) > 3 { $x[$A] = $u; }", "$x[$I] = $u;"},
      {"if len($x) > 3 { put(&mut $x[$A], $U); }", "put(&mut $x[$A], $U);"},
      {"fill(&mut $x, $U);"},
      {"if len($x) > 3 { fill(&mut $x[1..$A + 1], $U); }", "fill(&mut $x[$A..$A], $U);"},
      {"if len($x) > 0 { fill(&mut $x[1..], $U); }", "fill(&mut $x[..$A], $U);"}};
  // Loops over windows and counters, and that fill a vector, which a backend may rearrange.
  static const Forms strides = {
      {"for $n in 0..len($x) / 2 { $x[2 * $n] = $x[2 * $n + 1].clone(); }",
       "for $n in 0..(len($x) + 1) / 2 { $x[2 * $n] = $x[2 * $n + 1].clone(); }"},
      {"for $n in 0..len($x) / 3 { fill(&mut $x[3 * $n + 1..3 * $n + 3], $U); }"},
      {"var $m = [[$U], [$U]]; for $n in 0..len($m) / 2 "
       "{ if len($m[2 * $n]) < 9 { $m[2 * $n].push($U); } } echo($m);"},
      {"for $n in 0..len($x) - len($x) / 2 { echo($x[2 * $n].clone()); }"},
      {"for $n in 0..4 { if 2 * $n + 1 >= len($x) { break; } echo($x[2 * $n + 1].clone()); }",
       "for $n in 0..4 { if 2 * $n >= len($x) { break; } echo($x[2 * $n + 1].clone()); }"},
      {"var $n = 0; let $m = len($x) / 2; while $n < $m { echo($x[$n].clone()); $n += 1; }"},
      {"var $m: vec<u8> = [7]; for $n in 0..len($x) % 9 invariant len($m) <= 2 * $n + 1 "
       "{ $m.push($A); $m.push(hash($x[$n]) as% u8); } echo($m);"},
      {"var $m = len($x) % 4; for $n in 0..4 invariant -$n <= $m <= 3 "
       "{ print($m / 2 + $m % 3); if $m < $n && $B { continue; } $m -= 1; }"}};
  static const Forms simple = {{"print($I as% i64);"},
                               {"print(hash($U) as% u32);"},
                               {"echo($U);"},
                               {"let $n = [$U, $U]; print(len($n) - consumed($n));"},
                               {"let $n = $U; let $m = $n; print(hash($m) as% i64);"},
                               {"var $n = []; $n.push($U); for $m in $n { echo($m.clone()); }"}};
  static const Forms nesting = {
      {"if $B {$S}"},
      {"if $B {$S} else {$S}"},
      {"if $B {$S} else if $B {$S}"},
      {"var $n = 0; while $n < 3 && $B { $n += 1;$L}"},
      {"var $n = 0; while $n < 3 invariant $n <= 3 decreases 3 - $n { $n += 1;$L}",
       "var $n = 0; while $n < 3 invariant $n < 3 { $n += 1;$L}"},
      {"var $n = 2; while tick(&mut $n) decreases $n {$L} assert $n <= 2;",
       "var $n = 2; while tick(&mut $n) decreases $n {$L} assert $n == 2;"},
      {"var $n: u8 = 0; while true decreases 3 - $n { if $n >= 3 { break; } $n += 1;$L}"}};
  static const Forms jumps = {{"if $B { break; }"}, {"if $B { continue; }"}};
  const auto is_whole = [](Type type) { return type.kind() != TypeKind::Slice; };
  const auto is_growing = [](Type type) { return type.kind() == TypeKind::Vec; };
  const auto early_exit = [&] {
    const std::string condition = exact(prelude_.boolean());
    return fmt::format("if {} {{ {} }}", condition, exit());
  };
  const std::size_t nests = block_room_ > 0 ? 1 : 0;
  return dice_.choose<std::string>({
      {8, [&] { return let(); }},
      {2, [&] { return unpack(); }},
      {6, [&] { return on_place(assignments, Use::Assign, is_whole); }},
      {4, [&] { return on_place(compounds, Use::Assign, &Type::is_integer); }},
      {5, [&] { return on_place(on_vectors, Use::Lend, is_growing); }},
      {6, [&] { return on_place(on_sequences, Use::Lend, &Type::is_sequence); }},
      {4, [&] { return on_place(strides, Use::Lend, &Type::is_sequence); }},
      {2, [&] { return on_two_places(); }},
      {5, [&] { return expand(simple, {.u = any_type()}); }},
      {3, [&] { return call(); }},
      {7, [&] { return claim(); }},
      {1, early_exit},
      {1, [&] { return panic(); }},
      {in_loop_ ? 8U : 0U, [&] { return expand(jumps, {}); }},
      {6 * nests, [&] { return expand(nesting, {}); }},
      {3 * nests, [&] { return for_range(); }},
      {3 * nests, [&] { return for_each(); }},
      {2 * nests, [&] { return match([&] { return fmt::format("{{{}}}", block(false)); }); }},
      {6 * nests, [&] { return frame_claim(); }},
  });
}

std::string Writer::let() {
  const Type type = prelude_.random_type(dice_, 2);
  const bool is_typed = dice_.chance(50);
  const std::string value = is_typed ? loose(type) : exact(type);
  const Local& local = draft_.declare(type, kUnbounded, dice_.chance(75));
  return fmt::format("{} {}{} = {};", local.is_mutable ? "var" : "let", local.name,
                     is_typed ? ": " + name_of(type) : "", value);
}

std::string Writer::unpack() {
  const Type first = any_type();
  const Type second = any_type();
  const std::string value = expand({{"($T, Pair($U, $B))"}}, {first, second});
  const bool is_mutable = dice_.chance(50);
  const std::string one = draft_.declare(first, kUnbounded, is_mutable).name;
  const std::string other = draft_.declare(second, kUnbounded, is_mutable).name;
  return fmt::format("{} ({}, Pair({}, _)) = {};", is_mutable ? "var" : "let", one, other, value);
}

// In the forms, T is the type of the place and U that of its elements.
Writer::Text Writer::on_place(const Forms& forms, Use use, const Wanted& wanted) {
  const auto found = place(use, wanted);
  if (!found) return std::nullopt;
  const Type element = found->type.is_sequence() ? found->type.element() : Type();
  const std::string text =
      holding(*found, use, [&] { return expand(forms, {found->type, element, found->text}); });
  return found->guard.empty() ? text : fmt::format("if {} {{ {} }}", found->guard, text);
}

Writer::Text Writer::on_two_places() {
  const auto one = place(Use::Lend, [](Type type) { return type.kind() != TypeKind::Slice; });
  if (!one || !one->guard.empty()) return std::nullopt;
  return holding(*one, Use::Lend, [&] {
    static const Forms fields = {
        {"var $n = Pair($T, $T); exchange(&mut $n.first, &mut $n.second); $x = $n.first.clone();"}};
    const auto other = place(Use::Lend, [&](Type type) { return type == one->type; });
    if (!other) return expand(fields, {.t = one->type, .x = one->text});
    return fmt::format("if {} {{ exchange(&mut {}, &mut {}); }}",
                       other->guard.empty() ? "true" : other->guard, one->text, other->text);
  });
}

std::string Writer::for_range() {
  static const Forms ranges = {{"$T % 2..$T % 4"},
                               {"(0 as @T)..=2"},
                               {"$T % 3..=$T % 3"},
                               {"@T.max - 1..=@T.max"},
                               {"@T.min..@T.min + 2"}};
  const Type type = prelude_.random_integer(dice_);
  const std::string range = expand(ranges, {type});
  return draft_.scoped([&] {
    const std::string index = dice_.chance(20) ? "_" : draft_.declare(type).name;
    return fmt::format("for {} in {} {{{}}}", index, range, block(true));
  });
}

Writer::Text Writer::for_each() {
  const auto loop = [&](Type element, const std::string& source) {
    return draft_.scoped([&] {
      const std::string index = dice_.chance(50) ? draft_.declare(prelude_.i64()).name + ", " : "";
      const std::string name = draft_.declare(element).name;
      return fmt::format("for {}{} in {} {{{}}}", index, name, source, block(true));
    });
  };
  const auto found = place(Use::Read, &Type::is_sequence);
  if (!found || !found->guard.empty()) {
    const Type element = any_type();
    return loop(element, exact(prelude_.vector_of(element)));
  }
  static const Forms parts = {{"$x"}, {"&$x"}, {"$x[len($x) / 2..]", "$x[1..]"}};
  return holding(*found, Use::Read,
                 [&] { return loop(found->type.element(), expand(parts, {.x = found->text})); });
}

// What it lends is declared first, and can be used afterwards.
Writer::Text Writer::call() {
  if (callees_.empty() || (!excuse_.empty() && !draft_.slip())) return std::nullopt;
  const Heading callee = dice_.pick(callees_);
  std::string text;
  std::vector<std::string> arguments;
  std::vector<Local*> lent;
  for (const Parameter& parameter : callee.parameters) {
    const bool is_slice = parameter.type.kind() == TypeKind::Slice;
    const Type type = is_slice ? prelude_.vector_of(parameter.type.element()) : parameter.type;
    if (parameter.holding != Holding::Lent) {
      arguments.push_back(parameter.holding == Holding::Owned ? loose(type) : exact(type));
      continue;
    }
    const std::string value = loose(type);
    Local& local = *lent.emplace_back(&draft_.declare(type, kUnbounded, true));
    ++local.hidden;
    text += fmt::format("var {}: {} = {}; ", local.name, name_of(type), value);
    arguments.push_back("&mut " + local.name);
  }
  for (Local* local : lent) --local->hidden;

  std::vector<std::string> names;
  names.reserve(callee.results.size());
  const bool is_mutable = dice_.chance(50);
  for (const Type type : callee.results) {
    names.push_back(draft_.declare(type, kUnbounded, is_mutable).name);
  }
  const std::string_view word = is_mutable ? "var" : "let";
  if (names.size() == 1) {
    text += fmt::format("{} {}: {} = ", word, names.front(), name_of(callee.results.front()));
  } else if (!names.empty()) {
    text += fmt::format("{} ({}) = ", word, join(names, ", "));
  }
  return fmt::format("{}{}({});", text, callee.name, join(arguments, ", "));
}

std::string Writer::panic() {
  static const Forms forms = {
      {R"(if $x && $B { panic("no \"way\""); })", R"(if $B { panic(""); })"},
      {"checked(!$x || $B);", "checked($x);"}};
  return expand(forms, {.x = excuse_.empty() ? "true" : excuse_});
}

}  // namespace b17::crosscheck_backends::infix
