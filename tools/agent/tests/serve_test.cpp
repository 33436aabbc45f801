// `b17c serve`, spoken to line by line. tests/sdk/ holds the test with the official client.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <chrono>
#include <fstream>

#include "b17/kit/json_rpc.hpp"
#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string message(const json::value& id, std::string_view method, json::object params = {}) {
  json::object object{{"method", method}, {"params", std::move(params)}, {"jsonrpc", "2.0"}};
  if (!id.is_null()) object["id"] = id;
  return one_line_json(object);
}

std::string tool_rpc(const json::value& id, std::string_view tool, json::object arguments) {
  return message(id, "tools/call", {{"name", tool}, {"arguments", std::move(arguments)}});
}

// Right if `bound` is at most `value`.
std::string constant_module(int value, int bound) {
  return testing::module_text(fmt::format(
      "(spec f (params (x i64)) (returns (r i64)) (requires (> x 0)) (ensures (>= (* r x) {}))"
      " (effects))\n(def f (body (return {})))",
      bound, value));
}

class Serve : public ::testing::Test {
 protected:
  void send(const std::string& line) { ASSERT_TRUE(server_.send(line + "\n")); }
  json::value receive() { return parse_json(server_.read_line().value_or("none"), "the reply"); }
  json::value exchange(const std::string& line) {
    send(line);
    return receive();
  }
  std::string call(std::string_view tool, json::object arguments, bool fails = false) {
    const json::value reply = exchange(tool_rpc(1, tool, std::move(arguments)));
    EXPECT_EQ(reply.at_pointer("/result/isError"), fails) << reply;
    return text_at(reply, "/result/content/0/text");
  }

  // Resident pages of a process and all below it.
  static std::size_t pages(int pid) {
    std::size_t total = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid)) >> total >> total;
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", pid));
    for (int child = 0; children >> child;) total += pages(child);
    return total;
  }

  const TemporaryFolder& folder() const { return folder_; }
  Dialogue& server() { return server_; }

 private:
  TemporaryFolder folder_;
  Dialogue server_{{.command = {host_path(), "serve"},
                    .folder = folder_.path(),
                    .timeout = std::chrono::minutes(2)}};
};

TEST_F(Serve, AgreesOnAVersionEitherWay) {
  const auto offered = [&](std::string_view version) {
    return text_at(exchange(message(1, "initialize", {{"protocolVersion", version}})),
                   "/result/protocolVersion");
  };
  EXPECT_EQ(offered("2024-11-05"), "2024-11-05");
  EXPECT_EQ(offered("1999-01-01"), "2025-11-25");

  const auto discover = [&](std::string_view version) {
    const json::object meta{{"io.modelcontextprotocol/protocolVersion", version},
                            {"io.modelcontextprotocol/clientCapabilities", json::object()}};
    return exchange(message("d", "server/discover", {{"_meta", meta}}));
  };
  EXPECT_EQ(text_at(discover("2026-07-28"), "/result/resultType"), "complete");
  EXPECT_EQ(text_at(discover("2999-01-01"), "/error/data/supported/0"), "2026-07-28");
}

TEST_F(Serve, ChecksOneItemOrAtQuickEffort) {
  const std::string source = testing::module_text(
      std::string(kOpenLemma) + " (lemma fine (params (x int)) (ensures (<= x x)) (body))");
  EXPECT_THAT(call("check", {{"source", source}, {"effort", "quick"}}), HasSubstr("gave up on it"));
  EXPECT_THAT(call("check", {{"source", source}, {"item", "fine"}}), HasSubstr("only `fine`"));
  EXPECT_THAT(call("check", {{"source", source}, {"item", "none"}}, true), HasSubstr("`none`"));
  EXPECT_THAT(call("check", {{"source", source}, {"effort", "some"}}, true), HasSubstr("quick"));

  const auto served = [&](const json::object& arguments) {
    return testing::run_b17c({"serve", "--no-cache", "--effort", "quick", "--item", "open"},
                             tool_rpc(1, "check", arguments) + "\n")
        .out;
  };
  EXPECT_THAT(served({{"source", source}}),
              ::testing::AllOf(HasSubstr("gave up on it"), HasSubstr("only `open`")));
  EXPECT_THAT(served({{"source", source}, {"effort", "full"}}),
              ::testing::AllOf(HasSubstr("E-PROOF-POST"), ::testing::Not(HasSubstr("gave up"))));
}

