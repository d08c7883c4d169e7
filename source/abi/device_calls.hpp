// Translates the calls that list and query adapters, platforms and devices.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

inline Status adapterGet(const Listing<ur_adapter_handle_t>& listing) {
  for (ur_adapter_handle_t& place : listing.reserve(1))
    place = handleOf(&Adapter::instance().acquire());
  return {};
}

inline Status platformGet(Adapter& adapter, const Listing<ur_platform_handle_t>& listing) {
  const auto platforms = adapter.platforms();
  auto platform = platforms.begin();
  for (ur_platform_handle_t& place : listing.reserve(platforms.size()))
    place = handleOf((platform++)->get());
  return {};
}

inline Status platformGetApiVersion(Platform&, ur_api_version_t& version) {
  version = UR_API_VERSION_CURRENT;
  return {};
}

inline Status deviceGet(Platform& platform, ur_device_type_t type,
                        const Listing<ur_device_handle_t>& listing) {
  if (!isEnumerator(type))
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a device type", numberIn(type));
  std::vector<ur_device_handle_t> found;
  for (const Ref<Device>& device : platform.devices()) {
    if (type == UR_DEVICE_TYPE_ALL || (type == UR_DEVICE_TYPE_DEFAULT && found.empty()) ||
        type == device->get<UR_DEVICE_INFO_TYPE>())
      found.push_back(handleOf(device.get()));
  }
  const auto places = listing.reserve(found.size());
  std::copy_n(found.begin(), places.size(), places.begin());
  return {};
}

/// The SYCL runtime throws if this query fails, so an adapter without peer access answers false.
inline Status peerAccessGetInfo(Device& device, Device& peer, ur_exp_peer_info_t name,
                                const Reply<ur_exp_peer_info_t>& reply) {
  if (!isEnumerator(name)) return reply.unsupported();
  UR_TRY_ASSIGN(const bool able, device.hasPeerAccess(peer, name));
  return reply.withNumber(able, sizeof(int));
}

/// The context's only device, or null if it has several.
inline Device* soleDeviceOf(ur_context_handle_t context) {
  const auto devices = objectOf<Context>(context)->devices();
  return devices.size() == 1 ? &devices[0] : nullptr;
}

inline Status deviceSelectBinary(Device& device, std::span<const ur_device_binary_t> binaries,
                                 uint32_t& selected) {
  const auto targetOf = [](const ur_device_binary_t& binary) {
    return std::string_view(binary.pDeviceTargetSpec ? binary.pDeviceTargetSpec : "");
  };
  const std::vector<std::string_view> targets = device.binaryTargets();
  for (const std::string_view target : targets) {
    const auto found = std::find_if(binaries.begin(), binaries.end(),
                                    [&](const auto& binary) { return targetOf(binary) == target; });
    if (found == binaries.end()) continue;
    selected = static_cast<uint32_t>(found - binaries.begin());
    device.noteBinaryMatch(true);
    return {};
  }
  device.noteBinaryMatch(false);
  std::string offered;
  for (const auto& binary : binaries)
    offered.append(offered.empty() ? "" : ", ").append(targetOf(binary));
  Status failure =
      fail(UR_RESULT_ERROR_INVALID_BINARY, "the images are for {}, and {} needs one built with {}",
           offered, device.name(), device.compilerFlags());
  // The SYCL runtime offers images one at a time to learn which devices a program supports, so
  // refusing a single image is not logged as an error.
  return binaries.size() == 1 ? std::move(failure).asProbe() : std::move(failure);
}

}  // namespace urchin::abi
