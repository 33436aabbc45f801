#include "b17/kit/json_rpc.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <variant>

#include "b17/support/files.hpp"

namespace b17::rpc {
namespace {

class Framed : public ::testing::Test {
 protected:
  Channel& open(Framing framing, const std::string& input) {
    channel_ =
        std::make_unique<Channel>(framing, open_to_read(folder_.write("in", input)),
                                  Descriptor(::open(folder_.write("out", "").c_str(), O_WRONLY)));
    return *channel_;
  }
  std::string written() const { return read_file(folder_ / "out"); }

  // The method of the next packet's first part, or its error and ID.
  std::string next() {
    const std::optional<Packet> packet = channel_->read();
    if (!packet) return "end";
    if (const auto* message = std::get_if<Message>(&packet->parts.at(0))) return message->method;
    const auto& bad = std::get<Malformed>(packet->parts.at(0));
    return fmt::format("{} {}", bad.code, one_line_json(bad.id));
  }

 private:
  TemporaryFolder folder_;
  std::unique_ptr<Channel> channel_;
};

std::string with_length(const std::string& body) {
  return fmt::format("content-length: {}\r\nContent-Type: any\r\n\r\n{}", body.size(), body);
}

TEST_F(Framed, ContentLengthCountsBytesAndAllowsNewlines) {
  Channel& channel = open(
      Framing::ContentLength,
      with_length("{\"jsonrpc\": \"2.0\",\n\n \"method\": \"é\"}") + "Other: 1\r\n\r\n" +
          with_length(std::string(kMaxMessageBytes, ' ') + R"({"id": 7})") +
          with_length(R"({"jsonrpc": "2.0", "method": "last"})") + "Content-Length: 9\r\n\r\n{");
  for (const char* expected : {"é", "-32700 null", "-32600 7", "last", "end"})
    EXPECT_EQ(next(), expected);
  channel.write("é");
  EXPECT_EQ(written(), "Content-Length: 4\r\n\r\n\"é\"");
}

TEST_F(Framed, ABatchIsAnsweredWhenItsLastRequestIsDoneOrCancelled) {
  RequestQueue queue;
  auto responder = std::make_shared<Responder>(open(Framing::Lines, ""), true);
  Request waiting{{.id = 2}, responder};
  ASSERT_TRUE(queue.push(waiting));
  responder->send(result_response(1, true));
  responder.reset();
  EXPECT_EQ(written(), "");
  queue.cancel(2);
  EXPECT_EQ(written(), "[{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":true}]\n");
}

}  // namespace
}  // namespace b17::rpc
