#include "view/ui/battle/picker_stack.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace cardtree::gui {

void PickerStack::open(Picker picker) {
  assert(!top_ && !covered_ && picker.purpose != Picker::Purpose::browse);
  top_ = std::move(picker);
}

void PickerStack::browse(Picker pile) {
  assert(pile.purpose == Picker::Purpose::browse);
  if (top_ && top_->purpose != Picker::Purpose::browse) {
    covered_ = std::exchange(top_, std::move(pile));
  } else if (top_ && top_->title == pile.title) {
    pop();
  } else {
    top_ = std::move(pile);
  }
}

std::optional<Picker> PickerStack::press(Button button) {
  if (!top_) {
    return std::nullopt;
  }
  if (button == Button::earlier_page || button == Button::later_page) {
    const int step = button == Button::later_page ? 1 : -1;
    top_->page = std::clamp(top_->page + step, 0, top_->pages() - 1);
  } else if (button == Button::peek) {
    top_->peeking = top_->purpose != Picker::Purpose::browse && !top_->peeking;
  } else if (button != Button::confirm || top_->complete()) {
    return pop();
  }
  return std::nullopt;
}

void PickerStack::close_choice() {
  if (top_ && top_->purpose == Picker::Purpose::choice) {
    top_.reset();
  }
  covered_.reset();
}

void PickerStack::clear() {
  top_.reset();
  covered_.reset();
}

Picker PickerStack::pop() { return *std::exchange(top_, std::exchange(covered_, std::nullopt)); }

}  // namespace cardtree::gui
