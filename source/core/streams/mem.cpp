#include "base/extent.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

/// The size of the host memory that initializes an image, at the description's pitches.
size_t hostBytes(const ImageShape& shape) {
  const CopyEndpoint end = CopyEndpoint::onHostForImage(
      shape, {{}, {}, shape.desc.rowPitch, shape.desc.slicePitch}, bytesOf(shape));
  return endOfRegion({}, bytesOf(shape), end.rowPitch, end.slicePitch);
}

}  // namespace

StreamMem::StreamMem(Context& context, Layout given, Handles<Device> devices, void* host)
    : MemBase(context, std::move(given)),
      initial_{host},
      replicas_(devices),
      mapping_(context, layout().flags & UR_MEM_FLAG_USE_HOST_POINTER ? host : nullptr) {
  if (!image()) return;
  initial_.rowPitch = image()->desc.rowPitch;
  initial_.slicePitch = image()->desc.slicePitch;
}

StreamMem::~StreamMem() {
  for (const Replica& replica : replicas_.all()) {
    if (!replica.exists || borrowed_) continue;
    if (replica.storage.image) {
      context().queues().keepUntilDone(replica.storage.image);
    } else {
      context().usm().freeQuietly(pointerTo(replica.storage.address));
    }
  }
}

Mem& StreamMem::whole() { return layout().whole ? *layout().whole : self(); }

Status StreamMem::create(Context& context, const Layout& layout, void* host, Ref<Mem>& mem) {
  const Device& first = context.devices()[0];
  if (layout.size == 0 || layout.size > first.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>()) {
    return explain(fail(layout.image ? UR_RESULT_ERROR_INVALID_IMAGE_SIZE
                                     : UR_RESULT_ERROR_INVALID_BUFFER_SIZE,
                        "the size is out of range"),
                   context, layout);
  }
  Ref<Mem> made = make<Mem>(context, layout, context.devices(),
                            layout.flags & kHostPointerFlags ? host : nullptr);
  if (!layout.image && context.keepsBuffersOnHost()) {
    UR_TRY(made->placeOnHost());
  } else if (!made->replicas_.canMove()) {
    UR_TRY_ASSIGN(Replica * only, made->replicaOn(context.devices()[0]));
    UR_TRY(made->replicas_
               .makeCurrent(*only, {.writes = true},
                            [&](const Replica*) { return made->uploadInitialContents(*only); })
               .takeStatus());
  } else if (layout.flags & UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER) {
    // Keep a copy on the host until a device first uses the object.
    const auto* bytes = static_cast<const char*>(host);
    made->initialCopy_.assign(bytes,
                              bytes + (layout.image ? hostBytes(*layout.image) : layout.size));
    made->initial_.base = made->initialCopy_.data();
  }
  mem = std::move(made);
  return {};
}

Status StreamMem::placeOnHost() {
  Device& device = context().devices()[0];
  void* given = initial_.base.pointer();
  // A kernel can use the application's own memory only if that is unified memory.
  if (layout().flags & UR_MEM_FLAG_USE_HOST_POINTER) {
    const UsmAllocation found = context().usm().find(given);
    borrowed_ = found.type == UR_USM_TYPE_HOST &&
                addressOf(given) + size() <= addressOf(found.base) + found.size;
  }
  UR_TRY_ASSIGN(Replica * only,
                borrowed_
                    ? replicas_.storageOn(device, [&] { return Result(Storage{addressOf(given)}); })
                    : replicaOn(device));
  void* storage = pointerTo(only->storage.address);
  mapping_.noteStorageOnHost(storage);
  const auto fill = [&](const Replica*) -> Result<std::shared_ptr<Fence>> {
    if (!given || borrowed_) return std::shared_ptr<Fence>();
    if (context().usm().find(given).type == UR_USM_TYPE_DEVICE) return uploadInitialContents(*only);
    std::memcpy(storage, given, size());
    return std::shared_ptr<Fence>();
  };
  return replicas_.makeCurrent(*only, {.writes = true}, fill).takeStatus();
}

Status StreamMem::createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                               const ur_buffer_properties_t* properties, Ref<Mem>& buffer) {
  void* host = properties ? properties->pHost : nullptr;
  return create(context, layoutOfBuffer(size, flags, host), host, buffer);
}

