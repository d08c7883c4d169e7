// The tables through which a loader of DPC++ 2025.3 calls an adapter.
// Generated from scripts/spec by scripts/codegen. Edit the spec, not this file.
#ifndef UR_DDI_H_INCLUDED
#define UR_DDI_H_INCLUDED

#include "ur_api.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef ur_result_t(UR_APICALL *ur_pfnAdapterGet_t)(
    uint32_t, ur_adapter_handle_t *, uint32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterRelease_t)(
    ur_adapter_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterRetain_t)(
    ur_adapter_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterGetLastError_t)(
    ur_adapter_handle_t, const char **, int32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterGetInfo_t)(
    ur_adapter_handle_t, ur_adapter_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterSetLoggerCallback_t)(
    ur_adapter_handle_t, ur_logger_callback_t, void *, ur_logger_level_t);
typedef ur_result_t(UR_APICALL *ur_pfnAdapterSetLoggerCallbackLevel_t)(
    ur_adapter_handle_t, ur_logger_level_t);

typedef struct ur_adapter_dditable_t {
  ur_pfnAdapterGet_t pfnGet;
  ur_pfnAdapterRelease_t pfnRelease;
  ur_pfnAdapterRetain_t pfnRetain;
  ur_pfnAdapterGetLastError_t pfnGetLastError;
  ur_pfnAdapterGetInfo_t pfnGetInfo;
  ur_pfnAdapterSetLoggerCallback_t pfnSetLoggerCallback;
  ur_pfnAdapterSetLoggerCallbackLevel_t pfnSetLoggerCallbackLevel;
} ur_adapter_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetAdapterProcAddrTable(
    ur_api_version_t version, ur_adapter_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetAdapterProcAddrTable_t)(
    ur_api_version_t, ur_adapter_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnPlatformGet_t)(
    ur_adapter_handle_t, uint32_t, ur_platform_handle_t *, uint32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPlatformGetInfo_t)(
    ur_platform_handle_t, ur_platform_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPlatformGetNativeHandle_t)(
    ur_platform_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPlatformCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_adapter_handle_t, const ur_platform_native_properties_t *,
    ur_platform_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPlatformGetApiVersion_t)(
    ur_platform_handle_t, ur_api_version_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPlatformGetBackendOption_t)(
    ur_platform_handle_t, const char *, const char **);

typedef struct ur_platform_dditable_t {
  ur_pfnPlatformGet_t pfnGet;
  ur_pfnPlatformGetInfo_t pfnGetInfo;
  ur_pfnPlatformGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnPlatformCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnPlatformGetApiVersion_t pfnGetApiVersion;
  ur_pfnPlatformGetBackendOption_t pfnGetBackendOption;
} ur_platform_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetPlatformProcAddrTable(
    ur_api_version_t version, ur_platform_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetPlatformProcAddrTable_t)(
    ur_api_version_t, ur_platform_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnContextCreate_t)(
    uint32_t, const ur_device_handle_t *, const ur_context_properties_t *, ur_context_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnContextRetain_t)(
    ur_context_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnContextRelease_t)(
    ur_context_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnContextGetInfo_t)(
    ur_context_handle_t, ur_context_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnContextGetNativeHandle_t)(
    ur_context_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnContextCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_adapter_handle_t, uint32_t, const ur_device_handle_t *, const
    ur_context_native_properties_t *, ur_context_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnContextSetExtendedDeleter_t)(
    ur_context_handle_t, ur_context_extended_deleter_t, void *);

typedef struct ur_context_dditable_t {
  ur_pfnContextCreate_t pfnCreate;
  ur_pfnContextRetain_t pfnRetain;
  ur_pfnContextRelease_t pfnRelease;
  ur_pfnContextGetInfo_t pfnGetInfo;
  ur_pfnContextGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnContextCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnContextSetExtendedDeleter_t pfnSetExtendedDeleter;
} ur_context_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetContextProcAddrTable(
    ur_api_version_t version, ur_context_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetContextProcAddrTable_t)(
    ur_api_version_t, ur_context_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnEventGetInfo_t)(
    ur_event_handle_t, ur_event_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEventGetProfilingInfo_t)(
    ur_event_handle_t, ur_profiling_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEventWait_t)(
    uint32_t, const ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEventRetain_t)(
    ur_event_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnEventRelease_t)(
    ur_event_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnEventGetNativeHandle_t)(
    ur_event_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEventCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, const ur_event_native_properties_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEventSetCallback_t)(
    ur_event_handle_t, ur_execution_info_t, ur_event_callback_t, void *);

typedef struct ur_event_dditable_t {
  ur_pfnEventGetInfo_t pfnGetInfo;
  ur_pfnEventGetProfilingInfo_t pfnGetProfilingInfo;
  ur_pfnEventWait_t pfnWait;
  ur_pfnEventRetain_t pfnRetain;
  ur_pfnEventRelease_t pfnRelease;
  ur_pfnEventGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnEventCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnEventSetCallback_t pfnSetCallback;
} ur_event_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetEventProcAddrTable(
    ur_api_version_t version, ur_event_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetEventProcAddrTable_t)(
    ur_api_version_t, ur_event_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnProgramCreateWithIL_t)(
    ur_context_handle_t, const void *, size_t, const ur_program_properties_t *,
    ur_program_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramCreateWithBinary_t)(
    ur_context_handle_t, uint32_t, ur_device_handle_t *, size_t *, const uint8_t **, const
    ur_program_properties_t *, ur_program_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramBuild_t)(
    ur_context_handle_t, ur_program_handle_t, const char *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramCompile_t)(
    ur_context_handle_t, ur_program_handle_t, const char *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramLink_t)(
    ur_context_handle_t, uint32_t, const ur_program_handle_t *, const char *, ur_program_handle_t
    *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramRetain_t)(
    ur_program_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnProgramRelease_t)(
    ur_program_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnProgramGetFunctionPointer_t)(
    ur_device_handle_t, ur_program_handle_t, const char *, void **);
