#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/net/server/guest.hpp"
#include "app/net/server/referee.hpp"
#include "app/net/server/seating.hpp"
#include "cardtree/bot.hpp"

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

/// A server without its sockets or its clock: bytes and the time come in, outboxes fill.
class Room {
 public:
  Room(Recording recording, RoomOptions options, Instant now);

  /// At the limit of connections, the oldest that is not admitted makes way.
  std::shared_ptr<Guest> arrive(std::string address, std::function<void()> wake, Instant now);
  void receive(Guest& guest, std::string_view bytes, Instant now);
  /// It will send no more, but may still read what waits for it.
  void hang_up(Guest& guest, Instant now);
  /// Its connection has ended.
  void depart(Guest& guest, Instant now);
  /// Enforces every deadline.
  void tick(Instant now);
  /// Lets the bot give one command. False if it has none to give.
  bool play_empty_seat(Instant now);
  /// Tells everyone that the server is stopping.
  void close(Instant now);

  [[nodiscard]] const Battle& battle() const { return referee_.battle(); }
  [[nodiscard]] bool is_over() const { return battle().outcome() != Outcome::ongoing; }
  [[nodiscard]] bool is_empty() const { return guests_.empty(); }

 private:
  void handle(Guest& guest, std::string_view line);
  [[nodiscard]] std::optional<Refusal> vet(const Hello& hello) const;
  void greet(Guest& guest, const Hello& hello);
  void welcome(Guest& guest, const Hello& hello);
  void answer(Guest& guest, const Ask& ask);
  /// Carries a command out and tells everyone.
  std::optional<Refusal> play(int seat, const Ask& ask);

  void send(Guest& guest, Line line);
  void broadcast(const Line& line);
  /// Says goodbye, after all that waits to be sent.
  void dismiss(Guest& guest, const Refusal& why);
  /// Says goodbye at once, and logs why.
  void drop(Guest& guest, const Refusal& why);
  void unseat(Guest& guest);
  void enforce_deadlines(Guest& guest);
  /// Drops those who cannot keep up, and tells of any change of seats.
  void settle();
  void log_client(const std::string& line);
  [[nodiscard]] Json seats() const;

  RoomOptions options_;
  Referee referee_;
  Seating seating_;
  std::vector<PackMark> packs_;
  /// From the oldest.
  std::vector<std::shared_ptr<Guest>> guests_;
  Json announced_seats_;
  bool bot_may_start_;
  /// The step at which the bot last found nothing that it could do.
  std::optional<Step> bot_stuck_at_;
  std::size_t client_log_lines_ = 0;
  /// The time of the public call in progress.
  Instant now_;
};

}  // namespace cardtree::net
