#include "support/sandbox.hpp"

namespace {

/// Level Zero has the devices below. The other backends have one GPU each.
///
///     a (GPU)  a.0  a.0.0, a.0.1        b (CPU)  b.0        c (GPU)        d (FPGA)
///              a.1  a.1.0, a.1.1                 b.1
class Selector : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    levelZero = &addFake("level_zero");
    platform = &levelZero->platforms.front();
    for (fake::Device& part : platform->addDevice("a", UR_DEVICE_TYPE_GPU).split(2).parts)
      part.split(2);
    platform->addDevice("b", UR_DEVICE_TYPE_CPU).split(2);
    platform->addDevice("c", UR_DEVICE_TYPE_GPU);
    platform->addDevice("d", UR_DEVICE_TYPE_FPGA);
    for (const char* backend : {"opencl", "cuda", "hip", "native_cpu", "offload"}) {
      others.push_back(&addFake(backend).platforms.front());
      others.back()->addDevice(backend, UR_DEVICE_TYPE_GPU);
    }
    init();
    adapters();
  }

  /// The names of the selected devices, joined by spaces.
  static std::string select(fake::Platform& from, ur_device_type_t type = UR_DEVICE_TYPE_ALL) {
    uint32_t count = 99;
    EXPECT_OK(urDeviceGetSelected(from.handle(), type, 0, nullptr, &count));
    std::vector<ur_device_handle_t> devices(count);
    if (count > 0)
      require(urDeviceGetSelected(from.handle(), type, count, devices.data(), nullptr));
    std::string names;
    for (ur_device_handle_t device : devices)
      names += (names.empty() ? "" : " ") + reinterpret_cast<fake::Device*>(device)->name;
    return names;
  }

  void expectSelections(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [selector, names] : cases) {
      SCOPED_TRACE(selector);
      set("ONEAPI_DEVICE_SELECTOR", selector);
      EXPECT_EQ(select(*platform), names);
    }
  }

  /// Each sub-device's name, once for each reference to it.
  static void listHeld(const std::list<fake::Device>& devices, Lines& held) {
    for (const fake::Device& device : devices) {
      if (device.parent) {
        ASSERT_GE(device.references, 0) << device.name;
        held.insert(held.end(), device.references, device.name);
      }
      listHeld(device.parts, held);
    }
  }

  fake::Adapter* levelZero = nullptr;
  fake::Platform* platform = nullptr;
  std::vector<fake::Platform*> others;
};

TEST_F(Selector, SelectsEveryRootDeviceWhenUnset) { EXPECT_EQ(select(*platform), "a b c d"); }

TEST_F(Selector, SelectsByWildcardTypeAndIndex) {
  expectSelections({{"*:*", "a b c d"},
                    {"level_zero:*", "a b c d"},
                    {"level_zero:gpu", "a c"},
                    {"*:cpu", "b"},
                    {"*:fpga", "d"},
                    {"level_zero:0", "a"},
                    {"*:3", "d"}});
}

TEST_F(Selector, JoinsDevicesAndTermsWithoutRepeats) {
  expectSelections({{"level_zero:0,2", "a c"},
                    {"level_zero:1,fpga", "b d"},
                    {"level_zero:0;cuda:*;level_zero:3", "a d"},
                    {"level_zero:0,0,gpu;*:2", "a c"},
                    {"level_zero:0.0,0.*", "a.0 a.1"}});
}

TEST_F(Selector, SelectsSubDevicesOnTwoLevels) {
  expectSelections({{"level_zero:0.1", "a.1"},
                    {"level_zero:0.*", "a.0 a.1"},
                    {"level_zero:*.*", "a.0 a.1 b.0 b.1"},
                    {"level_zero:cpu.*", "b.0 b.1"},
                    {"level_zero:gpu.1", "a.1"},
                    {"level_zero:0.1.0", "a.1.0"},
                    {"level_zero:0.1.*", "a.1.0 a.1.1"},
                    {"level_zero:0.*.*", "a.0.0 a.0.1 a.1.0 a.1.1"},
                    {"level_zero:*.*.*", "a.0.0 a.0.1 a.1.0 a.1.1"},
                    {"level_zero:0,0.0,0.0.1", "a a.0 a.0.1"}});
}

TEST_F(Selector, ANegativeTermBeatsAnyOtherInAnyOrder) {
  expectSelections({{"*:*;!level_zero:gpu", "b d"},
                    {"!level_zero:gpu;*:*", "b d"},
                    {"level_zero:1;!*:*", ""},
                    {"level_zero:*;!level_zero:0,3", "b c"},
                    {"level_zero:0.*;!level_zero:0.0", "a.1"},
                    {"level_zero:0.1.*;!level_zero:0.1.1", "a.1.0"},
                    {"*:*;!cuda:*", "a b c d"}});
}

