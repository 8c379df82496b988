#include "app/bindings/c/owned.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include "app/bindings/c/errors.hpp"

namespace cardtree::c_api {
namespace {

struct Kept {
  std::shared_ptr<void> object{};
  const char* kind = nullptr;
};

struct Table {
  std::mutex mutex;
  std::unordered_map<const void*, Kept> entries;
};

/// Never destroyed: a host's threads and finalizers may still call while the process ends.
Table& owned_table() {
  static auto* const table = new Table;
  return *table;
}

/// The object is returned so that it dies with the table unlocked: that may call the host.
Kept take_kept(const void* key) {
  Table& table = owned_table();
  const std::scoped_lock lock{table.mutex};
  auto entry = table.entries.extract(key);
  if (!entry) {
    misuse("it has been freed already, or did not come through an 'out' parameter");
  }
  return std::move(entry.mapped());
}

}  // namespace

void* new_key() {
  // Odd, unlike the address of a string or a struct.
  static std::atomic<std::uintptr_t> next{0xCA4D0001};
  return std::bit_cast<void*>(next.fetch_add(2));
}

void keep(const void* key, std::shared_ptr<void> object, const char* kind) {
  Table& table = owned_table();
  const std::scoped_lock lock{table.mutex};
  table.entries.emplace(key, Kept{std::move(object), kind});
}

std::shared_ptr<void> find_kept(const void* key, const char* kind) {
  if (key == nullptr) {
    misuse(fmt::format("it needs {}, and was given NULL", kind));
  }
  Table& table = owned_table();
  const std::scoped_lock lock{table.mutex};
  const auto found = table.entries.find(key);
  if (found == table.entries.end()) {
    misuse(fmt::format("it needs {}, and was given a freed or unknown handle", kind));
  }
  if (found->second.kind != kind) {
    misuse(fmt::format("it needs {}, and was given {}", kind, found->second.kind));
  }
  return found->second.object;
}

const char* give_text(std::string text) {
  auto kept = std::make_shared<std::string>(std::move(text));
  const char* address = kept->c_str();
  keep(address, std::move(kept), "a string");
  return address;
}

const char* give_json(const Json& json) { return give_text(to_string(json)); }

}  // namespace cardtree::c_api

cardtree_status cardtree_free(const void* owned) {
  using namespace cardtree::c_api;
  return guarded<allow_any_thread>(__func__, [&] {
    if (owned != nullptr) {
      take_kept(owned);
    }
  });
}
