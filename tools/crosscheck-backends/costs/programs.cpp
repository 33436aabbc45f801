#include "costs/programs.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "generator/dice.hpp"

namespace b17::crosscheck_backends::costs {
namespace {

constexpr std::string_view kPrelude =
    R"(module costs purpose "Defs that state their own count of steps.";
pub data Tree { Leaf, Node(left: Tree, item: i64, right: Tree) }
data Pair(first: i64, second: bool);
const TABLE: vec<i64> = [i for i in 0..4];
pure fn is_large(x: i64) -> bool { x > 5 }
pure fn holds(s: &[i64], x: i64) -> bool { x in s }
fn has_copy(s: &[i64]) -> bool { let copy = clone(s); return len(copy) > 2; }
spec spin(k: i64) -> bool requires k >= 0 cost k;
def spin { for i in 0..k invariant steps <= i {} return k > 2; }
fn idle(k: i64) -> bool requires k >= 0 cost 3 * k { return k > 2; }
fn descend(k: i64) -> bool requires k >= 0 cost k { return k == 0 || descend(k - 1); }
fn drain(s: &mut vec<i64>) ensures len(s) == 0 cost len(old(s)) - len(s) {
  while len(s) > 0 invariant steps + len(s) <= len(old(s)) { let _ = s.pop(); }
}
fn stumble(k: i64) requires k >= 0 ensures k != 4 panics k == 4 cost k effects panic {
  for i in 0..k invariant steps <= i {}
  if k == 4 { panic("four"); }
}
fn keep(s: vec<u8>) -> bool { return len(s) > 1; }
)";

constexpr std::string_view kSignature =
    "<T: Clone + Ord + Hash, C: Copy + Ord>(n: i64, v: &[i64], u: &[i64], rows: &[vec<i64>], "
    "t: &Tree, key: &T, small: C, o: option<i64>) -> option<i64>\n"
    "  requires 1 <= n <= 20, len(v) >= 1";

// Code, and the steps that it takes as a ghost expression.
struct Costed {
  std::string code;
  std::string steps = "0";
};

// One kind of charge. `$` stands for a fresh name, and `own` is the part that may be misstated.
struct Charge {
  std::string_view code;  // a bool expression, or statements if it ends in `;`
  std::string_view own;
  std::string_view rest = "0";
};

constexpr std::string_view kLoose = "idle(n)";
constexpr auto kCharges = std::to_array<Charge>({
    {"is_large(n)", "1"},
    {"spin(n)", "n", "1"},
    {kLoose, "3 * n", "1"},
    {"descend(n)", "n", "1"},
    {"holds(v, n)", "size(v)", "1"},
    {"has_copy(v)", "size(v)", "1"},
    {"var $ = clone(v); drain(&mut $);", "len(v)", "size(v) + 1"},
    {"len(clone(rows)) > 1", "size(rows)"},
    {"let $ = clone(t);", "size(t)"},
    {"let $ = clone(key);", "size(key)"},
    {"hash(rows) > 9", "size(rows)"},
    {"hash(key) > 9", "size(key)"},
    {"v < u", "if size(v) < size(u) { size(v) } else { size(u) }"},
    {"t == t", "size(t)"},
    {"key <= key", "size(key)"},
    {"n in v", "size(v)"},
    {"len([n, 1, 2]) > n", "3"},
    {"len([0; n]) > 2", "n"},
    {"len([clone(v); n]) > 2", "n * size(v)", "size(v) + n"},
    {"len([i for i in 1..=n]) > 2", "n"},
    {"var $ = clone(v); $.reserve(n);", "len(v)", "size(v)"},
    {"keep(\"text\")", "5", "1"},
    {"let $ = TABLE;", "5"},
});
// The three kinds of loop come after those.
constexpr std::size_t kLoops = 3;

constexpr auto kFree = std::to_array<std::string_view>({
    "let $ = clone(small) < small;",
    "let $ = hash(Pair(n, true)) > 9 && some(n) == o;",
    "let $ = TABLE[1] + len(\"text\");",
    "ghost let $ = [0; n] ++ v; assert spin(n) || !spin(n);",
    "ghost if v == u { for _ in 0..3 {} }",
    "var $ = []; $.push(n); let _ = $.pop();",
    "let $ = len(v[1..]) +% len(rows);",
});

enum class Claim : std::uint8_t { Exact, Under, Over };

class Writer {
 public:
  Writer(Dice& dice, Claim claim) : dice_(dice), claim_(claim) {}

