// The extern ghost fns of std.io, which read a handle's models.
#include <cstddef>
#include <map>
#include <memory>
#include <string_view>

#include "b17/kit/outside.hpp"
#include "compiler.hpp"
#include "host/host.hpp"

namespace b17::interp {
namespace {

class StreamModel final : public Expr {
 public:
  StreamModel(Term term, std::size_t part) : Expr(term), part_(part) {}
  Cell value(Machine& machine) const override { return machine.frame[0][part_]; }

 private:
  std::size_t part_;
};

class ClientModel final : public Expr {
 public:
  ClientModel(Term term, std::size_t part) : Expr(term), part_(part) {}

  Cell value(Machine& machine) const override {
    const Cell& server = machine.frame[0];
    const Cell& client = machine.frame[1];
    const auto number = static_cast<std::size_t>(client.word());
    if (client.is_word() && number < server.size() - 1) return server[1 + number][part_];
    return part_ == kIsConnected ? Cell::boolean(false) : bytes_cell("");
  }

 private:
  std::size_t part_;
};

}  // namespace

ExprPtr compile_model(const Item& item) {
  using Parts = std::map<std::string_view, std::size_t>;
  static const Parts of_streams = {{"source", kStream},  {"consumed", kBytes}, {"at_end", kIsDone},
                                   {"failed", kIsBad},   {"sink", kStream},    {"written", kBytes},
                                   {"flushed", kIsDone}, {"broken", kIsBad}};
  static const Parts of_clients = {
      {"connected", kIsConnected}, {"received", kReceived}, {"sent", kSent}};
  if (const auto part = of_streams.find(io_name(item)); part != of_streams.end()) {
    return std::make_unique<StreamModel>(item.declaration, part->second);
  }
  if (const auto part = of_clients.find(io_name(item)); part != of_clients.end()) {
    return std::make_unique<ClientModel>(item.declaration, part->second);
  }
  return compile_literal(item.declaration, {});  // a user's, whose value is unknown
}

}  // namespace b17::interp
