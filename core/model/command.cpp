#include "cardtree/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/content/schema.hpp"

namespace cardtree {
namespace {

constexpr std::string_view kBlanks = " \t\r";
constexpr std::array<std::string_view, 6> kCommandWords{"play",   "end",     "choose",
                                                        "cancel", "sandbox", "go"};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

template <typename Unsigned>
std::optional<Unsigned> parse_place(std::string_view word) {
  Unsigned place = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(end - word.size(), end, place);
  return error == std::errc{} && stop == end ? std::optional{place} : std::nullopt;
}

/// One past the quote that closes the string at the start of `text`.
std::size_t end_of_quoted(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"') {
    at += text[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, text.size());
}

/// Takes one target from the front, if there is one. A bare number is an enemy.
std::optional<Target> take_target(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view word = take_word(rest);
  std::optional<Target> target;
  if (const auto place = parse_place<std::uint16_t>(word)) {
    target = UnitId{Side::enemy, *place};
  } else if (const auto tile = parse_tile(word)) {
    target = *tile;
  } else if (word.starts_with("card:")) {
    if (const auto card = parse_place<std::uint16_t>(word.substr(word.find(':') + 1))) {
      target = CardId{*card};
    }
  } else if (const auto unit = parse_unit(fmt::format("{} {}", word, take_word(rest)))) {
    target = *unit;
  }
  text = target ? rest : text;
  return target;
}

/// Takes `from hero 2` from the front, if that is there.
std::optional<UnitId> take_from(std::string_view& text) {
  std::string_view rest = text;
  if (take_word(rest) != "from") {
    return std::nullopt;
  }
  const std::string_view side = take_word(rest);
  const std::optional<UnitId> unit = parse_unit(fmt::format("{} {}", side, take_word(rest)));
  text = unit ? rest : text;
  return unit;
}

bool ends_card_id(std::string_view rest) {
  return rest.empty() || rest.find_first_of("-0123456789") == 0 || rest.starts_with("tile:") ||
         take_target(rest) || take_from(rest);
}

/// Takes a card's id, which may hold spaces, from the front of a play.
std::string take_card(std::string_view& text) {
  if (text.starts_with('"')) {
    const std::size_t end = end_of_quoted(text);
    const Result<Json> quoted = parse_json(text.substr(0, end), "command");
    text = trimmed(text.substr(end));
    return quoted ? quoted->text() : "";
  }
  std::string_view rest = text;
  take_word(rest);
  while (!ends_card_id(rest)) {
    take_word(rest);
  }
  const std::string_view id =
      trimmed(text.substr(0, std::min(text.size() - rest.size(), text.find('#'))));
  text = trimmed(text.substr(id.size()));
  return std::string{id};
}

/// Each reader returns what is wrong, or "".
std::string read_play(std::string_view text, Command& command) {
  command.card = take_card(text);
  if (command.card.empty()) {
    return "name a card, as in `play slash 0`";
  }
  if (text.starts_with('#')) {
    const auto copy = parse_place<std::uint16_t>(take_word(text).substr(1));
    if (!copy) {
      return "# takes the number of a copy, as in `play slash#3 0`";
    }
    command.copy = CardId{*copy};
  }
  command.from = take_from(text);
  while (const std::optional<Target> target = take_target(text)) {
    command.add_target(*target);
  }
  return text.empty() ? ""
                      : fmt::format(
                            "'{}' is no target: write an enemy's place from 0, `hero N`, "
                            "`tile:ROW,COLUMN` or `card:N`",
                            text);
}

std::string read_picks(std::string_view text, Command& command) {
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    const auto place = parse_place<std::uint16_t>(word);
    if (!place) {
      return fmt::format("'{}' is not the place of an option, from 0", word);
    }
    command.picks.push_back(*place);
  }
  return "";
}

std::string read_effect(std::string_view text, Command& command) {
  Result<Json> effect = parse_json(text, "sandbox");
  if (!effect) {
    return fmt::format("it takes an effect in JSON ({})", effect.errors()[0].message);
  }
  command.effect = *std::move(effect);
  return "";
}

std::string read_command(std::string_view text, Command& command) {
  std::string_view word = take_word(text);
  if (word == "enemy") {
    return "an enemy speaks by the number of its seat, as in `seat 1 end`";
  }
  if (word == "hero" || word == "seat") {
    const auto hero = parse_place<std::uint8_t>(take_word(text));
    if (!hero) {
      return fmt::format("`{0}` takes a place in the party, as in `{0} 1 end`", word);
    }
    command.hero = *hero;
    word = take_word(text);
  }
  word = word == "use" ? "play" : word;
  const auto kind = std::ranges::find(kCommandWords, word) - kCommandWords.begin();
  if (kind == std::ssize(kCommandWords)) {
    return fmt::format("unknown word '{}'; {}", word, suggest(word, kCommandWords));
  }
  command.kind = static_cast<Command::Kind>(kind);
  switch (command.kind) {
    case Command::Kind::play:
      return read_play(text, command);
    case Command::Kind::choose:
    case Command::Kind::go:
      return read_picks(text, command);
    case Command::Kind::sandbox:
      return read_effect(text, command);
    default:
      return text.empty() ? "" : fmt::format("nothing may follow `{}`; is a ; missing?", word);
  }
}

}  // namespace

