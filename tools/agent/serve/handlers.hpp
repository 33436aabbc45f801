// What each tool does with its arguments.
#pragma once

#include <string_view>
#include <vector>

#include "fields.hpp"
#include "serve/drafts.hpp"
#include "session.hpp"

namespace b17::agent {

// What the server remembers of its client from call to call.
struct Memory {
  Drafts drafts;
  // That of the last module, so that whoever writes infix is taught in infix without asking.
  Spelling spelling = Spelling::SExpression;
};

struct ToolCall {
  const Session& session;
  const Fields& arguments;
  Memory& memory;
};

// As the argument `notation` takes them: infix, then S-expressions.
inline const std::vector<std::string_view> kNotations{"babel", "b17"};

Answer check_tool(const ToolCall& call);
Answer edit_tool(const ToolCall& call);
Answer items_tool(const ToolCall& call);
Answer obligations_tool(const ToolCall& call);
Answer explain_tool(const ToolCall& call);
Answer impact_tool(const ToolCall& call);
Answer search_tool(const ToolCall& call);
Answer cost_tool(const ToolCall& call);
Answer simulate_tool(const ToolCall& call);
Answer run_tool(const ToolCall& call);
Answer manual_tool(const ToolCall& call);
Answer doc_tool(const ToolCall& call);

}  // namespace b17::agent
