// What a library offers to C: its functions, how each of their types crosses, and all the names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "emit/layout.hpp"
#include "guard/exports.hpp"

namespace b17::backend_rust {

// Of the header's conventions and the layout of its types. It changes if they do.
inline constexpr int kLibraryVersion = 1;

struct Crossing {
  // The four from Tuple to Data are records: a tag, then the fields of all the constructors.
  // An opaque or a recursive type stays in the library, behind a Handle.
  enum class Form : std::uint8_t { Bool, Integer, Vector, Tuple, Option, Result, Data, Handle };
  struct Field {
    std::string name;
    const Crossing* type = nullptr;
  };
  struct Case {
    std::string name;  // the constructor's
    std::string tag;   // its constant in C
    std::vector<Field> fields;
  };

  Form form = Form::Bool;
  Type type;
  std::size_t number = 0;  // its place among the library's
  std::string stem;        // `vec_u8`
  std::string c_name;      // `hex_vec_u8`, or `uint8_t`
  std::string free;        // the function that frees one; empty if it owns nothing
  const Crossing* element = nullptr;
  std::vector<Case> cases;
  bool is_tagged = false;

  bool is_scalar() const { return form == Form::Bool || form == Form::Integer; }
};

struct Passed {
  // Slice is a pointer and a length, and Lent a pointer to a value that is replaced. A handle is a
  // Value, however the function holds it.
  enum class Way : std::uint8_t { Value, Slice, LentSlice, Lent };
  std::string name;
  Way way = Way::Value;
  Holding holding = Holding::Owned;
  const Crossing* type = nullptr;  // a slice's is that of a vector
  bool is_slice = false;
};

struct EntryPoint {
  const Export* guarded = nullptr;
  std::string name;    // `encode`
  std::string symbol;  // `hex_encode`
  std::vector<Passed> parameters;
  std::vector<Passed> results;

  // Its contract, a line for each clause.
  std::vector<std::string> contract(const Checks& checks) const;
};

class Interface {
 public:
  // Throws UsageError, with the reasons, if no function can cross.
  Interface(const Layout& layout, const std::vector<Export>& exports);

  const std::string& name() const { return name_; }
  // `hex_last_error`, and in capitals `HEX_SUCCESS`.
  std::string prefixed(std::string_view word) const { return name_ + "_" + std::string(word); }
  const std::deque<Crossing>& types() const { return types_; }  // each after those it holds
  const std::vector<EntryPoint>& functions() const { return functions_; }
  // The integer constants, each with its name in C.
  const std::vector<std::pair<const Item*, std::string>>& constants() const { return constants_; }
  // A sentence for each public function that is left out.
  const std::vector<std::string>& refusals() const { return refusals_; }
  const std::set<std::string>& c_names() const { return c_names_; }

 private:
  std::string refusal(const Item& item) const;
  bool is_held(Type type) const;
  bool holds_held(Type type) const;
  void add_signature(EntryPoint& function);
  const Crossing& crossing(Type type);
  void add_cases(Crossing& record);
  std::string stem_of(Type type) const;

  const Layout& layout_;
  std::string name_;
  std::set<std::string> c_names_;
  std::deque<Crossing> types_;
  std::map<std::string, const Crossing*> by_rust_type_;
  std::vector<EntryPoint> functions_;
  std::vector<std::pair<const Item*, std::string>> constants_;
  std::vector<std::string> refusals_;
};

// The statuses, in order of their numbers: a name, and what it means.
const std::vector<std::pair<std::string_view, std::string_view>>& statuses();

}  // namespace b17::backend_rust
