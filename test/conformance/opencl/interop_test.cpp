#include <thread>

#include "opencl/native.h"
#include "support/image.h"

namespace conformance {
namespace {

class InteropTest : public OpenCLTest {
 protected:
  cl_command_queue nativeQueue() {
    return create(clCreateCommandQueueWithProperties, nativeOf(context), nativeOf(device), nullptr);
  }

  cl_program nativeProgram() {
    const char* source = "kernel void negate(global int* x) { x[get_global_id(0)] *= -1; }";
    cl_program program = create(clCreateProgramWithSource, nativeOf(context), 1, &source, nullptr);
    MUST_CL(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }

  // A sub-buffer's origin must be a multiple of this many words.
  uint32_t partAlignment() {
    return info<uint32_t>(device, UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN) / 32;
  }

  // A buffer that holds the sequence of four such units, and a sub-buffer of its middle two.
  std::pair<cl_mem, cl_mem> nativeBufferAndPart() {
    const size_t unit = partAlignment() * sizeof(uint32_t);
    Words data = sequence(size_t{4} * partAlignment());
    cl_mem whole =
        create(clCreateBuffer, nativeOf(context), CL_MEM_COPY_HOST_PTR, 4 * unit, data.data());
    const cl_buffer_region middle{unit, 2 * unit};
    return {whole, create(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &middle)};
  }

  // Takes over the caller's reference.
  Mem adoptBuffer(cl_mem native) {
    const ur_mem_native_properties_t owned{UR_STRUCTURE_TYPE_MEM_NATIVE_PROPERTIES, nullptr, true};
    Mem buffer;
    MUST(urMemBufferCreateWithNativeHandle(toHandle(native), context, &owned, buffer.out()));
    return buffer;
  }

  void expectNegates(ur_kernel_handle_t kernel) {
    const Mem buffer = makeBuffer(context, std::vector{1, -2});
    setArgs(kernel, buffer);
    launch(queue, kernel, 2);
    EXPECT_DATA(readBuffer<int>(queue, buffer), (std::vector{-1, 2}));
  }
};
DEVICE_SUITE(OpenCLInterop, InteropTest);

// `import(native, owned, out)` is tried both ways on an idle object that the caller holds.
template <class Object, class Native, class Import, class GetInfo>
void expectOwnership(Native native, cl_int (*retain)(Native), GetInfo getInfo, cl_uint countQuery,
                     Import import) {
  const auto count = [&] { return nativeInfo<cl_uint>(getInfo, native, countQuery); };
  const cl_uint before = count();
  for (const bool owned : {false, true}) {
    SCOPED_TRACE(owned ? "owned" : "borrowed");
    if (owned) MUST_CL(retain(native));
    Object object;
    MUST(import(toHandle(native), owned, object.out()));
    const cl_uint adopted = count();
    if (owned) {
      EXPECT_EQ(adopted, before + 1) << "adoption must not retain";
    }
    EXPECT_EQ(nativeOf(object), native);
    EXPECT_EQ(count(), adopted) << "GetNativeHandle must not retain";
    object.reset();
    ASSERT_EQ(count(), before);
  }
}

TEST_P(OpenCLInterop, PlatformComesBackAsItself) {
  const auto native = exported<cl_platform_id>(urPlatformGetNativeHandle, platform);
  EXPECT_EQ(nativeInfo<cl_platform_id>(clGetDeviceInfo, nativeOf(device), CL_DEVICE_PLATFORM),
            native);
  ur_platform_handle_t imported = nullptr;
  MUST(urPlatformCreateWithNativeHandle(toHandle(native), adapter, nullptr, &imported));
  EXPECT_EQ(imported, platform);
}

TEST_P(OpenCLInterop, ExportedObjectsWorkInOpenCL) {
  const Mem buffer = makeBuffer(context, sequence(kCount));
  const Kernel kernel = sharedKernel("add");
  cl_mem memory = nativeOf(buffer);
  const cl_uint amount = 4;
  const size_t items = kCount;
  const size_t group = 1;
  MUST_CL(clSetKernelArg(nativeOf(kernel), 0, sizeof memory, &memory));
  MUST_CL(clSetKernelArg(nativeOf(kernel), 1, sizeof amount, &amount));
  MUST_CL(clEnqueueNDRangeKernel(nativeOf(queue), nativeOf(kernel), 1, nullptr, &items, &group, 0,
                                 nullptr, nullptr));
  EXPECT_DATA(readBuffer(queue, buffer), sequence(kCount, 4));
  EXPECT_EQ(nativeInfo<cl_program>(clGetKernelInfo, nativeOf(kernel), CL_KERNEL_PROGRAM),
            nativeOf(sharedProgram()));

  const Event event = fillSlowly(queue, buffer, 1);
  cl_event native = nativeOf(event);
  MUST_CL(clWaitForEvents(1, &native));
  EXPECT_EQ(statusOf(event), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(OpenCLInterop, ImportedSubDeviceFindsItsParent) {
  if (info<uint32_t>(device, UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES) < 2)
    skip("the device has no such partition");
  const cl_device_partition_property scheme[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                 CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  cl_device_id native = nullptr;
  MUST_CL(clCreateSubDevices(nativeOf(device), scheme, 1, &native, nullptr));
  const ur_device_native_properties_t owned{UR_STRUCTURE_TYPE_DEVICE_NATIVE_PROPERTIES, nullptr,
                                            true};
  Device part;
  MUST(urDeviceCreateWithNativeHandle(toHandle(native), adapter, &owned, part.out()));
  EXPECT_EQ(info<uint32_t>(part, UR_DEVICE_INFO_MAX_COMPUTE_UNITS), 1u);
  EXPECT_EQ(info<ur_device_handle_t>(part, UR_DEVICE_INFO_PARENT_DEVICE), device);
  EXPECT_EQ(info<ur_platform_handle_t>(part, UR_DEVICE_INFO_PLATFORM), platform);
}

TEST_P(OpenCLInterop, ASubDeviceLastsAsLongAsTheDriversQueueOnIt) {
  if (!infoString(platform, UR_PLATFORM_INFO_NAME).starts_with("Portable Computing Language"))
    skip("only PoCL's queues do not keep their devices");
  if (info<uint32_t>(device, UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES) < 2)
    skip("the device has no such partition");
  const ur_device_partition_property_t one{UR_DEVICE_PARTITION_BY_COUNTS, {.count = 1}};
  const ur_device_partition_properties_t how{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES, nullptr,
                                             &one, 1};
  for (const bool isMember : {true, false}) {
    SCOPED_TRACE(isMember ? "in a context of its own" : "in its parent's context");
    Device part;
    MUST(urDevicePartition(device, &how, 1, part.out(), nullptr));
    cl_device_id id = nativeOf(part);
    MUST_CL(clRetainDevice(id));
    const auto othersReferences = [&] {
      return nativeInfo<cl_uint>(clGetDeviceInfo, id, CL_DEVICE_REFERENCE_COUNT) - 1;
    };
    cl_command_queue native = nullptr;
    {
      const Context own = makeContext({isMember ? part.get() : device});
      const Queue onPart = makeQueue(own, part);
      native = nativeOf(onPart);
      MUST_CL(clRetainCommandQueue(native));
    }
    part.reset();
    EXPECT_GT(othersReferences(), 0u);
    MUST_CL(clReleaseCommandQueue(native));
    // PoCL 7 ends a context on another thread. The limit only turns a leak into a failure.
    for (int i = 0; i < 20'000 && othersReferences() != 0; ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    EXPECT_EQ(othersReferences(), 0u);
    MUST_CL(clReleaseDevice(id));
  }
}

TEST_P(OpenCLInterop, ImportedContextFindsItsDevices) {
  cl_device_id id = nativeOf(device);
  cl_context native = create(clCreateContext, nullptr, 1, &id, nullptr, nullptr);
  const auto import = [&](ur_native_handle_t handle, bool owned, ur_context_handle_t* out) {
    const ur_context_native_properties_t properties{UR_STRUCTURE_TYPE_CONTEXT_NATIVE_PROPERTIES,
                                                    nullptr, owned};
    return urContextCreateWithNativeHandle(handle, adapter, 0, nullptr, &properties, out);
  };
  expectOwnership<Context>(native, clRetainContext, clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT,
                           import);
  Context imported;
  MUST(import(toHandle(native), true, imported.out()));
  EXPECT_EQ(infoArray<ur_device_handle_t>(imported, UR_CONTEXT_INFO_DEVICES), std::vector{device});
  EXPECT_DATA(readBuffer(makeQueue(imported, device), makeBuffer(imported, sequence(8))),
              sequence(8));
}

TEST_P(OpenCLInterop, ImportedQueueFindsItsDeviceAndOrder) {
  cl_command_queue native = nativeQueue();
  const auto import = [&](ur_native_handle_t handle, bool owned, ur_queue_handle_t* out) {
    // libsycl makes this false claim about in-order queues.
    ur_queue_properties_t claim{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    const ur_queue_native_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES, &claim,
                                                  owned};
    return urQueueCreateWithNativeHandle(handle, context, nullptr, &properties, out);
  };
  expectOwnership<Queue>(native, clRetainCommandQueue, clGetCommandQueueInfo,
                         CL_QUEUE_REFERENCE_COUNT, import);
  Queue imported;
  MUST(import(toHandle(native), true, imported.out()));
  EXPECT_EQ(info<ur_device_handle_t>(imported, UR_QUEUE_INFO_DEVICE), device);
  EXPECT_EQ(info<ur_queue_flags_t>(imported, UR_QUEUE_INFO_FLAGS), 0u);
  const Mem buffer = zeroBuffer();
  add(imported, buffer, 2);
  EXPECT_DATA(readBuffer(imported, buffer), Words(kCount, 2));
}

TEST_P(OpenCLInterop, ImportedBufferKnowsItsSize) {
  Words data = sequence(kCount);
  cl_mem native = create(clCreateBuffer, nativeOf(context), CL_MEM_COPY_HOST_PTR,
                         kCount * sizeof(uint32_t), data.data());
  const auto import = [&](ur_native_handle_t handle, bool owned, ur_mem_handle_t* out) {
    const ur_mem_native_properties_t properties{UR_STRUCTURE_TYPE_MEM_NATIVE_PROPERTIES, nullptr,
                                                owned};
    return urMemBufferCreateWithNativeHandle(handle, context, &properties, out);
  };
  expectOwnership<Mem>(native, clRetainMemObject, clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT,
                       import);
  Mem imported;
  MUST(import(toHandle(native), true, imported.out()));
  EXPECT_DATA(readBuffer(queue, imported), data);
}

TEST_P(OpenCLInterop, ImportedSubBufferCanBePartitioned) {
  const auto [whole, middle] = nativeBufferAndPart();
  const Mem imported = adoptBuffer(middle);
  MUST_CL(clReleaseMemObject(whole));
  const size_t unit = partAlignment() * sizeof(uint32_t);
  ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, unit, unit};
  Mem part, tooLong;
  MUST(urMemBufferPartition(imported, 0, UR_BUFFER_CREATE_TYPE_REGION, &region, part.out()));
  EXPECT_DATA(readBuffer(queue, part), sequence(partAlignment(), 2 * partAlignment()));
  // This would fit the whole buffer.
  region.size = 2 * unit;
  EXPECT_ERROR(INVALID_BUFFER_SIZE, urMemBufferPartition(imported, 0, UR_BUFFER_CREATE_TYPE_REGION,
                                                         &region, tooLong.out()));
}

TEST_P(OpenCLInterop, SubBufferIsImportedThoughItsParentWasReleased) {
  const auto [whole, middle] = nativeBufferAndPart();
  MUST_CL(clReleaseMemObject(whole));
  const Mem imported = adoptBuffer(middle);
  EXPECT_DATA(readBuffer(queue, imported), sequence(size_t{2} * partAlignment(), partAlignment()));
  const ur_buffer_region_t first{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, 0, sizeof(uint32_t)};
  Mem part;
  // Whether the parent can still be used is up to the driver.
  if (urMemBufferPartition(imported, 0, UR_BUFFER_CREATE_TYPE_REGION, &first, part.out()) ==
      UR_RESULT_SUCCESS) {
    EXPECT_DATA(readBuffer(queue, part), Words{partAlignment()});
  } else {
    EXPECT_SAYS(lastError(adapter), "release the parent after the import");
  }
}

TEST_P(OpenCLInterop, ImportedImageKeepsItsPixels) {
  requireImages(device);
  const ur_rect_region_t size{8, 4, 1};
  const ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE2D, size);
  const Mem original = makeImage(context, kBytePixels, desc, sequence(32));
  Mem imported;
  MUST(urMemImageCreateWithNativeHandle(toHandle(nativeOf(original)), context, &kBytePixels, &desc,
                                        nullptr, imported.out()));
  EXPECT_EQ(info<size_t>(imported, UR_IMAGE_INFO_HEIGHT), size.height);
  Words pixels(32);
  MUST(urEnqueueMemImageRead(queue, imported, true, {}, size, 0, 0, pixels.data(), 0, nullptr,
                             nullptr));
  EXPECT_DATA(pixels, sequence(32));
}

TEST_P(OpenCLInterop, ImportedSamplerKnowsItsModes) {
  requireImages(device);
  const Sampler original =
      makeSampler(context, true, UR_SAMPLER_ADDRESSING_MODE_REPEAT, UR_SAMPLER_FILTER_MODE_LINEAR);
  const auto native = exported<cl_sampler>(urSamplerGetNativeHandle, original.get());
  EXPECT_EQ(nativeInfo<cl_addressing_mode>(clGetSamplerInfo, native, CL_SAMPLER_ADDRESSING_MODE),
            cl_addressing_mode{CL_ADDRESS_REPEAT});
  Sampler imported;
  MUST(urSamplerCreateWithNativeHandle(toHandle(native), context, nullptr, imported.out()));
  EXPECT_EQ(info<ur_sampler_filter_mode_t>(imported, UR_SAMPLER_INFO_FILTER_MODE),
            UR_SAMPLER_FILTER_MODE_LINEAR);
  EXPECT_EQ(info<ur_context_handle_t>(imported, UR_SAMPLER_INFO_CONTEXT), context);
}

TEST_P(OpenCLInterop, ImportedProgramIsReadyToUse) {
  cl_program native = nativeProgram();
  const auto import = [&](ur_native_handle_t handle, bool owned, ur_program_handle_t* out) {
    const ur_program_native_properties_t properties{UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES,
                                                    nullptr, owned};
    return urProgramCreateWithNativeHandle(handle, context, &properties, out);
  };
  expectOwnership<Program>(native, clRetainProgram, clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT,
                           import);
  Program imported;
  MUST(import(toHandle(native), true, imported.out()));
  EXPECT_EQ(infoArray<ur_device_handle_t>(imported, UR_PROGRAM_INFO_DEVICES), std::vector{device});
  EXPECT_EQ(infoString(imported, UR_PROGRAM_INFO_KERNEL_NAMES), "negate");
  expectNegates(makeKernel(imported, "negate"));
}

TEST_P(OpenCLInterop, ImportedKernelFindsItsProgram) {
  cl_program program = nativeProgram();
  cl_kernel native = create(clCreateKernel, program, "negate");
  const auto import = [&](ur_native_handle_t handle, bool owned, ur_kernel_handle_t* out) {
    const ur_kernel_native_properties_t properties{UR_STRUCTURE_TYPE_KERNEL_NATIVE_PROPERTIES,
                                                   nullptr, owned};
    return urKernelCreateWithNativeHandle(handle, context, nullptr, &properties, out);
  };
  expectOwnership<Kernel>(native, clRetainKernel, clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT,
                          import);
  Kernel imported;
  MUST(import(toHandle(native), true, imported.out()));
  EXPECT_EQ(nativeOf(info<ur_program_handle_t>(imported, UR_KERNEL_INFO_PROGRAM)), program);
  MUST_CL(clReleaseProgram(program));
  expectNegates(imported);
}

TEST_P(OpenCLInterop, ImportedKernelRunsThoughItsProgramWasReleased) {
  cl_program program = nativeProgram();
  cl_kernel native = create(clCreateKernel, program, "negate");
  MUST_CL(clReleaseProgram(program));
  const ur_kernel_native_properties_t owned{UR_STRUCTURE_TYPE_KERNEL_NATIVE_PROPERTIES, nullptr,
                                            true};
  Kernel imported;
  MUST(urKernelCreateWithNativeHandle(toHandle(native), context, nullptr, &owned, imported.out()));
  expectNegates(imported);
}

TEST_P(OpenCLInterop, ImportedEventFindsItsQueue) {
  cl_command_queue foreign = nativeQueue();
  Queue lent;
  MUST(urQueueCreateWithNativeHandle(toHandle(foreign), context, nullptr, nullptr, lent.out()));
  for (cl_command_queue producer : {nativeOf(queue), foreign}) {
    cl_event native = nullptr;
    MUST_CL(clEnqueueMarkerWithWaitList(producer, 0, nullptr, &native));
    const Event imported = adopt(native);
    wait(imported);
    const auto found = info<ur_queue_handle_t>(imported, UR_EVENT_INFO_COMMAND_QUEUE);
    EXPECT_EQ(nativeOf(found), producer);
    EXPECT_EQ(info<ur_device_handle_t>(found, UR_QUEUE_INFO_DEVICE), device);
  }
  MUST_CL(clReleaseCommandQueue(foreign));
}

TEST_P(OpenCLInterop, ImportedEventOutlivesItsQueue) {
  cl_command_queue foreign = nativeQueue();
  cl_event native = nullptr;
  MUST_CL(clEnqueueMarkerWithWaitList(foreign, 0, nullptr, &native));
  MUST_CL(clFinish(foreign));
  MUST_CL(clReleaseCommandQueue(foreign));
  const Event imported = adopt(native);
  EXPECT_EQ(info<ur_context_handle_t>(imported, UR_EVENT_INFO_CONTEXT), context);
  const Mem buffer = zeroBuffer();
  add(queue, buffer, 1, {imported});
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 1));
  EXPECT_EQ(statusOf(imported), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(OpenCLInterop, ImportedEventIsOwnedOrBorrowed) {
  cl_event native = create(clCreateUserEvent, nativeOf(context));
  MUST_CL(clSetUserEventStatus(native, CL_COMPLETE));
  expectOwnership<Event>(native, clRetainEvent, clGetEventInfo, CL_EVENT_REFERENCE_COUNT,
                         [&](ur_native_handle_t handle, bool owned, ur_event_handle_t* out) {
                           const ur_event_native_properties_t properties{
                               UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES, nullptr, owned};
                           return urEventCreateWithNativeHandle(handle, context, &properties, out);
                         });
  MUST_CL(clReleaseEvent(native));
}

TEST_P(OpenCLInterop, OptimisationLevelZeroDisablesOptimisation) {
  const char* option = nullptr;
  MUST(urPlatformGetBackendOption(platform, "-O0", &option));
  EXPECT_STREQ(option, "-cl-opt-disable");
}

}  // namespace
}  // namespace conformance
