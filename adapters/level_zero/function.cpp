#include "level_zero/backend.hpp"

namespace urchin::ze {

Function::~Function() {
  if (owned_) ZE_DISPOSE(zeKernelDestroy, native_);
}

Result<std::shared_ptr<Function>> Function::create(ModulePtr module, const char* name) {
  auto function = std::make_shared<Function>(std::move(module), nullptr, false);
  const ze_kernel_desc_t desc{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name};
  UR_TRY(ZE_CALL(zeKernelCreate, function->module_->native(), &desc, &function->native_));
  function->owned_ = true;
  UR_TRY(function->readProperties());
  return function;
}

Status Function::readProperties() {
  newer::KernelGroupLimit limit;
  properties_.pNext = &limit;
  Status status = ZE_CALL(zeKernelGetProperties, native_, &properties_);
  properties_.pNext = nullptr;
  groupLimit_ = limit.value;
  slots_.resize(properties_.numKernelArgs);
  return status;
}

size_t Function::largestGroup(const Device& device) const {
  const uint32_t most = device.facts().compute.maxTotalGroupSize;
  return groupLimit_ == 0 ? most : std::min(most, groupLimit_);
}

Status Function::setArgument(uint32_t index, size_t size, const void* value) {
  Slot& slot = slots_[index];
  const std::string_view bytes(static_cast<const char*>(value), value ? size : 0);
  if (slot.hasValue && size == slot.size && bytes == slot.bytes && !exposed_) return {};
  slot.hasValue = false;
  slot.version = 0;
  UR_TRY(ZE_CALL(zeKernelSetArgumentValue, native_, index, size, value));
  slot.bytes = bytes;
  slot.size = size;
  slot.hasValue = true;
  return {};
}

Status Function::setWord(uint32_t index, const void* value, uint64_t version) {
  Slot& slot = slots_[index];
  if (version != slot.version || version == 0) slot.hasValue = false;
  UR_TRY(setArgument(index, sizeof(void*), value));
  slot.version = version;
  return {};
}

Status Function::setGroup(const Size3& group) {
  if (group == group_ && !exposed_) return {};
  group_ = {};
  hasRange_ = false;
  UR_TRY(ZE_CALL(zeKernelSetGroupSize, native_, group[0], group[1], group[2]));
  group_ = group;
  return {};
}

Status Function::setOffset(const Size3& offset) {
  if (offset == offset_) return {};
  if (std::ranges::max(offset) > UINT32_MAX) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "the offset is {}, and Level Zero takes 32 bits of each", shown(offset));
  }
  UR_TRY(ZE_CALL(zeKernelSetGlobalOffsetExp, native_, offset[0], offset[1], offset[2]));
  offset_ = offset;
  return {};
}

Status Function::setRange(const NdRange& range, const Size3& group,
                          const ze_group_count_t& counts) {
  hasRange_ = false;
  UR_TRY(setGroup(group));
  UR_TRY(setOffset(range.offset));
  range_ = range;
  counts_ = counts;
  hasRange_ = !exposed_;
  return {};
}

Function::State Function::state() const {
  State state{{}, range_.global, group_, offset_, counts_};
  state.arguments.reserve(slots_.size());
  for (const Slot& slot : slots_) {
    const std::string_view pointer(reinterpret_cast<const char*>(&slot.handle),
                                   slot.handle ? sizeof slot.handle : 0);
    state.arguments.emplace_back(slot.hasValue ? std::string_view(slot.bytes) : pointer,
                                 slot.hasValue ? slot.size : sizeof slot.handle);
  }
  return state;
}

Status Function::reconfigure(bool indirect, ze_cache_config_flags_t cache) {
  constexpr ze_kernel_indirect_access_flags_t kAll = ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                     ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                     ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
  if (indirect != indirect_)
    UR_TRY(ZE_CALL(zeKernelSetIndirectAccess, native_, indirect ? kAll : 0));
  indirect_ = indirect;
  if (cache != cache_) UR_TRY(ZE_CALL(zeKernelSetCacheConfig, native_, cache));
  cache_ = cache;
  return {};
}

Result<Size3> Function::suggestGroup(const Size3& global) {
  if (global == suggestedFor_) return suggested_;
  uint32_t x = 1, y = 1, z = 1;
  UR_TRY(ZE_CALL(zeKernelSuggestGroupSize, native_, global[0], global[1], global[2], &x, &y, &z));
  suggestedFor_ = global;
  return suggested_ = {x, y, z};
}

}  // namespace urchin::ze
