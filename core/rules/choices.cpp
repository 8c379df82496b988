#include "core/rules/choices.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/rules/chooser.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/keys.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

/// An option of a `choose_one`, as one item of a list: a branch, and its item if it has `for`.
struct BranchOption {
  static constexpr Value kItems = Value{1} << 15;
  static_assert(kMaxLinked < kItems && kMaxCards < kItems);

  Value branch = 0;
  Value item = 0;

  static BranchOption unpack(Value packed) { return {packed / kItems, packed % kItems}; }
  [[nodiscard]] std::int32_t pack() const {
    return static_cast<std::int32_t>(branch * kItems + item);
  }
};

/// Stops a command without unwinding the stack, which costs as much as three whole battles. The
/// state and the tree are put by. Then the battle is given up for lost, which brings the command to
/// a quick and orderly end; nothing that happens on the way is kept.
void pause_command(Interpreter& interpreter) {
  if (!interpreter.paused_state) {
    interpreter.paused_state = std::make_unique<State>();
  }
  *interpreter.paused_state = interpreter.state;
  interpreter.peeked_at_pause = interpreter.peeked;
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->pause_here();
  }
  interpreter.is_paused = true;
  interpreter.verdict = Outcome::loss;
  interpreter.state.fallen |= kEnding;
}

/// One question, whose options are a list of items or of BranchOptions.
class ChoiceAsker {
 public:
  ChoiceAsker(const Effect& effect, Frame& frame, List options)
      : effect_(effect), frame_(frame), interpreter_(*frame.interpreter), options_(options) {
    const Question& question = effect.question;
    chooser_ =
        question.chooser != nullptr ? as_unit(evaluate(*question.chooser, frame)) : frame.source();
    // A party's heroes, and a unit whose ability is used, leave the answer to their seat.
    const Program& program = *interpreter_.program;
    const State& state = interpreter_.state;
    if ((program.has_party && has_bit(first_heroes(program), chooser_)) ||
        (question.chooser == nullptr && program.cards[state.cards[frame.via()].def].is_ability)) {
      chooser_ = commander_of(program, state, chooser_);
    }
    max_ = std::clamp<Value>(question.max != nullptr ? evaluate(*question.max, frame) : 1, 0,
                             options.count);
    min_ = std::clamp<Value>(question.min != nullptr ? evaluate(*question.min, frame) : 1, 0, max_);
  }

  /// The picked options.
  List answer() {
    if (interpreter_.is_paused) {
      return {};
    }
    // A page of a run is there to be read, so it waits even if it has only one way on.
    const bool is_page =
        effect_.form == Effect::Form::choose_one && !interpreter_.state.in_battle();
    if ((max_ == 0 || (min_ == options_.count && !is_page)) && !is_telling()) {
      return {options_.start, max_};
    }
    List picks = interpreter_.allocate(options_.count, effect_.site->where());
    const std::span<std::int32_t> places{&interpreter_.item(picks, 0),
                                         static_cast<std::size_t>(picks.count)};
    const State& state = interpreter_.state;
    const bool takes_commands = has_bit(state.seats & ~state.fallen, chooser_);
    const bool is_too_late =
        (state.fallen & kEnding) != 0 && !interpreter_.program->has_rules_version(2);
    picks.count = takes_commands && !is_too_late
                      ? ask_hero(places)
                      : pick_at_random(places, min_, max_, interpreter_.generator_for(chooser_));
    for (std::int32_t& place : places.first(static_cast<std::size_t>(picks.count))) {
      place = interpreter_.item(options_, place);
    }
    return picks;
  }

 private:
  /// Whether other viewers would learn something hidden if the question were not asked.
  [[nodiscard]] bool is_telling() const {
    const State& state = interpreter_.state;
    return interpreter_.program->visibility.hides && interpreter_.watcher == nullptr &&
           has_several(state.seats) && has_bit(state.seats & ~state.fallen, chooser_) &&
           asks_about_secrets(*interpreter_.program, effect_);
  }

