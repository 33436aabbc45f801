#include "values/cell.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

namespace b17::interp {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;

thread_local std::int64_t live_bytes = 0;

// Striding through a long vector otherwise misses the TLB at every element. It is only advice.
void ask_for_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(kHugePageBytes, kHugePageBytes, memory, bytes) == nullptr) return;
  madvise(memory, bytes - bytes % kHugePageBytes, MADV_HUGEPAGE);
}

void* allocate(std::size_t bytes) {
  void* memory = ::operator new(bytes);
  if (bytes >= 2 * kHugePageBytes) ask_for_huge_pages(memory, bytes);
  live_bytes += static_cast<std::int64_t>(bytes);
  return memory;
}

void deallocate(void* memory, std::size_t bytes) {
  live_bytes -= static_cast<std::int64_t>(bytes);
  ::operator delete(memory);
}

// An object's first items, or its digits, follow it in the same block.
void* tail_of(Object& object) { return &object + 1; }
Integer& digits_of(Object& object) { return *static_cast<Integer*>(tail_of(object)); }
std::int64_t digit_bytes(const Integer& number) {
  return static_cast<std::int64_t>(number.bit_width() / 8);
}

// A block is freed at its first size, which an object that has outgrown it notes in the tail.
std::size_t& first_capacity(Object& object) { return *static_cast<std::size_t*>(tail_of(object)); }
std::size_t block_bytes(std::size_t capacity) { return sizeof(Object) + capacity * sizeof(Cell); }

std::uint32_t checked_capacity(std::size_t capacity) {
  if (capacity > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  return static_cast<std::uint32_t>(std::max<std::size_t>(capacity, 1));
}

Object* new_object(Tag tag, std::size_t capacity) {
  const std::uint32_t room = checked_capacity(capacity);
  auto* object = new (allocate(block_bytes(room))) Object;
  object->tag = tag;
  object->capacity = room;
  object->items = static_cast<Cell*>(tail_of(*object));
  return object;
}

void grow(Object& object) {
  const std::uint32_t room = checked_capacity(std::size_t{2} * object.capacity + 2);
  auto* items = static_cast<Cell*>(allocate(room * sizeof(Cell)));
  std::uninitialized_move_n(object.items, object.size, items);
  if (object.items == tail_of(object)) {
    first_capacity(object) = object.capacity;
  } else {
    deallocate(object.items, object.capacity * sizeof(Cell));
  }
  object.items = items;
  object.capacity = room;
}

const Integer& two_to_the_64() {
  static const Integer power = IntegerFormat().modulus();
  return power;
}

void free_storage(Object& object) {
  std::size_t capacity = object.capacity;
  if (object.tag == Tag::Big) {
    live_bytes -= digit_bytes(digits_of(object));
    std::destroy_at(&digits_of(object));
  } else if (object.items != tail_of(object)) {
    deallocate(object.items, capacity * sizeof(Cell));
    capacity = first_capacity(object);
  }
  deallocate(&object, block_bytes(capacity));
}

// The objects that wait to be freed, chained through a field that they no longer need.
class Doomed {
 public:
  void add(Object* object) {
    while (object->storage != Storage::Own) {
      Object* viewed = object->viewed;
      deallocate(object, block_bytes(object->capacity));
      if (--viewed->references > 0) return;
      object = viewed;
    }
    object->viewed = std::exchange(first_, object);
  }
  Object* take() { return first_ == nullptr ? nullptr : std::exchange(first_, first_->viewed); }

 private:
  Object* first_ = nullptr;
};

}  // namespace

void destroy(Object* object) noexcept {
  Doomed doomed;
  doomed.add(object);
  while (Object* next = doomed.take()) {
    for (const Cell& item : std::span(next->items, next->size)) {
      if (item.has_object() && --item.object().references == 0) doomed.add(&item.object());
    }
    free_storage(*next);
  }
}

std::int64_t heap_bytes() { return live_bytes; }

Cell Cell::integer(const Integer& number) {
  if (number.fits_i64()) return integer(number.to_i64());
  if (number.sign() > 0 && number.bit_width() == 64) {
    return {Tag::High, (number - two_to_the_64()).to_i64()};
  }
  Object* object = new_object(Tag::Big, (sizeof(Integer) + sizeof(Cell) - 1) / sizeof(Cell));
  new (tail_of(*object)) Integer(number);
  live_bytes += digit_bytes(number);
  return Cell(object);
}

Cell Cell::compound(Tag tag, std::size_t capacity) { return Cell(new_object(tag, capacity)); }

Cell Cell::compound(Tag tag, std::span<const Cell> items) {
  Object* object = new_object(tag, items.size());
  std::uninitialized_copy(items.begin(), items.end(), object->items);
  object->size = static_cast<std::uint32_t>(items.size());
  return Cell(object);
}

Cell Cell::view(Object& holder, Cell* items, std::size_t count, Storage storage) {
  Object* object = new_object(Tag::Sequence, 0);
  object->storage = storage;
  object->viewed = &holder;
  ++holder.references;
  object->items = items;
  object->size = static_cast<std::uint32_t>(count);
  return Cell(object);
}

Cell Cell::window(const Cell& sequence, std::size_t from, std::size_t count) {
  if (count == sequence.size()) return sequence;
  Object& whole = sequence.object();
  // A window on a loan holds the loan itself, so that the borrower copies before it writes.
  Object& holder = whole.storage == Storage::Window ? *whole.viewed : whole;
  return view(holder, whole.items + from, count, Storage::Window);
}

Cell Cell::loan(Cell& sequence, std::size_t from, std::size_t count) {
  sequence.forget_summaries();
  return view(sequence.object(), sequence.object().items + from, count, Storage::Loan);
}

Integer Cell::number() const {
  if (tag_ == Tag::High) return Integer(word_) + two_to_the_64();
  return tag_ == Tag::Big ? digits_of(object()) : Integer(word_);
}

void Cell::unshare() {
  Cell copy = compound(tag_, items());
  if (tag_ == Tag::Data) copy.object().constructor = object().constructor;
  copy.object().constructor_index = object().constructor_index;
  *this = std::move(copy);
}

void Cell::append(Cell item) {
  Object& target = object();
  if (target.size == target.capacity) grow(target);
  new (target.items + target.size++) Cell(std::move(item));
  forget_summaries();
}

}  // namespace b17::interp
