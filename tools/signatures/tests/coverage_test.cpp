// What a signature vouches for: names, lemmas and exports, and how far an old one does.
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "b17/signed_project.hpp"

namespace b17::signatures {
namespace {

using testing::exits_saying;
using testing::passes_with_no_warning;

class Coverage : public testing::SignedProject {
 protected:
  Coverage() { std::filesystem::remove(folder / "b17.lock"); }

  std::string verify(const std::string& more) const {
    return b17c("verify --require-signed --no-cache " + more);
  }

  void use_ssh_signatures() const {
    for (const std::string file : {"pin.b17.signatures.json", "limits.b17.signatures.json"}) {
      folder.write(file, read_file(folder / ("ssh/" + file)));
    }
    run_process({.command = {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"}});
    folder.write("allowed", read_file(folder / "ssh/allowed_signers") + "reviewer " +
                                read_file(folder / "key.pub"));
  }
};

TEST_F(Coverage, ExchangedConstructorsVoidASignature) {
  sign("check_pin");
  EXPECT_THAT(verify("pin.b17"), passes_with_no_warning());
  exchange("pin.b17", "granted", "denied");
  EXPECT_THAT(verify("pin.b17"), exits_saying(1, "E-UNSIGNED", "a name in its contract has changed",
                                              "was: (data verdict () (granted) (denied))",
                                              "now: (data verdict () (denied) (granted))"));
}

TEST_F(Coverage, EveryNameThatACallerReadsIsCoveredAcrossModules) {
  folder.write("b17.yaml", "modules: [{name: pin}, {name: limits, uses: [pin]}]");
  add_items("pin.b17", "(data span () (ends (lower i64) (upper i64)))");
  add_items("limits.b17", R"(
    (ghost-fn is_wide ((x int)) bool (body (< x (field (ends 0 99) upper))))
    (ghost-fn is_small ((x int)) bool (body (< x 9)))
    (ghost-fn is_large ((x int)) bool (body (> x 9)))
    (spec give (params (payer i64) (payee i64)) (returns (spent i64) (saved i64))
      (requires (is_wide payer) (is_small payee)) (ensures (< spent saved)) (effects)))");
  sign("give");
  const std::string pin = read_file(folder / "pin.b17");
  const std::string limits = read_file(folder / "limits.b17");
  const auto after = [&](std::string_view one, std::string_view other) {
    for (const auto& [file, text] : {std::pair("pin.b17", pin), std::pair("limits.b17", limits)}) {
      // The comment gives each file both words.
      folder.write(file, fmt::format("; {} {}\n{}", one, other, text));
      exchange(file, one, other);
      const std::string changed = read_file(folder / file);
      folder.write(file, changed.substr(changed.find('\n') + 1));
    }
    return b17c("spec unsigned limits.b17 --format text");
  };
  for (const auto& [one, other] :
       std::vector<std::pair<const char*, const char*>>{{"lower", "upper"},
                                                        {"span", "gap"},
                                                        {"ends", "bounds"},
                                                        {"payer", "payee"},
                                                        {"spent", "saved"},
                                                        {"payer", "spent"},
                                                        {"is_small", "is_large"},
                                                        {"give", "donate"}}) {
    EXPECT_THAT(after(one, other), exits_saying(1, "a name in its contract has changed", "now: "))
        << one;
  }
  EXPECT_THAT(after("is_small", "is_little"), passes_with_no_warning());
  EXPECT_THAT(after("granted", "denied"), passes_with_no_warning());
}

TEST_F(Coverage, ExchangedSpecNamesVoidBoth) {
  sign("fewest");
  sign("utmost");
  exchange("limits.b17", "fewest", "utmost");
  EXPECT_THAT(verify("limits.b17"),
              exits_saying(1, "`fewest` is not signed", "`utmost` is not signed",
                           "was: (ensures (== r 1))\n  note: now: (ensures (== r 3))"));
}

TEST_F(Coverage, AnOldSignatureCountsAndWarnsWhereNamesAreAtStake) {
  EXPECT_THAT(verify("limits.b17"), passes_with_no_warning());
  const auto warns = exits_saying(0, "W-OLD-SIGNATURE", "b17c spec sign pin.b17 check_pin");
  EXPECT_THAT(verify("pin.b17"), warns);
  EXPECT_THAT(b17c("spec unsigned pin.b17"), warns);
  exchange("limits.b17", "fewest", "utmost");
  EXPECT_THAT(verify("limits.b17"), exits_saying(0, "W-OLD-SIGNATURE", "signed as `fewest`"));
  replace("pin.b17", "(== (is", "(=> (is");
  EXPECT_THAT(verify("pin.b17"), exits_saying(1, "did not record", "now: (ensures (=> (is"));
}

TEST_F(Coverage, AnOldSshSignatureCountsUntilItIsRenewed) {
  use_ssh_signatures();
  EXPECT_THAT(verify(". --allowed-signers allowed"),
              exits_saying(0, "check_pin REVIEWER --key KEY", "which the key did not sign"));
  sign("check_pin", "--key key");
  EXPECT_THAT(verify("pin.b17 --allowed-signers allowed"), passes_with_no_warning());
  exchange("pin.b17", "granted", "denied");
  EXPECT_THAT(verify("pin.b17 --allowed-signers allowed"), exits_saying(1, "E-UNSIGNED"));
}

TEST_F(Coverage, ASignedEntryCanBeNeitherDowngradedNorGivenOtherNames) {
  constexpr const char* kList = "pin.b17.signatures.json";
  use_ssh_signatures();
  sign("check_pin", "--key key");
  const json::object good = json_in(kList).at(1).as_object();
  const auto with_only = [&](const json::object& entry, const char* flags) {
    folder.write(kList, one_line_json(json::array(1, entry)));
    return verify(std::string("pin.b17 ") + flags);
  };
  const auto forged = exits_saying(1, "does not match its entry");
  json::object entry = good;
  entry["contract"] = json::array();
  EXPECT_THAT(with_only(entry, "--allowed-signers allowed"), forged);

  exchange("pin.b17", "granted", "denied");
  sign("check_pin");
  entry = good;
  entry["names"] = json_in(kList).at(1).at("names");
  EXPECT_THAT(with_only(entry, "--allowed-signers allowed"), forged);

  entry = good;
  entry["version"] = 1;
  EXPECT_THAT(with_only(entry, ""), exits_saying(1, "E-UNSIGNED"));
  for (const char* key : {"kind", "names", "ghost_fns", "contract"}) entry.erase(key);
  EXPECT_THAT(with_only(entry, "--allowed-signers allowed"), forged);

  entry = good;
  entry["ghost_fns"] = json::object{{"a spec0:1\nghost-fn b", "spec0:2"}};
  EXPECT_THAT(with_only(entry, ""), exits_saying(2, "no valid `ghost_fns`"));
}

TEST_F(Coverage, ASignedLemmaMustStayAsItWas) {
  const std::string lemma = "(lemma grows (params (x int)) (ensures (< x (+ x 1))) (body))";
  add_items("limits.b17", lemma);
  EXPECT_THAT(verify("limits.b17"), passes_with_no_warning());
  sign("grows");
  replace("limits.b17", "(body))", "(body (assert true)))");
  EXPECT_THAT(verify("limits.b17"), passes_with_no_warning());
  replace("limits.b17", "(body (assert true)))", "(body))");
  replace("limits.b17", "(< x", "(<= x");
  EXPECT_THAT(verify("limits.b17"),
              exits_saying(1, "the lemma `grows` is not signed", "now: (ensures (<= x (+ x 1)))"));
  replace("limits.b17", "(<= x", "(< x");
  replace("limits.b17", "grows", "rises");
  const auto gone = exits_saying(1, "the lemma `grows` was signed by reviewer", "and is gone",
                                 "was: (ensures (< x (+ x 1)))");
  EXPECT_THAT(verify("limits.b17"), gone);
  sign("rises");
  EXPECT_THAT(verify("limits.b17"), passes_with_no_warning());
  folder.write("limits.b17", testing::module_text(""));
  replace("limits.b17", "test", "limits");
  EXPECT_THAT(verify("limits.b17"), gone);
  EXPECT_THAT(b17c("spec unsigned limits.b17"), exits_saying(1, "\"grows\""));
}

TEST_F(Coverage, AReportNamesTheUnsignedSpecsThatItReachesInOtherModules) {
  add_items("limits.b17", R"(
    (spec helper (params) (returns (r i64)) (ensures (== r 7)) (effects))
    (def helper (body (let ((n i64)) (call fewest)) (return 7)))
    (spec unused (params) (returns (r i64)) (ensures (== r 8)) (effects))
    (def unused (body (return 8))))");
  folder.write("app.b17", R"((module app (header (purpose "") (invariants "") (failures ""))
    (spec main (params) (returns (r i64)) (ensures (> r 0)) (effects))
    (def main (body (let ((n i64)) (call helper)) (return n)))))");
  folder.write("b17.yaml", "modules: [{name: limits}, {name: app, uses: [limits]}]");
  EXPECT_THAT(b17c("verify app.b17 --report r.json"), exits_saying(0));
  EXPECT_EQ(one_line_json(json_in("r.json").at("unsigned_specs")), R"(["main","helper"])");
  sign("main");
  EXPECT_THAT(verify("app.b17 --report r.json"), exits_saying(0));
  EXPECT_EQ(one_line_json(json_in("r.json").at("unsigned_specs")), R"(["helper"])");
}

TEST_F(Coverage, OnlyExportsNeedSignatures) {
  add_items("limits.b17", R"(
    (spec helper (params) (returns (r i64)) (ensures (== r 7)) (effects))
    (def helper (body (return 7)))
    (lemma grows (params (x int)) (ensures (< x (+ x 1))) (body)))");
  EXPECT_THAT(verify("limits.b17"), exits_saying(1, "`helper` is not signed"));
  folder.write("b17.yaml", "modules: [{name: limits, exports: [fewest, utmost]}]");
  EXPECT_THAT(verify(". --report r.json"), passes_with_no_warning());
  EXPECT_EQ(one_line_json(json_in("r.json").at("unsigned_specs")), R"(["helper"])");
  EXPECT_EQ(b17c("spec unsigned ."), "0 []\n");
  replace("b17.yaml", "utmost", "grows");
  EXPECT_THAT(verify("."), exits_saying(1, "the lemma `grows` is not signed"));
  replace("b17.yaml", "grows", "utmots");
  EXPECT_THAT(verify("."), exits_saying(1, "E-USES", "did you mean `utmost`?"));
}

}  // namespace
}  // namespace b17::signatures
