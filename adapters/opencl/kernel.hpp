#pragma once

#include "core/program/kernel.hpp"
#include "core/queue/commands.hpp"
#include "opencl/extensions.hpp"
#include "opencl/program.hpp"
#include "opencl/svm_lists.hpp"

namespace urchin {

class Kernel final : public KernelBase, public cl::Wraps<cl_kernel> {
 public:
  Kernel(Program& program, Facts facts, cl::Owned<cl_kernel> native);

  static Status create(Program& program, const char* name, Ref<Kernel>& kernel);
  static Status adopt(ur_native_handle_t handle, Context& context, Program* program,
                      const ur_kernel_native_properties_t* properties, Ref<Kernel>& kernel);
  Status exportNative(ur_native_handle_t& handle);

  /// Another kernel of the same function, with the same access to memory.
  Result<Ref<Kernel>> duplicate();

  /// These three are called under the kernel's lock, before a launch.
  Status checkLocalMemory() const {
    if (hasTooMuchLocal_) [[unlikely]]
      return refuseLocal();
    return {};
  }
  /// Whether it may access SVM indirectly, and so needs a list of all the allocations.
  bool needsSvmList() const { return needsSvmList_; }
  Status setSvmList(const cl::SvmLists::Use& list);

  /// Gives the driver an argument. The caller holds the kernel's lock.
  Status bind(const Argument& argument);
  /// For an argument that is a pointer already. False if `bind` must do it.
  bool rebindPointer(uint32_t index, const void* pointer) {
    return pointer && setPointer_(native(), index, pointer) == CL_SUCCESS;
  }
  /// Empty if the driver does not say.
  std::string argumentType(uint32_t index) const;

  Status setExecInfo(ur_kernel_exec_info_t name, size_t size,
                     const ur_kernel_exec_info_properties_t* properties, const void* value);
  Result<Size3> suggestGroup(Queue& queue, const NdRange& range) const;

  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;

 private:
  Status allowIndirectAccess(bool allow);
  Status clearSvmList();
  Status bindLocal(uint32_t index, size_t size);
  [[gnu::cold]] static Status refuseLocal();

  const cl::Extensions& extensions_;
  bool usesSvm_;
  clSetKernelArgMemPointerINTEL_fn setPointer_;
  bool imported_ = false;
  bool indirect_ = false;
  bool needsSvmList_ = false;
  bool hasTooMuchLocal_ = false;
  /// The number of the list of SVM that the driver has for it, or zero if we have given it none.
  uint64_t svmList_ = 0;
};

}  // namespace urchin
