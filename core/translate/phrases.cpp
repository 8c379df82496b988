#include "core/translate/phrases.hpp"

#include <algorithm>
#include <utility>

#include "core/compiler/flow_forms.hpp"

namespace cardtree::translate {
namespace {

class PhraseFinder {
 public:
  explicit PhraseFinder(const ViewSchemas& view) : view_(view) {}

  std::vector<WrittenPhrase> find(const Json& body, const Schema* schema,
                                  const text::PhraseKey& holder) && {
    if (schema != nullptr) {
      read_object(body, *schema, holder);
    } else {
      read_unknown(body, holder);
    }
    return std::move(found_);
  }

 private:
  static text::PhraseKey below(text::PhraseKey key, std::string name) {
    std::ranges::replace(name, ' ', '_');
    key.path += (key.path.empty() ? "" : ".") + name;
    return key;
  }

  void read_object(const Json& object, const Schema& schema, const text::PhraseKey& at) {
    for (const Json::Member& member : object.members()) {
      if (const Key* key = schema.find(member.key)) {
        read_key(member.value, *key, at);
      } else {
        read_unknown(member.value, below(at, member.key));
      }
    }
  }

  void read_key(const Json& value, const Key& key, const text::PhraseKey& at) {
    const bool names_flow_form = std::ranges::any_of(
        compiler::flow_forms(), [&](const Schema& form) { return &form.keys.front() == &key; });
    const text::PhraseKey inner = names_flow_form ? at : below(at, std::string{key.name});
    if (key.form == Form::effects) {
      read_effects(value, at);
    } else if (key.count == Count::by_name) {
      for (const Json::Member& each : value.members()) {
        const bool is_move = inner.path == "moves";
        read_value(each.value, key,
                   is_move ? text::PhraseKey{"", at.section, at.id, each.key} : inner);
      }
    } else if (key.count != Count::one && value.is_array()) {
      for (const Json& item : value.items()) {
        read_value(item, key, inner);
      }
    } else {
      read_value(value, key, inner);
    }
  }

  void read_value(const Json& value, const Key& key, const text::PhraseKey& at) {
    const Schema* schema = key.name == "look" && key.schema == nullptr ? view_.look : key.schema;
    if (key.form == Form::phrase) {
      found_.push_back({at, &value, key.doc});
    } else if (schema != nullptr) {
      read_object(value, *schema, at);
    } else {
      read_unknown(value, at);
    }
  }

  /// Nesting adds nothing to a phrase's path, so that wrapping an effect keeps its translation.
  void read_effects(const Json& effects, const text::PhraseKey& at) {
    for (const Json& effect : effects.items()) {
      for (const Schema& form : compiler::flow_forms()) {
        if (effect.find(form.keys.front().name) != nullptr) {
          read_object(effect, form, {"", at.section, at.id, at.move});
          break;
        }
      }
    }
  }

  void read_unknown(const Json& value, const text::PhraseKey& at) {
    if (value[text::kEnglish].is_string() && !at.path.empty()) {
      found_.push_back({at, &value});
      return;
    }
    for (const Json& item : value.items()) {
      read_unknown(item, at);
    }
    for (const Json::Member& member : value.members()) {
      read_unknown(member.value, below(at, member.key));
    }
  }

  const ViewSchemas& view_;
  std::vector<WrittenPhrase> found_;
};

}  // namespace

std::vector<WrittenPhrase> phrases_of(const Definition& definition, const ViewSchemas& view) {
  const auto viewed = view.sections.find(definition.section);
  const Schema* schema =
      viewed != view.sections.end() ? viewed->second : schema_of(definition.section);
  return PhraseFinder{view}.find(definition.body, schema,
                                 {.section = definition.section, .id = definition.full_id});
}

std::vector<WrittenPhrase> phrases_of(const Pack& pack, const ViewSchemas& view) {
  return PhraseFinder{view}.find(pack.header, &pack_header_schema(), {.id = pack.id});
}

std::vector<WrittenPhrase> phrases_of_theme(const Pack& pack, const Json& theme,
                                            const ViewSchemas& view) {
  return PhraseFinder{view}.find(theme, view.theme, {.path = "theme", .id = pack.id});
}

}  // namespace cardtree::translate
