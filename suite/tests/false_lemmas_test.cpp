// Lemmas that are nearly true: those of suite/automation, each with a slip or two. The interpreter
// finds the false ones, and a verifier that can't run anything must leave every one unproved.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/random.hpp"
#include "b17/testing.hpp"

namespace b17::suite {
namespace {

constexpr int kDrawsPerLemma = 60;
constexpr RunOptions kRun{.check = true, .max_steps = 20'000, .explore = true};

// With no evaluator, nothing is refuted, so every strategy and every rung is reached.
constexpr std::string_view kProvers = R"(stages:
  - {use: parser}
  - {use: checker}
  - {use: goals}
  - {use: settle}
  - {use: smt-z3, with: {budget: 30000, first_budget: 30000}}
  - {use: verifier}
)";

struct Seed {
  ModulePtr module;
  const Item* lemma = nullptr;
};

std::vector<Seed> true_lemmas() {
  std::vector<Seed> seeds;
  for (const char* name : {"sequences", "sequence_laws", "membership", "multisets", "multiset_laws",
                           "set_laws", "set_operands", "arithmetic", "remainders", "induction"}) {
    const ModulePtr module =
        testing::load_file(testing::source_path(fmt::format("suite/automation/{}.b17", name)));
    for (const Item* item : module->own_items()) {
      if (item->kind == Kind::Lemma && item->body.operands().empty())
        seeds.push_back({module, item});
    }
  }
  return seeds;
}

class Slips {
 public:
  explicit Slips(std::uint64_t seed) : random_(seed) {}

  // The lemma, with up to three of its expressions changed, after the items that it may use.
  std::string mutant_of(const Seed& seed) {
    std::vector<Term> sites;
    walk(seed.lemma->declaration, [&](Term term) {
      if (is_expression(term.kind())) sites.push_back(term);
    });
    std::map<TermId, std::string> changes;
    for (std::uint64_t left = 1 + random_.below(3); left > 0; --left) {
      const Term site = pick(sites);
      changes[site.id()] = slip(seed, site);
    }
    std::string items;
    for (const Item* item : seed.module->own_items()) {
      if (is_one_of(item->kind, Kind::GhostFn, Kind::Data))
        items += print(item->declaration) + "\n";
    }
    return items + print(seed.lemma->declaration, [&](Term term) -> std::optional<std::string> {
             const auto change = changes.find(term.id());
             return change == changes.end() ? std::nullopt : std::optional(change->second);
           });
  }

  // Small, so that indexes are often at an edge and elements often equal.
  Value draw(const Module& module, Type type, int depth = 0) {
    if (type.kind() == TypeKind::Bool) return Value::boolean(random_.below(2) == 0);
    if (type.is_integer()) return Value::integer(static_cast<std::int64_t>(random_.below(8)) - 2);
    Values parts;
    if (type.kind() == TypeKind::Tuple) {
      for (const Type part : type.arguments()) parts.push_back(draw(module, part, depth + 1));
      return Value::tuple(parts);
    }
    if (type.kind() == TypeKind::Data) {
      const auto& constructors = type.data().constructors;
      const std::size_t chosen = depth > 2 ? 0 : random_.below(constructors.size());
      for (std::size_t i = 0; i < constructors[chosen].fields.size(); ++i) {
        parts.push_back(draw(module, module.types().field_type(type, chosen, i), depth + 1));
      }
      return Value::data(std::string(constructors[chosen].name), parts);
    }
    const Type member = type.kind() == TypeKind::Map
                            ? module.types().make(TypeKind::Tuple, type.arguments())
                            : type.element();
    for (std::uint64_t left = random_.below(5); left > 0; --left) {
      parts.push_back(draw(module, member, depth + 1));
    }
    return Value::sequence(parts);
  }

  template <typename T>
  const T& pick(const std::vector<T>& choices) {
    return choices[random_.below(choices.size())];
  }

