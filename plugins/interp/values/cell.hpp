// The interpreter's own values. A shared object is copied before a write, so an owned vector is
// updated in place and every value still behaves as an immutable one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "b17/support/integer.hpp"
#include "b17/types.hpp"

namespace b17::interp {

enum class Tag : std::uint8_t {
  Unknown,  // ghost code only, and never inside another value
  Bool,
  Word,
  High,  // an integer from 2^63 to 2^64 - 1, as the bits of a u64
  // The rest have an Object.
  Big,  // any other integer
  Sequence,
  Tuple,
  Data,
  Set,       // its members in order
  Map,       // key, value, key, value, in the order of the keys
  Multiset,  // likewise, member and count
  LazySet,   // known by a rule (sets.hpp), and never inside any of the above
};

// Whose items an object has.
enum class Storage : std::uint8_t {
  Own,
  Window,  // some of another sequence's, to be read
  Loan,    // likewise, to be written by the callee that borrowed them
};

class Cell;
class Comprehension;

struct Object {
  std::uint32_t references = 1;
  Tag tag = Tag::Sequence;
  Storage storage = Storage::Own;
  std::uint16_t constructor_index = 0;  // of Data, for `hash`
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;
  std::uint32_t hash = 0;  // 0 until it is asked for
  std::uint32_t rank = 0;  // likewise, and then the rank plus one
  Cell* items = nullptr;
  union {
    Object* viewed = nullptr;  // of a Sequence that is a window on another's items
    const DataConstructor* constructor;
    const Comprehension* comprehension;
  };
};

// Frees an object and all that only it holds, without recursion.
void destroy(Object* object) noexcept;
// What the objects made on this thread occupy, less those freed on it.
std::int64_t heap_bytes();

class Cell {
 public:
  Cell() = default;
  Cell(Tag scalar, std::int64_t word) : tag_(scalar), word_(word) {}
  static Cell boolean(bool truth) { return {Tag::Bool, truth ? 1 : 0}; }
  static Cell integer(std::int64_t word) { return {Tag::Word, word}; }
  static Cell integer(const Integer& number);
  // An object with no items yet, and room for `capacity`.
  static Cell compound(Tag tag, std::size_t capacity);
  static Cell compound(Tag tag, std::span<const Cell> items);
  // Part of a sequence, in constant time.
  static Cell window(const Cell& sequence, std::size_t from, std::size_t count);
  // Likewise of one that may be written. While the loan lives, the sequence is shared.
  static Cell loan(Cell& sequence, std::size_t from, std::size_t count);

  Cell(const Cell& other) : tag_(other.tag_), word_(other.word_) {
    if (has_object()) ++object().references;
  }
  Cell(Cell&& other) noexcept : tag_(std::exchange(other.tag_, Tag::Unknown)), word_(other.word_) {}
  // By value, since the new value may live inside the old one.
  Cell& operator=(Cell other) noexcept {
    std::swap(tag_, other.tag_);
    std::swap(word_, other.word_);
    return *this;
  }
  ~Cell() {
    if (has_object() && --object().references == 0) destroy(&object());
  }

  Tag tag() const { return tag_; }
  bool is_unknown() const { return tag_ == Tag::Unknown; }
  bool is_word() const { return tag_ == Tag::Word; }
  bool is(bool truth) const { return tag_ == Tag::Bool && (word_ != 0) == truth; }
  bool has_object() const { return tag_ >= Tag::Big; }
  std::int64_t word() const { return word_; }
  Integer number() const;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): one word holds either, so a copy needs no branch
  static Object& object_at(std::int64_t word) { return *reinterpret_cast<Object*>(word); }
  Object& object() const { return object_at(word_); }
  std::size_t size() const { return object().size; }
  std::span<const Cell> items() const { return {object().items, object().size}; }
  const Cell& operator[](std::size_t index) const { return object().items[index]; }

  // For a cell that is known to hold no object.
  void overwrite(Tag scalar, std::int64_t word) {
    tag_ = scalar;
    word_ = word;
  }

  bool is_shared() const { return object().references > 1; }
  bool is_window() const { return object().storage != Storage::Own; }
  bool is_loan() const { return object().storage == Storage::Loan; }
  bool is_writable() const { return !is_shared() && !is_window(); }
  // Takes a copy of its own.
  void unshare();
  // These need an object that may be written.
  void set_constructor(const DataType& data, const DataConstructor& constructor) const {
    object().constructor = &constructor;
    object().constructor_index =
        static_cast<std::uint16_t>(&constructor - data.constructors.data());
  }
  Cell& edit(std::size_t index) {
    forget_summaries();
    return object().items[index];
  }
  void append(Cell item);
  Cell take_last() { return std::move(edit(--object().size)); }

 private:
  explicit Cell(Object* object)
      : tag_(object->tag), word_(reinterpret_cast<std::intptr_t>(object)) {}
  static Cell view(Object& holder, Cell* items, std::size_t count, Storage storage);
  void forget_summaries() const { object().hash = object().rank = 0; }

  Tag tag_ = Tag::Unknown;
  std::int64_t word_ = 0;
};

// What an expression that only lends its value gives when there is none.
inline const Cell kUnknown;

}  // namespace b17::interp
