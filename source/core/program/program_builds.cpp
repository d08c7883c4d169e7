#include "core/program/program_builds.hpp"

#include "base/text.hpp"
#include "core/backend.hpp"
#include "core/spirv/module.hpp"

namespace urchin {

ProgramWithBuilds::ProgramWithBuilds(Context& context, Handles<Device> devices, std::string il)
    : ProgramBase(context, devices, std::move(il)), outcomes_(devices.size()) {}

Result<size_t> ProgramWithBuilds::indexOf(const Device& device) const {
  for (const Device* whole = &device; whole; whole = whole->parent()) {
    const auto* found = std::find(devices().begin(), devices().end(), whole);
    if (found != devices().end()) return static_cast<size_t>(found - devices().begin());
  }
  return fail(UR_RESULT_ERROR_INVALID_DEVICE, "the program is not for this device ({})",
              device.name());
}

Status ProgramWithBuilds::checkDevices(const Context& context, Handles<Device> devices) {
  for (const Device* device : devices) UR_TRY(context.require(*device));
  return {};
}

Status ProgramWithBuilds::checkConstant(uint32_t id, size_t size) const {
  const std::optional<size_t> wanted = spirv::sizeOfConstant(il(), id);
  if (!wanted)
    return fail(UR_RESULT_ERROR_INVALID_SPEC_ID, "the program has no specialization constant {}",
                id);
  if (size != *wanted)
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "constant {} has {} bytes, not {}", id, *wanted,
                size);
  return {};
}

Status ProgramWithBuilds::notBuiltFor(const Device* device) const {
  return fail(UR_RESULT_ERROR_INVALID_PROGRAM_EXECUTABLE, "the program is not built for {}",
              device ? format("this device ({})", device->name())
                     : format("any of its {} devices", devices().size()));
}

Status ProgramWithBuilds::recordOutcome(size_t index, Status status, const char* options,
                                        const std::string& log, ur_program_binary_type_t type,
                                        ur_result_t failure) {
  Outcome& outcome = outcomes_[index];
  outcome.options = options ? options : "";
  outcome.log = log;
  outcome.status = status.ok() ? UR_PROGRAM_BUILD_STATUS_SUCCESS : UR_PROGRAM_BUILD_STATUS_ERROR;
  if (status.ok()) {
    outcome.type = std::max(outcome.type, type);
    return status;
  }
  // The SYCL runtime shows nothing but the log, so that must hold the whole reason.
  outcome.log = trim(format("{}\n{}", status.failure().message, log));
  status = std::move(status).because("the options were {}", quote(outcome.options));
  if (!log.empty())
    status = std::move(status).because("the log for {} is:\n{}", devices()[index].name(), log);
  const bool isDeviceFault = status.code() == UR_RESULT_ERROR_DEVICE_LOST ||
                             status.code() == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  return isDeviceFault ? std::move(status) : std::move(status).withCode(failure);
}

Result<std::vector<Device*>> ProgramWithBuilds::devicesForLink(Context& context,
                                                               Handles<Device> asked,
                                                               Handles<Program> inputs) {
  if (inputs.empty()) return fail(UR_RESULT_ERROR_INVALID_SIZE, "there is no program to link");
  const Handles<Device> had = inputs[0].devices();
  std::vector<Device*> served;
  for (Device* device : asked) {
    UR_TRY(context.require(*device));
    if (std::any_of(had.begin(), had.end(),
                    [&](const Device* each) { return &each->root() == &device->root(); }))
      served.push_back(device);
  }
  if (served.empty())
    return fail(UR_RESULT_ERROR_INVALID_DEVICE, "the programs are for none of the devices");
  return served;
}

Status ProgramWithBuilds::queryBuild(Device& device, ur_program_build_info_t name,
                                     const Reply<ur_program_build_info_t>& reply) const {
  UR_TRY_ASSIGN(const size_t index, indexOf(device));
  const std::lock_guard lock(mutex_);
  const Outcome& build = outcomes_[index];
  switch (name) {
    case UR_PROGRAM_BUILD_INFO_STATUS:
      return reply.with<UR_PROGRAM_BUILD_INFO_STATUS>(build.status);
    case UR_PROGRAM_BUILD_INFO_OPTIONS: return reply.withText(build.options);
    case UR_PROGRAM_BUILD_INFO_LOG: return reply.withText(build.log);
    case UR_PROGRAM_BUILD_INFO_BINARY_TYPE:
      return reply.with<UR_PROGRAM_BUILD_INFO_BINARY_TYPE>(build.type);
    default: return reply.unsupported();
  }
}

std::string ProgramWithBuilds::buildLog(const Device& device) const {
  auto index = indexOf(device);
  const std::lock_guard lock(mutex_);
  return index.ok() ? outcomes_[*index].log : "";
}

Status ProgramWithBuilds::answerBinaries(ur_program_info_t name,
                                         const Reply<ur_program_info_t>& reply,
                                         std::span<const std::string_view> binaries) {
  static_assert(sizeof(size_t) == sizeof(char*));
  UR_TRY_ASSIGN(void* list, reply.reserve(binaries.size() * sizeof(size_t)));
  for (size_t i = 0; list && i < binaries.size(); ++i) {
    if (name == UR_PROGRAM_INFO_BINARY_SIZES) {
      static_cast<size_t*>(list)[i] = binaries[i].size();
    } else if (char* place = static_cast<char**>(list)[i]) {
      std::ranges::copy(binaries[i], place);
    }
  }
  return {};
}

Status ProgramWithBuilds::answerKernels(ur_program_info_t name,
                                        const Reply<ur_program_info_t>& reply,
                                        std::span<const std::string> names) {
  if (name == UR_PROGRAM_INFO_NUM_KERNELS)
    return reply.with<UR_PROGRAM_INFO_NUM_KERNELS>(names.size());
  std::string joined;
  for (const std::string& each : names) joined.append(joined.empty() ? "" : ";").append(each);
  return reply.withText(joined);
}

}  // namespace urchin
