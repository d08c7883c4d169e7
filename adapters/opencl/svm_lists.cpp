#include "base/on_exit.hpp"
#include "core/threading/event_callbacks.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

/// Fewer launches or lists than this are not worth asking the driver about.
constexpr size_t kFew = 16;

bool isOver(const Owned<cl_event>& launch) { return statusOrQueued(launch.get()) <= CL_COMPLETE; }

}  // namespace

SvmLists::Use::Use(SvmLists& lists, Usm& usm) : lists_(lists) {
  const std::lock_guard lock(lists.mutex_);
  // `Usm` forgets an allocation before it is freed. So either this constructor sees the new
  // version, or the free sees this use.
  if (const uint64_t version = usm.nativeVersion(); version != lists.version_) {
    lists.pointers_ = std::make_shared<const std::vector<void*>>(usm.nativeAllocations());
    lists.version_ = version;
    ++lists.number_;
    lists.dropEndedLists(lists.users_.size() > lists.mostLists_);
  }
  pointers_ = lists.pointers_;
  users_ = lists.users_.try_emplace(lists.users_.end(), lists.number_);
  auto& [launches, submitting, held] = users_->second;
  if (launches.size() + submitting == launches.capacity()) {
    std::erase_if(launches, isOver);
    // Half of the capacity stays free, which spreads the cost of the queries over many launches.
    launches.reserve(std::max(kFew, 2 * (launches.size() + submitting)));
  }
  ++submitting;
}

SvmLists::Use::~Use() {
  const std::lock_guard lock(lists_.mutex_);
  --users_->second.submitting;
  if (launch_.get()) users_->second.launches.push_back(std::move(launch_));
}

void SvmLists::Use::extendTo(cl_event launch) {
  // The driver has accepted the launch, so this can report no failure.
  if (clRetainEvent(launch) == CL_SUCCESS) launch_ = Owned(launch);
}

SvmLists::~SvmLists() {
  for (auto& [number, users] : users_) unused_.merge(users.held);
  for (const auto& [pointer, firstList] : unused_) clSVMFree(context_, pointer);
  if (placeholder_) clSVMFree(context_, placeholder_);
}

void* SvmLists::allocate(cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  freeUnused();
  void* memory = clSVMAlloc(context_, flags, size, alignment);
  if (!memory) return nullptr;
  OnExit giveBack([&] { clSVMFree(context_, memory); });
  const std::lock_guard lock(mutex_);
  live_.insert_or_assign(memory, number_ + 1);
  giveBack.cancel();
  return memory;
}

void SvmLists::free(void* pointer) noexcept {
  std::unique_lock lock(mutex_);
  Allocations::node_type allocation = live_.extract(pointer);
  if (!allocation) return;
  ++heldCount_;
  hold(std::move(allocation), users_.end());
  unlockAndFreeUnused(lock);
}

void SvmLists::unlockAndFreeUnused(std::unique_lock<std::mutex>& lock) noexcept {
  const Allocations unused = std::exchange(unused_, {});
  heldCount_ -= unused.size();
  lock.unlock();
  for (const auto& [pointer, firstList] : unused) clSVMFree(context_, pointer);
}

void SvmLists::hold(Allocations::node_type allocation, UsersByList::iterator end) noexcept {
  while (end != users_.begin() && std::prev(end)->first >= allocation.mapped()) {
    Users& users = (--end)->second;
    if (!pollHasEnded(users)) {
      users.held.insert(std::move(allocation));
      return;
    }
    if (users.held.empty()) end = users_.erase(end);
  }
  unused_.insert(std::move(allocation));
}

bool SvmLists::pollHasEnded(Users& users) noexcept {
  while (!users.launches.empty() && isOver(users.launches.back())) users.launches.pop_back();
  return users.launches.empty() && users.submitting == 0;
}

void SvmLists::dropEndedLists(bool all) noexcept {
  size_t pending = 0;
  for (auto list = users_.begin(); list != users_.end() && (all || pending < kFew);) {
    if (!pollHasEnded(list->second)) {
      ++pending;
      ++list;
      continue;
    }
    Allocations held = std::move(list->second.held);
    list = users_.erase(list);
    while (!held.empty()) hold(held.extract(held.begin()), list);
  }
  if (all) mostLists_ = 2 * users_.size();
}

void SvmLists::freeUnused() noexcept {
  // clSVMFree may block, which is not allowed inside a driver's callback.
  if (!holdsAny() || insideDriverCallback()) return;
  std::unique_lock lock(mutex_);
  dropEndedLists(false);
  unlockAndFreeUnused(lock);
}

void SvmLists::freeAllUnused() noexcept {
  std::unique_lock lock(mutex_);
  dropEndedLists(true);
  unlockAndFreeUnused(lock);
}

Result<std::shared_ptr<Fence>> SvmLists::fenceHolders() {
  const std::lock_guard lock(mutex_);
  auto fence = std::make_shared<Fence>();
  // Earlier lists may have the same allocations.
  uint64_t first = UINT64_MAX;
  for (auto list = users_.rbegin(); list != users_.rend(); ++list) {
    for (const auto& [pointer, firstList] : list->second.held) first = std::min(first, firstList);
    if (list->first < first) continue;
    for (const Owned<cl_event>& launch : list->second.launches) {
      UR_TRY_ASSIGN(MarkPtr mark, Mark::import(launch.get()));
      fence->add(std::move(mark));
    }
  }
  return fence;
}

Result<void*> SvmLists::placeholder() {
  const std::lock_guard lock(mutex_);
  const Call call;
  if (!placeholder_) placeholder_ = clSVMAlloc(context_, CL_MEM_READ_WRITE, sizeof(void*), 0);
  if (!placeholder_) return call.returnedNull("clSVMAlloc");
  return placeholder_;
}

}  // namespace urchin::cl
