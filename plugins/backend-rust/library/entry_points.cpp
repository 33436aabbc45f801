#include "library/entry_points.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <vector>

#include "emit/enums.hpp"
#include "library/header.hpp"

namespace b17::backend_rust {
namespace {

void open_function(Lines& out, const std::string& symbol, const std::string& signature) {
  out.separate();
  out.add(fmt::format("#[export_name = {}]", rust_string(symbol)));
  out.open(fmt::format("unsafe extern \"C\" fn _c_{}{}", symbol, signature));
}

void write_record(Lines& out, const Layout& layout, const Crossing& record) {
  std::string cases;
  std::size_t count = 0;
  for (std::size_t i = 0; i < record.cases.size(); ++i) {
    std::vector<std::string> names;
    std::string fields;
    for (const Crossing::Field& field : record.cases[i].fields) {
      names.push_back(fmt::format("_field{}", count++));
      fields += fmt::format(", {}: {}", names.back(), layout.type(field.type->type));
    }
    const DataType* data = record.form == Crossing::Form::Tuple ? nullptr : &record.type.data();
    const std::string form =
        data == nullptr ? layout.tuple(names)
                        : layout.variant(*data, i) +
                              variant_fields(layout.of(*data), data->constructors[i], names);
    cases += fmt::format(" [{}, ({}){}]", i, form, fields);
  }
  out.add(fmt::format("boundary::record!(Raw_{}, {}, {},{});", record.number,
                      layout.type(record.type), record.is_tagged ? "u32" : "()", cases));
}

void write_type(Lines& out, const Layout& layout, const Crossing& type) {
  const std::string name = layout.type(type.type);
  if (type.form == Crossing::Form::Handle || !type.cases.empty()) out.separate();
  if (type.form == Crossing::Form::Handle) out.add(fmt::format("boundary::handle!({});", name));
  if (!type.cases.empty()) write_record(out, layout, type);
  if (type.free.empty()) return;
  open_function(out, type.free, fmt::format("(_value: *mut boundary::Raw<{}>)", name));
  out.add(fmt::format("boundary::free::<{}>(_value)", name));
  out.close();
}

// The lines of one entry point, by the step that they belong to.
class Steps {
 public:
  explicit Steps(const Layout& layout) : layout_(layout) {}

  void add_parameter(const Passed& passed) {
    const std::size_t number = arguments_.size();
    const Names names{fmt::format("_given{}", number), fmt::format("_count{}", number),
                      fmt::format("_value{}", number), rust_string(passed.name)};
    if (passed.way == Passed::Way::Value) return add_value(passed, names);
    const bool is_written = passed.way != Passed::Way::Slice;
    const bool is_one = passed.way == Passed::Way::Lent;
    const std::string type = layout_.type(is_one ? passed.type->type : passed.type->element->type);
    const std::string extent = fmt::format("{}, {}", names.given, is_one ? "1" : names.count);
    parameters_.push_back(
        fmt::format("{}: *{} boundary::Raw<{}>", names.given, is_written ? "mut" : "const", type));
    if (!is_one) parameters_.push_back(names.count + ": usize");
    regions_.push_back(fmt::format("_regions.add({}, {}, {})?;", names.label, extent, is_written));
    if (passed.is_slice && passed.type->element->form == Crossing::Form::Integer) {
      views_.push_back(fmt::format("let {} = boundary::view{}({})?;", names.value,
                                   is_written ? "_mut" : "", extent));
      arguments_.push_back(names.value);
      return;
    }
    copy(names, fmt::format("boundary::read_all::<{}>({})", type, extent));
    if (is_written)
      writes_.push_back(fmt::format("boundary::put_back({}, {});", names.given, names.value));
    const bool is_borrowed = passed.is_slice || passed.holding == Holding::Borrowed;
    arguments_.push_back(fmt::format("{}{}{}", is_written ? "&mut " : (is_borrowed ? "&" : ""),
                                     names.value, is_one ? "[0]" : ""));
  }

  void add_result(const Passed& passed) {
    const std::string place = fmt::format("_place{}", results_.size());
    results_.push_back(fmt::format("_result{}", results_.size()));
    parameters_.push_back(
        fmt::format("{}: *mut boundary::Raw<{}>", place, layout_.type(passed.type->type)));
    regions_.push_back(
        fmt::format("_regions.add({}, {}, 1, true)?;", rust_string(passed.name), place));
    writes_.push_back(fmt::format("{}.write(boundary::Cross::give({}));", place, results_.back()));
  }

  void write(Lines& out, const EntryPoint& function) const {
    open_function(out, function.symbol, fmt::format("({}) -> i32", commas(parameters_)));
    out.open("boundary::enter(|_regions|");
    // What is copied may point anywhere, so it is read before any memory is borrowed to be written.
    for (const auto* step : {&regions_, &copies_, &views_}) {
      for (const std::string& line : *step) out.add(line);
    }
    out.add(
        fmt::format("let _outcome = guarded::{}({});", function.guarded->name, commas(arguments_)));
    for (const std::string& loan : loans_) out.add(loan + ".settle(&_outcome);");
    out.add(fmt::format("let {} = _outcome?;", layout_.tuple(results_)));
    for (const std::string& line : writes_) out.add(line);
    out.add("Ok(())");
    out.close(")");
    out.close();
  }

 private:
  struct Names {
    std::string given;
    std::string count;
    std::string value;
    std::string label;
  };

  void copy(const Names& names, const std::string& source) {
    copies_.push_back(
        fmt::format("let mut {} = boundary::about({}, {})?;", names.value, names.label, source));
  }

  void add_value(const Passed& passed, const Names& names) {
    const std::string type = layout_.type(passed.type->type);
    parameters_.push_back(fmt::format("{}: boundary::Raw<{}>", names.given, type));
    if (passed.type->form != Crossing::Form::Handle || passed.holding == Holding::Owned) {
      copy(names, fmt::format("<{} as boundary::Cross>::read(&{})", type, names.given));
      arguments_.push_back((passed.holding == Holding::Borrowed ? "&" : "") + names.value);
    } else if (passed.holding == Holding::Borrowed) {
      copy(names, fmt::format("{}.share::<{}>()", names.given, type));
      arguments_.push_back("&*" + names.value);
    } else {
      copy(names, fmt::format("{}.lend::<{}>()", names.given, type));
      arguments_.push_back(names.value + ".value()");
      loans_.push_back(names.value);
    }
  }

  const Layout& layout_;
  std::vector<std::string> parameters_;
  std::vector<std::string> regions_;
  std::vector<std::string> copies_;
  std::vector<std::string> views_;
  std::vector<std::string> arguments_;
  std::vector<std::string> loans_;
  std::vector<std::string> results_;
  std::vector<std::string> writes_;
};

}  // namespace

std::string entry_points(const Interface& interface, const Layout& layout) {
  Lines out;
  out.add("use crate::boundary;\nuse crate::program::*;");
  open_function(out, interface.prefixed("last_error"), "() -> *const std::os::raw::c_char");
  out.add("boundary::last_error()");
  out.close();
  open_function(out, interface.prefixed("interface"), "() -> *const u8");
  out.add(fmt::format("b\"{}\\0\".as_ptr()", fingerprint(interface)));
  out.close();
  for (const Crossing& type : interface.types()) write_type(out, layout, type);
  for (const EntryPoint& function : interface.functions()) {
    Steps steps(layout);
    for (const Passed& parameter : function.parameters) steps.add_parameter(parameter);
    for (const Passed& result : function.results) steps.add_result(result);
    steps.write(out, function);
  }
  return out.text();
}

}  // namespace b17::backend_rust
