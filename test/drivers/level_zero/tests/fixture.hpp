// A context on the test driver, reached through the real loader.
#pragma once

#include <dlfcn.h>
#include <gtest/gtest.h>
#include <level_zero/ze_api.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <iterator>
#include <vector>

#include "../test_driver.h"

#define CONTROL(name) \
  reinterpret_cast<decltype(&name)>(dlsym(dlopen(TEST_DRIVER, RTLD_NOW | RTLD_NOLOAD), #name))

#define OK(call) EXPECT_EQ(call, ZE_RESULT_SUCCESS)

#define MISUSE(call, words)                                                              \
  do {                                                                                   \
    EXPECT_NE(call, ZE_RESULT_SUCCESS);                                                  \
    EXPECT_EQ(CONTROL(zeTestDriverMisuses)(), ++misuses);                                \
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, CONTROL(zeTestDriverLastMisuse)()); \
  } while (false)

/// Each test ends by destroying what it made, and must leave nothing and add no other misuse.
class TestDriver : public testing::Test {
 protected:
  static constexpr uint32_t kCopyGroup = 1;
  static constexpr uint64_t kLong = 20'000'000'000;
  static constexpr ze_group_count_t kOneGroup{1, 1, 1};

  void SetUp() override {
    setenv("ZE_ENABLE_ALT_DRIVERS", TEST_DRIVER, 1);
    setenv("ZE_TEST_DRIVER_MODE", "multi,no_peers,reorder,narrow", 1);
    setenv("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE", 1);
    ASSERT_EQ(zeInit(0), ZE_RESULT_SUCCESS);
    uint32_t count = 1;
    OK(zeDriverGet(&count, &driver));
    count = 2;
    OK(zeDeviceGet(driver, &count, cards));
    context = newContext();
    misuses = CONTROL(zeTestDriverMisuses)();
  }

  void TearDown() override {
    if (!context) return;
    for (; !cleanups_.empty(); cleanups_.pop_back()) OK(cleanups_.back()());
    EXPECT_EQ(CONTROL(zeTestDriverMisuses)(), misuses) << CONTROL(zeTestDriverLastMisuse)();
    for (int kind = 0; kind < ZE_TEST_DRIVER_KIND_COUNT; ++kind)
      EXPECT_EQ(CONTROL(zeTestDriverLive)(static_cast<ZeTestDriverKind>(kind)), 0U) << kind;
  }

  template <class Handle, class... Parameters, class... Arguments>
  Handle make(ze_result_t (*destroy)(Handle), ze_result_t (*create)(Parameters...),
              Arguments... arguments) {
    Handle handle = nullptr;
    OK(create(arguments..., &handle));
    cleanups_.emplace_back([=] { return destroy(handle); });
    return handle;
  }

  ze_context_handle_t newContext() {
    const ze_context_desc_t desc{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    return make(zeContextDestroy, zeContextCreate, driver, &desc);
  }

  ze_command_list_handle_t newList(ze_command_queue_desc_t desc = {}, int card = 0) {
    desc.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC;
    return make(zeCommandListDestroy, zeCommandListCreateImmediate, context, cards[card], &desc);
  }

  ze_event_handle_t newEvent(ze_event_pool_flags_t flags = 0, const void* next = nullptr) {
    const ze_event_pool_desc_t poolDesc{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, next,
                                        flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
    const ze_event_desc_t desc{ZE_STRUCTURE_TYPE_EVENT_DESC};
    lastPool = make(zeEventPoolDestroy, zeEventPoolCreate, context, &poolDesc, 0, nullptr);
    return make(zeEventDestroy, zeEventCreate, lastPool, &desc);
  }

  /// One word of device memory, which a test may read directly because it is really the host's.
  uint32_t* newWord(ze_context_handle_t owner = nullptr) {
    const ze_device_mem_alloc_desc_t desc{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    void* word = nullptr;
    if (!owner) owner = context;
    OK(zeMemAllocDevice(owner, &desc, 4, 0, cards[0], &word));
    cleanups_.emplace_back([=] { return zeMemFree(owner, word); });
    return &(*static_cast<uint32_t*>(word) = 0);
  }

  ze_module_handle_t newModule(const std::string& bytes, ze_module_format_t format) {
    const ze_module_desc_t desc{ZE_STRUCTURE_TYPE_MODULE_DESC, nullptr, format, bytes.size(),
                                reinterpret_cast<const uint8_t*>(bytes.data())};
    ze_module_handle_t module = nullptr;
    OK(zeModuleCreate(context, cards[0], &desc, &module, nullptr));
    cleanups_.emplace_back([=] { return zeModuleDestroy(module); });
    return module;
  }

  ze_module_handle_t newModule(const std::string& name = "whole") {
    std::ifstream file(KERNEL_FOLDER "/" + name + ".spv", std::ios::binary);
    return newModule({std::istreambuf_iterator<char>(file), {}}, ZE_MODULE_FORMAT_IL_SPIRV);
  }

  ze_kernel_handle_t newKernel(ze_module_handle_t module, const char* name, void* target) {
    const ze_kernel_desc_t desc{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name};
    ze_kernel_handle_t kernel = make(zeKernelDestroy, zeKernelCreate, module, &desc);
    OK(zeKernelSetArgumentValue(kernel, 0, sizeof target, &target));
    return kernel;
  }

  static ze_result_t fill(ze_command_list_handle_t list, uint32_t* word, uint8_t byte,
                          ze_event_handle_t signal = nullptr, ze_event_handle_t wait = nullptr) {
    return zeCommandListAppendMemoryFill(list, word, &byte, 1, 4, signal, wait ? 1 : 0, &wait);
  }

  static ze_result_t launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel) {
    return zeCommandListAppendLaunchKernel(list, kernel, &kOneGroup, nullptr, 0, nullptr);
  }

  static void finish(ze_command_list_handle_t list) {
    OK(zeCommandListHostSynchronize(list, kLong));
  }

  ze_driver_handle_t driver = nullptr;
  ze_device_handle_t cards[2] = {};
  ze_context_handle_t context = nullptr;
  ze_event_pool_handle_t lastPool = nullptr;
  uint64_t misuses = 0;

 private:
  std::vector<std::function<ze_result_t()>> cleanups_;
};
