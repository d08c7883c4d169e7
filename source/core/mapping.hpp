#pragma once

#include <mutex>
#include <vector>

#include "core/commands.hpp"

namespace urchin {

/// Maps a buffer that the host cannot reach, by copies to and from a mirror in host memory.
class Mapping {
 public:
  /// `mirror` is the application's memory for the whole buffer, or null.
  Mapping(Context& context, void* mirror)
      : context_(context), mirror_(static_cast<char*>(mirror)) {}
  ~Mapping();

  /// `buffer` is the whole buffer.
  Status map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
             void*& mapped, Submission& submission);
  Status unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission);

 private:
  struct Range {
    size_t offset;
    size_t size;
    bool writes;
  };

  Context& context_;
  std::mutex mutex_;
  char* mirror_;
  bool ownsMirror_ = false;
  std::vector<Range> open_;
};

}  // namespace urchin
