// Each stream's recent launches, so that the message of a GPU fault can name the likely kernels.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// The driver reports a fault at some later call, and does not say which kernel caused it. This
/// ring buffer keeps the names of a stream's latest launches, and counts how many are known to have
/// ended.
class LaunchLog {
 public:
  static std::shared_ptr<LaunchLog> open(CUcontext context);
  /// Returns a copy of the name that lasts as long as the process, since a launch can outlive its
  /// kernel.
  static const char* intern(std::string_view kernelName);
  /// Lists the launches in the context's streams that were not seen to end, for a message. The text
  /// is empty if there are none.
  static std::string describeUnfinishedIn(CUcontext context);
  static bool hasUnfinishedIn(CUcontext context) noexcept;

  /// The log's entries for work whose kernels are not known.
  static constexpr char kGraph[] = "a graph", kNativeCommand[] = "a native command";

  void add(const char* name) {
    const uint64_t number = added_.fetch_add(1, std::memory_order_relaxed);
    names_[number % names_.size()].store(name, std::memory_order_release);
  }
  /// The number of launches so far.
  uint64_t position() const { return added_.load(std::memory_order_relaxed); }
  /// Notes that the launches before `position` have ended. A race between two threads is harmless:
  /// some finished launches then still count as unfinished.
  void noteEnded(uint64_t position) {
    if (position > ended_.load(std::memory_order_relaxed))
      ended_.store(position, std::memory_order_relaxed);
  }

  /// Call it when the stream is destroyed. The stream's events may keep the log alive.
  void close() { isOpen_ = false; }

 private:
  std::atomic<bool> isOpen_ = true;
  CUcontext context_ = nullptr;
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> ended_ = 0;
  std::array<std::atomic<const char*>, 128> names_{};
};

}  // namespace urchin::cu
