// std.io's TCP, on non-blocking sockets and poll(2).
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/streams.hpp"

namespace b17::interp {

// Each leaves the cause in errno if it gives no descriptor.
Descriptor connect_socket(std::uint32_t address, std::uint16_t port);
Descriptor listening_socket(std::uint32_t address, std::uint16_t port);

class Server final : public Device {
 public:
  struct Event {
    enum class Kind : std::uint8_t { Joined, Received, Left, Quiet };
    Kind kind = Kind::Quiet;
    std::size_t client = 0;
    std::string_view bytes;  // until the next wait
  };

  explicit Server(Descriptor listener) : listener_(std::move(listener)) {}

  std::uint16_t port() const;
  Event wait(std::size_t most, std::int64_t timeout_ms);
  bool is_connected(std::size_t client) const {
    return client < clients_.size() && clients_[client].socket;
  }
  void send(std::size_t client, std::string_view bytes);
  void disconnect(std::size_t client);
  Errno finish() override;

 private:
  using Clock = std::chrono::steady_clock;
  struct Connection {
    Descriptor socket;
    std::string backlog;
    std::size_t sent = 0;  // of the backlog
    bool is_cut = false;
    Clock::time_point last_progress;

    void push();
    void cut();
  };

  std::optional<Event> admit();
  std::optional<Event> hear(std::size_t client, std::size_t most);
  void poll(std::int64_t timeout_ms);

  Descriptor listener_;
  bool has_caller_ = false;
  bool is_out_of_sockets_ = false;
  std::vector<Connection> clients_;
  std::vector<Connection> leaving_;  // disconnected, with bytes still to go out
  std::deque<std::size_t> ready_;
  std::string buffer_;
};

}  // namespace b17::interp