Status StreamMem::createImage(Context& context, ur_mem_flags_t flags,
                              const ur_image_format_t& format, const ur_image_desc_t& desc,
                              void* host, Ref<Mem>& image) {
  UR_TRY_ASSIGN(const ImageShape shape, ImageShape::of(format, desc));
  UR_TRY(Image::check(shape));
  UR_TRY(shape.checkSize(context.devices()[0]));
  return create(context, {endOfRegion({}, bytesOf(shape), 0, 0), flags, shape}, host, image);
}

Status StreamMem::createPart(Layout layout, Ref<Mem>& part) const {
  if (layout.size == 0) return fail(UR_RESULT_ERROR_INVALID_BUFFER_SIZE, "the part is empty");
  // Kernels can address any byte, so the device's alignment for sub-buffers is not enforced.
  part = make<Mem>(context(), std::move(layout), Handles<Device>(), nullptr);
  return {};
}

Status StreamMem::adoptBuffer(ur_native_handle_t handle, Context& context,
                              const ur_mem_native_properties_t* properties, Ref<Mem>& buffer) {
  const UsmAllocation found = context.usm().find(pointerTo(handle));
  if (!found.base) {
    return fail(UR_RESULT_ERROR_INVALID_MEM_OBJECT,
                "{:#x} is not unified memory that the context knows", handle);
  }
  Device& device = found.device ? *found.device : context.devices()[0];
  UR_TRY_ASSIGN(
      buffer,
      wrapStorage(context, device,
                  {addressOf(found.base) + found.size - handle, UR_MEM_FLAG_READ_WRITE}, {handle}));
  buffer->borrowed_ = !ownsNative(properties);
  if (found.type != UR_USM_TYPE_DEVICE) buffer->fixedDevice_ = &device;
  return {};
}

Result<Ref<Mem>> StreamMem::wrapStorage(Context& context, Device& device, Layout layout,
                                        const Storage& storage) {
  Device* only = &device;
  Ref<Mem> made = make<Mem>(context, std::move(layout), Handles<Device>(&only, 1), nullptr);
  UR_TRY(made->replicas_.storageOn(device, [&] { return Result(storage); }).takeStatus());
  return made;
}

Result<StreamMem::Replica*> StreamMem::replicaOn(Device& device) {
  return replicas_.storageOn(fixedDevice_ ? *fixedDevice_ : device, [&]() -> Result<Storage> {
    if (image()) {
      UR_TRY_ASSIGN(auto made, Image::create(context(), device, *image()));
      return Storage{0, std::move(made)};
    }
    const UsmKind kind = context().keepsBuffersOnHost() ? UsmKind{UR_USM_TYPE_HOST, nullptr}
                                                        : UsmKind{UR_USM_TYPE_DEVICE, &device};
    UR_TRY_ASSIGN(void* memory, context().usm().allocate({kind, size()}, nullptr));
    return Storage{addressOf(memory)};
  });
}

Result<Storage> StreamMem::storageOn(Device& device) {
  UR_TRY_ASSIGN(const Replica* replica, whole().replicaOn(device));
  Storage storage = replica->storage;
  storage.address += layout().origin;
  return storage;
}

Result<Storage> StreamMem::migrateFor(CommandEncoder& encoder, bool writes) {
  WriteClaims& claims = encoder.claims();
  UR_TRY_ASSIGN(const bool done, whole().makeCurrentFor(encoder, writes, claims.empty()));
  if (!done) [[unlikely]] {
    // Another thread's claim blocks this command, and that thread may need one of this command's
    // claims. Release them all, and take them again in address order, which cannot deadlock.
    std::vector<std::pair<Mem*, bool>> uses{{&whole(), writes}};
    for (Mem* claimed : claims.list()) uses.emplace_back(claimed, true);
    std::ranges::sort(uses);
    claims.release();
    for (const auto& [mem, isWritten] : uses)
      UR_TRY(mem->makeCurrentFor(encoder, isWritten, true).takeStatus());
  }
  return storageOn(encoder.queue().device());
}

