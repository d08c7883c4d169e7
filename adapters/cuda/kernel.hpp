#pragma once

#include "core/queue/commands.hpp"
#include "cuda/metadata.hpp"
#include "cuda/module.hpp"

namespace urchin {

namespace cu {
/// A launch in the driver's terms. It points into its kernel, and holds while that stays locked.
struct LaunchConfig {
  const EntryPoint* entry = nullptr;
  std::array<unsigned, 3> grid{};
  std::array<unsigned, 3> block{};
  unsigned localBytes = 0;
  void** parameters = nullptr;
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
  static Status exportNative(ur_native_handle_t&) { return cu::unsupported("native kernels"); }
  /// Another kernel of the same function.
  Result<Ref<Kernel>> duplicate();

  const char* internedName() const { return firstFunction_.name; }

  /// Only checks an argument, since the driver gets them all at each launch.
  Status bind(const Argument& argument) const;
  static bool rebindPointer(uint32_t, const void*) { return true; }
  std::string argumentType(uint32_t index) const;

  Status setExecInfo(ur_kernel_exec_info_t name, size_t size,
                     const ur_kernel_exec_info_properties_t* properties, const void* value);
  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;

  // In launch.cpp. For the first three, the caller holds the kernel's lock.
  Status prepareLaunch(Device& device, const Launch& launch, cu::LaunchConfig& config);
  Status launch(Device& device, const cu::LaunchConfig& config, const Launch& launch,
                CUstream stream) const;
  /// Names the compiler's fault where that is why the driver refuses a launch.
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
  /// A choice of a group, which costs many divisions.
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

  const cu::Function& firstFunction_;
  cu::Metadata::KernelTraits traits_;
  /// By the program's devices, each found when it is first needed.
  mutable std::vector<std::atomic<const cu::Function*>> functions_;
  /// The latest first. A solver, for one, launches a kernel over each of its grids in turn.
  std::array<CachedGroup, 8> cachedGroups_;
  /// For a launch: where each parameter is, and those that are not the application's bytes.
  std::vector<void*> parameters_;
  std::vector<uint64_t> values_;
  std::array<uint32_t, 3> offset_{};
};

}  // namespace urchin
