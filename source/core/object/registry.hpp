// Finds the living objects of a class by their native handles.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "base/os/forever.hpp"
#include "core/object/object.hpp"

namespace urchin {

/// A member of `T` that lets the object be found by its native handle, without keeping it alive.
/// Declare it as the last member, so that only fully constructed objects are found.
template <class T>
class Registration {
 public:
  Registration(const void* native, T& object) : Registration(native, &object) {}
  /// For a base class, whose object is not yet complete. Nothing is found until `activate`.
  explicit Registration(const void* native) : Registration(native, nullptr) {}
  Registration(const Registration&) = delete;
  ~Registration() {
    const std::lock_guard lock(all().mutex);
    all().entries.erase(entry_);
  }

  void activate(T& object) noexcept {
    const std::lock_guard lock(all().mutex);
    entry_->second = &object;
  }

  /// The oldest living object for a native handle, or none.
  static Ref<T> find(const void* native) {
    const std::lock_guard lock(all().mutex);
    for (auto [entry, end] = all().entries.equal_range(native); entry != end; ++entry) {
      if (entry->second && entry->second->tryHold()) return Ref<T>::adopt(entry->second);
    }
    return {};
  }

  static std::vector<Ref<T>> living() {
    std::vector<Ref<T>> objects;
    const std::lock_guard lock(all().mutex);
    objects.reserve(all().entries.size());
    for (const auto& [native, object] : all().entries) {
      if (object && object->tryHold()) objects.push_back(Ref<T>::adopt(object));
    }
    return objects;
  }

 private:
  using Entries = std::multimap<const void*, T*>;
  struct All {
    std::mutex mutex;
    Entries entries;
  };

  Registration(const void* native, T* object) {
    const std::lock_guard lock(all().mutex);
    entry_ = all().entries.emplace(native, object);
  }

  static All& all() { return forever<All>(); }

  typename Entries::iterator entry_;
};

}  // namespace urchin
