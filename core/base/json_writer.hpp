#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"

// For documents that are written a piece at a time, in `JsonLayout::readable`.
namespace cardtree {

/// A member of the outermost object, with the line break before it and no comma.
std::string member_text(std::string_view key, const Json& value);
/// The same for an item of a list that is such a member.
std::string item_text(const Json& item);
/// The object's members and then the start of a list, for `item_text`s to follow.
std::string text_up_to_list(const Json& object, std::string_view key);
/// Ends that list.
inline constexpr std::string_view kListEnd = "\n  ]";
/// Ends the outermost object.
inline constexpr std::string_view kDocumentEnd = "\n}\n";

/// Writes an object whose last member is a list too long to hold in memory. The bytes are those
/// that `to_string` gives for the whole.
class JsonStream {
 public:
  using Sink = std::function<void(std::string_view)>;

  JsonStream(Json object, std::string key, Sink sink);
  void push(Json item);
  void finish();

 private:
  Json object_;
  std::string key_;
  Sink sink_;
  /// The first items, for as long as the list might still fit on one line.
  Json held_ = Json::array();
  bool has_begun_ = false;
};

}  // namespace cardtree
