// Between strings and sequences of bytes.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "values/cell.hpp"

namespace b17::interp {

inline Cell byte_cell(char byte) { return {Tag::Word, static_cast<unsigned char>(byte)}; }

inline Cell bytes_cell(std::string_view bytes) {
  Cell cell = Cell::compound(Tag::Sequence, bytes.size());
  for (const char byte : bytes) cell.append(byte_cell(byte));
  return cell;
}

inline std::string bytes_in(const Cell& sequence) {
  std::string bytes(sequence.size(), '\0');
  std::ranges::transform(sequence.items(), bytes.begin(),
                         [](const Cell& byte) { return static_cast<char>(byte.word()); });
  return bytes;
}

}  // namespace b17::interp
