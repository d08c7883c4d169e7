// The answers to program queries.
#include "cuda/backend.hpp"

namespace urchin {

Status Program::describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const {
  switch (name) {
    case UR_PROGRAM_INFO_IL: return reply.withBytes(nullptr, 0);
    case UR_PROGRAM_INFO_BINARY_SIZES: {
      std::vector<size_t> sizes;
      sizes.reserve(builds_.size());
      for (const Build& build : builds_) sizes.push_back(build.binary.bytes.size());
      return reply.with<UR_PROGRAM_INFO_BINARY_SIZES>(sizes);
    }
    case UR_PROGRAM_INFO_BINARIES: {
      UR_TRY_ASSIGN(void* list, reply.reserve(builds_.size() * sizeof(char*)));
      for (size_t i = 0; list && i < builds_.size(); ++i) {
        if (char* place = static_cast<char**>(list)[i])
          std::ranges::copy(builds_[i].binary.bytes, place);
      }
      return {};
    }
    case UR_PROGRAM_INFO_NUM_KERNELS:
    case UR_PROGRAM_INFO_KERNEL_NAMES: {
      if (!cu::driver.cuModuleEnumerateFunctions)
        return reply.unsupported("it needs a driver for CUDA 12.4");
      UR_TRY_ASSIGN(const cu::Module* module, moduleOn(nullptr));
      UR_TRY_ASSIGN(const auto names, module->kernelNames());
      if (name == UR_PROGRAM_INFO_NUM_KERNELS)
        return reply.with<UR_PROGRAM_INFO_NUM_KERNELS>(names.size());
      std::string joined;
      for (const std::string& each : names) joined.append(joined.empty() ? "" : ";").append(each);
      return reply.withText(joined);
    }
    default: return reply.unsupported();
  }
}

Status Program::queryBuild(Device& device, ur_program_build_info_t name,
                           const Reply<ur_program_build_info_t>& reply) const {
  UR_TRY_ASSIGN(const size_t index, indexOf(device));
  const std::lock_guard lock(mutex_);
  const Build& build = builds_[index];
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

std::string Program::buildLog(const Device& device) const {
  auto index = indexOf(device);
  const std::lock_guard lock(mutex_);
  return index.ok() ? builds_[*index].log : "";
}

}  // namespace urchin
