// What the fixture's templates name and 2026.2 has removed. earlier_calls.cpp stands in for them.
#pragma once

#include <ur_api.h>

extern "C" {
ur_result_t urKernelSetArgValue(ur_kernel_handle_t, uint32_t, size_t, const void*, const void*);
ur_result_t urKernelSetArgPointer(ur_kernel_handle_t, uint32_t, const void*, const void*);
ur_result_t urKernelSetArgSampler(ur_kernel_handle_t, uint32_t, const void*, ur_sampler_handle_t);
ur_result_t urKernelSetArgMemObj(ur_kernel_handle_t, uint32_t, const void*, ur_mem_handle_t);
}
