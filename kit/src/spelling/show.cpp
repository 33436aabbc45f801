#include "b17/kit/spelling.hpp"

namespace b17 {

std::string show(Term term) { return show(term, term.tree().spelling()); }
std::string show(Term term, Spelling) { return print(term); }
std::string show(const build::Node& node, Spelling) { return build::print(node); }
std::string show(Type type, Spelling, std::size_t limit) { return print(type, limit); }
std::string show(const Module&, Type, const Value& value, std::size_t limit) { return print(value, limit); }
std::string show_outcome(const Module&, const Item&, const Trace& trace) { return outcome_line(trace); }

}  // namespace b17
