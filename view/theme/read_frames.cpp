#include "view/theme/read_frames.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "view/assets/draw_list.hpp"

namespace cardtree::view {
namespace {

CardPart read_card_part(const Json& json, StyleReader& styles) {
  if (!styles.is_shown(json)) {
    return {};
  }
  const auto from_middle = [&](const Json& written) {
    const std::optional<Rect> rect = styles.rect(written);
    return rect ? std::optional{rect->moved(kCardSize * -0.5F)} : std::nullopt;
  };
  const Label label = styles.label(json);
  return {.at = from_middle(json["at"]),
          .at_without_cost = from_middle(json["at_without_cost"]),
          .plate = styles.plate(json["plate"]),
          .label = label,
          .short_size = styles.values().real(json["short_size"], 4, 200).value_or(label.size),
          .align = word_in<LabelAlign>(json["align"], kLabelAlignWords).value_or(LabelAlign::left),
          .shown = true};
}

class FrameReader {
 public:
  FrameReader(const Json& json, const Assets* assets, ValueReader& reader, Theme& theme)
      : json_(json), assets_(assets), reader_(reader), theme_(theme) {
    for (const char* table : {"by_type", "by_keyword", "by_card"}) {
      for (const Json::Member& member : json[table].members()) {
        changes_[{table, member.key}] = &member.value;
      }
    }
    frame_with({});
  }

  /// Reads each change on its own, so that the faults of one that no card uses are found too.
  void check_changes() {
    for (const auto& [key, change] : changes_) {
      frame_with({change});
    }
  }

  void add(const Content& content, const Definition& definition) {
    const bool is_type = definition.section == Section::card_types;
    const Definition* type = is_type ? &definition : card_type_of(content, definition);
    std::vector<const Json*> changes;
    if (type != nullptr) {
      add_change("by_type", *type, changes);
      if (const Json& tint = type->body["look"]["tint"]; tint.is_string()) {
        changes.push_back(
            &type_tints_.try_emplace(type, Json::object({{"tint", tint}})).first->second);
      }
    }
    for (const Json& id : definition.body["keywords"].items()) {
      if (const Definition* keyword = content.find(Section::keywords, id.text(), id.where())) {
        add_change("by_keyword", *keyword, changes);
      }
    }
    if (!is_type) {
      add_change("by_card", definition, changes);
    }
    theme_.frame_of[{definition.section, definition.full_id}] = frame_with(changes);
  }

 private:
  void add_change(std::string_view table, const Definition& definition,
                  std::vector<const Json*>& changes) const {
    for (const std::string* id : {&definition.id, &definition.full_id}) {
      if (const auto found = changes_.find({table, *id}); found != changes_.end()) {
        changes.push_back(found->second);
      }
    }
  }

  /// Cards that have the same changes share a frame.
  const CardFrame* frame_with(const std::vector<const Json*>& changes) {
    const auto [entry, is_new] = known_.try_emplace(changes);
    if (is_new) {
      Json card = json_["card"];
      for (const Json* change : changes) {
        merge_theme(card, *change);
      }
      entry->second = &theme_.frames.emplace_back(read(card));
    }
    return entry->second;
  }

  CardFrame read(const Json& card) {
    Json colors = json_["colors"];
    if (card["colors"].is_object()) {
      merge_theme(colors, card["colors"]);
    }
    StyleReader styles{json_, colors, assets_, reader_, theme_.files};
    const auto placed = [&](std::string_view name) {
      CardPart part = read_card_part(card[name], styles);
      if (part.shown && !part.at && card[name]["at"].is_null()) {
        reader_.error(card[name].where(), "this part of a card needs 'at'");
      }
      return part;
    };
    return {.colors = styles.colors().palette(),
            .tint = styles.colors().read_fixed(card["tint"]),
            .shadow = styles.plate(card["shadow"]),
            .glow = styles.plate(card["glow"]),
            .body = styles.plate(card["body"]),
            .text_box = placed("text_box"),
            .emblem = styles.plate(card["emblem"]),
            .no_picture = styles.plate(card["no_picture"]),
            .picture = placed("picture"),
            .frame = styles.plate(card["frame"]),
            .type = placed("type"),
            .name = placed("name"),
            .cost = placed("cost"),
            .other_cost = styles.plate(card["other_cost"]),
            .text = placed("text"),
            .flavor = read_card_part(card["flavor"], styles),
            .wash = styles.plate(card["wash"]),
            .back = styles.plate(card["back"])};
  }

  const Json& json_;
  const Assets* assets_;
  ValueReader& reader_;
  Theme& theme_;
  /// By table and id.
  std::map<std::pair<std::string_view, std::string_view>, const Json*> changes_;
  /// A card type's `look.tint`, as a change.
  std::map<const Definition*, Json> type_tints_;
  std::map<std::vector<const Json*>, const CardFrame*> known_;
};

}  // namespace

void read_frames(const Json& json, const Content* content, const Assets* assets,
                 ValueReader& reader, Theme& theme) {
  FrameReader frames{json, assets, reader, theme};
  if (content == nullptr) {
    return;
  }
  frames.check_changes();
  for (const Section section :
       {Section::card_types, Section::cards, Section::relics, Section::potions, Section::abilities,
        Section::heroes, Section::enemies}) {
    for (const Definition* definition : content->all(section)) {
      frames.add(*content, *definition);
    }
  }
}

}  // namespace cardtree::view
