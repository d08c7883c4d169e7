#pragma once

#include <list>
#include <mutex>

#include "core/commands.hpp"

namespace urchin {

/// Maps a buffer that the host cannot reach, by copies to and from host memory.
class Mapping {
 public:
  /// `mirror` is the application's memory for the whole buffer. If it is null, each mapping gets
  /// memory of its own.
  Mapping(Context& context, void* mirror)
      : context_(context), mirror_(static_cast<char*>(mirror)) {}
  ~Mapping();

  /// `buffer` is the whole buffer.
  Status map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
             void*& mapped, Submission& submission);
  Status unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission);

 private:
  struct Range {
    void* memory;
    size_t offset;
    size_t size;
    bool writes;
  };

  Context& context_;
  std::mutex mutex_;
  char* mirror_;
  std::list<Range> open_;
};

}  // namespace urchin
