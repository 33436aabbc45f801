// A lowering with a planted miscount: the one that it wraps, with one kind of charge dropped.
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "b17/plugin.hpp"
#include "b17/stages/lowering.hpp"

namespace {

using namespace b17;
using ChargeTest = std::function<bool(const ir::Charge&)>;

// An amount stands at its construct, or at the operand that it measures.
template <Kind... Kinds>
bool is_amount_for(const ir::Charge& charge) {
  if (!std::holds_alternative<ir::Charge::Amount>(charge.form)) return false;
  return is_one_of(charge.origin.kind(), Kinds...) ||
         is_one_of(charge.origin.parent().kind(), Kinds...);
}

template <typename Form>
bool has_form(const ir::Charge& charge) {
  return std::holds_alternative<Form>(charge.form);
}

const std::map<std::string, ChargeTest> kCharges = {
    {"while", is_amount_for<Kind::While>},
    {"for", is_amount_for<Kind::For>},
    {"for_each", is_amount_for<Kind::ForEach>},
    {"call", is_amount_for<Kind::Call, Kind::Apply>},
    {"written_bound", has_form<ir::Charge::WrittenBound>},
    {"inferred_bound", has_form<ir::Charge::InferredBound>},
    {"clone", is_amount_for<Kind::Clone>},
    {"hash", is_amount_for<Kind::Hash>},
    {"comparison", is_amount_for<Kind::Less, Kind::LessEqual, Kind::Equal>},
    {"search", is_amount_for<Kind::In>},
    {"list", is_amount_for<Kind::VecLit>},
    {"repeat", is_amount_for<Kind::Repeat>},
    {"comprehension", is_amount_for<Kind::SeqBuild, Kind::SeqOver, Kind::ClosedRange>},
    {"reserve", is_amount_for<Kind::Reserve>},
    {"text", is_amount_for<Kind::Text, Kind::Apply>},
};

class ForgetfulLowerer final : public Lowerer {
 public:
  explicit ForgetfulLowerer(const Registry& registry)
      : pipeline_(registry.pipeline()),
        is_dropped_(kCharges.at(registry.options().text("drops").value())) {}

  ir::Function lower(const Module& module, const ir::Instance& instance,
                     Extent extent) const override {
    ir::Function function = pipeline_.get<Lowerer>("real").lower(module, instance, extent);
    std::erase_if(function.definition_charges, is_dropped_);
    if (function.body) drop_in(*function.body);
    return function;
  }

 private:
  void drop_in(ir::Block& block) const {
    for (ir::Stmt& statement : block.statements) {
      std::erase_if(statement.charges, is_dropped_);
      if (auto* inner = std::get_if<ir::Block>(&statement.form)) drop_in(*inner);
      if (auto* loop = std::get_if<ir::Loop>(&statement.form)) drop_in(loop->body);
    }
  }

  Pipeline& pipeline_;
  ChargeTest is_dropped_;
};

void install(Registry& registry) {
  registry.provide<Lowerer>(std::make_shared<ForgetfulLowerer>(registry));
}

}  // namespace

B17_PLUGIN(install, .name = "faulty-lower", .summary = "Drops a kind of charge",
           .provides = "lower", .options = "drops")
