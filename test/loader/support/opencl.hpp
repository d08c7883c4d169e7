#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "opencl/fake_opencl.hpp"
#include "support/sandbox.hpp"

/// Our OpenCL adapter, on the fake driver unless the test names another.
class OpenCl : public Sandbox {
 protected:
  static constexpr size_t kBufferSize = 4000;
  static constexpr cl_int kUnknownCode = -9876;
  /// How the record of `failOnce` begins.
  static constexpr const char* kFailure =
      "<OPENCL>[ERROR]: urPlatformGetInfo failed with UR_RESULT_ERROR_INVALID_SIZE: ";

  void SetUp() override;
  void TearDown() override;

  /// Initialises the loader and makes the objects below.
  void start();

  /// Makes a driver function fail from now on, or work again with CL_SUCCESS.
  static void breakDriver(const char* function, cl_int code);

  /// Makes one call that logs one error.
  void failOnce() const;

  /// Makes one call that logs one warning.
  void warnOnce() const;

  ur_adapter_handle_t adapter = nullptr;
  ur_platform_handle_t platform = nullptr;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
  ur_mem_handle_t buffer = nullptr;
};