  std::string def(std::size_t number, std::size_t kind, bool is_plain) {
    is_plain_ = is_plain;
    Costed body = focus(kind);
    if (!is_plain && dice_.chance(50)) body = within_control(body);
    if (!is_plain && dice_.chance(50)) body = in_turn(statements(1), body);
    body = in_turn(body, ending(is_plain ? 0 : dice_.below(3)));
    // What a loose callee leaves unused shows only in `steps`.
    const bool asserts = claim_ != Claim::Under || has_loose_callee_;
    constexpr std::array kNames = {kExact, kUnder, kOver};
    return fmt::format("pub fn {}{}{}\n{}  effects alloc, panic\n{{\n{}{}return none;\n}}\n",
                       kNames.at(static_cast<std::size_t>(claim_)), number, kSignature,
                       claim_ == Claim::Over ? "" : fmt::format("  cost {}\n", body.steps),
                       body.code,
                       asserts ? fmt::format("assert steps {} {};\n", relation(), body.steps) : "");
  }

 private:
  std::string_view relation() const {
    return claim_ == Claim::Exact ? "==" : claim_ == Claim::Under ? "<=" : ">=";
  }
  std::string fresh() { return fmt::format("x{}", ++names_); }
  std::string stated(std::string_view steps, bool is_focus) const {
    if (!is_focus || claim_ == Claim::Exact) return fmt::format("({})", steps);
    return fmt::format("(({}) {} 1)", steps, claim_ == Claim::Under ? '-' : '+');
  }
  std::string named(std::string_view pattern) {
    const std::string name = fresh();
    std::string code;
    for (const char letter : pattern) code += letter == '$' ? name : std::string(1, letter);
    return code;
  }
  static Costed in_turn(const Costed& first, const Costed& second) {
    return {first.code + second.code, fmt::format("{} + {}", first.steps, second.steps)};
  }
  static std::string either(std::string_view test, std::string_view then,
                            std::string_view otherwise) {
    return fmt::format("(if {} {{ {} }} else {{ {} }})", test, then, otherwise);
  }
  std::string test() {
    return dice_.pick<std::string>({"n > 3", "len(u) < 4", "o is some", "v[0] < 0"});
  }

  Costed charge(const Charge& kind, bool is_focus) {
    has_loose_callee_ = has_loose_callee_ || kind.code == kLoose;
    return {named(kind.code), fmt::format("{} + {}", kind.rest, stated(kind.own, is_focus))};
  }

  Costed focus(std::size_t kind) {
    if (kind >= kCharges.size())
      return loop(kind - kCharges.size(), is_plain_ ? Costed() : statements(0), true);
    const Costed piece = charge(kCharges.at(kind), true);
    if (piece.code.ends_with(';')) return {piece.code + '\n', piece.steps};
    return as_statement(is_plain_ ? piece : within_expression(piece));
  }

  Costed as_statement(const Costed& truth) {
    return {fmt::format("let {} = {};\n", fresh(), truth.code), truth.steps};
  }

  Costed expression() {
    while (true) {
      const Charge& kind = kCharges.at(dice_.below(kCharges.size()));
      if (!kind.code.ends_with(';')) return charge(kind, false);
    }
  }

  Costed within_expression(const Costed& inner) {
    const std::string condition = test();
    const std::size_t form = dice_.below(7);
    const auto& [code, steps] = inner;
    if (form == 0) return {fmt::format("{} && {}", condition, code), either(condition, steps, "0")};
    if (form == 1) return {fmt::format("{} || {}", condition, code), either(condition, "0", steps)};
    if (form == 2) {
      const Costed other = expression();
      return {either(condition, code, other.code), either(condition, steps, other.steps)};
    }
    if (form == 3) {
      return {fmt::format("match o {{ none => false, some(_) => {} }}", code),
              either("o is some", steps, "0")};
    }
    if (form == 4)
      return {fmt::format("len([{} for _ in 0..n]) > 2", code), fmt::format("n * (1 + {})", steps)};
    return inner;
  }

  Costed statements(std::size_t depth) {
    const std::size_t form = dice_.below(depth > 0 ? 5 : 4);
    if (form == 0) return {named(kFree.at(dice_.below(kFree.size()))) + '\n'};
    if (form == 4) return within_control(statements(depth - 1));
    const Costed piece = charge(kCharges.at(dice_.below(kCharges.size())), false);
    if (piece.code.ends_with(';')) return {piece.code + '\n', piece.steps};
    return as_statement(form == 1 ? within_expression(piece) : piece);
  }

