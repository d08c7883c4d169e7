#include "cuda/driver.hpp"

#include "base/installation/diagnosis.hpp"
#include "base/os/forever.hpp"
#include "base/os/library.hpp"
#include "core/lost_gpu.hpp"
#include "cuda/launch_log.hpp"

namespace urchin::cu {
namespace {

constexpr char kLibrary[] = "libcuda.so.1";
constexpr int kApiVersion = 12000;

struct KnownResult {
  CUresult native;
  ur_result_t ours;
};

#define ROW(native, ours) \
  KnownResult { CUDA_ERROR_##native, UR_RESULT_ERROR_##ours }
constexpr KnownResult kResults[] = {
    ROW(INVALID_VALUE, INVALID_VALUE),
    ROW(OUT_OF_MEMORY, OUT_OF_DEVICE_MEMORY),
    ROW(NOT_INITIALIZED, UNINITIALIZED),
    ROW(DEINITIALIZED, UNINITIALIZED),
    ROW(DEVICE_UNAVAILABLE, DEVICE_NOT_AVAILABLE),
    ROW(INVALID_DEVICE, INVALID_DEVICE),
    ROW(INVALID_CONTEXT, INVALID_CONTEXT),
    ROW(CONTEXT_IS_DESTROYED, UNINITIALIZED),
    ROW(LAUNCH_OUT_OF_RESOURCES, OUT_OF_RESOURCES),
    ROW(COOPERATIVE_LAUNCH_TOO_LARGE, OUT_OF_RESOURCES),
    ROW(INVALID_CLUSTER_SIZE, INVALID_WORK_GROUP_SIZE),
    ROW(PEER_ACCESS_UNSUPPORTED, UNSUPPORTED_FEATURE),
    ROW(PEER_ACCESS_ALREADY_ENABLED, INVALID_OPERATION),
    ROW(PEER_ACCESS_NOT_ENABLED, INVALID_OPERATION),
    ROW(NOT_SUPPORTED, UNSUPPORTED_FEATURE),
    // After any of these, the driver refuses every call for the context.
    ROW(ECC_UNCORRECTABLE, DEVICE_LOST),
    ROW(ILLEGAL_ADDRESS, DEVICE_LOST),
    ROW(LAUNCH_TIMEOUT, DEVICE_LOST),
    ROW(ASSERT, DEVICE_LOST),
    ROW(HARDWARE_STACK_ERROR, DEVICE_LOST),
    ROW(ILLEGAL_INSTRUCTION, DEVICE_LOST),
    ROW(MISALIGNED_ADDRESS, DEVICE_LOST),
    ROW(INVALID_ADDRESS_SPACE, DEVICE_LOST),
    ROW(INVALID_PC, DEVICE_LOST),
    ROW(LAUNCH_FAILED, DEVICE_LOST),
    ROW(MPS_CLIENT_TERMINATED, DEVICE_LOST),
    ROW(EXTERNAL_DEVICE, DEVICE_LOST),
};
#undef ROW

ur_result_t codeFor(CUresult result) {
  // These are CUDA_ERROR_CONTAINED and CUDA_ERROR_TENSOR_MEMORY_LEAK, which CUDA 12.4's header
  // lacks.
  if (const int number = result; number == 226 || number == 721) return UR_RESULT_ERROR_DEVICE_LOST;
  const auto* row = std::ranges::find(kResults, result, &KnownResult::native);
  return row == std::end(kResults) ? UR_RESULT_ERROR_ADAPTER_SPECIFIC : row->ours;
}

/// An unusable driver is worth a warning only if the machine has an NVIDIA GPU.
DiscoveryReason reasonForNoDriver(const Diagnosis& diagnosis) {
  const bool hasGpu = std::ranges::any_of(checkDeviceFiles(), &DeviceFile::isNvidias);
  return {hasGpu ? levelOfLostGpu() : log::Level::Info, diagnosis.text()};
}

}  // namespace

constinit Driver driver;

std::optional<DiscoveryReason> Driver::open() {
  auto opened = Library::open(kLibrary);
  if (!opened.ok()) {
    const std::string error = opened.takeStatus().failure().message;
    if (!error.starts_with(format("{}: cannot open", kLibrary)))
      return reasonForNoDriver(explainLoadFailure(kLibrary, error));
    return reasonForNoDriver(
        {format("NVIDIA's driver is not installed ({})", error), kInstallCuda});
  }
  // Never unload the library: even a driver that fails to start may have left threads and exit
  // handlers.
  const Library& library = forever<Library>() = std::move(*opened);
  const std::string path = library.path();

  // The toolkit's stub and old drivers lack cuGetProcAddress_v2, so take these three from the
  // symbol table.
  cuInit = library.symbol<decltype(cuInit)>("cuInit");
  cuDriverGetVersion = library.symbol<decltype(cuDriverGetVersion)>("cuDriverGetVersion");
  cuGetErrorName = library.symbol<decltype(cuGetErrorName)>("cuGetErrorName");
  if (!cuInit)
    return reasonForNoDriver(explainLoadFailure(kLibrary, path + ": undefined symbol: cuInit"));
  if (const CUresult result = cuInit(0); result != CUDA_SUCCESS) {
    const char* name = nullptr;
    CU_RESULT(cuGetErrorName, result, &name);
    const Diagnosis diagnosis = explainCudaStart(result, name);
    if (result == CUDA_ERROR_NO_DEVICE) return DiscoveryReason{log::Level::Info, diagnosis.text()};
    return reasonForNoDriver(diagnosis);
  }
  if (const Status status = CU_CALL(cuDriverGetVersion, &version); !status.ok())
    return reasonForNoDriver({status.failure().message, kCheckHardware});
  const auto find = library.symbol<PFN_cuGetProcAddress_v12000>("cuGetProcAddress_v2");
  if (version < kApiVersion || !find) {
    return reasonForNoDriver(
        {format("the driver in {} is for {}, and we need CUDA 12.0", path, versionText()),
         "upgrade NVIDIA's driver to release 525 or later"});
  }

  // A missing function stays null. Only the calls that need it fail, and their message names it.
  Status status;
  const auto resolve = [&](const char* name, int release, auto& function) {
    void* address = nullptr;
    if (!status.ok() || release > version) return;
    const CUresult result =
        find(name, &address, release, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr);
    if (result != CUDA_ERROR_NOT_FOUND) status = check(result, "cuGetProcAddress");
    function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(address);
  };
#define X(name, release) resolve(#name, kApiVersion, name);
  URCHIN_CUDA_12_0_FUNCTIONS(X)
#undef X
#define X(name) resolve(#name, 12040, name);
  URCHIN_CUDA_12_4_FUNCTIONS(X)
#undef X
  resolve("cuGraphAddNode", 12020, cuGraphAddNode);
  if (!status.ok())
    return reasonForNoDriver({status.failure().message, "reinstall NVIDIA's driver"});
  return std::nullopt;
}

std::string Driver::versionText() const {
  return format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

Status failure(CUresult result, const char* call, Location where) {
  const char* name = nullptr;
  const char* text = nullptr;
  CU_RESULT(cuGetErrorName, result, &name);
  CU_RESULT(cuGetErrorString, result, &text);
  std::string message =
      format("{} returned {}", call, name ? name : format("the code {}", static_cast<int>(result)));
  if (text) message += format(" ({})", text);
  if (codeFor(result) == UR_RESULT_ERROR_DEVICE_LOST) {
    CUcontext context = nullptr;
    CU_RESULT(cuCtxGetCurrent, &context);
    message +=
        ": a kernel or the GPU has faulted, so its CUDA context is lost with all its memory until "
        "the process ends";
    if (const std::string suspects = LaunchLog::describeUnfinishedIn(context); !suspects.empty())
      message += "; not seen to end before it: " + suspects;
    message += "; CUDA_LAUNCH_BLOCKING=1 makes the launch at fault report it";
  }
  if (result == CUDA_ERROR_DEINITIALIZED) {
    message +=
        ": the process is exiting, and NVIDIA's driver shuts down before any global or exit "
        "handler that is older than its first use; do this work before main returns";
  }
  return Status({codeFor(result), std::move(message), where, static_cast<int32_t>(result)});
}

Status unsupported(std::string_view what, Location where) {
  return Status(
      {UR_RESULT_ERROR_UNSUPPORTED_FEATURE, format("the CUDA adapter has no {}", what), where});
}

}  // namespace urchin::cu
