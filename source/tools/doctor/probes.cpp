// The child's side of each probe.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <urchin.h>

#include <algorithm>
#include <csignal>

#include "base/installation/icd.hpp"
#include "base/installation/release.hpp"
#include "base/os/files.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "tools/devices/runtime.hpp"
#include "tools/doctor/backends.hpp"
#include "tools/doctor/job.hpp"
#include "tools/doctor/own_kernels.hpp"
#include "tools/doctor/probe.hpp"

namespace urchin::tools::doctor {
namespace {

void sendFault(const char* kind, const Diagnosis& fault) {
  sendToParent({kind, fault.cause, fault.remedy});
}

const Backend& backendNamed(const std::string& name) {
  for (const Backend& backend : kBackends) {
    if (backendName(backend.id) == name) return backend;
  }
  throw Error(format("{} is not a backend", quote(name)));
}

/// Opens a library, which is never closed. Sends the parent `KIND` with the library's path, or else
/// `KIND fault` or `KIND absent`.
const Library* openAndReport(const std::string& kind, const std::string& name) {
  sendToParent({"step", "loading " + name});
  auto library = Library::open(name);
  if (library.ok()) {
    sendToParent({kind, (*library).path()});
    return new Library(std::move(*library));
  }
  const std::string error = library.takeStatus().failure().message;
  if (error.starts_with(name + ": cannot open") && error.ends_with(std::strerror(ENOENT))) {
    sendToParent({kind + " absent", error});
  } else {
    const Diagnosis fault = explainLoadFailure(name, error);
    sendToParent({kind + " fault", format("{}: {}", name, fault.cause), fault.remedy});
  }
  return nullptr;
}

/// Keeps other backends' faults out of this probe, unless the user has chosen the adapters.
void loadOnly(const Backend& backend) {
  SettingsReader reader;
  const bool forced = !Settings(reader).forceLoad.empty();
  setenv("ONEAPI_DEVICE_SELECTOR", format("{}:*", forced ? "*" : backendName(backend.id)).c_str(),
         1);
  setenv("UR_LOADER_PRELOAD_FILTER", "1", 1);
}

using Start = uint32_t (*)(uint32_t);

bool hasIntelGpu() {
  return std::ranges::count(checkDeviceFiles(), DeviceFile::kIntel, &DeviceFile::vendor) != 0;
}

void startLevelZero(const Backend& backend, Start zeInit) {
  constexpr uint32_t kGpusOnly = 1, kUninitialized = 0x78000001;
  const uint32_t code = zeInit(kGpusOnly);
  if (code == 0) return sendToParent({"started"});
  // The result does not tell a missing driver from one that finds nothing.
  const char* chosen = std::getenv("ZE_ENABLE_ALT_DRIVERS");
  for (const std::string_view driver : split(chosen && *chosen ? chosen : backend.driver, ","))
    openAndReport("driver", std::string(driver));
  // Without an Intel GPU this is no fault: other packages bring the vendor loader to machines that
  // have no use for it.
  sendFault(code == kUninitialized && !hasIntelGpu() ? "no hardware" : "start fault",
            explainLevelZeroStart(code));
}

void probeVendorLoader(const Backend& backend) {
  if (backend.id == UR_BACKEND_OPENCL) {
    // Load the adapter first, because its own search path may choose which libOpenCL is used. This
    // runs no driver yet.
    sendToParent({"step", kLoadingAdapter});
    UR_REQUIRE(urLoaderInit, 0, nullptr);
  }
  const Library* loader = openAndReport("loader", backend.vendorLoader);
  if (!loader) return;
  const auto start = loader->symbol<Start>(backend.entry);
  if (!start) {
    return sendFault("loader fault", explainLoadFailure(backend.vendorLoader,
                                                        format("{}: undefined symbol: {}",
                                                               loader->path(), backend.entry)));
  }
  if (backend.id == UR_BACKEND_OPENCL) return;
  sendToParent({"step", format("starting the driver with {}", backend.entry)});
  if (backend.id == UR_BACKEND_LEVEL_ZERO) return startLevelZero(backend, start);
  const uint32_t code = start(0);
  if (code == 0) return sendToParent({"started"});
  const char* name = nullptr;
  using Namer = int (*)(uint32_t, const char**);
  if (auto namer = backend.errorNamer ? loader->symbol<Namer>(backend.errorNamer) : nullptr)
    namer(code, &name);
  sendFault("start fault", explainCudaStart(code, name));
}

/// The start of the dispatch table behind each OpenCL handle. It is declared here because the
/// command must build without OpenCL's headers.
struct IcdTable {
  void* getPlatformIds;
  int32_t (*getPlatformInfo)(void*, uint32_t, size_t, void*, size_t*);
  int32_t (*getDeviceIds)(void*, uint64_t, uint32_t, void**, uint32_t*);
  int32_t (*getDeviceInfo)(void*, uint32_t, size_t, void*, size_t*);
};

void probeIcd(const Icd& icd) {
  constexpr uint32_t kPlatformName = 0x902, kDeviceName = 0x102b, kAllDevices = 0xffffffff;
  sendToParent({"step", "loading and listing its platforms"});
  const LoadedIcd driver(icd);
  if (driver.fault) return sendFault("fault", *driver.fault);
  sendToParent({"loaded", driver.path, Library::loadedFile("libstdc++.so")});
  for (void* platform : driver.platforms) {
    sendToParent({"step", "listing its devices"});
    const IcdTable& table = **static_cast<const IcdTable* const*>(platform);
    char name[1024] = "";
    table.getPlatformInfo(platform, kPlatformName, sizeof name - 1, name, nullptr);
    sendToParent({"platform", name});
    void* devices[64] = {};
    table.getDeviceIds(platform, kAllDevices, std::size(devices), devices, nullptr);
    for (void* device : devices) {
      if (!device) break;
      table.getDeviceInfo(device, kDeviceName, sizeof name, name, nullptr);
      sendToParent({"device"});
    }
  }
}

/// Lists a backend's devices, and sends them to the parent with the log records that arise.
std::vector<FoundDevice> probeDevices(const Backend& backend) {
  urchin_subscription_t log = nullptr;
  UR_REQUIRE(urchinSubscribe, URCHIN_LEVEL_INFO, &log);
  const auto sendRecords = [&] {
    while (const urchin_record_t* record = UR_FUNCTION(urchinTakeRecord)(log)) {
      const bool isLoaders = std::string_view(record->component) == "LOADER";
      const bool isWarningOrWorse = record->level >= URCHIN_LEVEL_WARNING;
      sendToParent({isLoaders ? "loader record" : "adapter record", record->message,
                    isWarningOrWorse ? "grave" : ""});
    }
  };
  sendToParent({"step", kLoadingAdapter});
  std::vector<FoundAdapter> adapters = findAdapters();
  std::erase_if(adapters, [&](const FoundAdapter& each) { return each.backend != backend.id; });
  sendRecords();
  std::vector<FoundDevice> devices;
  for (const FoundAdapter& adapter : adapters) {
    sendToParent({"adapter", adapter.path});
    sendToParent({"step", "listing the devices"});
    for (const FoundPlatform& platform : findPlatforms(adapter)) {
      for (FoundDevice& device : findDevices(adapter, platform)) {
        sendToParent({"device", platform.name, platform.version, std::to_string(device.type),
                      device.name, device.driverVersion, std::to_string(device.vendorId),
                      std::to_string(device.subDeviceCount), device.isWithheld ? "withheld" : ""});
        devices.push_back(std::move(device));
      }
    }
    sendRecords();
  }
  return devices;
}

void probe(const Message& request) {
  const std::string& kind = request.at(0);
  if (kind == "icd") return probeIcd({request.at(1), request.at(2)});
  const Backend& backend = backendNamed(request.at(1));
  loadOnly(backend);
  if (kind == "vendor") return probeVendorLoader(backend);
  const std::vector<FoundDevice> devices = probeDevices(backend);
  if (kind == "devices") return;
  const size_t position = parseNumber(request.at(2)).value_or(0);
  if (position >= devices.size()) throw Error("it was gone when it was listed again");
  if (kind == "job") return runJob(devices[position]);
  buildOwnKernels(devices[position], request.at(3),
                  std::chrono::milliseconds(parseNumber(request.at(4)).value_or(UINT32_MAX)));
}

}  // namespace

void sendToParent(const Message& message) {
  const std::string bytes = encode(message);
  if (write(kResultsFile, bytes.data(), bytes.size()) < 0) _exit(1);
}

void serveProbe(std::span<char* const> words) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  fcntl(kResultsFile, F_SETFD, FD_CLOEXEC);
  const auto dashes = std::find(words.begin(), words.end(), std::string_view("--"));
  try {
    const auto release = dashes == words.begin() ? std::nullopt : Release::parse(words.front());
    if (!release) throw Error("a probe needs a release");
    for (const char* library : std::span(words.begin() + 1, dashes)) dlopen(library, RTLD_LAZY);
    if (release != ownRelease()) openLoaderFor(*release);
    probe({dashes + (dashes != words.end()), words.end()});
  } catch (const std::exception& error) {
    sendToParent({"error", error.what()});
  }
  sendToParent({"done"});
  // Skip the exit handlers. What a driver does at exit says nothing about a missing device.
  _exit(0);
}

}  // namespace urchin::tools::doctor
