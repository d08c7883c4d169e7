#pragma once

#include <mutex>

#include "core/device.hpp"
#include "core/program/kernel.hpp"
#include "cuda/clock.hpp"
#include "cuda/current.hpp"
#include "cuda/host_memory.hpp"
#include "cuda/quirks.hpp"
#include "cuda/retired.hpp"

namespace urchin {

struct Settings;

/// A GPU. Its primary context costs time and memory, so it is retained when it is first needed. It
/// then stays for the life of the process, as it does for CUDA's runtime.
class Device final : public DeviceBase {
 public:
  using Scope = cu::Current;

  /// An interop host task needs the context that a native command makes current.
  static bool advertisesNativeCommands() { return true; }

  /// What commands are checked against.
  struct Limits {
    /// 90 for compute capability 9.0.
    int capability = 0;
    size_t processors = 0;
    size_t warp = 0;
    size_t threads = 0;
    size_t registers = 0;
    Size3 block{};
    Size3 grid{};
    size_t defaultLocalBytes = 0;
    size_t hardwareLocalBytes = 0;
    /// The hardware's, or the user's lower one.
    size_t localBytes = 0;
    size_t pitch = 0;
    size_t memoryBytes = 0;
    bool cooperative = false;
    bool clusters = false;
    bool concurrentManaged = false;
    bool pools = false;
    bool reportsImages = false;
  };

  Device(Platform& platform, CUdevice native, const Limits& limits, const cu::Quirks& quirks);

  static Result<Ref<Device>> open(Platform& platform, int ordinal, const Settings& settings);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_device_native_properties_t* properties, Ref<Device>& device);
  /// Null if the platform has no such device.
  static Device* of(CUdevice native);
  /// Fails unless the context is a device's primary one.
  static Result<Device*> of(CUcontext context);

  CUdevice native() const { return native_; }
  Status exportNative(ur_native_handle_t& handle) const;
  const Limits& limits() const { return limits_; }
  const cu::Quirks& quirks() const { return quirks_; }
  Result<int> attribute(CUdevice_attribute name) const;

  Result<CUcontext> primary() {
    CUcontext context = primary_.load(std::memory_order_acquire);
    return context ? context : retainPrimary();
  }
  bool isActive() const { return primary_ != nullptr; }
  cu::EventPool& events(bool timed) { return events_[timed]; }
  /// Empty streams with the default flags, which no application has seen. One takes longer to make
  /// than several launches do.
  Shelf<CUstream, 8>& spareStreams() { return spareStreams_; }
  cu::Stager& stager() { return stager_; }
  cu::Retired& retired() { return retired_; }
  cu::Clock& clock() { return clock_; }
  static bool copiesFrom(const Device&) { return true; }

  static std::vector<std::string_view> binaryTargets() { return {UR_DEVICE_BINARY_TARGET_NVPTX64}; }
  std::string compilerFlags() const;

  Status describe(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;
  Status partition(const ur_device_partition_properties_t& properties,
                   const Listing<ur_device_handle_t>& listing) const;
  Status timestamps(uint64_t* deviceTime, uint64_t* hostTime);

  // In peers.cpp.
  Result<bool> reaches(const Device& peer, ur_exp_peer_info_t how) const;
  Status enablePeer(Device& peer);
  Status disablePeer(Device& peer);
  /// A pool's memory does not follow its context's peer access, so each pool is told.
  Status addPool(CUmemoryPool pool);
  void removePool(CUmemoryPool pool);

 private:
  Result<CUcontext> retainPrimary();
  Status sharePools(const Device& user, bool shared);

  CUdevice native_;
  Limits limits_;
  cu::Quirks quirks_;
  std::atomic<CUcontext> primary_ = nullptr;
  std::array<cu::EventPool, 2> events_;
  Shelf<CUstream, 8> spareStreams_;
  cu::Stager stager_;
  cu::Retired retired_{*this};
  cu::Clock clock_{*this};
  std::mutex mutex_;
  std::vector<CUmemoryPool> pools_;
  /// The devices that have access to this one's memory.
  std::vector<CUdevice> users_;
};

}  // namespace urchin
