// Splitting a device into sub-devices, and the queries about that.
#include "opencl/backend.hpp"

namespace urchin {
namespace {

using Property = cl_device_partition_property;

constexpr cl::Pair<ur_device_partition_t, Property> kKinds[] = {
    {UR_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_EQUALLY},
    {UR_DEVICE_PARTITION_BY_COUNTS, CL_DEVICE_PARTITION_BY_COUNTS},
    {UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN},
};
constexpr auto kNoKind = UR_DEVICE_PARTITION_FORCE_UINT32;

// The flags are equal, so any member of ur_device_partition_value_t can be passed on as a number.
static_assert(UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA == CL_DEVICE_AFFINITY_DOMAIN_NUMA &&
              UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE ==
                  CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE);

Result<std::vector<Property>> translate(std::span<const ur_device_partition_property_t> parts) {
  if (parts.empty()) return fail(UR_RESULT_ERROR_INVALID_VALUE, "PropCount is 0");
  auto kind = cl::nativeValue(kKinds, parts[0].type);
  if (!kind.ok()) return kind.takeStatus().withCode(UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
  std::vector<Property> list{*kind};
  for (const auto& part : parts) {
    if (list.size() > 1 && (part.type != parts[0].type || *kind != CL_DEVICE_PARTITION_BY_COUNTS)) {
      return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} cannot follow {}", nameOf(part.type),
                  nameOf(parts[0].type));
    }
    // A zero would end the driver's list early.
    if (part.value.count == 0) {
      return fail(*kind == CL_DEVICE_PARTITION_BY_COUNTS
                      ? UR_RESULT_ERROR_INVALID_DEVICE_PARTITION_COUNT
                      : UR_RESULT_ERROR_INVALID_VALUE,
                  "the value for {} is 0", nameOf(part.type));
    }
    list.push_back(part.value.count);
  }
  list.insert(list.end(), {CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0});
  return list;
}

}  // namespace

Status Device::partition(const ur_device_partition_properties_t& properties,
                         const Listing<ur_device_handle_t>& listing) {
  const std::span parts(properties.pProperties, properties.PropCount);
  UR_TRY_ASSIGN(const auto list, translate(parts));
  const auto explain = [&](Status status) {
    if (status.ok()) return status;
    std::string values;
    for (const auto& part : parts) values += format(" {}", part.value.count);
    return std::move(status).because("{} with{} was asked of {}, which has {} compute units",
                                     nameOf(parts[0].type), values, name(),
                                     get<UR_DEVICE_INFO_MAX_COMPUTE_UNITS>());
  };
  uint64_t units = 0;
  for (const auto& part : parts) units += part.value.count;
  // Intel's CPU driver does not check this when it is asked only for the count.
  if (parts[0].type == UR_DEVICE_PARTITION_BY_COUNTS &&
      units > get<UR_DEVICE_INFO_MAX_COMPUTE_UNITS>())
    return explain(fail(UR_RESULT_ERROR_INVALID_DEVICE_PARTITION_COUNT, "the parts are too large"));
  cl_uint count = 0;
  UR_TRY(explain(CL_CALL(clCreateSubDevices, native(), list.data(), 0, nullptr, &count)));
  const auto places = listing.reserve(count);
  if (places.empty()) return {};

  // OpenCL creates all the sub-devices or none, so any that the caller has no room for are
  // released.
  std::vector<cl::Owned<cl_device_id>> natives(count);
  UR_TRY(explain(
      CL_CALL(clCreateSubDevices, native(), list.data(), count, natives[0].out(), nullptr)));
  std::vector<Ref<Device>> devices;
  devices.reserve(places.size());
  for (size_t i = 0; i < places.size(); ++i)
    devices.push_back(make<Device>(platform(), this, std::move(natives[i])));
  for (size_t i = 0; i < places.size(); ++i) places[i] = publish(std::move(devices[i]));
  return {};
}

Status Device::describePartitions(ur_device_info_t name,
                                  const Reply<ur_device_info_t>& reply) const {
  if (name == UR_DEVICE_INFO_SUPPORTED_PARTITIONS) {
    UR_TRY_ASSIGN(const auto natives, info(CL_DEVICE_PARTITION_PROPERTIES).list<Property>());
    std::vector<ur_device_partition_t> kinds;
    for (const Property native : natives) kinds.push_back(cl::ourValue(kKinds, native, kNoKind));
    std::erase(kinds, kNoKind);
    return reply.with<UR_DEVICE_INFO_SUPPORTED_PARTITIONS>(kinds);
  }
  UR_TRY_ASSIGN(const auto list, info(CL_DEVICE_PARTITION_TYPE).list<Property>());
  std::vector<ur_device_partition_property_t> parts;
  const auto kind = list.empty() ? kNoKind : cl::ourValue(kKinds, list[0], kNoKind);
  for (size_t i = 1; kind != kNoKind && i < list.size() && list[i] != 0; ++i)
    parts.push_back({kind, {static_cast<uint32_t>(list[i])}});
  return reply.with<UR_DEVICE_INFO_PARTITION_TYPE>(parts);
}

}  // namespace urchin
