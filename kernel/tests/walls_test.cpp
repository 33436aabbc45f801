// The rules of the architecture, held against the sources and the built libraries.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "b17/fixture.hpp"
#include "b17/versions.hpp"

namespace b17::testing {
namespace {

namespace fs = std::filesystem;

// The folders of the stages and of the tools, by name.
std::map<std::string, fs::path> plugins_in(const fs::path& root) {
  std::map<std::string, fs::path> folders;
  for (const char* place : {"plugins", "tools"}) {
    for (const auto& entry : fs::directory_iterator(root / place)) {
      folders.emplace(entry.path().filename(), entry.path());
    }
  }
  return folders;
}

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Reads a checkout's sources and lists each place where a wall is crossed.
class Inspector {
 public:
  explicit Inspector(fs::path root) : root_(std::move(root)), plugins_(plugins_in(root_)) {}

  std::vector<std::string> breaches() {
    inspect(root_ / "kernel", "");
    inspect(root_ / "kit", "");
    for (const auto& [plugin, folder] : plugins_) inspect(folder, plugin);
    return breaches_;
  }

 private:
  void inspect(const fs::path& part, const std::string& plugin) {
    for (auto at = fs::recursive_directory_iterator(part); at != fs::end(at); ++at) {
      const fs::path& file = at->path();
      if (file.filename() == "node_modules" || file == root_ / "kernel/tests" ||
          file == root_ / "kit/tests") {
        at.disable_recursion_pending();
      }
      const bool is_code = file.extension() == ".cpp" || file.extension() == ".hpp";
      if (!is_code && file.filename() != "CMakeLists.txt") continue;
      for (const std::string& line : split(read_file(file), '\n')) {
        const bool crosses =
            is_code ? code_crosses(line, file, part, plugin) : build_crosses(line, plugin);
        if (crosses) breaches_.push_back(fmt::format("{}: {}", file.string(), line));
      }
    }
  }

  bool code_crosses(const std::string& line, const fs::path& file, const fs::path& part,
                    const std::string& plugin) const {
    if (line.starts_with("#include")) {
      if (crosses_layers(line, file)) return true;
      if (mentions(line, "<z3") || mentions(line, "\"z3.h")) return plugin != "smt-z3";
      if (mentions(line, "<cvc5/")) return plugin != "smt-cvc5";
      if (!mentions(line, "..")) return mentions(line, "plugins/") || mentions(line, "tools/");
      const fs::path target = (file.parent_path() / split(line, '"').at(1)).lexically_normal();
      return !target.string().starts_with((part / "").string());
    }
    // A name such as `parser` or `spec` is also a role or a word of the language, and a role's
    // own name may be that of the plugin that fills it.
    return plugin.empty() && !mentions(line, " kRole = ") &&
           std::ranges::any_of(std::views::keys(plugins_), [&](const std::string& name) {
             return mentions(line, name + ".so") || mentions(line, "use: " + name) ||
                    (mentions(name, "-") && mentions(line, name));
           });
  }

  // The support library is below the kernel, and the rest of the kit above it. The forwarding
  // headers are only for plugins that were released against them.
  bool crosses_layers(const std::string& line, const fs::path& file) const {
    const std::size_t start = line.find("b17/");
    if (start == std::string::npos) return false;
    const std::string header = line.substr(start, line.find_first_of("\">", start) - start);
    const auto is_in = [&](const char* folder) {
      return file.string().starts_with((root_ / folder / "").string());
    };
    if (is_in("kit/released")) return false;
    if (fs::exists(root_ / "kit/released" / header)) return true;
    if (is_in("kit/src/support") || is_in("kit/include/b17/support")) {
      return !header.starts_with("b17/support/");
    }
    return (is_in("kernel/include") || is_in("kernel/src")) && header.starts_with("b17/kit/");
  }

  bool build_crosses(const std::string& line, const std::string& plugin) const {
    if (trim(line).starts_with('#')) return false;
    return std::ranges::any_of(std::views::keys(plugins_), [&](const std::string& other) {
      return other != plugin &&
             (mentions(line, other + "-objects") || mentions(line, "plugins/" + other + "/") ||
              mentions(line, "tools/" + other + "/") || mentions(line, "../" + other));
    });
  }

