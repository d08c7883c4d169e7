// Lets the tests control the test driver, and call Level Zero as an application would.
#pragma once

#include <level_zero/ze_api.h>

#include "double_test.hpp"
#include "level_zero/test_driver.h"

#define TEST_DRIVER(name) ::conformance::theDouble().control<decltype(zeTestDriver##name)>(#name)
#define ZE(name) \
  reinterpret_cast<decltype(&name)>(dlsym(dlopen("libze_loader.so.1", RTLD_NOW), #name))

namespace conformance {

/// Whether the device's IP version has this architecture and release.
inline bool isProduct(uint32_t architecture, uint32_t release) {
  // An old driver gives no IP version, which leaves this zero.
  uint32_t version = 0;
  urDeviceGetInfo(targets().front()->device, UR_DEVICE_INFO_IP_VERSION, sizeof version, &version,
                  nullptr);
  return version >> 14 == (architecture << 8 | release);
}

/// An event of the application's own, which holds back its waiters until the host signals it.
class Gate {
 public:
  explicit Gate(ur_context_handle_t context) : context_(context) {
    ur_native_handle_t native = 0;
    MUST(urContextGetNativeHandle(context, &native));
    const ze_event_pool_desc_t pool{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                    ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
    ZE(zeEventPoolCreate)(reinterpret_cast<ze_context_handle_t>(native), &pool, 0, nullptr, &pool_);
    const ze_event_desc_t desc{ZE_STRUCTURE_TYPE_EVENT_DESC};
    EXPECT_EQ(ZE(zeEventCreate)(pool_, &desc, &event_), ZE_RESULT_SUCCESS);
  }
  Gate(const Gate&) = delete;
  ~Gate() { EXPECT_EQ(ZE(zeEventPoolDestroy)(pool_), ZE_RESULT_SUCCESS); }

  /// Imports the event. The returned UR event owns it.
  Event give() const {
    const ur_event_native_properties_t owned{UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES, nullptr,
                                             true};
    Event event;
    MUST(urEventCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(event_), context_,
                                       &owned, event.out()));
    return event;
  }
  void open() const { ZE(zeEventHostSignal)(event_); }

 private:
  ur_context_handle_t context_;
  ze_event_pool_handle_t pool_ = nullptr;
  ze_event_handle_t event_ = nullptr;
};

}  // namespace conformance
