#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Adapters, DeviceTest);

uint32_t references(ur_adapter_handle_t adapter) {
  return info<uint32_t>(adapter, UR_ADAPTER_INFO_REFERENCE_COUNT);
}

TEST_P(Adapters, Queries) {
  EXPECT_QUERY(kEnum, adapter, UR_ADAPTER_INFO_BACKEND);
  EXPECT_QUERY(kU32, adapter, UR_ADAPTER_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kU32, adapter, UR_ADAPTER_INFO_VERSION);
  EXPECT_NE(info<ur_backend_t>(adapter, UR_ADAPTER_INFO_BACKEND), UR_BACKEND_UNKNOWN);
}

TEST_P(Adapters, GetRetainsWhatItReturns) {
  const uint32_t before = references(adapter);
  uint32_t count = 0;
  MUST(urAdapterGet(0, nullptr, &count));
  EXPECT_EQ(references(adapter), before);

  std::vector<ur_adapter_handle_t> all(count);
  MUST(urAdapterGet(count, all.data(), nullptr));
  EXPECT_EQ(std::ranges::count(all, adapter), 1);
  EXPECT_EQ(references(adapter), before + 1);
  MUST(urAdapterRetain(adapter));
  EXPECT_EQ(references(adapter), before + 2);
  MUST(urAdapterRelease(adapter));
  for (auto* each : all) MUST(urAdapterRelease(each));
  EXPECT_EQ(references(adapter), before);
}

TEST_P(Adapters, GetWritesNoMoreThanAskedFor) {
  ur_adapter_handle_t slots[8] = {};
  MUST(urAdapterGet(1, slots, nullptr));
  EXPECT_EQ(std::ranges::count(slots, nullptr), 7);
  MUST(urAdapterRelease(slots[0]));
}

TEST_P(Adapters, LoaderInitialisationNests) {
  MUST(urLoaderInit(0, nullptr));
  MUST(urLoaderTearDown());
  EXPECT_DATA(readBuffer(queue, makeBuffer(context, sequence(4))), sequence(4));
}

TEST_P(Adapters, LastErrorExplainsAFailedCall) {
  Kernel kernel;
  EXPECT_ERROR(INVALID_KERNEL_NAME, urKernelCreate(sharedProgram(), "absent", kernel.out()));
  const char* message = nullptr;
  int32_t code = 0;
  MUST(urAdapterGetLastError(adapter, &message, &code));
  ASSERT_NE(message, nullptr);
  EXPECT_STRNE(message, "");
}

}  // namespace
}  // namespace conformance
