#include <fmt/core.h>

#include <cstdio>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/subcommand.hpp"
#include "app/net/client/headless.hpp"
#include "app/net/protocol/turns.hpp"
#include "cardtree/output.hpp"
#include "core/output/text.hpp"

#if CARDTREE_GUI
#include "app/window/joined_game.hpp"
#endif

namespace cardtree::app {
namespace {

struct JoinOptions {
  std::string server{};
  std::vector<std::filesystem::path> packs{};
  std::string code{};
  std::string token{};
  std::optional<int> seat{};
  bool watch = false;
  std::int64_t retry = net::RemoteOptions{}.retry.count();
  std::string script{};
  std::string bot{};
  int playouts = BotOptions{}.playouts;
  std::uint64_t seed = 0;
  std::string lang{};
  bool json = false;
  bool window = false;

  void describe(Flags& flags) {
    flags.add("ADDRESS", server, "HOST:PORT, as on the server's first line").required();
    add_pack_flag(flags, packs);
    flags.add("--code", code, "The server's join code");
    flags.add("--seat", seat, 0, 255, "The seat to take (default: the first free one)");
    flags.add("--token", token, "Take back the seat that came with this token");
    flags.add("--watch", watch, "Take no seat");
    flags.add("--retry", retry, 0, 86'400, "Try this long to get a lost server back (default: 60)")
        .shown_as("SECONDS");
    add_do_flag(flags, script);
    add_bot_flag(flags, bot);
    add_playouts_flag(flags, playouts);
    flags.add("--seed", seed, "The seed of the bot's own picks");
    add_lang_flag(flags, lang);
    flags.add("--json", json, "Open no window, and print the battle and its trees at the end");
    flags.add("--window", window, "With --json, open the window too, until the battle's end");
  }

  [[nodiscard]] bool is_headless() const {
    return CARDTREE_GUI == 0 || !script.empty() || (json && !window);
  }
  [[nodiscard]] bool wants_a_seat() const {
    return seat || !token.empty() || !script.empty() || !bot.empty();
  }
  /// What is wrong with these flags together, or "".
  [[nodiscard]] std::string_view conflict() const {
    if (watch && wants_a_seat()) {
      return "--watch goes with none of --seat, --token, --do and --bot";
    }
    if (window && is_headless()) {
      return CARDTREE_GUI == 0 ? "this build has no window" : "--do opens no window";
    }
    const bool idles = is_headless() && wants_a_seat() && script.empty() && bot.empty();
    return idles ? "with no window, a seat needs --do or --bot to play it" : "";
  }
};

net::RemoteOptions remote_options_of(const JoinOptions& options, net::Address address) {
  return {.address = std::move(address),
          .hello = {.code = options.code,
                    .token = options.token,
                    .seat = options.seat,
                    .watch = options.watch || (options.is_headless() && !options.wants_a_seat()),
                    .from = options.json ? std::optional<net::Step>{0} : std::nullopt},
          .retry = std::chrono::seconds{options.retry}};
}

void tell_seat(const JoinOptions& options, const net::ClientBattle& client_battle) {
  if (client_battle.seat()) {
    print_error(fmt::format("playing {}; to come back, join with --token {}\n",
                            net::seat_name(client_battle.seen().encounter(), *client_battle.seat()),
                            client_battle.token()));
  } else {
    print_error(fmt::format("{}watching\n", options.wants_a_seat() ? "every seat is taken: " : ""));
  }
}

/// Collects what `join` prints.
class Transcript {
 public:
  explicit Transcript(const JoinOptions& options) : options_(&options) {}

  void record(const Session::Update& updates) {
    if (const auto* played = std::get_if<Session::Played>(&updates); played && options_->json) {
      trees_.push(to_json(played->tree));
    } else if (const auto* notice = std::get_if<Session::Notice>(&updates)) {
      print_error(fmt::format("{}\n", notice->text));
    }
  }

  void see(const Snapshot& shown) { shown_ = shown; }

