#include "cardtree/battle.hpp"

#include "core/battle/hash.hpp"
#include "core/battle/inspection.hpp"
#include "core/battle/legality.hpp"
#include "core/battle/named_targets.hpp"
#include "core/battle/preview.hpp"
#include "core/battle/sandbox.hpp"
#include "core/battle/shared_battle.hpp"
#include "core/battle/state_json.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/seats.hpp"

namespace cardtree {
namespace {

Json whole_state(const rules::Match& match, rules::Secrets secrets,
                 rules::Past past = rules::Past::written) {
  Json json = rules::state_to_json(match.program(), match.state(), secrets, past);
  if (!match.waiting) {
    return json;
  }
  Json& choice = json.set("choice", rules::choice_to_json(match.waiting->pause.choice));
  if (secrets == rules::Secrets::kept) {
    const rules::Order& order = match.waiting->order;
    choice.set("order", Json::array({static_cast<int>(order.kind), int{order.hero}, int{order.card},
                                     int{order.target}}));
    if (order.kind == rules::Order::Kind::go) {
      choice.set("way", order.way);
    }
    if (order.picks != rules::Picks{}) {
      choice.set("picks", Json::array(std::vector<Json>(order.picks.begin(), order.picks.end())));
    }
    Json& answers = choice.set("answers", Json::array());
    for (const rules::Answer& answer : match.waiting->answers) {
      answers.push(Json::array({answer.picks.begin(), answer.picks.end()}));
    }
  }
  return json;
}

/// What a choice says to people has no part in a hash.
std::string hash_of_meaning(rules::Match& match, rules::Secrets secrets,
                            rules::StateHasher::Form form = rules::StateHasher::Form::whole) {
  Json state = whole_state(match, secrets, rules::Past::left_out);
  if (Json* choice = state.find("choice")) {
    choice->erase("prompt");
    choice->erase("purpose");
    for (Json& option : choice->find("options")->items()) {
      option.erase("label");
    }
  }
  return match.hasher.hash(std::move(state), match.program(), match.state(), form);
}

Result<void> resolve(rules::Match& match, const Command& command, const rules::Order& order,
                     Detail detail, ActionTree& tree) {
  if (match.waiting && !match.waiting->resumable) {
    return Diagnostic{"a battle read from a seen state cannot answer a choice"};
  }
  if (command.kind == Command::Kind::choose) {
    return match.answer(command.picks, detail, tree);
  }
  if (command.kind == Command::Kind::cancel) {
    match.cancel(detail, tree);
    return {};
  }
  return command.kind == Command::Kind::sandbox
             ? rules::apply_sandbox(match, order, command.effect, detail, tree)
             : match.begin(order, detail, tree);
}

}  // namespace

Battle::Battle(std::unique_ptr<rules::Match> match) : match_(std::move(match)) {}
Battle::Battle(const Battle& other) : match_(std::make_unique<rules::Match>(*other.match_)) {}
Battle::Battle(Battle&& other) noexcept = default;
Battle& Battle::operator=(Battle&& other) noexcept = default;
Battle::~Battle() = default;

Battle& Battle::operator=(const Battle& other) {
  if (!match_) {
    match_ = std::make_unique<rules::Match>(*other.match_);
  } else if (this != &other) {
    *match_ = *other.match_;
  }
  return *this;
}

Result<Opening> Battle::start(const Encounter& encounter, std::uint64_t seed, Detail detail) {
  Opening opening{Battle{std::make_unique<rules::Match>(encounter)}};
  rules::Match& match = opening.battle.match();
  Result<void> done = match.set_up(seed);
  if (done) {
    opening.before = opening.battle.snapshot();
    done = match.begin({}, detail, opening.tree);
  }
  if (!done) {
    return done.errors();
  }
  return opening;
}

Result<Battle> Battle::from_seen_state(const Encounter& encounter, const Json& state) {
  auto match = std::make_unique<rules::Match>(encounter);
  Result<rules::State> read = rules::state_from_json(encounter.program(), state);
  if (!read) {
    return read.errors();
  }
  match->interpreter.state = *std::move(read);
  if (const Json* written = state.find("choice")) {
    Result<Choice> choice = rules::choice_from_json(encounter.program(), match->state(), *written);
    if (!choice) {
      return choice.errors();
    }
    match->waiting = rules::Waiting{.pause = {*std::move(choice)}, .resumable = false};
  } else if (match->state().outcome == Outcome::ongoing &&
             rules::first_to_act(match->state()) == 0) {
    return Diagnostic{"the state is not sound: no hero can act", state.where()};
  }
  return Battle{std::move(match)};
}

Result<ActionTree> Battle::apply(const Command& command, Detail detail) {
  const Result<rules::Order> order = rules::check_command(*match_, command);
  if (!order) {
    return order.errors();
  }
  ActionTree tree;
  if (const Result<void> done = resolve(*match_, command, *order, detail, tree); !done) {
    return done.errors();
  }
  return tree;
}

Result<void> Battle::allows(const Command& command) const {
  return rules::check_command(*match_, command).errors();
}

std::vector<Command> Battle::legal_commands(int hero) const {
  return rules::legal_commands(*match_, hero);
}

std::optional<int> Battle::next_hero() const {
  if (const Choice* waiting = choice()) {
    return waiting->hero;
  }
  if (outcome() != Outcome::ongoing) {
    return std::nullopt;
  }
  return rules::seat_number(match_->state(), rules::first_to_act(match_->state()));
}

const Choice* Battle::choice() const {
  return match_->waiting ? &match_->waiting->pause.choice : nullptr;
}

Outcome Battle::outcome() const { return match_->state().outcome; }
std::optional<RunStatus> Battle::run() const {
  return rules::run_status_of(match_->program(), match_->state());
}
int Battle::turn() const { return match_->state().turn; }
Snapshot Battle::snapshot() const {
  Snapshot snapshot = rules::snapshot_of(match_->program(), match_->state());
  if (match_->state().viewer) {
    rules::fit_to_share(snapshot, match_->program(), match_->state());
  }
  return snapshot;
}
const Encounter& Battle::encounter() const { return match_->encounter; }

Derivation Battle::cost(CardId card) const {
  std::vector<Derivation> derivations;
  Derivation cost{.of = match_->program().built_ins.cost->definition, .name = "value"};
  try {
    cost.result = static_cast<int>(rules::cost_of(match_->reader(), match_->state(),
                                                  match_->state().find(card), &derivations));
  } catch (const rules::Fault&) {
    return cost;
  }
  if (derivations.empty()) {
    cost.steps.push_back({Derivation::Step::Op::base, cost.result});
  } else {
    cost.steps = std::move(derivations[0].steps);
  }
  if (const Definition* definition =
          match_->program()
              .cards[match_->state().cards[match_->state().find(card)].def]
              .definition) {
    const Json* written = definition->body.find("cost");
    cost.steps[0].where = written != nullptr ? written->where() : definition->where;
  }
  return cost;
}

std::vector<UnitId> Battle::targets(CardId card) const {
  std::vector<UnitId> units;
  try {
    const rules::Mask allowed = rules::targets_of(match_->reader(), match_->state().find(card));
    for (int place = 0; place < std::popcount(allowed); ++place) {
      units.push_back(match_->state().public_id(rules::nth_unit(match_->state(), allowed, place)));
    }
  } catch (const rules::Fault&) {
    units.clear();
  }
  return units;
}

std::vector<Target> Battle::next_targets(const Command& play) const {
  const rules::State& state = match_->state();
  const rules::Card card = play.copy ? state.find(*play.copy) : rules::kNoCard;
  const std::vector<Target> given = play.all_targets();
  const std::size_t count = match_->program().cards[state.cards[card].def].targets.size();
  if (count == 0 && given.empty() && play.copy) {
    const std::vector<UnitId> units = targets(*play.copy);
    return {units.begin(), units.end()};
  }
  if (given.size() >= count) {
    return {};
  }
  try {
    return rules::target_options(*match_, card, rules::picks_of(*match_, card, given),
                                 given.size());
  } catch (const rules::Fault&) {
    return {};
  }
}

std::optional<int> Battle::commander(UnitId unit) const {
  const rules::State& state = match_->state();
  const rules::Unit seat = rules::commander_of(match_->program(), state, state.find(unit));
  return seat != rules::kNoUnit ? std::optional{rules::seat_number(state, seat)} : std::nullopt;
}

Preview Battle::preview(const Command& play) const {
  const rules::State& state = match_->state();
  const rules::Card card = play.copy ? state.find(*play.copy) : rules::kNoCard;
  if (card == rules::kNoCard) {
    return {};
  }
  return rules::forecast_play(*match_, card,
                              play.target ? state.find(*play.target) : rules::kNoUnit,
                              rules::picks_of(*match_, card, play.all_targets()))
      .preview;
}

Preview Battle::preview(CardId card, std::optional<UnitId> target) const {
  const rules::State& state = match_->state();
  const rules::Card known = match_->state().find(card);
  const rules::Unit aim = target ? state.find(*target) : rules::kNoUnit;
  return known == 0 ? Preview{} : rules::forecast_play(*match_, known, aim).preview;
}

Preview Battle::preview_intent(UnitId unit) const {
  const rules::Unit known = match_->state().find(unit);
  return known == 0 ? Preview{}
                    : rules::forecast_turn(*match_, rules::bit(known)).moves[known].preview;
}

Json Battle::state() const { return whole_state(*match_, rules::Secrets::kept); }
Json Battle::seen_state() const {
  return rules::holds_secrets(*this) ? rules::shared_battle(*this, {}).seen_state()
                                     : whole_state(*match_, rules::Secrets::hidden);
}
std::string Battle::hash() const { return hash_of_meaning(*match_, rules::Secrets::kept); }
std::string Battle::seen_hash() const {
  return rules::holds_secrets(*this) ? rules::shared_battle(*this, {}).seen_hash()
                                     : hash_of_meaning(*match_, rules::Secrets::hidden);
}

std::string step_hash(const Battle& battle) {
  using Form = rules::StateHasher::Form;
  rules::Match& match = battle.match();
  const bool is_long = match.state().history.size() > kLongestWholeHistory + 1;
  return hash_of_meaning(
      match, rules::Secrets::kept,
      is_long && match.program().has_rules_version(2) ? Form::chained : Form::whole);
}

void Battle::resample(std::uint64_t seed) { match_->resample({seed}); }
void Battle::resample(std::uint64_t seed, Viewer viewer) {
  rules::guess_unseen_answers(*this, seed, viewer);
  match_->resample({seed, viewer});
}

bool Battle::revealed_secrets() const { return match_->revealed_secrets; }
Json Battle::survivors() const { return rules::survivors_of(match_->program(), match_->state()); }

std::vector<std::string> Battle::broken_invariants() const {
  return rules::broken_invariants(match_->program(), match_->state());
}

}  // namespace cardtree
