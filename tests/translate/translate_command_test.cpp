#include "core/content/po_file.hpp"
#include "core/translate/phrases.hpp"
#include "tests/translate/forge.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;
using testing::Not;

void expect_gettext_accepts(const std::filesystem::path& file) {
  const ScratchFolder out;
  const Finished checked =
      run_process({"msgfmt", "--check", "-o", (out.path() / "x.mo").string(), file.string()});
  EXPECT_EQ(checked.status, 0) << checked.err;
}

TEST(TranslateCommand, WritesJustWhatThePackCanShowWithExamples) {
  const Forge forge;
  const Finished made = forge.translate({"--lang", "pl"});
  EXPECT_THAT(made.out, HasSubstr("pl.po: 0 of "));
  const std::string po = forge.read("pl.po");
  EXPECT_THAT(po, HasSubstr("Plural-Forms: nplurals=3;"));
  EXPECT_THAT(po, HasSubstr("#. Example: Torch: Apply 5 Burn.\n#: std/texts_effects.json\n"
                            "msgctxt \"do apply\"\n"));
  for (const char* context :
       {"name pack forge", "prompt cards forge:fork", "label cards forge:fork",
        "ui.button.end_turn", "heroes.name battles forge:cellar", "name enemies forge:rat nip",
        "log discard"}) {
    EXPECT_THAT(po, HasSubstr("msgctxt \"" + std::string{context} + "\"\n"));
  }
  for (const char* unseen : {"do summon", "std:thorns", "ui.run.floor", "log gain_gold"}) {
    EXPECT_THAT(po, Not(HasSubstr(unseen)));
  }
  for (const PoMessage& message : parse_po(po, "pl.po").messages) {
    EXPECT_TRUE(message.is_header() || !message.notes.empty()) << message.context;
  }
  expect_gettext_accepts(forge.folder() / "pl.po");
}

TEST(TranslateCommand, LeavesOutWhatAnotherPackTranslates) {
  const Forge forge;
  EXPECT_THAT(forge.translate({"--lang", "ja"}).out, HasSubstr("more are in other files"));
  EXPECT_THAT(forge.read("ja.po"), Not(HasSubstr("ui.button")));
  EXPECT_THAT(forge.read("ja.po"), HasSubstr("name cards forge:spark"));
}

TEST(TranslateCommand, KeepsWorkAndMarksWhatWentStale) {
  const Forge forge;
  forge.edit("pack.json", R"("label": "Left")", R"("label": "Go \"left\"")");
  forge.edit("pack.json", R"("prompt": "Which way?", )", "");
  EXPECT_THAT(forge.translate().out, HasSubstr("1 fuzzy, 1 obsolete"));
  const std::string po = forge.read("ru.po");
  EXPECT_THAT(po, testing::StartsWith("# Карты кузницы.\n"));
  EXPECT_THAT(po, HasSubstr("# Повелительное наклонение.\n"));
  EXPECT_THAT(po, HasSubstr("#, fuzzy\n#| msgid \"Left\"\nmsgctxt \"label cards forge:fork\"\n"
                            "msgid \"Go \\\"left\\\"\"\nmsgstr \"Налево\"\n"));
  EXPECT_THAT(po, HasSubstr("#~ msgid \"Which way?\"\n#~ msgstr \"Куда?\"\n"));
  EXPECT_EQ(forge.card("torch"), "Наложите 5 Ожогов.");
  expect_gettext_accepts(forge.folder() / "ru.po");

  EXPECT_EQ(forge.translate().status, 0);
  EXPECT_EQ(forge.read("ru.po"), po);

  forge.edit("pack.json", R"("choose_one")", R"("prompt": "Which way?", "choose_one")");
  EXPECT_THAT(forge.translate().out, HasSubstr("1 fuzzy, 0 obsolete"));
  EXPECT_THAT(forge.read("ru.po"), HasSubstr("\nmsgstr \"Куда?\"\n"));
}

TEST(TranslateCommand, KeepsATranslatorsOwnEntry) {
  const Forge forge;
  forge.write("ru.po", forge.read("ru.po") + R"(
msgctxt "do draw: to == you and amount == 2"
msgid "do draw: to == you and amount == 2"
msgstr "возьмите пару карт"
)");
  EXPECT_THAT(forge.translate().out, HasSubstr("0 obsolete"));
  EXPECT_EQ(forge.card("spark"), "Возьмите пару карт.");
}

