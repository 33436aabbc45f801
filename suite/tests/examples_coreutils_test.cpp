// examples/base64 and examples/sha256sum: proved, compiled, and held to their standards' test
// vectors and to coreutils.
#include <gtest/gtest.h>

#include <cstddef>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "b17/testing.hpp"

namespace b17 {
namespace {

class Command {
 public:
  explicit Command(std::string name) : name_(std::move(name)) {
    built_ = testing::run_b17c({"build", "--proved", "--level", "L3", "-o", folder_ / name_,
                                testing::source_path("examples/" + name_)});
  }

  const ProcessResult& built() const { return built_; }
  std::string file(const std::string& name) const { return folder_ / name; }

  ProcessResult run(const std::string& input, std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), file(name_));
    return run_process({.command = arguments, .input = input});
  }

  void expect_as_coreutils(const std::string& input, std::vector<std::string> arguments) const {
    const ProcessResult ours = run(input, arguments);
    arguments.insert(arguments.begin(), name_);
    const ProcessResult theirs = run_process({.command = arguments, .input = input});
    EXPECT_TRUE(ours.out == theirs.out) << input.size() << " bytes: " << input.substr(0, 20);
    EXPECT_EQ(ours.exit_code, theirs.exit_code) << input.substr(0, 20);
  }

 private:
  std::string name_;
  TemporaryFolder folder_;
  ProcessResult built_;
};

std::string noise(std::size_t length) {
  std::mt19937 random(length);
  std::string bytes(length, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

// Building it is most of the cost, so each program has one test.
TEST(Base64Example, AgreesWithRfc4648AndCoreutils) {
  const Command base64("base64");
  ASSERT_EQ(base64.built().exit_code, 0) << base64.built().out << base64.built().err;
  const std::vector<std::pair<std::string, std::string>> vectors = {{"", ""},
                                                                    {"f", "Zg==\n"},
                                                                    {"fo", "Zm8=\n"},
                                                                    {"foo", "Zm9v\n"},
                                                                    {"foob", "Zm9vYg==\n"},
                                                                    {"fooba", "Zm9vYmE=\n"},
                                                                    {"foobar", "Zm9vYmFy\n"}};
  for (const auto& [bytes, text] : vectors) {
    EXPECT_EQ(base64.run(bytes).out, text);
    EXPECT_EQ(base64.run(text, {"-d"}).out, bytes);
  }
  for (const std::size_t length : {56, 57, 58, 58'367, 58'368, 58'369, 300'001}) {
    base64.expect_as_coreutils(noise(length), {});
    base64.expect_as_coreutils(base64.run(noise(length)).out, {"-d", "-"});
  }
  for (const char* const odd : {"Zg==Zg==", "Zh==", "Z\nm\n9\nv", "Z", "Zg", "Zg=", "Zm8", "Zm9v!",
                                "Zm9!", "Zm=v", "=", "Zm9v\r\n"}) {
    base64.expect_as_coreutils(odd, {"-d"});
  }
  write_atomically(base64.file("in"), "Zm9v");
  base64.expect_as_coreutils("", {base64.file("in")});
  base64.expect_as_coreutils("", {"-d", base64.file("in")});
  base64.expect_as_coreutils("", {base64.file("missing")});
}

TEST(Sha256sumExample, AgreesWithFips180AndCoreutils) {
  const Command sha256sum("sha256sum");
  ASSERT_EQ(sha256sum.built().exit_code, 0) << sha256sum.built().out << sha256sum.built().err;
  EXPECT_EQ(sha256sum.run("abc").out,
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  -\n");
  EXPECT_EQ(sha256sum.run("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq").out,
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1  -\n");
  EXPECT_EQ(sha256sum.run(std::string(1'000'000, 'a')).out,
            "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0  -\n");
  for (const std::size_t length : {0, 55, 56, 63, 64, 65'535, 65'536, 65'537}) {
    sha256sum.expect_as_coreutils(noise(length), {});
  }
  for (const char* const name : {"plain", "back\\slash", "two\nlines"}) {
    write_atomically(sha256sum.file(name), name);
    sha256sum.expect_as_coreutils("", {sha256sum.file(name)});
  }
  sha256sum.expect_as_coreutils("", {sha256sum.file("missing")});
}

}  // namespace
}  // namespace b17
