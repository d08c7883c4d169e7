// Keeps the memory that a command writes on its device until the command is in a stream.
#pragma once

#include <array>
#include <vector>

#include "core/object/object.hpp"

namespace urchin {

/// A command's claims on the buffers and images that it writes, among those that can move between
/// devices. A move waits only for commands that are already in a stream, so a claim blocks moves
/// until this command is in its stream too.
class WriteClaims {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that could clear `few_` for every command.
  WriteClaims() {}
  WriteClaims(const WriteClaims&) = delete;
  ~WriteClaims() { release(); }

  bool empty() const { return count_ == 0; }
  std::vector<Mem*> list() const;

  /// Makes room, so that the next `add` cannot fail.
  void reserve();
  /// Takes over a claim that `Replicas::makeCurrent` has made.
  void add(Mem& whole) noexcept;

  /// Releases all claims. Call it once the queue has recorded the command.
  void release() noexcept {
    if (count_ != 0) [[unlikely]]
      releaseAll();
  }

 private:
  static constexpr size_t kFew = 16;

  Mem* at(size_t index) const { return index < kFew ? few_[index] : (*more_)[index - kFew]; }
  void releaseAll() noexcept;

  size_t count_ = 0;
  std::array<Mem*, kFew> few_;
  std::unique_ptr<std::vector<Mem*>> more_;
};

}  // namespace urchin
