#include <thread>

#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

/// Good arguments for every function.
struct Handles {
  Owned<cardtree_loader> loader = loader_of();
  HostBattle battle = HostBattle::start(sample_content(), "sample");
  HostAnimator animator = battle.animator();
  Owned<cardtree_bot> bot = made<cardtree_bot>(cardtree_bot_new, "random", nullptr, 0);
  Owned<const char> text = made<const char>(cardtree_battle_legal, battle.get(), 0);
};

/// Calls a function with each of its pointers spoilt in turn. It must refuse, but for a NULL at a
/// place in `may_be_null`.
template <typename... Parameters>
void expect_each_pointer_checked(const char* name, std::vector<std::size_t> may_be_null,
                                 cardtree_status (*function)(Parameters...),
                                 std::type_identity_t<Parameters>... good) {
  static const Handles others;
  const auto spoil = [&]<std::size_t Place>(std::integral_constant<std::size_t, Place>) {
    using Parameter = std::tuple_element_t<Place, std::tuple<Parameters...>>;
    const auto expect_misuse = [&](Parameter bad, const char* words) {
      std::tuple<Parameters...> arguments{good...};
      std::get<Place>(arguments) = bad;
      EXPECT_THAT(std::apply(function, arguments), fails_with(CARDTREE_MISUSE, words))
          << name << Place;
      EXPECT_THAT(cardtree_error(), testing::StartsWith(name));
    };
    if constexpr (std::is_pointer_v<Parameter>) {
      if (std::ranges::count(may_be_null, Place) == 0) {
        expect_misuse(nullptr, "NULL");
      }
      if constexpr (std::is_same_v<Parameter, const char*>) {
        for (const char* bytes : {"ab\xFF", "ab\xC0\x80", "ab\xED\xA0\x80", "ab\xEA\xB0"}) {
          expect_misuse(bytes, "is not UTF-8, at byte 2");
        }
      } else if constexpr (std::is_class_v<std::remove_pointer_t<Parameter>>) {
        auto loader = loader_of();
        void* freed = loader.get();
        loader.reset();
        int on_the_stack = 0;
        expect_misuse(static_cast<Parameter>(freed), "freed or unknown");
        expect_misuse(reinterpret_cast<Parameter>(&on_the_stack), "freed or unknown");
        expect_misuse(reinterpret_cast<Parameter>(const_cast<char*>(others.text.get())),
                      "was given a string");
        const bool is_bot = std::is_same_v<Parameter, cardtree_bot*>;
        void* wrong = is_bot ? static_cast<void*>(others.battle.get()) : others.bot.get();
        expect_misuse(static_cast<Parameter>(wrong),
                      is_bot ? "was given a battle" : "was given a bot");
      }
    }
  };
  [&]<std::size_t... Places>(std::index_sequence<Places...>) {
    (spoil(std::integral_constant<std::size_t, Places>{}), ...);
  }(std::index_sequence_for<Parameters...>{});
}

