#include "english/english.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"
#include "english/phrases.hpp"
#include "run.hpp"

namespace b17::spec {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Texts = std::vector<std::string>;

ModulePtr lemma_ensuring(const Texts& clauses) {
  return testing::load_items(
      fmt::format("(lemma l (params (p bool) (q bool) (x int) (y int) (s (seq int)) (t (iset int))"
                  " (m (map int int)) (o (option int))) (ensures {}) (body))",
                  join(clauses, " ")));
}

TEST(English, SaysAWholeSpecWithItsDefinitions) {
  const Output output = run_spec({"english", testing::source_path("suite/accept/fib.b17")});
  EXPECT_EQ(output.exit, 0);
  EXPECT_EQ(output.at("/cli"), "null");
  EXPECT_EQ(output.at("/disagreements"), "[]");
  EXPECT_EQ(output.at("/specs/fib_iter"),
            R"(fib_iter takes n (a 64-bit integer). It returns r (a 64-bit integer).
The caller must see to it that:
  - n is at least 0.
  - for every integer k, if k is at least 1 and less than n, then in_i64(fib(k) + fib(k - 1)) holds.
When it returns, it promises that:
  - r equals fib(n).
It never panics, prints nothing and allocates no memory.
Here:
  - in_i64(x), for x (an integer), means: x is at least -9223372036854775808 and less than 9223372036854775808.
  - fib(n), for n (an integer), is: n if n is less than 2, and otherwise fib(n - 1) + fib(n - 2).
    It is defined only where n is at least 0.)");
}

TEST(English, HasAPhraseForEachForm) {
  const std::vector<std::pair<std::string, std::string>> phrases{
      {"(< 0 x)", "x is greater than 0"},
      {"(>= 0 x)", "x is at most 0"},
      {"(and (> x y) (>= y 3))", "y is less than x and at least 3"},
      {"(or (<= x y) (< y 3))", "x is at most y or y is less than 3"},
      {"(== (- x (- y 1)) (* (+ x 1) (/ y 2)))", "x - (y - 1) equals (x + 1) * (y divided by 2)"},
      {"(!= (% x y) (neg x))", "the remainder of x divided by y differs from the negative of x"},
      {"(not (and p (not q)))", "it is false that (p is true and q is false)"},
      {"(=> (=> p q) (!= p q))",
       "if (if p is true, then q is true), then (p is true exactly unless q is true)"},
      {"(exists ((z (seq bool))) (last z))",
       "there is a list of truth values called z such that the last element of z is true"},
      {"(== (concat (take s x) (drop s y)) (seq-lit 1 x))",
       "(the first x elements of s) followed by (all but the first y elements of s) equals the "
       "list [1, x]"},
      {"(> (occurrences s x) (len (seq-build y (fn (i) i))))",
       "the number of times x occurs in s is greater than the length of (the list of y elements "
       "that has at each position i the value i)"},
      {"(== (msum (multiset s) (multiset s)) (multiset (seq-lit)))",
       "the multiset sum of (the multiset of the elements of s) with (the multiset of the elements "
       "of s) equals the multiset of the elements of (the empty list)"},
      {"(not (contains (diff t (iset-of ((z int)) (> z x))) y))",
       "t without the members of (the set of all integers z for which z is greater than x) does "
       "not contain y"},
      {"(contains (union m (update (map-lit (1 2)) x y)) 3)",
       "m overridden by ((the map {1 to 2}) with the key x set to y) has the key 3"},
      {"(match o (case (none) p) (case (some v) (== v (lookup m v))))",
       "when o is none, p is true; when it is some(v), v equals the value of m at the key v"},
      {"(if (is some o) (== (field o value) (get (tuple x (rank o)) 1)) false)",
       "if o has the form some, then o.value equals part 1 of (the tuple (x, the rank of o)); "
       "otherwise false"},
  };
  for (const auto& [formula, expected] : phrases) {
    const ModulePtr module = lemma_ensuring({formula});
    EXPECT_EQ(Phrases(*module).statement(module->find("l")->postconditions[0]), expected);
  }
}

// Each way to apply one of the forms, where `_` is an operand: one inner, and the rest the leaf.
Texts grown(const Texts& forms, const Texts& inner, const Texts& leaves) {
  Texts all;
  for (const std::string& form : forms) {
    const Texts pieces = split(form, '_');
    for (std::size_t hole = 1; hole < pieces.size(); ++hole) {
      for (const std::string& operand : inner) {
        std::string& text = all.emplace_back(pieces[0]);
        for (std::size_t at = 1; at < pieces.size(); ++at) {
          text += (at == hole ? operand : leaves[at % leaves.size()]) + pieces[at];
        }
      }
    }
  }
  return all;
}

// With the grouping of `and` and of `or` dropped, which means nothing.
std::string flattened(Term formula) {
  return print(formula, [](Term term) -> std::optional<std::string> {
    if (term.kind() != Kind::And && term.kind() != Kind::Or) return std::nullopt;
    std::string text = fmt::format("({}", keyword(term.kind()));
    for (const Term link : chain_of(term, term.kind())) text += " " + flattened(link);
    return text + ")";
  });
}

TEST(English, DifferentFormulasNeverReadAlike) {
  const Texts logic{"(and _ _)", "(or _ _)", "(=> _ _)",  "(not _)",
                    "(== _ _)",  "(!= _ _)", "(if _ _ _)"};
  const Texts arithmetic{"(+ _ _)",          "(- _ _)",          "(* _ _)",    "(/ _ _)",
                         "(% _ _)",          "(neg _)",          "(if p _ _)", "(idx s _)",
                         "(len (take s _))", "(occurrences s _)"};
  Texts claims{"(< x y)"};
  Texts numbers{"x"};
  Texts clauses;
  for (int depth = 0; depth < 3; ++depth) {
    claims = grown(logic, claims, {"(< x y)"});
    numbers = grown(arithmetic, numbers, {"x"});
    clauses.insert(clauses.end(), claims.begin(), claims.end());
    for (const std::string& number : numbers) clauses.push_back("(== y " + number + ")");
  }
  for (const char* quantifier : {"(forall ((z int)) _)", "(exists ((z int)) _)"}) {
    const Texts inner = grown({quantifier}, grown(logic, {"p"}, {"p"}), {});
    const Texts outer = grown(logic, grown({quantifier}, {"p"}, {}), {"p"});
    for (const Texts& more : {inner, outer})
      clauses.insert(clauses.end(), more.begin(), more.end());
  }
  const ModulePtr module = lemma_ensuring(clauses);
  std::map<std::string, std::string> said;
  for (const Term clause : module->find("l")->postconditions) {
    const auto known =
        said.try_emplace(Phrases(*module).statement(clause), flattened(clause)).first;
    ASSERT_EQ(known->second, flattened(clause)) << known->first;
  }
  EXPECT_GT(said.size(), 3000U);
}

TEST(English, NamesEveryDefinitionOfEverySpecInTheSuite) {
  for (const char* folder : {"suite/b17-1/accept", "suite/b17-1/features", "suite/automation"}) {
    for (const std::string& path : testing::programs_in(folder)) {
      const ModulePtr module = testing::load_file(path);
      for (const Item* spec : module->own_items()) {
        if (spec->kind != Kind::Spec) continue;
        const std::string text = in_english(*module, *spec);
        for (const Item* item : spec->spec_mentions) {
          EXPECT_THAT(text,
                      HasSubstr(fmt::format("\n  - {}{}", item->kind == Kind::Data ? "every " : "",
                                            item->name)));
        }
      }
    }
  }
}

TEST(English, ANameChoosesOneSpecOrLemma) {
  const std::string ledger = testing::source_path("examples/ledger");
  const Output spec = run_spec({"english", ledger, "authorised"});
  EXPECT_EQ(spec.at("/module"), "access");
  EXPECT_EQ(spec.json().at("specs").as_object().size(), 1U);
  EXPECT_THAT(spec.at("/specs/authorised"), HasSubstr("authorised takes m"));
  EXPECT_EQ(run_on("(lemma l (params (x int)) (requires (> x 1)) (ensures (> x 0)) (body))",
                   "english", {"l", "--format", "text"})
                .text,
            "l is a lemma about any x (an integer).\nIt assumes that:\n  - x is greater than 1.\n"
            "It states that:\n  - x is greater than 0.\n");
  const Output slip = run_spec({"english", ledger, "authorized"});
  EXPECT_EQ(slip.exit, 2);
  EXPECT_THAT(slip.at("/error"), HasSubstr("did you mean `authorised`?"));
}

// A shell script stands in for the model. It keeps each prompt that it is given.
class ScriptedModel : public ::testing::Test {
 protected:
  Output ask(const std::string& first, const std::string& second, const Texts& flags = {}) {
    const std::string script = folder.write(
        "model.sh",
        fmt::format("cd '{}'\nif [ -e first ]; then cat >second; {}\nelse cat >first; {}\nfi\n",
                    folder.path(), second, first));
    std::filesystem::remove(folder / "first");
    Texts arguments{"english", testing::source_path("suite/flawed/sort_without_permutation.b17"),
                    "--pipeline",
                    folder.write("p.yaml", fmt::format(R"(extends: default
stages:
  - {{use: spec, with: {{model: {{command: [sh, '{}'], name: scripted, version_command: [echo, '1.0']}}}}}}
)",
                                                       script))};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run_spec(arguments);
  }

