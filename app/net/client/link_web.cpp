#include <emscripten/emscripten.h>
#include <emscripten/eventloop.h>
#include <emscripten/websocket.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "app/net/client/link.hpp"
#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"

// Whether the browser would make a WebSocket for this address, and not throw.
// clang-format off
EM_JS(bool, cardtree_may_connect, (const char* text), {
  try {
    const address = new URL(UTF8ToString(text));
    const is_local = ["localhost", "127.0.0.1", "[::1]"].includes(address.hostname);
    return !address.href.includes("#") && (address.protocol == "wss:" || location.protocol != "https:" || is_local);
  } catch {
    return false;
  }
});
// clang-format on

namespace cardtree::net {

/// A WebSocket. The browser calls it between frames, so nothing here waits.
class Link::Connection {
 public:
  Connection(Address address, std::string greeting, std::chrono::milliseconds delay)
      : address_(std::move(address)), unsent_{std::move(greeting)} {
    start_timer(delay);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { disconnect(); }

  void send(std::string line) {
    if (is_open_) {
      emscripten_websocket_send_utf8_text(socket_, line.c_str());
    } else {
      unsent_.push_back(std::move(line));
    }
  }

  void keep_alive(std::chrono::seconds idle) {
    idle_ = idle;
    pings_ = true;
    if (is_open_) {
      on_timer();
    }
  }

  std::optional<Event> take() {
    if (events_.empty()) {
      return std::nullopt;
    }
    Event event = std::move(events_.front());
    events_.pop_front();
    waiting_bytes_ -= event.text.size();
    return event;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static Connection& self(void* data) { return *static_cast<Connection*>(data); }

  void start_timer(std::chrono::milliseconds delay) {
    emscripten_clear_timeout(timer_);
    timer_ = emscripten_set_timeout([](void* data) { self(data).on_timer(); },
                                    static_cast<double>(delay.count()), this);
  }

  // A hidden tab's timers run seldom, so silence is counted from the first unanswered one.
  void on_timer() {
    start_timer(std::chrono::milliseconds{idle_} / 5);
    silent_since_ = silent_since_.value_or(Clock::now());
    if (socket_ == 0) {
      connect();
    } else if (Clock::now() - *silent_since_ >= std::max(idle_, kLeastPatience)) {
      close("the server does not answer");
    } else if (pings_) {
      send(*to_line(to_json(Ping{})));
    }
  }

  void connect() {
    if (!cardtree_may_connect(address_.text.c_str())) {
      close(
          "this page may not use that address; a page on https needs one that starts with wss://");
      return;
    }
    EmscriptenWebSocketCreateAttributes attributes{.url = address_.text.c_str()};
    socket_ = emscripten_websocket_new(&attributes);
    emscripten_websocket_set_onopen_callback(
        socket_, this, [](int /*type*/, const EmscriptenWebSocketOpenEvent* /*event*/, void* data) {
          self(data).on_open();
          return true;
        });
    emscripten_websocket_set_onmessage_callback(
        socket_, this, [](int /*type*/, const EmscriptenWebSocketMessageEvent* event, void* data) {
          // The count of a text includes its terminator.
          self(data).on_line({reinterpret_cast<const char*>(event->data),
                              event->numBytes - (event->isText ? 1 : 0)});
          return true;
        });
    // A browser does not tell a page why a connection failed.
    emscripten_websocket_set_onclose_callback(
        socket_, this,
        [](int /*type*/, const EmscriptenWebSocketCloseEvent* /*event*/, void* data) {
          self(data).close(self(data).is_open_
                               ? "the connection was closed"
                               : "no server answers there, or it does not allow this site");
          return true;
        });
  }

  void on_open() {
    is_open_ = true;
    for (std::string& line : std::exchange(unsent_, {})) {
      send(std::move(line));
    }
  }

  // A page cannot stop reading, so it leaves when too much waits, and asks again later.
  void on_line(std::string_view line) {
    silent_since_.reset();
    if (waiting_bytes_ + line.size() > kMaxServerLine) {
      close("the server sent too much at once");
    } else {
      put({.text = std::string{line}});
    }
  }

  void put(Event event) {
    waiting_bytes_ += event.text.size();
    events_.push_back(std::move(event));
  }

  void close(std::string why) {
    disconnect();
    put({.kind = Event::Kind::closed, .text = std::move(why)});
  }

  void disconnect() {
    constexpr unsigned short kNormalClosure = 1000;
    emscripten_clear_timeout(timer_);
    is_open_ = false;
    if (const EMSCRIPTEN_WEBSOCKET_T socket = std::exchange(socket_, 0); socket != 0) {
      emscripten_websocket_close(socket, kNormalClosure, nullptr);
      emscripten_websocket_delete(socket);
    }
  }

  Address address_;
  std::deque<std::string> unsent_;
  EMSCRIPTEN_WEBSOCKET_T socket_ = 0;
  int timer_ = 0;
  bool is_open_ = false;
  bool pings_ = false;
  std::chrono::seconds idle_ = kLeastPatience;
  std::optional<Clock::time_point> silent_since_;
  std::deque<Event> events_;
  std::size_t waiting_bytes_ = 0;
};

std::optional<Address> parse_address(std::string_view text) {
  const bool good = text.starts_with("ws://") || text.starts_with("wss://");
  return good ? std::optional{Address{.text = std::string{text}}} : std::nullopt;
}

Link::Link(const Address& address, std::string greeting, std::chrono::milliseconds delay)
    : connection_(std::make_unique<Connection>(address, std::move(greeting), delay)) {}
Link::~Link() = default;

void Link::send(std::string line) { connection_->send(std::move(line)); }

void Link::keep_alive(std::chrono::seconds idle) { connection_->keep_alive(idle); }

std::optional<Link::Event> Link::take(std::chrono::milliseconds /*patience*/) {
  return connection_->take();
}

}  // namespace cardtree::net
