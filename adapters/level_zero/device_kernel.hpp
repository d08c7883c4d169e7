// One `ze_kernel_handle_t`, with a cache of the state that has been set on it.
#pragma once

#include "core/queue/commands.hpp"
#include "level_zero/module.hpp"

namespace urchin::ze {

/// The driver's kernel for one device. Its arguments, group size and offset persist between
/// launches, so this class remembers them and calls the driver only for changes. The lock of the
/// owning `Kernel` guards them.
class DeviceKernel : public std::enable_shared_from_this<DeviceKernel> {
 public:
  /// A snapshot of everything that a launch reads from the kernel.
  struct State {
    /// Each argument's bytes and size. Local memory and a null pointer have no bytes.
    std::vector<std::pair<std::string, size_t>> arguments;
    Size3 global, group, offset;
    ze_group_count_t counts;
  };

  DeviceKernel(ModulePtr module, ze_kernel_handle_t native, bool owned)
      : module_(std::move(module)), native_(native), owned_(owned) {}
  DeviceKernel(const DeviceKernel&) = delete;
  ~DeviceKernel();

  static Result<std::shared_ptr<DeviceKernel>> create(ModulePtr module, const char* name);
  Status readProperties();

  ze_kernel_handle_t native() const { return native_; }
  const ze_kernel_properties_t& properties() const { return properties_; }
  size_t largestGroup(const Device& device) const;

  bool isExposed() const { return exposed_; }
  void takeOwnership() { owned_ = true; }
  /// Records that the application has the native handle and may change the kernel's state, so the
  /// cache can no longer be trusted.
  void expose() {
    exposed_ = true;
    hasRange_ = false;
  }

  /// A null `value` asks for `size` bytes of local memory.
  Status setArgument(uint32_t index, size_t size, const void* value);
  /// Sets a pointer-sized value. The driver binds a pointer to its allocation, so the value is set
  /// again whenever `memoryVersion` has changed or is 0.
  Status setPossiblePointer(uint32_t index, const void* value, uint64_t memoryVersion);
  /// Sets a pointer, an image or a sampler. `memoryVersion` is the context's, and 0 forces a driver
  /// call even if the handle is unchanged.
  Status setHandle(uint32_t index, const void* handle, uint64_t memoryVersion) {
    CachedArgument& cached = arguments_[index];
    if (handle == cached.handle && memoryVersion == cached.memoryVersion && memoryVersion != 0 &&
        !cached.hasValue && !exposed_)
      return {};
    cached.hasValue = false;
    cached.memoryVersion = 0;
    UR_TRY(ZE_CALL(zeKernelSetArgumentValue, native_, index, sizeof handle,
                   handle ? &handle : nullptr));
    cached.handle = handle;
    cached.memoryVersion = memoryVersion;
    return {};
  }
  Status setGroup(const Size3& group);
  /// Whether the latest `setRange` was for this range, and still holds.
  bool hasRange(const NdRange& range) const {
    return hasRange_ && range.global == range_.global && range.group == range_.group &&
           range.offset == range_.offset;
  }
  /// `group` is the range's work-group size, or the size that was chosen if the range has none.
  Status setRange(const NdRange& range, const Size3& group, const ze_group_count_t& counts);
  const ze_group_count_t& counts() const { return counts_; }
  Status configure(bool indirect, ze_cache_config_flags_t cache) {
    return indirect == indirectAccess_ && cache == cacheConfig_ ? Status()
                                                                : reconfigure(indirect, cache);
  }
  State state() const;
  Result<Size3> suggestGroup(const Size3& global);

 private:
  /// What the driver was last given: `bytes` and `size` if `hasValue`, and otherwise `handle`.
  struct CachedArgument {
    std::string bytes;
    size_t size = 0;
    bool hasValue = false;
    const void* handle = nullptr;
    uint64_t memoryVersion = 0;
  };

  Status setOffset(const Size3& offset);
  Status reconfigure(bool indirect, ze_cache_config_flags_t cache);

  ModulePtr module_;
  ze_kernel_handle_t native_;
  bool owned_;
  bool exposed_ = false;
  ze_kernel_properties_t properties_{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
  uint32_t groupLimit_ = 0;
  std::vector<CachedArgument> arguments_;
  Size3 group_{};
  Size3 offset_{};
  NdRange range_;
  ze_group_count_t counts_{};
  bool hasRange_ = false;
  bool indirectAccess_ = false;
  ze_cache_config_flags_t cacheConfig_ = 0;
  Size3 suggestedFor_{};
  Size3 suggested_{};
};

}  // namespace urchin::ze