#define EXPECT_CHECKED(function, may_be_null, ...) \
  expect_each_pointer_checked(#function, may_be_null, function, __VA_ARGS__)

TEST(CMisuse, EachFunctionChecksEachPointer) {
  const Handles good;
  cardtree_content* content = sample_content();
  cardtree_loader* loader = good.loader.get();
  cardtree_battle* battle = good.battle.get();
  cardtree_animator* animator = good.animator.handle.get();
  const std::string before = good.battle.hash();
  const std::string save = good.battle.save();
  const cardtree_action action = [](void*, cardtree_call*, const char*, const char*, const int32_t*,
                                    int32_t*) {};
  const std::vector<std::size_t> user_and_release{3, 4};

  cardtree_loader* new_loader = nullptr;
  cardtree_content* new_content = nullptr;
  cardtree_battle* new_battle = nullptr;
  cardtree_bot* new_bot = nullptr;
  cardtree_animator* new_animator = nullptr;
  const cardtree_tick* tick = nullptr;
  const cardtree_draw_list* list = nullptr;
  const cardtree_texture* texture = nullptr;
  const char* text = nullptr;
  int32_t number = 0;
  EXPECT_CHECKED(cardtree_loader_new, {0}, "data", &new_loader);
  EXPECT_CHECKED(cardtree_loader_add_folder, {}, loader, "frost");
  EXPECT_CHECKED(cardtree_loader_add_file, {}, loader, "frost/pack.json", "{}", 2);
  EXPECT_CHECKED(cardtree_loader_add_action, user_and_release, loader, R"({"id": "a"})", action,
                 nullptr, nullptr);
  EXPECT_CHECKED(cardtree_content_load, {}, loader, &new_content);
  EXPECT_CHECKED(cardtree_content_info, {}, content, &text);
  EXPECT_CHECKED(cardtree_content_describe, {3}, content, "cards", "slash", "en", &text);
  EXPECT_CHECKED(cardtree_content_art, {}, content, "cards", "slash", &number);
  EXPECT_CHECKED(cardtree_content_texture, {}, content, 1, &texture);
  EXPECT_CHECKED(cardtree_battle_start, {2}, content, "sample", "{}", 0, &new_battle);
  EXPECT_CHECKED(cardtree_battle_load, {}, content, save.c_str(), 0, &new_battle);
  EXPECT_CHECKED(cardtree_battle_save, {}, battle, &text);
  EXPECT_CHECKED(cardtree_battle_copy, {}, battle, &new_battle);
  EXPECT_CHECKED(cardtree_battle_state, {}, battle, 0, &text);
  EXPECT_CHECKED(cardtree_battle_legal, {}, battle, 0, &text);
  EXPECT_CHECKED(cardtree_battle_apply, {3}, battle, 0, "end", &text);
  EXPECT_CHECKED(cardtree_battle_preview, {3}, battle, 0, "play slash#7", "en", &text);
  EXPECT_CHECKED(cardtree_battle_captions, {2}, battle, 0, "en", &text);
  EXPECT_CHECKED(cardtree_bot_new, {1}, "random", "{}", 0, &new_bot);
  EXPECT_CHECKED(cardtree_bot_decide, {}, good.bot.get(), battle, 0, &text);
  EXPECT_CHECKED(cardtree_animator_new, {}, battle, 0, &new_animator);
  EXPECT_CHECKED(cardtree_animator_advance, {}, animator, 16, &tick);
  EXPECT_CHECKED(cardtree_animator_seek, {}, animator, 0);
  EXPECT_CHECKED(cardtree_animator_shown, {}, animator, &text);
  EXPECT_CHECKED(cardtree_animator_tree, {2}, animator, 0, "en", &text);
  EXPECT_CHECKED(cardtree_animator_draw, {1}, animator, "en", 0, &list);
  EXPECT_EQ(good.battle.hash(), before);
  EXPECT_EQ(good.animator.advance(0)->now_ms, 0);
}

TEST(CMisuse, NumbersOutOfRangeAreRefused) {
  const Handles good;
  cardtree_battle* battle = good.battle.get();
  cardtree_animator* animator = good.animator.handle.get();
  const auto no_viewer = fails_with(CARDTREE_MISUSE, "there is no viewer");
  for (const int32_t bad : {1, -3, INT32_MAX, INT32_MIN}) {
    EXPECT_THAT(status_of<const char>(cardtree_battle_state, battle, bad), no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_battle_legal, battle, bad), no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_battle_apply, battle, bad, "end"), no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_battle_preview, battle, bad, "end", "en"),
                no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_battle_captions, battle, bad, "en"), no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_bot_decide, good.bot.get(), battle, bad), no_viewer);
    EXPECT_THAT(status_of<cardtree_animator>(cardtree_animator_new, battle, bad), no_viewer);
    EXPECT_THAT(status_of<const char>(cardtree_animator_tree, animator, bad, "en"),
                fails_with(CARDTREE_MISUSE, "no tree"));
  }
  for (const int32_t bad : {0, -1, INT32_MAX}) {
    EXPECT_THAT(status_of<const cardtree_texture>(cardtree_content_texture, sample_content(), bad),
                fails_with(CARDTREE_MISUSE, "no texture"));
  }
  EXPECT_THAT(status_of<const cardtree_tick>(cardtree_animator_advance, animator, -1),
              fails_with(CARDTREE_MISUSE, "below 0"));
  EXPECT_THAT(cardtree_animator_seek(animator, -1), fails_with(CARDTREE_MISUSE, "below 0"));
  EXPECT_THAT(status_of<const cardtree_draw_list>(cardtree_animator_draw, animator, "en", 4),
              fails_with(CARDTREE_MISUSE, "'flags'"));
}

TEST(CMisuse, FreeingTwiceOrWhatWasNeverGivenIsRefused) {
  const Handles good;
  const void* handle = good.battle.copy().get();
  const void* tick = good.animator.advance(0).tick.get();
  for (const void* bad : {handle, tick, static_cast<const void*>(cardtree_version()),
                          static_cast<const void*>(good.text.get() + 1)}) {
    EXPECT_THAT(cardtree_free(bad), fails_with(CARDTREE_MISUSE, "freed already"));
  }
  EXPECT_EQ(cardtree_free(nullptr), CARDTREE_OK);
}

TEST(CErrors, EachThreadKeepsItsOwnUntilItsNextFailure) {
  const Handles good;
  ASSERT_EQ(good.battle.attempt("춤"), CARDTREE_BAD_INPUT);
  std::jthread{[&] {
    EXPECT_STREQ(cardtree_error(), "");
    EXPECT_EQ(good.battle.attempt("go"), CARDTREE_REFUSED);
  }}.join();
  good.battle.apply("end");
  EXPECT_THAT(cardtree_error(), testing::HasSubstr("`춤`"));
}

TEST(CErrors, ALongMessageIsCutBetweenCharacters) {
  const Handles good;
  std::string dance;
  for (int count = 0; count < 9000; ++count) {
    dance += "춤";
  }
  for (const char* start : {"", "a", "aa"}) {
    ASSERT_EQ(good.battle.attempt(start + dance), CARDTREE_BAD_INPUT);
    EXPECT_THAT(cardtree_error(), testing::EndsWith("춤"));
    EXPECT_LT(std::string_view{cardtree_error()}.size(), 16384);
  }
}

TEST(CErrors, AnExceptionOfTheStandardLibraryBecomesAStatus) {
  EXPECT_THAT(cardtree_loader_add_file(loader_of().get(), "a/pack.json", "", PTRDIFF_MAX),
              fails_with(CARDTREE_FAILED, "cardtree_loader_add_file: "));
}

}  // namespace
}  // namespace cardtree::test
