#include "core/translate/usage.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "core/base/capitals.hpp"
#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "core/text/description.hpp"
#include "core/text/messages.hpp"

namespace cardtree::translate {
namespace {

/// A place's effects are played, and never put into words.
bool is_described(const Definition& definition) {
  return text::PhraseKey{"text", definition.section}.is_template() &&
         definition.section != Section::pools;
}

class UsageFinder {
 public:
  explicit UsageFinder(const Content& content)
      : content_(content), strings_(content, content, text::kEnglish) {}

  Usage find() && {
    const Pack* standard = content_.packs().front();
    for (const Section section : kAllSections) {
      for (const Definition* definition : content_.all(section)) {
        if (definition->pack != standard || content_.packs().size() == 1) {
          add(*definition);
          add_reached(*definition);
        } else if (!holds_rules(section) || section == Section::zones) {
          usage_.definitions.insert(definition);
        }
      }
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      read(*waiting_.front());
    }
    return std::move(usage_);
  }

 private:
  void add(const Definition& definition) {
    usage_.definitions.insert(&definition);
    if (is_described(definition) && described_.insert(&definition).second) {
      waiting_.push_back(&definition);
    }
  }

  void add_reached(const Definition& definition) {
    if (definition.section != Section::battles && definition.section != Section::runs) {
      usage_.has_runs |= definition.section == Section::gauntlets;
      return;
    }
    usage_.has_runs |= definition.section == Section::runs;
    if (const Result<Encounter> encounter = Encounter::link(content_, definition.full_id)) {
      std::ranges::for_each(encounter->definitions(), [this](auto* each) { add(*each); });
    }
  }

  /// An upgrade, or a known number of stacks, may change the wording.
  void read(const Definition& definition) {
    // The actions of `std` show only within the cards that call them.
    if (definition.section == Section::actions && definition.pack == content_.packs().front()) {
      return;
    }
    const int levels = definition.body.find("effects") != nullptr ? 3 : 1;
    for (int level = 0; level < levels; ++level) {
      read({.definition = &definition, .level = level});
    }
    if (definition.section == Section::statuses) {
      read({.definition = &definition, .stacks = 2});
    }
    for (const Json::Member& move : definition.body["moves"].members()) {
      read({.definition = &definition, .move = move.key});
    }
  }

  void read(const text::Subject& subject) {
    const std::string title = strings_.move_name(*subject.definition, subject.move);
    std::vector<text::Use> uses;
    strings_.record_uses(&uses);
    text::ClauseWriter writer(strings_);
    const Text said = text::describe(writer, subject);
    strings_.record_uses(nullptr);
    const std::string shown = to_string(said);
    const std::string example = said.empty() ? "" : title + ": " + to_string(said);
    for (const char* key : {"name", "text"}) {
      const text::PhraseKey own{key, subject.definition->section, subject.definition->full_id,
                                subject.move};
      usage_.examples.try_emplace(own.context(), example);
    }
    for (const text::Use& use : uses) {
      // Words are also made for what the English then leaves out.
      std::string& best = usage_.examples[use.key];
      if (best.empty() && (shown.find(use.words) != std::string::npos ||
                           shown.find(with_capital(use.words)) != std::string::npos)) {
        best = example;
      }
      const std::optional<text::PhraseKey> name = text::PhraseKey::parse(use.key);
      if (const Definition* named =
              name && name->section ? content_.find(*name->section, name->id) : nullptr) {
        add(*named);
      }
    }
  }

  const Content& content_;
  text::StringTable strings_;
  Usage usage_;
  std::set<const Definition*> described_;
  std::deque<const Definition*> waiting_;
};

}  // namespace

Usage find_usage(const Content& content) { return UsageFinder{content}.find(); }

bool shows_names(Section section) { return holds_rules(section) && section != Section::pools; }

}  // namespace cardtree::translate
