#include "mutator.hpp"

#include <array>
#include <span>
#include <vector>

namespace b17::fuzz {
namespace {

// In a template, @ is the node that it replaces, and E, S, T, V and N stand for an expression, a
// statement, a type, a variable and a name from nearby. Many keep the type of @, whatever it is.
// clang-format off
constexpr auto kExpressions = std::to_array<std::string_view>({
    "0", "1", "-1", "2", "9223372036854775807", "-9223372036854775808", "9223372036854775808",
    "true", "false", "V", "(+ @ E)", "(- E @)", "(* @ @)", "(/ @ E)", "(% @ E)", "(neg @)",
    "(== E E)", "(!= V V)", "(<= E E)", "(and @ E)", "(or E @)", "(=> @ @)", "(not @)",
    "(if E @ @)", "(if (== V V) @ E)", "(if true @ @)", "(len E)", "(idx @ E)", "(vec-new)",
    "(seq-lit)", "(seq-lit @ E)", "(idx (seq-lit @) 0)", "(last (seq-lit @ E))", "(take @ E)",
    "(drop @ E)", "(concat @ @)", "(seq-build E (fn (q) @))", "(idx (seq-build 2 (fn (q) @)) 1)",
    "(contains E E)", "(multiset @)", "(msum @ @)", "(occurrences E E)", "(rank V)",
    "(forall ((q T)) @)", "(exists ((q T)) (and @ (== q E)))", "(iset-lit)", "(iset-lit @ E)",
    "(contains (iset-of ((q int)) @) E)", "(contains (iset-lit E) E)", "(union @ E)", "(diff @ @)",
    "(inter E @)", "(map-lit)", "(update @ E E)", "(lookup (map-lit (E @)) E)", "(tuple @ E)",
    "(get (tuple @ E) 0)", "(get @ 1)", "(none)", "(some @)", "(field (some @) value)",
    "(field @ N)", "(is N E)", "(match (some @) (case (none) @) (case (some q) q))",
    "(match (tuple @ E) (case (tuple q w) q))", "(N @)", "(N E E)", "(borrow V)", "(replace @ E)"});
constexpr auto kStatements = std::to_array<std::string_view>({
    "(block)", "(block @ S)", "(if E @ S)", "(if true @ @)", "(while E (decreases E) @)",
    "(while true (invariant E) (decreases 0) @)", "(match (some E) (case (none) S) (case (some q) @))",
    "(return)", "(return E)", "(panic \"p\")", "(print E)", "(assert E)", "(assert (== V E))",
    "(let q T E)", "(let-mut N T E)", "(ghost-let q T E)", "(ghost-let-mut N T E)", "(set V E)",
    "(ghost-set V E)", "(set-idx V E E)", "(push V E)", "(call N E)", "(let ((q T)) (call N E))",
    "(forall ((q T)) (call N q))", "(obtain ((q T)) E)"});
constexpr auto kTypes = std::to_array<std::string_view>({
    "bool", "i64", "int", "N", "(vec @)", "(ref (slice @))", "(seq @)", "(multiset @)", "(iset @)",
    "(map T @)", "(tuple @ T)", "(option @)", "(N @)"});
constexpr auto kInfixExpressions = std::to_array<std::string_view>({
    "0", "-1", "0xff", "'a'", "\"s\"", "u8.max", "true", "V", "none", "some(@)", "(@ + E)", "(E *% @)",
    "(@ >> E)", "(@ as u8)", "(@ as% i64)", "(E <= @ < E)", "(E < N(@) < E)", "(@ ==> E)", "(!@)",
    "(@ in E)", "(@ is some)", "if E { @ } else { let q = E; q }", "[]", "[@, E]", "[@; 2][0]",
    "[@ for _ in 0..E]", "@[..E]", "@[E..]", "@[0 := E]", "(@ ++ @)", "(@, E).0", "@.N", "@.N(E)",
    "N(@)", "N(&mut V)", "(&@)", "@?", "len(@)", "V.pop()", "old(@)", "@.clone()", "hash(@)",
    "replace(&mut V, @)", "(forall q in E..E :: @)", "(exists q in E, w: T :: @)", "iset { @ }",
    "iset { q :: @ }", "map { E => @ }", "match some(@) { some(q) => q, _ => E }"});
constexpr auto kInfixStatements = std::to_array<std::string_view>({
    "{ @ S }", "if E { @ }", "ghost if E { @ } else { S }", "while E invariant E decreases E, E { @ }",
    "for q in 0..=E { @ }", "for q, w in E { @ }", "match E { 0 => S _ => @ }", "break;", "continue;",
    "return;", "return E, E;", "panic(\"p\");", "assert E;", "assert E by { @ }", "let q: T = E;",
    "var (q, _) = E;", "ghost var N = E;", "V = E;", "V[E] += E;", "V[N(E)] ^= 1;", "V.push(E);",
    "V.swap(E, E);", "N(E);", "forall q in E..E :: N(q);", "obtain q: T :: E;", "reveal N;"});
constexpr auto kInfixTypes = std::to_array<std::string_view>({
    "bool", "u8", "i64", "int", "N", "_", "vec<@>", "&@", "&mut [@]", "seq<@>", "map<T, @>",
    "(@, T)", "option<@>", "N<@>", "usize"});
// clang-format on

// Nodes with the same letter can stand in each other's places.
int letter_of(Kind kind) {
  if (is_expression(kind)) return 'E';
  if (is_statement(kind)) return 'S';
  if (is_type(kind)) return 'T';
  if (is_item(kind) || kind == Kind::FnItem) return 'I';
  return kind == Kind::Name ? 'N' : static_cast<int>(kind) + 'z';
}

std::span<const std::string_view> templates_for(Term term) {
  const Kind kind = term.kind();
  if (term.tree().spelling() == Spelling::Infix) {
    if (is_expression(kind)) return kInfixExpressions;
    if (is_statement(kind)) return kInfixStatements;
    if (is_type(kind)) return kInfixTypes;
  }
  if (is_expression(kind)) return kExpressions;
  if (is_statement(kind)) return kStatements;
  if (is_type(kind)) return kTypes;
  return {};
}

class Mutation {
 public:
  Mutation(const Tree& tree, SplitMix64& random) : tree_(tree), random_(random) {
    std::vector<Term> nodes;
    walk(tree.root(), [&](Term term) {
      if (term.kind() != Kind::Word && term.kind() != Kind::String) nodes.push_back(term);
    });
    node_ = nodes[random.below(nodes.size())];
  }

