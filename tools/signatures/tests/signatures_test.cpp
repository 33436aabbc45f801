// Signing, through the real `b17c` and the real `ssh-keygen`.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <future>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::signatures {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kItems = R"(
  (data box () (box_of (content i64)))
  (ghost-fn inside ((b box)) int (body (field b content)))
  (spec open (params (b box)) (returns (r i64)) (ensures (== r (inside b))) (effects))
  (def open (body (return (field b content)))))";
constexpr std::string_view kLedger = "m.b17.signatures.json";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  EXPECT_THAT(text, HasSubstr(std::string(old)));
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

class Signing : public ::testing::Test {
 protected:
  Signing() { set_items(kItems); }

  void set_items(std::string_view items) { folder.write("m.b17", testing::module_text(items)); }
  ProcessResult run(std::vector<std::string> arguments) {
    return testing::run_b17c(std::move(arguments), {}, folder.path());
  }
  ProcessResult sign(std::vector<std::string> more = {"reviewer"}) {
    more.insert(more.begin(), {"spec", "sign", "m.b17", "open"});
    return run(more);
  }
  ProcessResult verify(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"verify", "--require-signed", "--no-cache", "m.b17"});
    return run(flags);
  }
  ProcessResult verify_by_keys() { return verify({"--allowed-signers", "allowed"}); }
  json::value ledger() { return parse_json(read_file(folder / kLedger), kLedger); }

  // Gives the public half.
  std::string make_key(const std::string& name) {
    run_process({.command = {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name}});
    return read_file(folder / (name + ".pub"));
  }

  TemporaryFolder folder;
};

void expect_unsigned(const ProcessResult& result, const std::string& why) {
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("E-UNSIGNED"), HasSubstr(why)));
}

TEST_F(Signing, AnUnsignedSpecFailsUntilItIsSigned) {
  expect_unsigned(verify(), "nobody has signed it");
  const ProcessResult before = run({"spec", "unsigned", "m.b17"});
  EXPECT_EQ(before.out, "[\n \"open\"\n]\n");
  EXPECT_EQ(before.exit_code, 1);

  const json::value entry = parse_json(sign().out, "the entry");
  EXPECT_EQ(ledger(), json::array({entry}));
  EXPECT_EQ(entry.at("name"), "open");
  EXPECT_EQ(entry.at("by"), "reviewer");
  EXPECT_THAT(run({"hash", "m.b17"}).out, HasSubstr(entry.at("spec").as_string().c_str()));
  EXPECT_THAT(entry.at("date").as_string().c_str(), ::testing::MatchesRegex("2...-..-.."));
  EXPECT_EQ(verify().exit_code, 0);
  EXPECT_EQ(run({"spec", "unsigned", "m.b17"}).exit_code, 0);
}

TEST_F(Signing, ARenamedGhostFnAndNewCodeKeepItAndEditsVoidIt) {
  sign();
  const std::string items(kItems);
  set_items(
      replaced(replaced(items, "inside", "held"), "(body (return", "(body (assert true) (return"));
  EXPECT_EQ(verify().exit_code, 0);
  for (const auto& [old, with] : std::vector<std::pair<std::string, std::string>>{
           {"(== r", "(>= r"},
           {"int (body (field b content))", "int (body (+ 0 (field b content)))"},
           {"(content i64)", "(content i64) (sealed bool)"}}) {
    set_items(replaced(items, old, with));
    expect_unsigned(verify(), "has changed since");
  }
}

TEST_F(Signing, OnlyAnAllowedKeyCounts) {
  make_key("stranger");
  folder.write("allowed", "reviewer@example.org " + make_key("known"));
  sign();
  expect_unsigned(verify_by_keys(), "with no key");
  sign({"reviewer", "--key", "stranger"});
  expect_unsigned(verify_by_keys(), "not allowed by allowed");
  sign({"reviewer", "--key", "known"});
  EXPECT_EQ(verify_by_keys().exit_code, 0);
  EXPECT_THAT(
      run({"spec", "unsigned", "m.b17", "--allowed-signers", "allowed", "--format", "text"}).out,
      HasSubstr("with the key of reviewer@example.org"));
  EXPECT_EQ(verify({"--allowed-signers", "missing"}).exit_code, 2);
}

TEST_F(Signing, AnAllowedSignerWithNoNameIsBlamedOnItsLine) {
  folder.write("allowed", make_key("key"));
  sign({"reviewer", "--key", "key"});
  expect_unsigned(verify({"--allowed-signers", "allowed"}), "(line 1: invalid key;");
}

