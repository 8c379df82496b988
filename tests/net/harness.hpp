#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/net/protocol/lines.hpp"
#include "tests/net/coop.hpp"
#include "tests/support/background.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {

using Words = std::vector<std::string>;

/// `cardtree serve` on a free port of the loopback address.
class Server {
 public:
  explicit Server(const std::string& battle, Words flags = {});

  /// Kills the process, and starts another with the same replay and port.
  void kill_and_restart();
  /// `cardtree join` for this server, or for a relay to it.
  [[nodiscard]] Words join_words(Words flags, std::uint16_t relay = 0) const;

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::filesystem::path replay() const { return folder_.path() / "battle.json"; }
  [[nodiscard]] Background& process() { return *process_; }

 private:
  void start();

  ScratchFolder folder_;
  Words words_;
  std::uint16_t port_ = 0;
  std::unique_ptr<Background> process_;
};

/// A free port of the loopback address, for a test that plays the server itself.
class ListeningPort {
 public:
  ListeningPort();
  ListeningPort(const ListeningPort&) = delete;
  ListeningPort& operator=(const ListeningPort&) = delete;
  ~ListeningPort();

  [[nodiscard]] std::uint16_t number() const { return number_; }
  /// The socket of the next client. Throws if none comes in two minutes.
  [[nodiscard]] int accept_client() const;

 private:
  int socket_;
  std::uint16_t number_ = 0;
};

/// A connection to a port of the loopback address, which speaks the protocol by hand.
class Wire {
 public:
  /// A `window` of a few KiB makes a client that stops reading block its server soon.
  explicit Wire(std::uint16_t port, int window = 0);
  /// The server's end of the next connection to the port.
  explicit Wire(const ListeningPort& port) : socket_(port.accept_client()) {}
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  void write(std::string_view bytes) const;
  /// The next line; none at the stream's end. Throws if two minutes bring neither.
  std::optional<std::string> read_line();
  /// The next message of this type, passing over others. Throws at the stream's end.
  Json expect(std::string_view type);

  /// Sends a `hello` with these further keys, and returns the answer.
  Json greet(std::string_view keys = "");
  /// Sends a `do`, and returns the next `played` or `refused`.
  Json ask(std::int64_t step, std::string_view command);
  /// All that has been read.
  [[nodiscard]] const std::string& received() const { return received_; }
  void forget_received() { received_ = {}; }

 private:
  Json next_message();

  int socket_;
  net::LineBuffer lines_{std::size_t{1} << 30U};
  std::string received_;
};

Json json_of(std::string_view text);
/// What a program that must succeed printed.
Json output_of(Background& program);

}  // namespace cardtree::test
