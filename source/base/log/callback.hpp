// Holds the application's logger callback, and tracks which threads are running it.
#pragma once

#include <pthread.h>

#include <cstdint>

#include "base/log/record.hpp"

namespace urchin::log {

/// A function of the application's that receives records. It runs with no lock held, on any number
/// of threads at once, and may itself log or replace callbacks.
class Callback {
 public:
  using AnyFunction = void (*)();

  /// The function, its user data, and the lowest level that it receives.
  struct Target {
    AnyFunction function = nullptr;
    void* data = nullptr;
    Level level = Level::Quiet;

    bool operator==(const Target&) const = default;
  };

  /// One call of the callback. While the object lives, its thread counts as inside the callback.
  class Invocation {
   public:
    explicit Invocation(const Callback& callback);
    Invocation(const Invocation&) = delete;
    ~Invocation();

    /// Whether to deliver a record of this level. Always false once callbacks nest too deeply.
    bool wants(Level level) const { return target_.function && level >= target_.level; }
    const Target& target() const { return target_; }

    /// Removes other threads' invocations from a list. A forked child does not have those threads.
    static void removeOtherThreads(Invocation*& first);

   private:
    friend Callback;
    const Callback& callback_;
    Target target_;
    uint64_t generation_;
    pthread_t thread_ = pthread_self();
    /// True while this thread is in `awaitReplacedCallback`.
    bool waiting_ = false;
    Invocation* next_;
  };

  void replace(Target target);
  void setLevel(Level level);
  Target target() const;

  /// The lowest level that the callback receives, or Quiet if no function is set.
  Level threshold() const;

  /// Waits until no other thread is running a function that `replace` has replaced. Two callbacks
  /// that both call this would deadlock, so a callback does not wait for one that is waiting here.
  void awaitReplacedCallback() const;

 private:
  Target target_;
  /// Counts the calls of `replace`.
  uint64_t generation_ = 0;
};

}  // namespace urchin::log
