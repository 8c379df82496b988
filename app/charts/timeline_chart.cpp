#include "app/charts/timeline_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/output/text.hpp"

namespace cardtree::app {
namespace {

constexpr Millis kChartColumns = 32;

struct ChartRow {
  std::string label{};
  std::vector<std::string> notes{};
  bool is_shown = false;
};

std::string chart_bar(const Timeline& timeline, NodeIndex node) {
  const Millis length = std::max<Millis>(timeline.length(), 1);
  std::string bar(kChartColumns, ' ');
  const auto fill = [&](Millis start, Millis end, char with) {
    const Millis first = std::min(start * kChartColumns / length, kChartColumns - 1);
    const Millis last = std::max(first + 1, (end * kChartColumns + length / 2) / length);
    std::fill(bar.begin() + first, bar.begin() + last, with);
  };
  const Timeline::Node& times = timeline.nodes[node];
  fill(times.start, times.end, times.end > times.start ? '.' : '|');
  for (const Timeline::Part& part : timeline.parts_of(node)) {
    if (part.end > part.start) {
      fill(part.start, part.end, '=');
    }
  }
  return bar;
}

std::string parts_note(const Timeline& timeline, NodeIndex node) {
  std::string note;
  for (const Timeline::Part& part : timeline.parts_of(node)) {
    if (part.end > part.start) {
      note += fmt::format("{}{} {}–{}", note.empty() ? "" : ", ", part.name, part.start, part.end);
    }
  }
  return note;
}

std::vector<ChartRow> chart_rows(const ActionTree& tree, const Timeline& timeline,
                                 const Snapshot& after) {
  std::vector<ChartRow> rows(tree.nodes.size());
  std::vector<std::size_t> depths(tree.nodes.size());
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    const NodeIndex parent = tree.nodes[node].parent;
    depths[node] = parent == kNoNode ? 1 : depths[parent] + 1;
    rows[node].label = std::string(2 * depths[node], ' ') + node_label(tree, node);
    if (std::string note = parts_note(timeline, node); !note.empty()) {
      rows[node].notes.push_back(std::move(note));
    }
  }
  for (std::size_t place = 0; const Change& change : tree.changes) {
    rows[change.node].notes.push_back(
        fmt::format("{} at {}", change_text(change, after), timeline.shown_at[place++]));
  }
  for (std::size_t left = rows.size(); left > 0; --left) {
    ChartRow& row = rows[left - 1];
    const NodeIndex parent = tree.nodes[left - 1].parent;
    const Timeline::Node& times = timeline.nodes[left - 1];
    row.is_shown =
        row.is_shown || parent == kNoNode || !row.notes.empty() || times.end > times.start;
    if (row.is_shown && parent != kNoNode) {
      rows[parent].is_shown = true;
    }
  }
  return rows;
}

}  // namespace

std::string timeline_chart(const ActionTree& tree, const Timeline& timeline,
                           const Snapshot& after) {
  const std::vector<ChartRow> rows = chart_rows(tree, timeline, after);
  std::size_t label_width = 0;
  for (const ChartRow& row : rows) {
    label_width = std::max(label_width, row.is_shown ? row.label.size() : 0);
  }
  const std::size_t digits = std::to_string(timeline.length()).size();
  const std::string indent(label_width + 2 * digits + kChartColumns + 8, ' ');

  std::string chart;
  for (NodeIndex node = 0; node < rows.size(); ++node) {
    const ChartRow& row = rows[node];
    if (!row.is_shown) {
      continue;
    }
    const Timeline::Node& times = timeline.nodes[node];
    chart += fmt::format("{:<{}}  {:>{}}–{:<{}}  [{}]", row.label, label_width, times.start, digits,
                         times.end, digits, chart_bar(timeline, node));
    for (const std::string& note : row.notes) {
      chart += &note == row.notes.data() ? " " : "\n" + indent;
      chart += note;
    }
    chart += '\n';
  }
  return chart;
}

}  // namespace cardtree::app
