// Cards, tiles and compute slices.
#include "level_zero/backend.hpp"

namespace urchin {
namespace {

constexpr ur_device_affinity_domain_flags_t kTileDomains =
    UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA | UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE;

}  // namespace

Status Device::openSubDevices() {
  UR_TRY_ASSIGN(const auto natives,
                ze::enumerate<ze_device_handle_t>(ZE_ENUMERATOR(zeDeviceGetSubDevices, native_)));
  // A tile holds a reference to its parent, so `tiles_` is set only once all have opened. Otherwise
  // a failure would leave a cycle of references.
  std::vector<Ref<Device>> tiles;
  for (ze_device_handle_t native : natives) {
    UR_TRY_ASSIGN(tiles.emplace_back(), open(platform(), this, native));
  }
  tiles_ = std::move(tiles);
  if (!tiles_.empty() || facts_.computeEngines.count < 2) return {};
  Facts facts = facts_;
  for (uint32_t index = 0; index < facts_.computeEngines.count; ++index) {
    facts.computeSlice = index;
    slices_.push_back(make<Device>(platform(), this, native_, facts));
  }
  return {};
}

void Device::joinCard(Device& card) {
  card_ = &card;
  card.tiles_.emplace_back(this);
}

Status Device::partition(const ur_device_partition_properties_t& properties,
                         const Listing<ur_device_handle_t>& listing) {
  if (properties.PropCount != 1)
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "PropCount is {}, and Level Zero's partitions take 1", properties.PropCount);
  const auto& [type, value] = *properties.pProperties;
  const bool byTile = numberIn(type) == UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
  if (byTile && (value.affinity_domain == 0 || (value.affinity_domain & ~kTileDomains) != 0)) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "tiles are NUMA domains, not {}",
                namesOf<ur_device_affinity_domain_flag_t>(value.affinity_domain));
  }
  const auto& parts = byTile ? tiles_ : slices_;
  if (parts.empty() || (!byTile && numberIn(type) != UR_DEVICE_PARTITION_BY_CSLICE)) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "{} has no {}; ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE makes tiles sub-devices", name(),
                nameOf(type));
  }
  auto part = parts.begin();
  for (ur_device_handle_t& place : listing.reserve(parts.size())) place = publish(Ref(*part++));
  return {};
}

Status Device::describeHierarchy(ur_device_info_t name,
                                 const Reply<ur_device_info_t>& reply) const {
  const bool isCombinedCard = !tiles_.empty() && tiles_[0]->card_ == this;
  switch (name) {
    case UR_DEVICE_INFO_SUPPORTED_PARTITIONS: {
      const ur_device_partition_t kind =
          tiles_.empty() ? UR_DEVICE_PARTITION_BY_CSLICE : UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
      return reply.withBytes(&kind, tiles_.empty() && slices_.empty() ? 0 : sizeof kind);
    }
    case UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES:
      return reply.withNumber(tiles_.size() + slices_.size(), sizeof(uint32_t));
    case UR_DEVICE_INFO_PARTITION_AFFINITY_DOMAIN:
      return reply.with<UR_DEVICE_INFO_PARTITION_AFFINITY_DOMAIN>(tiles_.empty() ? 0
                                                                                 : kTileDomains);
    case UR_DEVICE_INFO_PARTITION_TYPE: {
      ur_device_partition_property_t origin{UR_DEVICE_PARTITION_BY_CSLICE};
      if (!facts_.computeSlice)
        origin = {UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                  {.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA}};
      return reply.withBytes(&origin, parent() ? sizeof origin : 0);
    }
    case UR_DEVICE_INFO_COMPONENT_DEVICES:
      return withHandles<UR_DEVICE_INFO_COMPONENT_DEVICES>(
          reply, Handles<Device>(tiles_.data(), isCombinedCard ? tiles_.size() : 0));
    case UR_DEVICE_INFO_COMPOSITE_DEVICE:
      return reply.with<UR_DEVICE_INFO_COMPOSITE_DEVICE>(handleOf(card_));
    default: return reply.unsupported();
  }
}

}  // namespace urchin
