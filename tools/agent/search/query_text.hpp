// An infix query and the module that it asks about, joined as one text. The query comes first, so
// that its errors keep their lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"

namespace b17::agent {

class QueryText {
 public:
  // Throws UsageError unless the query holds exactly one spec, fn or lemma.
  QueryText(const Module& library, const Tree& query);

  // In the query's own tree.
  Term wanted() const { return wanted_; }
  // What the joined text calls it, since the module may have an item of its name.
  const std::string& wanted_name() const { return wanted_name_; }
  // A name that neither text holds.
  std::string fresh(std::string name) const;

  // With these statements as the wanted item's body, and more items at the end.
  std::string with_body(std::string_view statements, std::string_view more) const;

 private:
  const Module& library_;
  const Tree& query_;
  std::string library_items_;
  Term wanted_;
  std::string wanted_name_;
  std::vector<Splice> splices_;  // of the query
};

}  // namespace b17::agent
