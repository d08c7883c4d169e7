#include "base/installation/diagnosis.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "core/lost_gpu.hpp"
#include "cuda/backend.hpp"

namespace urchin {

Platform::Platform() = default;
Platform::~Platform() = default;

std::vector<Ref<Platform>> Platform::discover(std::vector<DiscoveryReason>& reasons) {
  if (auto reason = cu::driver.open()) {
    std::vector<DeviceFile> files = checkDeviceFiles();
    std::erase_if(files, [](const DeviceFile& file) { return !file.isNvidias(); });
    // If a device file's permissions are at fault, the driver's error is only a consequence and
    // needs no warning.
    if (explainDeniedFiles(files, [](const DeviceFile&) { return true; }, reasons))
      reason->level = log::Level::Info;
    reasons.push_back(std::move(*reason));
    return {};
  }
  int count = 0;
  if (const Status status = CU_CALL(cuDeviceGetCount, &count); !status.ok() || count == 0) {
    const Diagnosis none{status.ok() ? "NVIDIA's driver lists no GPU" : status.failure().message,
                         kCheckHardware};
    reasons.push_back({status.ok() ? log::Level::Info : log::Level::Warning, none.text()});
    return {};
  }
  // Bad settings were already reported when the adapter started, so the reader's complaints are
  // ignored.
  SettingsReader reader;
  const Settings settings(reader);
  const Ref<Platform> platform = make<Platform>();
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    auto device = Device::open(*platform, ordinal, settings);
    if (device.ok()) {
      platform->devices_.push_back(std::move(*device));
      continue;
    }
    const Diagnosis fault{
        format("left out GPU {}: {}", ordinal, device.takeStatus().failure().message),
        "see whether `nvidia-smi` lists it, and look in `dmesg` for a fault"};
    reasons.push_back({log::Level::Warning, fault.text()});
  }
  if (platform->devices_.empty()) return {};
  return {platform};
}

Status Platform::describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) {
  switch (name) {
    // Applications test for this exact name.
    case UR_PLATFORM_INFO_NAME: return reply.withText("NVIDIA CUDA BACKEND");
    case UR_PLATFORM_INFO_VENDOR_NAME: return reply.withText("NVIDIA Corporation");
    case UR_PLATFORM_INFO_VERSION: return reply.withText(cu::driver.versionText());
    case UR_PLATFORM_INFO_PROFILE: return reply.withText("FULL_PROFILE");
    case UR_PLATFORM_INFO_EXTENSIONS: return reply.withText("");
    default: return reply.unsupported();
  }
}

Status Platform::translateOption(std::string_view option, const char*& translated) {
  // The compiler has already applied these options to the PTX, so each translates to nothing.
  static constexpr OptionMapping kForms[] = {{"", ""},
                                             {"-O0", ""},
                                             {"-O1", ""},
                                             {"-O2", ""},
                                             {"-O3", ""},
                                             {"-foffload-fp32-prec-div", ""},
                                             {"-foffload-fp32-prec-sqrt", ""}};
  return lookUpOption(kForms, option, translated);
}

}  // namespace urchin