TEST_F(Serve, AnswersBadRequestsAndGoesOn) {
  const auto code_and_id = [&](const std::string& line) {
    const json::value reply = exchange(line);
    const bool has_id = reply.as_object().contains("id");
    return text_at(reply, "/error/code") + " " + (has_id ? text_at(reply, "/id") : "-");
  };
  EXPECT_EQ(code_and_id("hello"), "-32700 -");
  EXPECT_EQ(code_and_id("{\"id\": 3, \"method\": \"\xff\"}"), "-32700 3");
  EXPECT_EQ(code_and_id("[]"), "-32600 null");
  EXPECT_EQ(code_and_id(R"({"id": 4, "method": "ping"})"), "-32600 4");
  EXPECT_EQ(code_and_id(R"({"jsonrpc": "2.0", "id": null, "method": "ping"})"), "-32600 -");
  EXPECT_EQ(code_and_id(message(5, "tools/cal")), "-32601 5");
  EXPECT_EQ(code_and_id(message(6, "tools/call")), "-32602 6");
  EXPECT_EQ(code_and_id(fmt::format(R"({{"params": {}{}, "id": "deep"}})",
                                    std::string(100'000, '['), std::string(100'000, ']'))),
            "-32700 deep");
  const std::string huge = R"(\"}, "id": 9)" + std::string(rpc::kMaxMessageBytes, ' ');
  EXPECT_EQ(code_and_id(tool_rpc(7, "check", {{"source", huge}})), "-32600 7");

  send("\r");
  send(message({}, "notifications/unheard_of"));
  EXPECT_THAT(call("check", {}, true), HasSubstr("`path`"));
  EXPECT_THAT(call("check", {{"sorce", "x"}}, true), HasSubstr("`source`?"));
  EXPECT_THAT(call("check", {{"source", 1}}, true), HasSubstr("must be a string"));
  EXPECT_THAT(call("check", {{"path", "-"}}, true), HasSubstr("ordinary file"));
  EXPECT_THAT(call("check", {{"draft", "lost"}}, true), HasSubstr("no draft"));
  EXPECT_THAT(call("check", {{"source", std::string(9999, '(')}}), StartsWith("E-PARSE-001"));
  EXPECT_EQ(call("check", {{"source", constant_module(1, 1)}}), "ok: 1 goal proved\n");
}

TEST_F(Serve, TakesBatchesUnderTheRevisionsThatHaveThem) {
  const std::string batch = fmt::format(
      "[{}, {}, 5, {}, {}]", tool_rpc("a", "check", {{"source", constant_module(1, 1)}}),
      message({}, "notifications/initialized"), message("b", "ping"), message("c", "initialize"));
  for (const char* revision : {"2024-11-05", "2025-03-26"}) {
    exchange(message(1, "initialize", {{"protocolVersion", revision}}));
    send(fmt::format("[{}]", message({}, "notifications/initialized")));
    const json::value replies = exchange(batch);
    ASSERT_EQ(replies.as_array().size(), 4U);
    EXPECT_EQ(text_at(replies, "/0/id") + text_at(replies, "/0/error/code"), "null-32600");
    EXPECT_EQ(text_at(replies, "/1/id") + text_at(replies, "/1/result"), "b{}");
    EXPECT_EQ(text_at(replies, "/2/id") + text_at(replies, "/2/error/code"), "c-32600");
    EXPECT_EQ(text_at(replies, "/3/result/content/0/text"), "ok: 1 goal proved\n");
  }
  const json::object meta{{"io.modelcontextprotocol/protocolVersion", "2026-07-28"}};
  EXPECT_EQ(
      text_at(exchange(fmt::format("[{}]", message(1, "ping", {{"_meta", meta}}))), "/error/code"),
      "-32600");
  for (const char* revision : {"2025-06-18", "2025-11-25"}) {
    exchange(message(1, "initialize", {{"protocolVersion", revision}}));
    EXPECT_THAT(text_at(exchange(batch), "/error/message"), HasSubstr("no batches"));
  }
}

TEST_F(Serve, SendsRisingProgressForAToken) {
  for (const auto& [revision, token] :
       {std::pair("2024-11-05", json::value(0)), std::pair("2025-11-25", json::value("t"))}) {
    exchange(message(1, "initialize", {{"protocolVersion", revision}}));
    send(message(
        2, "tools/call",
        {{"name", "check"},
         {"arguments", json::object{{"path", testing::source_path("suite/accept/find.b17")}}},
         {"_meta", json::object{{"progressToken", token}}}}));
    int last = -1;
    for (json::value note = receive(); !note.as_object().contains("id"); note = receive()) {
      const json::object& params = note.at("params").as_object();
      EXPECT_EQ(text_at(note, "/method"), "notifications/progress");
      EXPECT_EQ(params.at("progressToken"), token);
      EXPECT_EQ(params.contains("message"), token.is_string());
      const int progress = params.at("progress").to_number<int>();
      EXPECT_GT(progress, last);
      last = progress;
    }
    EXPECT_GE(last, token.is_string() ? 0 : 1);
  }
  EXPECT_EQ(text_at(exchange(message(3, "ping")), "/id"), "3");
}

TEST_F(Serve, EditsAFileOrTextAndChecksIt) {
  json::array edits;
  edits.push_back(
      json::object{{"op", "replace"}, {"target", "def f/2.1.1"}, {"hash", "any"}, {"text", "7"}});
  folder().write("m.b17", constant_module(1, 5));
  EXPECT_THAT(call("edit", {{"path", "m.b17"}, {"edits", edits}}), HasSubstr("\nok: 1 goal"));
  EXPECT_EQ(read_file(folder() / "m.b17"), constant_module(7, 5));
  const std::string answer =
      call("edit", {{"source", constant_module(1, 5)}, {"edits", edits}, {"check", false}});
  EXPECT_EQ(text_at(parse_json(answer, "the answer"), "/source"), constant_module(7, 5));
}

TEST_F(Serve, ASubsetLastsForOneCall) {
  const std::string source = testing::module_text("(lemma map (params) (body))");
  EXPECT_THAT(call("check", {{"source", source}, {"subset", 0}}), StartsWith("ok"));
  EXPECT_THAT(call("check", {{"source", source}}), StartsWith("E-PARSE-001"));
}

TEST_F(Serve, PingsWhileBusyAndDropsCancelledCalls) {
  const std::string endless = testing::module_text(
      "(spec f (params) (returns) (effects)) (def f (body (while true (decreases 0)) (return)))");
  const json::object forever{{"source", endless}, {"name", "f"}, {"fuel", INT64_MAX}};
  send(tool_rpc("first", "manual", {}));
  send(tool_rpc("running", "run", forever));
  send(tool_rpc("waiting", "run", forever));
  send(tool_rpc("last", "check", {{"source", constant_module(1, 1)}}));
  EXPECT_EQ(text_at(receive(), "/id"), "first");
  EXPECT_EQ(text_at(exchange(message("ping", "ping")), "/id"), "ping");
  send(message({}, "notifications/cancelled", {{"requestId", "waiting"}}));
  send(message({}, "notifications/cancelled", {{"requestId", "running"}}));
  EXPECT_EQ(text_at(receive(), "/id"), "last");

  const ProcessResult end = server().finish();
  EXPECT_EQ(end.exit_code, 0);
  EXPECT_EQ(end.out, "");
}

TEST_F(Serve, DropsACheckThatIsRunningWhenItIsCancelled) {
  // No solver settles these, so the check would take minutes.
  std::string hard = "module m purpose \"\";";
  for (int n = 0; n < 100; ++n) {
    hard += fmt::format(
        "lemma l{0}(a: int, b: int, c: int) requires a > {0}, b > 0, c > 0"
        " ensures a * a * a + b * b * b != c * c * c {{}}\n",
        n);
  }
  send(message("slow", "tools/call",
               {{"name", "check"},
                {"arguments", json::object{{"source", hard}}},
                {"_meta", json::object{{"progressToken", 1}}}}));
  EXPECT_EQ(text_at(receive(), "/method"), "notifications/progress");
  send(message({}, "notifications/cancelled", {{"requestId", "slow"}}));
  json::value reply = exchange(tool_rpc("next", "check", {{"source", constant_module(1, 1)}}));
  while (!reply.as_object().contains("id")) reply = receive();
  EXPECT_EQ(text_at(reply, "/id"), "next");
  EXPECT_EQ(text_at(reply, "/result/content/0/text"), "ok: 1 goal proved\n");
}

constexpr std::string_view kInfixDraft = R"(module m purpose "";
pub fn first(v: &[u8]) -> option<u8> ensures len(v) > 0 ==> result is some { return some(v[0]); })";

