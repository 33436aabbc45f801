// Reading a library's sections without loading it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace b17 {

// The bytes of a small section. Nothing if it has none, or the file is not a whole ELF file of this
// machine's word size. Throws UsageError if the file can't be opened.
std::optional<std::string> read_elf_section(const std::string& path, std::string_view name);

}  // namespace b17
