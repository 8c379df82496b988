#pragma once

#include <memory>

#include "cardtree/result.hpp"

namespace cardtree::gui {

/// An OpenGL 3.3 context that needs no display, current for as long as this lives.
class HeadlessContext {
 public:
  static Result<std::unique_ptr<HeadlessContext>> create();

  explicit HeadlessContext(void* display) : display_(display) {}
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_;
  void* context_ = nullptr;
};

}  // namespace cardtree::gui
