#pragma once

#include "core/kernel.hpp"
#include "level_zero/module.hpp"

namespace urchin::ze {

/// The driver's kernel for one device. Its arguments, group and offset are state, so this remembers
/// them and passes on only what changes. The owner's lock guards that.
class Function {
 public:
  Function(ModulePtr module, ze_kernel_handle_t native, bool owned)
      : module_(std::move(module)), native_(native), owned_(owned) {}
  Function(const Function&) = delete;
  ~Function();

  static Result<std::shared_ptr<Function>> create(ModulePtr module, const char* name);
  Status readProperties();

  ze_kernel_handle_t native() const { return native_; }
  const ze_kernel_properties_t& properties() const { return properties_; }
  size_t largestGroup(const Device& device) const;

  void own() { owned_ = true; }
  /// The application has the handle, so nothing is known of the state any more.
  void expose() { exposed_ = true; }

  /// A null value is that much local memory.
  Status setArgument(uint32_t index, size_t size, const void* value);
  /// For a pointer, an image or a sampler. `version` is that of the memory which it names, and 0
  /// has it set whatever it was.
  Status setHandle(uint32_t index, const void* handle, uint64_t version) {
    Slot& slot = slots_[index];
    if (handle == slot.handle && version == slot.version && version != 0 && !exposed_) return {};
    slot.hasValue = false;
    slot.version = 0;
    UR_TRY(ZE_CALL(zeKernelSetArgumentValue, native_, index, sizeof handle,
                   handle ? &handle : nullptr));
    slot.handle = handle;
    slot.version = version;
    return {};
  }
  Status setGroup(const Size3& group);
  Status setOffset(const Size3& offset);
  Status configure(bool indirect, ze_cache_config_flags_t cache);
  Result<Size3> suggestGroup(const Size3& global);

 private:
  struct Slot {
    std::string bytes;
    size_t size = 0;
    bool hasValue = false;
    const void* handle = nullptr;
    uint64_t version = 0;
  };

  ModulePtr module_;
  ze_kernel_handle_t native_;
  bool owned_;
  bool exposed_ = false;
  ze_kernel_properties_t properties_{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
  uint32_t groupLimit_ = 0;
  std::vector<Slot> slots_;
  Size3 group_{};
  Size3 offset_{};
  bool indirect_ = false;
  ze_cache_config_flags_t cache_ = 0;
  Size3 suggestedFor_{};
  Size3 suggested_{};
};

}  // namespace urchin::ze
