#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string/predicate.hpp>
#include <cstdint>
#include <utility>

#include "b17/kit/json_rpc.hpp"
#include "b17/support/line_reader.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "rpc/id_finder.hpp"

namespace b17::rpc {
namespace {

// Moves a standard stream to a descriptor of its own, and puts `replacement` in its place. The host
// leaves a stream that was closed open for the wrong direction.
Descriptor take_over(int stream, int replacement) {
  const int wrong_way = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
  Descriptor taken(::fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (!taken || (::fcntl(stream, F_GETFL) & O_ACCMODE) == wrong_way) {
    throw UsageError("the server needs standard input and output to be open");
  }
  ::dup2(replacement, stream);
  return taken;
}

Packet packet_of(Malformed malformed) {
  Packet packet;
  packet.parts.emplace_back(std::move(malformed));
  return packet;
}

}  // namespace

class Channel::Reader {
 public:
  explicit Reader(Descriptor input)
      : lines_(std::move(input), "the client's input", kMaxMessageBytes,
               [this](std::string_view piece) { finder_.feed(piece); }) {}

  std::optional<Packet> read_line() { return parse(lines_.next_not_blank()); }

  std::optional<Packet> read_frame() {
    constexpr std::string_view kHeader = "Content-Length:";
    std::optional<std::int64_t> length;
    std::optional<Line> line = lines_.next_not_blank();
    for (; line && !trim(line->text).empty(); line = lines_.next()) {
      if (!boost::istarts_with(line->text, kHeader)) continue;
      length = whole_number(trim(line->text.substr(kHeader.size())), 0, INT64_MAX);
    }
    if (!line) return std::nullopt;
    if (length) return parse(lines_.next_bytes(static_cast<std::size_t>(*length)));
    return packet_of({.code = kParseError, .cause = "a message needs a Content-Length header"});
  }

 private:
  std::optional<Packet> parse(const std::optional<Line>& line) {
    if (!line) return std::nullopt;
    if (!line->too_long) return parse_packet(line->text);
    return packet_of({std::exchange(finder_, {}).id(), kInvalidRequest,
                      fmt::format("a message may have at most {} MiB", kMaxMessageBytes >> 20U)});
  }

  IdFinder finder_;
  LineReader lines_;
};

Channel::Channel(Framing framing)
    : Channel(framing, take_over(STDIN_FILENO, open_to_read("/dev/null").number()),
              take_over(STDOUT_FILENO, STDERR_FILENO)) {}

Channel::Channel(Framing framing, Descriptor input, Descriptor output)
    : framing_(framing),
      reader_(std::make_unique<Reader>(std::move(input))),
      output_(std::move(output)) {}

Channel::~Channel() = default;

std::optional<Packet> Channel::read() {
  try {
    return framing_ == Framing::Lines ? reader_->read_line() : reader_->read_frame();
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void Channel::write(const json::value& packet) {
  const std::string text = one_line_json(packet);
  const std::string framed = framing_ == Framing::Lines
                                 ? text + '\n'
                                 : fmt::format("Content-Length: {}\r\n\r\n{}", text.size(), text);
  const std::lock_guard lock(writing_);
  if (!write_fully(output_.number(), framed)) broken_ = true;
}

}  // namespace b17::rpc
