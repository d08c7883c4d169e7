#include "support/fixture.h"

namespace conformance {
namespace {

// Round trips that hold on every backend. Null properties leave the native object with its owner.
DEVICE_SUITE(NativeHandles, DeviceTest);

template <class Function, class... Arguments>
ur_native_handle_t exported(Function function, Arguments... arguments) {
  ur_native_handle_t native = 0;
  MUST(function(arguments..., &native));
  return native;
}

TEST_P(NativeHandles, DeviceComesBackAsItself) {
  Device imported;
  MUST(urDeviceCreateWithNativeHandle(exported(urDeviceGetNativeHandle, device), adapter, nullptr,
                                      imported.out()));
  EXPECT_EQ(imported.get(), device);
}

TEST_P(NativeHandles, Context) {
  Context imported;
  MUST(urContextCreateWithNativeHandle(exported(urContextGetNativeHandle, context), adapter, 1,
                                       &device, nullptr, imported.out()));
  EXPECT_EQ(info<ur_device_handle_t>(imported, UR_CONTEXT_INFO_DEVICES), device);
  EXPECT_DATA(readBuffer(makeQueue(imported, device), makeBuffer(imported, sequence(8))),
              sequence(8));
  imported.reset();
  EXPECT_DATA(readBuffer(queue, makeBuffer(context, sequence(8))), sequence(8));
}

TEST_P(NativeHandles, Queue) {
  int32_t kind = 0;  // Level Zero says here which kind of object it gave.
  ur_queue_native_desc_t desc{UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC, nullptr, &kind};
  const ur_native_handle_t native = exported(urQueueGetNativeHandle, queue.get(), &desc);
  const ur_queue_native_properties_t borrowed{UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES, &desc};
  Queue imported;
  MUST(urQueueCreateWithNativeHandle(native, context, device, &borrowed, imported.out()));
  EXPECT_EQ(info<ur_context_handle_t>(imported, UR_QUEUE_INFO_CONTEXT), context);
  EXPECT_EQ(info<ur_device_handle_t>(imported, UR_QUEUE_INFO_DEVICE), device);

  const Mem buffer = zeroBuffer();
  wait(add(imported, buffer, 3));
  imported.reset();
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 3));
}

TEST_P(NativeHandles, Event) {
  const Mem buffer = zeroBuffer();
  const Event original = fillSlowly(queue, buffer, 3);
  Event imported;
  MUST(urEventCreateWithNativeHandle(exported(urEventGetNativeHandle, original.get()), context,
                                     nullptr, imported.out()));
  EXPECT_EQ(info<ur_context_handle_t>(imported, UR_EVENT_INFO_CONTEXT), context);
  EXPECT_DATA(readBuffer(makeQueue(context, device), buffer, {imported}), Words(kCount, 3));
  imported.reset();
  wait(original);
}

TEST_P(NativeHandles, Buffer) {
  const Mem original = makeBuffer(context, sequence(kCount));
  Mem imported;
  MUST(urMemBufferCreateWithNativeHandle(exported(urMemGetNativeHandle, original.get(), device),
                                         context, nullptr, imported.out()));
  EXPECT_EQ(info<ur_context_handle_t>(imported, UR_MEM_INFO_CONTEXT), context);
  wait(add(queue, imported, 3));
  imported.reset();
  EXPECT_DATA(readBuffer(queue, original), sequence(kCount, 3));
}

}  // namespace
}  // namespace conformance
