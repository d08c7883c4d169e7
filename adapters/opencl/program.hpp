// An OpenCL program: creating, building and linking it, and checking its kernels' needs.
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
  static Status fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t* properties,
                                    Ref<Program>& program);
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_program_native_properties_t* properties, Ref<Program>& program);
  Status exportNative(ur_native_handle_t& handle) const {
    context().expose();
    return storeNative(handle);
  }

  Status specialize(std::span<const ur_specialization_constant_info_t> constants);
  Status build(Handles<Device> devices, const char* options);
  Status compile(Handles<Device> devices, const char* options);
  /// Sets `linked` after a failure too, if the driver gives a program that holds the log.
  static Status link(Context& context, Handles<Device> devices, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked);

  /// False for a GPU of the context that the build left out. Intel's driver crashes when it is
  /// asked about a kernel on such a GPU.
  bool mayBeBuiltFor(const Device& device) const;

  /// Whether a launch's work-group size need not divide its range. OpenCL C 2.0 and later allow
  /// that. For an imported program we leave the check to the driver.
  bool allowsUnevenGroups() const { return allowsUnevenGroups_; }

  /// Refuses a kernel that needs a feature which each of the program's devices says it lacks.
  Status checkFeatures(std::string_view kernel) const;
  /// Refuses a kernel that needs a feature which `device` says it lacks.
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

  /// The SPIR-V modules that the program was made from, if they were kept.
  std::vector<std::string_view> modules() const;
  /// Fills `featureNeeds_`, unless the devices have every feature that the modules could use.
  void surveyFeatures(std::span<const std::string_view> modules);
  void surveyImportedProgram();
  [[gnu::cold]] Status refuseMissingFeatures(std::string_view kernel, const Device& device) const;
  /// The driver's build log. If the build has failed, the reasons that we know of come first.
  Result<std::string> annotatedLog(const Device& device) const;

  std::atomic<bool> allowsUnevenGroups_ = false;
  spirv::FeaturesByKernel featureNeeds_;
  /// The surveyed modules of a program without IL of its own, kept so that a link can survey them
  /// again.
  std::vector<std::string> surveyedModules_;
  Registration<Program> registration_;
};

}  // namespace urchin
