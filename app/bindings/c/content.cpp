#include <fmt/core.h>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/content_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "app/bindings/c/words_json.hpp"
#include "core/base/json_reader.hpp"
#include "core/content/data.hpp"
#include "core/content/schema.hpp"
#include "core/output/description.hpp"
#include "core/output/write_diagnostics.hpp"

namespace cardtree::c_api {
namespace {

const Definition& definition_argument(const Content& content, const char* section_name,
                                      const char* id) {
  const std::string_view name = text_argument(section_name, "section");
  const std::optional<Section> section = parse_section(name);
  if (!section) {
    std::vector<std::string_view> known;
    known.reserve(kAllSections.size());
    for (const Section each : kAllSections) {
      known.push_back(to_string(each));
    }
    fail_with(CARDTREE_BAD_INPUT, {{.message = fmt::format("unknown section '{}'", name),
                                    .hint = suggest(name, known)}});
  }
  return *value_or_fail(content.require(*section, text_argument(id, "id")));
}

Json info_json(const Content& content) {
  Json packs = Json::array();
  for (const Pack* pack : content.packs()) {
    packs.push(Json::object(
        {{"id", pack->id},
         {"folder", pack->folder.empty() ? Json{} : Json{display_name(pack->folder)}}}));
  }
  Json ids = Json::object();
  for (const Section section : kAllSections) {
    Json& list = ids.set(std::string{to_string(section)}, Json::array());
    for (const Definition* definition : content.all(section)) {
      list.push(definition->full_id);
    }
  }
  const std::vector<std::string> codes = languages(content);
  return Json::object({{"packs", std::move(packs)},
                       {"languages", Json::array({codes.begin(), codes.end()})},
                       {"warnings", diagnostics_json(content.warnings())},
                       {"ids", std::move(ids)}});
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_content_info(cardtree_content* content, const char** out) {
  return giving(__func__, out,
                [&] { return give_json(info_json(object_of<ContentObject>(content)->content())); });
}

cardtree_status cardtree_content_describe(cardtree_content* content, const char* section,
                                          const char* id, const char* language, const char** out) {
  return giving(__func__, out, [&] {
    const auto object = object_of<ContentObject>(content);
    const Definition& definition = definition_argument(object->content(), section, id);
    const Writer writer = object->writers()->in(language);
    Json json = description_json(writer, definition, 0);
    json.set("full_id", definition.full_id);
    json.set("spans", spans_json(writer.describe(definition)));
    json.set("body", definition.body);
    return give_json(json);
  });
}

cardtree_status cardtree_content_art(cardtree_content* content, const char* section, const char* id,
                                     int32_t* out) {
  return giving(__func__, out, [&] {
    const auto object = object_of<ContentObject>(content);
    const Looks looks = object->looks();
    return object->number_of(
        text_argument(section, "section") == "icons"
            ? Texture::icon(looks, text_argument(id, "id"))
            : Texture::of(looks, definition_argument(object->content(), section, id)));
  });
}

cardtree_status cardtree_content_texture(cardtree_content* content, int32_t texture,
                                         const cardtree_texture** out) {
  return giving(__func__, out, [&] {
    const auto object = object_of<ContentObject>(content);
    const Texture found = object->texture(texture);
    Parcel parcel;
    const cardtree_texture result{.width = found.width(),
                                  .height = found.height(),
                                  .rgba = parcel.add(object->decode(found))->data(),
                                  .smooth = found.smooth()};
    return std::move(parcel).give(result);
  });
}
