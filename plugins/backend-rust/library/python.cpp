#include "library/python.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/views.hpp"
#include "emit/emitter.hpp"
#include "library/header.hpp"

namespace b17::backend_rust {
namespace {

using Crosses = Crossing::Form;

constexpr std::string_view kKeywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally "
    "for from global if import in is lambda nonlocal not or pass raise return try while with yield";
// What an annotation may name, which a field must not hide.
constexpr std::string_view kTypeNames = "bool bytes int list memoryview tuple typing";
// The other global names that runtime/binding.py uses.
constexpr std::string_view kGlobals =
    "ArgumentError Bytes Err Exception Handle ImportError LibraryError Ok OverflowError PanicError "
    "RequiresError Some TypeError ValueError annotations array bytearray ctypes dataclasses "
    "enumerate "
    "getattr hasattr isinstance iter len object operator os range setattr staticmethod str super "
    "sys "
    "type weakref zip";

std::set<std::string> words_of(const std::vector<std::string_view>& lists) {
  std::set<std::string> words;
  for (const std::string_view list : lists) {
    for (const std::string& word : split(list, ' ')) words.insert(word);
  }
  return words;
}

// Names that start with an underscore are the module's own.
std::string python_name(std::string_view name, std::set<std::string>& taken) {
  return claim(fmt::format("{}{}", name.starts_with('_') ? "n" : "", name), taken);
}

// In ASCII, and with nothing that ends a string.
std::string python_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character next = first_character(text).value_or(Character{0xfffd, 1});
    text.remove_prefix(next.bytes);
    if (next.code == '"' || next.code == '\\') safe += '\\';
    safe += next.code >= ' ' && next.code <= '~'
                ? std::string(1, static_cast<char>(next.code))
                : fmt::format("\\U{:08x}", static_cast<unsigned>(next.code));
  }
  return safe;
}

std::string docstring(const std::vector<std::string>& lines, std::string_view indent) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}\n{}", python_text(line), indent);
  return lines.empty() ? "" : fmt::format("{}\"\"\"{}\"\"\"\n", indent, text);
}

bool is_bytes(const Crossing& type) {
  return type.form == Crosses::Vector && type.element->stem == "u8";
}

class PythonWriter {
 public:
  PythonWriter(const Interface& interface, const Checks& checks)
      : interface_(interface), checks_(checks) {}

  std::string body() {
    std::vector<std::string> names;
    names.reserve(interface_.functions().size());
    for (const EntryPoint& function : interface_.functions())
      names.push_back(python_name(function.name, globals_));
    text_ = fmt::format("_library = _Library(\"{}\", \"{}\")\n", interface_.name(),
                        fingerprint(interface_));
    for (const auto& [constant, name] : interface_.constants()) {
      text_ += fmt::format("{}: typing.Final = {}\n", python_name(constant->short_name, globals_),
                           constant->constant.value_or(0).str());
    }
    for (const Crossing& type : interface_.types()) write_classes(type);
    text_ += "\n\n";
    for (const Crossing& type : interface_.types())
      text_ += fmt::format("{} = {}\n", form_name(type), form(type));
    for (std::size_t i = 0; i < names.size(); ++i)
      write_function(interface_.functions()[i], names[i]);
    return text_;
  }

 private:
  // A result's bytes are a view of the library's memory, but inside a list or a data value.
  enum class Use : std::uint8_t { Argument, Result, Part };

  struct Classes {
    std::string whole;
    std::vector<std::string> cases;
  };

  static std::string form_name(const Crossing& type) { return fmt::format("_form{}", type.number); }

  std::string annotation(const Crossing& type, Use use) const {
    const auto part = [&](std::size_t which) {
      return annotation(*type.cases[which].fields.front().type, use);
    };
    switch (type.form) {
      case Crosses::Bool:
        return "bool";
      case Crosses::Integer:
        return "int";
      case Crosses::Vector:
        if (use == Use::Argument)
          return is_bytes(type)
                     ? "Bytes"
                     : fmt::format("typing.Sequence[{}]", annotation(*type.element, use));
        if (is_bytes(type)) return use == Use::Result ? "memoryview" : "bytes";
        return fmt::format("list[{}]", annotation(*type.element, Use::Part));
      case Crosses::Tuple: {
        std::vector<std::string> parts;
        for (const Crossing::Field& field : type.cases.front().fields)
          parts.push_back(annotation(*field.type, use));
        return fmt::format("tuple[{}]", commas(parts));
      }
      case Crosses::Option:
        return fmt::format(fmt::runtime(wraps(type) ? "Some[{}] | None" : "{} | None"), part(1));
      case Crosses::Result:
        return fmt::format("Ok[{}] | Err[{}]", part(0), part(1));
      case Crosses::Data:
      case Crosses::Handle:
        break;
    }
    return classes_.at(&type).whole;
  }

  static bool wraps(const Crossing& option) {
    return option.cases.back().fields.front().type->form == Crosses::Option;
  }

  void write_classes(const Crossing& type) {
    if (type.form != Crosses::Data && type.form != Crosses::Handle) return;
    Classes& classes = classes_[&type];
    classes.whole = python_name(camel_case(type.stem), globals_);
    if (type.form == Crosses::Handle)
      text_ += fmt::format("\n\nclass {}(Handle):\n    pass\n", classes.whole);
    for (const Crossing::Case& each : type.cases) {
      std::string name = camel_case(each.name);
      if (globals_.contains(name)) name.insert(0, classes.whole);
      classes.cases.push_back(type.cases.size() == 1 ? classes.whole : python_name(name, globals_));
      text_ +=
          fmt::format("\n\n@dataclasses.dataclass(frozen=True)\nclass {}:\n", classes.cases.back());
      if (each.fields.empty()) text_ += "    pass\n";
      std::set<std::string> taken = words_of({kKeywords, kTypeNames});
      for (const auto& other : classes_) taken.insert(other.second.whole);
      for (const Crossing::Field& field : each.fields) {
        text_ += fmt::format("    {}: {}\n", python_name(field.name, taken),
                             annotation(*field.type, Use::Part));
      }
    }
    if (type.cases.size() > 1)
      text_ += fmt::format("\n\n{} = typing.Union[{}]\n", classes.whole, commas(classes.cases));
  }