  Value ask_hero(std::span<std::int32_t> places) {
    const std::size_t number = interpreter_.answers_used++;
    if (number >= kMaxChoices) {
      fail(effect_.site->where(),
           fmt::format("one command went past the limit of {} choices", kMaxChoices));
    }
    const bool is_answered = number < interpreter_.answers.size();
    const auto resampled =
        is_answered ? interpreter_.answers[number].resampled : interpreter_.resampled;
    if (resampled && number <= interpreter_.answers.size()) {
      Pause pause{{}, revealed()};
      if (resampled->viewer) {
        describe(pause.choice);
      }
      resample_state(*interpreter_.program, interpreter_.state, *resampled, &pause, true);
    }
    if (!is_answered && interpreter_.chooser != nullptr) {
      describe_in_numbers(interpreter_.chooser->asked);
      return interpreter_.chooser->answer(places);
    }
    if (!is_answered && interpreter_.policy == nullptr) {
      describe(interpreter_.pause.choice);
      interpreter_.pause.revealed = revealed();
      pause_command(interpreter_);
      return 0;
    }
    if (!is_answered) {
      return pick_at_random(places, min_, max_, *interpreter_.policy);
    }
    if (interpreter_.recorder != nullptr) {
      interpreter_.recorder->resume_here(asker());
    }
    const std::vector<int>& picks = interpreter_.answers[number].picks;
    if (picks.size() > places.size() ||
        std::ranges::any_of(picks, [&](int pick) { return pick >= options_.count; })) {
      fail(effect_.site->where(), "this choice came out differently when its command was resumed",
           "a native action must depend on its call alone");
    }
    std::ranges::copy(picks, places.begin());
    return std::ssize(picks);
  }

  [[nodiscard]] Kind option_kind() const {
    return effect_.subject != nullptr ? effect_.subject->type.kind : Kind::none;
  }

  [[nodiscard]] std::vector<Card> revealed() const {
    std::vector<Card> cards;
    if (option_kind() == Kind::card && effect_.subject->traits.peeks) {
      for (Value place = 0; place < options_.count; ++place) {
        cards.push_back(as_card(interpreter_.item(options_, place)));
      }
    }
    return cards;
  }

  [[nodiscard]] const Definition* card_definition(Card card) const {
    return interpreter_.program->cards[interpreter_.state.cards[card].def].definition;
  }

  [[nodiscard]] const Definition* asker() const {
    return frame_.via() != kNoCard ? card_definition(frame_.via()) : effect_.home;
  }

  [[nodiscard]] Choice::Option describe_item(Kind kind, Value item) const {
    Choice::Option option;
    if (kind == Kind::unit) {
      option.unit = interpreter_.state.public_id(as_unit(item));
      option.label = to_string(*option.unit);
    } else if (kind == Kind::tile) {
      option.tile = tile_from_number(static_cast<int>(item));
      option.label = to_string(option.tile.value_or(TileId{}));
    } else if (kind == Kind::card) {
      option.card = public_id(as_card(item));
      option.definition = card_definition(as_card(item));
    } else {
      option.definition = definition_of(*interpreter_.program, kind, item);
      option.label = std::to_string(item);
    }
    if (option.definition != nullptr) {
      option.label = option.definition->id;
    }
    return option;
  }

  [[nodiscard]] Choice::Option describe_option(Value item) const {
    if (option_kind() != Kind::none) {
      return describe_item(option_kind(), item);
    }
    const BranchOption picked = BranchOption::unpack(item);
    const Branch& branch = effect_.branches[static_cast<std::size_t>(picked.branch)];
    const Json& label = (*branch.site)["label"];
    Choice::Option option =
        branch.items != nullptr
            ? describe_item(branch.items->type.kind, picked.item)
            : Choice::Option{.label = label.is_string() ? label.text() : label["en"].text()};
    option.branch = branch.site;
    return option;
  }

  void describe_in_numbers(OpenChoice& choice) const {
    choice.options.clear();
    choice = {chooser_, min_, max_, asker(), effect_.question.purpose, std::move(choice.options)};
    for (Value place = 0; place < options_.count; ++place) {
      const Value item = interpreter_.item(options_, place);
      if (option_kind() != Kind::none) {
        choice.options.push_back({nullptr, option_kind(), item});
        continue;
      }
      const BranchOption option = BranchOption::unpack(item);
      const Branch& branch = effect_.branches[static_cast<std::size_t>(option.branch)];
      choice.options.push_back({branch.site,
                                branch.items != nullptr ? branch.items->type.kind : Kind::none,
                                option.item});
    }
  }

