#include "app/net/server/client.hpp"

namespace cardtree::net {
namespace {

constexpr std::chrono::microseconds kRequestInterval{1'000'000 / Limits::kRequestsPerSecond};

}  // namespace

void Outbox::push(Line line, Instant now) {
  if (lines_.empty()) {
    last_moved_ = now;
  }
  weight_ += weight_of(line);
  lines_.push_back(std::move(line));
}

void Outbox::abandon() {
  if (!lines_.empty()) {
    lines_.resize(1);
    weight_ = weight_of(lines_.front());
  }
}

void Outbox::sent(std::size_t bytes, Instant now) {
  last_moved_ = now;
  offset_ += bytes;
  if (offset_ == lines_.front()->size()) {
    weight_ -= weight_of(lines_.front());
    lines_.pop_front();
    offset_ = 0;
  }
}

std::string_view Outbox::unsent() const {
  return std::string_view{*lines_.front()}.substr(offset_);
}

// A line counts for at most a quarter of the limit. Otherwise one huge tree would overfill the
// queue of a client that is keeping up.
std::size_t Outbox::weight_of(const Line& line) const { return std::min(line->size(), limit_ / 4); }

bool RateLimiter::spend(Instant now) {
  full_at_ = std::max(full_at_, now) + kRequestInterval;
  return full_at_ - now <= kRequestInterval * Limits::kBurst;
}

void RateLimiter::refund() { full_at_ -= kRequestInterval; }

}  // namespace cardtree::net
