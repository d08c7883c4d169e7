// Programs and kernels. The device has one built-in kernel, which Queue::launch runs.
#include "base/text.hpp"
#include "minimal/backend.hpp"

namespace urchin {
namespace {

constexpr std::string_view kBuiltIn = "iota";
constexpr size_t kLargestGroup = 1024;

}  // namespace

Status Program::fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t*, Ref<Program>& made) {
  for (const std::string_view binary : binaries) {
    if (binary != kBuiltIn) {
      return fail(UR_RESULT_ERROR_INVALID_BINARY, "the binary is {}, and only {} is built in",
                  quote(binary), kBuiltIn);
    }
  }
  made = make<Program>(context, devices);
  return {};
}

// A built-in kernel is ready as it is.
Status Program::build(Handles<Device>, const char*) { return {}; }
std::string Program::buildLog(const Device&) const { return {}; }

Status Program::queryBuild(Device&, ur_program_build_info_t name,
                           const Reply<ur_program_build_info_t>& reply) const {
  if (name != UR_PROGRAM_BUILD_INFO_STATUS) return reply.unsupported();
  return reply.with<UR_PROGRAM_BUILD_INFO_STATUS>(UR_PROGRAM_BUILD_STATUS_SUCCESS);
}

Status Program::describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const {
  if (name != UR_PROGRAM_INFO_KERNEL_NAMES) return reply.unsupported();
  return reply.with<UR_PROGRAM_INFO_KERNEL_NAMES>(kBuiltIn);
}

bool Program::allowsUnevenGroups() const { return false; }

Status Kernel::create(Program& program, const char* name, Ref<Kernel>& made) {
  if (name != kBuiltIn)
    return explainKernelLookup(fail(UR_RESULT_ERROR_INVALID_KERNEL_NAME, "no such kernel"), program,
                               name);
  made = make<Kernel>(program, Facts{.name = name, .argumentCount = 1});
  return {};
}

Result<Ref<Kernel>> Kernel::duplicate() { return make<Kernel>(program(), facts()); }

// These two only check, since a launch reads the arguments that KernelBase keeps.
Status Kernel::bind(const Argument& argument) {
  if (argument.kind == Argument::Kind::Pointer) return {};
  return fail(UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE, "the parameter takes a USM pointer");
}
bool Kernel::rebindPointer(uint32_t, const void*) { return true; }

std::string Kernel::argumentType(uint32_t) const { return "uint32_t*"; }

Status Kernel::applyExecInfo(ur_kernel_exec_info_t name, const void*) {
  // The other settings allow access to memory, which a kernel on the host has anyway.
  return name == UR_KERNEL_EXEC_INFO_CACHE_CONFIG ? lacks("cache to configure") : Status();
}

Status Kernel::describe(ur_kernel_info_t, const Reply<ur_kernel_info_t>& reply) const {
  return reply.unsupported();
}

Status Kernel::describeGroup(Device&, ur_kernel_group_info_t name,
                             const Reply<ur_kernel_group_info_t>& reply) const {
  if (name != UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE) return reply.unsupported();
  return reply.with<UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE>(kLargestGroup);
}

Status Kernel::querySubGroup(Device&, ur_kernel_sub_group_info_t,
                             const Reply<ur_kernel_sub_group_info_t>& reply) const {
  return reply.unsupported();
}

Result<Size3> Kernel::suggestGroup(Queue&, const NdRange& range) {
  return chooseGroup(range.global, {kLargestGroup, {kLargestGroup, kLargestGroup, kLargestGroup}});
}

}  // namespace urchin
