#pragma once

#include <array>
#include <vector>

#include "core/object/object.hpp"

namespace urchin {

/// The buffers and images that one command writes, of those that can move between devices. A move
/// follows only the commands that are in a stream, so these stay put until this command is too.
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
  /// Takes over a claim that `Replicas::bringTo` has made.
  void add(Mem& whole) noexcept;

  /// For when the queue has counted the command.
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
