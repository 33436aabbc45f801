// Holes, places and patterns.
#include "infix/writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"

namespace b17::crosscheck_backends::infix {
namespace {

constexpr int kExpressionRoom = 2;
constexpr int kBlockRoom = 2;
constexpr int kTriesForAPlace = 4;

}  // namespace

std::string name_of(Type type) { return show(type, Spelling::Infix); }

Writer::Writer(Draft& draft, const Heading& own, const std::vector<Heading>& callees,
               std::string excuse)
    : draft_(draft),
      dice_(draft.dice),
      prelude_(draft.prelude),
      own_(own),
      callees_(callees),
      excuse_(std::move(excuse)),
      expression_room_(kExpressionRoom),
      block_room_(kBlockRoom) {}

std::string Writer::expand(const Forms& forms, Holes holes) {
  const Form form = dice_.pick(forms);
  const std::string_view text = !form.mistake.empty() && draft_.slip() ? form.mistake : form.text;
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '$') {
      result += hole(text[++at], holes);
    } else if (text[at] == '@') {
      result += name_of(text[++at] == 'T' ? holes.t : holes.u);
    } else {
      result += text[at];
    }
  }
  return result;
}

std::string Writer::hole(char letter, Holes& holes) {
  const auto named = [&](std::string& name) {
    return name.empty() ? name = draft_.fresh_name() : name;
  };
  // clang-format off
  switch (letter) {
    case 'T': return exact(holes.t);
    case 'U': return exact(holes.u);
    case 't': return loose(holes.t);
    case 'u': return loose(holes.u);
    case 'B': return exact(prelude_.boolean());
    case 'I': return exact(prelude_.random_integer(dice_));
    case 'A': return expand({{"($I as% u8 % 4)"}, {"(2 as u8)"}}, {});
    case 'x': return holes.x;
    case 'y': return holes.y;
    case 'm': return named(holes.m);
    case 'n': return named(holes.n);
    case 'S': return block(false);
    case 'L': return block(true);
    default:  throw Fault(fmt::format("`${}` is no hole", letter));
  }
  // clang-format on
}

std::optional<Writer::Place> Writer::place(Use use, const Wanted& wanted) {
  for (int tries = 0; tries < kTriesForAPlace && !is_closed_; ++tries) {
    Local* root = draft_.pick([&](const Local& local) {
      return use == Use::Read || (local.is_mutable && local.pinned == 0);
    });
    if (root == nullptr) break;
    std::optional<Place> found;
    Place path{root, root->name, root->type};
    do {
      if (wanted(path.type) && (!found || dice_.chance(50))) found = path;
    } while (descend(path));
    if (found) return found;
  }
  return std::nullopt;
}

// An index is plain, since a form may repeat its place.
bool Writer::descend(Place& place) {
  if (place.type.is_sequence()) {
    const Local* at = draft_.pick([](const Local& local) { return local.type.is_integer(); });
    const std::string length = fmt::format("len({})", place.text);
    const std::string least = draft_.slip() ? ">= 0" : "> 0";
    place.guard += fmt::format("{}{} {}", place.guard.empty() ? "" : " && ", length, least);
    const std::string index = at != nullptr && dice_.chance(50)
                                  ? fmt::format("slot({} as% u8, {})", at->name, length)
                                  : dice_.pick<std::string>({"0", length + " - 1"});
    place.text += fmt::format("[{}]", index);
    place.type = place.type.element();
    return true;
  }
  const bool is_tuple = place.type.kind() == TypeKind::Tuple;
  if (!is_tuple && place.type.kind() != TypeKind::Data) return false;
  if (!is_tuple && place.type.data().constructors.size() > 1) return false;
  const std::vector<Type> parts = prelude_.parts(place.type, 0);
  const std::size_t part = dice_.below(parts.size());
  place.text += is_tuple ? fmt::format(".{}", part)
                         : fmt::format(".{}", place.type.data().constructors[0].fields[part].name);
  place.type = parts[part];
  return true;
}

std::string Writer::holding(const Place& place, Use use,
                            const std::function<std::string()>& write) {
  int& hold = use == Use::Lend ? place.root->hidden : place.root->pinned;
  ++hold;
  std::string text = write();
  --hold;
  return text;
}

// Declares what it binds. With no depth left it can't fail.
std::string Writer::pattern(Type type, int depth, bool& can_fail) {
  if (depth <= 0 || type.is_sequence() || dice_.chance(25)) {
    return dice_.chance(25) ? "_" : draft_.declare(type).name;
  }
  if (type.is_scalar()) {
    can_fail = true;
    if (!type.is_integer()) return dice_.pick<std::string>({"true", "false"});
    return dice_.pick<std::string>({"0", "1", "'a'", type.format().is_signed ? "-1" : "255"});
  }
  const std::size_t count = type.kind() == TypeKind::Data ? type.data().constructors.size() : 1;
  can_fail = can_fail || count > 1;
  return constructor_pattern(type, dice_.below(count), depth - 1, can_fail);
}

std::string Writer::constructor_pattern(Type type, std::size_t constructor, int depth,
                                        bool& can_fail) {
  std::vector<std::string> parts;
  for (const Type part : prelude_.parts(type, constructor)) {
    parts.push_back(pattern(part, depth, can_fail));
  }
  const std::string_view head =
      type.kind() == TypeKind::Data ? type.data().constructors[constructor].name : "";
  return parts.empty() ? std::string(head) : fmt::format("{}({})", head, join(parts, ", "));
}

// On a part of a variable, which is read in place, or on a temporary, which is taken apart.
std::string Writer::match(const std::function<std::string()>& arm) {
  const auto arms = [&](Type type) {
    std::string text;
    const auto add = [&](const std::function<std::string()>& write_pattern) {
      text += draft_.scoped([&] {
        const std::string written = write_pattern();
        return fmt::format(" {} => {},", written, arm());
      });
    };
    bool can_fail = false;
    if (type.kind() == TypeKind::Data && dice_.chance(40)) {
      for (std::size_t left = type.data().constructors.size(); left > 0; --left) {
        add([&] { return constructor_pattern(type, left - 1, 0, can_fail); });
      }
      return text;
    }
    add([&] { return pattern(type, 3, can_fail); });
    if (can_fail) add([&] { return pattern(type, 0, can_fail); });
    return text;
  };
  const auto stored = place(Use::Read, [](Type type) { return !type.is_sequence(); });
  if (stored && stored->guard.empty() &&
      (stored->text != stored->root->name || !prelude_.moves(stored->type))) {
    return fmt::format("match {} {{{} }}", stored->text,
                       holding(*stored, Use::Read, [&] { return arms(stored->type); }));
  }
  Type type = prelude_.random_type(dice_, 2);
  if (type.is_sequence()) type = prelude_.instance("option", {type});
  const std::string subject = exact(type);
  return fmt::format("match {} {{{} }}", subject, arms(type));
}

}  // namespace b17::crosscheck_backends::infix