TEST_F(Serve, EveryToolWorksOnAnInfixDraft) {
  const auto on_draft = [&](std::string_view tool, json::object arguments) {
    arguments["draft"] = "d";
    std::string answer = call(tool, std::move(arguments));
    EXPECT_THAT(answer, ::testing::Not(shows_s_expression()));
    return answer;
  };
  EXPECT_THAT(on_draft("check", {{"source", kInfixDraft}}),
              StartsWith("E-PROOF-BOUNDS fn first@2:90#"));
  EXPECT_THAT(on_draft("items", {}), HasSubstr("fn first"));
  EXPECT_THAT(on_draft("obligations", {{"name", "first"}}), HasSubstr("0 < len(v)"));
  const json::object edit{{"op", "replace"},
                          {"target", "fn first"},
                          {"piece", "return"},
                          {"text", "if len(v) == 0 { return none; } return"}};
  EXPECT_THAT(on_draft("edit", {{"edits", json::array(1, edit)}}), HasSubstr("\nok: "));
  EXPECT_EQ(on_draft("run", {{"name", "first"}, {"args", json::array(1, json::array{7, 8})}}),
            "ok some(7)\n");
  EXPECT_THAT(on_draft("simulate", {{"name", "first"}, {"args", json::array(1, "\"a\"")}}),
              HasSubstr(R"-("results":["some(97)"])-"));
  EXPECT_THAT(on_draft("impact", {{"changed", "fn first(v: &[u8]) -> u8 { return v[1]; }"}}),
              HasSubstr("1 < len(v)"));
  EXPECT_THAT(on_draft("search", {{"query", "spec q(s: &[u8]) -> option<u8>;"}}),
              HasSubstr(R"({"name":"first","guarantees":true)"));
  EXPECT_THAT(on_draft("doc", {}), HasSubstr("result is some\n```"));
  EXPECT_THAT(call("doc", {{"module", "std.map"}, {"name", "insert"}}), HasSubstr("fn insert<"));
}

