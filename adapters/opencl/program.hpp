#pragma once

#include "core/object/registry.hpp"
#include "core/program/program.hpp"
#include "core/spirv/features.hpp"
#include "opencl/context.hpp"

namespace urchin {

class Program final : public ProgramBase, public cl::Wraps<cl_program> {
 public:
  Program(Context& context, Handles<Device> devices, std::string il, cl::Owned<cl_program> native);

  static Status fromIL(Context& context, const void* il, size_t size,
                       const ur_program_properties_t* properties, Ref<Program>& program);
  static Status fromBinaries(Context& context, Handles<Device> devices, std::span<size_t> sizes,
                             std::span<const uint8_t*> binaries,
                             const ur_program_properties_t* properties, Ref<Program>& program);
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_program_native_properties_t* properties, Ref<Program>& program);
  Status exportNative(ur_native_handle_t& handle) const {
    context().expose();
    return Wraps::exportNative(handle);
  }

  Status specialize(std::span<const ur_specialization_constant_info_t> constants);
  Status build(Handles<Device> devices, const char* options);
  Status compile(Handles<Device> devices, const char* options);
  /// Sets `linked` after a failure too, if the driver gives a program that holds the log.
  static Status link(Context& context, Handles<Device> devices, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked);

  /// False for a GPU of the context that the build left out. Intel's driver crashes when it is
  /// asked about a kernel on such a one.
  bool mayBeBuiltFor(const Device& device) const;

  /// OpenCL C 2.0 and later does, and the driver is the judge of a program that it was given
  /// direct.
  bool allowsUnevenGroups() const { return allowsUnevenGroups_; }

  /// Refuses a kernel that needs a feature which each of the program's devices says it lacks.
  Status checkFeatures(std::string_view kernel) const;
  /// The same for the one device of a launch.
  Status checkFeatures(std::string_view kernel, const Device& device) const {
    if (featureNeeds_.empty()) [[likely]]
      return {};
    return refuseMissingFeatures(kernel, device);
  }

  static Status functionAddress(Device& device, Program& program, const char* name, void*& address);
  static Status globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address);

  std::string buildLog(const Device& device) const;
  Status describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const;
  Status queryBuild(Device& device, ur_program_build_info_t name,
                    const Reply<ur_program_build_info_t>& reply) const;

 private:
  void noteOptions(const char* options);
  Status copyBinaries(const Reply<ur_program_info_t>& reply) const;

  /// The SPIR-V that the program was made from, as far as it is kept.
  std::vector<std::string_view> modules() const;
  /// Finds what the kernels need, unless the devices have whatever the modules could need.
  void surveyFeatures(std::span<const std::string_view> modules);
  void surveyImportedProgram();
  [[gnu::cold]] Status refuseMissingFeatures(std::string_view kernel, const Device& device) const;
  /// The driver's log, after what we know of the reasons if the build has failed.
  Result<std::string> annotatedLog(const Device& device) const;

  std::atomic<bool> allowsUnevenGroups_ = false;
  spirv::FeaturesByKernel featureNeeds_;
  /// For a program that has no IL of its own and was surveyed, so that a link can survey it again.
  std::vector<std::string> surveyedModules_;
  Registration<Program> registration_;
};

}  // namespace urchin
