#include "base/installation/diagnosis.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "level_zero/backend.hpp"
#include "level_zero/missing_gpu.hpp"
#include "level_zero/quirks.hpp"

namespace urchin {

Platform::Platform(ze_driver_handle_t native) : native_(native), unwrapped_(native) {}
Platform::~Platform() = default;

std::vector<Ref<Platform>> Platform::discover(std::vector<DiscoveryReason>& reasons) {
  // Errors in the settings are ignored here: they were reported when the adapter was first
  // requested.
  SettingsReader reader;
  const Settings settings(reader);
  std::vector<Ref<Platform>> platforms;
  for (ze_driver_handle_t native : ze::loader.open(reasons)) {
    Ref<Platform> platform = make<Platform>(native);
    if (const Status status = platform->open(settings.levelZeroLargeAllocations, reasons);
        !status.ok()) {
      const Diagnosis fault{"left out a driver: " + status.failure().message,
                            "upgrade Intel's GPU driver"};
      reasons.push_back({log::Level::Warning, fault.text()});
    } else if (!platform->devices_.empty()) {
      platforms.push_back(std::move(platform));
    }
  }
  ze::explainDeniedGpus(reasons);
  return platforms;
}

Status Platform::open(bool largeAllocations, std::vector<DiscoveryReason>& reasons) {
  ze_api_version_t api{};
  ze_driver_properties_t properties{ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
  UR_TRY(ZE_CALL(zeDriverGetApiVersion, native_, &api));
  UR_TRY(ZE_CALL(zeDriverGetProperties, native_, &properties));
  api_ = numberIn(api);
  version_ = properties.driverVersion;
  UR_TRY_ASSIGN(const auto extensions, ze::enumerate<ze_driver_extension_properties_t>(
                                           ZE_ENUMERATOR(zeDriverGetExtensionProperties, native_)));
  for (const auto& extension : extensions) extensions_.emplace_back(extension.name);
  auto& driversWithErrorText = ze::loader.driversWithErrorText;
  if (auto* place = std::ranges::find(driversWithErrorText, nullptr);
      place != driversWithErrorText.end() && hasApiVersion(1, 6))
    *place = native_;

  abilities_.listSynchronize = ze::loader.zeCommandListHostSynchronize && hasApiVersion(1, 6);
  abilities_.inOrderLists = abilities_.listSynchronize && hasApiVersion(1, 9) &&
                            !ze::quirksOfDriver(version_).avoidInOrderLists;
  abilities_.counterEvents = abilities_.inOrderLists && hasExtension(ze::newer::kCounterBasedPools);
  abilities_.appendRegularLists = abilities_.inOrderLists &&
                                  ze::loader.zeCommandListImmediateAppendCommandListsExp &&
                                  hasExtension(ze::newer::kAppendingLists);
  abilities_.mutableLists = abilities_.appendRegularLists &&
                            hasExtension(ze::newer::kMutableLists) &&
                            ze::loader.zeCommandListUpdateMutableCommandsExp;
  abilities_.offloadsCopies = abilities_.inOrderLists && hasExtension(ze::newer::kCopyOffload);
  abilities_.largeAllocations =
      largeAllocations && hasExtension(ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME);
  if (void* inner = nullptr; ZE_RESULT(zelLoaderTranslateHandle, ze::newer::kDriverHandle, native_,
                                       &inner) == ZE_RESULT_SUCCESS &&
                             inner)
    unwrapped_ = static_cast<ze_driver_handle_t>(inner);
  const auto resolve = [&](const char* name, auto& function) {
    return ZE_RESULT(zeDriverGetExtensionFunctionAddress, native_, name,
                     reinterpret_cast<void**>(&function)) == ZE_RESULT_SUCCESS &&
           function;
  };
  if (!resolve("zexDriverImportExternalPointer", hostImport_.import) ||
      !resolve("zexDriverReleaseImportedPointer", hostImport_.release))
    hostImport_ = {};
  ze_result_t (*describeVersion)(ze_driver_handle_t, char*, size_t*) = nullptr;
  size_t length = 0;
  if (resolve("zeIntelGetDriverVersionString", describeVersion) &&
      describeVersion(unwrapped_, nullptr, &length) == ZE_RESULT_SUCCESS) {
    std::string text(length + 1, '\0');
    if (describeVersion(unwrapped_, text.data(), &length) == ZE_RESULT_SUCCESS)
      versionText_ = text.c_str();
  }
  if (!abilities_.inOrderLists) {
    reasons.push_back(
        {log::Level::Info,
         format("driver {} with this loader has no in-order lists, so each command needs an event",
                driverVersion())});
  }

  UR_TRY_ASSIGN(const auto natives,
                ze::enumerate<ze_device_handle_t>(ZE_ENUMERATOR(zeDeviceGet, native_)));
  if (natives.empty()) {
    ze::explainMissingGpu(ze::Absence::NoDriver,
                          {format("driver {} lists no GPU", driverVersion()), kCheckHardware},
                          reasons);
  }
  for (size_t i = 0; i < natives.size(); ++i) {
    const Status status = addDevice(natives[i], reasons);
    if (status.ok()) continue;
    const Diagnosis fault{format("left out device {}: {}", i, status.failure().message),
                          "upgrade Intel's GPU driver, and look in `dmesg` for a fault"};
    reasons.push_back({log::Level::Warning, fault.text()});
  }
  return {};
}

Status Platform::addDevice(ze_device_handle_t native, std::vector<DiscoveryReason>& reasons) {
  UR_TRY_ASSIGN(Ref<Device> device, Device::open(*this, nullptr, native));
  if (device->facts().general.type != ZE_DEVICE_TYPE_GPU) return {};
  // Only in the COMBINED hierarchy does zeDeviceGetRootDevice give another device for a root
  // device: the card that the tile is on.
  ze_device_handle_t card = nullptr;
  const ze_result_t asked =
      hasApiVersion(1, 7) ? ZE_RESULT(zeDeviceGetRootDevice, native, &card) : ZE_RESULT_SUCCESS;
  if (asked != ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)
    UR_TRY(ze::check(asked, "zeDeviceGetRootDevice"));
  if (card && card != native) {
    if (!findDevice(card)) {
      if (auto whole = Device::open(*this, nullptr, card, false); whole.ok()) {
        cards_.push_back(std::move(*whole));
      } else {
        reasons.push_back(
            {log::Level::Warning, format("{} has no composite device: {}", device->name(),
                                         whole.takeStatus().failure().message)});
      }
    }
    if (Device* whole = findDevice(card)) device->joinCard(*whole);
  }
  devices_.push_back(std::move(device));
  return {};
}

Device* Platform::findDevice(ze_device_handle_t device) const {
  for (const auto* roots : {&devices_, &cards_}) {
    for (const Ref<Device>& root : *roots) {
      if (root->native() == device) return root.get();
      for (const Ref<Device>& tile : root->tiles()) {
        if (tile->native() == device) return tile.get();
      }
    }
  }
  return nullptr;
}

Status Platform::adopt(ur_native_handle_t handle, Adapter& adapter,
                       const ur_platform_native_properties_t*, Platform*& platform) {
  for (const Ref<Platform>& known : adapter.platforms()) {
    if (addressOf(known->native_) != handle) continue;
    platform = known.get();
    return {};
  }
  return fail(UR_RESULT_ERROR_INVALID_PLATFORM, "{:#x} is no Level Zero driver with a GPU", handle);
}

bool Platform::hasExtension(std::string_view extension) const {
  return std::ranges::find(extensions_, extension) != extensions_.end();
}

std::string Platform::driverVersion() const {
  if (!versionText_.empty()) return versionText_;
  return format("{}.{}.{}", version_ >> 24, version_ >> 16 & 0xff, version_ & 0xffff);
}

std::string Platform::apiVersion() const { return format("{}.{}", api_ >> 16, api_ & 0xffff); }

Status Platform::describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const {
  switch (name) {
    // Programs recognize the platform by this exact name.
    case UR_PLATFORM_INFO_NAME:
      return reply.withText("Intel(R) oneAPI Unified Runtime over Level-Zero");
    case UR_PLATFORM_INFO_VENDOR_NAME: return reply.withText("Intel(R) Corporation");
    case UR_PLATFORM_INFO_VERSION: return reply.withText(apiVersion());
    case UR_PLATFORM_INFO_PROFILE: return reply.withText("FULL_PROFILE");
    case UR_PLATFORM_INFO_EXTENSIONS:
      return reply.withText("cl_khr_il_program cl_intel_unified_shared_memory");
    default: return reply.unsupported();
  }
}

Status Platform::translateOption(std::string_view option, const char*& translated) {
  static constexpr OptionMapping kForms[] = {
      {"", ""},
      {"-O0", "-ze-opt-disable"},
      {"-O1", "-ze-opt-level=2"},
      {"-O2", "-ze-opt-level=2"},
      {"-O3", "-ze-opt-level=2"},
      {"-foffload-fp32-prec-div", "-ze-fp32-correctly-rounded-divide-sqrt"},
      {"-foffload-fp32-prec-sqrt", "-ze-fp32-correctly-rounded-divide-sqrt"},
      {"-ftarget-compile-fast", kCompileFastOnIntelGpus},
  };
  return lookUpOption(kForms, option, translated);
}

}  // namespace urchin
