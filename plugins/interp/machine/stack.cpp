#include "machine/stack.hpp"

#include <sys/mman.h>

#include <boost/context/fiber.hpp>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#define B17_ASAN
#endif
#endif

namespace b17::interp {
namespace {

constexpr std::size_t kBorrowedBytes = std::size_t{512} << 10U;
constexpr std::size_t kSegmentBytes = std::size_t{16} << 20U;
// Enough for the deepest term between two calls, and for compiling the callee.
constexpr std::size_t kReserveBytes = std::size_t{2} << 20U;

struct Bounds {
  const void* bottom = nullptr;
  std::size_t size = 0;
};

// ASan must know which stack it is on, or it can't clean up after an exception. Boost tells it
// only when built on ucontext, which the packaged library is not.
#ifdef B17_ASAN
void leave_for(Bounds next, void** state) {
  __sanitizer_start_switch_fiber(state, next.bottom, next.size);
}
Bounds arrive(void* state) {
  Bounds left;
  __sanitizer_finish_switch_fiber(state, &left.bottom, &left.size);
  return left;
}
#else
void leave_for(Bounds /*next*/, void** /*state*/) {}
Bounds arrive(void* /*state*/) { return {}; }
#endif

// Lends a fiber one of the segments, which the Stack keeps for the next call.
struct SegmentAllocator {
  void* segment;

  boost::context::stack_context allocate() const {
    boost::context::stack_context stack;
    stack.size = kSegmentBytes;
    stack.sp = static_cast<std::byte*>(segment) + kSegmentBytes;
    return stack;
  }
  static void deallocate(boost::context::stack_context& /*stack*/) {}
};

// Gives what `work` threw, since an exception must not leave a fiber.
std::exception_ptr run_on_segment(void* segment, const std::function<void()>& work) {
  using boost::context::fiber;
  std::exception_ptr thrown;
  fiber callee(std::allocator_arg, SegmentAllocator{segment}, [&](fiber&& caller) {
    const Bounds caller_stack = arrive(nullptr);
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    leave_for(caller_stack, nullptr);
    return std::move(caller);
  });
  void* state = nullptr;
  leave_for({segment, kSegmentBytes}, &state);
  std::move(callee).resume();
  arrive(state);
  return thrown;
}

}  // namespace

void Stack::Unmap::operator()(void* segment) const { munmap(segment, kSegmentBytes); }

void Stack::start() {
  floor_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - kBorrowedBytes;
  if (segments_.size() > 1) segments_.resize(1);
}

void Stack::extend(const std::function<void()>& work) {
  if (in_use_ == segments_.size()) {
    void* segment = mmap(nullptr, kSegmentBytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (segment == MAP_FAILED) throw std::bad_alloc();
    segments_.emplace_back(segment);
  }
  void* segment = segments_[in_use_++].get();
  const std::uintptr_t outer_floor = floor_;
  floor_ = reinterpret_cast<std::uintptr_t>(segment) + kReserveBytes;
  const std::exception_ptr thrown = run_on_segment(segment, work);
  floor_ = outer_floor;
  --in_use_;
  if (thrown) std::rethrow_exception(thrown);
}

std::size_t Stack::bytes_in_use() const { return in_use_ * kSegmentBytes; }

}  // namespace b17::interp
