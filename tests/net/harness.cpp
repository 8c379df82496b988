#include "tests/net/harness.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "cardtree/output.hpp"

namespace cardtree::test {

Server::Server(const std::string& battle, Words flags) : words_(std::move(flags)) {
  words_.insert(words_.begin(),
                {CARDTREE_PROGRAM, "serve", battle, "--pack", kCoopPack, "--record", replay()});
  start();
}

void Server::start() {
  Words words = words_;
  words.push_back(fmt::format("--port={}", port_));
  process_ = std::make_unique<Background>(words);
  wait_until("the server's first line", [this] {
    return process_->out().find('\n') != std::string::npos || process_->has_ended();
  });
  constexpr std::string_view kFirstLine = "listening on 127.0.0.1:";
  if (!process_->out().starts_with(kFirstLine)) {
    throw std::runtime_error{"the server did not start: " + process_->err()};
  }
  port_ = static_cast<std::uint16_t>(std::stoi(process_->out().substr(kFirstLine.size())));
}

void Server::kill_and_restart() {
  process_->signal(SIGKILL);
  process_->finish();
  start();
}

Words Server::join_words(Words flags, std::uint16_t relay) const {
  const std::string address = fmt::format("127.0.0.1:{}", relay != 0 ? relay : port_);
  flags.insert(flags.begin(), {CARDTREE_PROGRAM, "join", address, "--pack", kCoopPack});
  return flags;
}

ListeningPort::ListeningPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // Accepted sockets inherit this.
  const timeval patience{.tv_sec = 120, .tv_usec = 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(socket_, generic, size) != 0 || listen(socket_, 1) != 0 ||
      getsockname(socket_, generic, &size) != 0) {
    throw std::system_error{errno, std::generic_category(), "listen"};
  }
  number_ = ntohs(address.sin_port);
}

ListeningPort::~ListeningPort() { close(socket_); }

int ListeningPort::accept_client() const {
  const int client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC);
  if (client < 0) {
    throw std::system_error{errno, std::generic_category(), "accept"};
  }
  return client;
}

Wire::Wire(std::uint16_t port, int window)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const int on = 1;
  const timeval patience{.tv_sec = 120, .tv_usec = 0};
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (window != 0) {
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &window, sizeof window);
  }
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error{errno, std::generic_category(), "connect"};
  }
}

Wire::~Wire() { close(socket_); }

void Wire::write(std::string_view bytes) const {
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::optional<std::string> Wire::read_line() {
  for (;;) {
    if (auto line = lines_.take()) {
      received_ += *line + '\n';
      return line;
    }
    std::array<char, 16384> bytes{};
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count < 0 && errno == EAGAIN) {
      throw std::runtime_error{"the server says nothing"};
    }
    if (count <= 0) {
      return std::nullopt;
    }
    lines_.append({bytes.data(), static_cast<std::size_t>(count)});
  }
}

Json Wire::next_message() {
  const std::optional<std::string> line = read_line();
  if (!line) {
    const std::size_t shown = std::min<std::size_t>(received_.size(), 300);
    throw std::runtime_error{"the stream ended after " +
                             received_.substr(received_.size() - shown)};
  }
  return json_of(*line);
}

Json Wire::expect(std::string_view type) {
  for (;;) {
    if (Json message = next_message(); message["type"].text() == type) {
      return message;
    }
  }
}

Json Wire::greet(std::string_view keys) {
  write(fmt::format("{{\"type\":\"hello\",\"protocol\":1{}{}}}\n", keys.empty() ? "" : ",", keys));
  return next_message();
}

Json Wire::ask(std::int64_t step, std::string_view command) {
  write(*net::to_line(Json::object({{"type", "do"}, {"step", step}, {"command", command}})));
  for (;;) {
    Json message = next_message();
    const std::string& type = message["type"].text();
    if (type == "refused" || (type == "played" && message["step"].integer() > step)) {
      return message;
    }
  }
}

Json json_of(std::string_view text) {
  return must(parse_json(text, "output", {.max_depth = kTreeJsonDepth}));
}

Json output_of(Background& program) {
  const Finished finished = program.finish();
  if (finished.status != 0) {
    throw std::runtime_error{fmt::format("status {}: {}", finished.status, finished.err)};
  }
  return json_of(finished.out);
}

}  // namespace cardtree::test