 private:
  std::string slip(const Seed& seed, Term term) {
    static const std::vector<std::set<std::string_view>> kNeighbours = {
        {"<", "<=", "==", "!=", ">", ">="},
        {"+", "-", "*"},
        {"/", "%"},
        {"take", "drop"},
        {"and", "or", "=>"},
        {"union", "inter", "diff"}};
    const Type type = seed.module->type_of(term);
    const std::string text = print(term);
    std::vector<std::string> choices{text};
    for (const Variable* parameter : seed.lemma->parameters) {
      if (parameter->type != type) continue;
      choices.emplace_back(parameter->name);
      if (type.is_sequence())
        choices.push_back(fmt::format("(concat {} {})", text, parameter->name));
    }
    if (type.kind() == TypeKind::Bool) choices.emplace_back("true");
    if (type.is_integer()) {
      choices.insert(choices.end(),
                     {"0", "(+ " + text + " 1)", "(- " + text + " 1)", "(- 0 " + text + ")"});
    }
    if (term.size() == 3 && term.head().kind() == Kind::Word) {
      const auto form = [&](std::string_view head, Term left, Term right) {
        choices.push_back(fmt::format("({} {} {})", head, print(left), print(right)));
      };
      form(term.head().text(), term.back(), term.operands()[0]);
      for (const auto& heads : kNeighbours) {
        if (!heads.contains(term.head().text())) continue;
        for (const std::string_view head : heads) form(head, term.operands()[0], term.back());
      }
    }
    return pick(choices);
  }

  SplitMix64 random_;
};

// Whether some arguments meet its `requires` and break a clause.
bool is_false(const ModulePtr& module, const Item& lemma, Slips& slips) {
  const auto program = testing::default_pipeline().get<Evaluator>().load(module);
  for (int attempt = 0; attempt < kDrawsPerLemma; ++attempt) {
    Values arguments;
    for (const Variable* parameter : lemma.parameters) {
      arguments.push_back(slips.draw(*module, parameter->type));
    }
    if (program->admits(lemma, arguments, kRun) != Truth::True) continue;
    for (const Term clause : lemma.postconditions) {
      const Truth truth = program->holds(lemma, clause, arguments, {}, kRun);
      if (truth == Truth::False) return true;
      if (truth == Truth::Unknown) break;
    }
  }
  return false;
}

// Tries this many distinct false lemmas, and gives those that were proved. One whose operations
// aren't all shown to be defined doesn't count: it would fail for that alone.
std::vector<std::string> proved_falsehoods(std::string_view stages, std::size_t count,
                                           std::uint64_t seed) {
  const TemporaryFolder folder;
  Pipeline pipeline(folder.write("provers.yaml", stages));
  const std::vector<Seed> seeds = true_lemmas();
  Slips slips(seed);
  std::set<std::string> tried;
  std::vector<std::string> proved;
  while (count > 0) {
    const Seed& original = slips.pick(seeds);
    const std::string items = slips.mutant_of(original);
    const ModulePtr module =
        tried.insert(items).second ? testing::check_items(items).module : nullptr;
    if (!module) continue;
    const Item& lemma = *module->find(original.lemma->name);
    if (!is_false(module, lemma, slips)) continue;

    const Verification verification = pipeline.get<Verifier>().verify(
        module,
        {.solving = {.jobs = 1, .use_cache = false}, .items = {{&lemma}}, .explain = false});
    EXPECT_TRUE(verification.trusted) << items;
    const auto is_open = [](const GoalResult& goal) { return goal.verdict != Verdict::Proved; };
    const auto first_open = std::ranges::find_if(verification.goals, is_open);
    if (first_open == verification.goals.end()) proved.push_back(items);
    if (first_open == verification.goals.end() || first_open->site.family == Family::Post) --count;
  }
  return proved;
}

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

TEST(FalseLemmas, AreNeverProved) {
  EXPECT_THAT(proved_falsehoods(kProvers, setting("B17_FALSE_LEMMAS", 300), setting("B17_SEED", 1)),
              ::testing::IsEmpty());
}

TEST(FalseLemmas, WouldShowAGeneratorThatForgetsItsClaims) {
  std::string stages(kProvers);
  stages.insert(stages.find("  - {use: goals}"),
                fmt::format("  - {{use: {}, with: {{forgets: POST}}}}\n",
                            testing::test_plugin_path("faulty-goals")));
  EXPECT_THAT(proved_falsehoods(stages, 5, 1), ::testing::SizeIs(5));
}

}  // namespace
}  // namespace b17::suite