  /// Writes over an earlier choice, in its memory.
  void describe(Choice& choice) const {
    choice.hero = seat_number(interpreter_.state, chooser_);
    choice.min = static_cast<int>(min_);
    choice.max = static_cast<int>(max_);
    choice.options.clear();
    for (Value place = 0; place < options_.count; ++place) {
      choice.options.push_back(describe_option(interpreter_.item(options_, place)));
    }
    choice.asker = asker();
    choice.prompt = (*effect_.site)["prompt"];
    choice.purpose = effect_.question.purpose;
  }

  const Effect& effect_;
  Frame& frame_;
  Interpreter& interpreter_;
  List options_;
  Unit chooser_ = kNoUnit;
  Value min_ = 0;
  Value max_ = 0;
};

}  // namespace

void choose_items(const Effect& effect, Frame& frame) {
  const List picked =
      ChoiceAsker{effect, frame, List::unpack(evaluate(*effect.subject, frame))}.answer();
  if (effect.question.max != nullptr) {
    frame[effect.local] = picked.pack();
  } else {
    frame[effect.local] = picked.count > 0 ? frame.interpreter->item(picked, 0) : 0;
  }
}

const Branch* choose_branch(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  // Gathered apart from the lists, since a branch's list and tests make lists of their own.
  Array<Value>& gathered = interpreter.kept_slots;
  const Value first = gathered.count();
  interpreter.spend_steps(std::ssize(effect.branches), effect.site->where());
  for (Value place = 0; place < std::ssize(effect.branches); ++place) {
    const Branch& branch = effect.branches[static_cast<std::size_t>(place)];
    const List items =
        branch.items != nullptr ? List::unpack(evaluate(*branch.items, frame)) : List{0, 1};
    for (Value each = 0; each < items.count; ++each) {
      const Value item =
          branch.items != nullptr ? frame[branch.local] = interpreter.item(items, each) : 0;
      if (branch.test == nullptr || evaluate(*branch.test, frame) != 0) {
        gathered.push_back(BranchOption{place, item}.pack());
      }
    }
  }
  const List offered = interpreter.reserve(gathered.count() - first);
  std::copy(gathered.begin() + first, gathered.end(), &interpreter.item(offered, 0));
  gathered.truncate(first);
  const List picked = ChoiceAsker{effect, frame, offered}.answer();
  if (picked.count == 0) {
    return nullptr;
  }
  const BranchOption option = BranchOption::unpack(interpreter.item(picked, 0));
  const Branch& branch = effect.branches[static_cast<std::size_t>(option.branch)];
  if (branch.items != nullptr) {
    frame[branch.local] = option.item;
  }
  return &branch;
}

void return_to_pause(Interpreter& interpreter) {
  assert(interpreter.is_paused);
  interpreter.state = *interpreter.paused_state;
  interpreter.peeked = interpreter.peeked_at_pause;
  interpreter.is_paused = false;
}

Value pick_at_random(std::span<std::int32_t> places, Value min, Value max, Generator& policy) {
  std::iota(places.begin(), places.end(), 0);
  const auto size =
      static_cast<std::size_t>(min) + policy.below(static_cast<unsigned>(max - min + 1));
  for (std::size_t place = 0; place < size; ++place) {
    std::swap(places[place],
              places[place + policy.below(static_cast<unsigned>(places.size() - place))]);
  }
  return static_cast<Value>(size);
}

void resample_secrets(const Program& program, State& state, std::uint64_t seed,
                      std::span<const Card> revealed) {
  state.generators = Generators::seeded(seed);
  if (state.run) {
    state.run->seed(seed);
  }
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    for (Value zone = 1; zone < state.zone_count; ++zone) {
      if (!program.zones[zone].secret) {
        continue;
      }
      std::span<Card> unknown = state.piles[state.pile(unit, zone)];
      while (!unknown.empty() && std::ranges::count(revealed, unknown.back()) > 0) {
        unknown = unknown.first(unknown.size() - 1);
      }
      std::ranges::sort(unknown);
      state.generators.shuffles.shuffle(unknown);
    }
  }
}

}  // namespace cardtree::rules
