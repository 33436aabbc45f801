#include "b17/kit/term_builder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/variants.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/testing.hpp"
#include "b17/views.hpp"

namespace b17 {
namespace {

constexpr const char* kIncrement = R"((spec inc (params (x i64)) (returns (r i64))
  (requires (< x 9)) (ensures (== r (+ x 1))) (effects))
(def inc (body (return (+   x   1)))))";

Term first_of(const Module& module, Kind kind, Term root = {}) {
  Term found;
  walk(root ? root : module.tree().root(), [&](Term term) {
    if (!found && term.kind() == kind) found = term;
  });
  return found;
}

// The parser, given the tree's own source, must find the same nodes in the same places.
void expect_as_parsed(const Tree& built) {
  const TreePtr parsed =
      testing::default_pipeline().get<Parser>().parse(built.source(), built.subset()).tree;
  ASSERT_NE(parsed, nullptr) << built.source()->text;
  const auto nodes_of = [](const Tree& tree) {
    std::vector<std::string> nodes;
    walk(tree.root(), [&](Term term) {
      nodes.push_back(node_id(term) + " " + std::to_string(static_cast<int>(term.kind())) + " " +
                      std::string(term.text()));
    });
    return nodes;
  };
  EXPECT_EQ(nodes_of(built), nodes_of(*parsed));
}

bool proves_last_item(const ModulePtr& module) {
  const VerifyRequest request{.solving = {.use_cache = false},
                              .items = std::vector{module->own_items().back()},
                              .explain = false,
                              .quick = true};
  const Verification found = testing::default_pipeline().get<Verifier>().verify(module, request);
  return !found.goals.empty() && std::ranges::all_of(found.goals, [](const GoalResult& goal) {
    return goal.verdict == Verdict::Proved;
  });
}

TEST(TermBuilder, FoldsLiteralsAndComparesBySpelling) {
  const build::Node i = build::variable("i");
  EXPECT_EQ(print(build::plus(build::integer(0), -1)), "-1");
  EXPECT_EQ(print(build::plus(i, -2)), "(- i 2)");
  EXPECT_EQ(build::plus(i, 0), i);
  EXPECT_EQ(build::plus(i, 1), build::binary(Kind::Add, build::variable("i"), build::integer(1)));
  EXPECT_NE(build::plus(i, 1), build::plus(i, 2));
  EXPECT_THROW(build::form(Kind::Variable), Fault);
  EXPECT_THROW(build::length({}), Fault);
}

TEST(TermBuilder, CopiesAModuleToItsCanonicalText) {
  for (const std::string& path : testing::programs_in("suite/b17-1/features")) {
    const ModulePtr module = testing::load_file(path);
    const TreePtr copy = build::to_tree(build::copy(module->tree().root()), "m", Subset::One);
    EXPECT_EQ(copy->source()->text, canonical_text(module->tree().root()));
    expect_as_parsed(*copy);
  }
}

TEST(TermBuilder, BuildsItemsAsTheParserWould) {
  const ModulePtr module = testing::load_items(kIncrement);
  const build::Node i64 = build::type(module->types().make(TypeKind::I64));
  const build::Node x = build::variable("x");
  const build::Node y = build::variable("y");
  const build::Contract contract{{build::binding("x", i64)},
                                 {build::binary(Kind::Less, x, build::integer(0))},
                                 {build::apply("always", {x})}};
  const Checked checked = check_with_items(
      testing::default_pipeline(), *module,
      {build::ghost_fn("always", contract.parameters,
                       build::type(module->types().make(TypeKind::Bool)), build::boolean(true)),
       build::lemma("law", contract),
       build::spec("twice", contract, {build::binding("r", i64)}, {.panic = true}),
       build::def("twice",
                  {build::call("inc", {x}, {build::binding("y", i64)}),
                   build::branch(build::boolean(false), build::panic("\"é\""), build::block()),
                   build::form(Kind::Return, {y})})});
  ASSERT_NE(checked.module, nullptr) << print(checked.diagnostics.at(0));
  expect_as_parsed(checked.module->tree());
  EXPECT_TRUE(proves_last_item(checked.module));
}

