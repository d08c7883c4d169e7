#include <unistd.h>
#include <urchin.h>

#include <thread>

#include "support/opencl.hpp"

namespace {

/// Longer than the test's time-out, so that a lost wake-up fails.
constexpr uint32_t kForever = UINT32_MAX;

class Subscription : public OpenCl {
 protected:
  void TearDown() override {
    for (urchin_subscription_t each : made) urchinUnsubscribe(each);
    OpenCl::TearDown();
  }

  urchin_subscription_t subscribe(urchin_level_t level) {
    require(urchinSubscribe(level, &made.emplace_back()));
    return made.back();
  }

  static Lines drain(urchin_subscription_t subscription) {
    Lines texts;
    while (const urchin_record_t* record = urchinTakeRecord(subscription))
      texts.push_back(std::string(record->component) + " " + record->message);
    return texts;
  }

  std::vector<urchin_subscription_t> made;
  const testing::Matcher<const std::string&> error = Says("OPENCL urPlatformGetInfo failed");
};

TEST_F(Subscription, ARecordHasItsFields) {
  start();
  auto* subscription = subscribe(URCHIN_LEVEL_ERROR);
  failOnce();
  const urchin_record_t* record = urchinTakeRecord(subscription);
  ASSERT_NE(record, nullptr);
  EXPECT_STREQ(record->component, "OPENCL");
  EXPECT_THAT(record->message, testing::StartsWith("urPlatformGetInfo failed"));
  EXPECT_THAT(record->file, testing::EndsWith("pp"));
  EXPECT_GT(record->line, 0u);
  EXPECT_EQ(record->level, URCHIN_LEVEL_ERROR);
  EXPECT_GT(record->time, 1'600'000'000'000'000'000u);
  EXPECT_EQ(record->thread, static_cast<uint64_t>(gettid()));
  EXPECT_EQ(urchinTakeRecord(subscription), nullptr);
}

TEST_F(Subscription, EachHasItsOwnLevelAndNoneDisplacesTheCallbackOrPrints) {
  start();
  const Recorder& recorder = listen(adapter, UR_LOGGER_LEVEL_ERROR);
  auto* warnings = subscribe(URCHIN_LEVEL_WARNING);
  auto* errors = subscribe(URCHIN_LEVEL_ERROR);
  auto* nothing = subscribe(URCHIN_LEVEL_QUIET);
  const Printed printed = capture([&] {
    warnOnce();
    warnOnce();
    failOnce();
  });
  EXPECT_THAT(printed.err, IsEmpty());
  EXPECT_THAT(drain(warnings), ElementsAre(Says("OPENCL "), error));
  EXPECT_THAT(drain(errors), ElementsAre(error));
  EXPECT_THAT(drain(nothing), IsEmpty());
  for (urchin_subscription_t each : std::exchange(made, {})) urchinUnsubscribe(each);
  failOnce();
  EXPECT_THAT(recorder.texts(), ElementsAre(Says(kFailure), Says(kFailure)));
}

TEST_F(Subscription, WorksBeforeInitialisationAndLastsThroughTeardown) {
  auto* subscription = subscribe(URCHIN_LEVEL_INFO);
  for (int i = 0; i < 2; ++i) {
    init();
    ASSERT_OK(urLoaderTearDown());
    EXPECT_THAT(drain(subscription), Contains(Says("LOADER loaded adapter")));
  }
  start();
  failOnce();
  EXPECT_THAT(drain(subscription), Contains(error));
}

TEST_F(Subscription, GetsAForeignAdaptersRecordsWithoutHeaderOrPlace) {
  fake::Adapter& foreign = addFake("cuda");
  start();
  auto* subscription = subscribe(URCHIN_LEVEL_WARNING);
  foreign.log(UR_LOGGER_LEVEL_WARN, "too hot");
  const urchin_record_t* record = urchinTakeRecord(subscription);
  ASSERT_NE(record, nullptr);
  EXPECT_STREQ(record->component, "CUDA");
  EXPECT_STREQ(record->message, "too hot");
  EXPECT_EQ(record->file, nullptr);
}

TEST_F(Subscription, GetsNothingWhenLogsAreDisabled) {
  set("UR_DISABLE_LOGS", "1");
  auto* subscription = subscribe(URCHIN_LEVEL_TRACE);
  start();
  failOnce();
  EXPECT_THAT(drain(subscription), IsEmpty());
}

TEST_F(Subscription, CountsWhatItHasNoRoomFor) {
  start();
  auto* subscription = subscribe(URCHIN_LEVEL_ERROR);
  for (int i = 0; i < 65536 + 3; ++i) urQueueFinish(nullptr);
  const Lines texts = drain(subscription);
  ASSERT_EQ(texts.size(), 65537u);
  EXPECT_THAT(texts.back(), Says("LOADER 3 records were dropped"));
}

TEST_F(Subscription, AWaiterGetsEveryRecordWhileOthersComeAndGo) {
  start();
  auto* subscription = subscribe(URCHIN_LEVEL_ERROR);
  size_t taken = 0;
  onThreads(4, [&](int index) {
    while (index == 0 && taken < 600 && urchinWaitForRecord(subscription, kForever))
      taken += drain(subscription).size();
    for (int i = 0; index != 0 && i < 200; ++i) {
      urchin_subscription_t passing = nullptr;
      EXPECT_OK(urchinSubscribe(URCHIN_LEVEL_DEBUG, &passing));
      failOnce();
      urchinUnsubscribe(passing);
    }
  });
  EXPECT_EQ(taken, 600u);
}

TEST_F(Subscription, WakingEndsCurrentAndLaterWaits) {
  auto* subscription = subscribe(URCHIN_LEVEL_ERROR);
  EXPECT_FALSE(urchinWaitForRecord(subscription, 0));
  std::thread waiter([&] { EXPECT_FALSE(urchinWaitForRecord(subscription, kForever)); });
  urchinWake(subscription);
  waiter.join();
  EXPECT_FALSE(urchinWaitForRecord(subscription, kForever));
}

TEST_F(Subscription, RefusesBadArguments) {
  urchin_subscription_t none = nullptr;
  EXPECT_EQ(urchinSubscribe(URCHIN_LEVEL_INFO, nullptr), UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_EQ(urchinSubscribe(URCHIN_LEVEL_FORCE_UINT32, &none), UR_RESULT_ERROR_INVALID_ENUMERATION);
  EXPECT_EQ(urchinTakeRecord(none), nullptr);
  EXPECT_FALSE(urchinWaitForRecord(none, kForever));
  urchinWake(none);
  urchinUnsubscribe(none);
}

}  // namespace
