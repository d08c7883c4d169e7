#include "images.hpp"

#include <array>

#include "memory.hpp"

namespace ze_driver {
namespace {

struct Layout {
  ze_image_format_layout_t name;
  unsigned channels, bytes;
};

constexpr Layout kLayouts[] = {
    {ZE_IMAGE_FORMAT_LAYOUT_8, 1, 1},          {ZE_IMAGE_FORMAT_LAYOUT_16, 1, 2},
    {ZE_IMAGE_FORMAT_LAYOUT_32, 1, 4},         {ZE_IMAGE_FORMAT_LAYOUT_8_8, 2, 1},
    {ZE_IMAGE_FORMAT_LAYOUT_16_16, 2, 2},      {ZE_IMAGE_FORMAT_LAYOUT_32_32, 2, 4},
    {ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, 4, 1},    {ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16, 4, 2},
    {ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, 4, 4}};

/// By ze_image_format_type_t, for channels of 1, 2 and 4 bytes.
constexpr cl_channel_type kChannelTypes[][3] = {
    {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32},
    {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32},
    {CL_UNORM_INT8, CL_UNORM_INT16, 0},
    {CL_SNORM_INT8, CL_SNORM_INT16, 0},
    {0, CL_HALF_FLOAT, CL_FLOAT}};

cl_channel_order channelOrder(const ze_image_format_t& format, unsigned channels) {
  std::string swizzle;
  for (const unsigned source : {format.x, format.y, format.z, format.w})
    swizzle += source < 4 ? "RGBA"[source] : '-';
  if (channels == 1 && swizzle == "---R") return CL_A;
  if (channels == 1 && swizzle == "RRRR") return CL_INTENSITY;
  if (channels == 1 && swizzle == "RRR-") return CL_LUMINANCE;
  swizzle.resize(channels);
  constexpr std::pair<const char*, cl_channel_order> kOrders[] = {
      {"R", CL_R}, {"RG", CL_RG}, {"RGBA", CL_RGBA}, {"BGRA", CL_BGRA}};
  for (const auto& [name, order] : kOrders) {
    if (swizzle == name) return order;
  }
  return 0;
}

/// Layers count as the dimension after the last, as they do in OpenCL.
cl_image_desc shapeOf(const ze_image_desc_t& desc, ze_image_region_t& whole) {
  const auto shape = [&](cl_mem_object_type type, uint32_t rows, uint32_t slices, uint32_t limit) {
    if (desc.width == 0 || desc.width > limit || rows == 0 || rows > limit || slices == 0 ||
        slices > kMaxImageDepth)
      refuse(ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "an image cannot be %zu by %u by %u", desc.width,
             rows, slices);
    whole = {0, 0, 0, static_cast<uint32_t>(desc.width), rows, slices};
    return cl_image_desc{type, desc.width, rows, slices, desc.arraylevels};
  };
  switch (desc.type) {
    case ZE_IMAGE_TYPE_1D: return shape(CL_MEM_OBJECT_IMAGE1D, 1, 1, kMaxImageSide);
    case ZE_IMAGE_TYPE_1DARRAY:
      return shape(CL_MEM_OBJECT_IMAGE1D_ARRAY, desc.arraylevels, 1, kMaxImageSide);
    case ZE_IMAGE_TYPE_2D: return shape(CL_MEM_OBJECT_IMAGE2D, desc.height, 1, kMaxImageSide);
    case ZE_IMAGE_TYPE_2DARRAY:
      return shape(CL_MEM_OBJECT_IMAGE2D_ARRAY, desc.height, desc.arraylevels, kMaxImageSide);
    case ZE_IMAGE_TYPE_3D:
      return shape(CL_MEM_OBJECT_IMAGE3D, desc.height, desc.depth, kMaxImageDepth);
    default:
      refuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "images of type %d are missing", desc.type);
  }
}

/// The pixels of an image that a command names.
struct Pixels {
  Pixels(const List& list, Operation& operation, ze_image_handle_t handle,
         const ze_image_region_t* region) {
    const auto image = find<Image>(handle);
    useImage(list, operation, image);
    if (!region) region = &image->whole;
    native = image->native.get();
    origin = {region->originX, region->originY, region->originZ};
    extent = {region->width, region->height, region->depth};
    bytes = extent[0] * extent[1] * extent[2] * image->pixelSize;
    if (bytes == 0 || origin[0] + extent[0] > image->whole.width ||
        origin[1] + extent[1] > image->whole.height || origin[2] + extent[2] > image->whole.depth)
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the region is empty or leaves the image");
  }

  void read(void* to) const {
    checkCl(clEnqueueReadImage(threadQueue(), native, CL_TRUE, origin.data(), extent.data(), 0, 0,
                               to, 0, nullptr, nullptr),
            "clEnqueueReadImage");
  }

  void write(const void* from) const {
    checkCl(clEnqueueWriteImage(threadQueue(), native, CL_TRUE, origin.data(), extent.data(), 0, 0,
                                from, 0, nullptr, nullptr),
            "clEnqueueWriteImage");
    // A blocking write only lets go of the source. The next command may use another queue.
    checkCl(clFinish(threadQueue()), "clFinish");
  }

  cl_mem native;
  std::array<size_t, 3> origin, extent;
  size_t bytes;
};

}  // namespace

