#include "core/translate/update.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/text/plural_rule.hpp"

namespace cardtree::translate {
namespace {

using MessageId = std::pair<std::string_view, std::string_view>;

MessageId id_of(const PoMessage& message) { return {message.context, message.source}; }

bool holds_work(const PoMessage& message) {
  return !message.translation.empty() || !message.comments.empty() ||
         !message.plural_translations.empty();
}

/// Keeps the earlier header's lines and comments, and adds the fields that gettext asks for.
PoMessage updated_header(const PoFile& earlier, const UpdateOptions& options) {
  const std::array<std::pair<std::string_view, std::string_view>, 9> fields{{
      {"Project-Id-Version", options.project},
      {"PO-Revision-Date", ""},
      {"Last-Translator", ""},
      {"Language-Team", ""},
      {"Language", options.language},
      {"MIME-Version", "1.0"},
      {"Content-Type", "text/plain; charset=UTF-8"},
      {"Content-Transfer-Encoding", "8bit"},
      {"Plural-Forms", text::usual_plural_rule(options.language)},
  }};
  PoMessage header = earlier.header() != nullptr ? *earlier.header() : PoMessage{};
  header.is_fuzzy = false;
  std::vector<std::string> lines;
  for (const std::string_view line : split_at(header.translation, '\n')) {
    if (!line.empty()) {
      lines.emplace_back(line);
    }
  }
  for (const auto& [name, usual] : fields) {
    const std::string start = lower_case(name) + ':';
    const auto line = std::ranges::find_if(
        lines, [&](const std::string& each) { return lower_case(each).starts_with(start); });
    const std::string value = earlier.field(name);
    const std::string fresh = fmt::format("{}: {}", name, usual);
    if (line == lines.end()) {
      lines.push_back(fresh);
    } else if (name == "Content-Type" || value.empty() || value.find("INTEGER") < value.size()) {
      *line = fresh;
    }
  }
  header.translation.clear();
  for (const std::string& line : lines) {
    header.translation += line + '\n';
  }
  return header;
}

/// How alike two texts are: the bytes that they share at their two ends.
std::size_t shared_ends(std::string_view a, std::string_view b) {
  const auto front = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto back =
      std::ranges::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).in1 - a.rbegin();
  return static_cast<std::size_t>(front + back);
}

class Updater {
 public:
  Updater(const std::vector<CatalogEntry>& catalog, const PoFile& earlier) {
    for (const CatalogEntry& entry : catalog) {
      current_.insert(id_of(entry.message));
    }
    // A message is taken before an obsolete twin of it.
    for (const bool is_obsolete : {false, true}) {
      for (const PoMessage& message : earlier.messages) {
        if (!message.is_header() && holds_work(message) && message.is_obsolete == is_obsolete) {
          unplaced_.push_back(&message);
        }
      }
    }
  }

  /// The message with the earlier work on it; none if there is none.
  std::optional<PoMessage> same(const PoMessage& fresh) {
    const PoMessage* earlier = take([&](auto& each) { return id_of(each) == id_of(fresh); });
    return earlier != nullptr ? std::optional{with_work(fresh, *earlier)} : std::nullopt;
  }

  /// The message with the work on an earlier English of it, or on the same English under a key that
  /// has gone.
  PoMessage nearest(const PoMessage& fresh) {
    const PoMessage* best = nullptr;
    const auto likeness = [&](const PoMessage* each) {
      return std::tuple{each->context == fresh.context, !each->is_obsolete,
                        shared_ends(each->source, fresh.source)};
    };
    for (const PoMessage* each : unplaced_) {
      const bool is_kin = each->context == fresh.context || each->source == fresh.source;
      if (is_kin && !each->plural_source && !current_.contains(id_of(*each)) &&
          each->source != each->context && (best == nullptr || likeness(each) > likeness(best))) {
        best = each;
      }
    }
    if (best == nullptr) {
      return fresh;
    }
    std::erase(unplaced_, best);
    PoMessage message = with_work(fresh, *best);
    message.is_fuzzy = !message.translation.empty();
    if (message.is_fuzzy && message.previous.empty() && best->source != fresh.source) {
      message.previous = best->source;
    }
    return message;
  }

  /// Adds the translator's own entries, and then the rest as obsolete.
  void add_rest(std::vector<PoMessage>& messages) const {
    for (const PoMessage* earlier : unplaced_) {
      PoMessage kept = *earlier;
      // gettext refuses two messages with one context and source, even if one is obsolete.
      const auto twin = std::ranges::find(messages, id_of(kept), id_of);
      if (twin != messages.end()) {
        twin->comments.insert(twin->comments.end(), kept.comments.begin(), kept.comments.end());
        if (!kept.translation.empty() && kept.translation != twin->translation) {
          twin->comments.push_back("Earlier: " + kept.translation);
        }
        for (const std::string& form : kept.plural_translations) {
          twin->comments.push_back("Earlier: " + form);
        }
        continue;
      }
      kept.is_obsolete = kept.is_obsolete || kept.source != kept.context;
      if (kept.is_obsolete) {
        kept.notes.clear();
        kept.references.clear();
      }
      const auto place = kept.is_obsolete ? messages.end()
                                          : std::ranges::find_if(messages, &PoMessage::is_obsolete);
      messages.insert(place, std::move(kept));
    }
  }

 private:
  template <typename Fits>
  const PoMessage* take(const Fits& fits) {
    const auto found = std::ranges::find_if(
        unplaced_, [&](const PoMessage* each) { return !each->plural_source && fits(*each); });
    if (found == unplaced_.end()) {
      return nullptr;
    }
    const PoMessage* taken = *found;
    unplaced_.erase(found);
    return taken;
  }

  static PoMessage with_work(PoMessage fresh, const PoMessage& earlier) {
    fresh.comments = earlier.comments;
    fresh.flags = earlier.flags;
    fresh.is_fuzzy = earlier.is_fuzzy;
    fresh.previous = earlier.is_fuzzy ? earlier.previous : "";
    // gettext refuses a line end at either end that the source lacks.
    const std::string& words = earlier.translation;
    const std::size_t first = std::min(words.find_first_not_of('\n'), words.size());
    fresh.translation = words.substr(first, words.find_last_not_of('\n') + 1 - first);
    if (!fresh.translation.empty()) {
      fresh.translation.insert(0, fresh.source.starts_with('\n') ? "\n" : "");
      fresh.translation += fresh.source.ends_with('\n') ? "\n" : "";
    }
    fresh.where = earlier.where;
    return fresh;
  }

  std::set<MessageId> current_;
  /// The earlier work that no message has taken yet.
  std::vector<const PoMessage*> unplaced_;
};

}  // namespace

Update update_messages(const std::vector<CatalogEntry>& catalog, const PoFile& earlier,
                       const UpdateOptions& options) {
  std::set<MessageId> elsewhere;
  for (const PoMessage* message : options.elsewhere) {
    elsewhere.insert(id_of(*message));
  }
  Updater updater{catalog, earlier};
  Update update{{updated_header(earlier, options)}};
  for (const CatalogEntry& entry : catalog) {
    // Work on a message that is not needed stays, since it may reword another pack's translation.
    if (std::optional<PoMessage> kept = updater.same(entry.message)) {
      update.messages.push_back(*std::move(kept));
    } else if (entry.is_needed && elsewhere.contains(id_of(entry.message))) {
      ++update.elsewhere;
    } else if (entry.is_needed) {
      update.messages.push_back(updater.nearest(entry.message));
    }
  }
  updater.add_rest(update.messages);
  return update;
}

}  // namespace cardtree::translate
