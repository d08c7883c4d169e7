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

  struct Target {
    AnyFunction function = nullptr;
    void* data = nullptr;
    Level level = Level::Quiet;

    bool operator==(const Target&) const = default;
  };

  /// Marks the calling thread as inside the callback for as long as it lives.
  class Visit {
   public:
    explicit Visit(const Callback& callback);
    Visit(const Visit&) = delete;
    ~Visit();

    /// False also when callbacks that log have nested too deep.
    bool wants(Level level) const { return target_.function && level >= target_.level; }
    const Target& target() const { return target_; }

    /// Drops other threads' visits from a list.
    static void keepOwn(Visit*& first);

   private:
    friend Callback;
    const Callback& callback_;
    Target target_;
    uint64_t generation_;
    pthread_t thread_ = pthread_self();
    bool waiting_ = false;
    Visit* next_;
  };

  void replace(Target target);
  void setLevel(Level level);
  Target target() const;

  /// The least level that reaches a function.
  Level threshold() const;

  /// Returns once no other thread runs a function that `replace` has displaced. Two callbacks that
  /// both get here cannot both wait, so one that is already waiting here counts as finished.
  void awaitDisplaced() const;

 private:
  Target target_;
  uint64_t generation_ = 0;
};

}  // namespace urchin::log
