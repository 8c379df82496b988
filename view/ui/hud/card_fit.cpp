#include "view/ui/hud/card_fit.hpp"

#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/content/patch_history.hpp"
#include "core/text/language.hpp"
#include "view/ui/hud/card_face.hpp"

namespace cardtree::gui {
namespace {

/// One paragraph of fewer bytes than this fits std's frame and fonts, whatever its letters are.
constexpr std::size_t kAlwaysFits = 60;

/// Loads the fonts only when a text is long enough to need measuring.
class FitChecker {
 public:
  explicit FitChecker(const view::FontLists& theme_fonts) : theme_fonts_(theme_fonts) {}

  bool is_cut_off(const Text& text, const view::CardFrame& frame, const std::string& language) {
    const std::string words = to_string(text);
    const view::CardPart& usual = view::standard_theme().frames.front().text;
    if (!frame.text.shown) {
      return false;
    }
    if (frame.text.at == usual.at && frame.text.label.size == usual.label.size &&
        theme_fonts_.body.empty() && theme_fonts_.title.empty() && words.size() < kAlwaysFits &&
        words.find('\n') == std::string::npos) {
      return false;
    }
    if (!fonts_) {
      fonts_ = Fonts::shipped();
      if (*fonts_) {
        (**fonts_)->use(theme_fonts_);
      }
    }
    if (!*fonts_) {
      return false;
    }
    (**fonts_)->set_language(language);
    return !card_lines(***fonts_, text, frame).whole;
  }

  std::optional<Diagnostic> check(const Content& content, const Definition& card,
                                  const view::CardFrame& frame,
                                  const std::vector<Writer>& writers) {
    for (const Writer& writer : writers) {
      for (const int level : {0, 1}) {
        if (is_cut_off(writer.describe(card, level), frame, writer.language())) {
          return Diagnostic{
              fmt::format("the text of '{}' is cut off on the card, in '{}'{}", card.id,
                          writer.language(), level > 0 ? ", once upgraded" : ""),
              last_change(content, card), "give it a shorter \"text\"", Severity::warning};
        }
      }
    }
    return std::nullopt;
  }

 private:
  const view::FontLists& theme_fonts_;
  std::optional<Result<std::unique_ptr<Fonts>>> fonts_;
};

}  // namespace

Diagnostics check_card_fit(const Content& content, const view::Theme& theme) {
  std::vector<Writer> writers;
  for (const std::string& language : text::checked_languages(content, *content.packs().back())) {
    writers.emplace_back(content, language);
  }
  FitChecker checker{theme.fonts};
  Diagnostics faults;
  for (const Section section : {Section::cards, Section::relics, Section::potions}) {
    for (const Definition* card : content.all(section)) {
      if (const std::optional<Diagnostic> fault =
              checker.check(content, *card, theme.frame(*card, nullptr), writers)) {
        faults.push_back(*fault);
      }
    }
  }
  return faults;
}

}  // namespace cardtree::gui
