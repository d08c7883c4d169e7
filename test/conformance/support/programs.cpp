#include "support/programs.h"

#include "opencl/source.h"
#include "support/queries.h"

namespace conformance {
namespace {

bool takesSpirv(ur_device_handle_t device) {
  return infoString(device, UR_DEVICE_INFO_IL_VERSION).find("SPIR-V") != std::string::npos;
}

Program loadPtx(ur_context_handle_t context, ur_device_handle_t device, const std::string& module) {
  const std::string_view ptx = embeddedFile(module + ".ptx");
  if (ptx.empty()) skip("the suite has no PTX for " + module);
  // A byte array starts with its length in bits.
  struct {
    uint64_t bits = 96;
    uint32_t size[3] = {4, 2, 1};
  } group;
  const ur_program_metadata_t required{"fixed_group@reqd_work_group_size",
                                       UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY,
                                       sizeof group.bits + sizeof group.size,
                                       {.pData = &group}};
  const ur_program_properties_t properties{UR_STRUCTURE_TYPE_PROGRAM_PROPERTIES, nullptr, 1,
                                           &required};
  size_t size = ptx.size();
  const auto* bytes = reinterpret_cast<const uint8_t*>(ptx.data());
  Program program;
  MUST(urProgramCreateWithBinary(context, 1, &device, &size, &bytes, &properties, program.out()));
  return program;
}

}  // namespace

std::string_view spirvFor(ur_device_handle_t device, const std::string& module) {
  if (!takesSpirv(device)) skip("the device takes no SPIR-V");
  const std::string_view spirv = embeddedFile(module + ".spv");
  if (spirv.empty()) skip("the suite was built without DPC++, so it has no SPIR-V");
  return spirv;
}

Program loadProgram(ur_context_handle_t context, ur_device_handle_t device,
                    const std::string& module) {
  const auto platform = info<ur_platform_handle_t>(device, UR_DEVICE_INFO_PLATFORM);
  const auto backend = info<ur_backend_t>(platform, UR_PLATFORM_INFO_BACKEND);
  if (backend == UR_BACKEND_CUDA) return loadPtx(context, device, module);
  const bool isOpenCL = backend == UR_BACKEND_OPENCL;
  const bool hasSpirv = takesSpirv(device) && !embeddedFile(module + ".spv").empty();
  const std::string_view source = embeddedFile(module + ".cl");
  if (isOpenCL && !hasSpirv && !source.empty()) return adoptSource(context, source);

  const std::string_view spirv = spirvFor(device, module);
  Program program;
  MUST(urProgramCreateWithIL(context, spirv.data(), spirv.size(), nullptr, program.out()));
  return program;
}

Program buildProgram(ur_context_handle_t context, ur_device_handle_t device,
                     const std::string& module) {
  Program program = loadProgram(context, device, module);
  const ur_result_t result = urProgramBuild(context, program, nullptr);
  if (result != UR_RESULT_SUCCESS) {
    fail("building " + module + " gave " + testing::PrintToString(result) + ":\n" +
         infoString(program, device, UR_PROGRAM_BUILD_INFO_LOG));
  }
  return program;
}

}  // namespace conformance
