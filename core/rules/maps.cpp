#include <fmt/core.h>

#include "core/rules/effects.hpp"
#include "core/rules/runs.hpp"

namespace cardtree::rules {
namespace {

/// Rooms are placed floor by floor, which can lead into a corner. The map is then begun again.
constexpr int kMostTries = 50;

bool contains(const std::vector<Value>& values, Value value) {
  return std::ranges::find(values, value) != values.end();
}

/// Draws paths upwards through a grid, each step going straight on or one column aside, and then
/// gives each cell that a path has touched a room.
class MapGenerator {
 public:
  MapGenerator(Interpreter& interpreter, const MapDef& def, Map& map)
      : interpreter_(interpreter),
        def_(def),
        map_(map),
        dice_(interpreter.state.generators.shuffles),
        leader_(leader_of(interpreter.state)),
        shares_(interpreter.reserve(std::ssize(def.placements))) {
    Frame frame;
    interpreter.prepare(frame, 0);
    set_context(frame, leader_, kNoCard);
    Value place = 0;
    for (const Placement& each : def.placements) {
      // In thousandths, to fit a list's items. -1 marks a room whose condition fails.
      const Value share =
          is_on_offer(interpreter, each.room, leader_)
              ? std::clamp<Value>(evaluate(*each.share, frame) / 1000, 0, kMaxNumber)
              : -1;
      interpreter.item(shares_, place++) = static_cast<std::int32_t>(share);
    }
  }

  void generate() {
    Value stuck_on = 0;
    for (int tries = 0; tries < kMostTries; ++tries) {
      draw_paths();
      stuck_on = place_rooms();
      if (stuck_on == 0) {
        return;
      }
    }
    fail(def_.where,
         fmt::format("this map has no way through: no room may stand on floor {}", stuck_on),
         R"(give some room a "share" there, with no "if" or "not_after" that bars it)");
  }

 private:
  /// The placement that fills the floor, or null.
  const Placement* filler_of(Value floor) {
    for (Value place = 0; place < shares_.count; ++place) {
      const Placement& each = def_.placements[static_cast<std::size_t>(place)];
      if (interpreter_.item(shares_, place) >= 0 && contains(each.fills, floor)) {
        return &each;
      }
    }
    return nullptr;
  }

  /// While paths are drawn, an edge's ends are cells of the grid and not yet nodes.
  [[nodiscard]] std::int16_t cell(Value floor, Value column) const {
    return static_cast<std::int16_t>((floor - 1) * def_.width + column);
  }

  [[nodiscard]] bool crosses_a_path(Value floor, Value from, Value to) const {
    return from != to &&
           std::ranges::count(map_.edges, MapEdge{cell(floor - 1, to), cell(floor, from)}) > 0;
  }

  Value next_column(Value floor, Value column) {
    std::array<Value, 3> open{};
    unsigned count = 0;
    for (Value next = std::max<Value>(0, column - 1); next <= std::min(def_.width - 1, column + 1);
         ++next) {
      if (!crosses_a_path(floor, column, next)) {
        open.at(count++) = next;
      }
    }
    return open.at(dice_.below(count));
  }

  void draw_paths() {
    map_.edges.clear();
    const Value first_start = dice_.below(static_cast<unsigned>(def_.width));
    for (Value path = 0; path < def_.paths; ++path) {
      // The second path starts apart from the first, so that there is a choice from the outset.
      const auto others = static_cast<unsigned>(path == 1 ? def_.width - 1 : def_.width);
      Value column = path == 0 ? first_start : (first_start + 1 + dice_.below(others)) % def_.width;
      std::int16_t from = kBeforeMap;
      for (Value floor = 1; floor <= def_.floors; ++floor) {
        column = floor > 1 ? next_column(floor, column) : column;
        const Placement* filler = filler_of(floor);
        const std::int16_t to =
            cell(floor, filler != nullptr && filler->alone ? def_.width / 2 : column);
        map_.edges.push_back({std::exchange(from, to), to});
      }
    }
    std::ranges::sort(map_.edges);
    map_.edges.erase(std::ranges::unique(map_.edges).begin(), map_.edges.end());
    number_nodes();
  }

  void number_nodes() {
    const List nodes = interpreter_.reserve(def_.floors * def_.width);
    std::fill_n(&interpreter_.item(nodes, 0), nodes.count, 0);
    for (const MapEdge& edge : map_.edges) {
      interpreter_.item(nodes, edge.to) = 1;
    }
    map_.nodes.clear();
    for (Value each = 0; each < nodes.count; ++each) {
      if (std::exchange(interpreter_.item(nodes, each), static_cast<int>(map_.nodes.count())) !=
          0) {
        map_.nodes.push_back({static_cast<std::int16_t>(each / def_.width + 1),
                              static_cast<std::int16_t>(each % def_.width)});
      }
    }
    for (MapEdge& edge : map_.edges) {
      for (std::int16_t* end : {&edge.from, &edge.to}) {
        *end = static_cast<std::int16_t>(*end == kBeforeMap ? kBeforeMap
                                                            : interpreter_.item(nodes, *end));
      }
    }
  }

  /// Whether the room may stand at this node, given the rooms that its neighbours have so far.
  [[nodiscard]] bool fits(const Placement& placement, Value node) const {
    return std::ranges::none_of(map_.edges, [&](const MapEdge& edge) {
      if (edge.to == node && edge.from != kBeforeMap) {
        return contains(placement.not_after, map_.nodes[edge.from].room);
      }
      const auto later =
          edge.from == node
              ? std::ranges::find(def_.placements, map_.nodes[edge.to].room, &Placement::room)
              : def_.placements.end();
      return later != def_.placements.end() && contains(later->not_after, placement.room);
    });
  }

  /// 0, or the floor of a node at which no room may stand.
  Value place_rooms() {
    for (MapNode& node : map_.nodes) {
      const Placement* filler = filler_of(node.floor);
      node.room = static_cast<std::uint16_t>(filler != nullptr ? filler->room : 0);
    }
    const Placement* placements = def_.placements.data();
    for (Value index = 0; index < map_.nodes.count(); ++index) {
      MapNode& node = map_.nodes[index];
      if (node.room != 0) {
        continue;
      }
      const Value picked = pick_by_weight(interpreter_, dice_, shares_.count, [&](Value place) {
        const Placement& each = placements[place];
        const bool may = node.floor >= each.from && node.floor <= each.to && fits(each, index);
        return may ? interpreter_.item(shares_, place) : 0;
      });
      if (picked < 0) {
        return node.floor;
      }
      node.room = static_cast<std::uint16_t>(placements[picked].room);
    }
    return 0;
  }

  Interpreter& interpreter_;
  const MapDef& def_;
  Map& map_;
  Generator& dice_;
  Unit leader_;
  /// By placement.
  List shares_;
};

}  // namespace

void generate_map(Interpreter& interpreter, const MapDef& def, Map& map) {
  MapGenerator{interpreter, def, map}.generate();
}

}  // namespace cardtree::rules
