// Images and samplers, which are OpenCL's.
#pragma once

#include "lists.hpp"
#include "opencl.hpp"

namespace ze_driver {

struct Image : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_IMAGES;
  ClOwned<cl_mem> native;
  Device* device = nullptr;
  ze_image_region_t whole{};
  size_t pixelSize = 0;
  bool kernelsMayWrite = false;
};

struct Sampler : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_SAMPLERS;
  ClOwned<cl_sampler> native;
};

void useImage(const List& list, Operation& operation, const Ref<Image>& image);

}  // namespace ze_driver
