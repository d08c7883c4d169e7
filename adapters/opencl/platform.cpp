#include "base/installation/icd.hpp"
#include "base/os/library.hpp"
#include "base/text.hpp"
#include "opencl/backend.hpp"
#include "opencl/missing_drivers.hpp"
#include "opencl/queue_hooks.hpp"
#include "opencl/rusticl.hpp"

namespace urchin {
namespace {

template <class Native, class Ask>
Result<std::vector<Native>> enumerate(Ask ask) {
  cl_uint count = 0;
  UR_TRY(ask(0, nullptr, &count));
  std::vector<Native> natives(count);
  if (count != 0) UR_TRY(ask(count, natives.data(), nullptr));
  return natives;
}

bool takesSpirv(const Ref<Platform>& platform) {
  return std::ranges::any_of(platform->devices(), [](const Ref<Device>& device) {
    return !device->text(UR_DEVICE_INFO_IL_VERSION).empty();
  });
}

/// Orders the platforms: Intel's, then others with SPIR-V, then the rest, which a SYCL program does
/// not get by default. libsycl's own allowlist admits only Intel's platforms. The ones that we add
/// must not change a program's default device or its device numbers, and must be able to run its
/// kernels.
void orderAndFilter(std::vector<Ref<Platform>>& platforms, std::vector<DiscoveryReason>& reasons) {
  const auto added = std::ranges::stable_partition(
      platforms, [](const Ref<Platform>& platform) { return cl::isIntelPlatform(*platform); });
  const auto withoutSpirv = std::ranges::stable_partition(added, takesSpirv);
  if (withoutSpirv.empty() || Library::loadedFile("libsycl").empty()) return;
  // Platforms without SPIR-V stay if the user asks for them. They can copy, and run native kernels.
  const char* allowlist = getenv("SYCL_DEVICE_ALLOWLIST");
  if (allowlist && *allowlist) return;
  if (selectorNamesOnlyThisBackend() && std::ranges::none_of(platforms, takesSpirv)) return;
  for (const Ref<Platform>& platform : withoutSpirv) {
    if (platform->devices().empty()) continue;
    const Diagnosis fault{format("left out {}: its driver takes no SPIR-V, which SYCL kernels need",
                                 platform->devices()[0]->name()),
                          "install one that does"};
    reasons.push_back({log::Level::Info, fault.text()});
  }
  platforms.erase(withoutSpirv.begin(), withoutSpirv.end());
}

}  // namespace

Platform::Platform(cl_platform_id native, std::string name, int version)
    : native_(native),
      version_(version),
      name_(std::move(name)),
      vendor_(CL_INFO(clGetPlatformInfo, native, CL_PLATFORM_VENDOR).text().valueOr("")),
      extensions_(native) {}
Platform::~Platform() = default;

std::vector<Ref<Platform>> Platform::discover(std::vector<DiscoveryReason>& reasons) {
  auto natives =
      enumerate<cl_platform_id>([](cl_uint capacity, cl_platform_id* ids, cl_uint* count) {
        return CL_CALL(clGetPlatformIDs, capacity, ids, count);
      });
  if (!natives.ok())
    reasons.push_back(
        {log::Level::Info, "no OpenCL platform: " + natives.takeStatus().failure().message});
  std::vector<Ref<Platform>> platforms;
  for (cl_platform_id native : *natives) {
    const auto name = CL_INFO(clGetPlatformInfo, native, CL_PLATFORM_NAME).text().valueOr("");
    auto asked = CL_INFO(clGetPlatformInfo, native, CL_PLATFORM_VERSION).text();
    if (!asked.ok()) {
      const Diagnosis fault{
          format("left out platform {}: {}", quote(name), asked.takeStatus().failure().message),
          "reinstall that driver"};
      reasons.push_back({log::Level::Warning, fault.text()});
      continue;
    }
    const std::string& version = *asked;
    if (cl::versionIn(version) < 120) {
      const Diagnosis old{format("left out platform {}: its version is {}, and we need OpenCL 1.2",
                                 quote(name), quote(version)),
                          "upgrade that driver"};
      reasons.push_back({log::Level::Info, old.text()});
      continue;
    }
    platforms.push_back(make<Platform>(native, name, cl::versionIn(version)));
    if (const Status status = platforms.back()->findDevices(); !status.ok())
      reasons.push_back(
          {log::Level::Info, explainEmptyPlatform(name, status.failure().message).text()});
  }
  cl::withholdRusticl(platforms, reasons);
  orderAndFilter(platforms, reasons);
  cl::explainMissingDevices(platforms, reasons);
  return platforms;
}

Status Platform::findDevices() {
  const auto ask = [&](cl_uint capacity, cl_device_id* ids, cl_uint* count) {
    return CL_CALL(clGetDeviceIDs, native_, CL_DEVICE_TYPE_ALL, capacity, ids, count);
  };
  UR_TRY_ASSIGN(const auto natives, enumerate<cl_device_id>(ask));
  for (cl_device_id native : natives)
    devices_.push_back(make<Device>(*this, nullptr, cl::Owned(native)));
  survivesFork_ = !devices_.empty() && std::ranges::all_of(devices_, [](auto& device) {
    return device->quirks().waitingThreadRunsCommands;
  });
  return {};
}

Status Platform::adopt(ur_native_handle_t handle, Adapter& adapter,
                       const ur_platform_native_properties_t*, Platform*& platform) {
  for (const Ref<Platform>& known : adapter.platforms()) {
    if (reinterpret_cast<ur_native_handle_t>(known->native()) != handle) continue;
    platform = known.get();
    return {};
  }
  return fail(UR_RESULT_ERROR_INVALID_PLATFORM, "{:#x} is none of the {} OpenCL platforms", handle,
              adapter.platforms().size());
}

void Platform::expose() const {
  if (!devices().empty() && devices()[0]->quirks().emulateOutOfOrderQueues)
    cl::hookExtensionsOf(native_);
}

Status Platform::exportNative(ur_native_handle_t& handle) const {
  expose();
  handle = reinterpret_cast<ur_native_handle_t>(native_);
  return {};
}

Status Platform::describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const {
  const auto text = [&](cl_platform_info query) {
    return CL_INFO(clGetPlatformInfo, native_, query).text();
  };
  const auto answer = [&](cl_platform_info query) {
    UR_TRY_ASSIGN(const std::string value, text(query));
    return reply.withText(value);
  };
  switch (name) {
    case UR_PLATFORM_INFO_NAME: return answer(CL_PLATFORM_NAME);
    case UR_PLATFORM_INFO_VENDOR_NAME: return answer(CL_PLATFORM_VENDOR);
    case UR_PLATFORM_INFO_VERSION: return answer(CL_PLATFORM_VERSION);
    case UR_PLATFORM_INFO_PROFILE: return answer(CL_PLATFORM_PROFILE);
    case UR_PLATFORM_INFO_EXTENSIONS: {
      // The SYCL runtime turns on indirect access only if the platform lists the USM extension.
      // PoCL never lists it there, and OpenCL leaves it out if any one device lacks it.
      UR_TRY_ASSIGN(std::string names, text(CL_PLATFORM_EXTENSIONS));
      if (!cl::listContains(names, cl::kUsmExtension) &&
          std::ranges::any_of(devices_, &Device::hasUsm))
        names.append(" ").append(cl::kUsmExtension);
      return reply.withText(names);
    }
    default: return reply.unsupported();
  }
}

Status Platform::translateOption(std::string_view option, const char*& translated) const {
  static constexpr OptionMapping kOptions[] = {
      {"", ""},
      {"-O0", "-cl-opt-disable"},
      {"-O1", ""},
      {"-O2", ""},
      {"-O3", ""},
      {"-foffload-fp32-prec-div", "-cl-fp32-correctly-rounded-divide-sqrt"},
      {"-foffload-fp32-prec-sqrt", "-cl-fp32-correctly-rounded-divide-sqrt"},
      {"-ftarget-compile-fast", kCompileFastOnIntelGpus},
  };
  return lookUpOption(kOptions, option, translated);
}

}  // namespace urchin
