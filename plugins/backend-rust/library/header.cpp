#include "library/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"
#include "emit/emitter.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kFingerprintDigits = 16;

constexpr std::string_view kConventions =
    R"(/* Each function gives a status. After any but {1}_SUCCESS it has written no result, and
 * {0}_last_error() says why.
 *
 * An argument stays the caller's, and is read only during the call. A result is the caller's to
 * free, with the _free function of its type if there is one. What a pointer that is not const
 * points to is written, and may overlap no other argument. A vector that the caller makes has the
 * capacity 0. Only the fields of the constructor that `tag` names mean anything. */)";

// The keywords of C and C++, and the macros of their usual headers that look like plain words.
constexpr std::string_view kReserved =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t "
    "char16_t char32_t class co_await co_return co_yield compl complex concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double dynamic_cast else "
    "enum "
    "errno explicit export extern false float for friend goto i386 if imaginary inline int int8_t "
    "int16_t int32_t int64_t linux long mutable namespace new noexcept noreturn not not_eq nullptr "
    "operator or or_eq private protected public register reinterpret_cast requires restrict return "
    "short signed size_t sizeof static static_assert static_cast stderr stdin stdout struct switch "
    "template this thread_local throw true try typedef typeid typename typeof typeof_unqual "
    "uint8_t "
    "uint16_t uint32_t uint64_t union unix unsigned using virtual void volatile wchar_t while xor "
    "xor_eq EOF I NULL";

// It can't end the comment that it is put in, open another, or form a trigraph.
std::string comment_text(std::string_view text) {
  std::string safe;
  for (const char each : text) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && each == '/') || (last == '/' && each == '*') ||
        (last == '?' && each == '?'))
      safe += ' ';
    const auto byte = static_cast<unsigned char>(each);
    safe += byte >= ' ' && byte <= '~' ? std::string(1, each) : fmt::format("\\x{:02x}", byte);
  }
  return safe;
}

void write_comment(Lines& out, const std::vector<std::string>& lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    out.add(fmt::format("{} {}{}", i == 0 ? "/*" : " *", comment_text(lines[i]),
                        i + 1 == lines.size() ? " */" : ""));
  }
}

std::set<std::string> taken_names(const Interface& interface) {
  std::set<std::string> taken = interface.c_names();
  for (const std::string& word : split(kReserved, ' ')) taken.insert(word);
  return taken;
}

void write_fields(Lines& out, const Interface& interface, const Crossing& record) {
  std::set<std::string> taken = taken_names(interface);
  if (record.is_tagged) out.add(fmt::format("uint32_t {};", claim("tag", taken)));
  std::multiset<std::string> names;
  for (const Crossing::Case& each : record.cases) {
    for (const Crossing::Field& field : each.fields) names.insert(field.name);
  }
  for (const Crossing::Case& each : record.cases) {
    for (const Crossing::Field& field : each.fields) {
      const std::string name =
          names.count(field.name) > 1 ? each.name + "_" + field.name : field.name;
      out.add(fmt::format("{} {};{}", field.type->c_name, claim(name, taken),
                          record.is_tagged ? fmt::format(" /* of {} */", each.tag) : ""));
    }
  }
}

void write_type(Lines& out, const Interface& interface, const Crossing& type) {
  using enum Crossing::Form;
  out.separate();
  write_comment(out, {show(type.type, Spelling::Infix) +
                      (type.form == Handle ? ", which stays in the library" : "")});
  if (type.form == Data && type.is_tagged) {
    std::vector<std::string> tags;
    tags.reserve(type.cases.size());
    for (const Crossing::Case& each : type.cases) tags.push_back(each.tag);
    out.add(fmt::format("enum {{ {} }};", commas(tags)));
  }
  out.open("typedef struct");
  if (type.form == Vector)
    out.add(fmt::format("{} *data;\nsize_t len;\nsize_t capacity;", type.element->c_name));
  if (type.form == Handle) out.add("uint64_t id;");
  write_fields(out, interface, type);
  out.close(fmt::format(" {};", type.c_name));
  if (!type.free.empty()) out.add(fmt::format("void {}({} *value);", type.free, type.c_name));
}

