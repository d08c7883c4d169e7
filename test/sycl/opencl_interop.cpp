// Native OpenCL objects in both directions. libsycl adds a reference for whoever gets or gives
// one, so the counts show an adapter that retains or releases once too often.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "support.hpp"

namespace {

constexpr auto opencl = sycl::backend::opencl;

#define CHECK_CL(call) CHECK_EQ(call, CL_SUCCESS)

template <auto Release, typename Handle>
auto own(Handle handle) {
  CHECK(handle != nullptr);
  return std::shared_ptr<std::remove_pointer_t<Handle>>(handle, Release);
}

template <typename Value, typename Query, typename Handle>
Value ask(Query query, Handle handle, cl_uint name) {
  Value value{};
  CHECK_CL(query(handle, name, sizeof value, static_cast<void*>(&value), nullptr));
  return value;
}

// Exactly one reference must remain, though the driver may take a moment to drop its own.
template <typename Query, typename Handle>
bool onlyOursRemains(Query query, const std::shared_ptr<Handle>& handle, cl_uint name) {
  return eventually([&] { return ask<cl_uint>(query, handle.get(), name) == 1; });
}

// A SYCL queue with its native objects.
struct Native {
  DrainedQueue queue;
  sycl::context context = queue.get_context();
  cl_device_id clDevice = sycl::get_native<opencl>(queue.get_device());
  std::shared_ptr<_cl_context> clContext = own<clReleaseContext>(sycl::get_native<opencl>(context));
  std::shared_ptr<_cl_command_queue> clQueue =
      own<clReleaseCommandQueue>(sycl::get_native<opencl>(queue));

  auto createProgram() const {
    const char* source = "kernel void scale(global int* v, int a) { v[get_global_id(0)] *= a; }";
    return own<clReleaseProgram>(
        clCreateProgramWithSource(clContext.get(), 1, &source, nullptr, nullptr));
  }

  auto buildProgram() const {
    auto program = createProgram();
    CHECK_CL(clBuildProgram(program.get(), 1, &clDevice, "", nullptr, nullptr));
    return program;
  }

  void checkScales(const sycl::kernel& kernel) {
    std::vector<int> input = iota(64);
    sycl::buffer buffer(input.begin(), input.end());
    queue.submit([&](sycl::handler& handler) {
      handler.set_args(sycl::accessor(buffer, handler, sycl::read_write), 3);
      handler.parallel_for(sycl::range(64), kernel);
    });
    checkEach(buffer.get_host_access(), 64, [](std::size_t i) { return i * 3; });
  }
};

void checkRunsKernels(sycl::queue& queue) {
  const Usm<std::uint32_t> value(queue, 1);
  produceSlowly(queue, value.get(), 1).wait();
  CHECK_DATA_EQ(value[0], slowHash(1));
}

}  // namespace

class Exported;

TEST(platformAndDeviceRoundTrip) {
  const sycl::device device;
  cl_device_id clDevice = sycl::get_native<opencl>(device);
  cl_platform_id clPlatform = sycl::get_native<opencl>(device.get_platform());
  CHECK_EQ(ask<cl_platform_id>(clGetDeviceInfo, clDevice, CL_DEVICE_PLATFORM), clPlatform);
  CHECK(sycl::make_device<opencl>(clDevice) == device);
  CHECK(sycl::make_platform<opencl>(clPlatform) == device.get_platform());
}

TEST(exportedQueueAndContext) {
  const Native native;
  cl_command_queue queue = native.clQueue.get();
  CHECK_EQ(ask<cl_context>(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT), native.clContext.get());
  CHECK_EQ(ask<cl_device_id>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE), native.clDevice);

  const auto orphan = own<clReleaseCommandQueue>(sycl::get_native<opencl>(sycl::queue()));
  CHECK(onlyOursRemains(clGetCommandQueueInfo, orphan, CL_QUEUE_REFERENCE_COUNT));
}

TEST(exportedEvent) {
  Native native;
  const Usm<std::uint32_t> value(native.queue, 1);
  const std::uint32_t expected = slowHash(1);
  const auto events = sycl::get_native<opencl>(produceSlowly(native.queue, value.get(), 1));
  CHECK_EQ(events.size(), 1);
  CHECK_CL(clWaitForEvents(1, events.data()));
  CHECK_DATA_EQ(value[0], expected);
  CHECK_CL(clReleaseEvent(events[0]));
}

TEST(exportedBufferInAHostTask) {
  Native native;
  std::vector<int> input = iota(64);
  std::vector<int> seen(64);
  cl_int status = CL_INVALID_VALUE;
  sycl::buffer buffer(input.begin(), input.end());
  native.queue.submit([&](sycl::handler& handler) {
    const sycl::accessor data(buffer, handler, sycl::read_only);
    handler.host_task([&, data](const sycl::interop_handle& interop) {
      status = clEnqueueReadBuffer(interop.get_native_queue<opencl>(),
                                   interop.get_native_mem<opencl>(data).at(0), CL_TRUE, 0,
                                   64 * sizeof(int), seen.data(), 0, nullptr, nullptr);
    });
  });
  native.queue.wait();
  CHECK_CL(status);
  CHECK_DATA(seen == input);
}

