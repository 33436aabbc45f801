// The bodies of std.io's extern specs. A checked run holds each to its contract, like any def.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "compiler.hpp"
#include "host/host.hpp"
#include "host/tcp.hpp"
#include "machine/contracts.hpp"

namespace b17::interp {
namespace {

Cell& editable(Cell& whole, std::size_t part) {
  if (!whole.is_writable()) whole.unshare();
  return whole.edit(part);
}

// One call, whose arguments are in the machine's frame. Each method gives the spec's result.
class HostCall {
 public:
  HostCall(Machine& machine, const Item& item)
      : machine_(machine), host_(*machine.host), item_(item), arguments_(machine.frame) {}

  Cell read() {
    auto& input = host_.device<Input>(arguments_[0]);
    std::string_view bytes;
    const Errno error = input.read(arguments_[1].size(), bytes);
    fill(arguments_[1], bytes);
    update_stream(bytes, input.at_end(), error != 0);
    return outcome(error, Cell::integer(std::ssize(bytes)));
  }
  Cell write() {
    machine_.charge_work(item_.declaration, arguments_[1].size());
    const std::string bytes = bytes_in(arguments_[1]);
    return after_output(output().write(bytes), bytes);
  }
  Cell flush() { return after_output(output().flush(), ""); }
  Cell close() {
    const Errno error = output().flush();
    host_.close(arguments_[0]);
    return outcome(error, done());
  }

  Cell open() {
    Descriptor file = open_path(O_RDONLY);
    if (!file) return outcome(errno, {});
    return outcome(0, host_.add_reader(std::make_unique<Input>(std::move(file)), file_stream()));
  }
  Cell create() { return open_to_write(O_TRUNC); }
  Cell append() { return open_to_write(O_APPEND); }

  Cell connect() {
    Descriptor socket = connect_socket(address(), port());
    if (!socket) return outcome(errno, {});
    Descriptor twin(::fcntl(socket.number(), F_DUPFD_CLOEXEC, 0));
    if (!twin) return outcome(errno, {});
    Cell ends = Cell::compound(Tag::Tuple, 2);
    ends.append(host_.add_reader(std::make_unique<Input>(std::move(socket)), host_.stream("Peer")));
    ends.append(host_.add_writer(std::make_unique<Output>(std::move(twin), Output::Role::Socket),
                                 host_.stream("Peer")));
    return outcome(0, std::move(ends));
  }
  Cell listen_on() {
    Descriptor listener = listening_socket(address(), port());
    if (!listener) return outcome(errno, {});
    return outcome(0, host_.add_server(std::make_unique<Server>(std::move(listener))));
  }
  Cell local_port() { return Cell::integer(std::int64_t{server().port()}); }

  Cell wait() {
    using enum Server::Event::Kind;
    const Server::Event event = server().wait(arguments_[1].size(), arguments_[2].word());
    const DataType& events = host_.io_type("Event");
    if (event.kind == Quiet) return data_cell(events, "Quiet");
    const Cell client = Cell::integer(static_cast<std::int64_t>(event.client));
    if (event.kind != Received) {
      reset_client(event.client);
      return data_cell(events, event.kind == Joined ? "Joined" : "Left", {client});
    }
    fill(arguments_[1], event.bytes);
    update_client(event.client, kReceived, event.bytes);
    return data_cell(events, "Received", {client, Cell::integer(std::ssize(event.bytes))});
  }
  Cell send() {
    if (!server().is_connected(client())) return {};
    const std::string bytes = bytes_in(arguments_[2]);
    server().send(client(), bytes);
    update_client(client(), kSent, bytes);
    return {};
  }
  Cell disconnect() {
    if (!server().is_connected(client())) return {};
    server().disconnect(client());
    reset_client(client());
    return {};
  }

  Cell sleep_ms() {
    std::this_thread::sleep_for(std::chrono::milliseconds(arguments_[0].word()));
    return {};
  }
  template <typename Clock, typename Unit>
  Cell time() {
    const std::int64_t count = std::chrono::floor<Unit>(Clock::now().time_since_epoch()).count();
    return Cell::integer(std::max<std::int64_t>(count, 0));
  }

 private:
  Output& output() const { return host_.device<Output>(arguments_[0]); }
  Server& server() const { return host_.device<Server>(arguments_[0]); }
  std::uint32_t address() const { return static_cast<std::uint32_t>(arguments_[0].word()); }
  std::uint16_t port() const { return static_cast<std::uint16_t>(arguments_[1].word()); }
  std::size_t client() const { return static_cast<std::size_t>(arguments_[1].word()); }
  Cell done() const { return data_cell(host_.io_type("Done"), "Done"); }
  Cell file_stream() const { return host_.stream("File", {arguments_[0]}); }

  Cell outcome(Errno error, Cell value) const {
    const DataType& result = item_.results.front()->type.data();
    if (error == 0) return data_cell(result, "ok", {std::move(value)});
    const Cell code = Cell::integer(std::int64_t{error});
    return data_cell(result, "err", {data_cell(host_.io_type("Error"), "Error", {code})});
  }

