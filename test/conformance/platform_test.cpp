#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Platforms, DeviceTest);

TEST_P(Platforms, Queries) {
  EXPECT_QUERY(kString, platform, UR_PLATFORM_INFO_NAME);
  EXPECT_QUERY(kString, platform, UR_PLATFORM_INFO_VENDOR_NAME);
  EXPECT_QUERY(kString, platform, UR_PLATFORM_INFO_VERSION);
  EXPECT_QUERY(kString, platform, UR_PLATFORM_INFO_EXTENSIONS);
  EXPECT_QUERY(kString, platform, UR_PLATFORM_INFO_PROFILE);
  EXPECT_QUERY(kEnum, platform, UR_PLATFORM_INFO_BACKEND);
  EXPECT_QUERY(kHandle, platform, UR_PLATFORM_INFO_ADAPTER);
  EXPECT_NE(infoString(platform, UR_PLATFORM_INFO_NAME), "");
  EXPECT_EQ(info<ur_adapter_handle_t>(platform, UR_PLATFORM_INFO_ADAPTER), adapter);
  EXPECT_EQ(info<ur_backend_t>(platform, UR_PLATFORM_INFO_BACKEND), GetParam()->backend);
}

TEST_P(Platforms, EnumerationRepeatsTheSameHandles) {
  const auto all = enumerate<ur_platform_handle_t>(urPlatformGet, adapter);
  EXPECT_EQ(std::ranges::count(all, platform), 1);
  EXPECT_EQ(enumerate<ur_platform_handle_t>(urPlatformGet, adapter), all);
}

TEST_P(Platforms, GetWritesNoMoreThanThereAre) {
  auto expected = enumerate<ur_platform_handle_t>(urPlatformGet, adapter);
  expected.push_back(nullptr);
  std::vector<ur_platform_handle_t> slots(expected.size());
  MUST(urPlatformGet(adapter, slots.size(), slots.data(), nullptr));
  EXPECT_EQ(slots, expected);
}

TEST_P(Platforms, ApiVersionIsTheHeaders) {
  ur_api_version_t version{};
  MUST(urPlatformGetApiVersion(platform, &version));
  EXPECT_EQ(version, UR_API_VERSION_CURRENT);
}

TEST_P(Platforms, BackendOptions) {
  for (const char* known :
       {"-O0", "-O1", "-O2", "-O3", "-foffload-fp32-prec-div", "-foffload-fp32-prec-sqrt"}) {
    const char* option = nullptr;
    MUST(urPlatformGetBackendOption(platform, known, &option));
    EXPECT_NE(option, nullptr) << known;
  }
  const char* option = nullptr;
  MUST(urPlatformGetBackendOption(platform, "", &option));
  EXPECT_STREQ(option, "");
  EXPECT_ERROR(INVALID_VALUE, urPlatformGetBackendOption(platform, "-no-such-option", &option));
}

}  // namespace
}  // namespace conformance
