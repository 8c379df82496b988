#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"
#include "cardtree/command.hpp"

// Takes a client's bytes the way the server does: lines, then requests, then commands.
namespace cardtree::net {
namespace {

void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

std::vector<std::string> lines_of(std::string_view bytes, std::size_t piece) {
  LineBuffer buffer{kMaxRequestBytes};
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < bytes.size(); start += piece) {
    buffer.append(bytes.substr(start, piece));
    while (auto line = buffer.take()) {
      lines.push_back(std::move(*line));
    }
  }
  return lines;
}

/// What is echoed to a client must leave the answer one line of valid JSON.
void check_echo(std::string_view text) {
  const Line line = to_line(Json::object({{"reason", safe_to_print(text)}}));
  require(line->find('\n') == line->size() - 1);
  require(static_cast<bool>(parse_json(*line, "answer")));
}

void check_line(const std::string& line) {
  const Result<Request> request = parse_request(line);
  if (!request) {
    check_echo(request.errors().front().message);
    return;
  }
  if (const std::string written = to_string(to_json(*request));
      written.size() <= kMaxRequestBytes) {
    const Result<Request> again = parse_request(written);
    require(again && *again == *request);
  }
  if (const auto* ask = std::get_if<Ask>(&*request)) {
    const Result<Command> command = parse_command(ask->command);
    check_echo(ask->command);
    check_echo(command ? to_string(*command) : command.errors().front().message);
  }
}

}  // namespace
}  // namespace cardtree::net

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cardtree::net;
  const std::string bytes = std::string{data, data + size} + '\n';
  const std::vector<std::string> lines = lines_of(bytes, bytes.size());
  require(lines == lines_of(bytes, 1 + (size % 7)));
  for (const std::string& line : lines) {
    check_line(line);
  }
  return 0;
}
