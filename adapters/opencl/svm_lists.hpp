#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/usm/usm.hpp"
#include "opencl/driver.hpp"

namespace urchin::cl {

/// SVM has no switch for indirect access, so such a kernel is given a list of all the context's
/// allocations. To the driver, each launch of it then uses them all, even those that the
/// application has freed. This keeps an allocation from the driver's free until those launches have
/// ended.
class SvmLists {
 private:
  /// For each allocation, the number of the first list that can have it.
  using Allocations = std::map<void*, uint64_t>;
  /// The launches that were given one list.
  struct Users {
    std::vector<Owned<cl_event>> launches;
    /// How many more are on their way to the driver. `launches` has room for them.
    size_t submitting = 0;
    /// Freed allocations that this list has, and no later one with a pending launch.
    Allocations held;
  };
  using UsersByList = std::map<uint64_t, Users>;

 public:
  /// Holds the current list for one launch, from before the kernel gets it.
  class Use {
   public:
    Use(SvmLists& lists, Usm& usm);
    Use(const Use&) = delete;
    ~Use();

    /// It is never zero, and changes when the pointers do.
    uint64_t number() const { return users_->first; }
    std::span<void* const> pointers() const { return *pointers_; }
    /// The list stays in use until this event has ended.
    void extendTo(cl_event launch);

   private:
    SvmLists& lists_;
    UsersByList::iterator users_;
    std::shared_ptr<const std::vector<void*>> pointers_;
    Owned<cl_event> launch_;
  };

  explicit SvmLists(cl_context context) : context_(context) {}
  SvmLists(const SvmLists&) = delete;
  /// The context's work has finished.
  ~SvmLists();

  /// Null if the driver refuses.
  void* allocate(cl_svm_mem_flags flags, size_t size, cl_uint alignment);
  /// It never waits. The pointer is from `allocate`, and has left the books of `Usm`.
  void free(void* pointer) noexcept;
  /// These free what was held for launches that have now ended. The first is cheap, and may miss
  /// some behind many that are pending.
  void freeUnused() noexcept;
  void freeAllUnused() noexcept;
  bool holdsAny() const { return heldCount_ != 0; }
  /// The launches for which freed memory is being held.
  Result<std::shared_ptr<Fence>> fenceHolders();

  /// An allocation that lasts as long as the context, for a driver that takes no empty list.
  Result<void*> placeholder();

 private:
  /// These four are called under the lock.
  void dropEndedLists(bool all) noexcept;
  static bool pollHasEnded(Users& users) noexcept;
  /// Leaves a freed allocation with the latest list before `end` that has it and is in use, or else
  /// in `unused_`.
  void hold(Allocations::node_type allocation, UsersByList::iterator end) noexcept;
  void unlockAndFreeUnused(std::unique_lock<std::mutex>& lock) noexcept;

  cl_context context_;
  std::mutex mutex_;
  Allocations live_;
  Allocations unused_;
  UsersByList users_;
  /// How many lists there may be before all are asked about.
  size_t mostLists_ = 0;
  /// With those in `unused_`.
  std::atomic<size_t> heldCount_ = 0;
  /// The current list, its number, and the version of the books that it was made from.
  std::shared_ptr<const std::vector<void*>> pointers_;
  uint64_t number_ = 0;
  uint64_t version_ = 0;
  void* placeholder_ = nullptr;
};

}  // namespace urchin::cl
