// JSON-RPC 2.0 for a server on standard input and output. The methods are the server's business.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "b17/support/descriptor.hpp"
#include "b17/support/json.hpp"

namespace b17::rpc {

// Room for the longest module, with its line ends escaped.
inline constexpr std::size_t kMaxMessageBytes = std::size_t{20} << 20U;
// The answers to a batch are held until the last is ready.
inline constexpr std::size_t kMaxBatchSize = 1000;

inline constexpr int kParseError = -32700;
inline constexpr int kInvalidRequest = -32600;
inline constexpr int kMethodNotFound = -32601;
inline constexpr int kInvalidParams = -32602;
inline constexpr int kInternalError = -32603;

// A request, or with a null `id` a notification.
struct Message {
  json::value id;
  std::string method;
  json::object params;
};

// What is wrong with something that is no message. Its `id` is null unless one could be read.
struct Malformed {
  json::value id;
  int code = kInvalidRequest;
  std::string cause;
};

// What one line or frame holds. Responses are left out, as these servers send no requests.
struct Packet {
  std::vector<std::variant<Message, Malformed>> parts;
  bool is_batch = false;
  std::size_t bytes = 0;
  bool is_bad_batch = false;  // an empty or overlong array, which gets one error and no array
};

// A string or an integer.
bool is_id(const json::value& id);
// Empty unless the key holds a string.
std::string_view string_at(const json::object& object, std::string_view key);

Packet parse_packet(std::string_view text);
json::object result_response(const json::value& id, json::value result);
json::object error_response(const json::value& id, int code, std::string_view cause);
json::object notification(std::string_view method, json::object params);

enum class Framing : std::uint8_t {
  Lines,          // a packet a line, as in MCP
  ContentLength,  // headers, an empty line and the packet, as in LSP
};

// One thread reads; any may write.
class Channel {
 public:
  // Takes over standard input and output, so that nothing else in the process, or forked from it,
  // can read a request or write among the answers. Throws UsageError if either is closed.
  explicit Channel(Framing framing);
  Channel(Framing framing, Descriptor input, Descriptor output);
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  // Nothing at the end of the input, or once it can't be read.
  std::optional<Packet> read();
  void write(const json::value& packet);
  // Whether the client has stopped reading.
  bool is_broken() const { return broken_; }

 private:
  class Reader;

  Framing framing_;
  std::unique_ptr<Reader> reader_;
  Descriptor output_;
  std::mutex writing_;
  std::atomic<bool> broken_ = false;
};

// Where the responses to one packet go. Those to a batch are written as one array when the last
// owner lets go, so a request that is cancelled and dropped holds up no other.
class Responder {
 public:
  Responder(Channel& channel, bool is_batch) : channel_(channel), is_batch_(is_batch) {}
  ~Responder();
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;

  void send(json::object response);

 private:
  Channel& channel_;
  bool is_batch_;
  std::mutex mutex_;
  json::array held_;
};

struct Request {
  Message message;
  std::shared_ptr<Responder> responder;
  std::size_t bytes = 0;
};

// Hands requests from the thread that reads to the one that works on them, in order.
class RequestQueue {
 public:
  // False, leaving the request as it is, if too many bytes are waiting already.
  bool push(Request& request);
  // Waits. Nothing once the queue is closed and empty.
  std::optional<Request> next();
  // Drops a waiting request, or flags the running one.
  void cancel(const json::value& id);
  void close();
  // Of the request that `next` gave last.
  const std::atomic<bool>& cancelled() const { return cancelled_; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> waiting_;
  std::size_t waiting_bytes_ = 0;
  json::value running_id_;
  std::atomic<bool> cancelled_ = false;
  bool closed_ = false;
};

}  // namespace b17::rpc
