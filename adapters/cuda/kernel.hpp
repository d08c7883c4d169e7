// The UR kernel, and the preparation of its launches.
#pragma once

#include "core/queue/commands.hpp"
#include "cuda/metadata.hpp"
#include "cuda/module.hpp"

namespace urchin {

namespace cu {
/// A launch's parameters as the driver takes them. They point into the kernel, and are valid only
/// while the kernel's lock is held.
struct LaunchConfig {
  const EntryPoint* entry = nullptr;
  std::array<unsigned, 3> grid{};
  std::array<unsigned, 3> block{};
  unsigned localBytes = 0;
  void** parameters = nullptr;
  /// Whether any argument is a buffer or an image.
  bool usesMemObjects = false;
};
}  // namespace cu

class Kernel final : public KernelBase {
 public:
  Kernel(Program& program, Facts facts, const cu::Function& first);

  static Status create(Program& program, const char* name, Ref<Kernel>& kernel);
  static Status adopt(ur_native_handle_t, Context&, Program*, const ur_kernel_native_properties_t*,
                      Ref<Kernel>&) {
    return cu::unsupported("native kernels");
  }
  static Status nativeHandle(ur_native_handle_t&) { return cu::unsupported("native kernels"); }
  /// Makes a new kernel for the same function, with no arguments set.
  Result<Ref<Kernel>> duplicate();

  /// The kernel's name, valid for the life of the process.
  const char* internedName() const { return firstFunction_.name; }

  /// Only validates the argument, since the driver gets all arguments at each launch.
  Status bind(const Argument& argument) const;
  static bool rebindPointer(uint32_t, const void*) { return true; }
  std::string argumentType(uint32_t index) const;

  Status applyExecInfo(ur_kernel_exec_info_t name, const void* value);
  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;

  // In launch.cpp. `prepareLaunch`, `launch` and `forEachMemObject` need the kernel's lock.
  /// Chooses the entry point and the work-group, checks the limits, and gathers the arguments.
  Status prepareLaunch(Device& device, const Launch& launch, cu::LaunchConfig& config);
  Status launch(Device& device, const cu::LaunchConfig& config, const Launch& launch,
                CUstream stream) const;
  /// DPC++ 2025.3 miscompiles a reqd_work_group_size of three dimensions. If that is why a launch
  /// failed, this returns a failure that says so. Otherwise it returns `failure`.
  Status explainLaunchFailure(Status failure) const;
  /// Calls `visit(mem, writes)` for each buffer and image among the arguments.
  template <class Visit>
  Status forEachMemObject(Visit visit) const {
    for (const KeptArgument& kept : lockedArguments()) {
      const Argument& argument = kept.argument;
      if (argument.kind == Argument::Kind::Mem && argument.data)
        UR_TRY(visit(*objectOf<Mem>(argument.data), !argument.readOnly));
    }
    return {};
  }
  Result<Size3> suggestGroup(Queue& queue, const NdRange& range) const;
  Status countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                size_t localBytes, uint32_t& count) const;

 private:
  /// The work-group that was chosen for a range. It is cached because a choice takes many
  /// divisions.
  struct CachedGroup {
    const cu::EntryPoint* entry = nullptr;
    Size3 global{};
    Size3 group{};
  };

  Result<const cu::Function*> functionOn(const Device& device) const;
  bool requires3dGroup() const;
  size_t maxGroupSize(const cu::EntryPoint& entry) const;
  Size3 chooseGroupFor(const Device& device, const cu::Function& function,
                       const cu::EntryPoint& entry, const Size3& global) const;
  Status checkLaunchLimits(const Device& device, const cu::EntryPoint& entry, const Size3& global,
                           const Size3& group) const;
  Status gatherArguments(Device& device, size_t& localBytes, cu::LaunchConfig& config);

  /// The function on the first device for which the program is built.
  const cu::Function& firstFunction_;
  cu::Metadata::KernelTraits traits_;
  /// The function on each of the program's devices, looked up on first use.
  mutable std::vector<std::atomic<const cu::Function*>> functions_;
  /// The newest is first. There are several because a program such as a multigrid solver launches
  /// one kernel over several ranges in turn.
  std::array<CachedGroup, 8> cachedGroups_;
  /// Storage that each launch reuses. `parameters_` has the address of each parameter. `values_`
  /// holds the parameters that the adapter computes, such as a buffer's address.
  std::vector<void*> parameters_;
  std::vector<uint64_t> values_;
  std::array<uint32_t, 3> offset_{};
};

}  // namespace urchin