TEST(TermBuilder, CopiesKeepTheirSpansAndTheirOwnSpelling) {
  const ModulePtr module = testing::load_items(kIncrement);
  const Term sum = first_of(*module, Kind::Add, module->find("inc")->def);
  const auto adding = [&](const char* amount) {
    const auto substitute = [&](Term term) {
      return term == view::Binary(sum).right ? build::renamed(term, amount) : build::Node();
    };
    return check_substituted(testing::default_pipeline(), *module, substitute).module;
  };
  const ModulePtr wrong = adding("20");
  const Term changed = first_of(*wrong, Kind::Add, wrong->find("inc")->def);
  EXPECT_EQ(print(changed), "(+ x 20)");
  EXPECT_EQ(node_id(changed), node_id(sum));
  EXPECT_EQ(changed.text(), "(+   x   1)");
  // A cache that knows trees by their source must not take one for the other.
  EXPECT_NE(wrong->source()->text, adding("1")->source()->text);
  EXPECT_TRUE(proves_last_item(adding("1")));
  EXPECT_FALSE(proves_last_item(wrong));
}

TEST(TermBuilder, RefusesWhatIsDeeperThanTheParserAllows) {
  const ModulePtr module = testing::load_items("");
  const auto nested = [&](std::size_t depth) {
    build::Node claim = build::boolean(true);
    // The module, the lemma and its `ensures` are three more.
    while (claim.depth() + 3 < depth) claim = build::unary(Kind::Not, claim);
    return check_with_items(testing::default_pipeline(), *module,
                            {build::lemma("deep", {.postconditions = {claim}})});
  };
  expect_as_parsed(nested(kMaxDepth).module->tree());
  EXPECT_EQ(nested(kMaxDepth + 1).module, nullptr);
  EXPECT_THAT(nested(kMaxDepth + 1).diagnostics.at(0).message, ::testing::HasSubstr("deeper"));
}

TEST(Probes, HaveANameThatNothingStartsWith) {
  EXPECT_EQ(probe_name(*testing::load_items("(lemma probe_1 (params) (body))")), "probe__");
}

TEST(Probes, PinEachKindOfValue) {
  const ModulePtr module = testing::load_items(R"((lemma l (params (v (vec (tuple i64 bool)))
    (o (option i64)) (m (map int bool)) (s (iset int)) (b (multiset int))) (body)))");
  const Value one = Value::integer(1);
  const Value pairs = Value::sequence({Value::tuple({one, Value::boolean(true)})});
  const Values values{pairs, Value::data("some", {one}), pairs, Value::sequence({one}),
                      Value::sequence({one, one})};
  build::Contract contract;
  for (const Variable* parameter : module->find("l")->parameters) {
    contract.parameters.push_back(build::binding(parameter->name, build::type(parameter->type)));
    ASSERT_TRUE(pin_value(*module, build::variable(parameter->name), parameter->type,
                          values[parameter->slot], contract.preconditions));
  }
  EXPECT_EQ(print(build::form(Kind::Requires, contract.preconditions)),
            "(requires (== (len v) 1) (== (get (idx v 0) 0) 1) (== (get (idx v 0) 1) true) "
            "(is some o) (== (field o value) 1) (== m (map-lit (1 true))) (== s (iset-lit 1)) "
            "(== b (multiset (seq-lit 1 1))))");
  const Checked checked =
      check_with_items(testing::default_pipeline(), *module, {build::lemma("pinned", contract)});
  ASSERT_NE(checked.module, nullptr) << print(checked.diagnostics.at(0));
  expect_as_parsed(checked.module->tree());

  build::Nodes clauses;
  EXPECT_FALSE(pin_value(*module, build::variable("s"), module->find("l")->parameters[3]->type,
                         Value::sequence(Values(401, one)), clauses));
}

}  // namespace
}  // namespace b17