  Costed within_control(const Costed& inner) {
    const std::size_t form = dice_.below(kLoops + 3);
    if (form < kLoops) return loop(form, inner, false);
    const std::string condition = test();
    if (form == kLoops) {
      return loop(0,
                  {fmt::format("if {} {{ continue; }}\n{}", condition, inner.code),
                   either(condition, "0", inner.steps)},
                  false);
    }
    if (form == kLoops + 1) return loop_with_break(inner);
    const Costed other = statements(0);
    return {fmt::format("if {} {{\n{}}} else {{\n{}}}\n", condition, inner.code, other.code),
            either(condition, inner.steps, other.steps)};
  }

  // A `for` over a range, one over a sequence, or a `while`, whose condition may cost too.
  Costed loop(std::size_t form, const Costed& body, bool is_focus) {
    const std::string start = fresh();
    const std::string index = fresh();
    const Costed condition =
        form == 2 && !is_plain_ && dice_.chance(50) ? expression() : Costed{"true"};
    const std::string pass =
        fmt::format("({} + {} + {})", stated("1", is_focus), condition.steps, body.steps);
    // The invariant of a `for` is often left to be inferred.
    const bool is_inferred = form < 2 && !is_plain_ && dice_.chance(30);
    const std::string invariant = is_inferred ? ""
                                              : fmt::format("invariant steps {} {} + {} * {}",
                                                            relation(), start, index, pass);
    const std::string opening = fmt::format("ghost let {} = steps;\n", start);
    if (form == 0) {
      return {fmt::format("{}for {} in 0..n {} {{\n{}}}\n", opening, index, invariant, body.code),
              "n * " + pass};
    }
    if (form == 1) {
      return {fmt::format("{}for {}, _ in v {} {{\n{}}}\n", opening, index, invariant, body.code),
              "len(v) * " + pass};
    }
    return {fmt::format("{0}var {1} = 0;\nwhile (({2}) || true) && {1} < n {3}, {1} <= n decreases "
                        "n - {1} {{\n{1} += 1;\n{4}}}\n",
                        opening, index, condition.code, invariant, body.code),
            fmt::format("n * {} + {}", pass, condition.steps)};
  }

  Costed loop_with_break(const Costed& body) {
    const std::string start = fresh();
    const std::string index = fresh();
    return {fmt::format("ghost let {0} = steps;\nfor {1} in 0..n invariant {1} <= 2, steps {2} {0} "
                        "+ {1} * (1 + {3}) {{\n"
                        "if {1} == 2 {{ break; }}\n{4}}}\n",
                        start, index, relation(), body.steps, body.code),
            either("n <= 2", fmt::format("n * (1 + {})", body.steps),
                   fmt::format("2 * (1 + {}) + 1", body.steps))};
  }

  // The rest of the body, with so many ways out before its end.
  Costed ending(std::size_t exits) {
    if (exits == 0) return {};
    const Costed rest = in_turn(statements(0), ending(exits - 1));
    const std::size_t form = dice_.below(4);
    if (form == 0) return {"let _ = o?;\n" + rest.code, either("o is none", "0", rest.steps)};
    if (form == 1)
      return {"stumble(n);\n" + rest.code, "1 + n + " + either("n == 4", "0", rest.steps)};
    const std::string condition = test();
    const Costed last = statements(0);
    return {fmt::format("if {} {{\n{}{}\n}}\n{}", condition, last.code,
                        form == 2 ? "return some(n);" : "panic(\"early\");", rest.code),
            either(condition, last.steps, rest.steps)};
  }

  Dice& dice_;
  Claim claim_;
  bool is_plain_ = false;  // it has its one charge, and nothing else
  bool has_loose_callee_ = false;
  std::size_t names_ = 0;
};

}  // namespace

std::size_t kinds_of_charge() { return kCharges.size() + kLoops; }

std::string generate_module(std::size_t first, std::size_t programs, std::uint64_t seed) {
  Dice dice(seed);
  std::string text(kPrelude);
  for (std::size_t number = first; number < first + programs; ++number) {
    const bool is_first_turn = number < kinds_of_charge();
    const Claim claim = is_first_turn ? Claim::Under
                                      : dice.pick<Claim>({Claim::Exact, Claim::Exact, Claim::Under,
                                                          Claim::Under, Claim::Over});
    text += Writer(dice, claim).def(number, number % kinds_of_charge(), is_first_turn);
  }
  return text;
}

}  // namespace b17::crosscheck_backends::costs
