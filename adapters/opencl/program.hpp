#pragma once

#include "core/program.hpp"
#include "core/registry.hpp"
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

  std::atomic<bool> allowsUnevenGroups_ = false;
  Registration<Program> registration_;
};

}  // namespace urchin