  fs::path root_;
  std::map<std::string, fs::path> plugins_;
  std::vector<std::string> breaches_;
};

TEST(Walls, PluginsMeetOnlyInTheKernel) {
  EXPECT_THAT(Inspector(source_path("")).breaches(), IsEmpty());
}

TEST(Walls, EachKindOfBreachIsNoticed) {
  const std::vector<std::pair<std::string, std::string>> planted{
      {"plugins/one/a.cpp", "#include \"../other-one/b.hpp\""},
      {"plugins/one/tests/a.cpp", "#include \"../../other-one/b.hpp\""},
      {"plugins/one/a.cpp", "#include <z3.h>"},
      {"tools/tool/a.cpp", "#include \"../../plugins/one/b.hpp\""},
      {"tools/tool/a.cpp", "#include \"b17/old.hpp\""},
      {"kernel/src/a.cpp", "#include \"b17/kit/edits.hpp\""},
      {"kit/src/support/a.cpp", "#include \"b17/terms.hpp\""},
      {"kit/src/a.cpp", "load(\"other-one\");"},
      {"kernel/a.hpp", "#include <cvc5/cvc5.h>"},
      {"kernel/a.cpp", "load(\"other-one\");"},
      {"plugins/one/CMakeLists.txt", "b17_add_plugin(one LINK other-one-objects)"},
  };
  for (const auto& [file, line] : planted) {
    const TemporaryFolder root;
    root.write("kernel/fine.cpp", "#include <string>");
    root.write("plugins/one/tests/fine.cpp", "#include \"../own.hpp\"");
    root.write("plugins/other-one/b.hpp", "");
    root.write("tools/tool/fine.cpp", "#include \"b17/kit/edits.hpp\"");
    root.write("kit/released/b17/old.hpp", "#include \"b17/kit/edits.hpp\"");
    root.write(file, line);
    EXPECT_THAT(Inspector(root.path()).breaches(), ElementsAre(HasSubstr(line)));
  }
}

TEST(Walls, OnlyASolversPluginLinksItAndNoneLinksAnother) {
  const fs::path lib = fs::path(host_path()).parent_path().parent_path() / "lib";
  std::vector<fs::path> files{host_path(), lib / "libb17.so"};
  for (const auto& entry : fs::directory_iterator(lib / "b17/plugins")) {
    if (entry.path().extension() == ".so") files.push_back(entry);
  }
  for (const fs::path& file : files) {
    const std::string linked = run_process({.command = {"readelf", "--dynamic", file}}).out;
    EXPECT_EQ(mentions(linked, "[libz3."), file.stem() == "smt-z3") << file;
    EXPECT_EQ(mentions(linked, "[libcvc5."), file.stem() == "smt-cvc5") << file;
    for (const auto& [other, folder] : plugins_in(source_path(""))) {
      if (other == file.stem()) continue;
      EXPECT_THAT(linked, AllOf(Not(HasSubstr("[" + other + ".so]")),
                                Not(HasSubstr("/" + other + ".so]"))));
    }
  }
}

TEST(Walls, TheDecisionsOpenWithTheInterfacesOfTheCode) {
  std::vector<std::string> table;
  for (const std::string& line : split(read_file(source_path("DECISIONS.md")), '\n')) {
    if (!line.starts_with('|') && !table.empty()) break;
    if (line.starts_with('|')) table.push_back(line);
  }
  constexpr std::size_t kHeadingRows = 2;
  ASSERT_EQ(table.size(), kHeadingRows + kInterfaces.size());
  for (const auto& [name, version, frozen, header] : kInterfaces) {
    EXPECT_THAT(table, ::testing::Contains(fmt::format("| {} | {} | {}.{} | {} | `{}` |", name,
                                                       version.number, version.major, version.minor,
                                                       frozen ? "Frozen" : "Draft", header)));
    EXPECT_TRUE(fs::exists(source_path("kernel/include") + '/' + std::string(header))) << header;
  }
}

}  // namespace
}  // namespace b17::testing
