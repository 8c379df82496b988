#include "app/net/server/feed.hpp"

#include <algorithm>

#include "app/net/protocol/setup.hpp"
#include "app/net/protocol/turns.hpp"
#include "cardtree/output.hpp"

namespace cardtree::net {
namespace {

void add_members(Json& message, const Json& more) {
  message.members().insert(message.members().end(), more.members().begin(), more.members().end());
}

}  // namespace

Feed::Feed(const Opening& opening, Viewer viewer, std::size_t history) : history_limit_(history) {
  if (opening.battle.encounter().has_secrets()) {
    share_.emplace(opening, viewer);
  }
  const Opening& shown = share_ ? share_->opening() : opening;
  opening_ = Json::object({{"setup", to_json(setup_tree(shown))}, {"tree", to_json(shown.tree)}});
  set_position(shown.battle);
}

Line Feed::announce(const Command& command, const ActionTree& tree, const Battle& after) {
  const std::optional<Share::Step> shown =
      share_ ? std::optional{share_->follow(command, tree, after)} : std::nullopt;
  set_position(share_ ? share_->battle() : after);
  Json message = Json::object({{"type", "played"},
                               {"hero", command.hero},
                               {"command", to_string(shown ? shown->command : command)}});
  add_members(message, position_);
  message.set("tree", to_json(shown ? shown->tree : tree));
  Line line = to_line(message);
  history_.push_back(line);
  history_bytes_ += line->size();
  while (history_bytes_ > history_limit_) {
    history_bytes_ -= history_.front()->size();
    history_.pop_front();
  }
  return line;
}

void Feed::set_position(const Battle& battle) {
  hashes_.push_back(battle.seen_hash());
  Json legal = Json::array();
  Json results = Json::array();
  for (int seat = 0; seat < battle.encounter().seats(); ++seat) {
    Json& commands = legal.push(Json::array());
    for (const Command& command : battle.legal_commands(seat)) {
      commands.push(to_string(command));
    }
    results.push(to_string(outcome_for(battle, seat)));
  }
  position_ = Json::object({{"step", step()},
                            {"view", to_json(battle, hashes_.back())},
                            {"legal", std::move(legal)},
                            {"state", battle.seen_state()}});
  if (is_duel(battle.encounter())) {
    position_.set("results", std::move(results));
  }
}

std::vector<Line> Feed::fill_welcome(const Hello& hello, Json& welcome) const {
  add_members(welcome, position_);
  const Step from = hello.from.value_or(0);
  const Step first_played = std::max<Step>(from, 1);
  const bool kept = first_played <= step() + 1 && first_played + history_.size() > step();
  const bool follows = kept && (from == 0 || hashes_[from - 1] == hello.hash);
  if (!follows || (!hello.from && step() > 0)) {
    return {};
  }
  welcome.set("from", from);
  if (from == 0) {
    welcome.set("opening", opening_);
  }
  return {history_.end() - static_cast<std::ptrdiff_t>(step() + 1 - first_played), history_.end()};
}

}  // namespace cardtree::net
