// The record of handles behind leak checking and lifetime validation.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "base/reflection.hpp"
#include "base/status.hpp"
#include "layers/origin.hpp"

namespace urchin::layers {

/// Records every handle that the application has been given, and whether the application may still
/// use it. The ledger never dereferences a handle.
class Ledger {
 public:
  using Handle = const void*;

  /// Records that a call gave the application a reference, to a new object or to a known one.
  void addReference(Handle handle, const reflected::Type& type, Origin origin);
  /// Records a handle that is never released, such as a platform or a root device.
  void addPermanent(Handle handle, const reflected::Type& type);
  /// Records a handle that a query on `lender` gave without a reference. The handle is valid for at
  /// least as long as `lender` is.
  void addLent(Handle handle, const reflected::Type& type, Handle lender);

  /// Fails for a handle that is unknown, released, or of another type.
  Status require(std::string_view name, Handle handle, const reflected::Type& type);
  void retain(Handle handle);
  Status release(std::string_view name, Handle handle, const char* function);
  /// Takes back a `release` that the adapter then refused.
  void undoRelease(Handle handle);

  /// Adds `change` to the number of pending callbacks that keep an event valid. A callback may use
  /// its event after the application has released it.
  void pin(Handle handle, int change);

  /// Describes each object that has references left, oldest first, and forgets all but the
  /// permanent handles.
  std::vector<std::string> takeLeaks();

 private:
  struct Lender {
    Handle handle;
    uint64_t serial;
  };

  struct Entry {
    const reflected::Type* type = nullptr;
    /// Tells apart objects that had the same address at different times.
    uint64_t serial = 0;
    uint32_t references = 0;
    /// How often the application was given a reference, and how often it took one itself.
    uint32_t given = 0;
    uint32_t retains = 0;
    int pins = 0;
    bool permanent = false;
    std::vector<Lender> lenders;
    Origin origin;
    const char* releasedBy = nullptr;
  };

  /// How many of an object's references the SYCL runtime is known to leak, which are not reported.
  static uint32_t excusedReferences(const Entry& entry);
  Entry& entryFor(Handle handle, const reflected::Type& type);
  bool isAlive(const Entry& entry, int depth = 0) const;
  bool isAlive(const Lender& lender, int depth) const;

  std::mutex mutex_;
  std::map<Handle, Entry> entries_;
  uint64_t serial_ = 0;
};

}  // namespace urchin::layers
