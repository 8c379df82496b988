#pragma once

namespace cardtree::platform {

/// Whether standard error is a terminal, and not a file or a pipe.
bool stderr_is_terminal();
/// Whether standard input and output both are, so that a person can be asked a question.
bool can_ask_at_terminal();

}  // namespace cardtree::platform
