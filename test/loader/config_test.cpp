#include "support/sandbox.hpp"

namespace {

constexpr const char* kValidation = "UR_LAYER_PARAMETER_VALIDATION";

class Config : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    addFake("cuda");
    ASSERT_OK(urLoaderConfigCreate(&config));
  }
  void TearDown() override {
    if (config) urLoaderConfigRelease(config);
    Sandbox::TearDown();
  }

  uint32_t references() const {
    uint32_t count = 0;
    EXPECT_OK(urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_REFERENCE_COUNT, sizeof count,
                                    &count, nullptr));
    return count;
  }

  /// Only the validation layer refuses this.
  static ur_result_t setNullCallback() {
    return urAdapterSetLoggerCallback(adapters().at(0), nullptr, nullptr, UR_LOGGER_LEVEL_WARN);
  }

  ur_loader_config_handle_t config = nullptr;
};

TEST_F(Config, CountsReferencesFromOne) {
  EXPECT_EQ(references(), 1u);
  EXPECT_OK(urLoaderConfigRetain(config));
  EXPECT_EQ(references(), 2u);
  EXPECT_OK(urLoaderConfigRelease(config));
  EXPECT_EQ(references(), 1u);
}

TEST_F(Config, CountsReferencesFromManyThreads) {
  onThreads(4, [&](int) {
    for (int i = 0; i < 1000; ++i) {
      EXPECT_OK(urLoaderConfigRetain(config));
      EXPECT_OK(urLoaderConfigRelease(config));
    }
  });
  EXPECT_EQ(references(), 1u);
}

TEST_F(Config, ListsLayersThatCanAllBeEnabled) {
  constexpr auto kQuery = UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS;
  size_t size = 0;
  ASSERT_OK(urLoaderConfigGetInfo(config, kQuery, 0, nullptr, &size));
  std::string layers(size, '?');
  EXPECT_EQ(urLoaderConfigGetInfo(config, kQuery, size - 1, layers.data(), nullptr),
            UR_RESULT_ERROR_INVALID_SIZE);
  ASSERT_OK(urLoaderConfigGetInfo(config, kQuery, size, layers.data(), nullptr));
  ASSERT_EQ(layers.find('\0'), size - 1);
  layers.pop_back();

  EXPECT_THAT(layers, Says(kValidation));
  std::istringstream names(layers);
  for (std::string name; std::getline(names, name, ';');)
    EXPECT_OK(urLoaderConfigEnableLayer(config, name.c_str())) << name;
}

TEST_F(Config, RefusesAnUnknownLayer) {
  EXPECT_EQ(urLoaderConfigEnableLayer(config, "UR_LAYER_NONE"), UR_RESULT_ERROR_LAYER_NOT_PRESENT);
}

TEST_F(Config, RefusesBadArguments) {
  constexpr auto kNullHandle = UR_RESULT_ERROR_INVALID_NULL_HANDLE;
  constexpr auto kNullPointer = UR_RESULT_ERROR_INVALID_NULL_POINTER;
  size_t size = 0;
  EXPECT_EQ(urLoaderConfigCreate(nullptr), kNullPointer);
  EXPECT_EQ(urLoaderConfigRetain(nullptr), kNullHandle);
  EXPECT_EQ(urLoaderConfigRelease(nullptr), kNullHandle);
  EXPECT_EQ(urLoaderConfigEnableLayer(nullptr, kValidation), kNullHandle);
  EXPECT_EQ(urLoaderConfigEnableLayer(config, nullptr), kNullPointer);
  EXPECT_EQ(urLoaderConfigSetCodeLocationCallback(config, nullptr, nullptr), kNullPointer);
  EXPECT_EQ(
      urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_REFERENCE_COUNT, 0, nullptr, nullptr),
      kNullPointer);
  EXPECT_EQ(urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_FORCE_UINT32, 0, nullptr, &size),
            UR_RESULT_ERROR_INVALID_ENUMERATION);
}

TEST_F(Config, EnablesNoLayerByDefault) {
  const auto nowhere = [](void*) { return ur_code_location_t{}; };
  EXPECT_OK(urLoaderConfigSetCodeLocationCallback(config, nowhere, nullptr));
  ASSERT_OK(urLoaderInit(0, config));
  EXPECT_OK(setNullCallback());
}

TEST_F(Config, ItsLayersStayOnAfterItIsReleased) {
  ASSERT_OK(urLoaderConfigEnableLayer(config, kValidation));
  ASSERT_OK(urLoaderInit(0, config));
  ASSERT_OK(urLoaderConfigRelease(std::exchange(config, nullptr)));
  EXPECT_EQ(setNullCallback(), UR_RESULT_ERROR_INVALID_NULL_POINTER);
}

TEST_F(Config, IsReadOnlyByTheOutermostInitialisation) {
  init();
  ASSERT_OK(urLoaderConfigEnableLayer(config, kValidation));
  ASSERT_OK(urLoaderInit(0, config));
  EXPECT_OK(setNullCallback());
  EXPECT_OK(urLoaderTearDown());
}

TEST_F(Config, ItsLayersEndWithTeardown) {
  ASSERT_OK(urLoaderConfigEnableLayer(config, kValidation));
  ASSERT_OK(urLoaderInit(0, config));
  ASSERT_OK(urLoaderTearDown());
  init();
  EXPECT_OK(setNullCallback());
}

TEST_F(Config, TheEnvironmentEnablesLayersToo) {
  for (const std::string before : {"", "UR_LAYER_TRACING,", "UR_LAYER_TRACING;"}) {
    set("UR_ENABLE_LAYERS", before + kValidation);
    init();
    EXPECT_EQ(setNullCallback(), UR_RESULT_ERROR_INVALID_NULL_POINTER) << before;
    ASSERT_OK(urLoaderTearDown());
  }
}

TEST_F(Config, ARefusedNullLeavesTheCallbackInPlaceAndTellsIt) {
  set("UR_ENABLE_LAYERS", kValidation);
  init();
  const Recorder& recorder = listen(adapters().at(0));
  EXPECT_EQ(setNullCallback(), UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("[ERROR]: urAdapterSetLoggerCallback failed with "
                                                 "UR_RESULT_ERROR_INVALID_NULL_POINTER: ")));
}

}  // namespace
