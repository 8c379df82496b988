#include "tests/c_api/expected/expected_replay.hpp"

#include "cardtree/animator.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::test {

Result<Json> expected_replay(const std::filesystem::path& file, const Looks& looks) {
  const Result<Replay> replay = read_replay(file);
  const Result<Content> rules = replay ? stored_content(*replay) : replay.errors();
  const Result<Recording> recording = rules ? Recording::resume(*replay, *rules) : rules.errors();
  if (!recording) {
    return recording.errors();
  }
  auto [battle, before, opening] = recording->opening();
  Animator animator{looks, battle.encounter(), before};
  animator.push(opening);

  Json commands = Json::array();
  Json hashes = Json::array({battle.hash()});
  for (const Replay::Step& step : replay->steps) {
    if (step.command) {
      animator.push(*battle.apply(*step.command));
      commands.push(to_string(*step.command));
      hashes.push(battle.hash());
    }
  }
  Json markers = Json::array();
  for (const Marker& marker : animator.advance(animator.end())) {
    markers.push(Json::array(
        {static_cast<int>(marker.kind), marker.at, marker.tree, marker.node, marker.index}));
  }
  return Json::object({{"file", file.generic_string()},
                       {"commands", std::move(commands)},
                       {"hashes", std::move(hashes)},
                       {"markers", std::move(markers)}});
}

}  // namespace cardtree::test
