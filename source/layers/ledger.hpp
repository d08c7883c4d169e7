#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "base/reflection.hpp"
#include "base/status.hpp"
#include "layers/origin.hpp"

namespace urchin::layers {

/// Every handle that the application has been given, and whether it may still use it. It never
/// reads through a handle.
class Ledger {
 public:
  using Handle = const void*;

  /// The application has one more reference, to a new object or to one that it knows.
  void addReference(Handle handle, const reflected::Type& type, Origin origin);
  /// For platforms, root devices and others that are never released.
  void addPermanent(Handle handle, const reflected::Type& type);
  /// A query on `lender` gave it, so it lives at least as long as that.
  void addLent(Handle handle, const reflected::Type& type, Handle lender);

  /// Fails for a handle that is unknown, released, or of another type.
  Status require(std::string_view name, Handle handle, const reflected::Type& type);
  void retain(Handle handle);
  Status release(std::string_view name, Handle handle, const char* function);
  /// For a release that the adapter refused.
  void undoRelease(Handle handle);

  /// An event may be used in its callback after the application has released it.
  void pin(Handle handle, int change);

  /// One text for each object that has references left, oldest first. They are then forgotten.
  std::vector<std::string> takeLeaks();

 private:
  struct Lender {
    Handle handle;
    uint64_t serial;
  };

  struct Entry {
    const reflected::Type* type = nullptr;
    /// Tells apart objects that had one address in turn.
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

  static uint32_t excusedReferences(const Entry& entry);
  Entry& entryFor(Handle handle, const reflected::Type& type);
  bool isAlive(const Entry& entry, int depth = 0) const;
  bool isAlive(const Lender& lender, int depth) const;

  std::mutex mutex_;
  std::map<Handle, Entry> entries_;
  uint64_t serial_ = 0;
};

}  // namespace urchin::layers
