#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/net/protocol/requests.hpp"
#include "core/bots/choice_history.hpp"
#include "core/session/session.hpp"

namespace cardtree::net {

/// The client's copy of a served battle. It is built from the server's messages, and validates each
/// of them.
class ClientBattle {
 public:
  explicit ClientBattle(Content content) : content_(std::move(content)) {}

  /// Takes any message but `bye`.
  Result<void> read(const Json& message);
  std::optional<Session::Update> take_update();
  void notify(std::string text);

  /// Queues the command to be sent. Refuses it if an earlier one still awaits its answer.
  void request(const Command& command);
  /// The awaited request, if it is yet to be sent on this connection.
  std::optional<Ask> take_unsent();
  /// Answers the awaited request, if there is one.
  void refuse(std::string reason);
  /// Asks, in a new greeting, for the same seat and for the trees since the last one seen.
  void resume_in(Hello& hello) const;
  /// Holds requests back until the next `welcome`.
  void lose_connection() { welcome_step_.reset(); }

  [[nodiscard]] bool was_welcomed() const { return seen_.has_value(); }
  /// Whether it is connected, and has received every tree that it missed before connecting.
  [[nodiscard]] bool is_current() const { return welcome_step_ && step_ >= *welcome_step_; }
  [[nodiscard]] bool awaits_answer() const { return awaited_.has_value(); }
  [[nodiscard]] const Battle& seen() const { return seen_.value(); }
  /// As `seen`, but in a choice it may hold guesses at what is hidden, so that answers can be
  /// tried.
  [[nodiscard]] Battle for_bot() const;
  [[nodiscard]] Step step() const { return step_; }
  /// The server's hash of the seen state.
  [[nodiscard]] const std::string& hash() const { return hash_; }
  [[nodiscard]] std::optional<int> seat() const { return seat_; }
  [[nodiscard]] const std::string& token() const { return token_; }

 private:
  struct Awaited {
    Command command{};
    Step step = 0;
    bool sent = false;
  };

  Result<void> read_welcome(const Json& message);
  Result<void> read_opening(const Json& opening);
  Result<void> read_position(const Json& message);
  Result<void> read_played(const Json& message);
  /// If this seat has a choice, tries to rebuild `seen` so that a bot can try out the answers.
  void follow_choice(Battle before, const Command& command, const ActionTree& tree);
  void read_seats(const Json& seats);

  Content content_;
  std::optional<Encounter> encounter_;
  std::optional<Battle> seen_;
  /// Set while a choice waits, unless it was already waiting when this client joined.
  std::optional<bots::ChoiceHistory> choice_history_;
  Step step_ = 0;
  std::string hash_;
  std::optional<Step> welcome_step_;
  std::optional<int> seat_;
  std::string token_;
  std::vector<std::string> seats_;
  std::optional<Awaited> awaited_;
  std::deque<Session::Update> updates_;
};

}  // namespace cardtree::net
