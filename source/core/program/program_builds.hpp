// Keeps a program's build status, options and log for each device.
#pragma once

#include <mutex>

#include "core/program/program.hpp"

namespace urchin {

/// The base for a program whose driver builds for one device at a time, and remembers no results.
class ProgramWithBuilds : public ProgramBase {
 public:
  ProgramWithBuilds(Context& context, Handles<Device> devices, std::string il);

  static bool allowsUnevenGroups() { return false; }

  /// The index in `devices()` of the device, or of a device that it is a sub-device of.
  Result<size_t> indexOf(const Device& device) const;

  std::string buildLog(const Device& device) const;
  Status queryBuild(Device& device, ur_program_build_info_t name,
                    const Reply<ur_program_build_info_t>& reply) const;

 protected:
  struct Outcome {
    ur_program_build_status_t status = UR_PROGRAM_BUILD_STATUS_NONE;
    ur_program_binary_type_t type = UR_PROGRAM_BINARY_TYPE_NONE;
    std::string options;
    std::string log;
  };

  /// Fails unless each device is in the context.
  static Status checkDevices(const Context& context, Handles<Device> devices);
  /// Fails unless the program's SPIR-V has such a specialization constant.
  Status checkConstant(uint32_t id, size_t size) const;

  /// Records the outcome of a build, compilation or link for device `index`. A failure gains the
  /// log, and takes the code `failure` unless the device was lost or out of memory. The caller
  /// holds `mutex_`.
  Status recordOutcome(size_t index, Status status, const char* options, const std::string& log,
                       ur_program_binary_type_t type, ur_result_t failure);
  /// The devices in `asked` that the inputs were made for. urProgramLink asks for all of the
  /// context's devices, though its inputs may be for fewer.
  static Result<std::vector<Device*>> devicesForLink(Context& context, Handles<Device> asked,
                                                     Handles<Program> inputs);
  Status notBuiltFor(const Device* device) const;

  static Status answerBinaries(ur_program_info_t name, const Reply<ur_program_info_t>& reply,
                               std::span<const std::string_view> binaries);
  static Status answerKernels(ur_program_info_t name, const Reply<ur_program_info_t>& reply,
                              std::span<const std::string> names);

  mutable std::mutex mutex_;
  std::vector<Outcome> outcomes_;
};

}  // namespace urchin