TEST_F(Signing, SshKeygenAloneChecksTheDocumentedMessage) {
  folder.write("allowed", "reviewer " + make_key("key"));
  const json::value entry = parse_json(sign({"A. Reviewer", "--key", "key"}).out, "the entry");
  const auto at = [&](const char* key) { return std::string(entry.at(key).as_string()); };
  const ModulePtr module = testing::load_items(kItems);
  // Stored signatures hold this digest, so its text must never change.
  const std::string names = sha256(fmt::format(
      "spec open\nparameter b\nresult r\ndata box {}\nconstructor box_of\nfield content\n",
      module->find_data("box")->spec_hash));
  const ProcessResult result = run_process(
      {.command = {"ssh-keygen", "-Y", "verify", "-n", "b17-spec", "-f", folder / "allowed", "-I",
                   "reviewer", "-s", folder.write("signature", at("signature"))},
       .input = fmt::format(R"(b17 spec signature 2
spec {}
kind spec
name open
names names1:{}
ghost-fn inside {}
contract (spec open (params (b box)) (returns (r i64)) (effects))
contract (ensures (== r (inside b)))
contract (data box () (box_of (content i64)))
contract (ghost-fn inside ((b box)) int (body (field b content)))
by A. Reviewer
date {}
time {}
)",
                            at("spec"), names, module->find("inside")->spec_hash, at("date"),
                            at("time"))});
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(Signing, AnEntryThatWasEditedNoLongerCounts) {
  folder.write("allowed", "reviewer " + make_key("key"));
  sign({"reviewer", "--key", "key"});
  const json::value good = ledger();
  for (const auto& [key, value] :
       std::vector<std::pair<std::string, std::string>>{{"by", "another"},
                                                        {"date", "2001-01-01"},
                                                        {"time", "2001-01-01T00:00:00Z"},
                                                        {"signature", "x"}}) {
    json::value edited = good;
    edited.at(0).at(key) = value;
    folder.write(kLedger, pretty_json(edited, 1));
    expect_unsigned(verify_by_keys(), "does not match its entry");
  }
  // The old signature, moved to the hash of a weaker spec.
  set_items(replaced(std::string(kItems), "(== r", "(>= r"));
  json::value moved = good;
  moved.at(0).at("spec") = parse_json(sign().out, "the entry").at("spec");
  folder.write(kLedger, pretty_json(moved, 1));
  expect_unsigned(verify_by_keys(), "does not match its entry");
}

TEST_F(Signing, TheAllowedSignersFileIsReadAsOpenSshDefinesIt) {
  const std::string key = make_key("key");
  sign({"reviewer", "--key", "key"});
  for (const auto& [line, exit] : std::vector<std::pair<std::string, int>>{
           {"*@example.org namespaces=\"git,b17-spec\" " + key, 0},
           {"\xEF\xBB\xBF# keys\r\nreviewer " + replaced(key, "\n", "\r\n"), 0},
           {"reviewer " + replaced(key, "\n", ""), 0},
           {"reviewer valid-after=\"20010101\" " + key, 0},
           {"reviewer valid-before=\"20010101\" " + key, 1},
           {"reviewer namespaces=\"git\" " + key, 1},
           {"", 1}}) {
    folder.write("allowed", line);
    EXPECT_EQ(verify_by_keys().exit_code, exit) << line;
  }
}

TEST_F(Signing, ThePipelineMayNameAllowedAndRevokedKeys) {
  const std::string key = make_key("key");
  folder.write("allowed", "reviewer " + key);
  folder.write("revoked", "");
  const std::string pipeline = folder.write("p.yaml", R"(extends: default
stages: [{use: signatures, with: {allowed_signers: allowed, revoked_keys: revoked}}])");
  sign();
  expect_unsigned(verify({"--pipeline", pipeline}), "with no key");
  sign({"reviewer", "--key", "key"});
  EXPECT_EQ(verify({"--pipeline", pipeline}).exit_code, 0);
  folder.write("revoked", key);
  expect_unsigned(verify({"--pipeline", pipeline}), "revoked");
}

TEST_F(Signing, ARefusalStoresNothing) {
  for (const std::vector<std::string>& more :
       std::vector<std::vector<std::string>>{{""},
                                             {"two\nlines"},
                                             {"\xff"},
                                             {"reviewer", "--key", "missing"},
                                             {"reviewer", "--key", "m.b17"}}) {
    const ProcessResult result = sign(more);
    EXPECT_EQ(result.exit_code, 2) << result.out;
    EXPECT_TRUE(parse_json(result.out, "the answer").at("error").is_string());
  }
  EXPECT_EQ(
      testing::run_b17c({"spec", "sign", "-", "open", "r"}, testing::module_text(kItems)).exit_code,
      2);
  EXPECT_FALSE(std::filesystem::exists(folder / kLedger));
}

TEST_F(Signing, ABrokenOrNewerListIsRefusedAndLeftAlone) {
  for (const auto& [text, why] : std::vector<std::pair<std::string, std::string>>{
           {"[{", "m.b17.signatures.json"},
           {"{}", "must hold an array"},
           {R"([{"name": "open"}])", "entry 1 needs a string `spec`"},
           {R"([{"spec": "x", "version": 4}])", "upgrade b17c"}}) {
    folder.write(kLedger, text);
    EXPECT_THAT(sign().out, HasSubstr(why));
    EXPECT_EQ(verify().exit_code, 2);
    EXPECT_EQ(read_file(folder / kLedger), text);
  }
}

TEST_F(Signing, NoEntryOrUnknownKeyIsLost) {
  folder.write(kLedger, "\xEF\xBB\xBF[{\"spec\": \"spec0:old\", \"ticket\": 7}]\r\n");
  std::vector<std::future<ProcessResult>> signers;
  for (const char* reviewer : {"a", "b", "c", "d", "é \"quoted\""}) {
    signers.push_back(std::async(std::launch::async, [=, this] { return sign({reviewer}); }));
  }
  for (auto& signer : signers) EXPECT_EQ(signer.get().exit_code, 0);
  EXPECT_EQ(ledger().as_array().size(), 6U);
  EXPECT_EQ(ledger().at(0).at("ticket"), 7);
}

}  // namespace
}  // namespace b17::signatures
