// The command line, exit codes, and shards.
#include <fmt/format.h>

#include "b17/fixture.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"
#include "b17/versions.hpp"

namespace b17::testing {
namespace {

class Host : public InFolder {};

TEST_F(Host, GlobalFlagsGoAnywhere) {
  const std::string expected = "say twice [a|b] subset=0 jobs=3 count=2 loud=";
  EXPECT_EQ(b17c("-j 3 --subset 0 --pipeline tools.yaml say twice a b -c 2 --loud").out, expected);
  EXPECT_EQ(b17c("say -j3 twice --loud a --count=2 --subset=0 b --pipeline=tools.yaml").out,
            expected);
}

TEST_F(Host, NegativeNumbersAndWhatFollowsTwoDashesAreArguments) {
  EXPECT_EQ(with_tools("-j1 echo -5 - --count -3 -- --loud --help").out,
            "echo [-5|-|--loud|--help] subset=1 jobs=1 count=-3");
  EXPECT_EQ(
      run_b17c({"--pipeline=tools.yaml", "-j1", "echo", "", "\"a b\""}, "", folder.path()).out,
      "echo [|\"a b\"] subset=1 jobs=1");
}

TEST_F(Host, BadUsageSaysWhatToType) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "give a command"},
      {"ehco x", "did you mean `echo`?"},
      {"say", "use `twice`"},
      {"say twise a b", "did you mean `twice`?"},
      {"echo", "FIRST is missing"},
      {"say twice a b c", "`c` is one argument too many"},
      {"echo x --lou", "did you mean `--loud`?"},
      {"--loud echo x", "go after its name"},
      {"echo x --count", "'--count' is missing"},
      {"echo x --count 1 --count 2", "given twice"},
      {"echo x --count 1e3", "from -9 to 9"},
      {"echo x -j 0", "--jobs must be"},
      {"echo x --subset 3", "`1` or `2`"},
  };
  for (const auto& [words, advice] : mistakes) {
    EXPECT_THAT(complaint(with_tools(words)), HasSubstr(advice)) << words;
  }
}

TEST_F(Host, HelpsAtEveryLevel) {
  EXPECT_THAT(with_tools("--help").out, HasSubstr("print the command line"));
  EXPECT_THAT(with_tools("say -h").out, AllOf(HasSubstr("say twice"), Not(HasSubstr("echo"))));
  EXPECT_THAT(with_tools("say twice --help").out, HasSubstr("-c, --count N"));
  EXPECT_EQ(with_tools("help say twice").out, with_tools("say twice --help").out);
  EXPECT_EQ(b17c("--version").out, fmt::format("b17c {}\n", kToolchainVersion));
  EXPECT_THAT(with_tools("plugins").out, HasSubstr("echo, say twice, misbehave, lines"));
}

TEST_F(Host, ExceptionsBecomeExitCodes) {
  EXPECT_EQ(with_tools("misbehave mildly").exit_code, 1);
  EXPECT_EQ(complaint(with_tools("misbehave usage")), "b17c: bad \\x1b[2Jusage\n");
  const ProcessResult fault = with_tools("misbehave fault");
  EXPECT_EQ(fault.exit_code, 3);
  EXPECT_EQ(fault.err, "b17c: internal fault: oops\n");
}

TEST_F(Host, LostOutputIsNeverSuccess) {
  const auto in_shell = [&](const std::string& rest) {
    return run_process({.command = {"bash", "-o", "pipefail", "-c",
                                    "\"$0\" --pipeline tools.yaml " + rest, host_path()},
                        .folder = folder.path()});
  };
  EXPECT_EQ(complaint(in_shell("misbehave flood | true")), "");
  EXPECT_THAT(complaint(in_shell("echo x >/dev/full")), HasSubstr("No space left"));
}

class Shards : public InFolder {
 protected:
  Shards() {
    std::string lines;
    for (std::size_t length = 1; length <= 40; ++length) lines += std::string(length, 'x') + '\n';
    folder.write("in.txt", lines);
    for (const std::string shard : {"1", "2", "3"}) make(shard, "--shard " + shard + "/3");
  }

  void make(const std::string& name, const std::string& flags) const {
    const ProcessResult result = with_tools("lines in.txt --label L " + flags);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    folder.write(name, result.out);
  }

