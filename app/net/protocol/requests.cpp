#include "app/net/protocol/requests.hpp"

#include <fmt/core.h>

#include <limits>

namespace cardtree::net {
namespace {

/// Reads a request's keys, and keeps the first complaint. A null counts as absent.
class RequestReader {
 public:
  Result<Request> read(const Json& message) {
    Request request = by_type(message);
    if (!complaint_.empty()) {
      return Diagnostic{.message = complaint_};
    }
    return request;
  }

 private:
  void expect(bool holds, std::string_view key, std::string_view what) {
    if (!holds && complaint_.empty()) {
      complaint_ = fmt::format("\"{}\" must be {}", key, what);
    }
  }

  std::string text(const Json& object, std::string_view key) {
    expect(object[key].is_null() || object[key].is_string(), key, "a string");
    return object[key].text();
  }

  std::optional<int> count(const Json& object, std::string_view key) {
    if (object[key].is_null()) {
      return std::nullopt;
    }
    const std::int64_t value = object[key].integer().value_or(-1);
    const bool fits = value >= 0 && value <= std::numeric_limits<int>::max();
    expect(fits, key, "a whole number from 0");
    return fits ? static_cast<int>(value) : 0;
  }

  int required_count(const Json& object, std::string_view key) {
    expect(!object[key].is_null(), key, "given");
    return count(object, key).value_or(0);
  }

  Hello hello(const Json& message) {
    Hello hello{.protocol = required_count(message, "protocol")};
    if (hello.protocol != kProtocol) {
      return hello;
    }
    hello.code = text(message, "code");
    hello.token = text(message, "token");
    hello.seat = count(message, "seat");
    expect(message["watch"].is_null() || message["watch"].boolean(), "watch", "true or false");
    hello.watch = message["watch"].boolean().value_or(false);
    expect(!hello.watch || (!hello.seat && hello.token.empty()), "watch", "without seat and token");
    hello.from = count(message, "from");
    hello.hash = text(message, "hash");
    if (const Json& packs = message["packs"]; !packs.is_null()) {
      expect(packs.is_array(), "packs", "a list");
      std::vector<PackDigest> digests;
      for (const Json& pack : packs.items()) {
        digests.push_back({.id = text(pack, "id"), .digest = text(pack, "digest")});
      }
      hello.packs = std::move(digests);
    }
    return hello;
  }

  Request by_type(const Json& message) {
    const std::string& type = message["type"].text();
    if (type == "hello") {
      return hello(message);
    }
    if (type == "do") {
      expect(message["command"].is_string(), "command", "a string");
      return Ask{.step = static_cast<Step>(required_count(message, "step")),
                 .command = message["command"].text()};
    }
    if (type == "leave") {
      return Leave{};
    }
    expect(type == "ping", "type", "hello, do, ping or leave");
    return Ping{};
  }

  std::string complaint_;
};

Json hello_json(const Hello& hello) {
  Json message = Json::object({{"type", "hello"}, {"protocol", hello.protocol}});
  for (const auto& [key, text] :
       {std::pair{"code", &hello.code}, {"token", &hello.token}, {"hash", &hello.hash}}) {
    if (!text->empty()) {
      message.set(key, *text);
    }
  }
  if (hello.seat) {
    message.set("seat", *hello.seat);
  }
  if (hello.watch) {
    message.set("watch", true);
  }
  if (hello.packs) {
    message.set("packs", to_json(*hello.packs));
  }
  if (hello.from) {
    message.set("from", *hello.from);
  }
  return message;
}

}  // namespace

Result<Request> parse_request(std::string_view line) {
  const auto message =
      parse_json(line, "message", {.max_bytes = kMaxRequestBytes, .max_depth = kMaxRequestDepth});
  if (!message) {
    return message.errors();
  }
  return RequestReader{}.read(*message);
}

Json to_json(const Request& request) {
  if (const auto* hello = std::get_if<Hello>(&request)) {
    return hello_json(*hello);
  }
  if (const auto* ask = std::get_if<Ask>(&request)) {
    return Json::object({{"type", "do"}, {"step", ask->step}, {"command", ask->command}});
  }
  return Json::object({{"type", std::holds_alternative<Ping>(request) ? "ping" : "leave"}});
}

}  // namespace cardtree::net