typedef ur_result_t(UR_APICALL *ur_pfnProgramGetGlobalVariablePointer_t)(
    ur_device_handle_t, ur_program_handle_t, const char *, size_t *, void **);
typedef ur_result_t(UR_APICALL *ur_pfnProgramGetInfo_t)(
    ur_program_handle_t, ur_program_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramGetBuildInfo_t)(
    ur_program_handle_t, ur_device_handle_t, ur_program_build_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramSetSpecializationConstants_t)(
    ur_program_handle_t, uint32_t, const ur_specialization_constant_info_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramGetNativeHandle_t)(
    ur_program_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, const ur_program_native_properties_t *,
    ur_program_handle_t *);

typedef struct ur_program_dditable_t {
  ur_pfnProgramCreateWithIL_t pfnCreateWithIL;
  ur_pfnProgramCreateWithBinary_t pfnCreateWithBinary;
  ur_pfnProgramBuild_t pfnBuild;
  ur_pfnProgramCompile_t pfnCompile;
  ur_pfnProgramLink_t pfnLink;
  ur_pfnProgramRetain_t pfnRetain;
  ur_pfnProgramRelease_t pfnRelease;
  ur_pfnProgramGetFunctionPointer_t pfnGetFunctionPointer;
  ur_pfnProgramGetGlobalVariablePointer_t pfnGetGlobalVariablePointer;
  ur_pfnProgramGetInfo_t pfnGetInfo;
  ur_pfnProgramGetBuildInfo_t pfnGetBuildInfo;
  ur_pfnProgramSetSpecializationConstants_t pfnSetSpecializationConstants;
  ur_pfnProgramGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnProgramCreateWithNativeHandle_t pfnCreateWithNativeHandle;
} ur_program_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetProgramProcAddrTable(
    ur_api_version_t version, ur_program_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetProgramProcAddrTable_t)(
    ur_api_version_t, ur_program_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnProgramBuildExp_t)(
    ur_program_handle_t, uint32_t, ur_device_handle_t *, const char *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramCompileExp_t)(
    ur_program_handle_t, uint32_t, ur_device_handle_t *, const char *);
typedef ur_result_t(UR_APICALL *ur_pfnProgramLinkExp_t)(
    ur_context_handle_t, uint32_t, ur_device_handle_t *, uint32_t, const ur_program_handle_t *,
    const char *, ur_program_handle_t *);

typedef struct ur_program_exp_dditable_t {
  ur_pfnProgramBuildExp_t pfnBuildExp;
  ur_pfnProgramCompileExp_t pfnCompileExp;
  ur_pfnProgramLinkExp_t pfnLinkExp;
} ur_program_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetProgramExpProcAddrTable(
    ur_api_version_t version, ur_program_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetProgramExpProcAddrTable_t)(
    ur_api_version_t, ur_program_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnKernelCreate_t)(
    ur_program_handle_t, const char *, ur_kernel_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelGetInfo_t)(
    ur_kernel_handle_t, ur_kernel_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelGetGroupInfo_t)(
    ur_kernel_handle_t, ur_device_handle_t, ur_kernel_group_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelGetSubGroupInfo_t)(
    ur_kernel_handle_t, ur_device_handle_t, ur_kernel_sub_group_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelRetain_t)(
    ur_kernel_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnKernelRelease_t)(
    ur_kernel_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnKernelGetNativeHandle_t)(
    ur_kernel_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, ur_program_handle_t, const
    ur_kernel_native_properties_t *, ur_kernel_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelGetSuggestedLocalWorkSize_t)(
    ur_kernel_handle_t, ur_queue_handle_t, uint32_t, const size_t *, const size_t *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetArgValue_t)(
    ur_kernel_handle_t, uint32_t, size_t, const ur_kernel_arg_value_properties_t *, const void *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetArgLocal_t)(
    ur_kernel_handle_t, uint32_t, size_t, const ur_kernel_arg_local_properties_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetArgPointer_t)(
    ur_kernel_handle_t, uint32_t, const ur_kernel_arg_pointer_properties_t *, const void *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetExecInfo_t)(
    ur_kernel_handle_t, ur_kernel_exec_info_t, size_t, const ur_kernel_exec_info_properties_t *,
    const void *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetArgSampler_t)(
    ur_kernel_handle_t, uint32_t, const ur_kernel_arg_sampler_properties_t *, ur_sampler_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetArgMemObj_t)(
    ur_kernel_handle_t, uint32_t, const ur_kernel_arg_mem_obj_properties_t *, ur_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSetSpecializationConstants_t)(
    ur_kernel_handle_t, uint32_t, const ur_specialization_constant_info_t *);
typedef ur_result_t(UR_APICALL *ur_pfnKernelSuggestMaxCooperativeGroupCount_t)(
    ur_kernel_handle_t, ur_device_handle_t, uint32_t, const size_t *, size_t, uint32_t *);

typedef struct ur_kernel_dditable_t {
  ur_pfnKernelCreate_t pfnCreate;
  ur_pfnKernelGetInfo_t pfnGetInfo;
  ur_pfnKernelGetGroupInfo_t pfnGetGroupInfo;
  ur_pfnKernelGetSubGroupInfo_t pfnGetSubGroupInfo;
  ur_pfnKernelRetain_t pfnRetain;
  ur_pfnKernelRelease_t pfnRelease;
  ur_pfnKernelGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnKernelCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnKernelGetSuggestedLocalWorkSize_t pfnGetSuggestedLocalWorkSize;
  ur_pfnKernelSetArgValue_t pfnSetArgValue;
  ur_pfnKernelSetArgLocal_t pfnSetArgLocal;
  ur_pfnKernelSetArgPointer_t pfnSetArgPointer;
  ur_pfnKernelSetExecInfo_t pfnSetExecInfo;
  ur_pfnKernelSetArgSampler_t pfnSetArgSampler;
  ur_pfnKernelSetArgMemObj_t pfnSetArgMemObj;
  ur_pfnKernelSetSpecializationConstants_t pfnSetSpecializationConstants;
  ur_pfnKernelSuggestMaxCooperativeGroupCount_t pfnSuggestMaxCooperativeGroupCount;
} ur_kernel_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetKernelProcAddrTable(
    ur_api_version_t version, ur_kernel_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetKernelProcAddrTable_t)(
    ur_api_version_t, ur_kernel_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnQueueGetInfo_t)(
    ur_queue_handle_t, ur_queue_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnQueueCreate_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_queue_properties_t *, ur_queue_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnQueueRetain_t)(
    ur_queue_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnQueueRelease_t)(
    ur_queue_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnQueueGetNativeHandle_t)(
    ur_queue_handle_t, ur_queue_native_desc_t *, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnQueueCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, ur_device_handle_t, const
    ur_queue_native_properties_t *, ur_queue_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnQueueFinish_t)(
    ur_queue_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnQueueFlush_t)(
    ur_queue_handle_t);

