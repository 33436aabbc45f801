// An open file descriptor, and whole reads and writes on one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "b17/support/errors.hpp"

namespace b17 {

// The reader of standard output has gone, so nobody is left to tell.
class OutputClosed : public UsageError {
 public:
  OutputClosed() : UsageError("standard output is closed") {}
};

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() { close(); }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  void close();

 private:
  int number_ = -1;
};

// Throws UsageError `cannot ACTION WHAT: ` and what errno says.
[[noreturn]] void fail_with_errno(std::string_view action, std::string_view what);

Descriptor open_to_read(const std::string& path);
// Up to the end, or `limit` bytes.
std::string read_up_to(int descriptor, std::size_t limit, std::string_view what);
// False, with errno set, on failure.
bool write_fully(int descriptor, std::string_view bytes);

}  // namespace b17
