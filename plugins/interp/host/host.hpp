// The devices that a run has open, and the values that stand for them.
//
// A handle is a tuple: a token that names its device, and then its ghost models. So `old(w)` is a
// copy like any other, and keeps the models as they were. Only a checked run keeps them up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "host/streams.hpp"
#include "values/bytes.hpp"

namespace b17::interp {

// The parts of a Reader's or a Writer's handle.
inline constexpr std::size_t kToken = 0;
inline constexpr std::size_t kStream = 1;
inline constexpr std::size_t kBytes = 2;   // consumed, or written
inline constexpr std::size_t kIsDone = 3;  // at_end, or flushed
inline constexpr std::size_t kIsBad = 4;   // failed, or broken
// A Server's has a token, and then for each client a tuple of these.
inline constexpr std::size_t kIsConnected = 0;
inline constexpr std::size_t kReceived = 1;
inline constexpr std::size_t kSent = 2;

// A value of a data type, by its constructor's name.
Cell data_cell(const DataType& data, std::string_view constructor,
               std::initializer_list<Cell> fields = {});

class Host {
 public:
  explicit Host(const Module& module) : module_(module) {}

  const DataType& io_type(std::string_view name) const;
  // A value of std.io's Stream.
  Cell stream(std::string_view constructor, std::initializer_list<Cell> fields = {}) const;

  Cell add_reader(std::unique_ptr<Input> input, Cell stream);
  Cell add_writer(std::unique_ptr<Output> output, Cell stream);
  Cell add_server(std::unique_ptr<Device> server);
  template <typename Kind>
  Kind& device(const Cell& handle) const {
    return static_cast<Kind&>(*open_.at(handle[kToken][0].word()).device);
  }

  // Between a handle and its stand-in, a FakeReader or a FakeWriter.
  Cell from_stand_in(const Cell& fake);
  Cell to_stand_in(const Cell& handle, Type fake) const;

  void close(const Cell& handle);
  // Closes the devices that no value stands for any longer.
  void close_dropped();
  // Gives the cause of the first loss of output since it was last called.
  Errno close_all();

 private:
  struct Open {
    Cell token;
    std::unique_ptr<Device> device;
  };
  Cell add(std::unique_ptr<Device> device, std::initializer_list<Cell> models);
  void finish(Device& device);

  const Module& module_;
  std::map<std::int64_t, Open> open_;
  std::int64_t opened_ = 0;
  bool has_stdout_ = false;  // among the stand-ins
  Errno loss_ = 0;
};

}  // namespace b17::interp
