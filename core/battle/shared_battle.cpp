#include "core/battle/shared_battle.hpp"

#include "core/battle/playout.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

constexpr int kMostAnswerGuesses = 32;
constexpr std::uint64_t kAnswerStream = 4;

/// Runs the waiting command again, and answers at random where the viewer did not see the answer.
/// Returns how many such answers there were, or none if the command then takes another course.
std::optional<int> answer_anew(Battle& battle, Viewer viewer, Generator& dice) {
  Match& match = battle.match();
  const Waiting command = match.waiting.value();
  ActionTree unused;
  match.interpreter.state = match.before;
  bool goes_on = match.begin(command.order, Detail::none, unused) && match.waiting;
  int guessed = 0;
  for (const Answer& answer : command.answers) {
    if (!goes_on) {
      break;
    }
    std::vector<int> picks = answer.picks;
    if (!sees_choice(battle, viewer)) {
      picks = random_command(battle, battle.choice()->hero, dice).picks;
      ++guessed;
    }
    goes_on = match.answer(std::move(picks), Detail::none, unused) && match.waiting;
  }
  return goes_on ? std::optional{guessed} : std::nullopt;
}

bool look_the_same(const Battle& one, const Battle& other) {
  const Choice& asked = *one.choice();
  const Choice& also = *other.choice();
  return std::tie(asked.hero, asked.min, asked.max) == std::tie(also.hero, also.min, also.max) &&
         std::ranges::equal(asked.options, also.options, {}, &Choice::Option::label,
                            &Choice::Option::label) &&
         one.snapshot() == other.snapshot();
}

}  // namespace

bool holds_secrets(const Battle& battle) {
  return battle.encounter().has_secrets() && !battle.match().state().viewer;
}

bool sees_choice(const Battle& whole, Viewer viewer) {
  const Match& match = whole.match();
  const Choice* choice = whole.choice();
  if (choice == nullptr || viewer.seat == choice->hero) {
    return true;
  }
  // It must not hang on the options, since that would tell something of them.
  const Sight sight{match.program(), match.state(), viewer};
  for (Unit unit = kFirstUnit; unit < as_unit(match.state().unit_count); ++unit) {
    if (sight.of(unit).hides_cards_or_variables()) {
      return false;
    }
  }
  return true;
}

bool can_stand_in(const Battle& whole, Viewer viewer, int seat) {
  const Match& match = whole.match();
  const Unit unit = seat_unit(match.state(), seat);
  const Sight theirs{match.program(), match.state(), viewer};
  const Sight own{match.program(), match.state(), {seat}};
  return sees_choice(whole, viewer) && theirs.of(unit).hidden_zones == own.of(unit).hidden_zones &&
         theirs.of(unit).hidden_variables == own.of(unit).hidden_variables;
}

Battle shared_battle(const Battle& whole, Viewer viewer, std::span<const Card> numbers) {
  const Match& match = whole.match();
  const Choice* choice = whole.choice();
  const std::vector<Card> options =
      choice != nullptr ? options_seen_by(*choice, viewer) : std::vector<Card>{};
  auto share = std::make_unique<Match>(match.encounter);
  share->interpreter.state = conceal(match.program(), match.state(), {viewer, options, numbers});
  share->revealed_secrets = match.revealed_secrets;
  if (choice != nullptr) {
    Choice shown = sees_choice(whole, viewer) ? *choice : Choice{choice->hero, 0, 0};
    for (Choice::Option& option : shown.options) {
      if (option.card && !numbers.empty()) {
        option.card = public_id(numbers[match.state().find(*option.card)]);
      }
    }
    share->waiting = Waiting{.pause = {std::move(shown)}, .resumable = false};
  }
  return Battle{std::move(share)};
}

void guess_unseen_answers(Battle& whole, std::uint64_t seed, Viewer viewer) {
  const std::optional<Waiting>& waiting = whole.match().waiting;
  if (!waiting || waiting->answers.empty() || !holds_secrets(whole) ||
      std::ranges::any_of(waiting->answers,
                          [](const Answer& answer) { return answer.resampled.has_value(); })) {
    return;
  }
  const Battle seen = shared_battle(whole, viewer);
  Generator dice = Generator::stream(seed, kAnswerStream);
  for (int tries = 0; tries < kMostAnswerGuesses; ++tries) {
    Battle trial = whole;
    const std::optional<int> guessed = answer_anew(trial, viewer, dice);
    if (guessed == 0) {
      return;
    }
    if (guessed && look_the_same(shared_battle(trial, viewer), seen)) {
      whole = trial;
      return;
    }
  }
}

void drop_hidden(Variables& variables, const Program& program, const UnitSight& sight, On on) {
  for (const Value index : sight.hidden_variables) {
    if (const Variable& variable = program.variables[index]; variable.on == on) {
      variables.erase(std::string{variable.shown_as});
    }
  }
}

void fit_to_share(Snapshot& snapshot, const Program& program, const State& share) {
  const Sight sight{program, share, share.viewer.value_or(Viewer{})};
  drop_hidden(snapshot.variables, program, sight.of(kNoUnit), On::battle);
  for (Unit unit = kFirstUnit; unit < as_unit(share.unit_count); ++unit) {
    const UnitId id = share.public_id(unit);
    Snapshot::Unit& shown =
        (id.side == Side::hero ? snapshot.heroes : snapshot.enemies).at(id.index);
    drop_hidden(shown.variables, program, sight.of(unit), On::unit);
    for (Value zone = 1; zone < share.zone_count; ++zone) {
      if (const auto found = shown.zones.find(program.zones[zone].shown_as);
          found != shown.zones.end()) {
        std::ranges::transform(share.piles[share.pile(unit, zone)], found->second.begin(),
                               [](Card card) { return public_id(card); });
      }
    }
  }
  for (Card card = kFirstCard; card < as_card(share.cards.count()); ++card) {
    Snapshot::Card& shown = snapshot.cards.at(card - 1U);
    drop_hidden(shown.variables, program, sight.of(share.cards[card].owner), On::card);
    if (shown.is_hidden()) {
      shown.variables.clear();
    }
  }
}

}  // namespace cardtree::rules
