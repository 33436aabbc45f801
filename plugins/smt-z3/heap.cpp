#include "heap.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <mutex>

namespace b17::smt_z3 {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
constexpr std::size_t kHugePage = 2 * kMebibyte;
constexpr std::size_t kWorkingSet = 30 * kMebibyte;
constexpr int kLargestFromHeap = 32 * kMebibyte;  // the most that glibc allows
constexpr int kMostKept = 128 * kMebibyte;

// The advice outlasts the block, which goes back to the top of the heap untouched.
void advise_huge_pages() {
  void* block = std::malloc(kWorkingSet);
  void* start = block;
  std::size_t size = kWorkingSet;
  if (block != nullptr && std::align(kHugePage, kHugePage, start, size) != nullptr) {
    madvise(start, size, MADV_HUGEPAGE);
  }
  std::free(block);
}

}  // namespace

void prepare_heap() {
  static std::once_flag once;
  std::call_once(once, [] {
    mallopt(M_MMAP_THRESHOLD, kLargestFromHeap);
    mallopt(M_TRIM_THRESHOLD, kMostKept);
    advise_huge_pages();
  });
}

}  // namespace b17::smt_z3
