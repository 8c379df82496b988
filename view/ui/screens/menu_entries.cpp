#include "view/ui/screens/menu_entries.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>
#include <string_view>
#include <tuple>

#include "core/run/gauntlet.hpp"

namespace cardtree::gui {
namespace {

/// Leaves out unknown ids, which a reload in the workbench can bring.
std::vector<const Definition*> listed_in(const Content& content, const Json& ids, Section section) {
  std::vector<const Definition*> found;
  for (const Json& id : ids.items()) {
    found.push_back(content.find(section, id.text(), id.where()));
  }
  std::erase(found, nullptr);
  return found;
}

std::vector<const Definition*> battles_in_order(const Content& content) {
  std::vector<const Definition*> in_gauntlets;
  for (const Definition* gauntlet : content.all(Section::gauntlets)) {
    const auto own = listed_in(content, gauntlet->body["battles"], Section::battles);
    in_gauntlets.insert(in_gauntlets.end(), own.begin(), own.end());
  }
  std::vector<const Definition*> battles = content.all(Section::battles);
  std::ranges::sort(battles, {}, [&](const Definition* battle) {
    return std::tuple{
        battle->body["look"]["order"].real().value_or(std::numeric_limits<double>::max()),
        std::ranges::find(in_gauntlets, battle) - in_gauntlets.begin(),
        std::string_view{battle->full_id}};
  });
  return battles;
}

}  // namespace

Json run_overrides(const Content& content, const Definition& run, const Definition* hero,
                   int difficulty) {
  Json overrides = Json::object({{"difficulty", difficulty}});
  if (hero != nullptr && hero != only_hero_of(content, run)) {
    overrides.set("heroes", Json::array({hero->full_id}));
  }
  return overrides;
}

std::vector<const Definition*> heroes_for(const Content& content, const Definition& entry) {
  if (entry.section == Section::gauntlets) {
    return listed_in(content, entry.body["heroes"], Section::heroes);
  }
  const Definition* own = only_hero_of(content, entry);
  if (entry.section == Section::runs) {
    auto options = listed_in(content, entry.body["hero_options"], Section::heroes);
    std::erase(options, own);
    options.insert(options.begin(), own);
    return options;
  }
  std::vector<const Definition*> heroes =
      own != nullptr ? content.all(Section::heroes) : std::vector<const Definition*>{};
  // Another pack's hero was not written for this game's board or turns.
  const bool has_own_rules = !entry.body["board"].is_null() || !entry.body["turns"].is_null();
  std::erase_if(heroes, [&](const Definition* hero) {
    return hero != own &&
           (hero->body["deck"].is_null() || (has_own_rules && hero->pack != own->pack));
  });
  return heroes;
}

std::vector<const Definition*> codex_entries(const Content& content, const view::MenuStyle& menu,
                                             Section section) {
  std::vector<const Pack*> packs = content.packs();
  const std::vector<const Definition*> listed = menu_entries(content, menu);
  const auto first_played = std::ranges::find_if(packs, [&](const Pack* pack) {
    return std::ranges::count(listed, pack, &Definition::pack) > 0;
  });
  // A library has nothing to play, and its cards are the game's.
  const auto is_other_game = [&](const Definition* entry) {
    return std::ranges::find(packs, entry->pack) < first_played &&
           std::ranges::count(content.all(Section::battles), entry->pack, &Definition::pack) > 0;
  };
  std::vector<const Definition*> entries = content.all(section);
  if (!listed.empty()) {
    std::erase_if(entries, is_other_game);
  }
  return entries;
}

Result<Encounter> opening_encounter(const Content& content, const Definition& entry,
                                    const Definition* hero) {
  if (entry.section == Section::runs) {
    return Encounter::link(content, entry.full_id, run_overrides(content, entry, hero, 0));
  }
  if (entry.section != Section::gauntlets) {
    return link_with_hero(content, entry, hero);
  }
  const Result<GauntletRun> run = GauntletRun::start(content, entry, hero, 0);
  return run ? run->first_encounter() : run.errors();
}

std::vector<const Definition*> menu_entries(const Content& content, const view::MenuStyle& menu) {
  std::vector<const Definition*> entries;
  std::set<const Definition*> listed{nullptr};
  for (const auto& [section, one] : menu.entries) {
    std::vector<const Definition*> some = content.all(section);
    if (one != nullptr) {
      some = {content.find(section, one->full_id)};
    } else if (section == Section::battles) {
      some = battles_in_order(content);
    }
    std::ranges::copy_if(some, std::back_inserter(entries),
                         [&](const Definition* each) { return listed.insert(each).second; });
  }
  return entries;
}

}  // namespace cardtree::gui