  Descriptor open_path(int flags) const {
    constexpr mode_t kAnyoneReadsAndWrites = 0666;
    const std::string path = bytes_in(arguments_[0]);
    errno = EINVAL;
    if (path.find('\0') != std::string::npos) return {};
    return Descriptor(static_cast<int>(
        TEMP_FAILURE_RETRY(::open(path.c_str(), flags | O_CLOEXEC, kAnyoneReadsAndWrites))));
  }
  Cell open_to_write(int flags) {
    Descriptor file = open_path(O_WRONLY | O_CREAT | flags);
    if (!file) return outcome(errno, {});
    auto output = std::make_unique<Output>(std::move(file), Output::Role::File);
    return outcome(0, host_.add_writer(std::move(output), file_stream()));
  }
  Cell after_output(Errno error, std::string_view bytes) {
    update_stream(bytes, output().is_flushed(), output().is_broken());
    return outcome(error, done());
  }

  static void fill(Cell& buffer, std::string_view bytes) {
    if (buffer.is_shared() || (buffer.is_window() && !buffer.is_loan())) buffer.unshare();
    for (std::size_t at = 0; at < bytes.size(); ++at) buffer.edit(at) = byte_cell(bytes[at]);
  }
  void extend(Cell& model, std::string_view bytes) const {
    if (bytes.empty()) return;
    machine_.check_memory(item_.declaration, model.size() + bytes.size());
    if (!model.is_writable()) model.unshare();
    for (const char byte : bytes) model.append(byte_cell(byte));
  }
  void update_stream(std::string_view bytes, bool is_done, bool is_bad) {
    if (!machine_.keeps_models()) return;
    extend(editable(arguments_[0], kBytes), bytes);
    arguments_[0].edit(kIsDone) = Cell::boolean(is_done);
    arguments_[0].edit(kIsBad) = Cell::boolean(is_bad);
  }
  void update_client(std::size_t client, std::size_t part, std::string_view bytes) {
    if (machine_.keeps_models()) extend(editable(editable(arguments_[0], 1 + client), part), bytes);
  }
  // The lowest free number is given out, so a new one is the next.
  void reset_client(std::size_t client) {
    if (!machine_.keeps_models()) return;
    Cell& handle = arguments_[0];
    if (!handle.is_writable()) handle.unshare();
    if (1 + client == handle.size()) handle.append({});
    const auto models = {Cell::boolean(server().is_connected(client)), bytes_cell(""),
                         bytes_cell("")};
    handle.edit(1 + client) = Cell::compound(Tag::Tuple, models);
  }

  Machine& machine_;
  Host& host_;
  const Item& item_;
  Cell* arguments_;
};

struct Service {
  Cell (HostCall::*perform)() = nullptr;
  bool takes_stand_ins = false;
};

Service service_of(const Item& item) {
  namespace chrono = std::chrono;
  static const std::map<std::string_view, Service> services = {
      {"read", {&HostCall::read, true}},
      {"write", {&HostCall::write, true}},
      {"flush", {&HostCall::flush, true}},
      {"close", {&HostCall::close, true}},
      {"open", {&HostCall::open}},
      {"create", {&HostCall::create}},
      {"append", {&HostCall::append}},
      {"unix_ms", {&HostCall::time<chrono::system_clock, chrono::milliseconds>}},
      {"ticks_ns", {&HostCall::time<chrono::steady_clock, chrono::nanoseconds>}},
      {"sleep_ms", {&HostCall::sleep_ms}},
      {"connect", {&HostCall::connect}},
      {"listen_on", {&HostCall::listen_on}},
      {"local_port", {&HostCall::local_port}},
      {"wait", {&HostCall::wait}},
      {"send", {&HostCall::send}},
      {"disconnect", {&HostCall::disconnect}}};
  const auto found = services.find(io_name(item));
  return found == services.end() ? Service() : found->second;
}

class ExternBody final : public Stmt {
 public:
  explicit ExternBody(Routine& routine)
      : Stmt(routine.item().declaration),
        item_(routine.item()),
        service_(service_of(item_)),
        exit_check_(routine, term()) {}

  Flow perform(Machine& machine) const override {
    if (!service_.takes_stand_ins && !machine.has_real_io()) Machine::limit(term(), "io");
    if (service_.perform == nullptr) refuse_extern(item_);
    machine.host->close_dropped();
    Cell result = (HostCall(machine, item_).*service_.perform)();
    if (!item_.results.empty()) machine.frame[item_.results.front()->slot] = std::move(result);
    if (machine.checking) exit_check_.check(machine);
    return Flow::Returned;
  }

 private:
  const Item& item_;
  Service service_;
  ExitCheck exit_check_;
};

}  // namespace

void refuse_extern(const Item& item) {
  throw UsageError(
      fmt::format("the interpreter can't run `{}`, which is extern; write it in Rust or C, and "
                  "compile the program with `b17c build --link FILE -o BIN`",
                  item.written_name));
}

Stmts compile_extern(Routine& routine) {
  Stmts body;
  body.push_back(std::make_unique<ExternBody>(routine));
  return body;
}

}  // namespace b17::interp
