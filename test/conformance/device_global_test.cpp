#include "support/fixture.h"

namespace conformance {
namespace {

class DeviceGlobalTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_GLOBAL_VARIABLE_SUPPORT))
      skip("the device has no device globals");
    program = sharedProgram("globals");
    write(program, 0, {1, 2, 3, 4});
  }

  void write(ur_program_handle_t to, size_t first, const Words& words) {
    MUST(urEnqueueDeviceGlobalVariableWrite(queue, to, "table", true, words.size() * 4, first * 4,
                                            words.data(), 0, nullptr, nullptr));
  }

  Words read(size_t first = 0, size_t count = 4) {
    Words words(count);
    MUST(urEnqueueDeviceGlobalVariableRead(queue, program, "table", true, count * 4, first * 4,
                                           words.data(), 0, nullptr, nullptr));
    return words;
  }

  ur_program_handle_t program = nullptr;
};
DEVICE_SUITE(DeviceGlobals, DeviceGlobalTest);

TEST_P(DeviceGlobals, HostAndKernelSeeOneVariable) {
  const Kernel kernel = makeKernel(program, "add_to_table");
  setArgs(kernel, 40u);
  launch(queue, kernel, 1);
  EXPECT_DATA(read(), (Words{1, 42, 3, 4}));
}

TEST_P(DeviceGlobals, OffsetsSelectAPart) {
  write(program, 2, {30});
  EXPECT_DATA(read(), (Words{1, 2, 30, 4}));
  EXPECT_DATA(read(1, 2), (Words{2, 30}));
}

TEST_P(DeviceGlobals, HaveAnAddressThatCopiesCanUse) {
  size_t size = 0;
  void* address = nullptr;
  MUST(urProgramGetGlobalVariablePointer(device, program, "table", &size, &address));
  Words words(4);
  ASSERT_EQ(size, words.size() * sizeof(uint32_t));
  MUST(urEnqueueUSMMemcpy(queue, true, words.data(), address, size, 0, nullptr, nullptr));
  EXPECT_DATA(words, (Words{1, 2, 3, 4}));
  EXPECT_ERROR(INVALID_VALUE,
               urProgramGetGlobalVariablePointer(device, program, "absent", &size, &address));
}

TEST_P(DeviceGlobals, EachProgramHasItsOwn) {
  write(buildProgram(context, device, "globals"), 0, {9, 9, 9, 9});
  EXPECT_DATA(read(), (Words{1, 2, 3, 4}));
}

TEST_P(DeviceGlobals, NonBlockingTransfersYieldEvents) {
  const uint32_t in = 77;
  uint32_t out = 0;
  Event written;
  Event fetched;
  MUST(urEnqueueDeviceGlobalVariableWrite(queue, program, "table", false, 4, 12, &in, 0, nullptr,
                                          written.out()));
  MUST(urEnqueueDeviceGlobalVariableRead(queue, program, "table", false, 4, 12, &out, 1,
                                         written.list(), fetched.out()));
  wait(fetched);
  EXPECT_DATA(out, in);
  EXPECT_EQ(commandOf(written), UR_COMMAND_DEVICE_GLOBAL_VARIABLE_WRITE);
  EXPECT_EQ(commandOf(fetched), UR_COMMAND_DEVICE_GLOBAL_VARIABLE_READ);
}

// The ABI lists no particular code for either mistake.
TEST_P(DeviceGlobals, WrongNameOrRangeIsRefused) {
  const Words junk(8, 99);
  EXPECT_NE(urEnqueueDeviceGlobalVariableWrite(queue, program, "absent", true, 4, 0, junk.data(), 0,
                                               nullptr, nullptr),
            UR_RESULT_SUCCESS);
  EXPECT_NE(urEnqueueDeviceGlobalVariableWrite(queue, program, "table", true, 16, 4, junk.data(), 0,
                                               nullptr, nullptr),
            UR_RESULT_SUCCESS);
  EXPECT_DATA(read(), (Words{1, 2, 3, 4}));
}

}  // namespace
}  // namespace conformance
