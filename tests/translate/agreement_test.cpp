#include <fmt/core.h>

#include "core/text/grammar.hpp"
#include "core/text/plural_rule.hpp"
#include "tests/translate/forge.hpp"

namespace cardtree::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// The text of a card that draws each of these amounts, in a pack with these `texts`.
std::vector<std::string> draw_texts(std::string_view texts, std::string_view language,
                                    const std::vector<std::string>& amounts) {
  std::string cards;
  for (std::size_t place = 0; place < amounts.size(); ++place) {
    cards += fmt::format(R"("c{}": {{"effects": [{{"draw": "{}"}}]}},)", place, amounts[place]);
  }
  const ScratchFolder folder;
  folder.write(
      "pack.json",
      fmt::format(R"({{"pack": {{"id": "t", "format": 1}}, "cards": {{{}}}, "texts": {}}})", cards,
                  texts));
  const Content content = load_folder(folder.path());
  EXPECT_EQ(to_string(check_texts(content)), "");
  const Writer writer{content, language};
  std::vector<std::string> said;
  for (const Definition* card : content.all(Section::cards)) {
    said.push_back(to_string(writer.describe(*card)));
  }
  return said;
}

std::vector<std::string> russian_log(const Content& content, std::string_view command) {
  Battle battle = open_cellar(content).battle;
  const ActionTree tree = must(battle.apply(must(parse_commands(command)).front()));
  const Writer writer{content, "ru"};
  std::vector<std::string> lines;
  lines.reserve(tree.nodes.size());
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    lines.push_back(to_string(writer.log_line(tree, node, battle.snapshot())));
  }
  return lines;
}

TEST(Plurals, RussianHasThreeFormsWithNoRuleWritten) {
  EXPECT_THAT(draw_texts(R"({"language.name": {"ru": "Русский"},
      "amount N * L.count": {"ru": "{N*{noun}} за {L.one.acc}"},
      "language.cases": {"ru": "acc"},
      "value enemies": {"ru": {"text": "все враги", "one": "враг", "one.acc": "врага"}},
      "do draw: to == you": {"ru": "возьмите {amount*карту|карты|карт}"}})",
                         "ru", {"1", "2", "5", "11", "21", "3 * enemies.count"}),
              ElementsAre("Возьмите 1 карту.", "Возьмите 2 карты.", "Возьмите 5 карт.",
                          "Возьмите 11 карт.", "Возьмите 21 карту.", "Возьмите 3 карты за врага."));
}

TEST(Plurals, ArabicHasSixAndLeavesOutTheNumberForOneAndTwo) {
  EXPECT_THAT(draw_texts(R"({"language.name": {"ar": "العربية"},
      "count": {"ar": "{n|{n} |||{n} |{n} |{n} }{noun}"},
      "do draw: to == you": {"ar": "اسحب {amount*بطاقة|بطاقة واحدة|بطاقتين|بطاقات|بطاقةً|بطاقة}"}})",
                         "ar", {"1", "2", "3", "11", "100"}),
              ElementsAre("اسحب بطاقة واحدة.", "اسحب بطاقتين.", "اسحب 3 بطاقات.", "اسحب 11 بطاقةً.",
                          "اسحب 100 بطاقة."));
}

TEST(Plurals, ALanguageMayDeclareItsOwnRule) {
  EXPECT_THAT(draw_texts(R"({"language.name": {"fr": "Français"},
      "language.plurals": {"fr": "nplurals=2; plural=n > 1;"},
      "do draw: to == you": {"fr": "piochez {amount*carte|cartes}{amount?| en tout}"}})",
                         "fr", {"0", "1", "2"}),
              ElementsAre("Piochez 0 carte en tout.", "Piochez 1 carte.", "Piochez 2 cartes."));
}

TEST(Plurals, ARuleThatIsMalformedOrPicksNoFormIsRefused) {
  for (const char* rule : {"", "nplurals=2; plural=n;", "nplurals=0; plural=0;",
                           "nplurals=2; plural=(n > 1;", "nplurals=2; plural=n ? 1;"}) {
    EXPECT_FALSE(text::PluralRule::parse(rule)) << rule;
  }
  const auto polish = text::PluralRule::parse(text::usual_plural_rule("pl_PL")).value();
  EXPECT_EQ(polish.form_of(22), 1U);
  EXPECT_EQ(polish.form_of(21), 2U);
}

