#include "support/fixture.h"

#include <dlfcn.h>
#include <fnmatch.h>

#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>

namespace conformance {

void PrintTo(const Target* target, std::ostream* out) { *out << target->driver; }

std::vector<Target*>& targets() {
  static std::vector<Target*> all;
  return all;
}

bool validating() {
  const char* layers = std::getenv("UR_ENABLE_LAYERS");
  return layers &&
         (std::strstr(layers, "PARAMETER_VALIDATION") || std::strstr(layers, "FULL_VALIDATION"));
}

bool loaderChecksHandles() { return validating() || dlsym(RTLD_DEFAULT, "urchinSubscribe"); }

Words sequence(size_t count, uint32_t first) {
  Words words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

Bytes noise(size_t count, uint32_t seed) {
  std::mt19937 random(seed);
  Bytes bytes(count);
  for (uint8_t& byte : bytes) byte = random();
  return bytes;
}

Context makeContext(const std::vector<ur_device_handle_t>& devices) {
  Context context;
  MUST(urContextCreate(devices.size(), devices.data(), nullptr, context.out()));
  return context;
}

Queue makeQueue(ur_context_handle_t context, ur_device_handle_t device, ur_queue_flags_t flags) {
  const auto supported = info<ur_queue_flags_t>(device, UR_DEVICE_INFO_QUEUE_PROPERTIES);
  if (flags & ~supported & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    skip("the device has no out-of-order queues");
  const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
  Queue queue;
  MUST(urQueueCreate(context, device, &properties, queue.out()));
  return queue;
}

Kernel makeKernel(ur_program_handle_t program, const char* name) {
  Kernel kernel;
  MUST(urKernelCreate(program, name, kernel.out()));
  return kernel;
}

Event launch(ur_queue_handle_t queue, ur_kernel_handle_t kernel, size_t items, const Waits& waits) {
  const size_t offset = 0;
  const size_t group = 1;
  Event event;
  MUST(urEnqueueKernelLaunch(queue, kernel, 1, &offset, &items, &group, 0, nullptr, waits.size(),
                             waits.empty() ? nullptr : waits.data(), event.out()));
  return event;
}

void wait(ur_event_handle_t event) { MUST(urEventWait(1, &event)); }

ur_event_status_t statusOf(ur_event_handle_t event) {
  return info<ur_event_status_t>(event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS);
}

ur_command_t commandOf(ur_event_handle_t event) {
  return info<ur_command_t>(event, UR_EVENT_INFO_COMMAND_TYPE);
}

void DeviceTest::SetUp() {
  Target& target = *GetParam();
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const std::string name = std::string(test.test_suite_name()) + "." + test.name();
  if (const char* defect = knownDefect(target.driver, name.substr(0, name.find('/'))))
    skip(std::string("driver defect: ") + defect);

  if (!target.context) target.context = makeContext({target.device});
  adapter = target.adapter;
  platform = target.platform;
  device = target.device;
  context = target.context;
  queue = makeQueue(context, device);
}

void DeviceTest::TearDown() {
  if (queue) EXPECT_SUCCESS(urQueueFinish(queue));
}

ur_program_handle_t DeviceTest::sharedProgram(const std::string& module) {
  Program& program = GetParam()->programs[module];
  if (!program) program = buildProgram(context, device, module);
  return program;
}

void DeviceTest::requireParameters() {
  const std::string version = infoString(device, UR_DEVICE_INFO_DRIVER_VERSION);
  if (fnmatch("CUDA 12.[0-3]", version.c_str(), 0) == 0)
    skip("the driver does not describe a kernel's parameters");
}

Kernel DeviceTest::sharedKernel(const char* name, const std::string& module) {
  return makeKernel(sharedProgram(module), name);
}

}  // namespace conformance