typedef struct ur_queue_dditable_t {
  ur_pfnQueueGetInfo_t pfnGetInfo;
  ur_pfnQueueCreate_t pfnCreate;
  ur_pfnQueueRetain_t pfnRetain;
  ur_pfnQueueRelease_t pfnRelease;
  ur_pfnQueueGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnQueueCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnQueueFinish_t pfnFinish;
  ur_pfnQueueFlush_t pfnFlush;
} ur_queue_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetQueueProcAddrTable(
    ur_api_version_t version, ur_queue_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetQueueProcAddrTable_t)(
    ur_api_version_t, ur_queue_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnSamplerCreate_t)(
    ur_context_handle_t, const ur_sampler_desc_t *, ur_sampler_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnSamplerRetain_t)(
    ur_sampler_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnSamplerRelease_t)(
    ur_sampler_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnSamplerGetInfo_t)(
    ur_sampler_handle_t, ur_sampler_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnSamplerGetNativeHandle_t)(
    ur_sampler_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnSamplerCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, const ur_sampler_native_properties_t *,
    ur_sampler_handle_t *);

typedef struct ur_sampler_dditable_t {
  ur_pfnSamplerCreate_t pfnCreate;
  ur_pfnSamplerRetain_t pfnRetain;
  ur_pfnSamplerRelease_t pfnRelease;
  ur_pfnSamplerGetInfo_t pfnGetInfo;
  ur_pfnSamplerGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnSamplerCreateWithNativeHandle_t pfnCreateWithNativeHandle;
} ur_sampler_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetSamplerProcAddrTable(
    ur_api_version_t version, ur_sampler_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetSamplerProcAddrTable_t)(
    ur_api_version_t, ur_sampler_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnMemImageCreate_t)(
    ur_context_handle_t, ur_mem_flags_t, const ur_image_format_t *, const ur_image_desc_t *, void
    *, ur_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemBufferCreate_t)(
    ur_context_handle_t, ur_mem_flags_t, size_t, const ur_buffer_properties_t *, ur_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemRetain_t)(
    ur_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnMemRelease_t)(
    ur_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnMemBufferPartition_t)(
    ur_mem_handle_t, ur_mem_flags_t, ur_buffer_create_type_t, const ur_buffer_region_t *,
    ur_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemGetNativeHandle_t)(
    ur_mem_handle_t, ur_device_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemBufferCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, const ur_mem_native_properties_t *, ur_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemImageCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_context_handle_t, const ur_image_format_t *, const ur_image_desc_t *,
    const ur_mem_native_properties_t *, ur_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemGetInfo_t)(
    ur_mem_handle_t, ur_mem_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnMemImageGetInfo_t)(
    ur_mem_handle_t, ur_image_info_t, size_t, void *, size_t *);

typedef struct ur_mem_dditable_t {
  ur_pfnMemImageCreate_t pfnImageCreate;
  ur_pfnMemBufferCreate_t pfnBufferCreate;
  ur_pfnMemRetain_t pfnRetain;
  ur_pfnMemRelease_t pfnRelease;
  ur_pfnMemBufferPartition_t pfnBufferPartition;
  ur_pfnMemGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnMemBufferCreateWithNativeHandle_t pfnBufferCreateWithNativeHandle;
  ur_pfnMemImageCreateWithNativeHandle_t pfnImageCreateWithNativeHandle;
  ur_pfnMemGetInfo_t pfnGetInfo;
  ur_pfnMemImageGetInfo_t pfnImageGetInfo;
} ur_mem_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetMemProcAddrTable(
    ur_api_version_t version, ur_mem_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetMemProcAddrTable_t)(
    ur_api_version_t, ur_mem_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnPhysicalMemCreate_t)(
    ur_context_handle_t, ur_device_handle_t, size_t, const ur_physical_mem_properties_t *,
    ur_physical_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnPhysicalMemRetain_t)(
    ur_physical_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnPhysicalMemRelease_t)(
    ur_physical_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnPhysicalMemGetInfo_t)(
    ur_physical_mem_handle_t, ur_physical_mem_info_t, size_t, void *, size_t *);

