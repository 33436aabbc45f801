#include "b17/support/workers.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"

namespace b17 {
namespace {

using End = WorkerReply::End;

[[noreturn]] void sleep_for_ever() {
  while (true) pause();
}

std::string obey(std::string_view request) {
  if (request == "pid") return std::to_string(getpid());
  if (request == "throw") throw std::runtime_error("thrown");
  if (request == "die") std::raise(SIGKILL);
  if (request == "hang") sleep_for_ever();
  if (request == "hog in a child" && fork() != 0) sleep_for_ever();
  for (std::vector<std::string> hoard; request.starts_with("hog");)
    hoard.emplace_back(1U << 20U, 'x');
  return std::string(request);
}

WorkerReply serve_once(WorkerPool& pool, std::string request) {
  pool.submit(std::move(request));
  return pool.wait();
}

// Waits for it, so a process that lives on makes the test time out. A zombie counts as gone.
void await_death(const std::string& pid) {
  for (std::string stat; std::getline(std::ifstream("/proc/" + pid + "/stat"), stat);) {
    if (stat.find(") Z ") != std::string::npos) return;
    usleep(1000);
  }
}

TEST(Workers, ServeRequestsOfAnySize) {
  WorkerPool pool(obey, {}, 3);
  std::map<std::uint64_t, std::string> sent;
  for (const std::size_t size : {0, 1, 70'000, 5'000'000, 2, 3}) {
    sent[pool.submit(std::string(size, 'a'))] = std::string(size, 'a');
  }
  while (pool.pending() > 0) {
    const WorkerReply reply = pool.wait();
    EXPECT_TRUE(reply.bytes == sent.extract(reply.ticket).mapped());
  }
  EXPECT_TRUE(sent.empty());
}

TEST(Workers, StayWarmAndAreReplacedWhenDead) {
  WorkerPool pool(obey, {}, 1);
  const std::string first = serve_once(pool, "pid").bytes;
  EXPECT_EQ(serve_once(pool, "throw").end, End::Threw);
  EXPECT_EQ(serve_once(pool, "pid").bytes, first);
  EXPECT_THAT(serve_once(pool, "die").bytes, ::testing::HasSubstr("signal 9"));
  const std::string second = serve_once(pool, "pid").bytes;
  kill(std::stoi(second), SIGKILL);
  // A zombie in /proc may still have a thread, such as a sanitizer's, that holds the socket open.
  siginfo_t ended{};
  ASSERT_EQ(waitid(P_PID, static_cast<id_t>(std::stoi(second)), &ended, WEXITED | WNOWAIT), 0);
  EXPECT_EQ(serve_once(pool, "after an idle death").end, End::Served);
}

TEST(Workers, AreHeldToTheirLimits) {
  WorkerPool hasty(obey, {.timeout = std::chrono::milliseconds(50)}, 1);
  EXPECT_EQ(serve_once(hasty, "hang").end, End::TimedOut);
  WorkerPool frugal(obey, {.memory = std::size_t{32} << 20U}, 1);
  EXPECT_EQ(serve_once(frugal, "hog").end, End::OutOfMemory);
  EXPECT_EQ(serve_once(frugal, "hog in a child").end, End::OutOfMemory);
  EXPECT_EQ(serve_once(frugal, "fine").bytes, "fine");
}

TEST(Workers, CanBeCancelled) {
  WorkerPool pool(obey, {}, 1);
  pool.submit("hang");
  pool.submit("never served");
  const std::atomic<bool> cancel = true;
  EXPECT_THROW(pool.wait(&cancel), Cancelled);
  EXPECT_EQ(serve_once(pool, "fine").bytes, "fine");
}

TEST(Workers, OutliveTheThreadThatForkedThem) {
  WorkerPool pool(obey, {}, 1);
  std::string first;
  std::thread([&] { first = serve_once(pool, "pid").bytes; }).join();
  EXPECT_EQ(serve_once(pool, "pid").bytes, first);
}

TEST(Workers, CanUseAPoolThatTheyInherit) {
  WorkerPool inner(obey, {}, 1);
  const std::string ours = serve_once(inner, "pid").bytes;
  WorkerPool outer([&](std::string_view) { return serve_once(inner, "pid").bytes; }, {}, 1);
  const WorkerReply theirs = serve_once(outer, "");
  EXPECT_EQ(theirs.end, End::Served);
  EXPECT_NE(theirs.bytes, ours);
  EXPECT_EQ(serve_once(inner, "pid").bytes, ours);
}

TEST(Workers, DieWithTheirParentAndTakeTheirChildren) {
  const TemporaryFolder folder;
  const auto hang_with_a_child = [&](std::string_view) -> std::string {
    const char* role = fork() == 0 ? "child" : "worker";
    folder.write(role, std::to_string(getpid()));
    sleep_for_ever();
  };
  const pid_t parent = fork();
  if (parent == 0) {
    WorkerPool pool(hang_with_a_child, {}, 1);
    serve_once(pool, "");
    _exit(1);
  }
  while (!std::filesystem::exists(folder / "child") ||
         !std::filesystem::exists(folder / "worker")) {
    usleep(1000);
  }
  kill(parent, SIGKILL);
  EXPECT_EQ(waitpid(parent, nullptr, 0), parent);
  await_death(read_file(folder / "worker"));
  await_death(read_file(folder / "child"));
}

}  // namespace
}  // namespace b17
