// A call stack that grows in segments, so that the depth limit alone bounds a recursion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace b17::interp {

class Stack {
 public:
  // A run starts on its caller's stack, and takes only a little of it.
  void start();
  [[gnu::always_inline]] bool is_low() const {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < floor_;
  }
  // Calls `work` on a fresh segment. Exceptions pass through.
  void extend(const std::function<void()>& work);
  std::size_t bytes_in_use() const;

 private:
  struct Unmap {
    void operator()(void* segment) const;
  };
  std::uintptr_t floor_ = 0;
  std::vector<std::unique_ptr<void, Unmap>> segments_;
  std::size_t in_use_ = 0;
};

}  // namespace b17::interp
