#pragma once

namespace cardtree {

/// A suggestion compares a wrong name with all the right ones, so many of both would take quadratic
/// time. While this lives, this thread makes only so many suggestions from long lists of names.
class SuggestionLimit {
 public:
  SuggestionLimit();
  SuggestionLimit(const SuggestionLimit&) = delete;
  SuggestionLimit& operator=(const SuggestionLimit&) = delete;
  ~SuggestionLimit();

 private:
  int outer_;
};

/// False once the limit is reached. Ask before gathering a list that may be long.
bool can_suggest();

}  // namespace cardtree
