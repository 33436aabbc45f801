// What std.io's Reader and Writer are: buffers over a descriptor, or over memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "b17/support/descriptor.hpp"

namespace b17::interp {

// An errno, or 0 where all went well.
using Errno = int;

class Device {
 public:
  Device() = default;
  virtual ~Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  // Called as it is dropped. Gives the cause of a loss that must not pass in silence.
  virtual Errno finish() { return 0; }
};

class Input final : public Device {
 public:
  explicit Input(Descriptor file) : file_(std::move(file)) {}
  Input(std::deque<std::string> chunks, bool fails) : chunks_(std::move(chunks)), fails_(fails) {}

  // `bytes` lasts until the next read.
  Errno read(std::size_t most, std::string_view& bytes);
  bool at_end() const { return at_end_; }

  // Of one in memory.
  std::deque<std::string> unread_chunks() const;
  bool fails() const { return fails_; }

 private:
  Errno refill();

  Descriptor file_;
  std::deque<std::string> chunks_;
  bool fails_ = false;
  std::string buffer_;
  std::size_t taken_ = 0;  // of the buffer
  std::size_t filled_ = 0;
  std::uint64_t total_ = 0;
  bool at_end_ = false;
};

class Output final : public Device {
 public:
  enum class Role : std::uint8_t { Stdout, Stderr, File, Socket };

  Output(Descriptor file, Role role) : file_(std::move(file)), role_(role) {}
  Output(std::string bytes, bool is_full) : kept_(std::move(bytes)), is_full_(is_full) {}

  Errno write(std::string_view bytes);
  Errno flush();
  Errno finish() override;
  bool is_broken() const { return error_ != 0; }
  bool is_flushed() const { return error_ == 0 && buffer_.empty(); }

  // Of one in memory.
  std::string all_written() const { return kept_ + buffer_; }
  bool is_full() const { return is_full_; }

 private:
  void deliver(std::string_view bytes);

  Descriptor file_;
  Role role_ = Role::File;
  std::string kept_;
  bool is_full_ = false;
  std::string buffer_;
  Errno error_ = 0;
};

}  // namespace b17::interp
