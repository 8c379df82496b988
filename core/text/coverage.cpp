#include "core/text/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/utf8.hpp"
#include "core/content/patch.hpp"
#include "core/content/patch_history.hpp"
#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

/// A subject's text at one level, and how it came about.
struct Reading {
  std::string words{};
  ClauseWriter writer;
  std::vector<Gap> gaps{};
  /// False if players get the English text in its place.
  bool is_translated = true;
};

Reading read_subject(StringTable& strings, Subject subject, int level) {
  subject.level = level;
  Reading reading{.writer = ClauseWriter(strings)};
  strings.record_gaps(&reading.gaps);
  const Text text = describe(reading.writer, subject);
  reading.words = cardtree::to_string(text);
  reading.is_translated = !has_untranslated(text);
  strings.record_gaps(nullptr);
  return reading;
}

int levels_of(const Subject& subject) {
  return subject.definition->section == Section::cards ? 2 : 1;
}

std::string title_of(const Subject& subject) {
  return subject.definition->id + (subject.move.empty() ? "" : " " + subject.move);
}

/// Of two places, the one in the pack that loads later: its author is the one who can see both.
Location later_place(const Content& content, const Location& a, const Location& b) {
  return content.data().author_of(b) > content.data().author_of(a) ? b : a;
}

std::optional<Diagnostic> find_gap(const Content& content, const Subject& subject,
                                   const Reading& reading) {
  const std::string shown = lower_case(reading.words);
  // Words are also made for what no template then uses, so only a gap that shows counts.
  const auto gap = std::ranges::find_if(reading.gaps, [&](const Gap& each) {
    return shown.find(lower_case(each.words)) != std::string::npos;
  });
  if (gap == reading.gaps.end()) {
    return std::nullopt;
  }
  const Location& own = subject.definition->where;
  const bool is_in_its_pack =
      gap->where.file && content.data().author_of(gap->where) >= content.data().author_of(own);
  return Diagnostic{
      fmt::format("the text of '{}' has no plain words for '{}'", title_of(subject), gap->source),
      is_in_its_pack ? gap->where : own, "give it a \"text\" of its own in each language",
      Severity::warning};
}

/// "attack#2" for `{attack#2.amount}`, and "attack#1" for `{attack}`.
std::string effect_named(const Piece& placeholder) {
  const std::string head = placeholder.text.substr(0, placeholder.text.find('.'));
  return head.find('#') == std::string::npos ? head + "#1" : head;
}

/// Tells which effects an author's template speaks of.
class OwnTextCoverage {
 public:
  OwnTextCoverage(const StringTable& strings, const Subject& subject, const Template& pieces,
                  const Reading& reading)
      : strings_(strings),
        subject_(*subject.definition),
        place_(strings.own_text_place(subject_, subject.move)),
        words_(lower_case(reading.words)),
        spare_numbers_(numbers_in(words_)) {
    const std::vector<const Piece*> used = placeholders(pieces);
    std::map<std::string, int> seen;
    for (const DescribedEffect& effect : reading.writer.described()) {
      const std::string name = effect.key + "#" + std::to_string(++seen[effect.key]);
      const auto names_it = [&](const Piece* piece) { return effect_named(*piece) == name; };
      (std::ranges::any_of(used, names_it) ? named_ : unnamed_).push_back(&effect);
    }
    for (const DescribedEffect* effect : named_) {
      const auto own = std::ranges::find(spare_numbers_, number_of(*effect));
      if (own != spare_numbers_.end()) {
        spare_numbers_.erase(own);
      }
    }
  }

  /// Null if it leaves none out.
  [[nodiscard]] const DescribedEffect* first_left_out() const {
    const auto found = std::ranges::find_if(
        unnamed_, [this](const DescribedEffect* effect) { return !is_told(*effect); });
    return found == unnamed_.end() ? nullptr : *found;
  }

