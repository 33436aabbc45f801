// One Z3 context, whose errors become exceptions.
#pragma once

#include <z3.h>

#include <stdexcept>

namespace b17::smt_z3 {

class Z3Error : public std::runtime_error {
 public:
  Z3Error(Z3_error_code code, const char* message) : std::runtime_error(message), code_(code) {}
  Z3_error_code code() const { return code_; }

 private:
  Z3_error_code code_;
};

// All that is made in it lives as long as it does.
class Context {
 public:
  Context() : context_(Z3_mk_context(nullptr)) {
    if (context_ == nullptr) throw Z3Error(Z3_MEMOUT_FAIL, "out of memory");
    Z3_set_error_handler(context_, [](Z3_context context, Z3_error_code code) {
      throw Z3Error(code, Z3_get_error_msg(context, code));
    });
  }
  ~Context() { Z3_del_context(context_); }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  operator Z3_context() const { return context_; }

 private:
  Z3_context context_;
};

}  // namespace b17::smt_z3
