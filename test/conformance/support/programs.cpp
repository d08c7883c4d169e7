#include "support/programs.h"

#include "opencl/source.h"
#include "support/queries.h"

namespace conformance {
namespace {

bool takesSpirv(ur_device_handle_t device) {
  return infoString(device, UR_DEVICE_INFO_IL_VERSION).find("SPIR-V") != std::string::npos;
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
  const bool isOpenCL = info<ur_backend_t>(platform, UR_PLATFORM_INFO_BACKEND) == UR_BACKEND_OPENCL;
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
