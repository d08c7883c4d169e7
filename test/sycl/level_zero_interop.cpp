// Level Zero's own objects, out of SYCL's and into them. The test driver tells which are alive.
#include <dlfcn.h>
#include <level_zero/ze_api.h>

#include <sycl/ext/oneapi/backend/level_zero.hpp>

#include "../drivers/level_zero/test_driver.h"
#include "support.hpp"

class Increment;

namespace {

using sycl::ext::oneapi::level_zero::ownership;
using Word = std::uint32_t;

constexpr auto ze = sycl::backend::ext_oneapi_level_zero;
constexpr auto executable = sycl::bundle_state::executable;

// Opened, not linked, so that each run chooses its loader.
template <typename Function>
Function* functionOf(const char* file, const char* name) {
  void* library = dlopen(file, RTLD_NOW | RTLD_NOLOAD);
  CHECK(library != nullptr);
  void* function = dlsym(library, name);
  dlclose(library);
  CHECK(function != nullptr);
  return reinterpret_cast<Function*>(function);
}

#define CALL_DRIVER(name, ...) \
  CHECK_EQ(functionOf<decltype(name)>("libze_loader.so.1", #name)(__VA_ARGS__), ZE_RESULT_SUCCESS)

std::uint64_t alive(ZeTestDriverKind kind) {
  const char* driver = std::getenv("ZE_ENABLE_ALT_DRIVERS");
  if (driver == nullptr) harness::skip("only the test driver counts its objects");
  // Intel's driver gives no count, so all but the check for leaks runs on it.
  if (std::string_view(driver).ends_with("libze_intel_gpu.so.1")) return 0;
  return functionOf<decltype(zeTestDriverLive)>(driver, "zeTestDriverLive")(kind);
}

// Calls body(ownership) with each ownership. It makes an object, lends or gives it to SYCL, and
// returns what destroys it. A new context for each call keeps the adapter's own objects out of the
// count.
template <typename Body>
void withEachOwnership(ZeTestDriverKind kind, Body body) {
  const sycl::device device;
  for (const ownership owner : {ownership::transfer, ownership::keep}) {
    const std::uint64_t before = alive(kind);
    {
      const sycl::context context(device);
      const auto destroy = body(context, device, owner);
      // This fails if SYCL has destroyed it.
      if (owner == ownership::keep) destroy();
    }
    CHECK(eventually([&] { return alive(kind) == before; }));
  }
}

void checkKeepsOrder(sycl::queue queue) {
  Usm<Word> words(queue, 2, sycl::usm::alloc::device);
  Word* data = words.get();
  inRounds([&](Word seed) {
    queue.single_task(produceSlowly(queue, data, seed), [=] { data[1] = data[0] + 1; }).wait();
    CHECK_DATA_EQ(words.read()[1], slowHash(seed) + 1);
  });
}

ze_command_queue_desc_t queueDescription() {
  ze_command_queue_desc_t description{};
  description.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC;
  description.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  return description;
}

// A module of the caller's, with the code that SYCL built for Increment.
ze_module_handle_t moduleOfIncrement(const sycl::context& context, const sycl::device& device) {
  const auto built =
      sycl::get_kernel_bundle<executable>(context, {sycl::get_kernel_id<Increment>()});
  ze_module_handle_t original = sycl::get_native<ze>(built).at(0);
  std::size_t size = 0;
  CALL_DRIVER(zeModuleGetNativeBinary, original, &size, nullptr);
  std::vector<std::uint8_t> binary(size);
  CALL_DRIVER(zeModuleGetNativeBinary, original, &size, binary.data());
  ze_module_desc_t description{};
  description.stype = ZE_STRUCTURE_TYPE_MODULE_DESC;
  description.format = ZE_MODULE_FORMAT_NATIVE;
  description.inputSize = size;
  description.pInputModule = binary.data();
  ze_module_handle_t module = nullptr;
  CALL_DRIVER(zeModuleCreate, sycl::get_native<ze>(context), sycl::get_native<ze>(device),
              &description, &module, nullptr);
  return module;
}

auto importKernel(const sycl::context& context, const sycl::device& device, ownership owner) {
  ze_module_handle_t module = moduleOfIncrement(context, device);
  const ze_kernel_desc_t description{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0,
                                     sycl::get_kernel_id<Increment>().get_name()};
  ze_kernel_handle_t native = nullptr;
  CALL_DRIVER(zeKernelCreate, module, &description, &native);
  const auto bundle = sycl::make_kernel_bundle<ze, executable>({module, owner}, context);
  CHECK(sycl::get_native<ze>(bundle) == std::vector{module});
  const sycl::kernel kernel = sycl::make_kernel<ze>({bundle, native, owner}, context);
  CHECK(sycl::get_native<ze>(kernel) == native);

  sycl::queue queue(context, device, sycl::property::queue::in_order{});
  Usm<int> count(queue, 1);
  queue.single_task<Increment>([data = count.get()] { ++*data; });
  queue.submit([&](sycl::handler& handler) {
    handler.set_arg(0, count.get());
    handler.single_task(kernel);
  });
  CHECK_DATA_EQ(count.read()[0], 2);
  return [=] {
    CALL_DRIVER(zeKernelDestroy, native);
    CALL_DRIVER(zeModuleDestroy, module);
  };
}

// interop_handle::get_native_queue does not compile for this backend in DPC++ 2025.3.
ze_command_list_handle_t listOf(const sycl::queue& queue) {
  return std::get<ze_command_list_handle_t>(sycl::get_native<ze>(queue));
}

void appendCopy(ze_command_list_handle_t list, const Word* from, Word* to) {
  CALL_DRIVER(zeCommandListAppendMemoryCopy, list, to, from, sizeof(Word), nullptr, 0, nullptr);
}

void checkRunsBetweenKernels(sycl::queue queue) {
  Usm<Word> words(queue, 3, sycl::usm::alloc::device);
  Word* data = words.get();
  inRounds([&](Word seed) {
    const sycl::event produced = produceSlowly(queue, data, seed);
    const sycl::event copied = queue.submit([&](sycl::handler& handler) {
      handler.depends_on(produced);
      handler.ext_codeplay_enqueue_native_command(
          [=, &queue](const sycl::interop_handle&) { appendCopy(listOf(queue), data, data + 1); });
    });
    queue.single_task(copied, [=] { data[2] = data[1] + 1; }).wait();
    CHECK_DATA_EQ(words.read()[2], slowHash(seed) + 1);
  });
}

}  // namespace

TEST(platformAndDevicesComeBackTheSame) {
  const sycl::platform platform;
  CHECK(sycl::make_platform<ze>(sycl::get_native<ze>(platform)) == platform);
  for (const sycl::device& device : platform.get_devices()) {
    CHECK(sycl::make_device<ze>(sycl::get_native<ze>(device)) == device);
    ze_device_properties_t properties{};
    properties.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES;
    CALL_DRIVER(zeDeviceGetProperties, sycl::get_native<ze>(device), &properties);
    CHECK_EQ(device.get_info<sycl::info::device::name>(), properties.name);
  }
}

// For ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE.
HIDDEN_TEST(tileComesBackAsASubDevice) {
  const sycl::device card;
  ze_device_handle_t tiles[2] = {};
  std::uint32_t count = 2;
  CALL_DRIVER(zeDeviceGetSubDevices, sycl::get_native<ze>(card), &count, tiles);
  const sycl::device tile = sycl::make_device<ze>(tiles[1]);
  CHECK(sycl::get_native<ze>(tile) == tiles[1]);
  CHECK(tile.get_info<sycl::info::device::parent_device>() == card);
}

TEST(importedContext) {
  const sycl::device device;
  for (const ownership owner : {ownership::transfer, ownership::keep}) {
    const ze_context_desc_t description{ZE_STRUCTURE_TYPE_CONTEXT_DESC, nullptr, 0};
    ze_context_handle_t native = nullptr;
    CALL_DRIVER(zeContextCreate, sycl::get_native<ze>(device.get_platform()), &description,
                &native);
    {
      const sycl::context context = sycl::make_context<ze>({native, {device}, owner});
      CHECK(sycl::get_native<ze>(context) == native);
      checkKeepsOrder(sycl::queue(context, device));
    }
    // With either ownership, libsycl tells the adapter that the context is only lent. The test
    // driver refuses this if the adapter has left anything in it.
    CALL_DRIVER(zeContextDestroy, native);
  }
}

TEST(importedImmediateList) {
  withEachOwnership(ZE_TEST_DRIVER_LISTS, [](auto& context, auto& device, auto owner) {
    const ze_command_queue_desc_t description = queueDescription();
    ze_command_list_handle_t native = nullptr;
    CALL_DRIVER(zeCommandListCreateImmediate, sycl::get_native<ze>(context),
                sycl::get_native<ze>(device), &description, &native);
    // Until this, the validation layer's lifetime check takes the list for closed.
    CALL_DRIVER(zeCommandListReset, native);
    const sycl::queue queue =
        sycl::make_queue<ze>({native, device, owner, sycl::property::queue::in_order{}}, context);
    CHECK(std::get<ze_command_list_handle_t>(sycl::get_native<ze>(queue)) == native);
    checkKeepsOrder(queue);
    return [=] { CALL_DRIVER(zeCommandListDestroy, native); };
  });
}

TEST(importedCommandQueue) {
  withEachOwnership(ZE_TEST_DRIVER_QUEUES, [](auto& context, auto& device, auto owner) {
    const ze_command_queue_desc_t description = queueDescription();
    ze_command_queue_handle_t native = nullptr;
    CALL_DRIVER(zeCommandQueueCreate, sycl::get_native<ze>(context), sycl::get_native<ze>(device),
                &description, &native);
    const sycl::queue queue = sycl::make_queue<ze>({native, device, owner}, context);
    CHECK(std::get<ze_command_queue_handle_t>(sycl::get_native<ze>(queue)) == native);
    checkKeepsOrder(queue);
    return [=] { CALL_DRIVER(zeCommandQueueDestroy, native); };
  });
}

TEST(importedEventHoldsBackACommand) {
  const sycl::device device;
  const sycl::context context(device);
  const ze_event_pool_desc_t poolDescription{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                             ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
  for (const ownership owner : {ownership::transfer, ownership::keep}) {
    ze_event_pool_handle_t pool = nullptr;
    CALL_DRIVER(zeEventPoolCreate, sycl::get_native<ze>(context), &poolDescription, 0, nullptr,
                &pool);
    const ze_event_desc_t description{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, 0,
                                      ZE_EVENT_SCOPE_FLAG_HOST, ZE_EVENT_SCOPE_FLAG_HOST};
    ze_event_handle_t native = nullptr;
    CALL_DRIVER(zeEventCreate, pool, &description, &native);
    {
      const sycl::event gate = sycl::make_event<ze>({native, owner}, context);
      CHECK(sycl::get_native<ze>(gate) == native);
      DrainedQueue queue(context, device);
      const Usm<Word> words(queue, 2, sycl::usm::alloc::host);
      sycl::event copied = queue.copy(words.get(), words.get() + 1, 1, gate);
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      words[0] = 42;
      CALL_DRIVER(zeEventHostSignal, native);
      copied.wait();
      CHECK_DATA_EQ(words[1], 42);
    }
    if (owner == ownership::keep) CALL_DRIVER(zeEventDestroy, native);
    // The test driver refuses this while the event is alive.
    CALL_DRIVER(zeEventPoolDestroy, pool);
  }
}

TEST(exportedEventEndsWithItsCommand) {
  for (sycl::queue queue : {inOrderQueue(), sycl::queue()}) {
    const Usm<Word> word(queue, 1, sycl::usm::alloc::host);
    inRounds([&](Word seed) {
      const sycl::event produced = produceSlowly(queue, word.get(), seed);
      CALL_DRIVER(zeEventHostSynchronize, sycl::get_native<ze>(produced), UINT64_MAX);
      const Word seen = word[0];
      CHECK_DATA_EQ(seen, slowHash(seed));
    });
  }
}

TEST(importedBuffer) {
  withEachOwnership(ZE_TEST_DRIVER_ALLOCATIONS, [](auto& context, auto& device, auto owner) {
    ze_context_handle_t nativeContext = sycl::get_native<ze>(context);
    const ze_device_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC, nullptr,
                                                 0, 0};
    void* native = nullptr;
    CALL_DRIVER(zeMemAllocDevice, nativeContext, &description, 64 * sizeof(int), sizeof(int),
                sycl::get_native<ze>(device), &native);
    DrainedQueue queue(context, device);
    const std::vector<int> input = iota(64);
    queue.copy(input.data(), static_cast<int*>(native), 64).wait();
    auto buffer = sycl::make_buffer<ze, int, 1>({native, owner}, context);
    CHECK_EQ(buffer.size(), 64);
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.parallel_for(64, [=](std::size_t i) { data[i] += 1000; });
    });
    checkEach(buffer.get_host_access(), 64, [](std::size_t i) { return i + 1000; });
    return [=] { CALL_DRIVER(zeMemFree, nativeContext, native); };
  });
}

