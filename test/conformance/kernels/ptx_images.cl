// OpenCL C's image functions, as calls into the library that DPC++ links into SYCL kernels. So the
// tests hold an adapter to the compiler's own reading of an image and a sampler.
#pragma once

typedef int int2 __attribute__((ext_vector_type(2)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef float float4 __attribute__((ext_vector_type(4)));

#define read_only
#define write_only
#define image2d_t ulong
#define sampler_t uint

uint4 read_imageui(ulong image, int2 at) __asm(
    "_Z17__spirv_ImageReadIDv4_j14ocl_image2d_roDv2_iET_T0_T1_");
void write_imageui(ulong image, int2 at, uint4 pixel) __asm(
    "_Z18__spirv_ImageWriteI14ocl_image2d_woDv2_iDv4_jEvT_T0_T1_");
float4 sample_level(ulong image, uint sampler, float2 at, int operands, float level) __asm(
    "_Z30__spirv_ImageSampleExplicitLodI32__spirv_SampledImage__image2d_roDv4_fDv2_fET0_T_T1_if");
#define read_imagef(image, sampler, at) sample_level(image, sampler, at, 2, 0)
