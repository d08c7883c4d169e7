#pragma once

#include <vector>

#include "core/adapter.hpp"

namespace urchin {

class PlatformBase : public Object<Platform, ur_platform_handle_t> {
 public:
  /// The root devices, which last as long as the process.
  std::span<const Ref<Device>> devices() const { return devices_; }

  Status query(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;

 protected:
  std::vector<Ref<Device>> devices_;
};

}  // namespace urchin
