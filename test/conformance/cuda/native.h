// CUDA's driver, as an application that mixes it with UR would call it.
#pragma once

#include "../../drivers/cuda/by_name.hpp"
#include "support/pool.h"

#define MUST_CU(name, ...) ::conformance::mustCu(DRIVER(name)(__VA_ARGS__), #name)

namespace conformance {

inline void mustCu(CUresult result, const std::string& call) {
  if (result != CUDA_SUCCESS) fail(call + " returned " + std::to_string(result));
}

inline void requireCuda(const Target& target) {
  if (target.backend != UR_BACKEND_CUDA) skip("it is about CUDA");
}

class CudaTest : public RawUsmTest {
 protected:
  void SetUp() override {
    requireCuda(*GetParam());
    RawUsmTest::SetUp();
  }

  ur_result_t tryLoad(std::string_view image, Program& program,
                      const std::vector<ur_program_metadata_t>& metadata = {}) {
    size_t size = image.size();
    const auto* bytes = reinterpret_cast<const uint8_t*>(image.data());
    const ur_program_properties_t properties{UR_STRUCTURE_TYPE_PROGRAM_PROPERTIES, nullptr,
                                             static_cast<uint32_t>(metadata.size()),
                                             metadata.data()};
    return urProgramCreateWithBinary(context, 1, &device, &size, &bytes, &properties,
                                     program.out());
  }

  ur_result_t tryLaunch(ur_kernel_handle_t kernel, std::vector<size_t> global,
                        std::vector<size_t> group = {},
                        const std::vector<ur_kernel_launch_property_t>& properties = {}) {
    return urEnqueueKernelLaunch(queue, kernel, global.size(), nullptr, global.data(),
                                 group.empty() ? nullptr : group.data(), properties.size(),
                                 properties.empty() ? nullptr : properties.data(), 0, nullptr,
                                 nullptr);
  }
};

}  // namespace conformance
