#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/net/client/client_battle.hpp"
#include "app/net/client/link.hpp"
#include "core/session/session.hpp"

namespace cardtree::net {

struct RemoteOptions {
  Address address{};
  /// The session fills in its `packs`.
  Hello hello{};
  /// How long to keep trying once the connection is lost.
  std::chrono::seconds retry{60};
  /// Called with each update as it is taken. May be empty.
  std::function<void(const Session::Update&)> on_update{};
};

/// A battle on a server. After a lost connection it comes back by itself, with the same seat and
/// the trees that it missed.
class RemoteSession final : public Session {
 public:
  /// Waits for the server's welcome.
  static Result<std::unique_ptr<RemoteSession>> join(const Content& content, RemoteOptions options);

  /// Returns at once. Ask `is_joining` until it is false.
  RemoteSession(const Content& content, RemoteOptions options);

  /// Whether the server has yet to answer. After that, either `failure` is set or `seen` is ready.
  bool is_joining();

  std::optional<Update> poll() override;
  void request(const Command& command) override;
  [[nodiscard]] const Battle& seen() const override { return battle_.seen(); }
  [[nodiscard]] bool controls(int hero) const override { return battle_.seat() == hero; }

  /// As `poll`, but blocks until a message has come. A message may bring no update.
  std::optional<Update> wait();
  /// Gives the seat up, and waits a moment for the server to agree.
  void leave();

  [[nodiscard]] const ClientBattle& client_battle() const { return battle_; }
  /// Whether the connection has ended for good.
  [[nodiscard]] bool has_ended() const { return link_ == nullptr; }
  /// Why it ended. None if the battle is over or the seat was given up.
  [[nodiscard]] const std::optional<Diagnostic>& failure() const { return failure_; }

 private:
  std::optional<Update> take_update();
  /// Handles one event. False if none came in that time.
  bool pump(std::chrono::milliseconds patience);
  void handle_line(const std::string& line);
  void handle_bye(const Json& bye);
  void connect(std::chrono::milliseconds delay);
  void reconnect(const std::string& why);
  void fail(Diagnostic why);
  void flush();

  RemoteOptions options_;
  ClientBattle battle_;
  std::unique_ptr<Link> link_;
  std::optional<std::chrono::steady_clock::time_point> lost_at_;
  std::optional<Diagnostic> failure_;
};

}  // namespace cardtree::net