typedef struct ur_physical_mem_dditable_t {
  ur_pfnPhysicalMemCreate_t pfnCreate;
  ur_pfnPhysicalMemRetain_t pfnRetain;
  ur_pfnPhysicalMemRelease_t pfnRelease;
  ur_pfnPhysicalMemGetInfo_t pfnGetInfo;
} ur_physical_mem_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetPhysicalMemProcAddrTable(
    ur_api_version_t version, ur_physical_mem_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetPhysicalMemProcAddrTable_t)(
    ur_api_version_t, ur_physical_mem_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnEnqueueKernelLaunch_t)(
    ur_queue_handle_t, ur_kernel_handle_t, uint32_t, const size_t *, const size_t *, const size_t
    *, uint32_t, const ur_kernel_launch_property_t *, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueEventsWait_t)(
    ur_queue_handle_t, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueEventsWaitWithBarrier_t)(
    ur_queue_handle_t, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferRead_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, size_t, size_t, void *, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferWrite_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, size_t, size_t, const void *, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferReadRect_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, size_t, size_t, size_t, size_t, void *, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferWriteRect_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, size_t, size_t, size_t, size_t, void *, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferCopy_t)(
    ur_queue_handle_t, ur_mem_handle_t, ur_mem_handle_t, size_t, size_t, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferCopyRect_t)(
    ur_queue_handle_t, ur_mem_handle_t, ur_mem_handle_t, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, size_t, size_t, size_t, size_t, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferFill_t)(
    ur_queue_handle_t, ur_mem_handle_t, const void *, size_t, size_t, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemImageRead_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, ur_rect_offset_t, ur_rect_region_t, size_t, size_t,
    void *, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemImageWrite_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, ur_rect_offset_t, ur_rect_region_t, size_t, size_t,
    void *, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemImageCopy_t)(
    ur_queue_handle_t, ur_mem_handle_t, ur_mem_handle_t, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemBufferMap_t)(
    ur_queue_handle_t, ur_mem_handle_t, bool, ur_map_flags_t, size_t, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *, void **);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueMemUnmap_t)(
    ur_queue_handle_t, ur_mem_handle_t, void *, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMFill_t)(
    ur_queue_handle_t, void *, size_t, const void *, size_t, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMMemcpy_t)(
    ur_queue_handle_t, bool, void *, const void *, size_t, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMPrefetch_t)(
    ur_queue_handle_t, const void *, size_t, ur_usm_migration_flags_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMAdvise_t)(
    ur_queue_handle_t, const void *, size_t, ur_usm_advice_flags_t, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMFill2D_t)(
    ur_queue_handle_t, void *, size_t, size_t, const void *, size_t, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMMemcpy2D_t)(
    ur_queue_handle_t, bool, void *, size_t, const void *, size_t, size_t, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueDeviceGlobalVariableWrite_t)(
    ur_queue_handle_t, ur_program_handle_t, const char *, bool, size_t, size_t, const void *,
    uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueDeviceGlobalVariableRead_t)(
    ur_queue_handle_t, ur_program_handle_t, const char *, bool, size_t, size_t, void *, uint32_t,
    const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueReadHostPipe_t)(
    ur_queue_handle_t, ur_program_handle_t, const char *, bool, void *, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueWriteHostPipe_t)(
    ur_queue_handle_t, ur_program_handle_t, const char *, bool, void *, size_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueEventsWaitWithBarrierExt_t)(
    ur_queue_handle_t, const ur_exp_enqueue_ext_properties_t *, uint32_t, const ur_event_handle_t
    *, ur_event_handle_t *);

typedef struct ur_enqueue_dditable_t {
  ur_pfnEnqueueKernelLaunch_t pfnKernelLaunch;
  ur_pfnEnqueueEventsWait_t pfnEventsWait;
  ur_pfnEnqueueEventsWaitWithBarrier_t pfnEventsWaitWithBarrier;
  ur_pfnEnqueueMemBufferRead_t pfnMemBufferRead;
  ur_pfnEnqueueMemBufferWrite_t pfnMemBufferWrite;
  ur_pfnEnqueueMemBufferReadRect_t pfnMemBufferReadRect;
  ur_pfnEnqueueMemBufferWriteRect_t pfnMemBufferWriteRect;
  ur_pfnEnqueueMemBufferCopy_t pfnMemBufferCopy;
  ur_pfnEnqueueMemBufferCopyRect_t pfnMemBufferCopyRect;
  ur_pfnEnqueueMemBufferFill_t pfnMemBufferFill;
  ur_pfnEnqueueMemImageRead_t pfnMemImageRead;
  ur_pfnEnqueueMemImageWrite_t pfnMemImageWrite;
  ur_pfnEnqueueMemImageCopy_t pfnMemImageCopy;
  ur_pfnEnqueueMemBufferMap_t pfnMemBufferMap;
  ur_pfnEnqueueMemUnmap_t pfnMemUnmap;
  ur_pfnEnqueueUSMFill_t pfnUSMFill;
  ur_pfnEnqueueUSMMemcpy_t pfnUSMMemcpy;
  ur_pfnEnqueueUSMPrefetch_t pfnUSMPrefetch;
  ur_pfnEnqueueUSMAdvise_t pfnUSMAdvise;
  ur_pfnEnqueueUSMFill2D_t pfnUSMFill2D;
  ur_pfnEnqueueUSMMemcpy2D_t pfnUSMMemcpy2D;
  ur_pfnEnqueueDeviceGlobalVariableWrite_t pfnDeviceGlobalVariableWrite;
  ur_pfnEnqueueDeviceGlobalVariableRead_t pfnDeviceGlobalVariableRead;
  ur_pfnEnqueueReadHostPipe_t pfnReadHostPipe;
  ur_pfnEnqueueWriteHostPipe_t pfnWriteHostPipe;
  ur_pfnEnqueueEventsWaitWithBarrierExt_t pfnEventsWaitWithBarrierExt;
} ur_enqueue_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetEnqueueProcAddrTable(
    ur_api_version_t version, ur_enqueue_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetEnqueueProcAddrTable_t)(
    ur_api_version_t, ur_enqueue_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMDeviceAllocExp_t)(
    ur_queue_handle_t, ur_usm_pool_handle_t, const size_t, const
    ur_exp_async_usm_alloc_properties_t *, uint32_t, const ur_event_handle_t *, void **,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMSharedAllocExp_t)(
    ur_queue_handle_t, ur_usm_pool_handle_t, const size_t, const
    ur_exp_async_usm_alloc_properties_t *, uint32_t, const ur_event_handle_t *, void **,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMHostAllocExp_t)(
    ur_queue_handle_t, ur_usm_pool_handle_t, const size_t, const
    ur_exp_async_usm_alloc_properties_t *, uint32_t, const ur_event_handle_t *, void **,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueUSMFreeExp_t)(
    ur_queue_handle_t, ur_usm_pool_handle_t, void *, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueCommandBufferExp_t)(
    ur_queue_handle_t, ur_exp_command_buffer_handle_t, uint32_t, const ur_event_handle_t *,
    ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueTimestampRecordingExp_t)(
    ur_queue_handle_t, bool, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnEnqueueNativeCommandExp_t)(
    ur_queue_handle_t, ur_exp_enqueue_native_command_function_t, void *, uint32_t, const
    ur_mem_handle_t *, const ur_exp_enqueue_native_command_properties_t *, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);

