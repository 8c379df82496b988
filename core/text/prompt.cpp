#include "core/text/prompt.hpp"

#include <optional>

namespace cardtree::text {
namespace {

/// "card", "unit" or "other".
std::string kind_on_offer(const Choice& choice) {
  const Choice::Option first = choice.options.empty() ? Choice::Option{} : choice.options.front();
  if (first.unit) {
    return "unit";
  }
  return first.definition != nullptr && first.definition->section == Section::cards ? "card"
                                                                                    : "other";
}

/// "to discard".
std::optional<Phrase> purpose_of(const StringTable& strings, const Choice& choice) {
  const std::size_t space = choice.purpose.find(' ');
  const Content& content = strings.content();
  const Definition* action = content.find(Section::actions, choice.purpose.substr(0, space));
  if (action == nullptr) {
    return std::nullopt;
  }
  std::string key = "prompt.for." + action->id;
  Arguments arguments{{"action", strings.mention(*action)}};
  if (const Definition* zone =
          space == std::string::npos
              ? nullptr
              : content.find(Section::zones, choice.purpose.substr(space + 1))) {
    arguments["zone"] = strings.mention(*zone);
    key += strings.find(key + "." + zone->id) ? "." + zone->id : "";
  }
  return strings.say(strings.find(key) ? key : "prompt.for", arguments);
}

}  // namespace

Text prompt_for(const StringTable& strings, const Choice& choice) {
  const std::string kind = kind_on_offer(choice);
  const std::optional<Phrase> purpose = purpose_of(strings, choice);
  const std::string range = choice.min == 0 ? ".at_most" : ".between";
  const bool is_exact = choice.min == choice.max;
  Arguments arguments{{"min", number_phrase(choice.min)}, {"max", number_phrase(choice.max)}};
  if (!purpose && kind == "other") {
    return strings.say("prompt" + (is_exact ? ".exactly" : range), arguments).text;
  }
  arguments["what"] = strings.say("prompt." + kind + (is_exact ? "" : range), arguments);
  if (purpose) {
    arguments["purpose"] = *purpose;
  }
  return strings.say("prompt", arguments).text;
}

}  // namespace cardtree::text
