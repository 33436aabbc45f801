#include "b17/support/elf.hpp"

#include <link.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>
#include <vector>

#include "b17/support/descriptor.hpp"

namespace b17 {
namespace {

using ElfHeader = ElfW(Ehdr);
using SectionHeader = ElfW(Shdr);

constexpr std::size_t kMaxSectionBytes = std::size_t{1} << 20U;
constexpr unsigned char kNativeClass = sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32;

bool read_exactly(const Descriptor& file, std::size_t offset, void* into, std::size_t size) {
  return ::pread(file.number(), into, size, static_cast<off_t>(offset)) ==
         static_cast<ssize_t>(size);
}

std::optional<std::string> section_bytes(const Descriptor& file, const SectionHeader& section) {
  if (section.sh_size > kMaxSectionBytes) return std::nullopt;
  std::string bytes(section.sh_size, '\0');
  if (!read_exactly(file, section.sh_offset, bytes.data(), bytes.size())) return std::nullopt;
  return bytes;
}

bool is_native(const ElfHeader& header) {
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_ident[EI_CLASS] == kNativeClass && header.e_shentsize == sizeof(SectionHeader) &&
         header.e_shstrndx < header.e_shnum;
}

}  // namespace

std::optional<std::string> read_elf_section(const std::string& path, std::string_view name) {
  const Descriptor file = open_to_read(path);
  ElfHeader header{};
  if (!read_exactly(file, 0, &header, sizeof header) || !is_native(header)) return std::nullopt;

  std::vector<SectionHeader> sections(header.e_shnum);
  const std::size_t table_size = sections.size() * sizeof(SectionHeader);
  if (!read_exactly(file, header.e_shoff, sections.data(), table_size)) return std::nullopt;
  const auto names = section_bytes(file, sections[header.e_shstrndx]);
  if (!names) return std::nullopt;

  for (const SectionHeader& section : sections) {
    if (section.sh_name < names->size() && name == names->c_str() + section.sh_name) {
      return section_bytes(file, section);
    }
  }
  return std::nullopt;
}

}  // namespace b17
