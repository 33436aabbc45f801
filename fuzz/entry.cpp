// libFuzzer's way in: `b17-fuzz --target=NAME --pipeline=FILE [libFuzzer's flags] [CORPUS...]`.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "targets.hpp"

namespace b17::fuzz {
namespace {

FuzzTarget chosen;
std::uint64_t accepted = 0;

// libFuzzer leaves alone the flags that start with two dashes.
std::string flag_value(std::span<char*> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return std::string(argument.substr(flag.size()));
  }
  fmt::print(stderr, "b17-fuzz: give {}...; scripts/fuzz does\n", flag);
  std::exit(2);
}

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Gives 0 if there is no mutant or no room for it.
std::size_t put(std::string_view mutant, std::uint8_t* out, std::size_t room) {
  if (mutant.size() > room) return 0;
  std::ranges::copy(mutant, out);
  return mutant.size();
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** words) {
  const std::span arguments(*words, static_cast<std::size_t>(*count));
  static Pipeline pipeline(flag_value(arguments, "--pipeline="));
  chosen = target_named(flag_value(arguments, "--target="), pipeline);
  std::atexit([] {
    fmt::print(stderr, "stat::accepted_inputs: {}\n", accepted);
    chosen = {};  // before the pipeline goes
  });
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr int kKeepOutOfCorpus = -1;
  const std::string_view input = as_text(data, size);
  if (chosen.run(input)) {
    ++accepted;
    return 0;
  }
  return std::hash<std::string_view>()(input) % 100 < chosen.refused_percent ? 0 : kKeepOutOfCorpus;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
  SplitMix64 random(seed);
  if (random.below(100) >= chosen.blind_percent) {
    const std::size_t written = put(chosen.mutate(as_text(data, size), {}, random), data, room);
    if (written != 0) return written;
  }
  return LLVMFuzzerMutate(data, size, room);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                      const std::uint8_t* donor, std::size_t donor_size,
                                      std::uint8_t* out, std::size_t room, unsigned seed) {
  SplitMix64 random(seed);
  // libFuzzer asks for this every other time, but a stranger's variables are seldom in scope.
  if (random.below(4) != 0) return 0;
  return put(chosen.mutate(as_text(data, size), as_text(donor, donor_size), random), out, room);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

}  // namespace b17::fuzz
