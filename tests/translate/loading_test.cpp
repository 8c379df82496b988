#include "app/net/protocol/packs.hpp"
#include "core/base/encoding.hpp"
#include "core/content/translation_file.hpp"
#include "tests/translate/forge.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

std::string po_warnings(const Forge& forge) {
  const Diagnostics faults = check_texts(forge.content());
  EXPECT_FALSE(has_errors(faults));
  return to_string(faults);
}

TEST(PoLoading, AFileAddsItsLanguage) {
  const Forge forge;
  const Content content = forge.content();
  EXPECT_THAT(languages(content), ElementsAre("en", "ja", "ko", "ru"));
  EXPECT_EQ(Writer(content, "ru").ui("language.name"), "Русский");
  EXPECT_EQ(forge.card("stoke"), "Раздуйте огонь: 21 карта.");
  EXPECT_EQ(Writer(content, "ru").intent(*content.find(Section::enemies, "rat"), "nip").name,
            "Укус");
  EXPECT_EQ(po_warnings(forge), "");
}

TEST(PoLoading, PromptsAndLabelsAreTranslatedOverTheNetworkToo) {
  const Content content = Forge{}.content();
  Battle battle = open_cellar(content).battle;
  must(battle.apply(must(parse_commands("play fork")).front()));
  const Writer writer{content, "ru"};
  EXPECT_EQ(writer.prompt(*battle.choice()), "Куда?");
  EXPECT_EQ(to_string(writer.describe(battle.choice()->options[0])), "Налево");
  const Choice::Option as_a_client_has_it{.label = "Right"};
  EXPECT_EQ(to_string(writer.describe(as_a_client_has_it)), "Направо");
  EXPECT_EQ(to_string(Writer(content, "ko").describe(as_a_client_has_it)), "오른쪽");
}

TEST(PoLoading, TheSameEnglishMayHaveATranslationForEachPlace) {
  const Forge forge;
  forge.write("rooms.json", R"({"rooms": {"hall": {"effects": [{"choose_one": [
    {"label": "Right", "effects": []}]}]}}})");
  forge.write("ru.po",
              forge.read("ru.po") +
                  "msgctxt \"label rooms forge:hall\"\nmsgid \"Right\"\nmsgstr \"Верно\"\n");
  const Content content = forge.content();
  const auto label = [&](Section section, const char* id) {
    const Json& choice = content.find(section, id)->body["effects"].items().front();
    return Writer(content, "ru").phrase(choice["choose_one"].items().back()["label"]);
  };
  EXPECT_EQ(label(Section::rooms, "hall"), "Верно");
  EXPECT_EQ(label(Section::cards, "fork"), "Направо");
}

TEST(PoLoading, ChangesNoDigestHashOrReplay) {
  const Forge forge;
  const Content with = forge.content();
  std::filesystem::remove(forge.folder() / "ru.po");
  const Content without = forge.content();
  EXPECT_EQ(net::digest_packs(with), net::digest_packs(without));
  EXPECT_EQ(open_cellar(with).battle.hash(), open_cellar(without).battle.hash());
  EXPECT_EQ(with.excerpt(with.all(Section::cards)), without.excerpt(without.all(Section::cards)));
}

TEST(PoLoading, TakesAFileAsEditorsSaveIt) {
  const Forge forge;
  const std::string clean = forge.read("ru.po");
  std::string windows;
  for (const char c : clean) {
    windows += c == '\n' ? "\r\n" : std::string{c};
  }
  const std::string wrapped =
      run_process({"msgcat", "--width=20", (forge.folder() / "ru.po").string()}).out;
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + windows, encoded_like(std::string_view{"\xFF\xFEx\0", 4}, windows),
        wrapped, swapped(clean, "UTF-8", "CHARSET"),
        swapped(clean, "Language: ru", "Language: ")}) {
    forge.write("ru.po", bytes);
    EXPECT_EQ(forge.card("torch"), "Наложите 5 Ожогов.");
    EXPECT_EQ(po_warnings(forge), "");
  }
}

