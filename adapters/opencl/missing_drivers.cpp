#include "opencl/missing_drivers.hpp"

#include "base/icd.hpp"
#include "base/library.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {

void explainMissingDrivers(bool hasPlatform, std::vector<Reason>& reasons) {
  const log::Level level = hasPlatform ? log::Level::Info : log::Level::Warning;
  if (!adapterLog.wants(level)) return;
  const std::string icdLoader = Library::loadedFile("libOpenCL.so");
  // The application may bring OpenCL's functions itself.
  if (icdLoader.empty()) return;
  reasons.push_back({log::Level::Info, format("the ICD loader is {}", icdLoader)});
  const IcdSearch search = searchIcds(icdLoader);
  // With a GPU at hand, another backend may be all that the user wants.
  const bool expected = getenv("OCL_ICD_VENDORS") || checkDeviceFiles().empty();
  if (search.absence)
    reasons.push_back({expected ? level : log::Level::Info, search.absence->text()});
  for (const Diagnosis& fault : search.faults) reasons.push_back({level, fault.text()});
  for (const Icd& icd : search.drivers) {
    if (const auto fault = LoadedIcd(icd).fault) reasons.push_back({level, fault->text()});
  }
}

void explainMissingDevices(std::vector<Reason>& reasons) {
  if (!adapterLog.wants(log::Level::Info)) return;
  for (const DeviceFile& file : checkDeviceFiles()) {
    if (file.fault) reasons.push_back({log::Level::Info, file.fault->text()});
  }
}

}  // namespace urchin::cl
