#include "host/tcp.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace b17::interp {
namespace {

constexpr std::size_t kMostClients = 1024;  // std.io's MAX_CLIENTS
constexpr std::size_t kMostBacklog = std::size_t{16} << 20U;
constexpr std::size_t kMostInOneTurn = std::size_t{16} << 10U;
constexpr std::chrono::seconds kPatienceWithLeavers{10};
// No poll lasts longer, so that leavers are given up and a paused listener is tried again.
constexpr std::int64_t kLongestPollMs = 200;

void switch_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket.number(), level, option, &on, sizeof on);
}

template <typename Attach>
Descriptor make_socket(std::uint32_t address, std::uint16_t port, int flags, Attach attach) {
  Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
  sockaddr_in place{};
  place.sin_family = AF_INET;
  place.sin_port = htons(port);
  place.sin_addr.s_addr = htonl(address);
  if (socket && !attach(socket, reinterpret_cast<const sockaddr*>(&place), sizeof place)) {
    const Errno cause = errno;
    socket.close();
    errno = cause;
  }
  return socket;
}

}  // namespace

Descriptor connect_socket(std::uint32_t address, std::uint16_t port) {
  return make_socket(address, port, 0, [](auto& socket, const sockaddr* place, socklen_t size) {
    switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
    return TEMP_FAILURE_RETRY(::connect(socket.number(), place, size)) == 0 || errno == EISCONN;
  });
}

Descriptor listening_socket(std::uint32_t address, std::uint16_t port) {
  const auto listen = [](auto& socket, const sockaddr* place, socklen_t size) {
    switch_on(socket, SOL_SOCKET, SO_REUSEADDR);
    return ::bind(socket.number(), place, size) == 0 && ::listen(socket.number(), SOMAXCONN) == 0;
  };
  return make_socket(address, port, SOCK_NONBLOCK, listen);
}

// Sends what the socket has room for.
void Server::Connection::push() {
  const ssize_t count =
      ::send(socket.number(), backlog.data() + sent, backlog.size() - sent, MSG_NOSIGNAL);
  if (count < 0) {
    if (errno != EAGAIN && errno != EINTR) cut();
    return;
  }
  last_progress = Clock::now();
  sent += static_cast<std::size_t>(count);
  if (2 * sent >= backlog.size()) backlog.erase(0, std::exchange(sent, 0));
}

// The socket then reads as ended, which is how the program learns of it.
void Server::Connection::cut() {
  is_cut = true;
  std::string().swap(backlog);
  sent = 0;
  ::shutdown(socket.number(), SHUT_RDWR);
}

std::uint16_t Server::port() const {
  sockaddr_in place{};
  socklen_t size = sizeof place;
  ::getsockname(listener_.number(), reinterpret_cast<sockaddr*>(&place), &size);
  return ntohs(place.sin_port);
}

std::optional<Server::Event> Server::admit() {
  Descriptor socket(::accept4(listener_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (!socket) {
    is_out_of_sockets_ = errno != EAGAIN;
    return std::nullopt;
  }
  std::size_t client = 0;
  while (is_connected(client)) ++client;
  if (client == kMostClients) return std::nullopt;
  if (client == clients_.size()) clients_.emplace_back();
  switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
  clients_[client] = {.socket = std::move(socket)};
  return Event{.kind = Event::Kind::Joined, .client = client};
}

std::optional<Server::Event> Server::hear(std::size_t client, std::size_t most) {
  if (!is_connected(client)) return std::nullopt;
  if (!clients_[client].is_cut) {
    buffer_.resize(std::min(most, kMostInOneTurn));
    const ssize_t count =
        ::recv(clients_[client].socket.number(), buffer_.data(), buffer_.size(), 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::nullopt;
    if (count > 0) {
      return Event{
          Event::Kind::Received, client, {buffer_.data(), static_cast<std::size_t>(count)}};
    }
  }
  disconnect(client);
  return Event{.kind = Event::Kind::Left, .client = client};
}

void Server::poll(std::int64_t timeout_ms) {
  std::vector<pollfd> sockets;
  const auto watch = [&](int socket, bool reads, bool writes) {
    const int events = (reads ? POLLIN : 0) | (writes ? POLLOUT : 0);
    sockets.push_back({.fd = socket, .events = static_cast<std::int16_t>(events), .revents = 0});
  };
  for (const Connection& each : leaving_) watch(each.socket.number(), false, true);
  // poll(2) refuses more entries than a process may have descriptors, so gaps are left out.
  for (const Connection& each : clients_) {
    if (each.socket) watch(each.socket.number(), true, !each.backlog.empty());
  }
  watch(std::exchange(is_out_of_sockets_, false) ? -1 : listener_.number(), true, false);
  ::poll(sockets.data(), sockets.size(), static_cast<int>(std::min(timeout_ms, kLongestPollMs)));

  auto answer = sockets.begin();
  for (Connection& each : leaving_) {
    if (answer++->revents != 0) each.push();
  }
  for (std::size_t client = 0; client < clients_.size(); ++client) {
    if (!is_connected(client)) continue;
    const int events = answer++->revents;
    if ((events & POLLOUT) != 0) clients_[client].push();
    if ((events & ~POLLOUT) != 0) ready_.push_back(client);
  }
  has_caller_ = answer->revents != 0;
  std::erase_if(leaving_, [](const Connection& each) {
    return each.backlog.empty() || Clock::now() - each.last_progress > kPatienceWithLeavers;
  });
}

Server::Event Server::wait(std::size_t most, std::int64_t timeout_ms) {
  const Clock::time_point start = Clock::now();
  for (bool has_polled = false; most > 0; has_polled = true) {
    if (std::exchange(has_caller_, false)) {
      if (const auto event = admit()) return *event;
    }
    while (!ready_.empty()) {
      const std::size_t client = ready_.front();
      ready_.pop_front();
      if (const auto event = hear(client, most)) return *event;
    }
    const auto spent = std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start);
    const std::int64_t left = timeout_ms < 0 ? kLongestPollMs : timeout_ms - spent.count();
    if (left <= 0 && has_polled) break;
    poll(std::max<std::int64_t>(left, 0));
  }
  return {};
}

void Server::send(std::size_t client, std::string_view bytes) {
  if (!is_connected(client) || clients_[client].is_cut) return;
  Connection& connection = clients_[client];
  if (connection.backlog.size() - connection.sent > kMostBacklog) return connection.cut();
  connection.backlog += bytes;
  connection.push();
}

void Server::disconnect(std::size_t client) {
  if (!is_connected(client)) return;
  Connection connection = std::exchange(clients_[client], {});
  connection.last_progress = Clock::now();
  if (!connection.backlog.empty()) leaving_.push_back(std::move(connection));
}

Errno Server::finish() {
  listener_.close();
  for (std::size_t client = 0; client < clients_.size(); ++client) disconnect(client);
  while (!leaving_.empty()) poll(kLongestPollMs);
  return 0;
}

}  // namespace b17::interp