TEST_F(Selector, NegativeTermsAloneLeaveTheRest) {
  expectSelections({{"!level_zero:cpu", "a c d"}, {"!cuda:*", "a b c d"}});
}

TEST_F(Selector, WhatDoesNotExistSelectsNothing) {
  expectSelections({{"level_zero:4", ""},
                    {"level_zero:0.2", ""},
                    {"level_zero:2.0", ""},
                    {"level_zero:2.*", ""},
                    {"level_zero:1.0.0", ""},
                    {"level_zero:9,1", "b"},
                    {"cuda:*", ""}});
}

TEST_F(Selector, BackendNamesIgnoreCase) {
  expectSelections({{"LEVEL_ZERO:0", "a"}, {"*:*;!Level_Zero:gpu", "b d"}});
}

TEST_F(Selector, ASeparatorAtTheEndIsForgiven) {
  expectSelections({{"level_zero:0;", "a"}, {"level_zero:0,", "a"}});
}

TEST_F(Selector, EachBackendNameSelectsThatBackendAlone) {
  for (fake::Platform* named : others) {
    const std::string backend = named->devices.front().name;
    set("ONEAPI_DEVICE_SELECTOR", backend + ":*");
    for (fake::Platform* other : others) EXPECT_EQ(select(*other), other == named ? backend : "");
  }
}

TEST_F(Selector, AppliesToEachPlatformOfABackend) {
  fake::Platform& second = levelZero->addPlatform("second");
  second.addDevice("e", UR_DEVICE_TYPE_CPU);
  second.addDevice("f", UR_DEVICE_TYPE_GPU);
  set("ONEAPI_DEVICE_SELECTOR", "level_zero:gpu");
  EXPECT_EQ(select(second), "f");
  EXPECT_EQ(select(levelZero->addPlatform("empty")), "");
}

TEST_F(Selector, TheTypeArgumentNarrowsTheSelectionAndKeepsTheIndices) {
  set("ONEAPI_DEVICE_SELECTOR", "level_zero:1,2");
  EXPECT_EQ(select(*platform, UR_DEVICE_TYPE_GPU), "c");
  EXPECT_EQ(select(*platform, UR_DEVICE_TYPE_CPU), "b");
  EXPECT_EQ(select(*platform, UR_DEVICE_TYPE_FPGA), "");
}

TEST_F(Selector, AMalformedValueIsInvalidAndLogsOneErrorThatNamesTheVariable) {
  for (const char* selector :
       {"vulkan:*", "level_zero", "level_zero:", ":0", "level_zero:0;;cuda:0", ";level_zero:0",
        "level_zero:0,,2", "level_zero:0.0.0.0", "level_zero:*.0", "level_zero:0.",
        "level_zero:tpu", "level_zero:-1", "level_zero:0.gpu", "level_zero:0:1", "!",
        "!!level_zero:0", "level_zero:0;cuda:tpu"}) {
    SCOPED_TRACE(selector);
    set("ONEAPI_DEVICE_SELECTOR", selector);
    const Recorder& recorder = listen(levelZero->handle());
    uint32_t count = 0;
    EXPECT_EQ(urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 0, nullptr, &count),
              UR_RESULT_ERROR_INVALID_VALUE);
    EXPECT_THAT(recorder.texts(), ElementsAre(Says("<LOADER>[ERROR]: urDeviceGetSelected failed",
                                                   "ONEAPI_DEVICE_SELECTOR")));
  }
}

TEST_F(Selector, WritesNoMoreThanItIsAskedForAndHoldsOnlyThoseSubDevices) {
  set("ONEAPI_DEVICE_SELECTOR", "level_zero:*.*.*;!level_zero:0.0.0");
  uint32_t count = 0;
  ASSERT_OK(urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 0, nullptr, &count));
  EXPECT_EQ(count, 3u);
  ur_device_handle_t devices[3] = {};
  ASSERT_OK(urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 2, devices, nullptr));
  EXPECT_EQ(devices[2], nullptr);
  Lines held;
  listHeld(platform->devices, held);
  EXPECT_THAT(held, ElementsAre("a.0.1", "a.1.0"));
}

TEST_F(Selector, RefusesBadArguments) {
  uint32_t count = 0;
  EXPECT_EQ(
      urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_FORCE_UINT32, 0, nullptr, &count),
      UR_RESULT_ERROR_INVALID_ENUMERATION);
  EXPECT_EQ(urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 1, nullptr, &count),
            UR_RESULT_ERROR_INVALID_NULL_POINTER);
  ur_device_handle_t device = nullptr;
  EXPECT_EQ(urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 0, &device, &count),
            UR_RESULT_ERROR_INVALID_SIZE);
}

}  // namespace
