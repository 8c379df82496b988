#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cardtree/json.hpp"

// All that the caller owns is listed in one table until `cardtree_free`. A handle is a key of that
// table and no address, and is never given out again, so a freed or wrong one is always found out.
namespace cardtree::c_api {

/// A key that no address equals, and that nothing else has had.
void* new_key();
/// `kind` names the object's type, and is compared by address.
void keep(const void* key, std::shared_ptr<void> object, const char* kind);
/// Fails unless the key is that of a living object of this kind.
std::shared_ptr<void> find_kept(const void* key, const char* kind);

/// An `Object` names its C type as `Handle`, and in words as `kName`.
template <typename Object>
auto* give_handle(std::shared_ptr<Object> object) {
  void* key = new_key();
  keep(key, std::move(object), Object::kName);
  return static_cast<typename Object::Handle*>(key);
}

template <typename Object>
std::shared_ptr<Object> object_of(typename Object::Handle* handle) {
  return std::static_pointer_cast<Object>(find_kept(handle, Object::kName));
}

/// An object whose `mutex` is held. It stays alive even if its handle is freed meanwhile.
template <typename Object>
class Locked {
 public:
  explicit Locked(std::shared_ptr<Object> object)
      : object_(std::move(object)), lock_(object_->mutex) {}
  explicit Locked(typename Object::Handle* handle) : Locked(object_of<Object>(handle)) {}

  Object* operator->() const { return object_.get(); }
  Object& operator*() const { return *object_; }

 private:
  std::shared_ptr<Object> object_;
  std::scoped_lock<std::mutex> lock_;
};

/// A result, with all that it points to.
class Parcel {
 public:
  /// The address stays valid as long as the parcel does.
  template <typename T>
  const T* add(T value) {
    auto piece = std::make_shared<const T>(std::move(value));
    pieces_.push_back(piece);
    return piece.get();
  }

  const char* add_text(std::string text) { return add(std::move(text))->c_str(); }

  /// An array of pointers to the items.
  template <typename T>
  const T* const* add_list(std::vector<T> items) {
    std::vector<const T*> pointers;
    pointers.reserve(items.size());
    for (const T& item : *add(std::move(items))) {
      pointers.push_back(&item);
    }
    return add(std::move(pointers))->data();
  }

  /// Hands the parcel to the caller, who frees it by the address of `result`.
  template <typename T>
  const T* give(T result) && {
    const T* address = add(std::move(result));
    keep(address, std::make_shared<Parcel>(std::move(*this)), "a struct");
    return address;
  }

 private:
  std::vector<std::shared_ptr<const void>> pieces_;
};

const char* give_text(std::string text);
const char* give_json(const Json& json);

}  // namespace cardtree::c_api
