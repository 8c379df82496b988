#include "view/assets/aseprite_names.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <string_view>
#include <utility>

#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

constexpr std::string_view kNameSeparators = "_- :./#()";

/// The layers or the tags of `meta`, by name.
using Listed = std::multimap<std::string_view, const Json*>;

Listed by_name(const Json& list) {
  Listed listed;
  for (const Json& item : list.items()) {
    listed.emplace(item["name"].text(), &item);
  }
  return listed;
}

/// Removes the digits at the end, and gives their number.
std::optional<int> take_number(std::string_view& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  int number = 0;
  if (std::from_chars(name.data() + digits, name.data() + name.size(), number).ec != std::errc{}) {
    return std::nullopt;
  }
  name = name.substr(0, digits);
  return number;
}

AsepriteName read_default_name(std::string_view name, const Listed& layers) {
  AsepriteName read{.has_default_format = true};
  std::string_view stem = name;
  if (const auto number = take_number(stem); number && stem.ends_with(' ')) {
    read.number = number;
    name = stem.substr(0, stem.size() - 1);
  }
  if (const std::size_t mark = name.rfind(" #");
      mark != std::string_view::npos &&
      (!name.ends_with(')') || name.find('(', mark) < name.size())) {
    read.tag = name.substr(mark + 2);
    name = name.substr(0, mark);
  }
  // A title may hold brackets too, as in "knight (old) (body)".
  for (std::size_t open = name.rfind(" ("); name.ends_with(')') && open - 1 < name.size();
       open = name.rfind(" (", open - 1)) {
    const std::string_view layer = name.substr(open + 2, name.size() - open - 3);
    if (layers.empty() || layers.contains(layer)) {
      read.layer = layer;
      name = name.substr(0, open);
      break;
    }
  }
  read.title = name;
  return read;
}

/// The longest run of whole words in the text that is a listed name. Empty if there is none.
std::string_view listed_words(std::string_view text, const Listed& listed) {
  constexpr std::size_t kLongestName = 200;
  const auto is_gap = [&](std::size_t at) {
    return at >= text.size() || kNameSeparators.find(text[at]) != std::string_view::npos;
  };
  std::string_view found;
  for (std::size_t start = 0; start < text.size() && text.size() <= kLongestName; ++start) {
    for (std::size_t end = text.size(); is_gap(start - 1) && end > start + found.size(); --end) {
      if (is_gap(end) && listed.contains(text.substr(start, end - start))) {
        found = text.substr(start, end - start);
      }
    }
  }
  return found;
}

AsepriteName read_custom_name(std::string_view name, const Listed& layers, const Listed& tags) {
  AsepriteName read;
  // The digits of "Layer 1" are no frame's number.
  const std::string_view last = listed_words(name, layers);
  if (last.empty() || last.data() + last.size() != name.data() + name.size()) {
    read.number = take_number(name);
  }
  read.title = name;
  if (const std::string_view layer = listed_words(name, layers);
      !layer.empty() && !tags.contains(layer)) {
    read.layer = layer;
    read.title.erase(static_cast<std::size_t>(layer.data() - name.data()), layer.size());
  }
  if (std::string_view rest = read.title; !read.number) {
    rest = rest.substr(0, rest.find_last_not_of(kNameSeparators) + 1);
    read.number = take_number(rest);
    read.title.resize(rest.size());
  }
  read.tag = listed_words(read.title, tags);
  read.title.erase(read.title.find_last_not_of(kNameSeparators) + 1);
  read.title.erase(0, read.title.find_first_not_of(kNameSeparators));
  return read;
}

/// An artist's format may hold the tag whether or not tags are split, may count from 1, and may end
/// in a number that is no frame's. Keeps only what is sure.
void settle_custom_names(std::vector<AsepriteName>& names, const Listed& tags) {
  const auto has = [](auto member) {
    return [member](auto& name) { return !(name.*member).empty(); };
  };
  const auto fits_tag = [&](const AsepriteName& name, std::int64_t frame) {
    const auto [first, end] = tags.equal_range(name.tag);
    return std::any_of(first, end, [&](const auto& tag) {
      return (*tag.second)["from"].integer() <= frame && frame <= (*tag.second)["to"].integer();
    });
  };
  const bool has_layers = std::ranges::all_of(names, has(&AsepriteName::layer));
  const bool has_tags = std::ranges::all_of(names, has(&AsepriteName::tag));
  std::int64_t last_tagged = 0;
  for (const auto& tag : tags) {
    last_tagged = std::max(last_tagged, (*tag.second)["to"].integer().value_or(0));
  }

  std::map<std::string, int> latest;
  bool rises = true;
  bool has_zero = false;
  bool in_place = true;
  int highest = 0;
  for (std::int64_t place = 0; AsepriteName & name : names) {
    name.layer = has_layers ? name.layer : "";
    const int number = name.number.value_or(-1);
    rises &= number > std::exchange(latest.try_emplace(name.layer, -1).first->second, number);
    has_zero |= number == 0;
    highest = std::max(highest, number);
    in_place &= fits_tag(name, place++);
  }
  const bool splits_tags = has_tags && !rises && !in_place;
  const int first_number =
      !has_zero && (splits_tags || highest > last_tagged)
          ? std::ranges::min(names, {}, &AsepriteName::number).number.value_or(0)
          : 0;
  std::map<std::pair<std::string, std::string>, int> counts;
  for (AsepriteName& name : names) {
    name.tag = splits_tags ? name.tag : "";
    const int place = counts[{name.layer, name.tag}]++;
    name.number = name.number && (rises || splits_tags) ? *name.number - first_number : place;
  }
}

}  // namespace

std::vector<AsepriteName> read_aseprite_names(std::span<const SpriteFrame> frames,
                                              const Json& meta) {
  const Listed layers = by_name(meta["layers"]);
  const Listed tags = by_name(meta["frameTags"]);
  std::vector<AsepriteName> names;
  bool is_default = true;
  for (const SpriteFrame& frame : frames) {
    names.push_back(read_default_name(without_extension(frame.name), layers));
    const AsepriteName& name = names.back();
    is_default &= (frame.name.ends_with(".aseprite") || frame.name.ends_with(".ase")) &&
                  (name.number || !name.layer.empty() || !name.tag.empty() || frames.size() == 1);
  }
  if (is_default) {
    // A lone "knight 2.aseprite" is a title.
    if (names.size() == 1) {
      names.front().number.reset();
    }
    return names;
  }
  names.clear();
  for (const SpriteFrame& frame : frames) {
    names.push_back(read_custom_name(without_extension(frame.name), layers, tags));
  }
  settle_custom_names(names, tags);
  return names;
}

}  // namespace cardtree::view