void useImage(const List& list, Operation& operation, const Ref<Image>& image) {
  requireContext(*image, list.context);
  if (!list.device->reaches(*image->device))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the image is on a card that the list cannot reach");
  operation.uses.push_back(image);
}

void zeImageCreate(ze_context_handle_t context, ze_device_handle_t device,
                   const ze_image_desc_t* desc, ze_image_handle_t* result) {
  auto image = std::make_shared<Image>();
  image->device = &deviceOf(device);
  image->kernelsMayWrite = required(desc).flags & ZE_IMAGE_FLAG_KERNEL_WRITE;
  const cl_image_desc shape = shapeOf(*desc, image->whole);
  cl_image_format format{};
  for (const Layout& layout : kLayouts) {
    if (layout.name != desc->format.layout || desc->format.type >= std::size(kChannelTypes))
      continue;
    format = {channelOrder(desc->format, layout.channels),
              kChannelTypes[desc->format.type][layout.bytes / 2]};
    image->pixelSize = size_t{layout.channels} * layout.bytes;
  }
  if (image->pixelSize * image->whole.width * image->whole.height * image->whole.depth >
      kMaxAllocation)
    refuse(ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY, "the image is larger than maxMemAllocSize");
  cl_int code = CL_IMAGE_FORMAT_NOT_SUPPORTED;
  if (format.image_channel_order && format.image_channel_data_type)
    image->native.reset(
        clCreateImage(openCl().context, CL_MEM_READ_WRITE, &format, &shape, nullptr, &code));
  if (code == CL_IMAGE_FORMAT_NOT_SUPPORTED || code == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT, "the device lacks this image format");
  checkCl(code, "clCreateImage");
  publish(result, image, find<Context>(context));
}

void zeImageDestroy(ze_image_handle_t image) { destroy(find<Image>(image)); }

void zeCommandListAppendImageCopyRegion(ze_command_list_handle_t handle, ze_image_handle_t toImage,
                                        ze_image_handle_t fromImage,
                                        const ze_image_region_t* toRegion,
                                        const ze_image_region_t* fromRegion,
                                        ze_event_handle_t signal, uint32_t waitCount,
                                        ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  Operation operation;
  const Pixels to(*list, operation, toImage, toRegion),
      from(*list, operation, fromImage, fromRegion);
  if (to.extent != from.extent || to.bytes != from.bytes)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the regions or their pixels differ in size");
  // Through the host, because OpenCL copies only between equal formats.
  operation.work = [=] {
    std::vector<char> staged(from.bytes);
    from.read(staged.data());
    to.write(staged.data());
  };
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendImageCopy(ze_command_list_handle_t list, ze_image_handle_t to,
                                  ze_image_handle_t from, ze_event_handle_t signal,
                                  uint32_t waitCount, ze_event_handle_t* waits) {
  ze_driver::zeCommandListAppendImageCopyRegion(list, to, from, nullptr, nullptr, signal, waitCount,
                                                waits);
}

void zeCommandListAppendImageCopyToMemory(ze_command_list_handle_t handle, void* to,
                                          ze_image_handle_t image, const ze_image_region_t* region,
                                          ze_event_handle_t signal, uint32_t waitCount,
                                          ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  Operation operation;
  const Pixels from(*list, operation, image, region);
  useBytes(*list, operation, to, from.bytes, Access::Write);
  operation.work = [=] { from.read(to); };
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendImageCopyFromMemory(ze_command_list_handle_t handle,
                                            ze_image_handle_t image, const void* from,
                                            const ze_image_region_t* region,
                                            ze_event_handle_t signal, uint32_t waitCount,
                                            ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  Operation operation;
  const Pixels to(*list, operation, image, region);
  useBytes(*list, operation, from, to.bytes, Access::Read);
  operation.work = [=] { to.write(from); };
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeSamplerCreate(ze_context_handle_t context, ze_device_handle_t device,
                     const ze_sampler_desc_t* desc, ze_sampler_handle_t* result) {
  deviceOf(device);
  // By ze_sampler_address_mode_t.
  constexpr cl_addressing_mode kModes[] = {CL_ADDRESS_NONE, CL_ADDRESS_REPEAT,
                                           CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                           CL_ADDRESS_MIRRORED_REPEAT};
  if (required(desc).addressMode >= std::size(kModes))
    misuse(ZE_RESULT_ERROR_INVALID_ENUMERATION, "%d is no address mode", desc->addressMode);
  const cl_filter_mode filter =
      desc->filterMode == ZE_SAMPLER_FILTER_MODE_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
  const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                              desc->isNormalized != 0,
                                              CL_SAMPLER_ADDRESSING_MODE,
                                              kModes[desc->addressMode],
                                              CL_SAMPLER_FILTER_MODE,
                                              filter,
                                              0};
  auto sampler = std::make_shared<Sampler>();
  cl_int code = CL_SUCCESS;
  sampler->native.reset(clCreateSamplerWithProperties(openCl().context, properties, &code));
  checkCl(code, "clCreateSamplerWithProperties");
  publish(result, sampler, find<Context>(context));
}

void zeSamplerDestroy(ze_sampler_handle_t sampler) { destroy(find<Sampler>(sampler)); }

}  // namespace ze_driver
