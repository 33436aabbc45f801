#include "review/evidence.hpp"

#include <algorithm>
#include <utility>

namespace b17::spec::review {
namespace {

void add_once(std::vector<Remark>& remarks, Remark remark) {
  if (std::ranges::count(remarks, remark.words, &Remark::words) == 0)
    remarks.push_back(std::move(remark));
}

}  // namespace

void Evidence::add(Example::Ruling ruling, std::string input, std::string output, Remark why) {
  if (ruling == Example::Ruling::Undecided) doubt("Some examples could not be judged.");
  examples.push_back({ruling, std::move(input), std::move(output), std::move(why)});
}

void Evidence::flag(std::string words, std::vector<std::string> code) {
  add_once(findings, {std::move(words), std::move(code)});
}

void Evidence::doubt(std::string words, std::vector<std::string> code) {
  add_once(doubts, {std::move(words), std::move(code)});
}

void Evidence::note(std::string words, std::vector<std::string> code) {
  add_once(notes, {std::move(words), std::move(code)});
}

}  // namespace b17::spec::review