typedef struct ur_enqueue_exp_dditable_t {
  ur_pfnEnqueueUSMDeviceAllocExp_t pfnUSMDeviceAllocExp;
  ur_pfnEnqueueUSMSharedAllocExp_t pfnUSMSharedAllocExp;
  ur_pfnEnqueueUSMHostAllocExp_t pfnUSMHostAllocExp;
  ur_pfnEnqueueUSMFreeExp_t pfnUSMFreeExp;
  ur_pfnEnqueueCommandBufferExp_t pfnCommandBufferExp;
  ur_pfnEnqueueTimestampRecordingExp_t pfnTimestampRecordingExp;
  void (*reserved6)(void);
  ur_pfnEnqueueNativeCommandExp_t pfnNativeCommandExp;
} ur_enqueue_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetEnqueueExpProcAddrTable(
    ur_api_version_t version, ur_enqueue_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetEnqueueExpProcAddrTable_t)(
    ur_api_version_t, ur_enqueue_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnUSMHostAlloc_t)(
    ur_context_handle_t, const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t, void **);
typedef ur_result_t(UR_APICALL *ur_pfnUSMDeviceAlloc_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t,
    void **);
typedef ur_result_t(UR_APICALL *ur_pfnUSMSharedAlloc_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t,
    void **);
typedef ur_result_t(UR_APICALL *ur_pfnUSMFree_t)(
    ur_context_handle_t, void *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMGetMemAllocInfo_t)(
    ur_context_handle_t, const void *, ur_usm_alloc_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolCreate_t)(
    ur_context_handle_t, ur_usm_pool_desc_t *, ur_usm_pool_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolRetain_t)(
    ur_usm_pool_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolRelease_t)(
    ur_usm_pool_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolGetInfo_t)(
    ur_usm_pool_handle_t, ur_usm_pool_info_t, size_t, void *, size_t *);

typedef struct ur_usm_dditable_t {
  ur_pfnUSMHostAlloc_t pfnHostAlloc;
  ur_pfnUSMDeviceAlloc_t pfnDeviceAlloc;
  ur_pfnUSMSharedAlloc_t pfnSharedAlloc;
  ur_pfnUSMFree_t pfnFree;
  ur_pfnUSMGetMemAllocInfo_t pfnGetMemAllocInfo;
  ur_pfnUSMPoolCreate_t pfnPoolCreate;
  ur_pfnUSMPoolRetain_t pfnPoolRetain;
  ur_pfnUSMPoolRelease_t pfnPoolRelease;
  ur_pfnUSMPoolGetInfo_t pfnPoolGetInfo;
} ur_usm_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetUSMProcAddrTable(
    ur_api_version_t version, ur_usm_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetUSMProcAddrTable_t)(
    ur_api_version_t, ur_usm_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolCreateExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_desc_t *, ur_usm_pool_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolDestroyExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolGetDefaultDevicePoolExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolGetInfoExp_t)(
    ur_usm_pool_handle_t, ur_usm_pool_info_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolSetInfoExp_t)(
    ur_usm_pool_handle_t, ur_usm_pool_info_t, void *, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolSetDevicePoolExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolGetDevicePoolExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPoolTrimToExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_usm_pool_handle_t, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMPitchedAllocExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t,
    size_t, size_t, void **, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnUSMContextMemcpyExp_t)(
    ur_context_handle_t, void *, const void *, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMImportExp_t)(
    ur_context_handle_t, void *, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnUSMReleaseExp_t)(
    ur_context_handle_t, void *);

typedef struct ur_usm_exp_dditable_t {
  ur_pfnUSMPoolCreateExp_t pfnPoolCreateExp;
  ur_pfnUSMPoolDestroyExp_t pfnPoolDestroyExp;
  ur_pfnUSMPoolGetDefaultDevicePoolExp_t pfnPoolGetDefaultDevicePoolExp;
  ur_pfnUSMPoolGetInfoExp_t pfnPoolGetInfoExp;
  ur_pfnUSMPoolSetInfoExp_t pfnPoolSetInfoExp;
  ur_pfnUSMPoolSetDevicePoolExp_t pfnPoolSetDevicePoolExp;
  ur_pfnUSMPoolGetDevicePoolExp_t pfnPoolGetDevicePoolExp;
  ur_pfnUSMPoolTrimToExp_t pfnPoolTrimToExp;
  ur_pfnUSMPitchedAllocExp_t pfnPitchedAllocExp;
  ur_pfnUSMContextMemcpyExp_t pfnContextMemcpyExp;
  ur_pfnUSMImportExp_t pfnImportExp;
  ur_pfnUSMReleaseExp_t pfnReleaseExp;
} ur_usm_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetUSMExpProcAddrTable(
    ur_api_version_t version, ur_usm_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetUSMExpProcAddrTable_t)(
    ur_api_version_t, ur_usm_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesUnsampledImageHandleDestroyExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_native_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesSampledImageHandleDestroyExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_native_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImageAllocateExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_image_format_t *, const ur_image_desc_t *,
    ur_exp_image_mem_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImageFreeExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_mem_native_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesUnsampledImageCreateExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_mem_native_handle_t, const
    ur_image_format_t *, const ur_image_desc_t *, ur_exp_image_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesSampledImageCreateExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_mem_native_handle_t, const
    ur_image_format_t *, const ur_image_desc_t *, const ur_sampler_desc_t *,
    ur_exp_image_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImageCopyExp_t)(
    ur_queue_handle_t, const void *, void *, const ur_image_desc_t *, const ur_image_desc_t *,
    const ur_image_format_t *, const ur_image_format_t *, ur_exp_image_copy_region_t *,
    ur_exp_image_copy_flags_t, uint32_t, const ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImageGetInfoExp_t)(
    ur_context_handle_t, ur_exp_image_mem_native_handle_t, ur_image_info_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesGetImageMemoryHandleTypeSupportExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_image_desc_t *, const ur_image_format_t *,
    ur_exp_image_mem_type_t, ur_bool_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesGetImageUnsampledHandleSupportExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_image_desc_t *, const ur_image_format_t *,
    ur_exp_image_mem_type_t, ur_bool_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesGetImageSampledHandleSupportExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_image_desc_t *, const ur_image_format_t *,
    ur_exp_image_mem_type_t, ur_bool_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesMipmapGetLevelExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_mem_native_handle_t, uint32_t,
    ur_exp_image_mem_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesMipmapFreeExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_image_mem_native_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImportExternalMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, size_t, ur_exp_external_mem_type_t,
    ur_exp_external_mem_desc_t *, ur_exp_external_mem_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesMapExternalArrayExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_image_format_t *, const ur_image_desc_t *,
    ur_exp_external_mem_handle_t, ur_exp_image_mem_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesMapExternalLinearMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, uint64_t, uint64_t, ur_exp_external_mem_handle_t,
    void **);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesReleaseExternalMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_external_mem_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesFreeMappedLinearMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, void *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesSupportsImportingHandleTypeExp_t)(
    ur_device_handle_t, ur_exp_external_mem_type_t, ur_bool_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesImportExternalSemaphoreExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_external_semaphore_type_t,
    ur_exp_external_semaphore_desc_t *, ur_exp_external_semaphore_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesReleaseExternalSemaphoreExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_external_semaphore_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesWaitExternalSemaphoreExp_t)(
    ur_queue_handle_t, ur_exp_external_semaphore_handle_t, bool, uint64_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnBindlessImagesSignalExternalSemaphoreExp_t)(
    ur_queue_handle_t, ur_exp_external_semaphore_handle_t, bool, uint64_t, uint32_t, const
    ur_event_handle_t *, ur_event_handle_t *);

