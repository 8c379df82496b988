#include <algorithm>
#include <cctype>
#include <span>
#include <string_view>

#include "core/text/clause_writer.hpp"

// A `let` is worded in the first of these ways that is true to it: by its value wherever it is
// used, as a thing that is picked, as a condition that held earlier, or by a letter.
namespace cardtree::text {
namespace {

int count_lets(const Json& within, const std::string& name) {
  int count = within["let"].text() == name ? 1 : 0;
  for (const Json& item : within.items()) {
    count += count_lets(item, name);
  }
  for (const Json::Member& member : within.members()) {
    count += count_lets(member.value, name);
  }
  return count;
}

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// How often the name stands as a word of its own in any string.
int count_uses(const Json& within, const std::string& name) {
  const std::string& text = within.text();
  int count = 0;
  for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    const bool starts = at == 0 || (!is_name_character(text[at - 1]) && text[at - 1] != '.');
    count += starts && !is_name_character(text[at + name.size()]) ? 1 : 0;
  }
  for (const Json& item : within.items()) {
    count += count_uses(item, name);
  }
  for (const Json::Member& member : within.members()) {
    count += member.key == "let" ? 0 : count_uses(member.value, name);
  }
  return count;
}

/// The effects that follow this one in its own list.
std::span<const Json> effects_after(const Json& effect, const Json& within) {
  const std::span items{within.items()};
  for (std::size_t place = 0; place < items.size(); ++place) {
    if (&items[place] == &effect) {
      return items.subspan(place + 1);
    }
    if (const auto found = effects_after(effect, items[place]); !found.empty()) {
      return found;
    }
  }
  for (const Json::Member& member : within.members()) {
    if (const auto found = effects_after(effect, member.value); !found.empty()) {
      return found;
    }
  }
  return {};
}

/// The uses that are read before any further effect has run.
int count_prompt_uses(std::span<const Json> following, const std::string& name) {
  int count = 0;
  for (const Json& effect : following) {
    for (const Json::Member& member : effect.members()) {
      const bool is_read_at_once = member.value.is_string() && member.key != "while";
      count += is_read_at_once ? count_uses(member.value, name) : 0;
    }
    if (effect.find("let") == nullptr) {
      break;
    }
  }
  return count;
}

/// For the size of a list that the next effect discards or exhausts: "the cards discarded".
std::optional<Term> cards_moved(const Term& value, std::span<const Json> following,
                                const Scope& scope) {
  if (following.empty() || !value.is(Term::Kind::member, "count")) {
    return std::nullopt;
  }
  const std::optional<ActionCall> next = call_of(following.front(), *scope.content);
  if (!next || (next->action->full_id != "std:discard" && next->action->full_id != "std:exhaust") ||
      !scope.read(*next->first_argument).same_as(value.operands.front())) {
    return std::nullopt;
  }
  return Term::node(Term::Kind::member, "count",
                    {Term::call("moved", {Term::quoted(next->action->id)})});
}

/// Whether the effect is one of the body's own, and so always runs.
bool is_outermost(const Json& effect, const Json* body) {
  return body == nullptr ||
         std::ranges::any_of(body->items(), [&](const Json& each) { return &each == &effect; });
}

/// What can stand for the name wherever it is used, so that the `let` needs no words of its own.
std::optional<Term> stand_in(const Json& effect, const Term& value, bool is_thing,
                             const EffectContext& context) {
  const bool rolls = value.mentions("random") || value.mentions("sample");
  const bool stays_the_same = (value.is_number() && is_outermost(effect, context.body)) ||
                              value.kind == Term::Kind::name || value.mentions("event") ||
                              value.mentions("result");
  if (stays_the_same && !rolls) {
    return value;
  }
  const std::string& name = effect["let"].text();
  if (is_thing || context.body == nullptr || name.empty()) {
    return std::nullopt;
  }
  const std::span<const Json> following = effects_after(effect, *context.body);
  const int uses = count_uses(*context.body, name);
  if (uses == count_prompt_uses(following, name) && (!rolls || uses == 1)) {
    return value;
  }
  if (rolls || !is_outermost(effect, context.body)) {
    return std::nullopt;
  }
  return value.is_condition() ? Term::call("earlier", {value})
                              : cards_moved(value, following, context.scope);
}

}  // namespace

std::vector<Phrase> ClauseWriter::let(const Json& effect, EffectContext& context) {
  const std::string& name = effect["let"].text();
  const Term value = context.scope.read_amount(effect["be"]);
  note(name, value, live(effect, "be", context));
  const Phrase phrase = value_phrase(strings_, value);
  const bool is_thing = phrase.forms.contains("kind");
  const bool is_only = context.body == nullptr || count_lets(*context.body, name) == 1;
  if (const auto term = is_only ? stand_in(effect, value, is_thing, context) : std::nullopt) {
    context.scope.bind(name, *term);
    return {};
  }
  if (is_thing) {
    context.scope.bind(name, Term::call(phrase.plural ? "those" : "that", {value}));
    return {strings_.say("flow.pick", {{"value", phrase}})};
  }
  constexpr std::string_view kLetters = "YZNMK";
  if (!context.scope.lookup(name).is(Term::Kind::call, "letter")) {
    const std::string letter(1, kLetters[letters_used_++ % kLetters.size()]);
    context.scope.bind(name, Term::call("letter", {Term::quoted(letter)}));
  }
  return {strings_.say("flow.let", {{"name", value_phrase(strings_, context.scope.lookup(name))},
                                    {"value", phrase}})};
}

}  // namespace cardtree::text
