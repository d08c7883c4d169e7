// Random graphs of commands must leave in memory what a sequential model does.
#include <algorithm>
#include <iostream>

#include "options.hpp"
#include "run.hpp"
#include "support/pool.h"

namespace load {
namespace {

using namespace conformance;

Abilities abilitiesOf(const std::vector<ur_device_handle_t>& devices) {
  auto* device = devices[0];
  // Twice, so that there are often two buffers to copy between.
  std::vector storages{Storage::Buffer, Storage::Buffer};
  for (const auto& [storage, query] :
       {std::pair{Storage::Device, UR_DEVICE_INFO_USM_DEVICE_SUPPORT},
        std::pair{Storage::Host, UR_DEVICE_INFO_USM_HOST_SUPPORT},
        std::pair{Storage::Shared, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT}}) {
    if (info<uint32_t>(device, query) & UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS)
      storages.push_back(storage);
  }
  const auto flags = info<ur_queue_flags_t>(device, UR_DEVICE_INFO_QUEUE_PROPERTIES);
  return {static_cast<Index>(devices.size()), storages,
          (flags & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
          supports(device, UR_DEVICE_INFO_ASYNC_USM_ALLOCATIONS_SUPPORT_EXP)};
}

// PoCL 3.1 can abort if a kernel gets its widest range yet while another launch of it runs.
void launchWidestRange(ur_context_handle_t context, ur_device_handle_t device,
                       ur_program_handle_t program) {
  const Queue queue = makeQueue(context, device);
  const Mem buffer = makeBuffer(context, std::vector<uint32_t>(kMostWords));
  const Kernel kernel = makeKernel(program, "add");
  setArgs(kernel, buffer, uint32_t{0});
  const size_t offset = 0, items = kMostWords, group = 1;
  MUST(urEnqueueKernelLaunch(queue, kernel, 1, &offset, &items, &group, 0, nullptr, 0, nullptr,
                             nullptr));
  MUST(urQueueFinish(queue));
}

class ModelTest : public DeviceTest {
 protected:
  void check(const std::vector<ur_device_handle_t>& devices) {
    const Context shared = makeContext(devices);
    Machine machine{adapter, shared, devices};
    std::vector<Program> programs;
    for (auto* each : devices) {
      machine.programs.push_back(programs.emplace_back(buildProgram(shared, each, "basic")));
      launchWidestRange(shared, each, programs.back());
    }
    const Abilities abilities = abilitiesOf(devices);
    const uint32_t first = setting("MODEL_SEED", 1), count = setting("MODEL_SEEDS", 20);
    for (uint32_t seed = first; seed - first < count; ++seed) {
      // Beforehand, for a run that crashes or hangs.
      std::cout << "seed " << seed << '\n' << std::flush;
      const Watchdog watchdog;
      const Plan plan = makePlan(seed, abilities);
      if (setting("MODEL_PRINT", 0) != 0)
        for (Index i = 0; i < plan.steps.size(); ++i) std::cout << describe(plan, i) << '\n';
      run(plan, machine);
      ASSERT_FALSE(HasFailure()) << "Repeat with MODEL_SEED=" << seed << " MODEL_SEEDS=1";
    }
  }
};
DEVICE_SUITE(Model, ModelTest);

TEST_P(Model, OneDevice) { check({device}); }

TEST_P(Model, TwoDevices) {
  for (auto* other : enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL))
    if (other != device) return check({device, other});
  skip("the platform has only one device");
}

TEST_P(Model, TwoSubDevices) {
  const auto kinds = infoArray<ur_device_partition_t>(device, UR_DEVICE_INFO_SUPPORTED_PARTITIONS);
  const auto units = info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
  ur_device_partition_property_t scheme{UR_DEVICE_PARTITION_EQUALLY, {.equally = units / 2}};
  if (std::ranges::count(kinds, scheme.type) == 0) {
    scheme = {UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
              {.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE}};
  }
  if (std::ranges::count(kinds, scheme.type) == 0 || units < 2)
    skip("the device has no such partition");
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                    nullptr, &scheme, 1};
  const auto parts = enumerate<ur_device_handle_t>(urDevicePartition, device, &properties);
  std::vector<Device> owners(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) *owners[i].out() = parts[i];
  check({parts.at(0), parts.at(1)});
}

}  // namespace
}  // namespace load
