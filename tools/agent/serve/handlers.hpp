// What each tool does with its arguments.
#pragma once

#include "fields.hpp"
#include "serve/drafts.hpp"
#include "session.hpp"

namespace b17::agent {

struct ToolCall {
  const Session& session;
  const Fields& arguments;
  Drafts& drafts;
};

Answer check_tool(const ToolCall& call);
Answer edit_tool(const ToolCall& call);
Answer items_tool(const ToolCall& call);
Answer obligations_tool(const ToolCall& call);
Answer explain_tool(const ToolCall& call);
Answer impact_tool(const ToolCall& call);
Answer search_tool(const ToolCall& call);
Answer simulate_tool(const ToolCall& call);
Answer run_tool(const ToolCall& call);
Answer manual_tool(const ToolCall& call);

}  // namespace b17::agent
