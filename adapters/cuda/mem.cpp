#include "base/extent.hpp"
#include "cuda/backend.hpp"

namespace urchin {

Mem::Mem(Context& context, Layout given, Handles<Device> devices, void* host)
    : MemBase(context, std::move(given)),
      initial_{host},
      replicas_(devices),
      mapping_(context, layout().flags & UR_MEM_FLAG_USE_HOST_POINTER ? host : nullptr) {
  if (!image()) return;
  initial_.rowPitch = image()->desc.rowPitch;
  initial_.slicePitch = image()->desc.slicePitch;
}

Mem::~Mem() try {
  for (const Replica& replica : replicas_.all()) {
    if (!replica.exists || borrowed_) continue;
    const auto& [address, array, surface] = replica.storage;
    if (array) {
      context().queues().keepUntilDone(
          std::make_shared<cu::Array>(*replica.device, array, surface));
    } else {
      context().usm().freeQuietly(cu::pointerTo(address));
    }
  }
} catch (...) {
  // There is no memory to keep track of an array.
  return;
}

Status Mem::create(Context& context, const Layout& layout, void* host, Ref<Mem>& mem) {
  const Device& first = context.devices()[0];
  if (layout.size == 0 || layout.size > first.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>()) {
    return explain(fail(layout.image ? UR_RESULT_ERROR_INVALID_IMAGE_SIZE
                                     : UR_RESULT_ERROR_INVALID_BUFFER_SIZE,
                        "the size is out of range"),
                   context, layout);
  }
  Ref<Mem> made = make<Mem>(context, layout, context.devices(),
                            layout.flags & kHostPointerFlags ? host : nullptr);
  if (!made->replicas_.canMove()) {
    UR_TRY(made->use(context.devices()[0], nullptr, true).status());
  } else if (layout.flags & UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER) {
    // No device gets it, or even a CUDA context, before one uses it.
    const auto* bytes = static_cast<const char*>(host);
    made->initialCopy_.assign(bytes,
                              bytes + (layout.image ? cu::hostBytes(*layout.image) : layout.size));
    made->initial_.base = made->initialCopy_.data();
  }
  mem = std::move(made);
  return {};
}

Status Mem::createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                         const ur_buffer_properties_t* properties, Ref<Mem>& buffer) {
  return create(context, {size, flags}, properties ? properties->pHost : nullptr, buffer);
}

Status Mem::createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                        const ur_image_desc_t& desc, void* host, Ref<Mem>& image) {
  UR_TRY_ASSIGN(const ImageShape shape, ImageShape::of(format, desc));
  UR_TRY(cu::Array::check(shape));
  UR_TRY(shape.checkSize(context.devices()[0]));
  return create(context, {endOfRegion({}, cu::bytesOf(shape), 0, 0), flags, shape}, host, image);
}

Status Mem::createPart(Layout layout, Ref<Mem>& part) const {
  if (layout.size == 0) return fail(UR_RESULT_ERROR_INVALID_BUFFER_SIZE, "the part is empty");
  // CUDA reaches any byte, so the device's alignment is only advice.
  part = make<Mem>(context(), std::move(layout), Handles<Device>(), nullptr);
  return {};
}

Status Mem::adoptBuffer(ur_native_handle_t handle, Context& context,
                        const ur_mem_native_properties_t* properties, Ref<Mem>& buffer) {
  const UsmAllocation found = context.usm().find(cu::pointerTo(handle));
  if (!found.device) {
    return fail(UR_RESULT_ERROR_INVALID_MEM_OBJECT,
                "{:#x} is not device memory that the context knows", handle);
  }
  const size_t size = cu::addressOf(found.base) + found.size - handle;
  Ref<Mem> made = make<Mem>(context, Layout{size, UR_MEM_FLAG_READ_WRITE},
                            Handles<Device>(&found.device, 1), nullptr);
  UR_TRY(
      made->replicas_.placeOn(*found.device, [&] { return Result(cu::Storage{handle}); }).status());
  made->borrowed_ = !ownsNative(properties);
  buffer = std::move(made);
  return {};
}

Result<Mem::Replica*> Mem::replicaOn(Device& device) {
  return replicas_.placeOn(device, [&]() -> Result<cu::Storage> {
    if (image()) {
      cu::Array made(device);
      UR_TRY(made.create(*image()));
      return cu::Storage{0, std::exchange(made.array, nullptr), std::exchange(made.surface, 0)};
    }
    UR_TRY_ASSIGN(void* memory,
                  context().usm().allocate({{UR_USM_TYPE_DEVICE, &device}, size()}, nullptr));
    return cu::Storage{cu::addressOf(memory)};
  });
}

Result<cu::Storage> Mem::placeOn(Device& device) {
  UR_TRY_ASSIGN(const Replica* replica, whole().replicaOn(device));
  cu::Storage storage = replica->storage;
  storage.address += layout().origin;
  return storage;
}

