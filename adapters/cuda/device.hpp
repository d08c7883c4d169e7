// A GPU, with its limits and the resources that all contexts share on it.
#pragma once

#include <mutex>

#include "core/device.hpp"
#include "core/program/kernel.hpp"
#include "cuda/clock.hpp"
#include "cuda/context_scope.hpp"
#include "cuda/deferred_destroyer.hpp"
#include "cuda/host_memory.hpp"
#include "cuda/quirks.hpp"

namespace urchin {

struct Settings;

/// A GPU. Its primary context costs time and memory, so the context is retained only when first
/// needed. It then stays for the life of the process, as it does in CUDA's runtime.
class Device final : public DeviceBase {
 public:
  using Scope = cu::ContextScope;

  /// Makes libsycl run interop host tasks as native commands. They need the CUDA context that a
  /// native command makes current.
  static bool advertisesNativeCommands() { return true; }

  /// The device's attributes, read once. Local memory is what CUDA calls shared memory.
  struct Limits {
    /// 90 for compute capability 9.0.
    int computeCapability = 0;
    size_t multiprocessors = 0;
    size_t warpSize = 0;
    size_t maxThreadsPerBlock = 0;
    size_t maxRegistersPerBlock = 0;
    Size3 maxBlockSize{};
    Size3 maxGridSize{};
    /// The local memory that a work-group can use without an opt-in.
    size_t defaultLocalBytes = 0;
    /// The most local memory that a kernel can opt in to.
    size_t hardwareLocalBytes = 0;
    /// `hardwareLocalBytes`, or UR_CUDA_MAX_LOCAL_MEM_SIZE if that is lower.
    size_t localBytes = 0;
    size_t maxPitch = 0;
    size_t memoryBytes = 0;
    bool hasCooperativeLaunch = false;
    bool hasClusters = false;
    bool hasConcurrentManagedAccess = false;
    bool hasMemoryPools = false;
    bool reportsImages = false;
  };

  Device(Platform& platform, CUdevice native, const Limits& limits, const cu::Quirks& quirks);

  static Result<Ref<Device>> open(Platform& platform, int ordinal, const Settings& settings);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_device_native_properties_t* properties, Ref<Device>& device);
  /// Returns null if the platform has no such device.
  static Device* find(CUdevice native);
  /// Returns the device whose primary context this is, and fails for any other context.
  static Result<Device*> find(CUcontext context);

  CUdevice native() const { return native_; }
  Status exportNative(ur_native_handle_t& handle) const;
  const Limits& limits() const { return limits_; }
  const cu::Quirks& quirks() const { return quirks_; }
  Result<int> attribute(CUdevice_attribute name) const;

  /// Retains the context on the first call.
  Result<CUcontext> primaryContext() {
    CUcontext context = primaryContext_.load(std::memory_order_acquire);
    return context ? context : retainPrimaryContext();
  }
  bool hasPrimaryContext() const { return primaryContext_ != nullptr; }
  cu::EventPool& events(bool timed) { return events_[timed]; }
  /// Idle streams with the default flags that were never exported to the application. They are
  /// reused because creating a stream takes longer than several launches.
  FreeList<CUstream, 8>& spareStreams() { return spareStreams_; }
  cu::StagingBuffers& stagingBuffers() { return stagingBuffers_; }
  cu::DeferredDestroyer& deferredDestroyer() { return deferredDestroyer_; }
  cu::Clock& clock() { return clock_; }
  static bool copiesFrom(const Device&) { return true; }

  static std::vector<std::string_view> binaryTargets() { return {UR_DEVICE_BINARY_TARGET_NVPTX64}; }
  std::string compilerFlags() const;

  Status describe(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;
  Status partition(const ur_device_partition_properties_t& properties,
                   const Listing<ur_device_handle_t>& listing) const;
  Status timestamps(uint64_t* deviceTime, uint64_t* hostTime);

  // In peers.cpp.
  Result<bool> hasPeerAccess(const Device& peer, ur_exp_peer_info_t how) const;
  Status enablePeer(Device& peer);
  Status disablePeer(Device& peer);
  /// cuCtxEnablePeerAccess does not cover memory pools. So the device lists its pools, and sets
  /// each pool's access when peer access changes.
  Status addPool(CUmemoryPool pool);
  void removePool(CUmemoryPool pool);

  // The hooks that keep their defaults.
  using DeviceBase::advertisesHostTasks;
  using DeviceBase::assertsNatively;

 private:
  Result<CUcontext> retainPrimaryContext();
  Status setPoolAccessFor(const Device& accessor, bool allowed);

  CUdevice native_;
  Limits limits_;
  cu::Quirks quirks_;
  std::atomic<CUcontext> primaryContext_ = nullptr;
  /// Index 0 has the untimed events, and index 1 the timed ones.
  std::array<cu::EventPool, 2> events_;
  FreeList<CUstream, 8> spareStreams_;
  cu::StagingBuffers stagingBuffers_;
  cu::DeferredDestroyer deferredDestroyer_{*this};
  cu::Clock clock_{*this};
  /// Guards `pools_` and `peersWithAccess_`.
  std::mutex mutex_;
  std::vector<CUmemoryPool> pools_;
  /// The devices that have access to this device's memory.
  std::vector<CUdevice> peersWithAccess_;
};

}  // namespace urchin
