#include "tests/view/support/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cardtree::test {

std::filesystem::path example_pack(std::string_view name) {
  return std::filesystem::path(CARDTREE_SOURCE_DIR) / "tests" / "examples" / name;
}

Content load_pack(const ScratchFolder& folder, std::string_view sections) {
  folder.write("pack.json",
               fmt::format("{{\"pack\": {{\"id\": \"test\", \"format\": 1}},\n{}}}", sections));
  return load_folder(folder.path());
}

Content load_pack(std::string_view sections) { return load_pack(ScratchFolder{}, sections); }

Content load_paced_pack(std::string_view pace, std::string_view sections) {
  if (pace.empty()) {
    return load_pack(sections);
  }
  const ScratchFolder folder;
  folder.write(
      "pack.json",
      fmt::format(R"({{"pack": {{"id": "test", "format": 1, "pace": {}}}, {}}})", pace, sections));
  return load_folder(folder.path());
}

std::string duel_sections(std::string_view effects, std::string_view animation, int dummies) {
  std::string row;
  for (int place = 0; place < dummies; ++place) {
    row += R"("dummy",)";
  }
  return fmt::format(R"(
    "cards": {{"test": {{"target": "enemy", "effects": [{}], "animation": "test"}}}},
    "heroes": {{"knight": {{"hp": 40, "deck": {{"test": 5}}}}}},
    "enemies": {{"dummy": {{"hp": 30, "moves": {{"poke": {{"effects": [{{"attack": 2}}]}}}}}}}},
    "battles": {{"duel": {{"heroes": ["knight"], "enemies": [{}]}}}},
    "action_animations": {{"attack": "blow", "damage": "blow", "block": null}},
    "animations": {{"blow": {{"parts": [{{"name": "hit", "ms": 100}}]}}, "test": {}}},)",
                     effects, row, animation);
}

Viewer::Viewer(const Content& content, std::string_view battle_id, std::uint64_t seed)
    : opening(must(Battle::start(must(Encounter::link(content, battle_id)), seed))),
      animator(must(Looks::load(content)), opening.battle.encounter(), opening.before) {
  animator.push(opening.tree);
  animator.skip();
}

void Viewer::play(std::string_view commands) {
  for (const Command& command : must(parse_commands(commands))) {
    animator.push(must(battle.apply(command)));
  }
}

std::vector<NodeIndex> Viewer::nodes(std::string_view action) const {
  std::vector<NodeIndex> found;
  for (NodeIndex node = 0; node < tree().nodes.size(); ++node) {
    if (tree().nodes[node].action->id == action) {
      found.push_back(node);
    }
  }
  return found;
}

std::vector<std::string> Viewer::spans(std::string_view action) const {
  std::vector<std::string> found;
  for (const NodeIndex node : nodes(action)) {
    found.push_back(fmt::format("{}-{}", timeline().nodes[node].start, timeline().nodes[node].end));
  }
  return found;
}

std::vector<std::string> Viewer::parts(std::string_view action) const {
  std::vector<std::string> found;
  for (const Timeline::Part& part : timeline().parts_of(nodes(action).at(0))) {
    found.push_back(fmt::format("{} {}-{}", part.name, part.start, part.end));
  }
  return found;
}

view::DrawList Viewer::draw_at(Millis time, const view::StageOptions& options) {
  seek(time);
  return stage.draw(options);
}

view::ActorReport Viewer::actor_at(Millis time, UnitId unit) {
  seek(time);
  const auto reports = stage.actors();
  return reports.at(static_cast<std::size_t>(
      std::ranges::find(reports, unit, &view::ActorReport::unit) - reports.begin()));
}

PartViewer::PartViewer(const std::string& parts, std::string_view effects, const std::string& more)
    : Viewer(load_pack(duel_sections(effects, R"({"parts": [)" + parts + "]}") + more)) {
  play("play test 0");
}

std::vector<view::Sprite> sprites_named(const view::DrawList& list, std::string_view name) {
  std::vector<view::Sprite> found;
  std::ranges::copy_if(list.sprites, std::back_inserter(found),
                       [&](const auto& sprite) { return sprite.frame->name == name; });
  return found;
}

view::Sprite hero_sprite(const view::DrawList& list) {
  return *std::ranges::find_if(list.sprites, [](const auto& sprite) {
    return sprite.frame->name.starts_with("idle") && !sprite.flip;
  });
}

}  // namespace cardtree::test