std::string prototype(const Interface& interface, const EntryPoint& function) {
  using enum Passed::Way;
  std::set<std::string> taken = taken_names(interface);
  std::vector<std::string> parameters;
  for (const Passed& each : function.parameters) {
    const std::string name = claim(each.name, taken);
    if (each.way == Value || each.way == Lent) {
      parameters.push_back(
          fmt::format("{} {}{}", each.type->c_name, each.way == Lent ? "*" : "", name));
    } else {
      parameters.push_back(fmt::format("{}{} *{}, size_t {}", each.way == Slice ? "const " : "",
                                       each.type->element->c_name, name,
                                       claim(each.name + "_len", taken)));
    }
  }
  for (const Passed& each : function.results)
    parameters.push_back(fmt::format("{} *{}", each.type->c_name, claim(each.name, taken)));
  return fmt::format("{} {}({});", interface.prefixed("status"), function.symbol,
                     parameters.empty() ? "void" : commas(parameters));
}

void write_types(Lines& out, const Interface& interface) {
  for (const Crossing& type : interface.types()) {
    if (!type.is_scalar()) write_type(out, interface, type);
  }
}

std::string integer_constant(const Item& constant) {
  const IntegerFormat format = constant.result_type.format();
  const Integer value = constant.constant.value_or(0);
  if (format.is_signed && value == format.min()) return fmt::format("INT{}_MIN", format.bits);
  return fmt::format("({}{}INT{}_C({}))", value.sign() < 0 ? "-" : "", format.is_signed ? "" : "U",
                     format.bits, (value.sign() < 0 ? -value : value).str());
}

}  // namespace

std::string fingerprint(const Interface& interface) {
  Lines out;
  write_types(out, interface);
  for (const EntryPoint& function : interface.functions()) out.add(prototype(interface, function));
  return fmt::format("{}-{}", kLibraryVersion, sha256(out.text()).substr(0, kFingerprintDigits));
}

std::string c_header(const Interface& interface, const Checks& checks, const Module& module) {
  const std::string capitals = upper_case(interface.name());
  Lines out;
  out.add(fmt::format("/* {} from the Babel-17 module `{}`. Edit that instead. */", kGeneratedMark,
                      module.name()));
  out.add(
      fmt::format("#ifndef {0}_H\n#define {0}_H\n\n#include <stdbool.h>\n#include "
                  "<stddef.h>\n#include <stdint.h>\n\n"
                  "#ifdef __cplusplus\nextern \"C\" {{\n#endif",
                  capitals));
  out.separate();
  out.add(fmt::format(kConventions, interface.name(), capitals));
  out.add(fmt::format("typedef int32_t {};", interface.prefixed("status")));
  out.open("enum");
  for (const auto& [name, meaning] : statuses())
    out.add(fmt::format("{}_{}, /* {} */", capitals, name, meaning));
  out.close(";");
  out.separate();
  out.add(
      fmt::format("/* Of this thread's latest failure. It lasts until the next. */\nconst char "
                  "*{0}_last_error(void);\n\n"
                  "/* The library fits this header if the two texts are equal. */\nconst char "
                  "*{0}_interface(void);\n"
                  "#define {1}_INTERFACE \"{2}\"\n#define {1}_LIBRARY_VERSION {3}\n\n"
                  "/* The tags of every option, and of every result. */\nenum {{ {1}_NONE, "
                  "{1}_SOME }};\nenum {{ {1}_OK, {1}_ERR }};",
                  interface.name(), capitals, fingerprint(interface), kLibraryVersion));
  if (!interface.constants().empty()) out.separate();
  for (const auto& [constant, name] : interface.constants())
    out.add(fmt::format("#define {} {}", name, integer_constant(*constant)));
  write_types(out, interface);
  for (const EntryPoint& function : interface.functions()) {
    out.separate();
    write_comment(out, function.contract(checks));
    out.add(prototype(interface, function));
  }
  if (!interface.refusals().empty()) out.separate();
  write_comment(out, interface.refusals());
  out.add("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
  return out.text();
}

}  // namespace b17::backend_rust
