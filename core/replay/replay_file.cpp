#include "core/replay/replay_file.hpp"

#include <algorithm>

#include "core/base/stamp.hpp"

namespace cardtree {

Result<void> ReplayFile::write(const Recording& recording, const Json& progress) {
  Head head{recording.reached_, recording.needs_all_definitions(), !progress.is_null()};
  std::size_t kept = shared_entries(marks_, recording.marks_);
  if (!text_ || kept == 0 || head != head_) {
    Replay start = recording.replay_of_start();
    start.progress = progress;
    text_.emplace(start);
    head_ = std::move(head);
    marks_ = {recording.marks_.front()};
    kept = 1;
    unchanged_ = 0;
  }
  unchanged_ = std::min(unchanged_, text_->rewind(kept - 1));
  marks_.resize(kept);
  for (std::size_t step = kept; step < recording.steps().size(); ++step) {
    text_->add(recording.steps()[step]);
    marks_.push_back(recording.marks_[step]);
  }
  const Result<std::string_view> text =
      text_->finish(head_.is_save ? std::nullopt : recording.fault(), progress, file_.path());
  return text ? file_.write(*text, std::exchange(unchanged_, text->size())) : text.errors();
}

}  // namespace cardtree
