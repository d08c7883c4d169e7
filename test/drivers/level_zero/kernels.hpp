// Kernels and their arguments.
#pragma once

#include <array>

#include "modules.hpp"

namespace ze_driver {

using Triple = std::array<size_t, 3>;

/// No two groups are sure to run at the same time.
constexpr uint32_t kMaxCooperativeGroups = 1;

struct Argument {
  Parameter kind;
  size_t size = 0;    ///< 0 until it is set.
  std::string bytes;  ///< As OpenCL wants them.
  /// As with hardware, it is found when the argument is set, and not again at a launch.
  Ref<Object> object;
};

struct Kernel : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_KERNELS;
  std::string name;
  std::vector<Argument> arguments;
  Triple groupSize{1, 1, 1}, requiredSize{}, offset{};
  size_t staticLocalMemory = 0;
  ze_kernel_indirect_access_flags_t indirectAccess = 0;
  std::mutex nativeMutex;  ///< Held from setting OpenCL's arguments until the enqueue.
  ClOwned<cl_kernel> native;

  template <class T>
  T groupInfo(cl_kernel_work_group_info query) const {
    T value{};
    clGetKernelWorkGroupInfo(native.get(), openCl().device, query, sizeof value, &value, nullptr);
    return value;
  }

  uint32_t subGroupInfo(cl_kernel_sub_group_info query, size_t inputSize = 0,
                        const void* input = nullptr) const {
    size_t value = 0;
    clGetKernelSubGroupInfo(native.get(), openCl().device, query, inputSize, input, sizeof value,
                            &value, nullptr);
    return value;
  }
};

inline void* pointerIn(const void* bytes) {
  void* pointer = nullptr;
  if (bytes) std::memcpy(&pointer, bytes, sizeof pointer);
  return pointer;
}

/// `arguments` are the kernel's own, or those of a recorded launch of it.
void setArgument(const Ref<Kernel>& kernel, std::vector<Argument>& arguments, uint32_t index,
                 size_t size, const void* value);

}  // namespace ze_driver
