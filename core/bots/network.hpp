#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The arithmetic here and in training uses only +, -, *, / and square roots, in a fixed order, and
// the build forbids fusing them. IEEE 754 then gives the same bits on every platform.
namespace cardtree::bots {

/// Names one row of weights. It is made from ids, never from a program's numbers, so that a network
/// fits every encounter. Saved policies depend on how keys are made.
using Key = std::uint64_t;

constexpr Key cross(Key first, std::uint64_t second) {
  return (first + second) * 0x9E3779B97F4A7C15;
}

constexpr Key key_of(std::string_view name) {
  Key key = 1;
  for (const char letter : name) {
    key = cross(key ^ (key >> 29U), static_cast<unsigned char>(letter));
  }
  return key;
}

/// One fact about a situation or an option, and how strongly it holds.
struct Term {
  Key key = 0;
  float amount = 1;
};

/// The weights of one key, or the hidden layer.
struct Row {
  using Four = float __attribute__((vector_size(16)));
  static constexpr std::size_t kFours = 8;
  static constexpr std::size_t kWidth = 4 * kFours;

  // Not a std::array, whose subscript is a call in a debug build.
  Four fours[kFours]{};

  [[nodiscard]] float at(std::size_t place) const { return fours[place / 4][place % 4]; }
  void set(std::size_t place, float weight) { fours[place / 4][place % 4] = weight; }

  [[gnu::always_inline]] void add(const Row& other, float amount) {
#pragma GCC unroll 8
    for (std::size_t place = 0; place < kFours; ++place) {
      fours[place] += other.fours[place] * amount;
    }
  }
  [[nodiscard, gnu::always_inline]] float dot(const Row& other) const {
    Four sum = fours[0] * other.fours[0];
#pragma GCC unroll 8
    for (std::size_t place = 1; place < kFours; ++place) {
      sum += fours[place] * other.fours[place];
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
  /// Leaves a small part of each weight whose place is not positive in `gate`.
  [[gnu::always_inline]] void leak(const Row& gate) {
    constexpr float kLeak = 0.125F;
#pragma GCC unroll 8
    for (std::size_t place = 0; place < kFours; ++place) {
      fours[place] = gate.fours[place] > 0 ? fours[place] : fours[place] * kLeak;
    }
  }
  /// Makes a sum of rows into a hidden layer. Its first place is always 1, which gives each option
  /// a score of its own whatever the situation.
  [[gnu::always_inline]] void activate() {
    leak(*this);
    set(0, 1);
  }
};

/// A neural network with one hidden layer. The rows of a situation's terms add up to that layer,
/// and an option's score is its own rows' product with it. A key that has no row counts as zeros.
class Network {
 public:
  using Place = std::uint32_t;

  /// 0, which is a row of zeros, if the key has none.
  [[nodiscard, gnu::always_inline]] Place find(Key key) const {
    const Entry* entries = entries_.data();
    auto at = static_cast<std::size_t>(key >> shift_);
    while (entries[at].key != key && entries[at].place != 0) {
      at = (at + 1) & last_entry_;
    }
    return entries[at].place;
  }
  /// The key must have no row yet.
  Place add(Key key, const Row& row);

  [[nodiscard]] Row hidden_layer(std::span<const Term> situation) const;
  [[nodiscard]] float score(const Row& hidden, std::span<const Term> option) const;

  /// One more than it has keys.
  [[nodiscard]] Place size() const { return static_cast<Place>(rows_.size()); }
  [[nodiscard]] Key key(Place place) const { return keys_[place]; }
  [[nodiscard]] const Row& row(Place place) const { return rows_[place]; }
  Row& row(Place place) { return rows_[place]; }

 private:
  struct Entry {
    Key key = 0;
    Place place = 0;
  };

  void enter(Place place);

  /// An open hash table, at most a quarter full.
  std::vector<Entry> entries_ = std::vector<Entry>(2);
  std::size_t last_entry_ = 1;
  unsigned shift_ = 63;
  std::vector<Row> rows_ = std::vector<Row>(1);
  std::vector<Key> keys_{0};
};

}  // namespace cardtree::bots
