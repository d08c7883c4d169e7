// The UR program: a binary and a loaded module for each device.
#pragma once

#include <deque>

#include "core/program/program_builds.hpp"
#include "cuda/jit.hpp"
#include "cuda/metadata.hpp"
#include "cuda/module.hpp"

namespace urchin {

class Program final : public ProgramWithBuilds {
 public:
  Program(Context& context, Handles<Device> devices, cu::Metadata metadata);
  ~Program();

  static Status fromIL(Context& context, const void* il, size_t size,
                       const ur_program_properties_t* properties, Ref<Program>& program);
  static Status fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t* properties,
                                    Ref<Program>& program);
  static Status adopt(ur_native_handle_t, Context&, const ur_program_native_properties_t*,
                      Ref<Program>&) {
    return cu::unsupported(
        "programs in the application's modules; give the module's image instead");
  }
  Status exportNative(ur_native_handle_t& handle) const;

  static Status specialize(std::span<const ur_specialization_constant_info_t>) {
    return cu::unsupported("specialization constants; SYCL passes its own as arguments");
  }
  Status build(Handles<Device> devices, const char* options);
  Status compile(Handles<Device> devices, const char* options);
  /// Sets `linked` after a failure too, since it holds the log.
  static Status link(Context& context, Handles<Device> devices, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked);

  const cu::Metadata& metadata() const { return metadata_; }

  /// Returns the module that is loaded on the device. For a null device, returns that of the first
  /// device that has one.
  Result<cu::Module*> moduleOn(const Device* device) const;

  static Status functionAddress(Device& device, Program& program, const char* name, void*& address);
  static Status globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address);

  Status describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const;

 private:
  /// The program's state on one device.
  struct Build {
    cu::Binary binary;
    cu::Module* module = nullptr;
  };
  using Stage = std::function<Status(cu::Jit&, Device&, Build&)>;

  /// Runs a compile, build or link stage for each device, and records its result and log.
  Status runStage(Handles<Device> devices, const char* options, ur_program_binary_type_t type,
                  ur_result_t failure, const Stage& stage);
  Status load(cu::Jit& jit, Device& device, Build& build);

  cu::Metadata metadata_;
  std::vector<Build> builds_;
  /// Every module that was loaded, including those of earlier builds, which kernels may still use.
  std::shared_ptr<std::deque<cu::Module>> modules_;
};

}  // namespace urchin
