#include "app/bindings/c/content_object.hpp"

#include <fmt/core.h>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/content_of.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "core/content/schema.hpp"
#include "core/text/language.hpp"

namespace cardtree::c_api {

Writer Writers::in(const char* language) {
  const std::string_view code = language != nullptr ? text_argument(language, "language") : "en";
  const std::scoped_lock lock{mutex_};
  if (const auto found = writers_.find(code); found != writers_.end()) {
    return found->second;
  }
  if (language != nullptr && !text::has_language(words_, code)) {
    const std::vector<std::string> codes = languages(words_);
    const std::vector<std::string_view> known{codes.begin(), codes.end()};
    fail_with(CARDTREE_BAD_INPUT, {{.message = fmt::format("unknown language '{}'", code),
                                    .hint = suggest(code, known)}});
  }
  return writers_.try_emplace(std::string{code}, rules_, words_, code).first->second;
}

ContentObject::ContentObject(Content content, std::vector<NativeAction> natives)
    : content_(std::move(content)),
      natives_(std::move(natives)),
      writers_(std::make_shared<Writers>(content_, content_)) {}

Encounter ContentObject::encounter(std::string_view id, const Json& overrides) {
  constexpr std::size_t kMostLinked = 16;
  std::string overrides_text = to_string(overrides);
  const std::scoped_lock lock{mutex_};
  for (const Linked& linked : linked_) {
    if (linked.id == id && linked.overrides == overrides_text) {
      return linked.encounter;
    }
  }
  linked_.push_back({std::string{id}, std::move(overrides_text),
                     value_or_fail(Encounter::link(content_, id, overrides))});
  if (linked_.size() > kMostLinked) {
    linked_.pop_front();
  }
  return linked_.back().encounter;
}

Looks ContentObject::looks() {
  const std::scoped_lock lock{mutex_};
  if (!looks_) {
    looks_ = value_or_fail(Looks::load(content_));
  }
  return *looks_;
}

std::int32_t ContentObject::number_of(std::optional<Texture> texture) {
  if (!texture) {
    return 0;
  }
  const std::scoped_lock lock{mutex_};
  if (const auto found = numbers_.find(*texture); found != numbers_.end()) {
    return found->second;
  }
  textures_.push_back(*texture);
  return numbers_[*texture] = static_cast<std::int32_t>(textures_.size());
}

Texture ContentObject::texture(std::int32_t number) {
  const std::scoped_lock lock{mutex_};
  if (number < 1 || number > std::ssize(textures_)) {
    misuse(fmt::format("this content has given out no texture {}", number));
  }
  return textures_[static_cast<std::size_t>(number) - 1];
}

std::vector<std::uint8_t> ContentObject::decode(Texture texture) {
  const std::scoped_lock lock{decoder_mutex_};
  return decoder_.rgba(texture);
}

std::optional<Content> content_of(cardtree_content* handle) {
  try {
    return object_of<ContentObject>(handle)->content();
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace cardtree::c_api
