#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/net/client/link.hpp"
#include "app/net/client/mirror.hpp"
#include "core/session/session.hpp"

namespace cardtree::net {

struct Visit {
  Address address{};
  /// Its packs are filled in.
  Hello hello{};
  /// How long to keep trying once the connection is lost.
  std::chrono::seconds retry{60};
  /// Sees each piece of updates as it is taken. May be empty.
  std::function<void(const Session::Update&)> on_news{};
};

/// A battle on a server. After a lost connection it comes back by itself, with the same seat and
/// the trees that it missed.
class RemoteSession final : public Session {
 public:
  /// Waits for the server's welcome.
  static Result<std::unique_ptr<RemoteSession>> join(const Content& content, Visit visit);

  RemoteSession(const Content& content, Visit visit);

  std::optional<Update> poll() override;
  void request(const Command& command) override;
  [[nodiscard]] const Battle& seen() const override { return mirror_.seen(); }
  [[nodiscard]] bool controls(int hero) const override { return mirror_.seat() == hero; }

  /// As `poll`, but blocks until a message has come, which may bring no updates.
  std::optional<Update> wait();
  /// Gives the seat up, and waits a moment for the server to agree.
  void leave();

  [[nodiscard]] const Mirror& mirror() const { return mirror_; }
  /// Whether the server will be heard no more.
  [[nodiscard]] bool has_ended() const { return link_ == nullptr; }
  /// Why, unless it is because the battle is over or the seat was given up.
  [[nodiscard]] const std::optional<Diagnostic>& failure() const { return failure_; }

 private:
  std::optional<Update> take_news();
  /// Handles one event. False if none came in that time.
  bool pump(std::chrono::milliseconds patience);
  void handle_line(const std::string& line);
  void handle_bye(const Json& bye);
  void connect(std::chrono::milliseconds delay);
  void reconnect(const std::string& why);
  void fail(Diagnostic why);
  void flush();

  Visit visit_;
  Mirror mirror_;
  std::unique_ptr<Link> link_;
  std::optional<std::chrono::steady_clock::time_point> lost_at_;
  std::optional<Diagnostic> failure_;
};

}  // namespace cardtree::net
