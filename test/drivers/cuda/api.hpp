// cuda.h, with the same names meaning the same functions under CUDA 12 and 13.
#pragma once

#include <cuda.h>

#undef cuCtxCreate
#undef cuEventElapsedTime
#undef cuGraphAddNode
#undef cuMemAdvise
#undef cuMemPrefetchAsync

// NOLINTBEGIN(readability-redundant-declaration): each release's header lacks some of them.
extern "C" {
CUresult cuCtxCreate_v2(CUcontext*, unsigned, CUdevice);
CUresult cuDeviceGetUuid_v2(CUuuid*, CUdevice);
CUresult cuGraphAddNode(CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUgraphNodeParams*);
CUresult cuEventElapsedTime(float*, CUevent, CUevent);
CUresult cuEventElapsedTime_v2(float*, CUevent, CUevent);
CUresult cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUdevice);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice, CUstream);
}
// NOLINTEND(readability-redundant-declaration)
