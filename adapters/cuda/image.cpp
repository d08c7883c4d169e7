#include "cuda/image.hpp"

#include "base/extent.hpp"
#include "cuda/current.hpp"

namespace urchin::cu {
namespace {

unsigned channelsOf(ur_image_channel_order_t order) {
  switch (order) {
    case UR_IMAGE_CHANNEL_ORDER_R: return 1;
    case UR_IMAGE_CHANNEL_ORDER_RG: return 2;
    case UR_IMAGE_CHANNEL_ORDER_RGBA: return 4;
    default: return 0;
  }
}

std::optional<CUarray_format> formatOf(ur_image_channel_type_t type) {
  switch (type) {
    case UR_IMAGE_CHANNEL_TYPE_UNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8: return CU_AD_FORMAT_UNSIGNED_INT8;
    case UR_IMAGE_CHANNEL_TYPE_SNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8: return CU_AD_FORMAT_SIGNED_INT8;
    case UR_IMAGE_CHANNEL_TYPE_UNORM_INT16:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16: return CU_AD_FORMAT_UNSIGNED_INT16;
    case UR_IMAGE_CHANNEL_TYPE_SNORM_INT16:
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16: return CU_AD_FORMAT_SIGNED_INT16;
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32: return CU_AD_FORMAT_UNSIGNED_INT32;
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32: return CU_AD_FORMAT_SIGNED_INT32;
    case UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT: return CU_AD_FORMAT_HALF;
    case UR_IMAGE_CHANNEL_TYPE_FLOAT: return CU_AD_FORMAT_FLOAT;
    default: return std::nullopt;
  }
}

}  // namespace

Array::~Array() {
  if (surface) dispose(device, [&] { return CU_CALL(cuSurfObjectDestroy, surface); });
  if (array) dispose(device, [&] { return CU_CALL(cuArrayDestroy, array); });
}

Status Array::check(const ImageShape& shape) {
  const auto [order, type] = shape.format;
  if (channelsOf(order) != 0 && formatOf(type)) return {};
  return fail(UR_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
              "the channels are {} of {}, and CUDA has only R, RG and RGBA of whole bytes",
              nameOf(order), nameOf(type));
}

Status Array::checkForKernel(const ImageShape& shape) {
  const auto [order, type] = shape.format;
  const bool isHalf = type == UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT;
  if (order == UR_IMAGE_CHANNEL_ORDER_RGBA && (isHalf || shape.pixelSize() == 16)) return {};
  // For this code alone, the SYCL runtime shows the message.
  return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC,
              "the image's channels are {} of {}, and a CUDA kernel takes only RGBA of 32-bit "
              "integers, floats or halves",
              nameOf(order), nameOf(type));
}

Status Array::create(const ImageShape& shape) {
  CU_ENTER(device);
  const ur_image_desc_t& desc = shape.desc;
  const bool isLine = desc.type == UR_MEM_TYPE_IMAGE1D || desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY;
  const CUDA_ARRAY3D_DESCRIPTOR native{
      desc.width,
      isLine ? 0 : desc.height,
      shape.isArray()                    ? desc.arraySize
      : desc.type == UR_MEM_TYPE_IMAGE3D ? desc.depth
                                         : 0,
      formatOf(shape.format.channelType).value_or(CUarray_format{CU_AD_FORMAT_UNSIGNED_INT8}),
      channelsOf(shape.format.channelOrder),
      CUDA_ARRAY3D_SURFACE_LDST | (shape.isArray() ? CUDA_ARRAY3D_LAYERED : 0U)};
  UR_TRY(CU_CALL(cuArray3DCreate, &array, &native)
             .because("the image is a {} of {} x {} x {}", nameOf(desc.type), native.Width,
                      native.Height, native.Depth));
  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  return CU_CALL(cuSurfObjectCreate, &surface, &resource);
}

ur_rect_region_t bytesOf(const ImageShape& shape) {
  const auto [width, height, depth] = shape.extent();
  return {width * shape.pixelSize(), height, depth};
}

size_t hostBytes(const ImageShape& shape) {
  const End end =
      hostEnd(shape, {{}, {}, shape.desc.rowPitch, shape.desc.slicePitch}, bytesOf(shape));
  return endOfRegion({}, bytesOf(shape), end.rowPitch, end.slicePitch);
}

End arrayEnd(const ImageShape& shape, CUarray array, const ur_rect_offset_t& origin) {
  return {.array = array,
          .origin = {origin.x * shape.pixelSize(), origin.y, origin.z},
          .rowsAreLayers = shape.desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY};
}

End hostEnd(const ImageShape& shape, const Pitched& host, const ur_rect_region_t& region) {
  size_t row = host.rowPitch != 0 ? host.rowPitch : region.width;
  if (shape.desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY && host.slicePitch != 0) row = host.slicePitch;
  return {host.base.offset, row,
          region.depth > 1 && host.slicePitch != 0 ? host.slicePitch : row * region.height};
}

}  // namespace urchin::cu
