#include "view/platform/system/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "core/base/interrupt.hpp"

namespace cardtree::platform {
namespace {

struct Child {
  pid_t process = 0;
  std::FILE* input = nullptr;
};

Result<Child> spawn(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    arguments[i] = words[i].data();
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return Diagnostic{fmt::format("cannot start {}: {}", words.front(), std::strerror(errno))};
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    return Diagnostic{fmt::format("cannot start {}: {}", words.front(), std::strerror(error))};
  }
  return Child{process, fdopen(ends[1], "wb")};
}

/// Whether the child read everything and exited with 0.
bool write_and_wait(const Child& child, const ByteSource& input) {
  const OnInterrupt ending{[&child] {
    kill(child.process, SIGKILL);
    waitpid(child.process, nullptr, 0);
  }};
  const auto earlier_handler = std::signal(SIGPIPE, SIG_IGN);
  bool taken = true;
  for (auto block = input(); block && taken; block = input()) {
    taken = std::fwrite(block->data(), block->size(), 1, child.input) == 1;
  }
  taken = std::fclose(child.input) == 0 && taken;
  static_cast<void>(std::signal(SIGPIPE, earlier_handler));
  int status = 0;
  return waitpid(child.process, &status, 0) == child.process && status == 0 && taken;
}

}  // namespace

Result<bool> pipe_to_program(std::vector<std::string> words, const ByteSource& input) {
  assert(!words.empty());
  const Result<Child> child = spawn(std::move(words));
  if (!child) {
    return child.errors();
  }
  return write_and_wait(*child, input);
}

}  // namespace cardtree::platform
