#include "level_zero/backend.hpp"

namespace urchin::ze {

DeviceKernel::~DeviceKernel() {
  if (owned_) ZE_DISPOSE(zeKernelDestroy, native_);
}

Result<std::shared_ptr<DeviceKernel>> DeviceKernel::create(ModulePtr module, const char* name) {
  auto deviceKernel = std::make_shared<DeviceKernel>(std::move(module), nullptr, false);
  const ze_kernel_desc_t desc{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name};
  UR_TRY(ZE_CALL(zeKernelCreate, deviceKernel->module_->native(), &desc, &deviceKernel->native_));
  deviceKernel->owned_ = true;
  UR_TRY(deviceKernel->readProperties());
  return deviceKernel;
}

Status DeviceKernel::readProperties() {
  newer::KernelGroupLimit limit;
  properties_.pNext = &limit;
  Status status = ZE_CALL(zeKernelGetProperties, native_, &properties_);
  properties_.pNext = nullptr;
  groupLimit_ = limit.value;
  arguments_.resize(properties_.numKernelArgs);
  return status;
}

size_t DeviceKernel::largestGroup(const Device& device) const {
  const uint32_t most = device.facts().compute.maxTotalGroupSize;
  return groupLimit_ == 0 ? most : std::min(most, groupLimit_);
}

Status DeviceKernel::setArgument(uint32_t index, size_t size, const void* value) {
  CachedArgument& cached = arguments_[index];
  const std::string_view bytes(static_cast<const char*>(value), value ? size : 0);
  if (cached.hasValue && size == cached.size && bytes == cached.bytes && !exposed_) return {};
  cached.hasValue = false;
  cached.memoryVersion = 0;
  UR_TRY(ZE_CALL(zeKernelSetArgumentValue, native_, index, size, value));
  cached.bytes = bytes;
  cached.size = size;
  cached.hasValue = true;
  return {};
}

Status DeviceKernel::setPossiblePointer(uint32_t index, const void* value, uint64_t memoryVersion) {
  CachedArgument& cached = arguments_[index];
  if (memoryVersion != cached.memoryVersion || memoryVersion == 0) cached.hasValue = false;
  UR_TRY(setArgument(index, sizeof(void*), value));
  cached.memoryVersion = memoryVersion;
  return {};
}

Status DeviceKernel::setGroup(const Size3& group) {
  if (group == group_ && !exposed_) return {};
  group_ = {};
  hasRange_ = false;
  UR_TRY(ZE_CALL(zeKernelSetGroupSize, native_, group[0], group[1], group[2]));
  group_ = group;
  return {};
}

Status DeviceKernel::setOffset(const Size3& offset) {
  if (offset == offset_) return {};
  if (std::ranges::max(offset) > UINT32_MAX) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "the offset is {}, and Level Zero takes 32 bits of each", formatSize(offset));
  }
  UR_TRY(ZE_CALL(zeKernelSetGlobalOffsetExp, native_, offset[0], offset[1], offset[2]));
  offset_ = offset;
  return {};
}

Status DeviceKernel::setRange(const NdRange& range, const Size3& group,
                              const ze_group_count_t& counts) {
  hasRange_ = false;
  UR_TRY(setGroup(group));
  UR_TRY(setOffset(range.offset));
  range_ = range;
  counts_ = counts;
  hasRange_ = !exposed_;
  return {};
}

DeviceKernel::State DeviceKernel::state() const {
  State state{{}, range_.global, group_, offset_, counts_};
  state.arguments.reserve(arguments_.size());
  for (const CachedArgument& cached : arguments_) {
    const std::string_view pointer(reinterpret_cast<const char*>(&cached.handle),
                                   cached.handle ? sizeof cached.handle : 0);
    state.arguments.emplace_back(cached.hasValue ? std::string_view(cached.bytes) : pointer,
                                 cached.hasValue ? cached.size : sizeof cached.handle);
  }
  return state;
}

Status DeviceKernel::reconfigure(bool indirect, ze_cache_config_flags_t cache) {
  constexpr ze_kernel_indirect_access_flags_t kAll = ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                     ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                     ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
  if (indirect != indirectAccess_)
    UR_TRY(ZE_CALL(zeKernelSetIndirectAccess, native_, indirect ? kAll : 0));
  indirectAccess_ = indirect;
  if (cache != cacheConfig_) UR_TRY(ZE_CALL(zeKernelSetCacheConfig, native_, cache));
  cacheConfig_ = cache;
  return {};
}

Result<Size3> DeviceKernel::suggestGroup(const Size3& global) {
  if (global == suggestedFor_) return suggested_;
  uint32_t x = 1, y = 1, z = 1;
  UR_TRY(ZE_CALL(zeKernelSuggestGroupSize, native_, global[0], global[1], global[2], &x, &y, &z));
  suggestedFor_ = global;
  return suggested_ = {x, y, z};
}

}  // namespace urchin::ze
