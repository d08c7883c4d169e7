#pragma once

#include <list>
#include <mutex>

#include "core/queue/commands.hpp"

namespace urchin {

/// Maps a buffer by copies to and from host memory, or in place if it lies there.
class Mapping {
 public:
  /// `mirror` is the application's memory for the whole buffer. If it is null, each mapping gets
  /// memory of its own.
  Mapping(Context& context, void* mirror)
      : context_(context), mirror_(static_cast<char*>(mirror)) {}
  ~Mapping();

  /// Before any mapping. With a mirror elsewhere, mappings are still copies.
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
