// The adapter's log, which defers records until the thread holds no lock.
#pragma once

#include <atomic>

#include "base/log/channel.hpp"

namespace urchin {

/// An adapter's log channel. Code may write to it while holding any lock. The application's logger
/// callback may call back into the API, so each thread buffers its records until `deliver`, which
/// every entry point calls as it returns. Code that runs outside an entry point must call `deliver`
/// itself.
class AdapterLog : public log::Channel {
 public:
  /// Delivers the thread's records when the scope ends. No lock may be held at that point.
  class Delivery {
   public:
    explicit Delivery(AdapterLog& log) : log_(log) {}
    Delivery(const Delivery&) = delete;
    ~Delivery() { log_.deliver(); }

   private:
    AdapterLog& log_;
  };

  /// Suspends delivery on this thread. Take one with any lock under which the application's code or
  /// a driver's callback may run, since a nested entry point would otherwise deliver under that
  /// lock.
  class Hold {
   public:
    Hold();
    Hold(const Hold&) = delete;
    ~Hold();
    /// Whether this thread has a `Hold`.
    static bool isActive();
  };

  using Channel::Channel;

  void write(const log::Record& record) noexcept;
  /// Like `write`, for a driver's callback that may run under locks or outside any entry point. The
  /// next `deliver` on any thread delivers the record. It is dropped if too many are waiting.
  void post(const log::Record& record) noexcept;

  template <class... Args>
  [[gnu::cold, gnu::noinline]] void print(log::Level level, Format<Args...> message,
                                          const Args&... args) noexcept try {
    write({component(), level, formatErased(message.text, fmt::make_format_args(args...)),
           message.where});
  } catch (...) {
    // There is no memory for the record.
  }

  /// Passes waiting records to the outputs. With none waiting, it costs one load and a branch.
  void deliver() noexcept {
    if (waiting_.load(std::memory_order_relaxed) != 0) [[unlikely]]
      deliverWaiting();
  }

 private:
  [[gnu::cold]] void deliverWaiting() noexcept;
  void deliverPosted() noexcept;

  /// How many threads have records waiting, plus how many posted records there are.
  std::atomic<uint32_t> waiting_ = 0;
};

}  // namespace urchin