  void print_end(const net::ClientBattle& client_battle) {
    std::optional<Outcome> own_result;
    if (const std::optional<int> seat = client_battle.seat();
        seat && net::is_duel(client_battle.seen().encounter())) {
      own_result = net::outcome_for(client_battle.seen(), *seat);
    }
    if (options_->json) {
      Json json = to_json(client_battle.seen(), client_battle.hash());
      json.set("seat", client_battle.seat() ? Json{*client_battle.seat()} : Json{});
      if (own_result) {
        json.set("your_result", to_string(*own_result));
      }
      json.set("step", client_battle.step());
      if (shown_) {
        json.set("shown_matches", *shown_ == client_battle.seen().snapshot());
      }
      json.set("trees", std::move(trees_));
      print_json(json);
    } else if (options_->is_headless()) {
      print(battle_text(client_battle.seen()));
      if (own_result.value_or(Outcome::ongoing) != Outcome::ongoing) {
        print(fmt::format("your result: {}\n", to_string(own_result.value_or(Outcome::ongoing))));
      }
    }
  }

 private:
  const JoinOptions* options_;
  Json trees_ = Json::array();
  /// What the window showed last.
  std::optional<Snapshot> shown_;
};

Result<void> attend(const JoinOptions& options, net::RemoteSession& session,
                    std::vector<Command> script, [[maybe_unused]] Transcript& transcript) {
  const std::optional<BotOptions> bot = bot_options(options.bot, options.playouts);
#if CARDTREE_GUI
  if (!options.is_headless()) {
    const Result<Looks> looks = Looks::load(session.seen().encounter().content());
    const auto window = looks ? Window::open(options.lang) : looks.errors();
    if (!window) {
      return window.errors();
    }
    const JoinedGame game{**window,
                          session,
                          *looks,
                          {.title = options.server,
                           .bot = bot,
                           .bot_seed = options.seed,
                           .should_close = [&] { return options.json && session.has_ended(); },
                           .on_close = [&](const Snapshot& shown) { transcript.see(shown); }}};
    (*window)->run();
    return {};
  }
#endif
  if (!script.empty() && !session.client_battle().seat()) {
    return Diagnostic{.message = "--do needs a seat"};
  }
  return net::play_headless(session,
                            {.script = std::move(script),
                             .bot = bot ? std::optional{Bot{*bot, options.seed}} : std::nullopt});
}

Result<Exit> run_join(const JoinOptions& options) {
  auto address = net::parse_address(options.server);
  if (!address) {
    return wrong_usage(fmt::format("expected HOST:PORT, not '{}'", options.server));
  }
  if (const std::string_view conflict = options.conflict(); !conflict.empty()) {
    return wrong_usage(conflict);
  }
  auto script = parse_commands(options.script);
  if (!script) {
    return script.errors();
  }
  const auto content = load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  if (const auto known = check_language(*content, options.lang); !known) {
    return known.errors();
  }
  Transcript transcript{options};
  net::RemoteOptions remote_options = remote_options_of(options, *std::move(address));
  remote_options.on_update = [&](const Session::Update& updates) { transcript.record(updates); };
  const auto session = net::RemoteSession::join(*content, std::move(remote_options));
  if (!session) {
    return session.errors();
  }
  tell_seat(options, (*session)->client_battle());
  const Result<void> attended = attend(options, **session, *std::move(script), transcript);
  (*session)->leave();
  if (const auto& failure = (*session)->failure()) {
    return *failure;
  }
  if (!attended) {
    return attended.errors();
  }
  transcript.print_end((*session)->client_battle());
  return Exit::success;
}

}  // namespace

Subcommand join_subcommand() {
  return make_subcommand<JoinOptions>(
      "join", "Play or watch a battle on a server",
      {"cardtree join 127.0.0.1:7411", "cardtree join 127.0.0.1:7411 --bot random --json"},
      run_join);
}

}  // namespace cardtree::app