TEST(PoLoading, ARegionAddsToItsLanguage) {
  EXPECT_EQ(standard_code("pt-br"), "pt_BR");
  EXPECT_EQ(standard_code("zh_hant_TW.UTF-8"), "zh_Hant_TW");
  EXPECT_EQ(standard_code("messages"), "");
  const Forge forge;
  forge.write("ru-by.po",
              "msgctxt \"do draw: to == you\"\nmsgid \"draw {amount*card|cards}\"\n"
              "msgstr \"берите {amount*карту|карты|карт}\"\n");
  EXPECT_EQ(forge.card("spark", "ru_BY"), "Берите 2 карты.");
  EXPECT_EQ(forge.card("torch", "ru-BY"), "Наложите 5 Ожогов.");
  EXPECT_EQ(forge.card("spark", "ru"), "Возьмите 2 карты.");
  EXPECT_EQ(Writer(forge.content(), "ru_BY").ui("language.name"), "Русский (BY)");
}

TEST(PoLoading, AFaultIsReportedWithItsPlaceAndCostsOnlyItsMessage) {
  struct Slip {
    std::string_view written;
    std::string_view warning;
  };
  for (const Slip& slip : std::initializer_list<Slip>{
           {"возьмите {amonut*карту}\"", "ru.po:24:19: warning: this text has no value 'amonut'"},
           {"возьмите карты\"", "ru.po:24:8: warning: this translation leaves out {amount}"},
           {"возьмите {amount*а|б|в|г}\"", "ru.po:24:19: warning: a plural takes 3 forms in 'ru'"},
           {"возьмите {amount.gen}\"", "ru.po:24:19: warning: a noun has no form 'gen'"},
           {"{amount~а|б}\"", "ru.po:24:10: warning: this has 2 forms, and 'ru' has 3 genders"},
           {"возьмите {amount\"", "ru.po:24:18: warning: this '{' is never closed"},
           {"возьмите {amount}", "ru.po:24:8: warning: this string is never closed"},
           {"\xE2\xEE {amount}\"", "ru.po:24:8: warning: this message is not UTF-8"}}) {
    const Forge forge;
    forge.edit("ru.po", "возьмите {amount*карту|карты|карт}\"", slip.written);
    EXPECT_THAT(po_warnings(forge), testing::HasSubstr(std::string{slip.warning}));
    EXPECT_EQ(forge.card("spark"), "Draw 2 cards.");
    EXPECT_EQ(forge.card("torch"), "Наложите 5 Ожогов.");
  }
}

TEST(PoLoading, ACardsTextWithAWrongValueIsReportedAndGeneratedInstead) {
  const Forge forge;
  forge.edit("ru.po", "{draw*карта", "{drwa*карта");
  const Finished shown =
      run_cardtree({"text", "stoke", "--pack", forge.folder().string(), "--lang", "ru"});
  EXPECT_EQ(shown.status, 0);
  EXPECT_THAT(shown.err, testing::HasSubstr("warning: this text has no value 'drwa'"));
  EXPECT_THAT(shown.out, testing::HasSubstr("Возьмите 21 карту."));
}

TEST(PoLoading, ATranslationOfOlderEnglishIsNotShown) {
  const Forge forge;
  forge.edit("pack.json", "Stoke it for", "Lose all hope, and draw");
  EXPECT_EQ(forge.card("stoke"), "Lose all hope, and draw 21 cards.");
  EXPECT_THAT(po_warnings(forge), testing::HasSubstr("has changed or gone"));
}

TEST(PoLoading, AnOddSpaceOrAnEmptyFileIsNamed) {
  const Forge forge;
  forge.edit("ru.po", "msgid \"Nip", "msgid\xC2\xA0\"Nip");
  EXPECT_THAT(po_warnings(forge), testing::HasSubstr("a non-breaking space"));
  forge.write("ru.po", "");
  EXPECT_THAT(po_warnings(forge), testing::HasSubstr("this file has no messages"));
}

TEST(PoLoading, AnotherEncodingIsNamed) {
  const Forge forge;
  forge.write("ru.po",
              run_process({"msgconv", "-t", "CP1251", (forge.folder() / "ru.po").string()}).out);
  EXPECT_THAT(po_warnings(forge), testing::HasSubstr("this file is in the encoding 'cp1251'"));
  EXPECT_EQ(forge.card("spark"), "Draw 2 cards.");
}

}  // namespace
}  // namespace cardtree::test
