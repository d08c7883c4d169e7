// The platform, its one device, and contexts with their allocator.
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "minimal/backend.hpp"

namespace urchin {

std::vector<Ref<Platform>> Platform::discover(std::vector<DiscoveryReason>&) {
  const Ref<Platform> platform = make<Platform>();
  platform->devices_.push_back(make<Device>(*platform));
  return {platform};
}

Status Platform::describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const {
  switch (name) {
    case UR_PLATFORM_INFO_NAME: return reply.with<UR_PLATFORM_INFO_NAME>("Minimal");
    case UR_PLATFORM_INFO_VENDOR_NAME: return reply.with<UR_PLATFORM_INFO_VENDOR_NAME>("Urchin");
    default: return reply.unsupported();
  }
}

Status Platform::translateOption(std::string_view option, const char*& translated) const {
  static constexpr OptionMapping kForms[] = {{"", ""}};
  return lookUpOption(kForms, option, translated);
}

Status Device::describe(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const {
  constexpr ur_device_usm_access_capability_flags_t kAccess =
      UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS;
  const auto memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  switch (name) {
    case UR_DEVICE_INFO_TYPE: return reply.with<UR_DEVICE_INFO_TYPE>(UR_DEVICE_TYPE_CPU);
    case UR_DEVICE_INFO_NAME: return reply.with<UR_DEVICE_INFO_NAME>("Host");
    case UR_DEVICE_INFO_GLOBAL_MEM_SIZE: return reply.with<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>(memory);
    case UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE:
      return reply.with<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>(memory);
    case UR_DEVICE_INFO_USM_HOST_SUPPORT:
      return reply.with<UR_DEVICE_INFO_USM_HOST_SUPPORT>(kAccess);
    case UR_DEVICE_INFO_USM_DEVICE_SUPPORT:
      return reply.with<UR_DEVICE_INFO_USM_DEVICE_SUPPORT>(kAccess);
    case UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT:
      return reply.with<UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT>(kAccess);
    default: return reply.unsupported();
  }
}

std::vector<std::string_view> Device::binaryTargets() const {
  return {UR_DEVICE_BINARY_TARGET_UNKNOWN};
}

Status Device::timestamps(uint64_t* deviceTime, uint64_t* hostTime) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  if (deviceTime) *deviceTime = now.count();
  if (hostTime) *hostTime = now.count();
  return {};
}

Status Context::createNative(std::vector<Ref<Device>> devices, Ref<Context>& made) {
  made = make<Context>(std::move(devices));
  return {};
}

Result<void*> Context::allocateNative(const UsmRequest& request) {
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(request.alignment, sizeof(void*)), request.size) != 0)
    return fail(UR_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the host has no {} bytes free", request.size);
  return memory;
}

Status Context::freeNative(void* memory, const UsmKind&) {
  std::free(memory);
  return {};
}

// The C library cannot say which allocation holds an address.
bool Context::canFindNative() { return false; }
UsmAllocation Context::findNative(const void*) { return {}; }

AllocationCost Context::costOf(const UsmKind&) { return {.granule = 16, .overhead = 16}; }

}  // namespace urchin