Result<bool> StreamMem::makeCurrentFor(CommandEncoder& encoder, bool writes, bool mayWait) {
  UR_TRY_ASSIGN(Replica * target, replicaOn(encoder.queue().device()));
  const bool claims = writes && replicas_.canMove();
  if (claims) encoder.claims().reserve();
  UR_TRY_ASSIGN(const auto outcome, replicas_.makeCurrent(*target, {writes, claims, mayWait},
                                                          [&](const Replica* source) {
                                                            return move(source, *target, encoder);
                                                          }));
  if (!outcome.done) return false;
  if (claims) encoder.claims().add(self());
  if (outcome.arrival) UR_TRY(outcome.arrival->enqueueWaitIn(encoder));
  return true;
}

Result<std::shared_ptr<Fence>> StreamMem::uploadInitialContents(const Replica& target) {
  if (initial_.base.pointer()) UR_TRY(transfer(target, initial_, true));
  initialCopy_ = std::vector<char>();
  return std::shared_ptr<Fence>();
}

Result<std::shared_ptr<Fence>> StreamMem::move(const Replica* source, Replica& target,
                                               CommandEncoder& encoder) {
  if (!source) return uploadInitialContents(target);
  // The move follows all pending work on both devices, not just this command's wait list: unrelated
  // commands may still be writing another sub-buffer, or reading the stale contents.
  UR_TRY_ASSIGN(Fences users, context().queues().fenceAll(source->device, target.device));
  if (source->arrival) users.push_back(source->arrival);
  if (image() || !target.device->copiesFrom(*source->device)) {
    // The driver cannot copy directly between the two, so the contents go through the host.
    UR_TRY_ASSIGN(const MarkPtr waits, encoder.markHere());
    UR_TRY(waits->wait());
    for (const auto& fence : users) UR_TRY(fence->tryWait());
    std::vector<char> staging(size());
    UR_TRY(transfer(*source, {staging.data()}, false));
    UR_TRY(transfer(target, {staging.data()}, true));
    return std::shared_ptr<Fence>();
  }
  for (const auto& fence : users) UR_TRY(fence->enqueueWaitIn(encoder));
  UR_TRY(encoder.copy(target.storage.address, source->storage.address, size()));
  auto arrival = std::make_shared<Fence>();
  UR_TRY_ASSIGN(auto end, encoder.markHere());
  arrival->add(std::move(end));
  return arrival;
}

Status StreamMem::transfer(const Replica& replica, const Pitched& host, bool toDevice) const {
  return Queue::runNow(context(), *replica.device, [&](CommandEncoder& encoder) {
    const uintptr_t there = replica.storage.address, here = host.base.offset;
    if (!image()) return encoder.copy(toDevice ? there : here, toDevice ? here : there, size());
    const ur_rect_region_t region = bytesOf(*image());
    const CopyEndpoint inImage = CopyEndpoint::inImage(*image(), *replica.storage.image, {});
    const CopyEndpoint memory = CopyEndpoint::onHostForImage(*image(), host, region);
    return encoder.copyRegion(toDevice ? inImage : memory, toDevice ? memory : inImage, region);
  });
}

Status StreamMem::exportNative(Device* device, ur_native_handle_t& handle) {
  if (!device && whole().replicas_.canMove())
    return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE,
                "the memory has a place on each device, so hDevice must name one");
  Device& chosen = device ? *device : *whole().replicas_.all()[0].device;
  Mem& all = whole();
  UR_TRY_ASSIGN(Replica * target, all.replicaOn(chosen));
  // Block only if the contents must move, because the caller may be capturing a stream.
  const auto moveNow = [&](const Replica* source) -> Result<std::shared_ptr<Fence>> {
    if (!source) return all.uploadInitialContents(*target);
    UR_TRY(Queue::runNow(context(), chosen, [&](CommandEncoder& encoder) {
      return all.move(source, *target, encoder).takeStatus();
    }));
    return std::shared_ptr<Fence>();
  };
  UR_TRY_ASSIGN(const auto outcome, all.replicas_.makeCurrent(*target, {.writes = true}, moveNow));
  if (outcome.arrival && !Queue::isInNativeCommand()) UR_TRY(outcome.arrival->tryWait());
  handle = image() ? target->storage.image->handle() : target->storage.address + layout().origin;
  return {};
}

Status StreamMem::describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const {
  const ImageShape& shape = *image();
  const ur_mem_type_t type = shape.desc.type;
  const ur_rect_region_t bytes = bytesOf(shape);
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
