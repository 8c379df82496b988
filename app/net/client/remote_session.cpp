#include "app/net/client/remote_session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/net/protocol/lines.hpp"
#include "cardtree/output.hpp"

namespace cardtree::net {
namespace {

constexpr std::chrono::milliseconds kAtOnce{0};
constexpr std::chrono::milliseconds kBetweenTries{200};
constexpr std::chrono::seconds kAWhile{2};

std::string hint_for_bye(std::string_view code) {
  if (code == "code") {
    return "the host has it; give it with --code";
  }
  return code == "content" ? "load the same packs as the host, with --pack" : "";
}

}  // namespace

Result<std::unique_ptr<RemoteSession>> RemoteSession::join(const Content& content,
                                                           RemoteOptions options) {
  auto session = std::make_unique<RemoteSession>(content, std::move(options));
  while (session->is_joining()) {
    session->pump(kAWhile);
  }
  if (session->failure_) {
    return *session->failure_;
  }
  return session;
}

RemoteSession::RemoteSession(const Content& content, RemoteOptions options)
    : options_(std::move(options)), battle_(content) {
  options_.hello.packs = digest_packs(content);
  connect(kAtOnce);
}

bool RemoteSession::is_joining() {
  while (!battle_.was_welcomed() && pump(kAtOnce)) {
  }
  return !has_ended() && !battle_.was_welcomed();
}

std::optional<Session::Update> RemoteSession::poll() {
  std::optional<Update> updates = take_update();
  while (!updates && pump(kAtOnce)) {
    updates = take_update();
  }
  return updates;
}

std::optional<Session::Update> RemoteSession::wait() {
  if (std::optional<Update> updates = take_update()) {
    return updates;
  }
  pump(kAWhile);
  return take_update();
}

void RemoteSession::request(const Command& command) {
  battle_.request(command);
  flush();
}

void RemoteSession::leave() {
  if (link_ != nullptr && !lost_at_) {
    link_->send(*to_line(to_json(Leave{})));
    for (auto event = link_->take(kAWhile); event && event->kind != Link::Event::Kind::closed;) {
      event = link_->take(kAWhile);
    }
  }
  link_.reset();
}

std::optional<Session::Update> RemoteSession::take_update() {
  std::optional<Update> updates = battle_.take_update();
  if (updates && options_.on_update) {
    options_.on_update(*updates);
  }
  return updates;
}

bool RemoteSession::pump(std::chrono::milliseconds patience) {
  const std::optional<Link::Event> event = has_ended() ? std::nullopt : link_->take(patience);
  if (!event) {
    return false;
  }
  if (event->kind == Link::Event::Kind::line) {
    handle_line(event->text);
  } else {
    reconnect(event->text);
  }
  flush();
  return true;
}

void RemoteSession::handle_line(const std::string& line) {
  const Result<Json> message =
      parse_json(line, "server", {.max_bytes = kMaxServerLine, .max_depth = kTreeJsonDepth});
  if (message && (*message)["type"].text() == "bye") {
    handle_bye(*message);
    return;
  }
  const Result<void> read = message ? battle_.read(*message) : message.errors();
  if (!read) {
    fail({.message = "the server's message makes no sense: " +
                     safe_to_print(read.errors().front().message)});
    return;
  }
  if ((*message)["type"].text() == "welcome") {
    const std::int64_t idle = (*message)["idle_seconds"].integer().value_or(1);
    link_->keep_alive(std::chrono::seconds{std::clamp<std::int64_t>(idle, 1, 60)});
    if (std::exchange(lost_at_, std::nullopt)) {
      battle_.notify("Connected again.");
    }
  }
  if (battle_.is_current() && seen().outcome() != Outcome::ongoing) {
    link_.reset();
  }
}

void RemoteSession::handle_bye(const Json& bye) {
  const std::string& code = bye["code"].text();
  const std::string reason = safe_to_print(bye["reason"].text());
  if (code == "idle" || code == "slow" || code == "stopping") {
    reconnect(reason);
  } else {
    fail({.message = "the server turned you away: " + reason, .hint = hint_for_bye(code)});
  }
}

void RemoteSession::connect(std::chrono::milliseconds delay) {
  battle_.resume_in(options_.hello);
  link_ = std::make_unique<Link>(options_.address, *to_line(to_json(options_.hello)), delay);
}

void RemoteSession::reconnect(const std::string& why) {
  const std::string server = safe_to_print(options_.address.text);
  const auto now = std::chrono::steady_clock::now();
  battle_.lose_connection();
  if (!battle_.was_welcomed()) {
    fail({.message = fmt::format("cannot join {}: {}", server, why)});
  } else if (now - lost_at_.value_or(now) >= options_.retry) {
    fail({.message = fmt::format("lost the connection to {}: {}", server, why),
          .hint = battle_.seat() ? "to take your seat back, join with --token " + battle_.token()
                                 : ""});
  } else {
    if (!lost_at_) {
      lost_at_ = now;
      battle_.notify(fmt::format("Lost the server ({}). Trying again.", why));
    }
    connect(kBetweenTries);
  }
}

void RemoteSession::fail(Diagnostic why) {
  battle_.notify("Disconnected: " + why.message);
  failure_ = std::move(why);
  link_.reset();
}

void RemoteSession::flush() {
  if (has_ended()) {
    battle_.refuse(failure_ ? failure_->message : "the battle is over");
  } else if (const std::optional<Ask> ask = battle_.take_unsent()) {
    link_->send(*to_line(to_json(*ask)));
  }
}

}  // namespace cardtree::net