typedef struct ur_bindless_images_exp_dditable_t {
  ur_pfnBindlessImagesUnsampledImageHandleDestroyExp_t pfnUnsampledImageHandleDestroyExp;
  ur_pfnBindlessImagesSampledImageHandleDestroyExp_t pfnSampledImageHandleDestroyExp;
  ur_pfnBindlessImagesImageAllocateExp_t pfnImageAllocateExp;
  ur_pfnBindlessImagesImageFreeExp_t pfnImageFreeExp;
  ur_pfnBindlessImagesUnsampledImageCreateExp_t pfnUnsampledImageCreateExp;
  ur_pfnBindlessImagesSampledImageCreateExp_t pfnSampledImageCreateExp;
  ur_pfnBindlessImagesImageCopyExp_t pfnImageCopyExp;
  ur_pfnBindlessImagesImageGetInfoExp_t pfnImageGetInfoExp;
  ur_pfnBindlessImagesGetImageMemoryHandleTypeSupportExp_t pfnGetImageMemoryHandleTypeSupportExp;
  ur_pfnBindlessImagesGetImageUnsampledHandleSupportExp_t pfnGetImageUnsampledHandleSupportExp;
  ur_pfnBindlessImagesGetImageSampledHandleSupportExp_t pfnGetImageSampledHandleSupportExp;
  ur_pfnBindlessImagesMipmapGetLevelExp_t pfnMipmapGetLevelExp;
  ur_pfnBindlessImagesMipmapFreeExp_t pfnMipmapFreeExp;
  ur_pfnBindlessImagesImportExternalMemoryExp_t pfnImportExternalMemoryExp;
  ur_pfnBindlessImagesMapExternalArrayExp_t pfnMapExternalArrayExp;
  ur_pfnBindlessImagesMapExternalLinearMemoryExp_t pfnMapExternalLinearMemoryExp;
  ur_pfnBindlessImagesReleaseExternalMemoryExp_t pfnReleaseExternalMemoryExp;
  ur_pfnBindlessImagesFreeMappedLinearMemoryExp_t pfnFreeMappedLinearMemoryExp;
  ur_pfnBindlessImagesSupportsImportingHandleTypeExp_t pfnSupportsImportingHandleTypeExp;
  ur_pfnBindlessImagesImportExternalSemaphoreExp_t pfnImportExternalSemaphoreExp;
  ur_pfnBindlessImagesReleaseExternalSemaphoreExp_t pfnReleaseExternalSemaphoreExp;
  ur_pfnBindlessImagesWaitExternalSemaphoreExp_t pfnWaitExternalSemaphoreExp;
  ur_pfnBindlessImagesSignalExternalSemaphoreExp_t pfnSignalExternalSemaphoreExp;
} ur_bindless_images_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetBindlessImagesExpProcAddrTable(
    ur_api_version_t version, ur_bindless_images_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetBindlessImagesExpProcAddrTable_t)(
    ur_api_version_t, ur_bindless_images_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferCreateExp_t)(
    ur_context_handle_t, ur_device_handle_t, const ur_exp_command_buffer_desc_t *,
    ur_exp_command_buffer_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferRetainExp_t)(
    ur_exp_command_buffer_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferReleaseExp_t)(
    ur_exp_command_buffer_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferFinalizeExp_t)(
    ur_exp_command_buffer_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendKernelLaunchExp_t)(
    ur_exp_command_buffer_handle_t, ur_kernel_handle_t, uint32_t, const size_t *, const size_t *,
    const size_t *, uint32_t, ur_kernel_handle_t *, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendUSMMemcpyExp_t)(
    ur_exp_command_buffer_handle_t, void *, const void *, size_t, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendUSMFillExp_t)(
    ur_exp_command_buffer_handle_t, void *, const void *, size_t, size_t, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferCopyExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, ur_mem_handle_t, size_t, size_t, size_t,
    uint32_t, const ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferWriteExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, size_t, size_t, const void *, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferReadExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, size_t, size_t, void *, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferCopyRectExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, ur_mem_handle_t, ur_rect_offset_t,
    ur_rect_offset_t, ur_rect_region_t, size_t, size_t, size_t, size_t, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferWriteRectExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, size_t, size_t, size_t, size_t, void *, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferReadRectExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, ur_rect_offset_t, ur_rect_offset_t,
    ur_rect_region_t, size_t, size_t, size_t, size_t, void *, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendMemBufferFillExp_t)(
    ur_exp_command_buffer_handle_t, ur_mem_handle_t, const void *, size_t, size_t, size_t,
    uint32_t, const ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendUSMPrefetchExp_t)(
    ur_exp_command_buffer_handle_t, const void *, size_t, ur_usm_migration_flags_t, uint32_t,
    const ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendUSMAdviseExp_t)(
    ur_exp_command_buffer_handle_t, const void *, size_t, ur_usm_advice_flags_t, uint32_t, const
    ur_exp_command_buffer_sync_point_t *, uint32_t, const ur_event_handle_t *,
    ur_exp_command_buffer_sync_point_t *, ur_event_handle_t *,
    ur_exp_command_buffer_command_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferAppendNativeCommandExp_t)(
    ur_exp_command_buffer_handle_t, ur_exp_command_buffer_native_command_function_t, void *,
    ur_exp_command_buffer_handle_t, uint32_t, const ur_exp_command_buffer_sync_point_t *,
    ur_exp_command_buffer_sync_point_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferUpdateKernelLaunchExp_t)(
    ur_exp_command_buffer_handle_t, uint32_t, const
    ur_exp_command_buffer_update_kernel_launch_desc_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferUpdateSignalEventExp_t)(
    ur_exp_command_buffer_command_handle_t, ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferUpdateWaitEventsExp_t)(
    ur_exp_command_buffer_command_handle_t, uint32_t, const ur_event_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferGetInfoExp_t)(
    ur_exp_command_buffer_handle_t, ur_exp_command_buffer_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnCommandBufferGetNativeHandleExp_t)(
    ur_exp_command_buffer_handle_t, ur_native_handle_t *);

