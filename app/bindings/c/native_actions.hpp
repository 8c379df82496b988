#pragma once

#include <memory>

#include "cardtree/cardtree.h"
#include "cardtree/native.hpp"

namespace cardtree::c_api {

/// A host's function. The last copy of a NativeAction that runs it releases `user`.
struct HostAction {
  cardtree_action action = nullptr;
  void* user = nullptr;
  cardtree_release release = nullptr;

  HostAction(cardtree_action action, void* user) : action(action), user(user) {}
  HostAction(const HostAction&) = delete;
  HostAction& operator=(const HostAction&) = delete;
  ~HostAction();
};

/// `declaration` is as `cardtree_loader_add_action` takes it.
NativeAction native_action(const char* declaration, std::shared_ptr<const HostAction> host);

/// Whether a host's function is running on this thread.
bool is_in_native_action();

}  // namespace cardtree::c_api
