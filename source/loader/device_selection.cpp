// urDeviceGetSelected: the devices and sub-devices that ONEAPI_DEVICE_SELECTOR names.
#include <algorithm>
#include <map>

#include "base/reply.hpp"
#include "base/settings/device_selector.hpp"
#include "base/text.hpp"
#include "layers/slots.hpp"
#include "loader/implemented.hpp"
#include "loader/reporting/results.hpp"
#include "loader/state/session.hpp"

namespace urchin::loader {
namespace {

using Devices = std::vector<ur_device_handle_t>;
/// A root device's index, then the index of a sub-device at each level below it.
using Path = std::vector<uint32_t>;

template <class Slot, class... Arguments>
Result<Devices> enumerate(Slot slot, Arguments... arguments) {
  uint32_t count = 0;
  UR_TRY(callSlot(slot, arguments..., 0U, nullptr, &count));
  Devices devices(count);
  if (count != 0) UR_TRY(callSlot(slot, arguments..., count, devices.data(), nullptr));
  return devices;
}

/// A platform's devices, partitioned as far as the selector asks. The tree releases each sub-device
/// that has not been taken out through `at`.
class DeviceTree {
 public:
  DeviceTree(const ur_dditable_t& table, Devices roots) : table_(table) {
    children_[{}] = std::move(roots);
  }
  DeviceTree(const DeviceTree&) = delete;
  ~DeviceTree() {
    const auto release = slots::urDeviceRelease(table_);
    for (auto node = children_.rbegin(); !node->first.empty(); ++node) {
      for (ur_device_handle_t device : node->second) {
        if (device && release) release(device);
      }
    }
  }

  ur_device_handle_t& at(const Path& path) {
    return children_[{path.begin(), path.end() - 1}][path.back()];
  }

  ur_device_type_t typeOf(const Path& path) {
    ur_device_type_t type = UR_DEVICE_TYPE_DEFAULT;
    query(at({path[0]}), UR_DEVICE_INFO_TYPE, sizeof type, &type);
    return type;
  }

  /// Adds the paths below `parent` that the filter names.
  void collect(const DeviceSelector::Filter& filter, ur_backend_t backend, const Path& parent,
               std::vector<Path>& paths) {
    if (!children_.contains(parent)) children_.emplace(parent, partition(at(parent)));
    for (uint32_t i = 0; i < children_[parent].size(); ++i) {
      Path path = parent;
      path.push_back(i);
      auto soFar = filter;
      soFar.levels.resize(path.size());
      if (!soFar.covers(backend, typeOf(path), path)) continue;
      if (path.size() < filter.levels.size()) {
        collect(filter, backend, path, paths);
      } else if (std::find(paths.begin(), paths.end(), path) == paths.end()) {
        paths.push_back(path);
      }
    }
  }

 private:
  bool query(ur_device_handle_t device, ur_device_info_t name, size_t size, void* value) const {
    return callSlot(slots::urDeviceGetInfo(table_), device, name, size, value, nullptr).ok();
  }

  Devices partition(ur_device_handle_t device) const {
    // Ask which partitions are supported first, so that a device with no sub-devices does not log a
    // failure.
    std::array<ur_device_partition_t, 16> supported{};
    const bool known =
        query(device, UR_DEVICE_INFO_SUPPORTED_PARTITIONS, sizeof supported, supported.data());
    for (const auto kind :
         {UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, UR_DEVICE_PARTITION_BY_CSLICE}) {
      if (known && std::find(supported.begin(), supported.end(), kind) == supported.end()) continue;
      ur_device_partition_property_t property{kind, {}};
      if (kind == UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)
        property.value.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE;
      const ur_device_partition_properties_t properties{
          UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES, nullptr, &property, 1};
      Devices parts = enumerate(slots::urDevicePartition(table_), device, &properties).valueOr({});
      if (!parts.empty()) return parts;
    }
    return {};
  }

  const ur_dditable_t& table_;
  std::map<Path, Devices> children_;
};

}  // namespace

Status deviceGetSelected(ur_platform_handle_t platform, ur_device_type_t type, uint32_t capacity,
                         ur_device_handle_t* devices, uint32_t* count) {
  if (!isEnumerator(type))
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a device type", numberIn(type));
  if (capacity != 0 && !devices)
    return fail(UR_RESULT_ERROR_INVALID_NULL_POINTER, "phDevices is null, and NumEntries is not 0");
  if (capacity == 0 && devices)
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "phDevices is given, and NumEntries is 0");
  const std::string text = currentSelector();
  const auto selector = DeviceSelector::parse(text);
  if (!selector.problems.empty()) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "ONEAPI_DEVICE_SELECTOR={}: {}", quote(text),
                selector.problems[0]);
  }
  const ur_dditable_t& table = tableOf(platform);
  ur_backend_t backend = UR_BACKEND_UNKNOWN;
  UR_TRY(callSlot(slots::urPlatformGetInfo(table), platform, UR_PLATFORM_INFO_BACKEND,
                  sizeof backend, &backend, nullptr));
  UR_TRY_ASSIGN(Devices roots, enumerate(slots::urDeviceGet(table), platform, UR_DEVICE_TYPE_ALL));
  UR_TRY_ASSIGN(const Devices ofType, enumerate(slots::urDeviceGet(table), platform, type));

  DeviceTree tree(table, std::move(roots));
  std::vector<Path> paths;
  for (const auto& filter : selector.filters) {
    if (!filter.discards) tree.collect(filter, backend, {}, paths);
  }
  std::erase_if(paths, [&](const Path& path) {
    return std::find(ofType.begin(), ofType.end(), tree.at({path[0]})) == ofType.end() ||
           std::any_of(selector.filters.begin(), selector.filters.end(), [&](const auto& filter) {
             return filter.discards && filter.covers(backend, tree.typeOf(path), path);
           });
  });
  auto path = paths.begin();
  for (ur_device_handle_t& place : Listing(capacity, devices, count).reserve(paths.size()))
    place = std::exchange(tree.at(*path++), nullptr);
  return {};
}

}  // namespace urchin::loader
