// The driver keeps its text about a failure until a later call on a module replaces it.
#include "fixture.hpp"

namespace {

std::string lastError(const Gpu& gpu) {
  const char* message = nullptr;
  int32_t code = 0;
  urAdapterGetLastError(gpu.adapter, &message, &code);
  return message ? message : "";
}

TEST(Errors, AMessageDoesNotDependOnAnEarlierFailure) {
  Gpu gpu;
  ur_program_handle_t program = gpu.program();
  if (!ask<ur_bool_t>(urDeviceGetInfo, gpu.device, UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT))
    GTEST_SKIP() << "the failure that the test needs is one of virtual memory";
  const auto messageOfBadUnmap = [&] {
    const int unreserved = 0;
    EXPECT_NE(urVirtualMemUnmap(gpu.context, &unreserved, 777), UR_RESULT_SUCCESS);
    return lastError(gpu);
  };

  const std::string alone = messageOfBadUnmap();
  size_t size = 0;
  void* address = nullptr;
  ASSERT_NE(urProgramGetGlobalVariablePointer(gpu.device, program, "absent", &size, &address),
            UR_RESULT_SUCCESS);
  EXPECT_EQ(messageOfBadUnmap(), alone);
}

}  // namespace
