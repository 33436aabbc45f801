#include "assembly/locations.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "assembly/joining.hpp"
#include "b17/kit/formats.hpp"

namespace b17::referee {
namespace {

// `from` is the start of a line, so columns stay.
void move_into_submission(Diagnostic& diagnostic, std::uint32_t from) {
  const std::string& text = diagnostic.source->text;
  Span& span = diagnostic.span;
  span.position.line -=
      static_cast<std::uint32_t>(std::count(text.begin(), text.begin() + from, '\n'));
  span.begin -= from;
  span.end -= from;
  const std::size_t added_parenthesis =
      from == 0 ? 0 : closing_of(spelling_of(*diagnostic.source)).size();
  diagnostic.source = make_source("submission/" + diagnostic.source->name,
                                  text.substr(from, text.size() - from - added_parenthesis));
}

void relocate(const Task& task, const Rebuilt& rebuilt, Diagnostic& diagnostic) {
  const SourcePtr source = diagnostic.source;
  for (const auto& [assembled, from] : rebuilt.submitted_from) {
    if (source == assembled && diagnostic.span.begin >= from) {
      return move_into_submission(diagnostic, from);
    }
  }
  const bool is_original = std::ranges::any_of(
      task.members, [&](const Task::Member& member) { return member.module->source() == source; });
  diagnostic.source =
      make_source("task/" + (is_original ? task.file_of(*source) : source->name), source->text);
}

}  // namespace

json::object located(const Task& task, const Rebuilt& rebuilt, Diagnostic diagnostic) {
  // A refusal of a whole file has no text to point into, and is named already.
  if (!diagnostic.source->text.empty()) relocate(task, rebuilt, diagnostic);
  json::object object = to_json(diagnostic);
  object["line"] = diagnostic.span.position.line;
  object["column"] = diagnostic.span.position.column;
  object["rendered"] = print(diagnostic);
  return object;
}

}  // namespace b17::referee
