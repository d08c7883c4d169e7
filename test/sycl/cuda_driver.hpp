// NVIDIA's driver, as a SYCL program calls it.
#pragma once

#include "../drivers/cuda/by_name.hpp"
#include "support.hpp"

constexpr auto cuda = sycl::backend::ext_oneapi_cuda;

#define CALL_DRIVER(name, ...) CHECK_EQ(DRIVER(name)(__VA_ARGS__), CUDA_SUCCESS)
