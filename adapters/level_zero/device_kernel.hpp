#pragma once

#include "core/queue/commands.hpp"
#include "level_zero/module.hpp"

namespace urchin::ze {

/// The driver's kernel for one device. Its arguments, group and offset are state, so this remembers
/// them and passes on only what changes. The owner's lock guards that.
class DeviceKernel : public std::enable_shared_from_this<DeviceKernel> {
 public:
  /// All that a launch takes from it.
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
  /// The application has the handle, so nothing is known of the state any more.
  void expose() {
    exposed_ = true;
    hasRange_ = false;
  }

  /// A null value is that much local memory.
  Status setArgument(uint32_t index, size_t size, const void* value);
  /// For a value that may be a pointer, which the driver then binds to its allocation.
  Status setPossiblePointer(uint32_t index, const void* value, uint64_t memoryVersion);
  /// For a pointer, an image or a sampler. `memoryVersion` is that of the memory which it names,
  /// and 0 has it set whatever it was.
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
  /// `group` is the range's own, or the one chosen for it.
  Status setRange(const NdRange& range, const Size3& group, const ze_group_count_t& counts);
  const ze_group_count_t& counts() const { return counts_; }
  Status configure(bool indirect, ze_cache_config_flags_t cache) {
    return indirect == indirectAccess_ && cache == cacheConfig_ ? Status()
                                                                : reconfigure(indirect, cache);
  }
  State state() const;
  Result<Size3> suggestGroup(const Size3& global);

 private:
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
