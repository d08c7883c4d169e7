#include <cstdlib>
#include <optional>

#include "support/fixture.h"

namespace conformance {
namespace {

using DeviceList = std::vector<ur_device_handle_t>;
constexpr char kVariable[] = "ONEAPI_DEVICE_SELECTOR";

class SelectorTest : public DeviceTest {
 protected:
  SelectorTest() {
    if (const char* value = std::getenv(kVariable)) saved_ = value;
  }
  ~SelectorTest() override {
    if (saved_)
      setenv(kVariable, saved_->c_str(), 1);
    else
      unsetenv(kVariable);
  }

  DeviceList roots(ur_device_type_t type = UR_DEVICE_TYPE_ALL) {
    return enumerate<ur_device_handle_t>(urDeviceGet, platform, type);
  }

  DeviceList selected(const std::string& selector) {
    setenv(kVariable, selector.c_str(), 1);
    return enumerate<ur_device_handle_t>(urDeviceGetSelected, platform, UR_DEVICE_TYPE_ALL);
  }

  static std::string backend() { return GetParam()->label.substr(0, GetParam()->label.rfind('_')); }

 private:
  std::optional<std::string> saved_;
};
DEVICE_SUITE(Selector, SelectorTest);

TEST_P(Selector, IsReadAtEveryCall) {
  EXPECT_EQ(selected("*:*"), roots());
  EXPECT_EQ(selected("*:cpu"), roots(UR_DEVICE_TYPE_CPU));
  EXPECT_EQ(selected("*:gpu"), roots(UR_DEVICE_TYPE_GPU));
  EXPECT_EQ(selected("hip:*"), DeviceList());
  EXPECT_EQ(selected("hip:*;" + backend() + ":*"), roots());
}

TEST_P(Selector, BackendNamesIgnoreCase) {
  std::string name = backend();
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  EXPECT_EQ(selected(name + ":*"), roots());
}

TEST_P(Selector, NegationWinsInEitherOrder) {
  EXPECT_EQ(selected("*:*;!" + backend() + ":*"), DeviceList());
  EXPECT_EQ(selected("!" + backend() + ":*;*:*"), DeviceList());
}

TEST_P(Selector, AnAbsentIndexSelectsNothing) { EXPECT_EQ(selected("*:4000"), DeviceList()); }

TEST_P(Selector, MalformedTextIsRefused) {
  for (const char* text : {"nonesuch:*", "*:*;;*:*", "*:0.0.0.0", "*:*.0"}) {
    SCOPED_TRACE(text);
    setenv(kVariable, text, 1);
    uint32_t count = 0;
    EXPECT_ERROR(INVALID_VALUE,
                 urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, 0, nullptr, &count));
  }
}

}  // namespace
}  // namespace conformance
