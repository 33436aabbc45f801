// What a signature covers in B17-2, and which items need one.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "b17/infix_project.hpp"

namespace b17::signatures {
namespace {

using testing::exits_saying;

class InfixSignatures : public testing::InfixProject {
 protected:
  InfixSignatures() {
    folder.write("b17.yaml", "modules: [{name: gate}]");
    write_module("gate", R"(
      pub data Verdict { Granted, Denied }
      pub const TRIES: u8 = 3;
      pub pure fn double(n: u8) -> u16 { n as u16 * 2 }
      fn same<T: Eq>(a: &T, b: &T) -> bool ensures result == (a == b) { return a == b; }
      pub fn check<T: Eq>(pin: &T, given: &T, tried: u8) -> Verdict
        ensures result == Granted <==> pin == given
        panics tried > TRIES effects panic
      {
        if tried > TRIES { panic("locked"); }
        return if same(pin, given) { Granted } else { Denied };
      }
      pub lemma is_even(n: u8) ensures double(n) % 2 == 0 {})");
  }

  std::string unsigned_items() const { return b17c("spec unsigned --format text ."); }
};

TEST_F(InfixSignatures, OnlyPublicCodeNeedsOne) {
  const auto listed = [&] {
    return one_line_json(parse_json(b17c("spec unsigned .").substr(2), ""));
  };
  EXPECT_EQ(listed(), one_line_json(json::array{"double", "check"}));
  sign("check");
  EXPECT_THAT(b17c("verify --require-signed ."),
              exits_saying(1, "E-UNSIGNED: the pure fn `double` is not signed"));
  sign("double");
  EXPECT_THAT(b17c("verify --require-signed ."), testing::passes_with_no_warning());
  EXPECT_THAT(b17c("lock"), exits_saying(0, "1 spec and 1 function pinned, 0 not signed"));
  replace("gate.babel", "* 2", "* 4");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK: the pure fn `double` has changed"));
}

TEST_F(InfixSignatures, EachChangeOfTheContractIsShownInInfix) {
  for (const char* name : {"check", "double", "is_even"}) sign(name);
  struct Change {
    std::string from, to, shown;
  };
  const std::vector<Change> changes = {
      {"Granted, Denied", "Denied, Granted", "now: pub data Verdict { Denied, Granted }"},
      {"= 3", "= 0", "now: pub const TRIES: u8 = 0;"},
      {"check<T: Eq>", "check<T: Ord>", "now: pub spec check<T: Ord>("},
      {"panics tried > TRIES", "panics true", "now: panics true"},
      {"effects panic", "effects panic, diverge", "effects panic, diverge;"},
      {"pin: &T, given: &T", "given: &T, pin: &T", "now: pub spec check<T: Eq>(given: &T, pin"},
      {"pub pure", "pub opaque pure", "now: pub opaque pure fn double("},
      {"% 2 == 0", "% 2 >= 0", "was: ensures double(n) % 2 == 0"},
      {"lemma is_even", "lemma is_fine", "the lemma `is_even` was signed"}};
  const std::string original = read_file(folder / "gate.babel");
  for (const auto& [from, to, shown] : changes) {
    replace("gate.babel", from, to);
    EXPECT_THAT(unsigned_items(), exits_saying(1, shown));
    folder.write("gate.babel", original);
  }
  replace("gate.babel", "same(pin, given)", "pin == given");
  replace("gate.babel", "<T: Eq>(pin: &T, given: &T", "<K: Eq>(pin: &K, given: &K");
  EXPECT_THAT(unsigned_items(), exits_saying(0));
}

TEST_F(InfixSignatures, AnExternOfADependencyNeedsOneWhereAProofRestsOnIt) {
  folder.write("b17.yaml", "{modules: [{name: gate}], dependencies: [{name: dep, path: dep}]}");
  folder.write("dep/b17.yaml", "modules: [{name: host}]");
  folder.write("dep/host.babel", R"(module host purpose "p";
    pub extern spec one() -> i64 ensures result == 1;
    pub extern ghost fn unused() -> int ensures false;)");
  write_module("gate", R"(use dep.host;
    pub fn check() -> i64 ensures result == 1 { return host.one(); })");
  ASSERT_THAT(b17c("fetch"), exits_saying(0));
  sign("check");
  EXPECT_THAT(b17c("verify --require-signed ."),
              exits_saying(1, "assumes the extern `dep.host.one`, which is not signed"));
  ASSERT_THAT(b17c("spec sign dep one author"), exits_saying(0));
  ASSERT_THAT(b17c("fetch --update dep"), exits_saying(0));
  EXPECT_THAT(b17c("verify --require-signed ."), exits_saying(0));
}

TEST_F(InfixSignatures, AnEntryStrippedToTheOldFormatCountsForNothing) {
  sign("check");
  const json::value entry = json_in("gate.babel.signatures.json").at(0);
  EXPECT_EQ(entry.at("version"), 3);
  folder.write(
      "gate.babel.signatures.json",
      one_line_json(json::array(1, json::object{{"name", "check"}, {"spec", entry.at("spec")}})));
  EXPECT_THAT(unsigned_items(), exits_saying(1, "check: UNSIGNED"));
}

}  // namespace
}  // namespace b17::signatures
