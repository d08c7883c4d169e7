#pragma once

#include <gmock/gmock.h>
#include <ur_api.h>

#include <list>

#include "adapter/fake_adapter.hpp"
#include "support/process.hpp"
#include "support/recorder.hpp"

#define EXPECT_OK(call) EXPECT_EQ(call, UR_RESULT_SUCCESS)
#define ASSERT_OK(call) ASSERT_EQ(call, UR_RESULT_SUCCESS)

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

/// Matches a text that holds all the parts.
testing::Matcher<const std::string&> Says(const Lines& parts);

template <class... Parts>
testing::Matcher<const std::string&> Says(const Parts&... parts) {
  return Says(Lines{parts...});
}

Lines linesWith(const Lines& lines, const std::string& part);

std::string nameOf(ur_platform_handle_t platform);

/// A test with an empty folder, none of the user's settings, and only the adapters that it adds.
class Sandbox : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static void set(const char* variable, const std::string& value);
  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  /// Copies a library to FOLDER/libur_adapter_NAME.so.0 and returns that path.
  std::string place(const std::string& folder, const std::string& name,
                    const std::string& library = FAKE_ADAPTER) const;

  /// These add to UR_ADAPTERS_FORCE_LOAD.
  static void addLibrary(const std::string& library);
  fake::Adapter& addFake(const std::string& name) const;

  /// Throws on failure, which ends the test.
  static void require(ur_result_t result);
  static void init() { require(urLoaderInit(0, nullptr)); }

  /// Each call takes a reference to each adapter.
  static std::vector<ur_adapter_handle_t> adapters();

  Recorder& listen(ur_adapter_handle_t adapter, ur_logger_level_t level = UR_LOGGER_LEVEL_WARN);

 private:
  std::string folder_;
  std::list<Recorder> recorders_;
};