 private:
  /// Empty unless it has an amount that is known.
  static std::string number_of(const DescribedEffect& effect) {
    const auto stacks = effect.values.find("stacks");
    const Text text =
        stacks != effect.values.end() ? stacks->second.text : Text{effect.amount.value_or(Span{})};
    const std::vector<std::string> numbers = numbers_in(cardtree::to_string(text));
    return numbers.empty() ? "" : numbers.front();
  }

  static std::string first_value_of(const DescribedEffect& effect) {
    const auto first = effect.values.find("");
    return first == effect.values.end() ? "" : cardtree::to_string(first->second.text);
  }

  /// Whether a later pack than the text's has added the effect, so that no words can be meant for
  /// it.
  [[nodiscard]] bool is_newer_than_text(const DescribedEffect& effect) const {
    const Content::Data& data = strings_.content().data();
    return effect.effect != nullptr &&
           data.author_of(effect.effect->where()) > data.author_of(place_);
  }

  [[nodiscard]] bool is_told(const DescribedEffect& effect) const {
    if (is_newer_than_text(effect)) {
      return false;
    }
    const Definition* topic = effect.action != nullptr && effect.action->pack->id == "std"
                                  ? strings_.content().find(Section::texts, "topic." + effect.key)
                                  : nullptr;
    const std::string number = number_of(effect);
    const auto stands_for_it = [&](const DescribedEffect* other) {
      const bool is_its_caller = other->effect != nullptr && other->effect == effect.call;
      return is_its_caller || (other->key == effect.key && number_of(*other) == number &&
                               first_value_of(*other) == first_value_of(effect));
    };
    // A status that applies itself keeps count in its stacks.
    const bool is_counter = effect.key == "apply" &&
                            first_value_of(effect) == strings_.name(subject_) &&
                            subject_.section == Section::statuses;
    if (topic == nullptr || number == "0" || is_counter ||
        std::ranges::any_of(named_, stands_for_it)) {
      return true;
    }
    if (!number.empty() && number != "1" && effect.call == nullptr) {
      return std::ranges::find(spare_numbers_, number) != spare_numbers_.end();
    }
    return is_told_in_words(effect, topic->body);
  }

  /// A 1 is often "a", and a number that varies is explained, so only the words can tell.
  [[nodiscard]] bool is_told_in_words(const DescribedEffect& effect, const Json& topic) const {
    if (effect.call != nullptr || topic.find(strings_.language()) == nullptr) {
      return true;  // The text may use its own word for a pack's action, or an unknown language's.
    }
    if (const auto first = effect.values.find(""); first != effect.values.end()) {
      for (const Span& span : first->second.text) {
        // A card often tells what its own status does, and not the status's name.
        const bool is_own_status = span.subject != nullptr && span.subject->pack->id != "std" &&
                                   span.subject->section == Section::statuses;
        if (is_own_status || (span.subject != nullptr && has(lower_case(span.text)))) {
          return true;
        }
      }
    }
    return std::ranges::any_of(topic.members(), [this](const Json::Member& language) {
      for (std::string_view rest = language.value.text(); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        if (has(word)) {
          return true;
        }
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      }
      return false;
    });
  }

  [[nodiscard]] bool has(std::string_view word) const {
    return words_.find(word) != std::string::npos;
  }

  const StringTable& strings_;
  const Definition& subject_;
  Location place_;
  std::string words_;
  /// Those that the text shows and that are no named effect's.
  std::vector<std::string> spare_numbers_;
  std::vector<const DescribedEffect*> named_;
  std::vector<const DescribedEffect*> unnamed_;
};

std::optional<Diagnostic> find_left_out(const StringTable& strings, const Subject& subject,
                                        const Template& own, const Reading& reading) {
  const DescribedEffect* effect = OwnTextCoverage(strings, subject, own, reading).first_left_out();
  if (effect == nullptr) {
    return std::nullopt;
  }
  const Location text = strings.own_text_place(*subject.definition, subject.move);
  return Diagnostic{
      fmt::format("the text of '{}' in '{}' does not tell of its '{}'", title_of(subject),
                  strings.language(), effect->key),
      later_place(strings.content(), text, effect->effect->where()),
      fmt::format("add {{{0}}} or {{auto}} to it, or {{{0}||}} if its words do tell", effect->key),
      Severity::warning};
}