  std::string apply(const Tree* donor) {
    const Span& span = node_.span();
    return apply_splice(*tree_.source(), {span.begin, span.end, replacement(donor)});
  }

 private:
  std::string replacement(const Tree* donor) {
    const int letter = letter_of(node_.kind());
    const auto templates = templates_for(node_);
    const std::uint64_t draw = random_.below(10);
    std::string other;
    if (donor != nullptr) {
      other = pick(donor->root(), letter);
    } else if (draw == 0 && !node_.is_atom()) {
      return {};
    } else if (!templates.empty() && random_.below(3) != 0) {
      other = fill(templates[random_.below(templates.size())]);
    } else {
      other = nearby(letter);
    }
    const bool in_a_list = letter == 'S' || letter == 'I' || node_.kind() == Kind::Invariant;
    return draw > (in_a_list ? 5U : 8U) ? other + " " + std::string(node_.written()) : other;
  }

  std::string fill(std::string_view pattern) {
    std::string text;
    for (const char character : pattern) {
      if (character == '@') {
        text += node_.written();
      } else if (character >= 'A' && character <= 'Z') {
        text += nearby(character);
      } else {
        text += character;
      }
    }
    return text;
  }

  // The nearer a node is, the likelier its variables are in scope.
  std::string nearby(int letter) {
    Term around = node_;
    while (around != tree_.root()) {
      around = around.parent();
      if (random_.below(3) != 0) continue;
      if (std::string text = pick(around, letter); !text.empty()) return text;
    }
    std::string text = pick(tree_.root(), letter);
    if (!text.empty()) return text;
    if (letter == 'S') return tree_.spelling() == Spelling::Infix ? "{}" : "(block)";
    return letter == 'T' ? "int" : "q";
  }

  std::string pick(Term within, int letter) {
    std::vector<Term> found;
    walk(within, [&](Term term) {
      const bool fits =
          letter == 'V' ? term.kind() == Kind::Variable : letter_of(term.kind()) == letter;
      if (fits) found.push_back(term);
    });
    return found.empty() ? "" : std::string(found[random_.below(found.size())].written());
  }

  const Tree& tree_;
  SplitMix64& random_;
  Term node_;
};

}  // namespace

std::string mutate_tree(const Tree& tree, const Tree* donor, SplitMix64& random) {
  return Mutation(tree, random).apply(donor);
}

decltype(FuzzTarget::mutate) module_mutator(const Parser& parser) {
  return [&parser](std::string_view input, std::string_view donor, SplitMix64& random) {
    const auto parse = [&](std::string_view text) -> TreePtr {
      if (text.empty()) return nullptr;
      return parser.parse(make_source("input", std::string(text)), Subset::One).tree;
    };
    const TreePtr tree = parse(input);
    return tree ? mutate_tree(*tree, parse(donor).get(), random) : std::string();
  };
}

}  // namespace b17::fuzz
