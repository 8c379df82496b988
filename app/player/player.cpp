#include "app/player/player.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "app/cli/options.hpp"
#include "core/base/utf8.hpp"
#include "core/session/saves.hpp"
#include "view/looks/art.hpp"
#include "view/looks/catalog.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

/// The last pack's first battle in the menu, else the menu's first entry. Null if it lists none.
const Definition* entry_to_edit(const Content& content, const Looks& looks) {
  const auto entries = gui::menu_entries(content, view::theme_of(looks).menu);
  const auto own = std::ranges::find_if(entries, [&](const Definition* entry) {
    return entry->section == Section::battles && entry->pack == content.packs().back();
  });
  if (own != entries.end()) {
    return *own;
  }
  return entries.empty() ? nullptr : entries.front();
}

}  // namespace

Result<std::unique_ptr<Player>> Player::start(const fs::path& folder, bool may_quit) {
  const Result<GameFile> file = read_game_file(folder);
  const Result<Looks> looks = file ? load_game(folder, *file) : file.errors();
  auto window = looks ? Window::open("", file->id) : looks.errors();
  if (!window) {
    return window.errors();
  }
  auto player = std::make_unique<Player>(folder, *file, *std::move(window), may_quit);
  player->play(looks->catalog().content(), *looks, pack_folders(folder, *file), false);
  player->game_->show_menu();
  return player;
}

Player::Player(const fs::path& folder, GameFile file, std::unique_ptr<Window> window, bool may_quit)
    : folder_(folder.lexically_normal()),
      file_(std::move(file)),
      may_quit_(may_quit),
      window_(std::move(window)) {}

void Player::play(const Content& content, const Looks& looks, std::vector<fs::path> packs,
                  bool in_workbench) {
  if (game_) {
    game_->close_screens();
  }
  content_ = content;
  looks_ = looks;
  game_.emplace(*window_, content, looks,
                GameOptions{.packs = std::move(packs),
                            .workbench = in_workbench,
                            .tools = file_.tools,
                            .may_quit = may_quit_});
}

bool Player::frame() {
  const bool goes_on = window_->frame();
  if (!goes_on) {
    game_->close_screens();
  }
  return goes_on;
}

Result<void> Player::show_replay(const fs::path& file) {
  Result<Save> save = load_save(file, *content_);
  if (!save) {
    return save.errors();
  }
  game_->show_replay(std::move(save->recording));
  return {};
}

Result<void> Player::open_pack(const fs::path& folder) {
  if (!file_.tools) {
    return Diagnostic{.message = "this game cannot open a pack",
                      .hint = "export it with --workbench"};
  }
  const Result<Content> content = Content::load({&folder, 1}, {.data_folder = folder_ / "data"});
  const Result<Looks> looks = content ? Looks::load(*content) : content.errors();
  if (!looks) {
    return looks.errors();
  }
  const Definition* entry = entry_to_edit(*content, *looks);
  Result<LocalBattle> battle = entry != nullptr
                                   ? start_local_battle(*content, *entry, nullptr, fresh_seed())
                                   : Diagnostic{"this pack has nothing to play"};
  if (!battle) {
    return battle.errors();
  }
  play(*content, *looks, {folder}, true);
  game_->show_battle(*std::move(battle));
  return {};
}

std::vector<std::string> Player::take_wanted_files() {
  gui::UiContext& ui = window_->ui();
  std::vector<std::string> wanted;
  for (const auto& files : {ui.painter.fonts().take_absent_files(), ui.painter.take_absent_files(),
                            ui.audio.take_absent_files()}) {
    for (const fs::path& file : files) {
      wanted.push_back(file.lexically_normal().lexically_relative(folder_).generic_string());
    }
  }
  return wanted;
}

void Player::files_arrived() {
  gui::UiContext& ui = window_->ui();
  ui.painter.fonts().look_again();
  ui.painter.look_again();
  ui.audio.look_again();
  window_->wake();
}

std::string failure_text(const Diagnostics& errors) {
  constexpr std::size_t kMostShown = 3;
  std::string text = "The game cannot start.\n";
  // The hints are left out, since they are for authors.
  for (const Diagnostic& error : std::span{errors}.first(std::min(errors.size(), kMostShown))) {
    const std::string place = error.where.file ? to_string(error.where) + ": " : "";
    text += '\n' + without_controls(place + error.message) + '\n';
  }
  return text;
}

}  // namespace cardtree::app
