// The real `lower`, with some conventions of a test read as the IR that no B17-1 form gives:
//
// - `(panic "break")` and `(panic "continue")` are those jumps;
// - a def whose name starts with `lend` has its first parameter lent. Its first statement copies
//   that to a local and it returns the local; the statement after a call stores the result back.
#include <memory>
#include <utility>
#include <variant>

#include "b17/plugin.hpp"
#include "b17/stages/lowering.hpp"

namespace {

using namespace b17;

bool lends(const Item& item) { return item.name.starts_with("lend"); }

class Rewriting {
 public:
  explicit Rewriting(ir::Function& function) : function_(function) {}

  void run() {
    if (lends(*function_.instance.item)) make_ghost(function_.results.front());
    if (!function_.body) return;
    if (lends(*function_.instance.item)) {
      ir::Stmt& copy = function_.body->statements.front();
      copy.ghost = true;
      function_.loans.push_back({function_.parameters.front(), copy.as<ir::Let>()->variable});
    }
    rewrite(*function_.body, nullptr);
  }

 private:
  void make_ghost(const Variable*& variable) {
    Variable& twin = *function_.temporaries.emplace_back(std::make_unique<Variable>(*variable));
    twin.ghost = true;
    variable = &twin;
  }

  void rewrite(ir::Block& block, ir::Loop* loop) {
    bool stores_back = false;
    for (ir::Stmt& statement : block.statements) {
      statement.ghost |= std::exchange(stores_back, false);
      if (auto* inner = std::get_if<ir::Block>(&statement.form)) {
        rewrite(*inner, loop);
      } else if (auto* branch = std::get_if<ir::If>(&statement.form)) {
        rewrite(branch->then, loop);
        rewrite(branch->otherwise, loop);
      } else if (auto* nested = std::get_if<ir::Loop>(&statement.form)) {
        rewrite(nested->body, nested);
      } else if (auto* exit = std::get_if<ir::Return>(&statement.form)) {
        if (lends(*function_.instance.item)) exit->values.front().ghost = true;
      } else if (auto* call = std::get_if<ir::Call>(&statement.form)) {
        stores_back = lends(*call->callee.instance.item);
        if (stores_back) lend(*call);
      } else if (const auto* panic = statement.as<ir::Panic>()) {
        if (panic->message == "continue") {
          statement.form = ir::Continue{};
        } else if (panic->message == "break") {
          statement.form = ir::Break{};
          loop->has_break = true;
        }
      }
    }
  }

  void lend(ir::Call& call) {
    ir::Expr& place = call.arguments.front();
    ir::Expr lent{.origin = place.origin, .type = place.type, .form = ir::Operation{ir::Op::Lend}};
    std::get<ir::Operation>(lent.form).operands.push_back(std::move(place));
    place = std::move(lent);
    make_ghost(call.results.front());
  }

  ir::Function& function_;
};

class PlantedLowerer final : public Lowerer {
 public:
  explicit PlantedLowerer(Pipeline& pipeline) : pipeline_(pipeline) {}

  ir::Function lower(const Module& module, const ir::Instance& instance,
                     Extent extent) const override {
    ir::Function function = pipeline_.get<Lowerer>("real").lower(module, instance, extent);
    Rewriting(function).run();
    return function;
  }

 private:
  Pipeline& pipeline_;
};

void install(Registry& registry) {
  registry.provide<Lowerer>(std::make_shared<PlantedLowerer>(registry.pipeline()));
}

}  // namespace

B17_PLUGIN(install, .name = "planted-lower", .summary = "Reads jumps and loans into B17-1",
           .provides = "lower")