  // Changes a shard file, and gives it the checksum to match.
  void edit(const std::string& name, std::string_view key, const json::value& value) const {
    json::object shard = parse_json(read_file(folder / name), name).as_object();
    shard.erase("sha256");
    shard[key] = value;
    const std::string checksum = sha256(one_line_json(shard));
    shard["sha256"] = checksum;
    folder.write(name, one_line_json(shard));
  }

  std::string refusal(const std::string& files) const {
    return complaint(with_tools("merge " + files));
  }
};

TEST_F(Shards, MergeToASingleRunsResult) {
  const ProcessResult single = with_tools("lines in.txt --label L");
  make("2", "-j 7 --shard 2/3");
  const ProcessResult merged = with_tools("merge 3 1 2");
  EXPECT_EQ(split(single.out, '\n').size(), 40U);
  EXPECT_EQ(merged.out, single.out);
  EXPECT_EQ(merged.exit_code, 1);
}

TEST_F(Shards, MayOutnumberTheUnits) {
  folder.write("in.txt", "only\n");
  make("1", "--shard 1/2");
  make("2", "--shard 2/2");
  EXPECT_EQ(with_tools("merge 1 2").out, "L[\"only\",0.8]\n");
}

TEST_F(Shards, MissingRepeatedOrDamagedOnesAreRefused) {
  EXPECT_THAT(refusal("2"), HasSubstr("2 shards missing: 1/3, 3/3"));
  EXPECT_THAT(refusal("1 2 3 2"), HasSubstr("shard 2/3 is repeated"));
  std::string text = read_file(folder / "3");
  folder.write("empty", "");
  folder.write("cut", text.substr(0, text.size() / 2));
  folder.write("other", "{}");
  folder.write("edited", text.replace(text.find("xxx"), 1, "y"));
  EXPECT_THAT(refusal("1 2 empty"), HasSubstr("didn't finish"));
  EXPECT_THAT(refusal("1 2 cut"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal("1 2 other"), HasSubstr("not a shard file"));
  EXPECT_THAT(refusal("1 2 edited"), HasSubstr("damaged"));
  edit("3", "version", 2);
  EXPECT_THAT(refusal("1 2 3"), HasSubstr("not version 1"));
  for (const std::string flag : {"0/3", "4/3", "3", "1/0", "a/b"}) {
    EXPECT_THAT(complaint(with_tools("lines in.txt --shard " + flag)), HasSubstr("K/N"));
  }
}

TEST_F(Shards, ThoseOfAnotherRunAreRefused) {
  make("count", "--shard 3/4");
  make("subset", "--shard 3/3 --subset 0");
  folder.write("line", with_tools("lines in.txt --shard 3/3").out);
  EXPECT_THAT(refusal("1 2 count"), HasSubstr("another number of shards"));
  EXPECT_THAT(refusal("1 2 subset"), HasSubstr("another pipeline, subset"));
  EXPECT_THAT(refusal("1 2 line"), HasSubstr("another command line"));
  EXPECT_THAT(refusal("1 2 3 --subset 0"), HasSubstr("--subset 1"));

  folder.write("in.txt", "changed\n");
  make("inputs", "--shard 3/3");
  EXPECT_THAT(refusal("1 2 inputs"), HasSubstr("other inputs"));
  EXPECT_THAT(refusal("1 2 3"), HasSubstr("other inputs than those here"));

  folder.write("tools.yaml", "stages: [{use: ./tools.so, with: {size: 1}}]");
  EXPECT_THAT(refusal("1 2 3"), HasSubstr("another pipeline than"));
}

TEST_F(Shards, AFileChoosesNeitherPipelineNorAnyOtherCommand) {
  make("all", "--shard 1/1");
  EXPECT_THAT(complaint(b17c("merge all")), HasSubstr("another pipeline than"));
  edit("all", "flags", json::object{{"pipeline", "./other.yaml"}});
  EXPECT_THAT(refusal("all"), HasSubstr("the option `pipeline`"));
  edit("all", "command", "echo");
  EXPECT_THAT(refusal("all"), HasSubstr("no command that takes --shard"));
}

}  // namespace
}  // namespace b17::testing
