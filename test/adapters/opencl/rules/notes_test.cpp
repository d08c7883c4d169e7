// What the driver says through `pfn_notify` reaches the log, and the failure that it explains.
#include <algorithm>
#include <future>
#include <thread>

#include "rules_test.hpp"

namespace conformance {
namespace {

class Notes : public RulesTest {
 protected:
  void SetUp() override {
    use({kIntelUsm});
    add = kernel("add");
    const auto keep = [](ur_logger_level_t level, const char* text, void* data) {
      auto& test = *static_cast<Notes*>(data);
      test.records[level] += text + std::string("\n");
      if (test.onRecord) std::exchange(test.onRecord, nullptr)();
    };
    MUST(urAdapterSetLoggerCallback(adapter, keep, this, UR_LOGGER_LEVEL_INFO));
  }

  void TearDown() override {
    EXPECT_SUCCESS(urAdapterSetLoggerCallbackLevel(adapter, UR_LOGGER_LEVEL_QUIET));
    add.reset();
    RulesTest::TearDown();
  }

  /// Each call has a new value, so that the adapter must give it to the driver.
  ur_result_t setArgument() {
    const uint32_t value = ++latestValue_;
    return urKernelSetArgValue(add, 1, sizeof value, nullptr, &value);
  }

  Kernel add;
  std::map<ur_logger_level_t, std::string> records;
  std::function<void()> onRecord;

 private:
  std::atomic<uint32_t> latestValue_ = 0;
};

TEST_F(Notes, AFailureQuotesWhatTheDriverSaidDuringTheCall) {
  MUST(urAdapterSetLoggerCallbackLevel(adapter, UR_LOGGER_LEVEL_ERROR));
  layer().sayInNextSetArg("no room for {it}\n", CL_OUT_OF_RESOURCES);
  EXPECT_ERROR(OUT_OF_RESOURCES, setArgument());
  const char* words = "CL_OUT_OF_RESOURCES (the driver says: no room for {it})";
  EXPECT_SAYS(lastError(adapter), words);
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_ERROR], words);
}

TEST_F(Notes, ALongNoteIsCutShortOnlyInTheFailure) {
  const std::string text(5000, 'x');
  layer().sayInNextSetArg(text.c_str(), CL_OUT_OF_RESOURCES);
  EXPECT_ERROR(OUT_OF_RESOURCES, setArgument());
  EXPECT_SAYS(lastError(adapter), "says: " + text.substr(0, 512) + ")");
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_INFO], text);
}

TEST_F(Notes, AFailureQuotesNoEarlierNote) {
  layer().say("old news");
  layer().sayInNextSetArg(nullptr, CL_OUT_OF_RESOURCES);
  EXPECT_ERROR(OUT_OF_RESOURCES, setArgument());
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "says", lastError(adapter));
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_INFO], "old news");
}

TEST_F(Notes, ANoteInACallThatSucceedsIsOnlyInfo) {
  layer().sayInNextSetArg("a hint", CL_SUCCESS);
  MUST(setArgument());
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_INFO], "the driver says: a hint");
  EXPECT_EQ(records.size(), 1u);
}

TEST_F(Notes, TheLoggerCallbackIsNotUnderTheKernelsLock) {
  std::future<ur_result_t> other;
  onRecord = [&] {
    other = std::async(std::launch::async, [&] { return setArgument(); });
    // The limit only turns a deadlock into a failure.
    EXPECT_EQ(other.wait_for(std::chrono::seconds(30)), std::future_status::ready);
  };
  layer().sayInNextSetArg("a hint", CL_SUCCESS);
  MUST(setArgument());
  ASSERT_TRUE(other.valid());
  EXPECT_SUCCESS(other.get());
}

TEST_F(Notes, ThoseOfADriversThreadComeInOrderWithTheNextCall) {
  std::thread([] {
    for (const char* text : {"first", "", "\n", "second"}) layer().say(text);
    layer().say(nullptr);
  }).join();
  EXPECT_TRUE(records.empty());
  MUST(urQueueFlush(queue));
  EXPECT_EQ(records[UR_LOGGER_LEVEL_INFO],
            "<OPENCL>[INFO]: the driver says: first\n<OPENCL>[INFO]: the driver says: second\n");
}

TEST_F(Notes, OneMayComeAfterItsContextHasGone) {
  add.reset();
  dropContext();
  layer().say("late");
  info<ur_backend_t>(adapter, UR_ADAPTER_INFO_BACKEND);
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_INFO], "late");
}

TEST_F(Notes, AFloodIsBoundedAndLaterNotesStillArrive) {
  for (int i = 0; i < 5000; ++i) layer().say(std::to_string(i).c_str());
  MUST(urQueueFlush(queue));
  EXPECT_EQ(std::ranges::count(records[UR_LOGGER_LEVEL_INFO], '\n'), 1024);
  layer().say("again");
  MUST(urQueueFlush(queue));
  EXPECT_SAYS(records[UR_LOGGER_LEVEL_INFO], "again");
}

}  // namespace
}  // namespace conformance