std::vector<Target> Command::all_targets() const {
  return target ? std::vector<Target>{*target} : targets;
}

void Command::add_target(const Target& next) {
  targets = all_targets();
  target.reset();
  if (targets.empty() && std::holds_alternative<UnitId>(next)) {
    target = std::get<UnitId>(next);
  } else {
    targets.push_back(next);
  }
}

std::string to_string(const Target& target) {
  if (const CardId* card = std::get_if<CardId>(&target)) {
    return fmt::format("card:{}", static_cast<int>(*card));
  }
  const TileId* tile = std::get_if<TileId>(&target);
  return tile != nullptr ? to_string(*tile) : to_string(std::get<UnitId>(target));
}

std::string to_string(const Command& command) {
  std::string text = command.hero == 0 ? "" : fmt::format("hero {} ", command.hero);
  text += kCommandWords.at(static_cast<std::size_t>(command.kind));
  if (command.kind == Command::Kind::play) {
    const bool is_plain = command.card.find_first_of(" \t\r\n;#\"[]{}") == std::string::npos;
    text += ' ' + (is_plain ? command.card : to_string(Json{command.card}));
    if (command.copy) {
      text += fmt::format("#{}", static_cast<int>(*command.copy));
    }
    if (command.from) {
      text += " from " + to_string(*command.from);
    }
    for (const Target& target : command.targets) {
      text += ' ' + to_string(target);
    }
    if (command.target) {
      text += ' ' + (command.target->side == Side::enemy ? std::to_string(command.target->index)
                                                         : to_string(*command.target));
    }
  }
  for (const int pick : command.picks) {
    text += fmt::format(" {}", pick);
  }
  return command.kind == Command::Kind::sandbox ? text + ' ' + to_string(command.effect) : text;
}

Result<Command> parse_command(std::string_view text) {
  Command command;
  if (const std::string fault = read_command(trimmed(text), command); !fault.empty()) {
    return Diagnostic{fmt::format("cannot read the command `{}`: {}", trimmed(text), fault)};
  }
  return command;
}

Result<std::vector<Command>> parse_commands(std::string_view text) {
  std::vector<Command> commands;
  while (!text.empty()) {
    std::size_t end = 0;
    for (int depth = 0;
         end < text.size() && text[end] != ';' && (text[end] != '\n' || depth > 0);) {
      depth += static_cast<int>(text[end] == '{') - static_cast<int>(text[end] == '}');
      end += text[end] == '"' ? end_of_quoted(text.substr(end)) : 1;
    }
    if (!trimmed(text.substr(0, end)).empty()) {
      Result<Command> command = parse_command(text.substr(0, end));
      if (!command) {
        return command.errors();
      }
      commands.push_back(*std::move(command));
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return commands;
}

}  // namespace cardtree