typedef struct ur_command_buffer_exp_dditable_t {
  ur_pfnCommandBufferCreateExp_t pfnCreateExp;
  ur_pfnCommandBufferRetainExp_t pfnRetainExp;
  ur_pfnCommandBufferReleaseExp_t pfnReleaseExp;
  ur_pfnCommandBufferFinalizeExp_t pfnFinalizeExp;
  ur_pfnCommandBufferAppendKernelLaunchExp_t pfnAppendKernelLaunchExp;
  ur_pfnCommandBufferAppendUSMMemcpyExp_t pfnAppendUSMMemcpyExp;
  ur_pfnCommandBufferAppendUSMFillExp_t pfnAppendUSMFillExp;
  ur_pfnCommandBufferAppendMemBufferCopyExp_t pfnAppendMemBufferCopyExp;
  ur_pfnCommandBufferAppendMemBufferWriteExp_t pfnAppendMemBufferWriteExp;
  ur_pfnCommandBufferAppendMemBufferReadExp_t pfnAppendMemBufferReadExp;
  ur_pfnCommandBufferAppendMemBufferCopyRectExp_t pfnAppendMemBufferCopyRectExp;
  ur_pfnCommandBufferAppendMemBufferWriteRectExp_t pfnAppendMemBufferWriteRectExp;
  ur_pfnCommandBufferAppendMemBufferReadRectExp_t pfnAppendMemBufferReadRectExp;
  ur_pfnCommandBufferAppendMemBufferFillExp_t pfnAppendMemBufferFillExp;
  ur_pfnCommandBufferAppendUSMPrefetchExp_t pfnAppendUSMPrefetchExp;
  ur_pfnCommandBufferAppendUSMAdviseExp_t pfnAppendUSMAdviseExp;
  ur_pfnCommandBufferAppendNativeCommandExp_t pfnAppendNativeCommandExp;
  ur_pfnCommandBufferUpdateKernelLaunchExp_t pfnUpdateKernelLaunchExp;
  ur_pfnCommandBufferUpdateSignalEventExp_t pfnUpdateSignalEventExp;
  ur_pfnCommandBufferUpdateWaitEventsExp_t pfnUpdateWaitEventsExp;
  ur_pfnCommandBufferGetInfoExp_t pfnGetInfoExp;
  ur_pfnCommandBufferGetNativeHandleExp_t pfnGetNativeHandleExp;
} ur_command_buffer_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetCommandBufferExpProcAddrTable(
    ur_api_version_t version, ur_command_buffer_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetCommandBufferExpProcAddrTable_t)(
    ur_api_version_t, ur_command_buffer_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnMemoryExportAllocExportableMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, size_t, size_t, ur_exp_external_mem_type_t, void **);
typedef ur_result_t(UR_APICALL *ur_pfnMemoryExportFreeExportableMemoryExp_t)(
    ur_context_handle_t, ur_device_handle_t, void *);
typedef ur_result_t(UR_APICALL *ur_pfnMemoryExportExportMemoryHandleExp_t)(
    ur_context_handle_t, ur_device_handle_t, ur_exp_external_mem_type_t, void *, void *);

typedef struct ur_memory_export_exp_dditable_t {
  ur_pfnMemoryExportAllocExportableMemoryExp_t pfnAllocExportableMemoryExp;
  ur_pfnMemoryExportFreeExportableMemoryExp_t pfnFreeExportableMemoryExp;
  ur_pfnMemoryExportExportMemoryHandleExp_t pfnExportMemoryHandleExp;
} ur_memory_export_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetMemoryExportExpProcAddrTable(
    ur_api_version_t version, ur_memory_export_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetMemoryExportExpProcAddrTable_t)(
    ur_api_version_t, ur_memory_export_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnUsmP2PEnablePeerAccessExp_t)(
    ur_device_handle_t, ur_device_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUsmP2PDisablePeerAccessExp_t)(
    ur_device_handle_t, ur_device_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnUsmP2PPeerAccessGetInfoExp_t)(
    ur_device_handle_t, ur_device_handle_t, ur_exp_peer_info_t, size_t, void *, size_t *);

