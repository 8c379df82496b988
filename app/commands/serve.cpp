#include <fmt/core.h>

#include <csignal>
#include <cstdio>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/subcommand.hpp"
#include "app/net/server/battle_files.hpp"
#include "app/net/server/listener.hpp"
#include "cardtree/output.hpp"
#include "core/base/files.hpp"

namespace cardtree::app {
namespace {

struct ServeOptions {
  std::string battle{};
  std::vector<std::filesystem::path> packs{};
  std::optional<std::uint64_t> seed{};
  std::string script{};
  std::filesystem::path record{};
  std::string host = "127.0.0.1";
  std::uint16_t port = 7411;
  std::optional<std::uint16_t> web_port{};
  std::vector<std::string> origins{};
  PartyOptions party{};
  std::string code{};
  std::string bot{};
  int playouts = BotOptions{}.playouts;
  int players = 1;
  std::size_t spectators = net::Limits{}.spectators;
  std::int64_t idle = net::Limits{}.idle.count();
  std::int64_t grace = net::Limits{}.grace.count();
  std::int64_t think = 0;
  std::size_t queue_kib = net::Limits{}.queue >> 10U;
  int linger = 3;
  bool json = false;

  void describe(Flags& flags) {
    constexpr int kDay = 86'400;
    flags.add("BATTLE", battle, "The id of a battle or a run").required();
    add_pack_flag(flags, packs);
    party.describe(flags);
    add_seed_flag(flags, seed);
    add_do_flag(flags, script);
    flags.add("--record", record, "The replay: written after each command, resumed if it exists");
    flags.add("--port", port, "0 picks a free one (default: 7411)");
    flags.add("--host", host, "The address to listen on (default: 127.0.0.1)").shown_as("IP");
    flags.add("--web-port", web_port, "Let browsers join too, on this port; 0 picks a free one");
    flags.add("--origin", origins, "A site whose pages may join (default: pages on loopback)")
        .shown_as("URL");
    flags.add("--code", code, "The join code; beyond loopback, one is made up if none is given");
    flags.add("--bot", bot, "Let a bot play the empty seats").one_of(bot_names());
    add_playouts_flag(flags, playouts);
    flags.add("--players", players, 0, 255, "How many players the bot waits for (default: 1)");
    flags.add("--spectators", spectators, 0, 10'000, "How many may watch (default: 400)");
    flags.add("--idle", idle, 1, kDay, "Drop a client that is silent this long (default: 60)")
        .shown_as("SECONDS");
    flags.add("--grace", grace, 0, kDay, "Keep a dropped player's seat this long (default: 60)")
        .shown_as("SECONDS");
    flags.add("--think", think, 0, kDay, "End the turn of a player who gives no command this long")
        .shown_as("SECONDS");
    flags.add("--queue", queue_kib, 64, 1 << 20, "Drop a client this far behind (default: 16384)")
        .shown_as("KIB");
    flags.add("--linger", linger, 0, kDay, "Show the finished battle this long (default: 3)")
        .shown_as("SECONDS");
    flags.add("--json", json, "Print the battle as a spectator sees it on stopping");
  }

  [[nodiscard]] net::Limits limits() const {
    return {.spectators = spectators,
            .idle = std::chrono::seconds{idle},
            .grace = std::chrono::seconds{grace},
            .think = std::chrono::seconds{think},
            .queue = queue_kib << 10U};
  }
};

/// Ignores a failed write, so that a closed log does not end the battle.
void tell_host(const std::string& line) { print_error(line + '\n'); }

Result<std::filesystem::path> served_replay(const ServeOptions& options) {
  if (!options.record.empty()) {
    return options.record;
  }
  const auto folder = user_folder();
  if (!folder) {
    return folder.errors();
  }
  return *folder / fmt::format("served-{}.json", net::random_key(8));
}

Result<Exit> host_battle(const ServeOptions& options, const Encounter& encounter,
                         net::Listener& listener, const std::string& page_endpoint,
                         const std::filesystem::path& replay) {
  auto files = net::open_battle_files({encounter, options.seed, options.script}, replay);
  if (!files) {
    return files.errors();
  }
  net::Keys& keys = files->keys;
  keys.code = net::join_code(options.code, keys.code, listener.is_loopback());
  if (const auto written = net::write_keys(net::keys_file(replay), keys); !written) {
    return written.errors();
  }
  net::RoomOptions room_options{.replay = replay,
                                .keys = keys,
                                .limits = options.limits(),
                                .players = options.players,
                                .log = tell_host};
  if (const auto bot = bot_options(options.bot, options.playouts)) {
    // The bot does not get the battle's seed, since its picks could reveal that secret.
    train_in_sight(room_options.bot.emplace(*bot, 0), files->recording.battle().encounter());
  }
  const std::size_t commands = files->recording.commands();
  net::Room room{std::move(files->recording), std::move(room_options),
                 std::chrono::steady_clock::now()};

  print(fmt::format("listening on {}\n", listener.endpoint()));
  if (!keys.code.empty() && options.code.empty()) {
    print(fmt::format("join code: {}\n", keys.code));
  }
  if (!page_endpoint.empty()) {
    print(fmt::format("browsers join ws://{}\n", page_endpoint));
  }
  std::fflush(stdout);
  if (files->resumed) {
    tell_host(fmt::format("resumed {} after {} commands", replay.string(), commands));
  } else if (options.record.empty()) {
    tell_host(fmt::format("recording to {}", replay.string()));
  }
  listener.serve(room, std::chrono::seconds{options.linger});

  const Battle& battle = room.battle();
  const std::optional<Share>& share = room.spectators_share();
  const Battle& shown = share ? share->battle() : battle;
  print(options.json ? to_string(to_json(shown, shown.seen_hash()), JsonLayout::readable)
                     : fmt::format("{} on turn {}\n", to_string(battle.outcome()), battle.turn()));
  return Exit::success;
}

Result<Exit> run_serve(const ServeOptions& options) {
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);
#endif
  if (!net::is_ip_address(options.host)) {
    return wrong_usage(fmt::format(
        "--host takes an IP address, such as 0.0.0.0 for every one of this machine's, not '{}'",
        options.host));
  }
  Result<net::Origins> origins = net::Origins::of_pages(options.origins);
  if (!origins) {
    return wrong_usage(origins.errors().front().message);
  }
  if (!options.origins.empty() && !options.web_port) {
    return wrong_usage("--origin goes with --web-port");
  }
  const auto content = load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  const auto encounter = Encounter::link(*content, options.battle, options.party.overrides());
  if (!encounter) {
    return encounter.errors();
  }
  if (options.players > encounter->seats()) {
    return wrong_usage(fmt::format("--players is {}, but this battle seats {}", options.players,
                                   encounter->seats()));
  }
  auto listener = net::Listener::open(options.host, options.port);
  if (!listener) {
    return listener.errors();
  }
  const Result<std::string> page_endpoint =
      options.web_port ? listener->open_for_pages(*options.web_port, *std::move(origins))
                       : std::string{};
  const auto replay = page_endpoint ? served_replay(options) : page_endpoint.errors();
  if (!replay) {
    return replay.errors();
  }
  return host_battle(options, *encounter, *listener, *page_endpoint, *replay);
}

}  // namespace

Subcommand serve_subcommand() {
  return make_subcommand<ServeOptions>("serve", "Host a battle for players and spectators",
                                       {"cardtree serve sample --port 7411 --record battle.json",
                                        "cardtree serve sample --port 0 --bot search --players 0",
                                        "cardtree serve old_road --web-port 7412"},
                                       run_serve);
}

}  // namespace cardtree::app