/// Whether the rules differ between the two bodies, in a way that the author's text does not show.
bool hides_change(StringTable& strings, const Subject& subject, const Template& own,
                  const Json& before, const Json& after) {
  const auto reading_of = [&](const Json& body, int level) {
    Definition version = *subject.definition;
    version.body = body;
    const Reading reading = read_subject(
        strings, {.definition = &version, .move = subject.move, .own_text = &own}, level);
    return std::pair{cardtree::to_string(reading.writer.generated()),
                     cardtree::to_string(reading.writer.filled())};
  };
  for (int level = 0; level < levels_of(subject); ++level) {
    const auto [rules_before, text_before] = reading_of(before, level);
    const auto [rules_after, text_after] = reading_of(after, level);
    if (rules_before != rules_after && text_before == text_after) {
      return true;
    }
  }
  return false;
}

/// Tries each change that the text's author cannot have seen.
std::optional<Diagnostic> find_hidden_patch(StringTable& strings, const Subject& subject,
                                            const Template& own) {
  const Content::Data& data = strings.content().data();
  const auto history = data.patched.find(subject.definition);
  if (history == data.patched.end()) {
    return std::nullopt;
  }
  const Location text = strings.own_text_place(*subject.definition, subject.move);
  Json body = history->second.original;
  for (const Content::Data::Patch& patch : history->second.patches) {
    const Json before = body;
    apply_again(body, patch.entry);
    if (builds_on(data, data.author_of(text), patch.pack)) {
      continue;
    }
    const auto warning = [&](const Location& change) {
      return Diagnostic{
          fmt::format("the text of '{}' in '{}' does not show what the pack '{}' changes",
                      title_of(subject), strings.language(), data.packs[patch.pack].pack.id),
          later_place(strings.content(), change, text),
          R"(give it a new text, or patch "text" to null for a generated one)", Severity::warning};
    };
    for (const Json::Member& edit : patch.entry["patch"].members()) {
      Json alone = Json::object();
      alone.members().push_back(edit);
      alone.locate(patch.entry["patch"].where());
      Json after = before;
      Diagnostics needs_another_edit;
      apply_patch(after, alone, needs_another_edit);
      if (hides_change(strings, subject, own, before, after)) {
        return warning(edit.where);
      }
    }
    if (hides_change(strings, subject, own, before, body)) {
      return warning(patch.entry.where());
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> check_language(StringTable& strings, const Subject& subject) {
  std::optional<Template> own = strings.own_text(*subject.definition, subject.move);
  const auto is_auto = [](const Piece* piece) { return piece->text == "auto"; };
  if (own && std::ranges::any_of(placeholders(*own), is_auto)) {
    own.reset();
  }
  std::optional<Diagnostic> fault = own ? find_hidden_patch(strings, subject, *own) : std::nullopt;
  // An action's effects show only within the cards that call it, where their arguments are known.
  const int levels = subject.definition->section == Section::actions ? 0 : levels_of(subject);
  for (int level = 0; level < levels && !fault; ++level) {
    const Reading reading = read_subject(strings, subject, level);
    if (!reading.is_translated) {
      continue;
    }
    fault = find_gap(strings.content(), subject, reading);
    if (!fault && own && reading.writer.is_complete()) {
      fault = find_left_out(strings, subject, *own, reading);
    }
  }
  return fault;
}

}  // namespace

Diagnostics check_coverage(std::span<StringTable* const> languages, const Subject& subject) {
  Diagnostics faults;
  for (StringTable* strings : languages) {
    const std::optional<Diagnostic> fault = check_language(*strings, subject);
    const auto is_at_same_place = [&](const Diagnostic& other) {
      return other.where.file == fault->where.file && other.where.offset == fault->where.offset;
    };
    if (fault && std::ranges::none_of(faults, is_at_same_place)) {
      faults.push_back(*fault);
    }
  }
  return faults;
}

}  // namespace cardtree::text
