#include <unwind.h>

#include <barrier>
#include <latch>
#include <thread>

#include "support/opencl.hpp"

namespace {

using Handler = std::function<void(const char* text)>;

enum class Source { Ours, Foreign, Loader };

/// Runs for each place where a record can begin. There is a second adapter, `hip`.
class Callbacks : public OpenCl, public testing::WithParamInterface<Source> {
 protected:
  void SetUp() override {
    OpenCl::SetUp();
    cuda = &addFake("cuda");
    hip = &addFake("hip");
    start();
    subject = GetParam() == Source::Ours ? adapter : cuda->handle();
  }

  /// Logs one error for `subject`.
  void logError() const {
    ur_native_handle_t native = 0;
    switch (GetParam()) {
      case Source::Ours: failOnce(); break;
      case Source::Foreign: cuda->log(UR_LOGGER_LEVEL_ERROR, "failed"); break;
      case Source::Loader: urPlatformGetNativeHandle(cuda->platforms.front().handle(), &native);
    }
  }

  static void install(ur_adapter_handle_t target, Handler& handler) {
    const auto call = [](ur_logger_level_t, const char* text, void* data) {
      (*static_cast<Handler*>(data))(text);
    };
    EXPECT_OK(urAdapterSetLoggerCallback(target, call, &handler, UR_LOGGER_LEVEL_ERROR));
  }

  static void remove(ur_adapter_handle_t target) {
    EXPECT_OK(urAdapterSetLoggerCallback(target, nullptr, nullptr, UR_LOGGER_LEVEL_ERROR));
  }

