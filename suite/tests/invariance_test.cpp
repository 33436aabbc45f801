// Renaming everything and reordering the items changes no hash, query or verdict.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/random.hpp"
#include "b17/support/text.hpp"
#include "programs.hpp"

namespace b17::suite {
namespace {

bool is_any_name(Term term) {
  return term.kind() == Kind::Name || term.kind() == Kind::Variable ||
         term.kind() == Kind::NamedType;
}

// The core library's items, constructors and fields.
std::set<std::string_view> core_names(const Module& module) {
  std::set<std::string_view> names;
  for (const Item& item : module.items()) {
    if (item.origin != Origin::Core) continue;
    names.insert(item.name);
    if (item.kind != Kind::Data) continue;
    walk(item.declaration, [&](Term term) {
      if (term.kind() == Kind::Name && term.parent().kind() != Kind::List)
        names.insert(term.text());
    });
  }
  return names;
}

// The same module under drawn names and in a drawn order.
class Disguise {
 public:
  Disguise(const Module& original, std::uint64_t seed) : random_(seed) {
    for (const std::string_view name : core_names(original)) names_.emplace(name, name);
    std::vector<std::string> items;
    for (const Term item : original.tree().root().children(3)) {
      items.push_back(print(item, [&](Term term) -> std::optional<std::string> {
        if (!is_any_name(term)) return std::nullopt;
        return new_name(term.text());
      }));
      std::swap(items.back(), items[random_.below(items.size())]);
    }
    module_ = testing::load_items(join(items, "\n"), original.subset());
  }

  const ModulePtr& module() const { return module_; }

  const Item& counterpart(const Item& item) const {
    const std::string& name = names_.at(item.name);
    return *(item.kind == Kind::Data ? module_->find_data(name) : module_->find(name));
  }

 private:
  const std::string& new_name(std::string_view name) {
    const auto letter = static_cast<char>('a' + random_.below(26));
    return names_.try_emplace(name, fmt::format("{}{:x}_", letter, random_.next())).first->second;
  }

  SplitMix64 random_;
  std::map<std::string_view, std::string> names_;
  ModulePtr module_;
};

std::vector<std::string> queries_of(const Module& module, const Item& item) {
  const GoalSet goals = testing::default_pipeline().get<GoalGenerator>().generate(module, item, {});
  std::vector<std::string> queries;
  queries.reserve(goals.goals.size());
  for (const Goal& goal : goals.goals) queries.push_back(smt::encode(make_query(goals, goal)));
  return queries;
}

// Each goal's verdict and cost, by item.
std::map<const Item*, std::vector<std::string>> verdicts_of(const ModulePtr& module) {
  const Verification verification = testing::default_pipeline().get<Verifier>().verify(
      module, {.solving = {.use_cache = false}, .explain = false, .quick = true});
  std::map<const Item*, std::vector<std::string>> verdicts;
  for (const GoalResult& goal : verification.goals) {
    verdicts[goal.site.item].push_back(goal.verdict_text);
  }
  return verdicts;
}

bool passes_tier_zero(const Program& program) {
  return program.code().empty() || program.fails_a_proof();
}

TEST(Disguise, ChangesNoHashOrQuery) {
  std::uint64_t seed = 0;
  for (const Program& program : programs_below()) {
    if (!passes_tier_zero(program)) continue;
    const ModulePtr original = testing::load_file(program.path(), program.subset());
    const Disguise disguise(*original, ++seed);
    for (const Item* item : original->own_items()) {
      SCOPED_TRACE(fmt::format("{}: {}, seed {}", program.name, item->name, seed));
      const Item& other = disguise.counterpart(*item);
      EXPECT_EQ(item->spec_hash, other.spec_hash);
      EXPECT_EQ(item->impl_hash, other.impl_hash);
      EXPECT_TRUE(queries_of(*original, *item) == queries_of(*disguise.module(), other));
    }
  }
}

TEST(Disguise, ChangesNoVerdict) {
  std::uint64_t seed = 1000;
  for (const Program& program : programs_below("cases")) {
    if (!passes_tier_zero(program)) continue;
    const ModulePtr original = testing::load_file(program.path());
    const Disguise disguise(*original, ++seed);
    auto before = verdicts_of(original);
    auto after = verdicts_of(disguise.module());
    ASSERT_FALSE(before.empty()) << program;
    for (const Item* item : original->own_items()) {
      EXPECT_EQ(before[item], after[&disguise.counterpart(*item)]) << program << ", seed " << seed;
    }
  }
}

TEST(Disguise, IsNotWhatAnEditLooksLike) {
  const auto lemma = [](const char* bound) {
    return testing::load_items(
        fmt::format("(lemma l (params (x int)) (ensures (> (* x x) {})) (body))", bound));
  };
  const ModulePtr holds = lemma("-1");
  const ModulePtr fails = lemma("0");
  EXPECT_NE(holds->find("l")->spec_hash, fails->find("l")->spec_hash);
  EXPECT_TRUE(queries_of(*holds, *holds->find("l")) != queries_of(*fails, *fails->find("l")));
}

}  // namespace
}  // namespace b17::suite
