#include "core/schema/json_schema.hpp"

#include <set>
#include <string>
#include <utility>

#include "cardtree/text.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/content/data.hpp"
#include "core/content/rule_schemas.hpp"
#include "core/testing/scenario.hpp"
#include "core/text/signature.hpp"

namespace cardtree {
namespace {

Json of_type(const char* type) { return Json::object({{"type", type}}); }
Json any_of(std::vector<Json> choices) {
  return Json::object({{"anyOf", Json::array(std::move(choices))}});
}
Json list_of(Json item) { return Json::object({{"type", "array"}, {"items", std::move(item)}}); }
Json map_of(Json value) {
  return Json::object({{"type", "object"}, {"additionalProperties", std::move(value)}});
}
Json reference(const std::string& name) {
  return Json::object({{"$ref", "#/definitions/" + name}});
}

/// The loader reads "8" as 8 and "true" as true.
Json or_quoted(const char* type, const char* pattern) {
  return Json::object({{"type", Json::array({type, "string"})}, {"pattern", pattern}});
}

Json closed_object(Json properties, std::vector<Json> required = {}) {
  Json schema = Json::object(
      {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}});
  if (!required.empty()) {
    schema.set("required", Json::array(std::move(required)));
  }
  return schema;
}

/// Draft 7 ignores whatever stands beside a reference.
Json described(Json schema, std::string_view description) {
  if (schema.find("$ref") != nullptr) {
    schema = Json::object({{"allOf", Json::array({schema})}});
  }
  if (!description.empty()) {
    schema.set("description", description);
  }
  return schema;
}

class SchemaBuilder {
 public:
  SchemaBuilder(const Content& content, const ViewSchemas& view)
      : content_(content), view_(view), writer_(content, "en") {}

  Json pack_file() {
    Json properties = Json::object({{"pack", schema(pack_header_schema())}});
    for (const Section section : kAllSections) {
      properties.set(std::string(to_string(section)), entries(section));
    }
    if (view_.theme != nullptr) {
      properties.set("theme", described(schema(*view_.theme), "Only in theme.json."));
    }
    return document("A file of a cardtree pack", closed_object(properties));
  }

  Json scenario_file() {
    return document("A file of cardtree scenarios", object(scenario_file_schema()));
  }