Result<cu::Storage> Mem::use(Device& device, CUstream stream, bool writes) {
  Mem& all = whole();
  UR_TRY_ASSIGN(Replica * target, all.replicaOn(device));
  UR_TRY_ASSIGN(const auto arrival,
                all.replicas_.bringTo(*target, writes, [&](const Replica* source) {
                  return all.move(source, *target, stream);
                }));
  if (arrival) UR_TRY(arrival->holdBack(stream));
  return placeOn(device);
}

Result<std::shared_ptr<Fence>> Mem::move(const Replica* source, Replica& target, CUstream stream) {
  if (!source) {
    if (initial_.base.pointer()) UR_TRY(transfer(target, initial_, true));
    initialCopy_ = std::vector<char>();
    return std::shared_ptr<Fence>();
  }
  // A command that waits for none of them may still write another part, or read the stale contents.
  UR_TRY_ASSIGN(Fences users, context().queues().fenceAll(source->device, target.device));
  if (source->arrival) users.push_back(source->arrival);
  if (image()) {
    // Arrays of two contexts cannot meet in one copy.
    UR_TRY(CU_CALL(cuStreamSynchronize, stream));
    for (const auto& fence : users) UR_TRY(fence->tryWait());
    std::vector<char> staging(size());
    UR_TRY(transfer(*source, {staging.data()}, false));
    UR_TRY(transfer(target, {staging.data()}, true));
    return std::shared_ptr<Fence>();
  }
  for (const auto& fence : users) UR_TRY(fence->holdBack(stream));
  UR_TRY(CU_CALL(cuMemcpyAsync, target.storage.address, source->storage.address, size(), stream));
  auto arrival = std::make_shared<Fence>();
  UR_TRY_ASSIGN(auto end, cu::Mark::record(*target.device, stream, false));
  arrival->add(std::move(end));
  return arrival;
}

Status Mem::transfer(const Replica& replica, const Pitched& host, bool toDevice) const {
  return replica.device->runNow([&](CUstream stream) {
    if (!image())
      return CU_CALL(cuMemcpyAsync, replica.storage.address, host.base.offset, size(), stream);
    const ur_rect_region_t region = cu::bytesOf(*image());
    const cu::End array = cu::arrayEnd(*image(), replica.storage.array, {});
    const cu::End memory = cu::hostEnd(*image(), host, region);
    return cu::copyOn(stream, toDevice ? array : memory, toDevice ? memory : array, region,
                      *replica.device);
  });
}

Status Mem::exportNative(Device* device, ur_native_handle_t& handle) {
  if (!device && context().devices().size() > 1)
    return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE,
                "the memory has a place on each GPU, so hDevice must name one");
  Device& chosen = device ? *device : context().devices()[0];
  Mem& all = whole();
  UR_TRY_ASSIGN(Replica * target, all.replicaOn(chosen));
  // Only a move waits, since the caller may be capturing a stream.
  const auto moveNow = [&](const Replica* source) -> Result<std::shared_ptr<Fence>> {
    UR_TRY(
        chosen.runNow([&](CUstream stream) { return all.move(source, *target, stream).status(); }));
    return std::shared_ptr<Fence>();
  };
  UR_TRY_ASSIGN(const auto arrival, all.replicas_.bringTo(*target, true, moveNow));
  if (arrival && !Queue::isInNativeCommand()) UR_TRY(arrival->tryWait());
  handle = image() ? target->storage.surface : target->storage.address + layout().origin;
  return {};
}

Status Mem::describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const {
  const ImageShape& shape = *image();
  const ur_mem_type_t type = shape.desc.type;
  const ur_rect_region_t bytes = cu::bytesOf(shape);
  const bool isLine = type == UR_MEM_TYPE_IMAGE1D || type == UR_MEM_TYPE_IMAGE1D_ARRAY;
  const bool hasSlices = shape.isArray() || type == UR_MEM_TYPE_IMAGE3D;
  const auto answer = [&](size_t number) { return reply.withNumber(number, sizeof number); };
  // As in OpenCL, a dimension that the image does not have is 0.
  switch (name) {
    case UR_IMAGE_INFO_ELEMENT_SIZE: return answer(shape.pixelSize());
    case UR_IMAGE_INFO_ROW_PITCH: return answer(bytes.width);
    case UR_IMAGE_INFO_SLICE_PITCH: return answer(hasSlices ? bytes.width * shape.desc.height : 0);
    case UR_IMAGE_INFO_WIDTH: return answer(shape.desc.width);
    case UR_IMAGE_INFO_HEIGHT: return answer(isLine ? 0 : shape.desc.height);
    case UR_IMAGE_INFO_DEPTH: return answer(type == UR_MEM_TYPE_IMAGE3D ? shape.desc.depth : 0);
    case UR_IMAGE_INFO_ARRAY_SIZE: return answer(shape.isArray() ? shape.desc.arraySize : 0);
    default: return reply.unsupported();
  }
}

}  // namespace urchin
