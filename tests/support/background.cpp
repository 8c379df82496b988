#include "tests/support/background.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace cardtree::test {
namespace {

std::string written_so_far(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{file, std::ios::binary}.rdbuf();
  return text.str();
}

}  // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error{"gave up waiting for " + what};
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
}

Background::Background(const std::vector<std::string>& words, std::filesystem::path err_file) {
  const std::filesystem::path out_file = folder_.path() / "out";
  if (err_file.empty()) {
    err_file = folder_.path() / "err";
  }
  constexpr int kWrite = O_WRONLY | O_CREAT | O_NOCTTY;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out_file.c_str(), kWrite, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err_file.c_str(), kWrite, 0600);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (const std::string& word : words) {
    argv.push_back(const_cast<char*>(word.c_str()));
  }
  argv.push_back(nullptr);
  const int error = posix_spawnp(&id_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw std::system_error{error, std::generic_category(), words[0]};
  }
}

Background::~Background() {
  if (!has_ended()) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

std::string Background::out() const { return written_so_far(folder_.path() / "out"); }

std::string Background::err() const { return written_so_far(folder_.path() / "err"); }

void Background::wait_for_err(const std::string& text) const {
  wait_until(text, [&] { return err().find(text) != std::string::npos; });
}

std::size_t Background::peak_memory() const {
  const std::string status = written_so_far("/proc/" + std::to_string(id_) + "/status");
  constexpr std::string_view kKey = "VmHWM:";
  return std::stoul(status.substr(status.find(kKey)).substr(kKey.size()));
}

void Background::signal(int number) const {
  if (!status_) {
    kill(id_, number);
  }
}

bool Background::has_ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

Finished Background::finish() {
  wait_until("a process to end", [this] { return has_ended(); });
  return {.status = *status_, .out = out(), .err = err()};
}

}  // namespace cardtree::test