  const std::string translation =
      R"(echo 'Here {it} is: ```json {"specs": {"sort": "Returns any sorted {list."}} ```')";
  TemporaryFolder folder;
};

TEST_F(ScriptedModel, TranslatesWithoutTheHeaderAndThenComparesWithIt) {
  const Output output =
      ask(translation, R"(echo '{"disagreements": ["It need not keep the elements."]}')");
  EXPECT_EQ(output.exit, 1);
  EXPECT_EQ(output.at("/cli") + output.at("/model") + output.at("/version"), "shscripted1.0");
  EXPECT_EQ(output.at("/error"), "null");
  EXPECT_EQ(output.at("/specs/sort"), "Returns any sorted {list.");
  EXPECT_EQ(output.at("/disagreements/0"), "It need not keep the elements.");
  EXPECT_THAT(output.at("/by_rule/sort"), HasSubstr("sorted(r) holds"));
  const std::string first = read_file(folder / "first");
  EXPECT_EQ(output.at("/prompt_sha256"), sha256(first));
  EXPECT_THAT(first, AllOf(HasSubstr("(spec sort"), HasSubstr("(ghost-fn sorted"),
                           Not(HasSubstr("Sort a vector")), Not(HasSubstr("(def "))));
  EXPECT_THAT(read_file(folder / "second"),
              AllOf(HasSubstr("Sort a vector"), HasSubstr("any sorted")));

  const Output agreed = ask(translation, R"(echo '{"disagreements": []}')", {"--format", "text"});
  EXPECT_EQ(agreed.exit, 0);
  EXPECT_THAT(agreed.text, AllOf(HasSubstr("sort takes a"), HasSubstr("reads it so: Returns any")));
}

TEST_F(ScriptedModel, AFailureIsAnErrorAndNeverAnAgreement) {
  for (const auto& [first, second, why] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {"echo no credit >&2; exit 3", ":", "exit code 3: no credit"},
           {"echo I cannot help", ":", "no JSON object with `specs`"},
           {R"(echo '{"specs": {"other": "x"}}')", ":", "no text for the spec `sort`"},
           {translation, ":", "no JSON object with `disagreements`"},
           {translation, R"(echo '{"disagreements": "none"}')", "not a list of strings"}}) {
    const Output output = ask(first, second);
    EXPECT_EQ(output.exit, 1);
    EXPECT_THAT(output.at("/error"), HasSubstr(why));
    EXPECT_THAT(output.at("/by_rule/sort"), HasSubstr("sort takes"));
  }
}

}  // namespace
}  // namespace b17::spec