  std::vector<std::string> case_classes(const Crossing& type) const {
    if (type.form == Crosses::Tuple) return {"tuple"};
    if (type.form == Crosses::Option) return {"type(None)", wraps(type) ? "Some" : "object"};
    return type.form == Crosses::Result ? std::vector<std::string>{"Ok", "Err"}
                                        : classes_.at(&type).cases;
  }

  std::string form(const Crossing& type) const {
    const auto truth = [](bool value) { return value ? "True" : "False"; };
    if (type.form == Crosses::Bool) return "_Bool()";
    if (type.form == Crosses::Integer)
      return fmt::format("_Integer({}, {})", type.type.format().bits,
                         truth(type.type.format().is_signed));
    const std::string free = fmt::format("_library, \"{}\"", type.free);
    if (type.form == Crosses::Vector)
      return fmt::format("_Vector({}, {})", form_name(*type.element), free);
    if (type.form == Crosses::Handle)
      return fmt::format("_Held({}, {})", classes_.at(&type).whole, free);
    std::vector<std::string> cases = case_classes(type);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      std::vector<std::string> fields;
      for (const Crossing::Field& field : type.cases[i].fields)
        fields.push_back(form_name(*field.type));
      cases[i] = fmt::format("({}, [{}])", cases[i], commas(fields));
    }
    return fmt::format("_Record([{}], {}, {}, {})", commas(cases), truth(type.is_tagged),
                       truth(type.form != Crosses::Data), free);
  }

  // How it is passed, as the runtime calls that, and its annotation.
  std::pair<std::string_view, std::string> passing(const Passed& passed) const {
    const Crossing& type = *passed.type;
    if (passed.way == Passed::Way::LentSlice) {
      if (is_bytes(type)) return {"_LENT_SLICE", "bytearray | memoryview"};
      return {"_LENT_SLICE",
              fmt::format("typing.MutableSequence[{}]{}", annotation(*type.element, Use::Part),
                          type.element->form == Crosses::Integer ? " | memoryview" : "")};
    }
    if (passed.way != Passed::Way::Lent)
      return {passed.way == Passed::Way::Slice ? "_SLICE" : "_VALUE",
              annotation(type, Use::Argument)};
    if (type.form != Crosses::Vector) return {"_LENT", annotation(type, Use::Argument)};
    return {"_LENT_VECTOR", is_bytes(type) ? "bytearray" : annotation(type, Use::Part)};
  }

  void write_function(const EntryPoint& function, const std::string& name) {
    std::set<std::string> taken = words_of({kKeywords});
    std::vector<std::string> names;
    std::vector<std::string> parameters;
    std::vector<std::string> passings;
    std::vector<std::string> forms;
    std::vector<std::string> results;
    std::vector<std::string> description = function.contract(checks_);
    for (const Passed& result : function.results) {
      forms.push_back(form_name(*result.type));
      results.push_back(annotation(*result.type, Use::Result));
    }
    for (const Passed& passed : function.parameters) {
      const auto [way, annotated] = passing(passed);
      names.push_back(python_name(passed.name, taken));
      parameters.push_back(names.back() + ": " + annotated);
      passings.push_back(
          fmt::format("(\"{}\", {}, {})", names.back(), way, form_name(*passed.type)));
      if (way != "_LENT") continue;
      results.push_back(annotation(*passed.type, Use::Result));
      description.push_back(
          fmt::format("The new value of {} is returned, after any result.", names.back()));
    }
    std::string result = results.empty() ? "None" : results.front();
    if (results.size() > 1) result = fmt::format("tuple[{}]", commas(results));
    text_ +=
        fmt::format("\n\n_c_{0}: _Export[{1}] = _Export(\n    _library, \"{0}\", [{2}], [{3}])\n",
                    function.symbol, result, commas(passings), commas(forms));
    text_ +=
        fmt::format("\n\ndef {}({}) -> {}:\n{}    return _c_{}({})\n", name, commas(parameters),
                    result, docstring(description, "    "), function.symbol, commas(names));
  }

  const Interface& interface_;
  const Checks& checks_;
  std::set<std::string> globals_ = words_of({kKeywords, kTypeNames, kGlobals});
  std::map<const Crossing*, Classes> classes_;
  std::string text_;
};

}  // namespace

bool is_python_keyword(std::string_view name) {
  return words_of({kKeywords}).contains(std::string(name));
}

std::string python_module(const Interface& interface, const Checks& checks, const Module& module) {
  std::vector<std::string> lines;
  for (const Term field : view::Module(module.tree().root()).header.operands()) {
    lines.push_back(fmt::format("{}: {}", camel_case(field.head().text()),
                                string_value(view::Unary(field).operand)));
  }
  lines.insert(lines.end(), interface.refusals().begin(), interface.refusals().end());
  // The runtime's first line is its own docstring.
  const std::string runtime = read_file(data_path("rust/binding.py"));
  return fmt::format("# {} from the Babel-17 module `{}`. Edit that instead.\n{}{}\n\n{}",
                     kGeneratedMark, module.name(), docstring(lines, ""),
                     runtime.substr(runtime.find('\n') + 1),
                     PythonWriter(interface, checks).body());
}

}  // namespace b17::backend_rust
