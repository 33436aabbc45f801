// Queries and answers as bytes: unsigned LEB128 numbers and length-prefixed strings.
#include <utility>

#include "b17/errors.hpp"
#include "b17/query.hpp"

namespace b17::smt {
namespace {

constexpr std::uint64_t kEncodingVersion = 1;

class ByteWriter {
 public:
  ByteWriter() { put(kEncodingVersion); }

  template <typename Word>
  void put(Word word) {
    auto rest = static_cast<std::uint64_t>(word);
    for (; rest >= 0x80; rest >>= 7U) bytes_ += static_cast<char>(rest | 0x80U);
    bytes_ += static_cast<char>(rest);
  }
  template <typename Range>
  void put_all(const Range& words) {
    put(words.size());
    for (const auto word : words) put(word);
  }
  void put_text(std::string_view text) {
    put(text.size());
    bytes_ += text;
  }
  std::string finish() && { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) { check(word() == kEncodingVersion); }

  static void check(bool sound) {
    if (!sound) throw Fault("a damaged query or answer");
  }
  std::uint64_t word() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      check(!rest_.empty() && shift < 64);
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
  }
  template <typename Id>
  Id below(std::uint64_t bound) {
    const std::uint64_t value = word();
    check(value < bound);
    return static_cast<Id>(value);
  }
  // Each thing counted takes a byte at least.
  std::size_t count() { return below<std::size_t>(rest_.size()); }
  template <typename Id>
  std::vector<Id> all_below(std::uint64_t bound) {
    std::vector<Id> ids(count());
    for (Id& id : ids) id = below<Id>(bound);
    return ids;
  }
  std::string_view text() {
    const std::string_view taken = rest_.substr(0, count());
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void finish() const { check(rest_.empty()); }

 private:
  std::string_view rest_;
};

constexpr std::size_t kBuiltInSorts = 2;
constexpr std::uint64_t kAnyIndex = UINT32_MAX;

void write_declarations(ByteWriter& out, const Formulas& formulas) {
  out.put(formulas.sorts().size() - kBuiltInSorts);
  for (const Sort& sort : std::span(formulas.sorts()).subspan(kBuiltInSorts)) {
    out.put(sort.kind);
    if (sort.kind == SortKind::BitVector) out.put(sort.width);
    out.put_all(sort.arguments);
    out.put(sort.constructors.size());
    for (const auto& fields : sort.constructors) out.put_all(fields);
  }
  out.put(formulas.functions().size());
  for (const Function& function : formulas.functions()) {
    out.put_all(function.parameters);
    out.put(function.result);
  }
}

void read_declarations(ByteReader& in, Formulas& formulas) {
  const std::size_t sorts = in.count() + kBuiltInSorts;
  while (formulas.sorts().size() < sorts) {
    Sort sort{.kind = in.below<SortKind>(index(SortKind::BitVector) + 1)};
    if (sort.kind == SortKind::BitVector) sort.width = in.below<std::uint32_t>(kAnyIndex);
    sort.arguments = in.all_below<SortId>(sorts);
    sort.constructors.resize(in.count());
    for (auto& fields : sort.constructors) fields = in.all_below<SortId>(sorts);
    formulas.add_sort(std::move(sort));
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    formulas.add_function(
        {.parameters = in.all_below<SortId>(sorts), .result = in.below<SortId>(sorts)});
  }
}

}  // namespace

std::string encode(const Query& query) {
  const Formulas& formulas = query.formulas;
  ByteWriter out;
  write_declarations(out, formulas);
  out.put(formulas.size());
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto expr = static_cast<Expr>(id);
    const Node& node = formulas.node(expr);
    out.put(node.op);
    if (node.op == Op::Number) {
      out.put_text(formulas.number_of(expr).str());
      continue;
    }
    out.put(node.sort);
    out.put(node.first);
    out.put(node.second);
    out.put_all(formulas.operands(expr));
  }
  out.put_all(query.assumptions);
  out.put(query.claim);
  out.put_all(query.watched);
  out.put(query.series.size());
  for (const Step& step : query.series) {
    out.put(step.kept);
    out.put_all(step.assumptions);
    out.put(step.claim);
    out.put(step.budget);
  }
  return std::move(out).finish();
}

Query decode_query(std::string_view bytes) {
  ByteReader in(bytes);
  Query query;
  Formulas& formulas = query.formulas;
  read_declarations(in, formulas);
  for (std::size_t left = in.count(); left > 0; --left) {
    Node node{.op = in.below<Op>(index(Op::BitVector) + 1)};
    if (node.op == Op::Number) {
      const auto number = Integer::parse(in.text());
      ByteReader::check(number.has_value());
      formulas.append_number(*number);
      continue;
    }
    node.sort = in.below<SortId>(formulas.sorts().size());
    node.first =
        in.below<std::uint32_t>(node.op == Op::Apply ? formulas.functions().size() : kAnyIndex);
    node.second = in.below<std::uint32_t>(kAnyIndex);
    formulas.append(node, in.all_below<Expr>(formulas.size()));
  }
  query.assumptions = in.all_below<Expr>(formulas.size());
  query.claim = in.below<Expr>(formulas.size());
  query.watched = in.all_below<Expr>(formulas.size());
  query.series.resize(in.count());
  std::size_t height = 0;
  for (Step& step : query.series) {
    step = {.kept = in.below<std::uint32_t>(height + 1),
            .assumptions = in.all_below<Expr>(formulas.size()),
            .claim = in.below<Expr>(formulas.size()),
            .budget = in.word()};
    height = step.kept + step.assumptions.size();
  }
  in.finish();
  return query;
}

std::string encode(const Answer& answer) {
  ByteWriter out;
  out.put(answer.status);
  out.put(answer.units);
  out.put_text(answer.detail);
  out.put(answer.contradictory);
  out.put(answer.values.size());
  for (const auto& value : answer.values) out.put_text(value ? value->str() : "");
  out.put(answer.instances.size());
  for (const auto& [quantifier, count] : answer.instances) {
    out.put(quantifier);
    out.put(count);
  }
  out.put(answer.series.size());
  for (const StepAnswer& step : answer.series) {
    out.put(step.status);
    out.put(step.units);
    out.put(step.contradictory);
  }
  return std::move(out).finish();
}

Answer decode_answer(std::string_view bytes) {
  ByteReader in(bytes);
  Answer answer{.status = in.below<Status>(index(Status::Error) + 1),
                .units = in.word(),
                .detail = std::string(in.text()),
                .contradictory = in.below<bool>(2)};
  answer.values.resize(in.count());
  for (auto& value : answer.values) value = Integer::parse(in.text());
  answer.instances.resize(in.count());
  for (auto& [quantifier, count] : answer.instances) {
    quantifier = in.below<Expr>(kAnyIndex);
    count = in.word();
  }
  answer.series.resize(in.count());
  for (StepAnswer& step : answer.series) {
    step = {in.below<Status>(index(Status::Error) + 1), in.word(), in.below<bool>(2)};
  }
  in.finish();
  return answer;
}

}  // namespace b17::smt
