#include "app/window/theme_watcher.hpp"

#include "view/looks/catalog.hpp"

namespace cardtree::app {

ThemeWatcher::ThemeWatcher(Looks looks) : looks_(std::move(looks)), seen_(stamps()) {}

ThemeWatcher::Stamps ThemeWatcher::stamps() const {
  Stamps all;
  for (const std::filesystem::path& file : looks_.catalog().theme().files) {
    std::error_code absent;
    all.emplace_back(file_size(file, absent), last_write_time(file, absent));
  }
  return all;
}

Result<bool> ThemeWatcher::reload_if_changed() {
  Stamps now = stamps();
  if (now == seen_) {
    return false;
  }
  // Taken before the load, so that a file that is still being written is read once more.
  seen_ = std::move(now);
  const Looks earlier = looks_;
  Result<Looks> loaded =
      Looks::load_with(earlier.catalog().content(), earlier.catalog().assets().native_effects);
  if (!loaded) {
    return loaded.errors();
  }
  looks_ = *std::move(loaded);
  if (looks_.catalog().theme().files != earlier.catalog().theme().files) {
    seen_ = stamps();
  }
  return true;
}

}  // namespace cardtree::app
