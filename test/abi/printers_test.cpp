// Tools parse the text of Intel's printers, so ours must give the same. Both loaders are opened in
// one process, where they see the same addresses.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <ur_print.h>

#include <array>
#include <stdexcept>
#include <string>
#include <tuple>

namespace {

template <class Printer>
Printer* find(const char* loader, const char* name) {
  void* library = dlopen(loader, RTLD_NOW | RTLD_LOCAL);
  void* symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw std::runtime_error(dlerror());
  return reinterpret_cast<Printer*>(symbol);
}

/// The result, the text and the size that the printer asks for.
template <class Printer, class... Args>
auto print(const char* loader, const char* name, size_t capacity, const Args&... args) {
  std::string text(capacity, '\0');
  size_t size = 0;
  const ur_result_t result =
      find<Printer>(loader, name)(args..., capacity ? text.data() : nullptr, capacity, &size);
  return std::tuple(result, std::string(text.c_str()), size);
}

#define EXPECT_SAME_IN(capacity, printer, ...)                                     \
  EXPECT_EQ(print<decltype(printer)>(OUR_LOADER, #printer, capacity, __VA_ARGS__), \
            print<decltype(printer)>(INTEL_LOADER, #printer, capacity, __VA_ARGS__))
#define EXPECT_SAME(printer, ...) EXPECT_SAME_IN(8192, printer, __VA_ARGS__)

template <class Handle>
Handle fake(uintptr_t address) {
  return reinterpret_cast<Handle>(address);
}

TEST(Printers, ComeFromTwoLibraries) {
  EXPECT_NE(find<decltype(urPrintResult)>(OUR_LOADER, "urPrintResult"),
            find<decltype(urPrintResult)>(INTEL_LOADER, "urPrintResult"));
}

TEST(Printers, BufferSizes) {
  constexpr size_t needed = sizeof "UR_RESULT_SUCCESS";
  for (const size_t capacity : {size_t{0}, size_t{1}, needed - 1, needed})
    EXPECT_SAME_IN(capacity, urPrintResult, UR_RESULT_SUCCESS) << capacity;
}

TEST(Printers, PlainStructures) {
  EXPECT_SAME(urPrintRectRegion, ur_rect_region_t{1, 2, UINT64_MAX});
  EXPECT_SAME(urPrintCodeLocation, ur_code_location_t{"main", "main.cpp", 12, 3});
  EXPECT_SAME(urPrintCodeLocation, ur_code_location_t{});
  EXPECT_SAME(urPrintImageFormat,
              ur_image_format_t{UR_IMAGE_CHANNEL_ORDER_RGBA, UR_IMAGE_CHANNEL_TYPE_FLOAT});
  EXPECT_SAME(urPrintSamplerDesc,
              ur_sampler_desc_t{UR_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, true,
                                UR_SAMPLER_ADDRESSING_MODE_CLAMP, UR_SAMPLER_FILTER_MODE_LINEAR});
  EXPECT_SAME(urPrintExpSamplerMipProperties,
              ur_exp_sampler_mip_properties_t{UR_STRUCTURE_TYPE_EXP_SAMPLER_MIP_PROPERTIES, nullptr,
                                              0, 2.5, 16, UR_SAMPLER_FILTER_MODE_NEAREST});
}

TEST(Printers, FlagsAndChains) {
  ur_queue_index_properties_t index{UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES, nullptr, 7};
  for (const ur_queue_flags_t flags : {0u, 2u, 0x23u, 0x40000001u}) {
    EXPECT_SAME(urPrintQueueProperties,
                ur_queue_properties_t{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, &index, flags});
  }
}

TEST(Printers, Unions) {
  ur_kernel_launch_property_t property{UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION,
                                       {.clusterDim = {1, 2, 3}}};
  EXPECT_SAME(urPrintKernelLaunchProperty, property);
  EXPECT_SAME(urPrintDevicePartitionProperty,
              ur_device_partition_property_t{UR_DEVICE_PARTITION_EQUALLY, {.equally = 4}});
}

TEST(Printers, PackWithArraysAndOutputs) {
  auto queue = fake<ur_queue_handle_t>(0x10);
  const ur_event_handle_t events[] = {fake<ur_event_handle_t>(0x20), fake<ur_event_handle_t>(0x30)};
  const ur_event_handle_t* waits = events;
  uint32_t count = 2;
  auto event = fake<ur_event_handle_t>(0x40);
  ur_event_handle_t* out = &event;
  const ur_enqueue_events_wait_params_t pack{&queue, &count, &waits, &out};
  EXPECT_SAME(urPrintEnqueueEventsWaitParams, &pack);
  EXPECT_SAME(urPrintFunctionParams, UR_FUNCTION_ENQUEUE_EVENTS_WAIT, &pack);
  count = 0, waits = nullptr, out = nullptr;
  EXPECT_SAME(urPrintEnqueueEventsWaitParams, &pack);
}

TEST(Printers, PackWithAString) {
  auto program = fake<ur_program_handle_t>(0x10);
  const char* name = "saxpy";
  ur_kernel_handle_t kernel = nullptr;
  ur_kernel_handle_t* out = &kernel;
  const ur_kernel_create_params_t pack{&program, &name, &out};
  EXPECT_SAME(urPrintKernelCreateParams, &pack);
}

template <class T>
void compareAnswer(ur_device_info_t query, T answer) {
  auto device = fake<ur_device_handle_t>(0x10);
  size_t size = sizeof answer;
  void* value = &answer;
  size_t* sizeOut = nullptr;
  const ur_device_get_info_params_t pack{&device, &query, &size, &value, &sizeOut};
  EXPECT_SAME(urPrintDeviceGetInfoParams, &pack);
}

TEST(Printers, PackWithAnAnswer) {
  compareAnswer(UR_DEVICE_INFO_MAX_COMPUTE_UNITS, uint32_t{8});
  compareAnswer(UR_DEVICE_INFO_TYPE, UR_DEVICE_TYPE_CPU);
  compareAnswer(UR_DEVICE_INFO_PLATFORM, fake<ur_platform_handle_t>(0x20));
  compareAnswer(UR_DEVICE_INFO_QUEUE_PROPERTIES, ur_queue_flags_t{3});
  compareAnswer(UR_DEVICE_INFO_NAME, std::to_array("a device"));
  compareAnswer(UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES, std::array<size_t, 3>{8, 4, 2});
}

}  // namespace
