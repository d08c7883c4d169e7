// What the test doubles of the drivers have in common.
#pragma once

#include <dlfcn.h>

#include <mutex>
#include <set>

#include "support/pool.h"

namespace conformance {

struct Double {
  const char* library;
  /// Of its control functions.
  const char* prefix;
  int kindsOfObject;
  /// How the names of its failures begin, and two of them.
  const char* resultPrefix;
  int unknown;
  int outOfMemory;
  const char* deviceAllocator;
  /// The function that asks whether an event is complete.
  const char* statusQuery;
  /// The kind of object that an allocation is.
  int allocationKind;
  const char* launcher;
  /// A failure that the adapter reads as INVALID_VALUE.
  int invalidValue;
  /// The driver's functions that the adapter lists, and those of them that no job can fail.
  std::set<std::string> functions;
  std::set<std::string> outOfReach;
  /// Whether each UR context has a driver's context, which is the first kind of object.
  bool makesContexts = false;
  /// With peers, virtual memory, and buffers that are plain addresses.
  bool isGpu = true;
  /// How many streams a device keeps for later queues.
  size_t spareStreams = 0;

  template <class Function>
  Function* control(const char* name) const {
    void* address =
        dlsym(dlopen(library, RTLD_NOW | RTLD_NOLOAD), (std::string(prefix) + name).c_str());
    if (!address) fail(std::string(library) + " has no control " + name);
    return reinterpret_cast<Function*>(address);
  }

  uint64_t calls(const char* name = nullptr) const {
    return control<uint64_t(const char*)>("Calls")(name);
  }
  void resetCalls() const { control<void()>("ResetCalls")(); }
  void failNth(uint64_t nth, int result) const {
    control<void(uint64_t, int)>("FailNth")(nth, result);
  }
  void failNext(const char* name, int result) const {
    control<void(const char*, int)>("FailNext")(name, result);
  }
  std::string failedFunction() const { return control<const char*()>("FailedFunction")(); }
};

/// Holds up a queue until the device is lost.
struct Hang {
  virtual ~Hang() = default;
  virtual void loseDevice() = 0;
  virtual void recover() = 0;

  Event event;
};

/// Each executable defines these for its driver.
const Double& theDouble();
std::unique_ptr<Hang> startHang(ur_context_handle_t context, ur_device_handle_t device,
                                ur_queue_handle_t queue);
void freeThroughDriver(ur_platform_handle_t platform, ur_native_handle_t context, void* memory);

/// Keeps the adapter's warnings, and fails if the driver was misused.
template <class Base>
class WatchedTest : public Base {
 protected:
  void SetUp() override {
    Base::SetUp();
    misuses_ = theDouble().control<uint64_t()>("Misuses")();
    const auto keep = [](ur_logger_level_t level, const char* text, void* data) {
      auto& test = *static_cast<WatchedTest*>(data);
      const std::lock_guard lock(test.mutex_);
      if (level == UR_LOGGER_LEVEL_WARN) test.warnings_ += text;
    };
    MUST(urAdapterSetLoggerCallback(this->adapter, keep, this, UR_LOGGER_LEVEL_WARN));
  }

  void TearDown() override {
    Base::TearDown();
    EXPECT_SUCCESS(urAdapterSetLoggerCallbackLevel(this->adapter, UR_LOGGER_LEVEL_QUIET));
    EXPECT_EQ(theDouble().control<uint64_t()>("Misuses")(), misuses_)
        << theDouble().control<const char*()>("LastMisuse")();
  }

  std::string takeWarnings() {
    const std::lock_guard lock(mutex_);
    return std::exchange(warnings_, "");
  }

  static void enqueueQuietly(ur_queue_handle_t on, ur_kernel_handle_t kernel) {
    const size_t items = Base::kCount;
    MUST(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &items, nullptr, 0, nullptr, 0, nullptr,
                               nullptr));
  }

 private:
  uint64_t misuses_ = 0;
  std::mutex mutex_;
  std::string warnings_;
};

using DoubleTest = WatchedTest<RawUsmTest>;

}  // namespace conformance
