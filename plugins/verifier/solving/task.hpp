// Coroutines, so that work which waits for solvers still reads from top to bottom. All of them run
// on the thread that steps the Dispatcher.
//
// GCC 12 mishandles temporaries inside a `co_await` expression: give a lambda or a braced
// initialiser a name first, and don't await inside a condition.
#pragma once

#include <coroutine>
#include <optional>
#include <utility>

namespace b17::verifier {

// The part of a promise that keeps what `co_return` gives.
template <typename T>
class TaskResult {
 public:
  void return_value(T value) { value_.emplace(std::move(value)); }
  T take() { return std::move(*value_); }

 private:
  std::optional<T> value_;
};

template <>
class TaskResult<void> {
 public:
  void return_void() {}
  void take() {}
};

// A coroutine that runs once it is awaited or started. Destroying it abandons its work, after which
// the dispatcher that it waits on must not be stepped. An exception leaves through
// Dispatcher::step and ends the whole call of the verifier, so don't catch one around a `co_await`.
template <typename T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskResult<T> {  // NOLINT(readability-identifier-naming)
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        return self.promise().caller;
      }
    };

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { throw; }

    std::coroutine_handle<> caller = std::noop_coroutine();
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // For a task that nothing awaits. It runs until it first has to wait.
  void start() { handle_.resume(); }
  bool is_done() const { return handle_.done(); }

  bool await_ready() const { return false; }
  // A task that never waits returns here, so a loop over many such tasks doesn't grow the stack.
  bool await_suspend(std::coroutine_handle<> caller) {
    start();
    if (is_done()) return false;
    handle_.promise().caller = caller;
    return true;
  }
  T await_resume() { return handle_.promise().take(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// A task that awaits this sleeps until someone calls `resume`.
class Suspension : public std::suspend_always {
 public:
  Suspension() = default;
  Suspension(const Suspension&) = delete;
  Suspension& operator=(const Suspension&) = delete;

  void await_suspend(std::coroutine_handle<> task) { task_ = task; }
  void resume() const { task_.resume(); }

 private:
  std::coroutine_handle<> task_;
};

}  // namespace b17::verifier
