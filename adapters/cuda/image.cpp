#include "cuda/image.hpp"

#include "cuda/backend.hpp"

namespace urchin {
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

Image::~Image() {
  if (surface_) cu::runCleanup(device_, [&] { return CU_CALL(cuSurfObjectDestroy, surface_); });
  if (array_) device_.deferredDestroyer().add({.array = array_, .bytes = bytes_});
}

Status Image::check(const ImageShape& shape) {
  const auto [order, type] = shape.format;
  if (channelsOf(order) != 0 && formatOf(type)) return {};
  return fail(UR_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
              "the channels are {} of {}, and CUDA has only R, RG and RGBA of whole bytes",
              nameOf(order), nameOf(type));
}

Status Image::checkForKernel(const ImageShape& shape) {
  const auto [order, type] = shape.format;
  const bool isHalf = type == UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT;
  if (order == UR_IMAGE_CHANNEL_ORDER_RGBA && (isHalf || shape.pixelSize() == 16)) return {};
  // libsycl shows the adapter's message only for ADAPTER_SPECIFIC.
  return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC,
              "the image's channels are {} of {}, and a CUDA kernel takes only RGBA of 32-bit "
              "integers, floats or halves",
              nameOf(order), nameOf(type));
}

Result<std::shared_ptr<Image>> Image::create(Context&, Device& device, const ImageShape& shape) {
  CU_ENTER(device);
  auto image = std::make_shared<Image>(device);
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
  UR_TRY(CU_CALL(cuArray3DCreate, &image->array_, &native)
             .because("the image is a {} of {} x {} x {}", nameOf(desc.type), native.Width,
                      native.Height, native.Depth));
  const auto [width, height, depth] = bytesOf(shape);
  image->bytes_ = width * height * depth;
  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = image->array_;
  UR_TRY(CU_CALL(cuSurfObjectCreate, &image->surface_, &resource));
  return image;
}

}  // namespace urchin
