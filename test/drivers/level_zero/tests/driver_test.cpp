// Shows that the driver's checks can fail, and that its modes and controls do something.
#include <bit>
#include <thread>

#include "fixture.hpp"

namespace {

TEST_F(TestDriver, ReordersOnlyWhatNothingOrders) {
  uint32_t* word = newWord();
  const auto timesOvertaken = [&](ze_command_list_handle_t list) {
    ze_event_handle_t start = newEvent();
    int overtaken = 0;
    for (int round = 0; round < 20; ++round) {
      OK(fill(list, word, 1, nullptr, start));
      OK(fill(list, word, 0, nullptr, start));
      OK(zeEventHostSignal(start));
      finish(list);
      OK(zeEventHostReset(start));
      overtaken += *word != 0;
    }
    return overtaken;
  };
  EXPECT_GT(timesOvertaken(newList()), 10);
  EXPECT_EQ(timesOvertaken(newList({.flags = ZE_COMMAND_QUEUE_FLAG_IN_ORDER})), 0);
}

TEST_F(TestDriver, WorkPassesALongKernelWithNobodyWaiting) {
  uint32_t* flag = newWord();
  auto *list = newList(), *other = newList();
  ze_event_handle_t done = newEvent();
  OK(launch(list, newKernel(newModule(), "spin", flag)));
  EXPECT_EQ(zeCommandListHostSynchronize(list, 50'000'000), ZE_RESULT_NOT_READY);
  OK(fill(other, flag, 1, done));
  while (zeEventQueryStatus(done) == ZE_RESULT_NOT_READY) std::this_thread::yield();
  finish(list);
}

TEST_F(TestDriver, RefusesToDestroyWhatIsInUse) {
  uint32_t* word = newWord();
  auto* list = newList();
  auto *start = newEvent(), *done = newEvent();
  OK(fill(list, word, 1, done, start));
  MISUSE(zeMemFree(context, word), "uses the allocation");
  MISUSE(zeCommandListDestroy(list), "uses the command list");
  MISUSE(zeEventDestroy(start), "uses the event");
  MISUSE(zeEventHostReset(done), "uses the event");
  MISUSE(zeEventHostSignal(done), "about to be");
  MISUSE(zeEventPoolDestroy(lastPool), "live event");
  MISUSE(zeContextDestroy(context), "still has a live");
  OK(zeEventHostSignal(start));
  finish(list);
  MISUSE(fill(list, word, 1, done), "already signalled");
}

TEST_F(TestDriver, RefusesWhatADeviceCannotDo) {
  uint32_t *word = newWord(), plain[4] = {};
  auto *list = newList(), *copier = newList({.ordinal = kCopyGroup});
  MISUSE(zeCommandListAppendMemoryFill(list, word, plain, 3, 3, nullptr, 0, nullptr), "pattern");
  MISUSE(zeCommandListAppendMemoryFill(copier, word, plain, 4, 4, nullptr, 0, nullptr), "pattern");
  MISUSE(zeCommandListAppendMemoryCopy(list, plain, word, 5, nullptr, 0, nullptr), "past");
  MISUSE(fill(newList({}, 1), word, 1), "cannot reach");
  MISUSE(fill(list, newWord(newContext()), 1), "another context");
  ze_kernel_timestamp_result_t times;
  MISUSE(zeEventQueryKernelTimestamp(newEvent(), &times), "no timestamps");
}

TEST_F(TestDriver, RefusesAStaleHandle) {
  const ze_context_desc_t desc{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  ze_context_handle_t gone = nullptr;
  OK(zeContextCreate(driver, &desc, &gone));
  OK(zeContextDestroy(gone));
  newContext();
  MISUSE(zeContextGetStatus(gone), "not a live context");
}

TEST_F(TestDriver, RefusesTwoThreadsInOneList) {
  auto* list = newList({.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS});
  ze_event_handle_t start = newEvent();
  CONTROL(zeTestDriverResetCalls)();
  const std::jthread first([&] { OK(zeCommandListAppendWaitOnEvents(list, 1, &start)); });
  while (CONTROL(zeTestDriverCalls)("zeCommandListAppendWaitOnEvents") == 0)
    std::this_thread::yield();
  MISUSE(zeCommandListAppendBarrier(list, nullptr, 0, nullptr), "another thread");
  OK(zeEventHostSignal(start));
}

TEST_F(TestDriver, AWaitCapturesACounterBasedEvent) {
  const ze_event_pool_counter_based_exp_desc_t desc{
      ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC};
  auto *counter = newEvent(0, &desc), *later = newEvent();
  auto *producer = newList({.flags = ZE_COMMAND_QUEUE_FLAG_IN_ORDER}), *consumer = newList();
  uint32_t* word = newWord();
  OK(fill(producer, word, 1, counter));
  OK(fill(consumer, word, 0, nullptr, counter));
  OK(zeCommandListAppendBarrier(producer, counter, 1, &later));
  finish(consumer);
  EXPECT_EQ(*word, 0U);
  EXPECT_EQ(zeEventQueryStatus(counter), ZE_RESULT_NOT_READY);
  MISUSE(zeEventHostReset(counter), "counter-based");
  MISUSE(fill(consumer, word, 0, counter), "in-order");
  OK(zeEventHostSignal(later));
  finish(producer);
}

TEST_F(TestDriver, ChecksLaunchesAndCapturesArguments) {
  uint32_t *word = newWord(), value = 7;
  auto* list = newList();
  auto* module = newModule();
  auto* kernel = newKernel(module, "store", word);
  EXPECT_EQ(launch(list, kernel), ZE_RESULT_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(zeKernelSetArgumentValue(kernel, 2, 4, &value),
            ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX);
  EXPECT_EQ(zeKernelSetArgumentValue(kernel, 1, 2, &value),
            ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
  OK(zeKernelSetArgumentValue(kernel, 1, 4, &value));
  MISUSE(zeKernelSetGroupSize(kernel, 64, 64, 1), "group of");
  MISUSE(launch(newList({.ordinal = kCopyGroup}), kernel), "copy engine");
  MISUSE(launch(newList({}, 1), kernel), "another card");
  MISUSE(zeModuleDestroy(module), "live kernel");

  ze_event_handle_t start = newEvent();
  OK(zeCommandListAppendLaunchKernel(list, kernel, &kOneGroup, nullptr, 1, &start));
  OK(zeKernelSetArgumentValue(kernel, 1, 4, &++value));
  MISUSE(zeKernelDestroy(kernel), "uses the kernel");
  OK(zeEventHostSignal(start));
  finish(list);
  EXPECT_EQ(*word, 7U);
}

TEST_F(TestDriver, ANativeBinaryRunsOnMappedMemory) {
  auto* built = newModule();
  size_t size = 0;
  OK(zeModuleGetNativeBinary(built, &size, nullptr));
  std::string binary(size, '\0');
  OK(zeModuleGetNativeBinary(built, &size, reinterpret_cast<uint8_t*>(binary.data())));

  ze_physical_mem_desc_t desc{ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC};
  ze_physical_mem_handle_t memory = nullptr;
  void* address = nullptr;
  OK(zeVirtualMemQueryPageSize(context, cards[0], 1, &desc.size));
  OK(zePhysicalMemCreate(context, cards[0], &desc, &memory));
  OK(zeVirtualMemReserve(context, nullptr, desc.size, &address));
  OK(zeVirtualMemMap(context, address, desc.size, memory, 0, ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE));
  auto* kernel = newKernel(newModule(binary, ZE_MODULE_FORMAT_NATIVE), "store", address);
  auto* list = newList({.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS});
  const uint32_t value = 5;
  OK(zeKernelSetArgumentValue(kernel, 1, 4, &value));
  OK(launch(list, kernel));
  EXPECT_EQ(*static_cast<uint32_t*>(address), value);
  MISUSE(zeVirtualMemFree(context, address, desc.size), "live mapping");
  OK(zeVirtualMemUnmap(context, address, desc.size));
  MISUSE(launch(list, kernel), "went away");
  OK(zeVirtualMemFree(context, address, desc.size));
  OK(zePhysicalMemDestroy(context, memory));
}

TEST_F(TestDriver, AKernelSamplesALayerOfAnImage) {
  const ze_image_desc_t imageDesc{.stype = ZE_STRUCTURE_TYPE_IMAGE_DESC,
                                  .type = ZE_IMAGE_TYPE_2DARRAY,
                                  .format = {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_TYPE_FLOAT},
                                  .width = 2,
                                  .height = 1,
                                  .arraylevels = 2};
  const ze_sampler_desc_t samplerDesc{ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr,
                                      ZE_SAMPLER_ADDRESS_MODE_CLAMP};
  auto* image = make(zeImageDestroy, zeImageCreate, context, cards[0], &imageDesc);
  auto* copy = make(zeImageDestroy, zeImageCreate, context, cards[0], &imageDesc);
  auto* sampler = make(zeSamplerDestroy, zeSamplerCreate, context, cards[0], &samplerDesc);
  auto* list = newList({.flags = ZE_COMMAND_QUEUE_FLAG_IN_ORDER});
  uint32_t* word = newWord();
  auto* kernel = newKernel(newModule(), "sample", word);
  OK(zeKernelSetArgumentValue(kernel, 1, sizeof copy, &copy));
  OK(zeKernelSetArgumentValue(kernel, 2, sizeof sampler, &sampler));
  const float pixels[] = {1, 2, 3, 4};
  const ze_image_region_t beyond{0, 0, 2, 1, 1, 1};
  MISUSE(zeCommandListAppendImageCopyFromMemory(list, image, pixels, &beyond, nullptr, 0, nullptr),
         "leaves the image");
  ze_event_handle_t start = newEvent();
  OK(zeCommandListAppendImageCopyFromMemory(list, image, pixels, nullptr, nullptr, 1, &start));
  OK(zeCommandListAppendImageCopy(list, copy, image, nullptr, 0, nullptr));
  OK(launch(list, kernel));
  MISUSE(zeImageDestroy(image), "uses the image");
  MISUSE(zeSamplerDestroy(sampler), "uses the sampler");
  OK(zeEventHostSignal(start));
  finish(list);
  EXPECT_EQ(std::bit_cast<float>(*word), 4);
}

TEST_F(TestDriver, UnresolvedImportsFailOnlyAtTheLink) {
  auto* module = newModule("importing");
  ze_module_properties_t properties{ZE_STRUCTURE_TYPE_MODULE_PROPERTIES};
  OK(zeModuleGetProperties(module, &properties));
  EXPECT_EQ(properties.flags, ZE_MODULE_PROPERTY_FLAG_IMPORTS);
  ze_module_build_log_handle_t log = nullptr;
  EXPECT_EQ(zeModuleDynamicLink(1, &module, &log), ZE_RESULT_ERROR_MODULE_LINK_FAILURE);
  char text[200] = "";
  size_t size = sizeof text;
  OK(zeModuleBuildLogGetString(log, &size, text));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "defined_elsewhere", text);
  OK(zeModuleBuildLogDestroy(log));
}

TEST_F(TestDriver, FailsACallAndLosesTheDevice) {
  uint32_t* word = newWord();
  auto* list = newList();
  CONTROL(zeTestDriverFailNth)(1, ZE_RESULT_ERROR_UNKNOWN);
  EXPECT_EQ(fill(list, word, 1), ZE_RESULT_ERROR_UNKNOWN);
  EXPECT_STREQ(CONTROL(zeTestDriverFailedFunction)(), "zeCommandListAppendMemoryFill");

  OK(fill(list, word, 1, nullptr, newEvent()));
  std::thread waiter(
      [&] { EXPECT_EQ(zeCommandListHostSynchronize(list, kLong), ZE_RESULT_ERROR_DEVICE_LOST); });
  CONTROL(zeTestDriverLoseDevice)();
  waiter.join();
  CONTROL(zeTestDriverRecoverDevice)();
  finish(list);
  EXPECT_EQ(*word, 0U);
}

TEST_F(TestDriver, NarrowTimestampsWrap) {
  ze_device_properties_t properties{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
  OK(zeDeviceGetProperties(cards[0], &properties));
  EXPECT_LT(properties.kernelTimestampValidBits, properties.timestampValidBits);
  const uint64_t period = uint64_t{1} << properties.timestampValidBits;
  CONTROL(zeTestDriverAdvanceClock)(period * properties.timerResolution);
  uint64_t host = 0, ticks = 0;
  OK(zeDeviceGetGlobalTimestamps(cards[0], &host, &ticks));
  EXPECT_LT(ticks, period);
}

}  // namespace
