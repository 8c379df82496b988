#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/net/protocol/requests.hpp"
#include "core/bots/trail.hpp"
#include "core/session/session.hpp"

namespace cardtree::net {

/// What a client knows of a served battle, built from the server's messages. It trusts none of
/// them.
class Mirror {
 public:
  explicit Mirror(Content content) : content_(std::move(content)) {}

  /// Takes any message but `bye`.
  Result<void> read(const Json& message);
  std::optional<Session::Update> take_news();
  void notify(std::string text);

  /// Makes the command the one that awaits an answer, or refuses it if one does already.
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
  /// Whether it is connected, and has had every tree from before it was.
  [[nodiscard]] bool is_current() const { return welcome_step_ && step_ >= *welcome_step_; }
  [[nodiscard]] bool awaits_answer() const { return awaited_.has_value(); }
  [[nodiscard]] const Battle& seen() const { return seen_.value(); }
  [[nodiscard]] Step step() const { return step_; }
  /// The server's hash of the view.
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
  /// Lets `seen` try the answers to this seat's choice, if the way there can be played again.
  void follow_choice(Battle before, const Command& command, const ActionTree& tree);
  void read_seats(const Json& seats);

  Content content_;
  std::optional<Encounter> encounter_;
  std::optional<Battle> seen_;
  /// While a choice waits, unless it did before the first position that was read.
  std::optional<bots::Trail> trail_;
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
