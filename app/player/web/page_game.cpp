#include "app/player/web/page_game.hpp"

#include <emscripten/bind.h>

#include <utility>

#include "app/player/web/unzip_pack.hpp"
#include "view/platform/system/program_file.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

template <typename Value>
std::string error_text(const Result<Value>& result) {
  return result ? "" : to_string(result.errors());
}

}  // namespace

std::string PageGame::start(emscripten::val page) {
  page_ = std::move(page);
  auto started = Player::start(platform::program_file().parent_path(), false);
  if (started) {
    player_ = *std::move(started);
    player_->window().download_with(
        [this](const fs::path& file) { page_.call<void>("download", file.string()); });
    if (player_->file().tools) {
      edits_.emplace(player_->content());
    }
    return "";
  }
  return error_text(started);
}

void PageGame::frame() {
  if (session_) {
    follow_session();
  }
  // A page has nothing to quit to.
  if (!player_->frame()) {
    leave();
    player_->game().show_menu();
  }
}

std::string PageGame::screen() const {
  const gui::ScreenStack& screens = player_->window().screens();
  if (screens.has_overlay()) {
    return "dialog";
  }
  return screens.size() == 1 && !joined_ && !player_->game().is_playing() ? "title" : "other";
}

emscripten::val PageGame::take_wanted_files() {
  return emscripten::val::array(player_->take_wanted_files());
}

Result<void> PageGame::check_free() {
  if (!player_->window().screens().may_close()) {
    return Diagnostic{
        "the workbench has edits that are not saved; open the file again to drop them"};
  }
  return session_ ? Diagnostic{"leave the game on the server first"} : Result<void>{};
}

std::string PageGame::show_replay(const std::string& file) {
  const Result<void> free = check_free();
  return error_text(free ? player_->show_replay(file) : free);
}

std::string PageGame::open_pack(const std::string& zip) {
  if (!edits_) {
    return "this is a zip file, not a replay; only an export made with --workbench opens packs";
  }
  if (has_edits()) {
    return "download your saved edits first";
  }
  // The last pack's folder is in use until this one has loaded.
  const fs::path folder = fs::path{"/packs"} / std::to_string(++unzipped_);
  const Result<void> free = check_free();
  const Result<fs::path> pack = free ? unzip_pack(zip, folder) : free.errors();
  const Result<void> opened = pack ? player_->open_pack(*pack) : pack.errors();
  std::error_code ignored;
  if (!opened) {
    fs::remove_all(folder, ignored);
    // Authors know their files by their places in the zip.
    std::string text = error_text(opened);
    const std::string prefix = folder.string() + "/";
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
      text.erase(at, prefix.size());
    }
    return text;
  }
  for (int earlier = 1; earlier < unzipped_; ++earlier) {
    fs::remove_all(folder.parent_path() / std::to_string(earlier), ignored);
  }
  edits_.emplace(player_->content());
  return "";
}

std::string PageGame::download_edits() {
  const Result<fs::path> zip = edits_->write_zip("/tmp");
  if (zip) {
    page_.call<void>("download", zip->string());
  }
  return error_text(zip);
}

void PageGame::join(const std::string& address, const std::string& code, const std::string& token) {
  session_.reset();
  if (std::optional<net::Address> parsed = net::parse_address(address)) {
    session_ = std::make_unique<net::RemoteSession>(
        player_->content(),
        net::RemoteOptions{.address = *std::move(parsed), .hello = {.code = code, .token = token}});
  } else {
    end_session("an address starts with ws:// or wss://");
  }
}

void PageGame::follow_session() {
  if (!joined_ && session_->is_joining()) {
    return;
  }
  if (const std::optional<Diagnostic>& failure = session_->failure()) {
    end_session(failure->message);
  } else if (!joined_) {
    player_->game().close_screens();
    joined_.emplace(player_->window(), *session_, player_->looks(),
                    JoinedGameOptions{.tools = false, .exit = gui::Button::main_menu});
    page_.call<void>("joined", session_->client_battle().token());
  }
}

void PageGame::leave() {
  if (session_) {
    session_->leave();
    end_session("");
  }
}

void PageGame::end_session(const std::string& why) {
  joined_.reset();
  session_.reset();
  page_.call<void>("left", why);
}

EMSCRIPTEN_BINDINGS(player) {
  emscripten::class_<PageGame>("PageGame")
      .constructor()
      .function("start", &PageGame::start)
      .function("frame", &PageGame::frame)
      .function("screen", &PageGame::screen)
      .function("language", &PageGame::language)
      .function("describe", &PageGame::describe)
      .function("takeWantedFiles", &PageGame::take_wanted_files)
      .function("filesArrived", &PageGame::files_arrived)
      .function("showReplay", &PageGame::show_replay)
      .function("openPack", &PageGame::open_pack)
      .function("hasEdits", &PageGame::has_edits)
      .function("downloadEdits", &PageGame::download_edits)
      .function("join", &PageGame::join)
      .function("leave", &PageGame::leave);
}

}  // namespace cardtree::app
