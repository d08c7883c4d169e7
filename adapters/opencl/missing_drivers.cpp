#include "opencl/missing_drivers.hpp"

#include <algorithm>
#include <functional>

#include "base/installation/icd.hpp"
#include "base/os/library.hpp"
#include "core/lost_gpu.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

/// Whether a device file is a GPU that should have an OpenCL driver. SYCL reaches NVIDIA's GPUs
/// through CUDA, and a virtual machine's display has no OpenCL driver.
bool isOpenClGpu(const DeviceFile& file) {
  return file.isRenderNode() &&
         (file.vendor == DeviceFile::kIntel || file.vendor == DeviceFile::kAmd || file.vendor == 0);
}

bool listsDevice(std::span<const Ref<Platform>> platforms, ur_device_type_t type) {
  return std::ranges::any_of(platforms, [&](const Ref<Platform>& platform) {
    return std::ranges::any_of(platform->devices(), [&](const Ref<Device>& device) {
      return type == UR_DEVICE_TYPE_ALL || device->get<UR_DEVICE_INFO_TYPE>() == type;
    });
  });
}

/// The log level for each kind of fault in the ICD files.
struct IcdLevels {
  log::Level noFile, brokenFile, noHardware;
};

void explainIcds(const IcdLevels& levels, std::vector<DiscoveryReason>& reasons) {
  const std::string icdLoader = Library::loadedFile("libOpenCL.so");
  // There is no ICD loader if the application supplies OpenCL's functions itself.
  if (icdLoader.empty()) return;
  reasons.push_back({log::Level::Info, format("the ICD loader is {}", icdLoader)});
  const IcdSearch search = searchIcds(icdLoader);
  if (search.absence) reasons.push_back({levels.noFile, search.absence->text()});
  for (const Diagnosis& fault : search.faults) reasons.push_back({levels.brokenFile, fault.text()});
  for (const Icd& icd : search.drivers) {
    const LoadedIcd driver(icd);
    if (!driver.fault) continue;
    reasons.push_back(
        {driver.path.empty() ? levels.brokenFile : levels.noHardware, driver.fault->text()});
  }
}

}  // namespace

void explainMissingDevices(std::span<const Ref<Platform>> platforms,
                           std::vector<DiscoveryReason>& reasons) {
  using enum log::Level;
  if (!adapterLog.wants(Warning)) return;
  std::vector<DeviceFile> files = checkDeviceFiles();
  // On a machine with a GPU, the user may want only another backend, and so need no OpenCL driver.
  const bool expectsDriver = getenv("OCL_ICD_VENDORS") || files.empty();
  // The CUDA adapter explains faults of NVIDIA's device files.
  std::erase_if(files, std::mem_fn(&DeviceFile::isNvidias));
  explainDeniedFiles(files, isOpenClGpu, reasons);

  IcdLevels levels{Info, Info, Info};
  if (platforms.empty()) {
    levels = {expectsDriver ? Warning : Info, Warning, Warning};
  } else if (hasAccessibleGpu(files, isOpenClGpu) && !listsDevice(platforms, UR_DEVICE_TYPE_GPU)) {
    levels.brokenFile = levelOfLostGpu();
  }
  // If OpenCL has no device, the reasons are always collected: they become warnings if no other
  // adapter has a device either.
  if (adapterLog.wants(levels.brokenFile) || !listsDevice(platforms, UR_DEVICE_TYPE_ALL))
    explainIcds(levels, reasons);
}

}  // namespace urchin::cl
