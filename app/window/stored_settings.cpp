#include "app/window/stored_settings.hpp"

#include <cstdlib>

#include "app/window/warn.hpp"

namespace cardtree::app {
namespace {

gui::Settings first_settings() {
  const char* locale = std::getenv("LANG");
  const std::string_view code = locale != nullptr ? std::string_view{locale}.substr(0, 2) : "";
  // These are the languages of `std`.
  return {.language = code == "ko" || code == "ja" ? std::string{code} : "en"};
}

}  // namespace

StoredSettings::StoredSettings(const Result<std::filesystem::path>& folder,
                               const std::string& language)
    : current_(first_settings()) {
  const auto read =
      folder ? gui::read_settings(*folder / "settings.json", current_) : folder.errors();
  if (read) {
    file_ = *folder / "settings.json";
    current_ = *read;
  } else {
    warn(read.errors());
  }
  stored_language_ = current_.language;
  if (!language.empty()) {
    current_.language = language;
  }
  last_seen_ = current_;
}

void StoredSettings::save_if_changed() {
  if (file_.empty() || current_ == last_seen_) {
    return;
  }
  if (current_.language != last_seen_.language) {
    stored_language_ = current_.language;
  }
  last_seen_ = current_;
  gui::Settings stored = current_;
  stored.language = stored_language_;
  if (const Result<void> written = gui::write_settings(file_, stored); !written) {
    warn(written.errors());
    file_.clear();
  }
}

}  // namespace cardtree::app
