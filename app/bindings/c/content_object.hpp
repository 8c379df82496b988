#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/cardtree.h"
#include "cardtree/stage.hpp"

namespace cardtree::c_api {

/// A Writer for each language that has been asked for. Any thread may use it.
class Writers {
 public:
  Writers(Content rules, Content words) : rules_(std::move(rules)), words_(std::move(words)) {}

  /// `language` is the caller's argument: a code that the packs have, or null for English.
  Writer in(const char* language);

 private:
  Content rules_;
  Content words_;
  std::mutex mutex_;
  std::map<std::string, Writer, std::less<>> writers_;
};

/// What a cardtree_content stands for: loaded packs, and what is made of them on first use. Any
/// thread may use it.
class ContentObject {
 public:
  using Handle = cardtree_content;
  static constexpr char kName[] = "a content";

  ContentObject(Content content, std::vector<NativeAction> natives);

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const std::vector<NativeAction>& natives() const { return natives_; }
  [[nodiscard]] const std::shared_ptr<Writers>& writers() const { return writers_; }

  /// The latest few are kept, so that their battles share one linking and one bot's training.
  Encounter encounter(std::string_view id, const Json& overrides);
  /// Fails if the packs' animations or art have errors. Those who only play never read them.
  Looks looks();

  /// From 1, in the order of first use; 0 for none.
  std::int32_t number_of(std::optional<Texture> texture);
  /// Fails unless `number_of` gave the number.
  Texture texture(std::int32_t number);
  std::vector<std::uint8_t> decode(Texture texture);

 private:
  struct Linked {
    std::string id;
    std::string overrides;
    Encounter encounter;
  };

  Content content_;
  std::vector<NativeAction> natives_;
  std::shared_ptr<Writers> writers_;

  std::mutex mutex_;
  std::deque<Linked> linked_;
  std::optional<Looks> looks_;
  std::vector<Texture> textures_;
  std::map<Texture, std::int32_t> numbers_;

  /// Its own, so that decoding on one thread does not hold up drawing on another.
  std::mutex decoder_mutex_;
  TextureDecoder decoder_;
};

}  // namespace cardtree::c_api
