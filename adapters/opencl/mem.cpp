#include "opencl/backend.hpp"

namespace urchin {
namespace {

constexpr cl::Pair<ur_mem_flag_t> kFlags[] = {
    {UR_MEM_FLAG_READ_WRITE, CL_MEM_READ_WRITE},
    {UR_MEM_FLAG_WRITE_ONLY, CL_MEM_WRITE_ONLY},
    {UR_MEM_FLAG_READ_ONLY, CL_MEM_READ_ONLY},
    {UR_MEM_FLAG_USE_HOST_POINTER, CL_MEM_USE_HOST_PTR},
    {UR_MEM_FLAG_ALLOC_HOST_POINTER, CL_MEM_ALLOC_HOST_PTR},
    {UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, CL_MEM_COPY_HOST_PTR},
};

constexpr cl::Pair<ur_image_channel_order_t, cl_channel_order> kOrders[] = {
    {UR_IMAGE_CHANNEL_ORDER_A, CL_A},
    {UR_IMAGE_CHANNEL_ORDER_R, CL_R},
    {UR_IMAGE_CHANNEL_ORDER_RG, CL_RG},
    {UR_IMAGE_CHANNEL_ORDER_RA, CL_RA},
    {UR_IMAGE_CHANNEL_ORDER_RGB, CL_RGB},
    {UR_IMAGE_CHANNEL_ORDER_RGBA, CL_RGBA},
    {UR_IMAGE_CHANNEL_ORDER_BGRA, CL_BGRA},
    {UR_IMAGE_CHANNEL_ORDER_ARGB, CL_ARGB},
    {UR_IMAGE_CHANNEL_ORDER_ABGR, CL_ABGR},
    {UR_IMAGE_CHANNEL_ORDER_INTENSITY, CL_INTENSITY},
    {UR_IMAGE_CHANNEL_ORDER_LUMINANCE, CL_LUMINANCE},
    {UR_IMAGE_CHANNEL_ORDER_RX, CL_Rx},
    {UR_IMAGE_CHANNEL_ORDER_RGX, CL_RGx},
    {UR_IMAGE_CHANNEL_ORDER_RGBX, CL_RGBx},
    {UR_IMAGE_CHANNEL_ORDER_SRGBA, CL_sRGBA},
};

constexpr cl::Pair<ur_image_channel_type_t, cl_channel_type> kChannelTypes[] = {
    {UR_IMAGE_CHANNEL_TYPE_SNORM_INT8, CL_SNORM_INT8},
    {UR_IMAGE_CHANNEL_TYPE_SNORM_INT16, CL_SNORM_INT16},
    {UR_IMAGE_CHANNEL_TYPE_UNORM_INT8, CL_UNORM_INT8},
    {UR_IMAGE_CHANNEL_TYPE_UNORM_INT16, CL_UNORM_INT16},
    {UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565, CL_UNORM_SHORT_565},
    {UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555, CL_UNORM_SHORT_555},
    {UR_IMAGE_CHANNEL_TYPE_INT_101010, CL_UNORM_INT_101010},
    {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8, CL_SIGNED_INT8},
    {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16, CL_SIGNED_INT16},
    {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32, CL_SIGNED_INT32},
    {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8, CL_UNSIGNED_INT8},
    {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16, CL_UNSIGNED_INT16},
    {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32, CL_UNSIGNED_INT32},
    {UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT, CL_HALF_FLOAT},
    {UR_IMAGE_CHANNEL_TYPE_FLOAT, CL_FLOAT},
};

constexpr cl::Pair<ur_mem_type_t, cl_mem_object_type> kImageTypes[] = {
    {UR_MEM_TYPE_IMAGE1D, CL_MEM_OBJECT_IMAGE1D},
    {UR_MEM_TYPE_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY},
    {UR_MEM_TYPE_IMAGE2D, CL_MEM_OBJECT_IMAGE2D},
    {UR_MEM_TYPE_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY},
    {UR_MEM_TYPE_IMAGE3D, CL_MEM_OBJECT_IMAGE3D},
};

Status wrap(Context& context, Mem::Layout layout, Result<cl::Owned<cl_mem>> native, Ref<Mem>& mem) {
  if (!native.ok()) return Mem::explain(native.takeStatus(), context, layout);
  mem = make<Mem>(context, std::move(layout), std::move(*native));
  return {};
}

Result<Mem::Layout> layoutOf(cl_mem native) {
  UR_TRY_ASSIGN(const auto size, CL_INFO(clGetMemObjectInfo, native, CL_MEM_SIZE).as<size_t>());
  UR_TRY_ASSIGN(const auto flags,
                CL_INFO(clGetMemObjectInfo, native, CL_MEM_FLAGS).as<cl_mem_flags>());
  return Mem::Layout{size, cl::ourFlags(kFlags, flags)};
}

Result<ImageShape> shapeOf(cl_mem native) {
  ur_image_desc_t desc{};
  const auto number = [&](cl_image_info name) {
    return CL_INFO(clGetImageInfo, native, name).as<size_t>();
  };
  UR_TRY_ASSIGN(const auto type,
                CL_INFO(clGetMemObjectInfo, native, CL_MEM_TYPE).as<cl_mem_object_type>());
  UR_TRY_ASSIGN(const auto pixel,
                CL_INFO(clGetImageInfo, native, CL_IMAGE_FORMAT).as<cl_image_format>());
  const ur_image_format_t format{
      cl::ourValue(kOrders, pixel.image_channel_order, UR_IMAGE_CHANNEL_ORDER_FORCE_UINT32),
      cl::ourValue(kChannelTypes, pixel.image_channel_data_type,
                   UR_IMAGE_CHANNEL_TYPE_FORCE_UINT32)};
  desc.type = cl::ourValue(kImageTypes, type, UR_MEM_TYPE_IMAGE1D);
  UR_TRY_ASSIGN(desc.width, number(CL_IMAGE_WIDTH));
  UR_TRY_ASSIGN(desc.height, number(CL_IMAGE_HEIGHT));
  UR_TRY_ASSIGN(desc.depth, number(CL_IMAGE_DEPTH));
  UR_TRY_ASSIGN(desc.arraySize, number(CL_IMAGE_ARRAY_SIZE));
  return ImageShape::of(format, desc);
}

/// Returns null unless `buffer` is a sub-buffer.
Result<cl_mem> parentOf(cl_mem buffer) {
  return CL_INFO(clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>();
}

/// If `native` is a sub-buffer, imports its parent into `layout`. OpenCL makes no sub-buffer of a
/// sub-buffer, so partitions of `native` must be created from that parent.
Status importParent(cl_mem native, Context& context, Mem::Layout& layout) {
  UR_TRY_ASSIGN(cl_mem parent, parentOf(native));
  if (!parent) return {};
  Status status = Mem::adoptBuffer(reinterpret_cast<ur_native_handle_t>(parent), context, nullptr,
                                   layout.whole);
  // Intel's CPU driver forgets a buffer that only its sub-buffers still use.
  if (status.code() == UR_RESULT_ERROR_INVALID_MEM_OBJECT) return {};
  UR_TRY(std::move(status));
  UR_TRY_ASSIGN(layout.origin, CL_INFO(clGetMemObjectInfo, native, CL_MEM_OFFSET).as<size_t>());
  return {};
}

}  // namespace

Status Mem::createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                         const ur_buffer_properties_t* properties, Ref<Mem>& buffer) {
  void* host = flags & kHostPointerFlags ? properties->pHost : nullptr;
  // NVIDIA's driver accepts any size.
  if (Status status = context.checkFitsTotalMemory(size); !status.ok()) {
    return explain(std::move(status).withCode(UR_RESULT_ERROR_INVALID_BUFFER_SIZE), context,
                   layoutOfBuffer(size, flags, host));
  }
  return wrap(
      context, layoutOfBuffer(size, flags, host),
      CL_CREATE(clCreateBuffer, context.native(), cl::nativeFlags(kFlags, flags), size, host),
      buffer);
}

Status Mem::createPart(Layout layout, Ref<Mem>& part) const {
  const cl_buffer_region region{layout.origin, layout.size};
  auto made = CL_CREATE(clCreateSubBuffer, native(), cl::nativeFlags(kFlags, layout.flags),
                        CL_BUFFER_CREATE_TYPE_REGION, &region);
  if (!made.ok() && parentOf(native()).valueOr(nullptr)) {
    return made.takeStatus().because(
        "the buffer is an imported sub-buffer whose parent had been released; release the parent "
        "after the import");
  }
  return wrap(context(), std::move(layout), std::move(made), part);
}

Status Mem::createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                        const ur_image_desc_t& desc, void* host, Ref<Mem>& image) {
  UR_TRY_ASSIGN(const ImageShape shape, ImageShape::of(format, desc));
  // Intel's GPU driver truncates an image's width, height or depth to 32 bits.
  if (const auto [x, y, z] = shape.extent();
      std::max({x, y, z}) > INT32_MAX || context.quirks().acceptsOversizedImages)
    UR_TRY(shape.checkSize(context.devices()[0]));
  cl_image_format pixel{};
  UR_TRY_ASSIGN(pixel.image_channel_order, cl::nativeValue(kOrders, format.channelOrder));
  UR_TRY_ASSIGN(pixel.image_channel_data_type, cl::nativeValue(kChannelTypes, format.channelType));
  cl_image_desc native{0, shape.desc.width, shape.desc.height, shape.desc.depth,
                       shape.desc.arraySize};
  UR_TRY_ASSIGN(native.image_type, cl::nativeValue(kImageTypes, desc.type));
  if (flags & kHostPointerFlags) {
    native.image_row_pitch = desc.rowPitch;
    if (shape.isArray() || desc.type == UR_MEM_TYPE_IMAGE3D)
      native.image_slice_pitch = desc.slicePitch;
  } else {
    host = nullptr;
  }
  auto made = CL_CREATE(clCreateImage, context.native(), cl::nativeFlags(kFlags, flags), &pixel,
                        &native, host);
  const auto [width, height, depth] = shape.extent();
  const size_t size = width * height * depth * shape.pixelSize();
  return wrap(context, {size, flags, shape}, std::move(made), image);
}