TEST(Nouns, ANameBringsItsPluralFormsAndKeepsItsTooltip) {
  const Content content = Forge{}.content();
  const Text text = Writer{content, "ru"}.describe(*content.find(Section::cards, "torch"));
  EXPECT_EQ(to_string(text), "Наложите 5 Ожогов.");
  EXPECT_THAT(
      text, Contains(Span{Span::Kind::keyword, "Ожогов", content.find(Section::statuses, "burn")}));
}

TEST(Nouns, AVerbAgreesWithItsSubjectAndAnObjectTakesItsCase) {
  const Content content = Forge{}.content();
  EXPECT_THAT(russian_log(content, "play spark"), Contains("Кузнечиха сыграла Искру."));
  EXPECT_THAT(russian_log(content, "play torch 0"), Contains("Кузнечиха сыграла Факел."));
  EXPECT_THAT(russian_log(content, "play toss"), Contains("Искра сброшена."));
}

TEST(Nouns, TheWindowsStringsHaveGrammarToo) {
  const Writer writer{Forge{}.content(), "ru"};
  EXPECT_EQ(writer.ui("ui.hint.play", {{"card", "Искра+"}}), "Совет: сыграйте Искру+.");
  EXPECT_EQ(writer.ui("ui.result.won_in", {{"n", "23"}}), "Победа за 23 хода");
}

TEST(Nouns, AnArabicVerbAgreesInGender) {
  const Forge forge;
  forge.write("ar.json", R"({"texts": {"language.name": {"ar": "العربية"},
    "language.genders": {"ar": "m f"},
    "name cards forge:spark": {"ar": {"text": "الشرارة", "gender": "f"}},
    "name cards forge:torch": {"ar": "المشعل"},
    "ui.refused.target": {"ar": "{card~فقد|فقدت} {card} {card~هدفه|هدفها}."}}})");
  const Writer writer{forge.content(), "ar"};
  EXPECT_EQ(writer.ui("ui.refused.target", {{"card", "الشرارة"}}), "فقدت الشرارة هدفها.");
  EXPECT_EQ(writer.ui("ui.refused.target", {{"card", "المشعل"}}), "فقد المشعل هدفه.");
  EXPECT_EQ(writer.ui("language.direction"), "rtl");
}

TEST(Mixing, ASentenceThatLacksAnyWordIsWhollyEnglish) {
  const Forge forge;
  forge.edit("ru.po", "msgctxt \"name statuses", "#, fuzzy\nmsgctxt \"name statuses");
  forge.edit("pack.json", R"("stacks": 5 })", R"("stacks": 5 }, { "draw": 1 })");
  EXPECT_EQ(forge.card("torch"), "Apply 5 Burn. Возьмите 1 карту.");
  EXPECT_EQ(forge.card("spark"), "Возьмите 2 карты.");
  const Content content = forge.content();
  EXPECT_THAT(russian_log(content, "play toss"), Contains("Smith plays Toss."));
  const Writer writer{content, "ru"};
  EXPECT_EQ(writer.ui("ui.hint.play", {{"card", "Toss"}}), "Hint: play Toss.");
  EXPECT_EQ(writer.ui("ui.refused.now", {{"card", "Искра"}}), "Spark cannot be played now.");
}

TEST(Japanese, AClauseConjugatesBeforeItsRemark) {
  const auto said = [](const char* clause, const char* ending) {
    return to_string(text::inflect(text::plain(clause), ending));
  };
  EXPECT_EQ(said("カードを引く", "し"), "カードを引き");
  EXPECT_EQ(said("ダメージを与える", "し"), "ダメージを与え");
  EXPECT_EQ(said("2倍にする（+5）", "し"), "2倍にし（+5）");
  EXPECT_EQ(said("3以上である", "なら"), "3以上なら");
}

}  // namespace
}  // namespace cardtree::test