TEST(TranslateCommand, LeavesABrokenFileOrAnotherLanguagesAsItWas) {
  const Forge forge;
  const std::string file = (forge.folder() / "ru.po").string();
  const std::string clean = forge.read("ru.po");
  EXPECT_THAT(forge.translate({"--lang", "de", "--out", file}).err, HasSubstr("is for 'ru'"));
  EXPECT_EQ(forge.read("ru.po"), clean);

  const std::string broken = swapped(clean, "\"Куда?\"", "\"Куда?");
  forge.write("ru.po", broken);
  const Finished refused = forge.translate();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("this string is never closed"));
  EXPECT_EQ(forge.read("ru.po"), broken);
}

TEST(TranslateCommand, ACopyOutsideThePackHasItsWorkAndItsFaults) {
  const Forge forge;
  forge.edit("ru.po", "{amount*карту", "{amonut*карту");
  const ScratchFolder elsewhere;
  const std::filesystem::path copy = elsewhere.path() / "for_olga.po";
  EXPECT_THAT(forge.translate({"--lang", "ru", "--out", copy.string()}).err,
              testing::ContainsRegex("for_olga.po:.*has no value 'amonut'"));
  EXPECT_THAT(text_of(copy), HasSubstr("Налево"));
}

TEST(TranslateCommand, CheckNamesWhatIsLeftAndWritesNothing) {
  const Forge forge;
  const std::string before = forge.read("ru.po");
  const Finished checked = forge.translate({"--lang", "ru", "--check"});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("untranslated \"name cards forge:toss\" \"Toss\"\n"));
  EXPECT_EQ(forge.read("ru.po"), before);
}

TEST(TranslateCommand, TakesInTheWordsOfAThemeAndOfPopups) {
  const Forge forge;
  forge.write("theme.json", R"({"theme": {"title": {"en": "Iron Song"}}})");
  forge.write("pop.json", R"({"animations": {"pop": {"parts": [{"float": {"text": "Clang!"}}]}}})");
  EXPECT_EQ(forge.translate().status, 0);
  forge.edit("ru.po", "Iron Song\"\nmsgstr \"", "Iron Song\"\nmsgstr \"Песнь железа");
  forge.edit("ru.po", "Clang!\"\nmsgstr \"", "Clang!\"\nmsgstr \"Дзынь!");
  const Writer writer{forge.content(), "ru"};
  EXPECT_EQ(writer.phrase("Iron Song"), "Песнь железа");
  EXPECT_EQ(writer.phrase("Clang!"), "Дзынь!");
}

TEST(TranslateCommand, FindsAPhraseByItsSchemaAlone) {
  const Schema sign{"a sign", {{"motto", Form::phrase, "Its motto."}, {"file", Form::string}}};
  const Definition definition{.section = Section::sheets,
                              .full_id = "t:inn",
                              .body = Json::object({{"motto", "Welcome"}, {"file", "inn.png"}})};
  const auto found = translate::phrases_of(definition, {.sections = {{Section::sheets, &sign}}});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].key.context(), "motto sheets t:inn");
}

TEST(ShippedJapanese, HasEveryEntryOfStdAndTheSample) {
  for (const std::string pack : {"std", "sample"}) {
    const std::string folder = CARDTREE_DATA_DIR "/" + pack;
    const Finished checked = run_cardtree({"translate", folder, "--lang", "ja", "--check"});
    EXPECT_EQ(checked.status, 0) << checked.out << checked.err << "Run `cardtree translate data/"
                                 << pack << " --lang ja`, and fill these in.";
    expect_gettext_accepts(folder + "/ja.po");
  }
}

TEST(ShippedJapanese, LeavesNoEnglishWordInTheSamplesTexts) {
  const Content content = load_sample();
  const Writer writer{content, "ja"};
  std::string all;
  for (const Section section :
       {Section::cards, Section::relics, Section::potions, Section::statuses, Section::keywords,
        Section::heroes, Section::enemies}) {
    for (const Definition* definition : content.all(section)) {
      all += to_string(writer.describe(*definition)) + to_string(writer.describe(*definition, 1));
      for (const Json::Member& move : definition->body["moves"].members()) {
        all += to_string(writer.intent(*definition, move.key).text);
      }
    }
  }
  const std::size_t english = all.find_first_of("abcdefghijklmnopqrstuvwxyz{");
  EXPECT_EQ(all.substr(std::min(english, all.size()), 80), "");
  EXPECT_THAT(all, HasSubstr("6ダメージを与える。"));
}

}  // namespace
}  // namespace cardtree::test
