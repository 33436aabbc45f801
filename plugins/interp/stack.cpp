#include "stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <exception>
#include <new>
#include <utility>

namespace b17::interp {
namespace {

constexpr std::size_t kBorrowedBytes = std::size_t{512} << 10U;
constexpr std::size_t kSegmentBytes = std::size_t{16} << 20U;
// Enough for the deepest term between two calls, and for compiling the callee.
constexpr std::size_t kReserveBytes = std::size_t{2} << 20U;

struct Errand {
  const std::function<void()>& work;
  std::exception_ptr thrown;
};

// `makecontext` can pass no pointer.
thread_local Errand* next_errand = nullptr;

void run_errand() {
  Errand& errand = *std::exchange(next_errand, nullptr);
  try {
    errand.work();
  } catch (...) {
    errand.thrown = std::current_exception();
  }
}

void run_on_segment(void* segment, Errand& errand) {
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = segment;
  callee.uc_stack.ss_size = kSegmentBytes;
  callee.uc_link = &caller;
  makecontext(&callee, run_errand, 0);
  next_errand = &errand;
  swapcontext(&caller, &callee);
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
  Errand errand{work, nullptr};
  run_on_segment(segment, errand);
  floor_ = outer_floor;
  --in_use_;
  if (errand.thrown) std::rethrow_exception(errand.thrown);
}

std::size_t Stack::bytes_in_use() const { return in_use_ * kSegmentBytes; }

}  // namespace b17::interp
