#include "constructs/fast_paths.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include "b17/views.hpp"
#include "constructs/operators.hpp"

namespace b17::interp {
namespace {

using Result = FastPath::Result;
using Shape = FastPath::Shape;

template <Shape Of>
Result fetch(const FastPath::Operand& operand, const Cell* frame) {
  if constexpr (Of == Shape::Variable) return {frame[operand.payload].word(), true};
  if constexpr (Of == Shape::Constant) return {operand.payload, true};
  if constexpr (Of == Shape::Inner) return operand.inner->take(frame);
}

template <Kind Operation>
Result operate(std::int64_t left, std::int64_t right) {
  if constexpr (Operation == Kind::Len) {
    return {Cell::object_at(left).size, true};
  } else if constexpr (Operation == Kind::Idx) {
    const Object& whole = Cell::object_at(left);
    if (static_cast<std::uint64_t>(right) >= whole.size) return {};
    return {whole.items[right].word(), true};
  } else if constexpr (is_comparison(Operation)) {
    return {relates<Operation>(left, right), true};
  } else {
    const auto word = word_arithmetic<Operation>(left, right);
    return word ? Result{*word, true} : Result{};
  }
}

template <Kind Operation, Shape Left, Shape Right>
Result evaluate(const FastPath& fast_path, const Cell* frame) {
  const Result left = fetch<Left>(fast_path.left, frame);
  if (!left.found) return {};
  const Result right = fetch<Right>(fast_path.right, frame);
  return right.found ? operate<Operation>(left.word, right.word) : Result{};
}

template <Shape Left, Shape Right>
Result evaluate_sized(const FastPath& fast_path, const Cell* frame) {
  const Result left = fetch<Left>(fast_path.left, frame);
  if (!left.found) return {};
  const Result right = fetch<Right>(fast_path.right, frame);
  if (!right.found) return {};
  const auto word = fast_path.operate(left.word, right.word, fast_path.format);
  return word ? Result{*word, true} : Result{};
}

constexpr std::size_t kShapes = 3;

std::size_t pair_of_shapes(const FastPath& fast_path) {
  return static_cast<std::size_t>(fast_path.left.shape) * kShapes +
         static_cast<std::size_t>(fast_path.right.shape);
}

constexpr auto kSizedVariants = []<std::size_t... Pair>(std::index_sequence<Pair...>) {
  return std::array{&evaluate_sized<Shape(Pair / kShapes), Shape(Pair % kShapes)>...};
}(std::make_index_sequence<kShapes * kShapes>());

// One operation, compiled for each pair of operand shapes.
struct Variants {
  Kind operation;
  std::array<FastPath::Evaluate, kShapes * kShapes> by_shapes;
};

template <Kind Operation, std::size_t... Pair>
constexpr Variants variants_of(std::index_sequence<Pair...> /*pairs*/) {
  return {Operation, {&evaluate<Operation, Shape(Pair / kShapes), Shape(Pair % kShapes)>...}};
}

template <Kind... Operation>
constexpr std::array kVariants = {
    variants_of<Operation>(std::make_index_sequence<kShapes * kShapes>())...};

const Variants* find_variants(Kind operation) {
  using enum Kind;
  for (const Variants& variants :
       kVariants<Add, Subtract, Multiply, Divide, Remainder, Equal, NotEqual, Less, LessEqual,
                 Greater, GreaterEqual, Idx, Len>) {
    if (variants.operation == operation) return &variants;
  }
  return nullptr;
}

// `(not b)` is `(== b 0)`, `(neg a)` is `(- 0 a)`, and a tuple is indexed like a vector.
Kind binary_form(Kind kind) {
  if (kind == Kind::Not) return Kind::Equal;
  if (kind == Kind::Neg) return Kind::Subtract;
  return kind == Kind::Get ? Kind::Idx : kind;
}

}  // namespace

const FastPath* FastPaths::find(Term expression) {
  const std::optional<SizedForm> sized = sized_form(module_, expression);
  if (!sized && find_variants(binary_form(expression.kind())) == nullptr) return nullptr;
  auto known = known_.find(expression);
  if (known == known_.end()) {
    known = known_.emplace(expression, sized ? make_sized(*sized) : make(expression)).first;
  }
  return known->second.evaluate == nullptr ? nullptr : &known->second;
}

FastPath FastPaths::make_sized(const SizedForm& form) {
  FastPath fast_path{.steps = 1, .operate = form.operate, .format = form.format};
  fast_path.right.payload = form.implied;
  if (!read_operand(form.left, fast_path.left, fast_path.steps)) return {};
  if (form.right && !read_operand(form.right, fast_path.right, fast_path.steps)) return {};
  fast_path.evaluate = kSizedVariants[pair_of_shapes(fast_path)];
  return fast_path;
}

FastPath FastPaths::make(Term expression) {
  const Kind kind = expression.kind();
  FastPath fast_path{.steps = 1};
  FastPath::Operand& first = kind == Kind::Neg ? fast_path.right : fast_path.left;
  const Terms operands = expression.operands();
  if (is_comparison(kind) && !module_.type_of(operands[0]).is_scalar()) return {};
  if (!read_operand(*operands.begin(), first, fast_path.steps)) return {};
  if (kind == Kind::Get) {
    fast_path.right.payload = module_.meaning(expression).field;
  } else if (operands.size() > 1 &&
             !read_operand(view::Binary(expression).right, fast_path.right, fast_path.steps)) {
    return {};
  }
  fast_path.evaluate = find_variants(binary_form(kind))->by_shapes[pair_of_shapes(fast_path)];
  return fast_path;
}

bool FastPaths::read_operand(Term term, FastPath::Operand& operand, std::int64_t& steps) {
  if (term.kind() == Kind::Variable) {
    operand = {Shape::Variable, module_.variable(term).slot};
  } else if (term.kind() == Kind::Integer) {
    operand = {Shape::Constant, Cell::integer(*Integer::parse(term.text())).word()};
  } else if (term.kind() == Kind::Apply && module_.meaning(term).item->constant) {
    operand = {Shape::Constant, Cell::integer(*module_.meaning(term).item->constant).word()};
  } else if (term.kind() == Kind::True || term.kind() == Kind::False) {
    operand = {Shape::Constant, term.kind() == Kind::True ? 1 : 0};
  } else if (const FastPath* inner = find(term)) {
    operand = {Shape::Inner, 0, inner};
  } else {
    return false;
  }
  steps += operand.inner == nullptr ? 1 : operand.inner->steps;
  return true;
}

}  // namespace b17::interp
