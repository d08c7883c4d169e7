// cuGetProcAddress.
#include <cudaTypedefs.h>

#include "call.hpp"

namespace stand_in {
namespace {

/// A function, and the releases in which its name means this signature.
struct Symbol {
  std::string_view name;
  void* function;
  int since;
  int until;
};

#define BETWEEN(name, function, since, until) \
  {#name, reinterpret_cast<void*>(PFN_##name##_v##since{function}), since, until}
#define SINCE(name, since) \
  {#name, reinterpret_cast<void*>(PFN_##name##_v##since{name}), since, INT32_MAX}

// clang-format off
const Symbol symbols[] = {
    SINCE(cuArray3DCreate, 3020), SINCE(cuArrayDestroy, 2000),
    BETWEEN(cuCtxCreate, cuCtxCreate_v2, 3020, 11040), SINCE(cuCtxDestroy, 4000),
    SINCE(cuCtxDisablePeerAccess, 4000), SINCE(cuCtxEnablePeerAccess, 4000),
    SINCE(cuCtxGetCurrent, 4000), BETWEEN(cuCtxGetDevice, cuCtxGetDevice, 2000, 13000),
    SINCE(cuCtxGetStreamPriorityRange, 5050), SINCE(cuCtxPopCurrent, 4000),
    SINCE(cuCtxPushCurrent, 4000), SINCE(cuCtxSetCurrent, 4000),
    BETWEEN(cuCtxSynchronize, cuCtxSynchronize, 2000, 13000), SINCE(cuDeviceGet, 2000),
    SINCE(cuDeviceGetAttribute, 2000), SINCE(cuDeviceGetCount, 2000), SINCE(cuDeviceGetName, 2000),
    SINCE(cuDeviceGetP2PAttribute, 8000), SINCE(cuDeviceGetPCIBusId, 4010),
    BETWEEN(cuDeviceGetUuid, cuDeviceGetUuid_v2, 11040, INT32_MAX),
    SINCE(cuDevicePrimaryCtxGetState, 7000), SINCE(cuDevicePrimaryCtxRelease, 11000),
    SINCE(cuDevicePrimaryCtxRetain, 7000), SINCE(cuDeviceTotalMem, 3020),
    SINCE(cuDriverGetVersion, 2020), SINCE(cuEventCreate, 2000), SINCE(cuEventDestroy, 4000),
    BETWEEN(cuEventElapsedTime, cuEventElapsedTime, 2000, 12080),
    BETWEEN(cuEventElapsedTime, cuEventElapsedTime_v2, 12080, INT32_MAX), SINCE(cuEventQuery, 2000),
    SINCE(cuEventRecord, 2000), SINCE(cuEventSynchronize, 2000), SINCE(cuFuncGetAttribute, 2020),
    SINCE(cuFuncGetName, 12030), SINCE(cuFuncGetParamInfo, 12040), SINCE(cuFuncSetAttribute, 9000),
    SINCE(cuGetErrorName, 6000), SINCE(cuGetErrorString, 6000), SINCE(cuGetProcAddress, 12000),
    SINCE(cuGraphAddChildGraphNode, 10000), SINCE(cuGraphAddEmptyNode, 10000),
    SINCE(cuGraphAddKernelNode, 12000), SINCE(cuGraphAddMemcpyNode, 10000),
    SINCE(cuGraphAddMemAllocNode, 11040), SINCE(cuGraphAddMemFreeNode, 11040),
    BETWEEN(cuGraphAddNode, cuGraphAddNode, 12020, 12030),
    SINCE(cuGraphAddMemsetNode, 10000), SINCE(cuGraphCreate, 10000), SINCE(cuGraphDestroy, 10000),
    SINCE(cuGraphExecDestroy, 10000), SINCE(cuGraphExecKernelNodeSetParams, 12000),
    SINCE(cuGraphGetNodes, 10000), SINCE(cuGraphInstantiateWithFlags, 11040),
    SINCE(cuGraphLaunch, 10000), SINCE(cuInit, 2000), SINCE(cuLaunchHostFunc, 10000),
    SINCE(cuLaunchKernel, 4000), SINCE(cuLaunchKernelEx, 11060), SINCE(cuLinkAddData, 6050),
    SINCE(cuLinkComplete, 5050), SINCE(cuLinkCreate, 6050), SINCE(cuLinkDestroy, 5050),
    SINCE(cuMemAddressFree, 10020), SINCE(cuMemAddressReserve, 10020),
    BETWEEN(cuMemAdvise, cuMemAdvise, 8000, 12020), SINCE(cuMemAlloc, 3020),
    SINCE(cuMemAllocFromPoolAsync, 11020), SINCE(cuMemAllocManaged, 6000),
    SINCE(cuMemCreate, 10020), SINCE(cuMemFree, 3020), SINCE(cuMemFreeAsync, 11020),
    SINCE(cuMemFreeHost, 2000), SINCE(cuMemGetAccess, 10020), SINCE(cuMemGetAddressRange, 3020),
    SINCE(cuMemGetAllocationGranularity, 10020), SINCE(cuMemGetInfo, 3020),
    SINCE(cuMemHostAlloc, 2020), SINCE(cuMemHostRegister, 6050), SINCE(cuMemHostUnregister, 4000),
    SINCE(cuMemMap, 10020), SINCE(cuMemPoolCreate, 11020), SINCE(cuMemPoolDestroy, 11020),
    SINCE(cuMemPoolGetAttribute, 11020), SINCE(cuMemPoolSetAccess, 11020),
    SINCE(cuMemPoolSetAttribute, 11020), SINCE(cuMemPoolTrimTo, 11020),
    BETWEEN(cuMemPrefetchAsync, cuMemPrefetchAsync, 8000, 12020),
    SINCE(cuMemRangeGetAttribute, 8000), SINCE(cuMemRelease, 10020), SINCE(cuMemSetAccess, 10020),
    SINCE(cuMemUnmap, 10020), SINCE(cuMemcpy, 4000), SINCE(cuMemcpy3DAsync, 3020),
    SINCE(cuMemcpyPeerAsync, 4000), SINCE(cuThreadExchangeStreamCaptureMode, 10010),
    SINCE(cuMemcpyAsync, 4000), SINCE(cuMemcpyDtoH, 3020), SINCE(cuMemcpyHtoD, 3020),
    SINCE(cuMemsetD16Async, 3020), SINCE(cuMemsetD2D16Async, 3020), SINCE(cuMemsetD2D32Async, 3020),
    SINCE(cuMemsetD2D8Async, 3020), SINCE(cuMemsetD32Async, 3020), SINCE(cuMemsetD8Async, 3020),
    SINCE(cuModuleEnumerateFunctions, 12040), SINCE(cuModuleGetFunction, 2000),
    SINCE(cuModuleGetFunctionCount, 12040), SINCE(cuModuleGetGlobal, 3020),
    SINCE(cuModuleLoadData, 2000), SINCE(cuModuleLoadDataEx, 2010), SINCE(cuModuleUnload, 2000),
    SINCE(cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050),
    SINCE(cuOccupancyMaxPotentialBlockSize, 6050), SINCE(cuPointerGetAttributes, 7000),
    SINCE(cuStreamCreate, 2000), SINCE(cuStreamCreateWithPriority, 5050),
    SINCE(cuStreamDestroy, 4000), BETWEEN(cuStreamGetCtx, cuStreamGetCtx, 9020, 12050),
    SINCE(cuStreamGetFlags, 5050), SINCE(cuStreamGetPriority, 5050), SINCE(cuStreamQuery, 2000),
    SINCE(cuStreamSynchronize, 2000), SINCE(cuStreamWaitEvent, 3020),
    SINCE(cuSurfObjectCreate, 5000), SINCE(cuSurfObjectDestroy, 5000),
};
// clang-format on

CUdriverProcAddressQueryResult resolve(std::string_view name, int version, void*& out) {
  auto status = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  for (const Symbol& symbol : symbols) {
    if (symbol.name != name || symbol.since > the<Settings>().version) continue;
    if (version < symbol.since) {
      status = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
    } else if (version < symbol.until) {
      out = symbol.function;
      return CU_GET_PROC_ADDRESS_SUCCESS;
    }
  }
  return status;
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuGetProcAddress(const char* name, void** out, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* status) {
  return enter<Entry::Lookup>(__func__, [&] {
    int driver = the<Settings>().version;
    at(out) = nullptr;
    if (status) *status = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    REQUIRE(name && flags <= CU_GET_PROC_ADDRESS_LEGACY_STREAM,
            "a null name, or flags that ask for per-thread variants");
    REFUSE_UNLESS(driver >= 12000, NOT_FOUND, Nobody, "driver %d lacks this function", driver);
    REFUSE_UNLESS(version <= driver, INVALID_VALUE, Nobody, "version %d is above the driver's %d",
                  version, driver);
    auto found = resolve(name, version, *out);
    if (status) *status = found;
  });
}