 private:
  Json document(const char* title, Json root) {
    root.find("properties")->set("$schema", of_type("string"));
    Json schema =
        Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}});
    // Without these, VS Code marks as errors the comments and commas that the loader accepts.
    schema.set("allowComments", true);
    schema.set("allowTrailingCommas", true);
    for (Json::Member& member : root.members()) {
      schema.members().push_back(std::move(member));
    }
    schema.set("definitions", std::move(definitions_));
    return schema;
  }

  /// Makes a shared definition on its first use; `make` may come back to it.
  template <typename Make>
  Json shared(const std::string& name, Make make) {
    if (definitions_.find(name) == nullptr) {
      definitions_.set(name, {});
      Json made = make();
      definitions_.set(name, std::move(made));
    }
    return reference(name);
  }

  Json entries(Section section) {
    if (section == Section::action_animations) {
      return map_of(any_of({id(Section::animations), of_type("null")}));
    }
    if (section == Section::texts) {
      const Json wording = any_of({of_type("string"), of_type("object")});
      return map_of(any_of({of_type("string"), map_of(wording)}));
    }
    const auto viewed = view_.sections.find(section);
    const Schema* entry = viewed != view_.sections.end() ? viewed->second : schema_of(section);
    Json body = entry != nullptr ? schema(*entry) : Json::object();
    if (section == Section::sheets || section == Section::sounds) {
      body = any_of({body, of_type("string")});
    }
    const Json change = closed_object(Json::object(
        {{"patch", described(of_type("object"), "New values by path, such as effects.0.attack.")},
         {"replace", described(body, "A whole new definition.")}}));
    Json schema = map_of(body);
    schema.set("patternProperties", Json::object({{":", change}}));
    return schema;
  }

  Json schema(const Schema& of) {
    const auto [named, is_new] = names_.try_emplace(&of);
    if (is_new) {
      for (const char c : of.name.substr(of.name.find(' ') + 1)) {
        named->second += c >= 'a' && c <= 'z' ? c : '_';
      }
      named->second += "_" + std::to_string(names_.size());
    }
    return shared(named->second, [&] { return object(of); });
  }

  Json object(const Schema& of, bool is_flow_form = false) {
    Json properties = Json::object();
    std::vector<Json> required;
    for (const Key& each : of.keys) {
      properties.set(std::string(each.name), key(each));
      if (each.required || (is_flow_form && &each == &of.keys.front())) {
        required.emplace_back(each.name);
      }
    }
    return closed_object(std::move(properties), std::move(required));
  }

  Json key(const Key& of) {
    Json one = value(of);
    switch (of.count) {
      case Count::list:
        return described(list_of(one), of.doc);
      case Count::one_or_list:
        return described(any_of({one, list_of(one)}), of.doc);
      case Count::by_name:
        return described(map_of(one), of.doc);
      case Count::one:
        break;
    }
    return described(std::move(one), of.doc);
  }

  Json value(const Key& of) {
    switch (of.form) {
      case Form::boolean:
        return any_of({of_type("boolean"),
                       Json::object({{"pattern", "^(true|false)$"}, {"type", "string"}})});
      case Form::integer:
        return or_quoted("integer", of.computed ? "." : "^-?[0-9]+(\\.0+)?$");
      case Form::real:
        return or_quoted("number", of.computed ? "." : "^-?[0-9.]+$");
      case Form::string:
        return of_type("string");
      case Form::word:
        return Json::object({{"enum", Json::array({of.words.begin(), of.words.end()})}});
      case Form::phrase:
        return shared("phrase", [&] { return phrase(); });
      case Form::expression:
        return expression();
      case Form::id:
        return id(of.section);
      case Form::effects:
        return list_of(shared("effect", [&] { return effect(); }));
      case Form::object: {
        const Json whole = of.schema != nullptr ? schema(*of.schema) : of_type("object");
        return of.shorthand ? any_of({whole, expression()}) : whole;
      }
      case Form::any:
        break;
    }
    return free_form(of.name);
  }

  /// Keys whose readers check them by hand.
  Json free_form(std::string_view name) {
    if (name == "look" && view_.look != nullptr) {
      return schema(*view_.look);
    }
    if (name == "deck" || name == "relics" || name == "potions" || name == "piles") {
      const Json card = id(parse_section(name).value_or(Section::cards));
      return any_of({map_of(expression()), list_of(any_of({card, schema(card_entry_schema())}))});
    }
    return Json::object();
  }

  Json expression() {
    return shared("expression", [] {
      return Json::object({{"type", Json::array({"number", "string", "boolean"})}});
    });
  }

  [[nodiscard]] Json phrase() const {
    Json by_language = map_of(of_type("string"));
    Json& known = by_language.set("properties", Json::object());
    for (const std::string& code : languages(content_)) {
      known.set(code, of_type("string"));
    }
    return any_of({of_type("string"), by_language});
  }

  /// As the last pack would write it.
  [[nodiscard]] const std::string& spelling(const Definition& definition) const {
    const bool is_bare = content_.find(definition.section, definition.id) == &definition;
    return is_bare ? definition.id : definition.full_id;
  }

  Json id(Section section) {
    return shared(std::string(to_string(section)) + "_id", [&] {
      Json known = Json::array();
      for (const Definition* definition : content_.all(section)) {
        known.push(spelling(*definition));
      }
      return Json::object({{"type", "string"}, {"examples", known}});
    });
  }

  Json effect() {
    std::vector<Json> forms;
    for (const Schema& form : compiler::flow_forms()) {
      forms.push_back(object(form, true));
    }
    static const std::set<std::string_view> kUncallable{
        "std:hp_loss", "std:trigger", "std:command",   "std:batch",
        "std:resize",  "std:repeat",  "std:multiplier"};
    for (const Definition* action : content_.all(Section::actions)) {
      if (!kUncallable.contains(action->full_id)) {
        forms.push_back(call(*action));
      }
    }
    return any_of(std::move(forms));
  }

  Json argument(const text::Parameter& parameter) {
    const std::vector<Section> sections = parameter.sections();
    const Json one = sections.empty() ? expression() : any_of({id(sections.front()), expression()});
    return parameter.type == "int" ? one : any_of({one, list_of(one)});
  }

  /// An effect that calls this action, by its bare or its full id.
  Json call(const Definition& action) {
    const std::vector<text::Parameter> parameters = text::parameters_of(action);
    const Json first = parameters.empty() ? of_type("boolean") : argument(parameters.front());
    std::string summary = to_string(writer_.describe(action));
    if (!parameters.empty()) {
      summary += (summary.empty() ? "Takes: " : " Takes: ") + parameters.front().name + ".";
    }
    Json properties = Json::object({{action.id, described(first, summary)}});
    std::vector<Json> required;
    for (std::size_t i = 1; i < parameters.size(); ++i) {
      properties.set(parameters[i].name, described(argument(parameters[i]), parameters[i].type));
      if (parameters[i].fallback == nullptr) {
        required.emplace_back(parameters[i].name);
      }
    }
    for (const Key& common : compiler::common_effect_keys().keys) {
      properties.set(std::string(common.name), key(common));
    }
    Json schema = closed_object(std::move(properties), std::move(required));
    // As a pattern the full id is accepted, but editors do not offer it.
    schema.set("patternProperties", Json::object({{"^" + action.full_id + "$", first}}));
    const auto naming = [](const std::string& name) {
      return Json::object({{"required", Json::array({name})}});
    };
    schema.set("anyOf", Json::array({naming(action.id), naming(action.full_id)}));
    return schema;
  }

  const Content& content_;
  const ViewSchemas& view_;
  Writer writer_;
  Json definitions_ = Json::object();
  std::map<const Schema*, std::string> names_;
};

}  // namespace

Json pack_schema(const Content& content, const ViewSchemas& view) {
  return SchemaBuilder(content, view).pack_file();
}

Json scenario_schema(const Content& content, const ViewSchemas& view) {
  return SchemaBuilder(content, view).scenario_file();
}

}  // namespace cardtree