  fake::Adapter* cuda = nullptr;
  fake::Adapter* hip = nullptr;
  ur_adapter_handle_t subject = nullptr;
};

TEST_P(Callbacks, ARecordReachesOnlyItsOwnAdaptersCallback) {
  const Recorder& own = listen(subject);
  const Recorder& other = listen(hip->handle());
  logError();
  EXPECT_THAT(own.levels(), ElementsAre(UR_LOGGER_LEVEL_ERROR));
  EXPECT_THAT(other.texts(), IsEmpty());
}

TEST_P(Callbacks, SettingAgainReplacesAndNullRemoves) {
  const Recorder& first = listen(subject);
  logError();
  const Recorder& second = listen(subject);
  logError();
  remove(subject);
  logError();
  EXPECT_THAT(first.texts(), SizeIs(1));
  EXPECT_THAT(second.texts(), SizeIs(1));
}

TEST_P(Callbacks, TheLevelSetterChangesTheLevelAndKeepsTheCallback) {
  const Recorder& recorder = listen(subject, UR_LOGGER_LEVEL_QUIET);
  logError();
  EXPECT_THAT(recorder.texts(), IsEmpty());
  ASSERT_OK(urAdapterSetLoggerCallbackLevel(subject, UR_LOGGER_LEVEL_ERROR));
  logError();
  EXPECT_THAT(recorder.texts(), SizeIs(1));
  ASSERT_OK(urAdapterSetLoggerCallbackLevel(subject, UR_LOGGER_LEVEL_QUIET));
  logError();
  EXPECT_THAT(recorder.texts(), SizeIs(1));
}

TEST_P(Callbacks, AnUnknownLevelIsRefusedAndChangesNothing) {
  constexpr auto kUnknown = UR_LOGGER_LEVEL_FORCE_UINT32;
  const Recorder& recorder = listen(subject);
  EXPECT_EQ(urAdapterSetLoggerCallbackLevel(subject, kUnknown),
            UR_RESULT_ERROR_INVALID_ENUMERATION);
  EXPECT_EQ(urAdapterSetLoggerCallback(subject, Recorder::callback, nullptr, kUnknown),
            UR_RESULT_ERROR_INVALID_ENUMERATION);
  logError();
  EXPECT_THAT(recorder.texts(), SizeIs(3));
}

TEST_P(Callbacks, EveryRecordFromManyThreadsArrivesOnceAndWhole) {
  const Recorder& recorder = listen(subject);
  logError();
  const std::string text = recorder.texts().at(0);
  onThreads(4, [&](int) {
    for (int i = 0; i < 250; ++i) logError();
  });
  EXPECT_EQ(recorder.texts(), Lines(1001, text));
}

TEST_P(Callbacks, ACallbackMayCallTheApi) {
  int calls = 0;
  Handler handler = [&](const char*) {
    ++calls;
    EXPECT_OK(urQueueFinish(queue));
    EXPECT_OK(urLoaderInit(0, nullptr));
    EXPECT_THAT(adapters(), SizeIs(3));
    EXPECT_OK(urLoaderTearDown());
  };
  install(subject, handler);
  logError();
  EXPECT_EQ(calls, 1);
}

TEST_P(Callbacks, ItsTextOutlastsAFailingCallThatItMakes) {
  int calls = 0;
  Handler handler = [&](const char* text) {
    if (++calls > 1) return;
    const std::string before = text;
    logError();
    urQueueFinish(nullptr);
    EXPECT_EQ(text, before);
  };
  install(subject, handler);
  logError();
  EXPECT_EQ(calls, 3);
}

TEST_P(Callbacks, ACallbackThatAlwaysFailsDoesNotRecurseWithoutEnd) {
  constexpr int kRunaway = 100;
  int calls = 0;
  Handler handler = [&](const char*) {
    if (++calls < kRunaway) logError();
  };
  install(subject, handler);
  logError();
  EXPECT_GT(calls, 1);
  EXPECT_LT(calls, kRunaway);
}

TEST_P(Callbacks, ACallbackMayReplaceSilenceAndRemoveItself) {
  std::string order;
  Handler third = [&](const char*) {
    order += '3';
    remove(subject);
  };
  Handler second = [&](const char*) {
    order += '2';
    EXPECT_OK(urAdapterSetLoggerCallbackLevel(subject, UR_LOGGER_LEVEL_QUIET));
  };
  Handler first = [&](const char*) {
    order += '1';
    install(subject, second);
  };
  install(subject, first);
  for (int i = 0; i < 3; ++i) logError();
  install(subject, third);
  for (int i = 0; i < 2; ++i) logError();
  EXPECT_EQ(order, "123");
}

TEST_P(Callbacks, TheSetterWaitsForTheOldCallbackWhileTheNewOneAlreadyWorks) {
  std::latch entered(1);
  std::latch mayLeave(1);
  std::atomic<int> oldCalls = 0;
  std::atomic<int> newCalls = 0;
  std::atomic<bool> left = false;
  Handler old = [&](const char*) {
    if (++oldCalls > 1) return;
    entered.count_down();
    mayLeave.wait();
    left = true;
  };
  Handler replacement = [&](const char*) { ++newCalls; };
  install(subject, old);
  std::thread stuck([&] { logError(); });
  entered.wait();
  std::thread setter([&] {
    install(subject, replacement);
    EXPECT_TRUE(left);
  });
  // Meanwhile a setter that does not wait has every chance to return.
  while (newCalls < 200) {
    logError();
    std::this_thread::yield();
  }
  mayLeave.count_down();
  stuck.join();
  setter.join();
}

TEST_P(Callbacks, ItsDataMayBeFreedOnceTheSetterReturns) {
  std::atomic<bool> done = false;
  std::atomic<int> retired = -1;
  onThreads(3, [&](int thread) {
    while (thread > 0 && !done) {
      logError();
      std::this_thread::yield();
    }
    if (thread > 0) return;
    for (int round = 0; round < 50; ++round) {
      std::atomic<bool> called = false;
      const auto handler = std::make_unique<Handler>([&, round](const char*) {
        called = true;
        called.notify_one();
        std::this_thread::yield();
        EXPECT_GT(round, retired);
      });
      install(subject, *handler);
      called.wait(false);
      remove(subject);
      retired = round;
    }
    done = true;
  });
}

TEST_P(Callbacks, NoRecordIsLostOrDoubledWhileSettersRace) {
  std::atomic<int> calls = 0;
  Handler count = [&](const char*) { ++calls; };
  Handler handlers[] = {count, count};
  install(subject, count);
  onThreads(5, [&](int thread) {
    for (int i = 0; i < 200; ++i) {
      if (thread < 2) {
        install(subject, handlers[thread]);
      } else if (thread == 2) {
        EXPECT_OK(urAdapterSetLoggerCallbackLevel(
            subject, i % 2 ? UR_LOGGER_LEVEL_WARN : UR_LOGGER_LEVEL_ERROR));
      } else {
        logError();
      }
    }
  });
  EXPECT_EQ(calls, 400);
}

TEST_P(Callbacks, ThreadsInsideOneCallbackMayAllReplaceIt) {
  std::barrier allInside(3);
  std::atomic<int> newCalls = 0;
  Handler replacement = [&](const char*) { ++newCalls; };
  Handler old = [&](const char*) {
    allInside.arrive_and_wait();
    install(subject, replacement);
  };
  install(subject, old);
  onThreads(3, [&](int) { logError(); });
  logError();
  EXPECT_EQ(newCalls, 1);
}

TEST_P(Callbacks, CallbacksOfTwoAdaptersMayReplaceEachOther) {
  std::barrier bothInside(2);
  std::atomic<int> newCalls = 0;
  Handler replacement = [&](const char*) { ++newCalls; };
  const auto replacing = [&](ur_adapter_handle_t other) -> Handler {
    return [&, other](const char*) {
      bothInside.arrive_and_wait();
      install(other, replacement);
    };
  };
  Handler first = replacing(hip->handle());
  Handler second = replacing(subject);
  install(subject, first);
  install(hip->handle(), second);
  for (int round = 0; round < 2; ++round) {
    onThreads(2, [&](int thread) {
      thread == 0 ? logError() : hip->log(UR_LOGGER_LEVEL_ERROR, "failed");
    });
  }
  EXPECT_EQ(newCalls, 2);
}

TEST_P(Callbacks, WhatACallbackThrowsDoesNotReachTheCaller) {
  int calls = 0;
  Handler handler = [&](const char*) { throw ++calls; };
  install(subject, handler);
  for (int i = 0; i < 2; ++i) EXPECT_NO_THROW(logError());
  EXPECT_EQ(calls, 2);
  // This would wait for ever if the callback still counted as running.
  onThreads(1, [&](int) { remove(subject); });
}

TEST_P(Callbacks, AnythingThatACallbackThrowsIsDestroyed) {
  const auto token = std::make_shared<int>();
  static bool foreignIsGone = false;
  // As another language's runtime would raise it.
  _Unwind_Exception foreign{0x4f54484552000000,
                            [](_Unwind_Reason_Code, _Unwind_Exception*) { foreignIsGone = true; }};
  Handler handlers[] = {[&](const char*) { throw std::shared_ptr(token); },
                        [](const char*) { throw std::bad_alloc(); },
                        [](const char* text) { throw std::runtime_error(text); },
                        [&](const char*) { _Unwind_RaiseException(&foreign); }};
  for (Handler& handler : handlers) {
    install(subject, handler);
    EXPECT_NO_THROW(logError());
  }
  remove(subject);
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_TRUE(std::exchange(foreignIsGone, false));
}

void PrintTo(Source source, std::ostream* out) {
  constexpr const char* kNames[] = {"OurAdapter", "AForeignAdapter", "TheLoader"};
  *out << kNames[static_cast<int>(source)];
}

INSTANTIATE_TEST_SUITE_P(From, Callbacks,
                         testing::Values(Source::Ours, Source::Foreign, Source::Loader),
                         testing::PrintToStringParamName());

}  // namespace
