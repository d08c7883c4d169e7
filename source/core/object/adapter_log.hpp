#pragma once

#include <atomic>

#include "base/log/channel.hpp"

namespace urchin {

/// An adapter's channel, to which code may write whatever locks it holds. The application's
/// callback may call back in, so a record waits with its thread until `deliver`, which every entry
/// point calls as it returns. Code that runs outside any entry point must call that itself.
class AdapterLog : public log::Channel {
 public:
  /// Delivers the thread's records at the end of a scope that is outside every lock.
  class Delivery {
   public:
    explicit Delivery(AdapterLog& log) : log_(log) {}
    Delivery(const Delivery&) = delete;
    ~Delivery() { log_.deliver(); }

   private:
    AdapterLog& log_;
  };

  /// Keeps the thread's records waiting. It goes with a lock under which the application's code or
  /// a driver's callback may run, since an entry point can then return with the lock still held.
  class Hold {
   public:
    Hold();
    Hold(const Hold&) = delete;
    ~Hold();
    /// Whether this thread is under such a lock.
    static bool isActive();
  };

  using Channel::Channel;

  void write(const log::Record& record) noexcept;
  /// For a driver's callback that may be under locks, or on a thread that is in no entry point. The
  /// record waits for the next `deliver` on any thread. It is dropped if too many are waiting.
  void post(const log::Record& record) noexcept;

  template <class... Args>
  [[gnu::cold, gnu::noinline]] void print(log::Level level, Format<Args...> message,
                                          const Args&... args) noexcept try {
    write({component(), level, formatErased(message.text, fmt::make_format_args(args...)),
           message.where});
  } catch (...) {
    // There is no memory for the record.
  }

  /// While no record is waiting, it costs one load and a branch.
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
