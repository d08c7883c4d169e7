#include "gpu.hpp"

#include <cstdlib>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string_view>

namespace {

ur_adapter_handle_t selectedAdapter(ur_platform_handle_t& platform) {
  check(urLoaderInit(0, nullptr));
  uint32_t count = 0;
  check(urAdapterGet(0, nullptr, &count));
  std::vector<ur_adapter_handle_t> adapters(count);
  check(urAdapterGet(count, adapters.data(), nullptr));
  // Intel's runtime has two adapters for Level Zero, of which one lists a given GPU.
  for (ur_adapter_handle_t adapter : adapters) {
    const auto backend = ask<ur_backend_t>(urAdapterGetInfo, adapter, UR_ADAPTER_INFO_BACKEND);
    if (backend != (Gpu::isOpenCl() ? UR_BACKEND_OPENCL : UR_BACKEND_LEVEL_ZERO)) continue;
    if (urPlatformGet(adapter, 0, nullptr, &count) != UR_RESULT_SUCCESS || count == 0) continue;
    check(urPlatformGet(adapter, 1, &platform, nullptr));
    return adapter;
  }
  throw std::runtime_error("there is no GPU; start this program with scripts/test-drivers --run");
}

}  // namespace

void throwFailure(const std::string& what, std::source_location where) {
  throw std::runtime_error(std::string(where.file_name()) + ":" + std::to_string(where.line()) +
                           ": " + what);
}

bool Gpu::isOpenCl() {
  const char* selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  return selector && std::string_view(selector).starts_with("opencl");
}

Gpu::Gpu() {
  static ur_platform_handle_t platform = nullptr;
  static ur_adapter_handle_t selected = selectedAdapter(platform);
  adapter = selected;
  uint32_t count = 0;
  check(urDeviceGet(platform, UR_DEVICE_TYPE_GPU, 0, nullptr, &count));
  devices.resize(count);
  check(urDeviceGet(platform, UR_DEVICE_TYPE_GPU, count, devices.data(), nullptr));
  device = devices.at(0);
  check(urContextCreate(count, devices.data(), nullptr, &context));
}

Gpu::~Gpu() {
  fake_xe_set_kernel_us(0);
  for (ur_queue_handle_t queue : queues_) urQueueFinish(queue);
  for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
  urContextRelease(context);
}

ur_queue_handle_t Gpu::makeQueue(ur_queue_flags_t flags) {
  const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
  ur_queue_handle_t queue = nullptr;
  check(urQueueCreate(context, device, &properties, &queue));
  atEnd([queue] { urQueueRelease(queue); });
  return queues_.emplace_back(queue);
}

ur_program_handle_t Gpu::program() {
  if (program_) return program_;
  std::ifstream file(URCHIN_KERNELS_SPIRV, std::ios::binary);
  const std::vector<char> spirv(std::istreambuf_iterator<char>(file), {});
  check(urProgramCreateWithIL(context, spirv.data(), spirv.size(), nullptr, &program_));
  atEnd([this] { urProgramRelease(program_); });
  check(urProgramBuild(context, program_, ""));
  return program_;
}

ur_kernel_handle_t Gpu::makeKernel(const char* name) {
  ur_kernel_handle_t kernel = nullptr;
  check(urKernelCreate(program(), name, &kernel));
  atEnd([kernel] { urKernelRelease(kernel); });
  return kernel;
}

void* Gpu::deviceMemoryToFree(size_t size) const {
  void* memory = nullptr;
  check(urUSMDeviceAlloc(context, device, nullptr, nullptr, size, &memory));
  return memory;
}

void* Gpu::deviceMemory(size_t size) {
  void* memory = deviceMemoryToFree(size);
  atEnd([this, memory] { urUSMFree(context, memory); });
  return memory;
}

void* Gpu::hostMemory(size_t size) {
  void* memory = nullptr;
  check(urUSMHostAlloc(context, nullptr, nullptr, size, &memory));
  atEnd([this, memory] { urUSMFree(context, memory); });
  return memory;
}

ur_event_handle_t* Gpu::newEvent() {
  const auto event = std::make_shared<ur_event_handle_t>();
  atEnd([event] {
    if (*event) urEventRelease(*event);
  });
  return event.get();
}
