#include "opencl/rusticl.hpp"

#include <set>

#include "base/installation/rusticl.hpp"
#include "base/os/library.hpp"
#include "core/spirv/features.hpp"
#include "core/spirv/module.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

/// The SPIR-V extensions that the modules use and the device does not list.
std::set<std::string> unlistedExtensions(const Device& device,
                                         std::span<const std::string_view> modules) {
  // CL_DEVICE_SPIRV_EXTENSIONS_KHR, which older headers lack.
  constexpr cl_device_info kSpirvExtensions = 0x12BA;
  std::set<std::string> names;
  for (const std::string_view module : modules) {
    for (std::string& name : spirv::extensionsOf(module)) names.insert(std::move(name));
  }
  if (!device.has("cl_khr_spirv_queries")) {
    // An older Mesa does not list its SPIR-V extensions, so only Intel's are taken to be missing.
    std::erase_if(names, [](const std::string& name) { return !name.starts_with("SPV_INTEL_"); });
    return names;
  }
  for (const char* listed : device.info(kSpirvExtensions).list<const char*>().valueOr({}))
    names.erase(listed);
  return names;
}

}  // namespace

void withholdRusticl(std::vector<Ref<Platform>>& platforms, std::vector<DiscoveryReason>& reasons) {
  const auto mesas = std::ranges::stable_partition(
      platforms, [](const Ref<Platform>& platform) { return !isRusticlPlatform(*platform); });
  if (mesas.empty() || Library::loadedFile("libsycl").empty()) return;
  if (!isWithheldFromSycl(mesas.front()->name())) return;
  for (const Ref<Platform>& platform : mesas) {
    for (const Ref<Device>& device : platform->devices()) {
      const Diagnosis fault{format("left out {}: {}", device->name(), kRusticlFaults),
                            kRusticlRemedy};
      reasons.push_back({log::Level::Info, fault.text()});
    }
  }
  platforms.erase(mesas.begin(), mesas.end());
}

std::string_view spirvInRusticlBinary(std::string_view binary) {
  // The module follows a header and the device's name, and ends the binary.
  if (!binary.starts_with("rusticl")) return {};
  const std::string_view module =
      binary.substr(std::min(binary.find("\x03\x02\x23\x07"), binary.size()));
  return spirv::check(module).ok() ? module : std::string_view();
}

std::string explainRusticlBuild(const Device& device, std::span<const std::string_view> modules) {
  if (modules.empty() || !device.quirks().buildLogOmitsReason) return {};
  std::string lines;
  for (const std::string& name : unlistedExtensions(device, modules))
    lines += format("rusticl does not support {}, which the program's SPIR-V uses\n", name);
  return lines + "RUSTICL_DEBUG=program makes rusticl print all that it knows of a failed build\n";
}

}  // namespace urchin::cl
