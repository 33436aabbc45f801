#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "b17/kit/infix_text.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/typed_values.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "spelling/infix_writer.hpp"

namespace b17 {
namespace {

std::string_view collection_word(TypeKind kind) {
  if (kind == TypeKind::Vec) return keyword(Kind::VecType);
  if (kind == TypeKind::Seq) return keyword(Kind::SeqType);
  if (kind == TypeKind::Multiset) return keyword(Kind::MultisetType);
  return keyword(kind == TypeKind::Iset ? Kind::IsetType : Kind::MapType);
}

std::string written_name(const DataType& data) {
  return infix_name(data.written_name.empty() ? data.name : data.written_name);
}

// It stops once it is past the limit, since a type with shared parts can be exponentially long.
void append_infix_type(std::string& out, Type type, std::size_t limit) {
  if (type.arguments().empty()) {
    out += type.kind() == TypeKind::Data ? written_name(type.data()) : print(type);
    return;
  }
  std::string_view closer = ">";
  if (type.kind() == TypeKind::Tuple) {
    out += '(';
    closer = ")";
  } else if (type.kind() == TypeKind::Slice) {
    out += "&[";
    closer = "]";
  } else {
    out += type.kind() == TypeKind::Data ? written_name(type.data())
                                         : std::string(collection_word(type.kind()));
    out += '<';
  }
  std::string_view separator;
  for (const Type argument : type.arguments()) {
    if (out.size() > limit) return;
    out += std::exchange(separator, ", ");
    append_infix_type(out, argument, limit);
  }
  out += closer;
}

std::optional<std::string> as_text(Type type, const Value& value) {
  constexpr IntegerFormat kByte{.bits = 8, .is_signed = false};
  if (!type || !type.is_sequence() || type.element().kind() != TypeKind::Sized ||
      type.element().format() != kByte) {
    return std::nullopt;
  }
  std::string bytes;
  for (const Value& byte : value.parts()) {
    if (!kByte.holds(byte.as_integer())) return std::nullopt;
    bytes += static_cast<char>(byte.as_integer().to_i64());
  }
  bool has_printable = false;
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto character = first_character(rest);
    if (!character) return std::nullopt;
    const char32_t code = character->code;
    const bool is_control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    if (is_control && code != '\t' && code != '\r' && code != '\n') return std::nullopt;
    has_printable = has_printable || !is_control;
    rest.remove_prefix(character->bytes);
  }
  return has_printable ? std::optional(string_literal(bytes)) : std::nullopt;
}

// Keeps its own stack, since a list may have millions of links.
class ValueWriter {
 public:
  explicit ValueWriter(const Module& module) : module_(module) {}

  std::string write(Type type, const Value& value, std::size_t limit) && {
    begin(type, value, false);
    while (!open_.empty() && out_.size() <= limit) {
      Compound& top = open_.back();
      if (top.next == top.value->parts().size()) {
        out_ += top.closer;
        open_.pop_back();
        continue;
      }
      if (top.next > 0) out_ += top.separator;
      const std::size_t index = top.next++;
      const Type part = top.type ? part_type(module_, top.type, *top.value, index) : Type();
      begin(part, top.value->parts()[index], top.type && top.type.kind() == TypeKind::Map);
    }
    return out_.size() > limit ? shorten(out_, limit) : std::move(out_);
  }

 private:
  struct Compound {
    Type type;  // none below a type parameter, where the value's shape must do
    const Value* value;
    std::string_view closer;
    std::string_view separator = ", ";
    std::size_t next = 0;
  };

  void begin(Type type, const Value& value, bool is_entry) {
    if (type && is_one_of(type.kind(), TypeKind::Parameter, TypeKind::Open, TypeKind::Invalid))
      type = {};
    const auto open = [&](std::string_view opener, std::string_view closer) {
      out_ += opener;
      open_.push_back({type, &value, closer, is_entry ? " => " : ", "});
    };
    switch (value.shape()) {
      case Value::Shape::Bool:
      case Value::Shape::Integer:
        out_ += print(value);
        return;
      case Value::Shape::Tuple:
        return is_entry ? open("", "") : open("(", ")");
      case Value::Shape::Data:
        if (type && type.kind() == TypeKind::Data) out_ += module_.item_of(type.data()).qualifier();
        out_ += infix_name(value.constructor());
        if (!value.parts().empty()) open("(", ")");
        return;
      case Value::Shape::Sequence:
        break;
    }
    const TypeKind kind = type ? type.kind() : TypeKind::Seq;
    if (kind == TypeKind::Multiset) return open("multiset([", "])");
    if (kind == TypeKind::Iset) return open("iset{", "}");
    if (kind == TypeKind::Map) return open("map{", "}");
    const std::optional<std::string> text = as_text(type, value);
    if (!text) return open("[", "]");
    out_ += *text;
  }

  const Module& module_;
  std::vector<Compound> open_;
  std::string out_;
};

}  // namespace

std::string show(Term term) { return show(term, term.tree().spelling()); }

std::string show(Term term, Spelling spelling) {
  return spelling == Spelling::Infix ? show(build::copy(term), spelling) : print(term);
}

std::string show(const build::Node& node, Spelling spelling) {
  if (spelling != Spelling::Infix) return build::print(node);
  infix::Writer writer;
  if (node.kind() == Kind::Call) {
    writer.expression(node);
  } else if (node.kind() == Kind::Block) {
    writer.block({&node, 1});
  } else {
    writer.write(node);
  }
  return std::move(writer).text();
}

std::string show(Type type, Spelling spelling, std::size_t limit) {
  if (spelling != Spelling::Infix) return print(type, limit);
  std::string text;
  append_infix_type(text, type, limit);
  return text.size() > limit ? shorten(text, limit) : text;
}

std::string show(const Module& module, Type type, const Value& value, std::size_t limit) {
  if (module.tree().spelling() != Spelling::Infix) return print(value, limit);
  return ValueWriter(module).write(type, value, limit);
}

std::string show_outcome(const Module& module, const Item& item, const Trace& trace) {
  if (trace.outcome != Outcome::Ok) return outcome_line(trace);
  std::vector<Type> types = run_types(module, item, outputs_of(item));
  if (item.kind == Kind::GhostFn) types = {run_type(module, item, item.result_type)};
  types.resize(trace.results.size());
  std::string line(outcome_name(trace.outcome));
  for (std::size_t at = 0; at < types.size(); ++at) {
    line += ' ' + show(module, types[at], trace.results[at]);
  }
  return line;
}

}  // namespace b17
