#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace cardtree::rules {

/// A buffer that is written from its start again and again. Unlike a vector's, its `next` is small
/// enough to inline everywhere, and hands out an item to be assigned in place.
template <typename T>
class Tape {
 public:
  Tape() = default;
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape() = default;

  [[gnu::always_inline]] T& next() {
    if (next_ == end_) [[unlikely]] {
      grow();
    }
    return *next_++;
  }
  void rewind(std::size_t size = 0) { next_ = items_.data() + size; }

  T& operator[](std::size_t place) { return items_[place]; }
  [[nodiscard]] std::span<T> written() { return {items_.data(), next_}; }

 private:
  [[gnu::noinline]] void grow() {
    const std::size_t size = items_.size();
    items_.resize(std::max<std::size_t>(32, size * 2));
    next_ = items_.data() + size;
    end_ = items_.data() + items_.size();
  }

  std::vector<T> items_;
  T* next_ = nullptr;
  T* end_ = nullptr;
};

}  // namespace cardtree::rules