typedef struct ur_usm_p2p_exp_dditable_t {
  ur_pfnUsmP2PEnablePeerAccessExp_t pfnEnablePeerAccessExp;
  ur_pfnUsmP2PDisablePeerAccessExp_t pfnDisablePeerAccessExp;
  ur_pfnUsmP2PPeerAccessGetInfoExp_t pfnPeerAccessGetInfoExp;
} ur_usm_p2p_exp_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetUsmP2PExpProcAddrTable(
    ur_api_version_t version, ur_usm_p2p_exp_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetUsmP2PExpProcAddrTable_t)(
    ur_api_version_t, ur_usm_p2p_exp_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemGranularityGetInfo_t)(
    ur_context_handle_t, ur_device_handle_t, size_t, ur_virtual_mem_granularity_info_t, size_t,
    void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemReserve_t)(
    ur_context_handle_t, const void *, size_t, void **);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemFree_t)(
    ur_context_handle_t, const void *, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemMap_t)(
    ur_context_handle_t, const void *, size_t, ur_physical_mem_handle_t, size_t,
    ur_virtual_mem_access_flags_t);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemUnmap_t)(
    ur_context_handle_t, const void *, size_t);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemSetAccess_t)(
    ur_context_handle_t, const void *, size_t, ur_virtual_mem_access_flags_t);
typedef ur_result_t(UR_APICALL *ur_pfnVirtualMemGetInfo_t)(
    ur_context_handle_t, const void *, size_t, ur_virtual_mem_info_t, size_t, void *, size_t *);

typedef struct ur_virtual_mem_dditable_t {
  ur_pfnVirtualMemGranularityGetInfo_t pfnGranularityGetInfo;
  ur_pfnVirtualMemReserve_t pfnReserve;
  ur_pfnVirtualMemFree_t pfnFree;
  ur_pfnVirtualMemMap_t pfnMap;
  ur_pfnVirtualMemUnmap_t pfnUnmap;
  ur_pfnVirtualMemSetAccess_t pfnSetAccess;
  ur_pfnVirtualMemGetInfo_t pfnGetInfo;
} ur_virtual_mem_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetVirtualMemProcAddrTable(
    ur_api_version_t version, ur_virtual_mem_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetVirtualMemProcAddrTable_t)(
    ur_api_version_t, ur_virtual_mem_dditable_t *);

typedef ur_result_t(UR_APICALL *ur_pfnDeviceGet_t)(
    ur_platform_handle_t, ur_device_type_t, uint32_t, ur_device_handle_t *, uint32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceGetInfo_t)(
    ur_device_handle_t, ur_device_info_t, size_t, void *, size_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceRetain_t)(
    ur_device_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceRelease_t)(
    ur_device_handle_t);
typedef ur_result_t(UR_APICALL *ur_pfnDevicePartition_t)(
    ur_device_handle_t, const ur_device_partition_properties_t *, uint32_t, ur_device_handle_t *,
    uint32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceSelectBinary_t)(
    ur_device_handle_t, const ur_device_binary_t *, uint32_t, uint32_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceGetNativeHandle_t)(
    ur_device_handle_t, ur_native_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceCreateWithNativeHandle_t)(
    ur_native_handle_t, ur_adapter_handle_t, const ur_device_native_properties_t *,
    ur_device_handle_t *);
typedef ur_result_t(UR_APICALL *ur_pfnDeviceGetGlobalTimestamps_t)(
    ur_device_handle_t, uint64_t *, uint64_t *);

typedef struct ur_device_dditable_t {
  ur_pfnDeviceGet_t pfnGet;
  ur_pfnDeviceGetInfo_t pfnGetInfo;
  ur_pfnDeviceRetain_t pfnRetain;
  ur_pfnDeviceRelease_t pfnRelease;
  ur_pfnDevicePartition_t pfnPartition;
  ur_pfnDeviceSelectBinary_t pfnSelectBinary;
  ur_pfnDeviceGetNativeHandle_t pfnGetNativeHandle;
  ur_pfnDeviceCreateWithNativeHandle_t pfnCreateWithNativeHandle;
  ur_pfnDeviceGetGlobalTimestamps_t pfnGetGlobalTimestamps;
} ur_device_dditable_t;

UR_DLLEXPORT ur_result_t UR_APICALL urGetDeviceProcAddrTable(
    ur_api_version_t version, ur_device_dditable_t *pDdiTable);
typedef ur_result_t(UR_APICALL *ur_pfnGetDeviceProcAddrTable_t)(
    ur_api_version_t, ur_device_dditable_t *);

/// The first word of every handle points to its adapter's copy of this.
typedef struct ur_dditable_t {
  ur_adapter_dditable_t Adapter;
  ur_platform_dditable_t Platform;
  ur_context_dditable_t Context;
  ur_event_dditable_t Event;
  ur_program_dditable_t Program;
  ur_program_exp_dditable_t ProgramExp;
  ur_kernel_dditable_t Kernel;
  ur_queue_dditable_t Queue;
  ur_sampler_dditable_t Sampler;
  ur_mem_dditable_t Mem;
  ur_physical_mem_dditable_t PhysicalMem;
  ur_enqueue_dditable_t Enqueue;
  ur_enqueue_exp_dditable_t EnqueueExp;
  ur_usm_dditable_t USM;
  ur_usm_exp_dditable_t USMExp;
  ur_bindless_images_exp_dditable_t BindlessImagesExp;
  ur_command_buffer_exp_dditable_t CommandBufferExp;
  ur_memory_export_exp_dditable_t MemoryExportExp;
  ur_usm_p2p_exp_dditable_t UsmP2PExp;
  ur_virtual_mem_dditable_t VirtualMem;
  ur_device_dditable_t Device;
} ur_dditable_t;

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // UR_DDI_H_INCLUDED
