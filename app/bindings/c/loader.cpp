#include <optional>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/content_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/memory_packs.hpp"
#include "app/bindings/c/native_actions.hpp"
#include "app/bindings/c/owned.hpp"
#include "core/compiler/load.hpp"

namespace cardtree::c_api {
namespace {

struct LoaderObject {
  using Handle = cardtree_loader;
  static constexpr char kName[] = "a loader";

  std::mutex mutex;
  std::optional<std::filesystem::path> data_folder;
  std::vector<std::filesystem::path> folders;
  MemoryPacks memory;
  std::vector<NativeAction> natives;
};

Content load_all(const LoaderObject& loader) {
  Diagnostics faults;
  std::vector<PackSource> sources;
  if (loader.data_folder) {
    // With no folder at all, the sample would be loaded.
    const std::vector only_std{*loader.data_folder / "std"};
    const bool needs_no_sample = loader.folders.empty() && !loader.memory.empty();
    sources = read_packs(needs_no_sample ? only_std : loader.folders, *loader.data_folder, faults);
  }
  loader.memory.read(sources, faults);
  const Inspection inspection =
      inspect_sources(std::move(sources), {.natives = loader.natives}, std::move(faults));
  if (has_errors(inspection.faults)) {
    fail_with(CARDTREE_BAD_INPUT, inspection.faults);
  }
  return inspection.content.value();
}

/// Art is read long after loading, when the host may have changed its working folder.
std::filesystem::path folder_argument(const char* folder, std::string_view name) {
  const std::filesystem::path path = path_argument(folder, name);
  return std::filesystem::absolute(path.empty() ? "." : path);
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_loader_new(const char* data_folder, cardtree_loader** out) {
  return giving(__func__, out, [&] {
    auto loader = std::make_shared<LoaderObject>();
    if (data_folder != nullptr) {
      loader->data_folder = folder_argument(data_folder, "data_folder");
    }
    return give_handle(loader);
  });
}

cardtree_status cardtree_loader_add_folder(cardtree_loader* loader, const char* folder) {
  return guarded(__func__, [&] {
    const Locked<LoaderObject> object{loader};
    if (!object->data_folder) {
      misuse("a loader with no data folder takes only files in memory");
    }
    object->folders.push_back(folder_argument(folder, "folder"));
  });
}

cardtree_status cardtree_loader_add_file(cardtree_loader* loader, const char* path,
                                         const void* bytes, size_t size) {
  return guarded(__func__, [&] {
    const Locked<LoaderObject> object{loader};
    if (bytes == nullptr && size > 0) {
      misuse("'bytes' is NULL");
    }
    object->memory.add(std::string{text_argument(path, "path")},
                       {static_cast<const char*>(bytes), size});
  });
}

cardtree_status cardtree_loader_add_action(cardtree_loader* loader, const char* declaration,
                                           cardtree_action action, void* user,
                                           cardtree_release release) {
  return guarded(__func__, [&] {
    const Locked<LoaderObject> object{loader};
    if (action == nullptr) {
      misuse("'action' is NULL");
    }
    const auto host = std::make_shared<HostAction>(action, user);
    object->natives.push_back(native_action(declaration, host));
    // Only now, since a call that fails must leave `user` alone.
    host->release = release;
  });
}

cardtree_status cardtree_content_load(cardtree_loader* loader, cardtree_content** out) {
  return giving(__func__, out, [&] {
    const Locked<LoaderObject> object{loader};
    return give_handle(std::make_shared<ContentObject>(load_all(*object), object->natives));
  });
}
