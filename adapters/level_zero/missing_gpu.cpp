#include "level_zero/missing_gpu.hpp"

#include <algorithm>
#include <functional>

#include "base/installation/icd.hpp"
#include "base/os/library.hpp"
#include "core/lost_gpu.hpp"

namespace urchin::ze {
namespace {

bool isIntelGpu(const DeviceFile& file) { return file.vendor == DeviceFile::kIntel; }

/// True if Intel's OpenCL GPU driver is installed and selected. The program can then use the GPU
/// without Level Zero, and OpenCL is the only driver that an old GPU has.
bool hasIntelsOpenClGpuDriver() {
  const std::string icdLoader = Library::loadedFile("libOpenCL.so");
  return !icdLoader.empty() && levelOfLostGpu(UR_BACKEND_OPENCL) == log::Level::Warning &&
         std::ranges::any_of(searchIcds(icdLoader).drivers, [](const Icd& icd) {
           return icd.library.find("libigdrcl") != icd.library.npos;
         });
}

}  // namespace

void explainMissingGpu(Absence kind, const Diagnosis& diagnosis,
                       std::vector<DiscoveryReason>& reasons) {
  // ZE_AFFINITY_MASK hides GPUs on purpose.
  const bool isLost =
      adapterLog.wants(log::Level::Warning) && hasAccessibleGpu(checkDeviceFiles(), isIntelGpu) &&
      (kind == Absence::Broken || (!getenv("ZE_AFFINITY_MASK") && !hasIntelsOpenClGpuDriver()));
  reasons.push_back({isLost ? levelOfLostGpu() : log::Level::Info, diagnosis.text()});
}

void explainDeniedGpus(std::vector<DiscoveryReason>& reasons) {
  if (!adapterLog.wants(log::Level::Warning) || openClWarnsOfRenderNodes()) return;
  std::vector<DeviceFile> files = checkDeviceFiles();
  std::erase_if(files, std::not_fn(isIntelGpu));
  explainDeniedFiles(files, isIntelGpu, reasons);
}

}  // namespace urchin::ze
