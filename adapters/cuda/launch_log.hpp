// What each stream was last given, so that a fault can name its suspects.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// The driver reports a fault at some later call, and does not say which kernel it was in. This
/// keeps the names of a stream's latest launches until they are seen to end.
class LaunchLog {
 public:
  static std::shared_ptr<LaunchLog> open(CUcontext context);
  /// A copy of the name that lasts as long as the process, since a launch outlives its kernel.
  static const char* intern(std::string_view kernelName);
  /// Words the unfinished launches of the context's streams. It is empty if there are none.
  static std::string describeUnfinishedIn(CUcontext context);
  static bool hasUnfinishedIn(CUcontext context) noexcept;

  /// These two stand in the log for work whose kernels are not known.
  static constexpr char kGraph[] = "a graph", kNativeCommand[] = "a native command";

  void add(const char* name) {
    const uint64_t number = added_.fetch_add(1, std::memory_order_relaxed);
    names_[number % names_.size()].store(name, std::memory_order_release);
  }
  uint64_t position() const { return added_.load(std::memory_order_relaxed); }
  /// If two threads race here, some finished launches only stay suspects.
  void noteEnded(uint64_t position) {
    if (position > ended_.load(std::memory_order_relaxed))
      ended_.store(position, std::memory_order_relaxed);
  }

  /// The stream has gone, though its events may keep the log.
  void close() { isOpen_ = false; }

 private:
  std::atomic<bool> isOpen_ = true;
  CUcontext context_ = nullptr;
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> ended_ = 0;
  std::array<std::atomic<const char*>, 128> names_{};
};

}  // namespace urchin::cu
