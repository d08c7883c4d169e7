// Every function of the CUDA driver that the adapter calls.
#pragma once

// clang-format off

/// The functions of CUDA 12.0. The number is the release that introduced the signature which the
/// function has in 12.0.
#define URCHIN_CUDA_12_0_FUNCTIONS(X) \
  X(cuInit, 2000) \
  X(cuDriverGetVersion, 2020) \
  X(cuGetErrorName, 6000) \
  X(cuGetErrorString, 6000) \
  X(cuDeviceGetCount, 2000) \
  X(cuDeviceGet, 2000) \
  X(cuDeviceGetName, 2000) \
  X(cuDeviceGetUuid, 11040) \
  X(cuDeviceGetPCIBusId, 4010) \
  X(cuDeviceTotalMem, 3020) \
  X(cuDeviceGetAttribute, 2000) \
  X(cuDeviceGetP2PAttribute, 8000) \
  X(cuDevicePrimaryCtxRetain, 7000) \
  X(cuCtxGetCurrent, 4000) \
  X(cuCtxSetCurrent, 4000) \
  X(cuCtxGetDevice, 2000) \
  X(cuCtxGetStreamPriorityRange, 5050) \
  X(cuCtxEnablePeerAccess, 4000) \
  X(cuCtxDisablePeerAccess, 4000) \
  X(cuStreamCreateWithPriority, 5050) \
  X(cuStreamDestroy, 4000) \
  X(cuStreamGetCtx, 9020) \
  X(cuStreamQuery, 2000) \
  X(cuStreamSynchronize, 2000) \
  X(cuStreamWaitEvent, 3020) \
  X(cuThreadExchangeStreamCaptureMode, 10010) \
  X(cuEventCreate, 2000) \
  X(cuEventDestroy, 4000) \
  X(cuEventRecord, 2000) \
  X(cuEventQuery, 2000) \
  X(cuEventSynchronize, 2000) \
  X(cuEventElapsedTime, 2000) \
  X(cuMemGetInfo, 3020) \
  X(cuMemAlloc, 3020) \
  X(cuMemAllocManaged, 6000) \
  X(cuMemHostAlloc, 2020) \
  X(cuMemFree, 3020) \
  X(cuMemFreeHost, 2000) \
  X(cuMemHostRegister, 6050) \
  X(cuMemHostUnregister, 4000) \
  X(cuPointerGetAttributes, 7000) \
  X(cuMemPrefetchAsync, 8000) \
  X(cuMemAdvise, 8000) \
  X(cuMemcpyAsync, 4000) \
  X(cuMemcpyPeerAsync, 4000) \
  X(cuMemcpy3DAsync, 3020) \
  X(cuMemsetD8Async, 3020) \
  X(cuMemsetD16Async, 3020) \
  X(cuMemsetD32Async, 3020) \
  X(cuMemsetD2D8Async, 3020) \
  X(cuMemsetD2D16Async, 3020) \
  X(cuMemsetD2D32Async, 3020) \
  X(cuArray3DCreate, 3020) \
  X(cuArrayDestroy, 2000) \
  X(cuSurfObjectCreate, 5000) \
  X(cuSurfObjectDestroy, 5000) \
  X(cuMemPoolCreate, 11020) \
  X(cuMemPoolDestroy, 11020) \
  X(cuMemPoolGetAttribute, 11020) \
  X(cuMemPoolSetAttribute, 11020) \
  X(cuMemPoolSetAccess, 11020) \
  X(cuMemPoolTrimTo, 11020) \
  X(cuMemAllocFromPoolAsync, 11020) \
  X(cuMemFreeAsync, 11020) \
  X(cuMemGetAllocationGranularity, 10020) \
  X(cuMemAddressReserve, 10020) \
  X(cuMemAddressFree, 10020) \
  X(cuMemCreate, 10020) \
  X(cuMemRelease, 10020) \
  X(cuMemMap, 10020) \
  X(cuMemUnmap, 10020) \
  X(cuMemSetAccess, 10020) \
  X(cuMemGetAccess, 10020) \
  X(cuModuleLoadDataEx, 2010) \
  X(cuModuleUnload, 2000) \
  X(cuModuleGetFunction, 2000) \
  X(cuModuleGetGlobal, 3020) \
  X(cuLinkCreate, 6050) \
  X(cuLinkAddData, 6050) \
  X(cuLinkComplete, 5050) \
  X(cuLinkDestroy, 5050) \
  X(cuFuncGetAttribute, 2020) \
  X(cuFuncSetAttribute, 9000) \
  X(cuOccupancyMaxPotentialBlockSize, 6050) \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050) \
  X(cuLaunchHostFunc, 10000) \
  X(cuLaunchKernel, 4000) \
  X(cuLaunchKernelEx, 11060) \
  X(cuGraphCreate, 10000) \
  X(cuGraphDestroy, 10000) \
  X(cuGraphGetNodes, 10000) \
  X(cuGraphAddEmptyNode, 10000) \
  X(cuGraphAddKernelNode, 12000) \
  X(cuGraphAddMemcpyNode, 10000) \
  X(cuGraphAddMemsetNode, 10000) \
  X(cuGraphAddChildGraphNode, 10000) \
  X(cuGraphInstantiateWithFlags, 11040) \
  X(cuGraphExecDestroy, 10000) \
  X(cuGraphExecKernelNodeSetParams, 12000) \
  X(cuGraphLaunch, 10000)

/// These functions describe a module's kernels. On older drivers, which lack them, the adapter goes
/// without some argument checks and queries.
#define URCHIN_CUDA_12_4_FUNCTIONS(X) \
  X(cuModuleGetFunctionCount) \
  X(cuModuleEnumerateFunctions) \
  X(cuFuncGetName) \
  X(cuFuncGetParamInfo)

// clang-format on