TEST_F(Serve, TeachesTheNotationThatItsClientWrites) {
  EXPECT_THAT(call("manual", {}), StartsWith("# Babel-17 (B17-1)"));
  EXPECT_THAT(call("manual", {{"subset", 2}}), StartsWith("# Babel-17 (B17-2)"));
  EXPECT_THAT(call("explain", {{"code", "DIV"}, {"subset", 2}}), HasSubstr("a / b"));
  call("items", {{"source", kInfixDraft}});
  EXPECT_THAT(call("manual", {}), StartsWith("# Babel-17 (B17-2)"));
  EXPECT_THAT(call("explain", {{"code", "DIV"}}), HasSubstr("a / b"));
  EXPECT_THAT(call("explain", {{"code", "DIV"}, {"subset", 1}}), HasSubstr("(/ a b)"));
  call("items", {{"source", constant_module(1, 1)}});
  EXPECT_THAT(call("explain", {{"code", "DIV"}}), HasSubstr("(/ a b)"));
}

TEST_F(Serve, ADraftKeepsTheNotationThatItWasGiven) {
  EXPECT_THAT(call("check", {{"source", ""}, {"draft", "d"}, {"notation", "babel"}}),
              HasSubstr("module NAME purpose"));
  const json::object edit{{"op", "replace"}, {"target", "module"}, {"text", "fn f() {}"}};
  EXPECT_THAT(call("edit", {{"draft", "d"}, {"edits", json::array(1, edit)}}),
              HasSubstr("expected the module's header"));
  EXPECT_THAT(call("check", {{"draft", "d"}, {"notation", "b17"}}, true), HasSubstr("`notation`"));
  EXPECT_THAT(call("check", {{"source", "fn f() {}"}}), HasSubstr("expected the module's header"));
  EXPECT_THAT(call("check", {{"source", kInfixDraft}, {"notation", "b17"}}),
              StartsWith("E-PARSE-001"));
  EXPECT_THAT(call("check", {{"source", ""}, {"notation", "rust"}}, true), HasSubstr("babel, b17"));
}

TEST_F(Serve, AThousandRequestsLeaveMemoryFlat) {
  // No two modules are alike, so nothing can be answered from an earlier one.
  const auto requests = [&](int from, int to) {
    for (int n = from; n < to; n += 4) {
      const std::string draft = std::to_string(n);
      ASSERT_THAT(call("check", {{"source", constant_module(n, n)}, {"draft", draft}}),
                  StartsWith("ok"));
      ASSERT_THAT(call("check", {{"source", constant_module(n, n + 1)}}), StartsWith("E-PROOF"));
      ASSERT_THAT(call("check", {{"source", constant_module(n, n) + ")"}}), StartsWith("E-PARSE"));
      call("simulate", {{"draft", draft}, {"name", "f"}, {"args", json::array{"1", "2"}}}, true);
    }
  };
  requests(0, 300);
  const std::size_t warm = pages(server().pid());
  requests(300, 1300);
  const std::size_t after = pages(server().pid());
  RecordProperty("pages", fmt::format("{} then {}", warm, after));
  EXPECT_LE(after, warm + warm / 20);
}

}  // namespace
}  // namespace b17::agent
