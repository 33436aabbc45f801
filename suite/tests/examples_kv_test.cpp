// examples/kv, proved, compiled, and then used by Redis's own clients and by rude ones.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "b17/support/descriptor.hpp"
#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

Descriptor call_and_say(const std::string& port, std::string_view bytes) {
  Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in place{};
  place.sin_family = AF_INET;
  place.sin_port = htons(static_cast<std::uint16_t>(std::stoi(port)));
  place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  EXPECT_EQ(::connect(socket.number(), reinterpret_cast<sockaddr*>(&place), sizeof place), 0);
  EXPECT_TRUE(write_fully(socket.number(), bytes));
  return socket;
}

std::string heard(const Descriptor& socket, std::size_t most = 1000) {
  return read_up_to(socket.number(), most, "the reply");
}

// Building it is most of the cost, so this is one test.
TEST(KvExample, ServesRedisClientsWhateverOthersDo) {
  const TemporaryFolder folder;
  const ProcessResult built =
      testing::run_b17c({"build", "--proved", "--level", "L3", "-o", folder / "kv",
                         testing::source_path("examples/kv")});
  ASSERT_EQ(built.exit_code, 0) << built.out << built.err;
  Dialogue server({.command = {folder / "kv", "0"}, .timeout = std::chrono::minutes(5)});
  const std::string greeting = server.read_line().value_or("");
  ASSERT_THAT(greeting, ::testing::StartsWith("listening on 127.0.0.1:"));
  const std::string port = split(greeting, ':').back();
  const auto ask = [&](const std::string& command) {
    const ProcessResult result =
        run_process({.command = split(fmt::format("redis-cli -p {} {}", port, command), ' ')});
    return std::string(trim(result.out + result.err));
  };

  const Descriptor slow = call_and_say(port, "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$2\r\n4");
  call_and_say(port, "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$7\r\ndropp");
  EXPECT_EQ(heard(call_and_say(port, "GET / HTTP/1.1\r\n")), "-ERR Protocol error\r\n");
  EXPECT_EQ(heard(call_and_say(port, "PING\r\n*1\r\n$99999999999\r\n")),
            "+PONG\r\n-ERR Protocol error\r\n");
  EXPECT_EQ(ask("get k"), "");
  EXPECT_TRUE(write_fully(slow.number(), "1\r\n"));
  EXPECT_EQ(heard(slow, 5), "+OK\r\n");

  EXPECT_EQ(ask("ping"), "PONG");
  EXPECT_EQ(ask("incr k"), "42");
  EXPECT_EQ(ask("set top 9223372036854775807"), "OK");
  EXPECT_EQ(ask("incr top"), "ERR value is not an integer or out of range");
  EXPECT_EQ(ask("del k top k other"), "2");
  EXPECT_THAT(ask("get"), ::testing::StartsWith("ERR unknown command"));

  const ProcessResult load = run_process(
      {.command = split("redis-benchmark -q -t ping,set,get,incr -n 1000 -P 4 -p " + port, ' ')});
  EXPECT_EQ(load.exit_code, 0) << load.err;
  EXPECT_EQ(ask("get counter:__rand_int__"), "1000");
}

}  // namespace
}  // namespace b17
