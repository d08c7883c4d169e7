#include "core/lost_gpu.hpp"

#include <algorithm>
#include <cerrno>

#include "base/os/library.hpp"
#include "base/settings/device_selector.hpp"
#include "base/settings/settings.hpp"

namespace urchin {

log::Level levelOfLostGpu(ur_backend_t backend) {
  const auto selector =
      DeviceSelector::parse(SettingsReader().find(declared::deviceSelector).value);
  return selector.excludes(backend, UR_DEVICE_TYPE_GPU) ? log::Level::Info : log::Level::Warning;
}

bool openClWarnsOfRenderNodes() {
  return !Library::loadedFile("libur_adapter_opencl").empty() &&
         std::ranges::count(SettingsReader().readNames(declared::keepIntel), "OPENCL") == 0 &&
         levelOfLostGpu(UR_BACKEND_OPENCL) == log::Level::Warning;
}

bool hasAccessibleGpu(std::span<const DeviceFile> files, GpuFileTest isGpus) {
  return std::ranges::any_of(files, [&](auto& file) { return isGpus(file) && !file.fault; });
}

bool explainDeniedFiles(std::span<const DeviceFile> files, GpuFileTest isGpus,
                        std::vector<DiscoveryReason>& reasons) {
  bool lostGpu = false;
  for (const DeviceFile& file : files) {
    if (!file.fault) continue;
    // EPERM comes from a control group, by which a batch system keeps a job to its own GPUs.
    const bool isFirst = isGpus(file) && file.error == EACCES && !std::exchange(lostGpu, true);
    reasons.push_back({isFirst ? levelOfLostGpu() : log::Level::Info, file.fault->text()});
  }
  return lostGpu;
}

}  // namespace urchin
