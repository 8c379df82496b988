#include "core/translate/notes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/find.hpp"
#include "core/text/grammar.hpp"
#include "core/text/messages.hpp"

namespace cardtree::translate {
namespace {

using Note = std::pair<std::string_view, std::string_view>;

/// By how a key starts. The first that fits is taken.
constexpr std::array<Note, 33> kPurposes{{
    {"language.name", "Not the word for English: the name of your language, in that language."},
    {"language.direction", "Write ltr if your language runs from left to right, or else rtl."},
    {"language.genders", "Your language's genders, such as: m f n. Or write none."},
    {"language.cases", "The other forms that your nouns can have, such as: gen acc. Or none."},
    {"sentence.space", "What stands between two sentences. For nothing, write [text]."},
    {"sentence.next", "Makes a clause into a sentence that follows another."},
    {"sentence", "Makes a clause into a sentence."},
    {"count", "Joins a number to the noun that it counts."},
    {"unknown", "Stands for a number that is not known yet."},
    {"form.", "Makes this form of a noun that does not give its own."},
    {"join.", "Joins two items of a list. A key with .more joins those before the last."},
    {"do", "An effect, as a clause with no capital and no full stop."},
    {"when", "An event that a rule waits for, as a clause."},
    {"quantity", "What a modifier changes, as a noun. Each [form] is the whole clause."},
    {"value ", "A noun. Its [forms] serve other places in a sentence."},
    {"amount ", "An amount that is no plain number. {one} and {many} are what it counts."},
    {"if ", "A condition, as a clause."},
    {"which ", "Narrows a list, as in: all enemies with Weak."},
    {"property.", "A property or a variable, as a noun within a sentence."},
    {"flow.", "Wraps effects in a condition, a loop or a choice."},
    {"rule.", "Puts a trigger, a replacement or a modifier together."},
    {"modifier.", "A change to a number, as a clause."},
    {"card.", "A term of playing a card, as a clause."},
    {"keyword.", "A keyword in a text. With the line [first] it goes before the rest."},
    {"log", "A line of the combat log."},
    {"prompt.for", "What a choice is for, as part of its prompt."},
    {"prompt", "Asks the player to choose, or is part of that."},
    {"in", "Tells of what an enemy is about to do."},
    {"ui.button.", "A button. Keep it short."},
    {"ui.tip.", "A tooltip. A letter in brackets is a key."},
    {"ui.keys.", "What a key does, in the list of keys."},
    {"ui.", "Words of the window. The context names their screen."},
    {"", "Words of generated text."},
}};

/// A value for each placeholder that stands for no number.
constexpr std::array<Note, 15> kSampleWords{{
    {" A to other receiver target from ", "the target"},
    {" you ", "you"},
    {" B value what variable P param ", "Block"},
    {" L list ", "the enemies"},
    {" C D if ", "you have Block"},
    {" F G ", "with Weak"},
    {" S status ", "Weak"},
    {" K keyword ", "Retain"},
    {" T E action ", "Attack"},
    {" Z zone ", "hand"},
    {" I R W card card_def subject move name label room it a ", "Spark"},
    {" source unit unit_def hero b ", "Rook"},
    {" effects effect else rule options ", "draw 1 card"},
    {" event when ", "you attack"},
    {" one many noun ", "damage"},
}};

}  // namespace

std::string_view purpose_of_entry(std::string_view key) {
  return std::ranges::find_if(kPurposes,
                              [&](const Note& each) { return key.starts_with(each.first); })
      ->second;
}

std::string filled_example(const text::StringTable& english, std::string_view source) {
  const Result<text::Template> pieces = text::parse_template(text::wording_of(source, {})["text"]);
  if (!pieces) {
    return std::string{source};
  }
  const text::Lookup lookup = [&](const text::Piece& piece) {
    const std::string name = piece.text.substr(0, piece.text.find('.'));
    const auto* sample = find_first(kSampleWords, [&](const Note& each) {
      return each.first.find(' ' + name + ' ') != std::string_view::npos;
    });
    text::Phrase value = text::number_phrase(2);
    if (sample != nullptr) {
      value = {text::plain(std::string{sample->second}), name == "you"};
    }
    if (name == "you") {
      value.forms["of"] = text::plain("your");
    } else if (name == "L" || name == "list") {
      value.forms = {{"one", text::plain("enemy")},
                     {"many", text::plain("enemies")},
                     {"kind", text::plain("enemy")}};
    }
    return english.argument(piece, {{name, value}}).value_or(text::number_phrase(2));
  };
  return to_string(text::fill(*pieces, lookup).text);
}

}  // namespace cardtree::translate
