// The server's tools.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

#include "serve/handlers.hpp"
#include "session.hpp"

namespace b17::agent {

bool is_tool(std::string_view name);
// As `tools/list` gives them.
json::array tool_list();

class Toolbox {
 public:
  explicit Toolbox(Session session)
      : session_(std::move(session)), subset_(session_.pipeline.subset()) {}

  // The result for the params of a `tools/call` that names a tool. A program that is rejected is an
  // answer; only a call that could not be carried out has `isError`.
  json::object call(const json::object& params,
                    std::function<void(std::size_t done, std::size_t total)> progress);

 private:
  Session session_;
  Subset subset_;
  Memory memory_;
};

}  // namespace b17::agent