TEST(importedModuleAndKernel) {
  withEachOwnership(ZE_TEST_DRIVER_MODULES, importKernel);
  withEachOwnership(ZE_TEST_DRIVER_KERNELS, importKernel);
}

TEST(commandOnAnInOrderQueue) { checkRunsBetweenKernels(inOrderQueue()); }

TEST(commandOnAnOutOfOrderQueue) { checkRunsBetweenKernels(sycl::queue()); }

TEST(commandSeesABuffersContents) {
  DrainedQueue queue;
  std::vector<Word> values{1, 2};
  {
    sycl::buffer buffer(values);
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.ext_codeplay_enqueue_native_command([=, &queue](const sycl::interop_handle& handle) {
        auto* start = static_cast<Word*>(handle.get_native_mem<ze>(data));
        appendCopy(listOf(queue), start + 1, start);
      });
    });
  }
  CHECK_DATA(values == std::vector<Word>{2, 2});
}

TEST(hostTaskSeesAndChangesABuffersContents) {
  DrainedQueue queue;
  std::vector<Word> values{1, 2};
  {
    sycl::buffer buffer(values);
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.host_task([=](const sycl::interop_handle& handle) {
        auto* start = static_cast<Word*>(handle.get_native_mem<ze>(data));
        inOrderQueue().copy(start + 1, start, 1).wait();
      });
    });
  }
  CHECK_DATA(values == std::vector<Word>{2, 2});
}

TEST(commandInAGraph) {
  sycl::queue queue = inOrderQueue();
  Usm<Word> words(queue, 3, sycl::usm::alloc::device);
  Word* data = words.get();
  sycl::ext::oneapi::experimental::command_graph graph(queue);
  graph.begin_recording(queue);
  queue.single_task([=] { data[0] += 7; });
  queue.submit([&](sycl::handler& handler) {
    handler.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle& handle) {
      CHECK(handle.ext_codeplay_has_graph());
      appendCopy(handle.ext_codeplay_get_native_graph<ze>(), data, data + 1);
    });
  });
  queue.single_task([=] { data[2] = data[1] + 1; });
  graph.end_recording();
  const auto finalized = graph.finalize();
  inRounds([&](Word round) {
    queue.ext_oneapi_graph(finalized);
    CHECK_DATA_EQ(words.read()[2], 7 * round + 1);
  });
}
