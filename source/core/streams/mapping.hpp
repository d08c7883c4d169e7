// Maps and unmaps buffers for a driver that cannot do so itself.
#pragma once

#include <list>
#include <mutex>

#include "core/queue/commands.hpp"

namespace urchin {

/// Maps a buffer by copying it to and from host memory, or in place if it is stored on the host.
class Mapping {
 public:
  /// `mirror` is the application's host memory for the whole buffer (USE_HOST_POINTER). If it is
  /// null, each mapping allocates host memory of its own.
  Mapping(Context& context, void* mirror)
      : context_(context), mirror_(static_cast<char*>(mirror)) {}
  ~Mapping();

  /// Call this before the first mapping. Mappings are then in place, unless the application gave a
  /// mirror at another address.
  void noteStorageOnHost(void* storage) {
    if (!mirror_) mirror_ = static_cast<char*>(storage);
    isInPlace_ = mirror_ == storage;
  }

  /// `buffer` is the whole buffer.
  Status map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
             void*& mapped, Submission& submission);
  Status unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission);

 private:
  struct Range {
    void* memory;
    size_t offset;
    size_t size;
    bool isCopiedBack;
  };

  Context& context_;
  std::mutex mutex_;
  char* mirror_;
  bool isInPlace_ = false;
  std::list<Range> open_;
};

}  // namespace urchin
