#include "rpc/id_finder.hpp"

#include <boost/json/parse.hpp>

#include "b17/support/text.hpp"

namespace b17::rpc {
namespace {

constexpr std::size_t kLongestMember = 256;

}  // namespace

void IdFinder::feed(std::string_view bytes) {
  for (const char byte : bytes) {
    const bool is_syntax = !in_string_;
    if (byte == '"' && !escaped_) in_string_ = !in_string_;
    escaped_ = in_string_ && !escaped_ && byte == '\\';

    if (is_syntax && (byte == '{' || byte == '[')) {
      ++depth_;
    } else if (is_syntax && (byte == '}' || byte == ']')) {
      const bool closes_all = depth_ == 1;
      if (depth_ > 0) --depth_;
      if (closes_all) end_member();
    } else if (is_syntax && byte == ',' && depth_ == 1) {
      end_member();
    } else if (depth_ == 1 && member_.size() < kLongestMember) {
      member_ += byte;
    }
  }
}

void IdFinder::end_member() {
  if (trim(member_).starts_with("\"id\"")) id_member_ = member_;
  member_.clear();
}

json::value IdFinder::id() const {
  boost::system::error_code error;
  const json::value parsed = json::parse("{" + id_member_ + "}", error);
  return error || parsed.as_object().empty() ? json::value() : parsed.as_object().begin()->value();
}

}  // namespace b17::rpc
