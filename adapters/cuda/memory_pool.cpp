// CUDA's stream-ordered memory pools.
#include "base/on_exit.hpp"
#include "core/streams/submit.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

class MemoryPool final : public DriverPool {
 public:
  explicit MemoryPool(Device& device) : device_(device) {}

  ~MemoryPool() override {
    if (!native_) return;
    device_.removePool(native_);
    // The driver defers the destruction until the pool's pending frees have run. The USM records
    // may be locked here, so a failure is not logged.
    cu::runCleanup(device_, [&] {
      CU_RESULT(cuMemPoolDestroy, native_);
      return Status();
    });
  }

  Status open() {
    CU_ENTER(device_);
    CUmemPoolProps properties{};
    properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device_.native()};
    UR_TRY(CU_CALL(cuMemPoolCreate, &native_, &properties));
    return device_.addPool(native_);
  }

  Result<void*> allocateOn(Queue& queue, size_t size, Submission& submission) override {
    CUdeviceptr address = 0;
    CUstream used = nullptr;
    const auto allocate = [&](CommandEncoder& encoder) {
      used = encoder.native();
      return CU_CALL(cuMemAllocFromPoolAsync, &address, size, native_, used);
    };
    OnExit giveBack([&] {
      if (address != 0)
        cu::runCleanup(device_, [&] { return CU_CALL(cuMemFreeAsync, address, used); });
    });
    // If the caller gets no event to wait for, the queue's later commands must wait for the
    // allocation.
    UR_TRY(queue.submit(submission, allocate, {.holdsLater = !submission.wantsEvent}));
    giveBack.cancel();
    return pointerTo(address);
  }

  Status freeOn(Queue& queue, void* memory, bool& taken, Submission& submission) override {
    const auto free = [&](CommandEncoder& encoder) {
      // Set this even if the call fails, since a second free could release someone else's
      // allocation.
      taken = true;
      return CU_CALL_UNLESS_SHUT_DOWN(cuMemFreeAsync, addressOf(memory), encoder.native());
    };
    return queue.submit(submission, free, {.followsEarlier = true});
  }

  Result<size_t> reserved() override { return get(CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT); }

  Result<size_t> reservedHigh() override {
    // After a reset, the driver's high-water mark is zero until the next allocation.
    UR_TRY_ASSIGN(const size_t now, reserved());
    UR_TRY_ASSIGN(const size_t high, get(CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH));
    return std::max(now, high);
  }

  Status resetReservedHigh() override { return set(CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH, 0); }
  Status setThreshold(size_t bytes) override {
    return set(CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, bytes);
  }

  Status trim(size_t reservedToKeep) override {
    CU_ENTER(device_);
    return CU_CALL_UNLESS_SHUT_DOWN(cuMemPoolTrimTo, native_, reservedToKeep);
  }

 private:
  Result<size_t> get(CUmemPool_attribute name) {
    CU_ENTER(device_);
    cuuint64_t value = 0;
    UR_TRY(CU_CALL(cuMemPoolGetAttribute, native_, name, &value));
    return value;
  }

  Status set(CUmemPool_attribute name, cuuint64_t value) {
    CU_ENTER(device_);
    return CU_CALL(cuMemPoolSetAttribute, native_, name, &value);
  }

  Device& device_;
  CUmemoryPool native_ = nullptr;
};

}  // namespace

Result<std::shared_ptr<DriverPool>> Context::openDriverPool(Device& device) {
  if (!device.limits().hasMemoryPools) return std::shared_ptr<DriverPool>();
  auto pool = std::make_shared<MemoryPool>(device);
  UR_TRY(pool->open());
  return std::shared_ptr<DriverPool>(std::move(pool));
}

}  // namespace urchin
