#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/owned.h"
#include "support/programs.h"
#include "support/queries.h"

// Declares a suite whose tests run once for each device.
#define DEVICE_SUITE(Name, Base)                                 \
  class Name : public Base {};                                   \
  INSTANTIATE_TEST_SUITE_P(, Name, testing::ValuesIn(targets()), \
                           [](const auto& instance) { return instance.param->label; })

namespace conformance {

using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint32_t>;
using Waits = std::vector<ur_event_handle_t>;

// A device under test.
struct Target {
  ur_adapter_handle_t adapter;
  ur_platform_handle_t platform;
  ur_device_handle_t device;
  ur_backend_t backend;
  std::string label;
  std::string driver;  // "PLATFORM NAME DRIVER VERSION"
  // Shared between tests, because building a program takes longer than most tests do.
  Context context;
  std::map<std::string, Program> programs;
};
void PrintTo(const Target* target, std::ostream* out);

// Filled by main, before GoogleTest makes its instances.
std::vector<Target*>& targets();

// The length of the loop in a slow kernel. An interpreter needs a shorter one: see --delay-rounds.
inline uint32_t delayRounds = 8'000'000;

// Whether UR_ENABLE_LAYERS turns on parameter validation, which refuses more than adapters must.
bool validating();

// Intel's loader, with no layer on, reads the table of a null handle and crashes.
bool loaderChecksHandles();

// Why the driver cannot pass the test "Suite.Name", or null.
const char* knownDefect(const std::string& driver, const std::string& test);
// One of those defects spoils only one check of some other tests, which leave that check out.
bool keepsFreedMemory(const std::string& driver);

// Calls a function that ends in (capacity, list, count).
template <class Handle, class Function, class... Arguments>
std::vector<Handle> enumerate(Function function, Arguments... arguments) {
  uint32_t count = 0;
  MUST(function(arguments..., 0, nullptr, &count));
  std::vector<Handle> handles(count);
  if (count != 0) MUST(function(arguments..., count, handles.data(), nullptr));
  return handles;
}

inline std::string lastError(ur_adapter_handle_t adapter) {
  const char* message = "";
  int32_t code = 0;
  MUST(urAdapterGetLastError(adapter, &message, &code));
  return message;
}

#define EXPECT_SAYS(text, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, text)

Words sequence(size_t count, uint32_t first = 0);
// No short period, so that a copy from the wrong offset shows.
Bytes noise(size_t count, uint32_t seed = 1);

Context makeContext(const std::vector<ur_device_handle_t>& devices);
// Skips the test if it asks for out-of-order execution that the device lacks.
Queue makeQueue(ur_context_handle_t context, ur_device_handle_t device, ur_queue_flags_t flags = 0);
Kernel makeKernel(ur_program_handle_t program, const char* name);

template <class T>
Mem makeBuffer(ur_context_handle_t context, std::vector<T> data,
               ur_mem_flags_t access = UR_MEM_FLAG_READ_WRITE) {
  const ur_buffer_properties_t host{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, data.data()};
  Mem buffer;
  MUST(urMemBufferCreate(context, access | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER,
                         data.size() * sizeof(T), &host, buffer.out()));
  return buffer;
}

template <class T = uint32_t>
std::vector<T> readBuffer(ur_queue_handle_t queue, ur_mem_handle_t buffer,
                          const Waits& waits = {}) {
  const auto size = info<size_t>(buffer, UR_MEM_INFO_SIZE);
  std::vector<T> data(size / sizeof(T));
  MUST(urEnqueueMemBufferRead(queue, buffer, true, 0, size, data.data(), waits.size(),
                              waits.empty() ? nullptr : waits.data(), nullptr));
  return data;
}

template <class T>
void setArg(ur_kernel_handle_t kernel, uint32_t index, const T& value) {
  if constexpr (std::is_convertible_v<const T&, ur_mem_handle_t>)
    MUST(urKernelSetArgMemObj(kernel, index, nullptr, value));
  else if constexpr (std::is_convertible_v<const T&, ur_sampler_handle_t>)
    MUST(urKernelSetArgSampler(kernel, index, nullptr, value));
  else if constexpr (std::is_pointer_v<T>)
    MUST(urKernelSetArgPointer(kernel, index, nullptr, value));
  else
    MUST(urKernelSetArgValue(kernel, index, sizeof value, nullptr, &value));
}

template <class... T>
void setArgs(ur_kernel_handle_t kernel, const T&... values) {
  uint32_t index = 0;
  (setArg(kernel, index++, values), ...);
}

// In one dimension, with groups of one: some drivers compile again for each new group size.
Event launch(ur_queue_handle_t queue, ur_kernel_handle_t kernel, size_t items,
             const Waits& waits = {});
void wait(ur_event_handle_t event);
ur_event_status_t statusOf(ur_event_handle_t event);
ur_command_t commandOf(ur_event_handle_t event);

class DeviceTest : public testing::TestWithParam<Target*> {
 protected:
  // The length of the arrays that add and fillSlowly work on.
  static constexpr uint32_t kCount = 64;

  void SetUp() override;
  void TearDown() override;

  ur_program_handle_t sharedProgram(const std::string& module = "basic");
  Kernel sharedKernel(const char* name, const std::string& module = "basic");
  // CUDA drivers before 12.4 do not tell an adapter a kernel's parameters.
  void requireParameters();
  Mem zeroBuffer() { return makeBuffer(context, Words(kCount)); }

  // `data` is a buffer or a USM pointer.
  template <class Data>
  Event add(ur_queue_handle_t on, const Data& data, uint32_t amount, const Waits& waits = {}) {
    const Kernel kernel = sharedKernel("add");
    setArgs(kernel, data, amount);
    return launch(on, kernel, kCount, waits);
  }

  // Takes some milliseconds. A correct runtime passes at any speed; the delay exposes a wrong one.
  template <class Data>
  Event fillSlowly(ur_queue_handle_t on, const Data& data, uint32_t value) {
    const Kernel kernel = sharedKernel("fill_slowly");
    setArgs(kernel, data, kCount, value, delayRounds);
    return launch(on, kernel, 1);
  }

  ur_adapter_handle_t adapter = nullptr;
  ur_platform_handle_t platform = nullptr;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  Queue queue;  // In order, and new for each test.
};

}  // namespace conformance