TEST(exportedProgramAndKernel) {
  Native native;
  native.queue.single_task<Exported>([] {}).wait();
  const auto bundle =
      sycl::get_kernel_bundle<Exported, sycl::bundle_state::executable>(native.context);
  const auto kernel = own<clReleaseKernel>(sycl::get_native<opencl>(bundle.get_kernel<Exported>()));
  const std::vector<cl_program> programs = sycl::get_native<opencl>(bundle);
  CHECK_EQ(programs.size(), 1);
  const auto program = own<clReleaseProgram>(programs[0]);
  CHECK_EQ(ask<cl_program>(clGetKernelInfo, kernel.get(), CL_KERNEL_PROGRAM), program.get());
}

TEST(importedContext) {
  const sycl::device device;
  cl_device_id clDevice = sycl::get_native<opencl>(device);
  const auto clContext =
      own<clReleaseContext>(clCreateContext(nullptr, 1, &clDevice, nullptr, nullptr, nullptr));
  const sycl::context context = sycl::make_context<opencl>(clContext.get());
  CHECK(context.get_devices() == std::vector{device});
  CHECK(own<clReleaseContext>(sycl::get_native<opencl>(context)) == clContext);
  DrainedQueue queue(context, device);
  checkRunsKernels(queue);
}

TEST(importedQueue) {
  const Native native;
  const auto clQueue = own<clReleaseCommandQueue>(clCreateCommandQueueWithProperties(
      native.clContext.get(), native.clDevice, nullptr, nullptr));
  {
    sycl::queue queue = sycl::make_queue<opencl>(clQueue.get(), native.context);
    CHECK(queue.get_device() == native.queue.get_device());
    CHECK(own<clReleaseCommandQueue>(sycl::get_native<opencl>(queue)) == clQueue);
    checkRunsKernels(queue);
  }
  CHECK_CL(clFinish(clQueue.get()));
}

TEST(importedBuffer) {
  Native native;
  std::vector<int> values = iota(64);
  const std::size_t bytes = values.size() * sizeof(int);
  const auto memory = own<clReleaseMemObject>(
      clCreateBuffer(native.clContext.get(), CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr));
  {
    auto buffer = sycl::make_buffer<opencl, int>(memory.get(), native.context);
    CHECK_EQ(buffer.size(), 64);
    native.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.parallel_for(64, [=](std::size_t i) { data[i] += 9; });
    });
  }
  CHECK_CL(clEnqueueReadBuffer(native.clQueue.get(), memory.get(), CL_TRUE, 0, bytes, values.data(),
                               0, nullptr, nullptr));
  checkEach(values, 64, [](std::size_t i) { return i + 9; });
  CHECK(onlyOursRemains(clGetMemObjectInfo, memory, CL_MEM_REFERENCE_COUNT));
}

TEST(importedEventHoldsBackACopy) {
  const auto gate = [] {
    Native native;
    const Usm<int> values(native.queue, 2);
    auto user = own<clReleaseEvent>(clCreateUserEvent(native.clContext.get(), nullptr));
    const sycl::event imported = sycl::make_event<opencl>({user.get()}, native.context);
    sycl::event copied = native.queue.copy(&values[0], &values[1], 1, imported);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    values[0] = 42;
    CHECK_CL(clSetUserEventStatus(user.get(), CL_COMPLETE));
    copied.wait();
    CHECK(isComplete(imported));
    CHECK_DATA_EQ(values[1], 42);
    return user;
  }();
  CHECK(onlyOursRemains(clGetEventInfo, gate, CL_EVENT_REFERENCE_COUNT));
}

HIDDEN_TEST(withAGateThatADestructorOpens) {
  static struct Late {
    ~Late() {
      clSetUserEventStatus(gate, CL_COMPLETE);
      native.queue.wait();
      clReleaseEvent(gate);
      std::printf("the copy gave %d\n", to);
    }
    Native native;
    cl_event gate = clCreateUserEvent(native.clContext.get(), nullptr);
    int from = 42, to = 0;
  } late;
  late.native.queue.copy(&late.from, &late.to, 1,
                         sycl::make_event<opencl>({late.gate}, late.native.context));
}

TEST(theExitDoesNotWaitForAUserEvent) {
  // PoCL does not show that a command is held up.
  if (!sycl::platform(sycl::default_selector_v)
           .get_info<sycl::info::platform::vendor>()
           .starts_with("Intel"))
    return;
  const auto [out, err] = harness::runAlone("withAGateThatADestructorOpens");
  checkContains(out, harness::judgingData() ? "the copy gave 42" : "the copy gave");
  CHECK_EQ(err, "");
}

TEST(importedKernel) {
  Native native;
  const auto program = native.buildProgram();
  const auto kernel = own<clReleaseKernel>(clCreateKernel(program.get(), "scale", nullptr));
  {
    const sycl::kernel imported = sycl::make_kernel<opencl>(kernel.get(), native.context);
    CHECK_EQ(imported.get_info<sycl::info::kernel::num_args>(), 2);
    native.checkScales(imported);
  }
  CHECK_EQ(ask<cl_uint>(clGetKernelInfo, kernel.get(), CL_KERNEL_NUM_ARGS), 2);
}

TEST(importedProgramIsBuiltOnTheWayIn) {
  Native native;
  const auto program = native.createProgram();
  const auto bundle = sycl::make_kernel_bundle<opencl, sycl::bundle_state::executable>(
      program.get(), native.context);
  CHECK(bundle.get_devices() == native.context.get_devices());
  const auto kernel = own<clReleaseKernel>(clCreateKernel(program.get(), "scale", nullptr));
  native.checkScales(sycl::make_kernel<opencl>(kernel.get(), native.context));
}
