// Small programs that stop at the first call that fails, and clean up after themselves.
#pragma once

#include <span>

#include "double_test.hpp"
#include "host_memory.hpp"
#include "support/command_buffer.h"

#define TRY(call) job.require([&] { return (call); }, #call)

namespace conformance {

constexpr size_t kItems = 64, kLength = kItems * sizeof(uint32_t), kZero = 0;

struct Stopped {};

inline ur_result_t tolerating(ur_result_t expected, ur_result_t result) {
  return result == expected ? UR_RESULT_SUCCESS : result;
}

/// Which of a job's driver calls fails and how, or else which of its host allocations.
struct Fault {
  enum class Kind { Driver, OneAllocation, AllAllocations };

  Kind kind = Kind::Driver;
  int result = 0;
  uint64_t nth = 0;
};

/// The objects of one run, and the steps that the jobs share.
class Job {
 public:
  Job(ur_adapter_handle_t adapter, std::vector<ur_device_handle_t> all)
      : adapter(adapter), devices(std::move(all)) {
    context = makeContext(devices);
  }

  ~Job() {
    // A call that failed for no lasting reason works the second time.
    const auto twice = [](const auto& call) {
      if (call() == UR_RESULT_SUCCESS) return;
      hostMemory.recover();
      call();
    };
    for (const Queue& each : queues_) twice([&] { return urQueueFinish(each); });
    for (auto undo = undos.rbegin(); undo != undos.rend(); ++undo) twice(*undo);
  }

  void arm() const {
    if (fault.kind == Fault::Kind::Driver) return theDouble().failNth(fault.nth, fault.result);
    hostMemory = {fault.nth, fault.kind == Fault::Kind::AllAllocations};
  }
  static void disarm() {
    theDouble().failNth(0, 0);
    hostMemory = {};
  }

  /// A call that found no host memory must have done nothing, so it is made again.
  void require(const std::function<ur_result_t()>& attempt, const char* call) const {
    ur_result_t result = attempt();
    hostMemory.recover();
    if (result != UR_RESULT_SUCCESS && hostMemory.failed) {
      EXPECT_EQ(result, UR_RESULT_ERROR_OUT_OF_HOST_MEMORY) << call << ": " << lastError(adapter);
      result = attempt();
    }
    if (result == UR_RESULT_SUCCESS) return;
    const std::string message = lastError(adapter), function = theDouble().failedFunction();
    if (fault.kind != Fault::Kind::Driver) fail(std::string(call) + " failed for good: " + message);
    EXPECT_NE(function, "") << call << ": " << message;
    EXPECT_SAYS(message, function + " returned " + theDouble().resultPrefix) << call;
    throw Stopped();
  }

  ur_queue_handle_t queue(ur_queue_flags_t flags = 0, size_t device = 0) {
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
    Queue made;
    TRY(urQueueCreate(context, devices[device], &properties, made.out()));
    return queues_.emplace_back(std::move(made));
  }

  /// Each executable defines it for its driver.
  Program load(const char* module, size_t device = 0);
  Program loadSpirv(const char* module, size_t device);

  void setArgs(ur_kernel_handle_t kernel, ur_mem_handle_t buffer, uint32_t amount) {
    TRY(urKernelSetArgMemObj(kernel, 0, nullptr, buffer));
    TRY(urKernelSetArgValue(kernel, 1, sizeof amount, nullptr, &amount));
  }

  Kernel kernelOf(ur_program_handle_t program, const char* name) {
    Kernel made;
    TRY(urKernelCreate(program, name, made.out()));
    return made;
  }

  Kernel kernel(const char* name, size_t device = 0) {
    const Program program = load("basic", device);
    TRY(urProgramBuild(context, program, nullptr));
    return kernelOf(program, name);
  }

  Mem buffer(Words contents) {
    const ur_buffer_properties_t host{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr,
                                      contents.data()};
    Mem made;
    TRY(urMemBufferCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, kLength, &host,
                          made.out()));
    return made;
  }

  void* usm(ur_usm_type_t type) {
    void* memory = nullptr;
    TRY(allocate(context, devices[0], type, nullptr, kLength, &memory));
    undos.emplace_back([=, this] { return urUSMFree(context, memory); });
    return memory;
  }

  Event launch(ur_queue_handle_t on, ur_kernel_handle_t kernel, const Waits& waits = {},
               const std::vector<ur_kernel_launch_property_t>& properties = {}) {
    Event event;
    TRY(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &kItems, &kItems, properties.size(),
                              listOrNull(properties), waits.size(), listOrNull(waits),
                              event.out()));
    return event;
  }

  void expect(ur_queue_handle_t on, ur_mem_handle_t from, const Words& wanted,
              const Waits& waits = {}) {
    TRY(urEnqueueMemBufferRead(on, from, true, 0, kLength, result.data(), waits.size(),
                               listOrNull(waits), nullptr));
    EXPECT_EQ(result, wanted);
  }

  void expect(ur_queue_handle_t on, const void* from, const Words& wanted) {
    TRY(urEnqueueUSMMemcpy(on, true, result.data(), from, kLength, 0, nullptr, nullptr));
    EXPECT_EQ(result, wanted);
  }

  ur_adapter_handle_t adapter;
  std::vector<ur_device_handle_t> devices;
  Fault fault;
  Context context;
  Words result = Words(kItems);
  std::vector<std::function<ur_result_t()>> undos;

 private:
  /// For TRY.
  Job& job = *this;
  std::vector<Queue> queues_;
};

struct NamedJob {
  const char* name;
  void (*body)(Job&);
};
#define JOB(name) \
  NamedJob { #name, name }
std::span<const NamedJob> jobs();
/// Those for one driver only.
std::span<const NamedJob> ownJobs();

}  // namespace conformance
