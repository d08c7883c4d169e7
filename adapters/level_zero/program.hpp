// A UR program, which has one module for each device that it was built for.
#pragma once

#include "core/program/program_builds.hpp"
#include "level_zero/module.hpp"

namespace urchin {

class Program final : public ProgramWithBuilds {
 public:
  Program(Context& context, Handles<Device> devices, const std::string& il);
  ~Program();

  static Status fromIL(Context& context, const void* il, size_t size,
                       const ur_program_properties_t* properties, Ref<Program>& program);
  static Status fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t* properties,
                                    Ref<Program>& program);
  /// The module counts as built for every device of the context.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_program_native_properties_t* properties, Ref<Program>& program);
  Status exportNative(ur_native_handle_t& handle) const;

  Status specialize(std::span<const ur_specialization_constant_info_t> constants);
  Status build(Handles<Device> devices, const char* options);
  /// Only keeps the options, since the driver compiles as it links.
  Status compile(Handles<Device> devices, const char* options);
  /// Sets `linked` after a failure too, since it holds the log.
  static Status link(Context& context, Handles<Device> devices, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked);

  /// For a null device, returns the module of the first device that has one.
  Result<ze::ModulePtr> moduleOn(const Device* device) const;

  static Status functionAddress(Device& device, Program& program, const char* name, void*& address);
  static Status globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address);
  Status describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const;

 private:
  /// The source has no bytes if the program was linked or imported.
  Result<ze::Source> sourceFor(const Device& device) const;
  Status buildFrom(size_t index, std::span<const ze::Source> sources, const char* options,
                   ur_result_t failure);

  /// These two are indexed like the program's devices. The base class holds the SPIR-V, which is
  /// the same for all.
  std::vector<std::string> binaries_;
  std::vector<ze::ModulePtr> modules_;
  decltype(ze::Source::constants) constants_;
};

}  // namespace urchin