Status Mem::adoptBuffer(ur_native_handle_t handle, Context& context,
                        const ur_mem_native_properties_t* properties, Ref<Mem>& buffer) {
  UR_TRY_ASSIGN(cl_mem native, cl::nativeFrom<cl_mem>(handle));
  UR_TRY_ASSIGN(Layout layout, layoutOf(native));
  // The driver knows whether it is an image, and its shape.
  UR_TRY_ASSIGN(const auto type,
                CL_INFO(clGetMemObjectInfo, native, CL_MEM_TYPE).as<cl_mem_object_type>());
  if (type != CL_MEM_OBJECT_BUFFER) {
    UR_TRY_ASSIGN(layout.image, shapeOf(native));
  } else {
    UR_TRY(importParent(native, context, layout));
  }
  UR_TRY_ASSIGN(auto owned, cl::Owned<cl_mem>::import(native));
  buffer = make<Mem>(context, std::move(layout), std::move(owned));
  return cl::finishImport(native, properties);
}

Status Mem::adoptImage(ur_native_handle_t handle, Context& context, const ur_image_format_t&,
                       const ur_image_desc_t&, const ur_mem_native_properties_t* properties,
                       Ref<Mem>& image) {
  return adoptBuffer(handle, context, properties, image);
}

Status Mem::describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const {
  const auto answer = [&](cl_image_info query) {
    UR_TRY_ASSIGN(const size_t number, CL_INFO(clGetImageInfo, native(), query).as<size_t>());
    return reply.withBytes(&number, sizeof number);
  };
  switch (name) {
    case UR_IMAGE_INFO_ELEMENT_SIZE: return answer(CL_IMAGE_ELEMENT_SIZE);
    case UR_IMAGE_INFO_ROW_PITCH: return answer(CL_IMAGE_ROW_PITCH);
    case UR_IMAGE_INFO_SLICE_PITCH: return answer(CL_IMAGE_SLICE_PITCH);
    case UR_IMAGE_INFO_WIDTH: return answer(CL_IMAGE_WIDTH);
    case UR_IMAGE_INFO_HEIGHT: return answer(CL_IMAGE_HEIGHT);
    case UR_IMAGE_INFO_DEPTH: return answer(CL_IMAGE_DEPTH);
    case UR_IMAGE_INFO_ARRAY_SIZE: return answer(CL_IMAGE_ARRAY_SIZE);
    default: return reply.unsupported();
  }
}

}  // namespace urchin
