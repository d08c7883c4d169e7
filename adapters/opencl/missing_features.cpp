#include "opencl/missing_features.hpp"

#include <bit>

#include "base/text.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

struct OptionalFeature {
  spirv::Feature feature;
  const char* description;
  const char* queryName;
  cl_device_info query;
  /// The device has the feature if the answer has any of these bits.
  cl_ulong bits;
};

#define QUERY(name) #name, name
constexpr cl_ulong kAnyBit = CL_ULONG_MAX;
constexpr OptionalFeature kOptionalFeatures[] = {
    {spirv::kWorkGroupCollectives, "work-group collectives",
     QUERY(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), kAnyBit},
    {spirv::kSubGroups, "sub-groups", QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS), kAnyBit},
    {spirv::kGenericPointers, "the generic address space",
     QUERY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), kAnyBit},
    {spirv::kProgramVariables, "program-scope variables", QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
     kAnyBit},
    {spirv::kAcquireReleaseAtomics, "atomics that acquire or release",
     QUERY(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
    {spirv::kSequentialAtomics, "sequentially consistent atomics",
     QUERY(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {spirv::kAllDevicesAtomics, "atomics over all devices",
     QUERY(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    {spirv::kPipes, "pipes", QUERY(CL_DEVICE_PIPE_SUPPORT), kAnyBit},
    {spirv::kDeviceEnqueue, "device-side enqueue", QUERY(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES),
     kAnyBit},
};
#undef QUERY

bool deniesHaving(const Device& device, const OptionalFeature& optional) {
  // Some answers have 4 bytes and some 8, and both fit the low end of this.
  static_assert(std::endian::native == std::endian::little);
  return (device.info(optional.query).as<cl_ulong>().valueOr(kAnyBit) & optional.bits) == 0;
}

}  // namespace

spirv::Features featuresLackedBy(const Device& device) {
  if (device.version() < 300) return 0;
  spirv::Features lacked = 0;
  for (const OptionalFeature& optional : kOptionalFeatures) {
    if (deniesHaving(device, optional)) lacked |= optional.feature;
  }
  return lacked;
}

spirv::Features featuresLackedByAny(Handles<Device> devices) {
  spirv::Features lacked = 0;
  for (const Device* device : devices) lacked |= featuresLackedBy(*device);
  return lacked;
}

std::string describeMissingFeatures(std::string_view kernel, spirv::Features needs,
                                    const Device& device) {
  const spirv::Features missing = needs & featuresLackedBy(device);
  if (missing == 0) return {};
  std::string features;
  std::string queries;
  for (const OptionalFeature& optional : kOptionalFeatures) {
    if (!(missing & optional.feature)) continue;
    features += format("{}{}", features.empty() ? "" : " and ", optional.description);
    if (!queries.ends_with(optional.queryName))
      queries += format("{}{}", queries.empty() ? "" : ", ", optional.queryName);
  }
  return format("kernel {} needs {}, which {} says it lacks ({})", quoteSymbol(kernel), features,
                device.name(), queries);
}

}  // namespace urchin::cl
