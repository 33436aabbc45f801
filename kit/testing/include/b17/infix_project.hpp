// An empty folder in which a test writes B17-2 projects, with SignedProject's means to edit them.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <string_view>

#include "b17/signed_project.hpp"

namespace b17::testing {

class InfixProject : public SignedProject {
 protected:
  InfixProject() {
    std::filesystem::remove_all(folder.path());
    std::filesystem::create_directory(folder.path());
  }

  // `STEM.babel`, with a module named after the file.
  void write_module(const std::filesystem::path& stem, std::string_view items) const {
    folder.write(stem.string() + ".babel", fmt::format("module {} purpose \"A test.\";\n{}\n",
                                                       stem.filename().string(), items));
  }
};

}  // namespace b17::testing
