#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/net/server/client.hpp"
#include "app/net/server/seats.hpp"
#include "app/net/server/served_battle.hpp"
#include "cardtree/bot.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::net {

struct RoomOptions {
  /// The battle's replay; its keys are kept beside it.
  std::filesystem::path replay{};
  Keys keys{};
  Limits limits{};
  /// Plays for the empty seats, once `players` seats have been taken.
  std::optional<Bot> bot{};
  int players = 1;
  /// Takes one line for the host to read.
  std::function<void(const std::string&)> log{};
};

/// The server's logic, with no sockets and no clock. The caller passes in bytes and the time, and
/// sends what appears in each client's outbox.
class Room {
 public:
  Room(Recording recording, RoomOptions options, Instant now);

  /// Adds a connection. At the limit, the oldest one that is not admitted is dropped to make room.
  std::shared_ptr<Client> arrive(std::string address, std::function<void()> wake, Instant now);
  void receive(Client& client, std::string_view bytes, Instant now);
  /// The client has closed its sending half. It may still read what waits for it.
  void hang_up(Client& client, Instant now);
  /// Its connection could not be opened. Logs why.
  void turn_away(Client& client, const std::string& why, Instant now);
  /// Its connection has ended.
  void depart(Client& client, Instant now);
  /// Enforces every deadline.
  void tick(Instant now);
  /// Lets the bot give one command. False if it has none to give.
  bool play_empty_seat(Instant now);
  /// Tells everyone that the server is stopping.
  void close(Instant now);

  [[nodiscard]] const Battle& battle() const { return served_.battle(); }
  /// None if the battle has no secrets.
  [[nodiscard]] const std::optional<Share>& spectators_share() const {
    return served_.feed(std::nullopt).share();
  }
  [[nodiscard]] bool is_over() const { return battle().outcome() != Outcome::ongoing; }
  [[nodiscard]] bool is_empty() const { return clients_.empty(); }

 private:
  void handle(Client& client, std::string_view line);
  [[nodiscard]] std::optional<Refusal> check_hello(const Hello& hello) const;
  void greet(Client& client, const Hello& hello);
  void welcome(Client& client, const Hello& hello);
  void answer(Client& client, const Ask& ask);
  /// Tells everyone of a command that was carried out. Else returns its refusal, and logs a fault.
  std::optional<Refusal> tell(const std::variant<Announcement, Refusal>& result,
                              std::string_view command);
  /// Gives a command of the server's own. False if it was refused.
  bool give(const Command& command);
  /// Answers, or ends the turn, for a player who has thought too long.
  void enforce_thinking_time();
  [[nodiscard]] Refusal farewell(const Client& client) const;

  void send(Client& client, Line line);
  void broadcast(const Line& line);
  /// Says goodbye, after all that waits to be sent.
  void dismiss(Client& client, const Refusal& why);
  /// Says goodbye at once, and logs why.
  void drop(Client& client, const Refusal& why);
  void unseat(Client& client);
  void enforce_deadlines(Client& client);
  /// Drops each client whose outbox is overfull, and announces any change of seats.
  void settle();
  void log_client(const std::string& line);
  [[nodiscard]] Json seats() const;

  RoomOptions options_;
  ServedBattle served_;
  Seats seats_;
  std::vector<PackDigest> packs_;
  /// The oldest first.
  std::vector<std::shared_ptr<Client>> clients_;
  Json announced_seats_;
  bool bot_may_start_;
  /// The step at which the bot last found nothing that it could do.
  std::optional<Step> bot_stuck_at_;
  /// The bot's commands since a player's last.
  bots::Streak bot_streak_;
  std::size_t client_log_lines_ = 0;
  /// When the last command was carried out, or a seat was last without a player.
  Instant thinking_since_;
  /// The time of the public call in progress.
  Instant now_;
};

}  // namespace cardtree::net
