#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/usm/usm.hpp"
#include "opencl/driver.hpp"

namespace urchin::cl {

/// Allocates and frees a context's SVM. SVM has no switch for indirect access, so a kernel that
/// needs it is given a list of all the context's allocations. To the driver, each launch of that
/// kernel then uses them all, even those that the application frees meanwhile. So this class delays
/// clSVMFree until those launches have ended. Lists are numbered in the order of their creation.
class SvmLists {
 private:
  /// For each allocation, the number of the first list that can contain it.
  using Allocations = std::map<void*, uint64_t>;
  /// The launches that were given one list.
  struct Users {
    std::vector<Owned<cl_event>> launches;
    /// How many more launches are being enqueued right now. `launches` has room for them.
    size_t submitting = 0;
    /// Freed allocations for which this is the latest list with a pending launch.
    Allocations held;
  };
  using UsersByList = std::map<uint64_t, Users>;

 public:
  /// Keeps the current list in use for one launch. Construct it before the kernel gets the list.
  class Use {
   public:
    Use(SvmLists& lists, Usm& usm);
    Use(const Use&) = delete;
    ~Use();

    /// The list's number. It is never zero, and changes when the pointers do.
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
  /// Frees all that is still held. The context's work must have finished.
  ~SvmLists();

  /// Null if the driver refuses.
  void* allocate(cl_svm_mem_flags flags, size_t size, cl_uint alignment);
  /// Frees the allocation once no launch lists it, and never waits. `pointer` must be from
  /// `allocate`, and `Usm` must already have forgotten it.
  void free(void* pointer) noexcept;
  /// These two free the allocations that were held for launches which have now ended. The first is
  /// cheap, and may miss some if many lists are still in use.
  void freeUnused() noexcept;
  void freeAllUnused() noexcept;
  bool holdsAny() const { return heldCount_ != 0; }
  /// A fence behind the launches for which freed memory is being held.
  Result<std::shared_ptr<Fence>> fenceHolders();

  /// An allocation that lasts as long as the context, for a driver that takes no empty list.
  Result<void*> placeholder();

 private:
  /// These four are called with the lock held.
  void dropEndedLists(bool all) noexcept;
  static bool pollHasEnded(Users& users) noexcept;
  /// Attaches a freed allocation to the latest list before `end` that contains it and is in use. If
  /// there is none, it goes to `unused_`.
  void hold(Allocations::node_type allocation, UsersByList::iterator end) noexcept;
  void unlockAndFreeUnused(std::unique_lock<std::mutex>& lock) noexcept;

  cl_context context_;
  std::mutex mutex_;
  Allocations live_;
  Allocations unused_;
  UsersByList users_;
  /// How many lists there may be before all of them are queried.
  size_t mostLists_ = 0;
  /// How many allocations are freed but not yet returned to the driver, including those in
  /// `unused_`.
  std::atomic<size_t> heldCount_ = 0;
  /// The current list, its number, and the `Usm::nativeVersion` that it was made from.
  std::shared_ptr<const std::vector<void*>> pointers_;
  uint64_t number_ = 0;
  uint64_t version_ = 0;
  void* placeholder_ = nullptr;
};

}  // namespace urchin::cl
