#include "base/extent.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

Status notAnImage() {
  return fail(UR_RESULT_ERROR_INVALID_MEM_OBJECT, "the memory object is a buffer, not an image");
}

ur_rect_region_t largestImage(const Device& device, ur_mem_type_t type) {
  const size_t width = device.get<UR_DEVICE_INFO_IMAGE2D_MAX_WIDTH>();
  const size_t height = device.get<UR_DEVICE_INFO_IMAGE2D_MAX_HEIGHT>();
  const size_t layers = device.get<UR_DEVICE_INFO_IMAGE_MAX_ARRAY_SIZE>();
  switch (type) {
    case UR_MEM_TYPE_IMAGE1D: return {width, 1, 1};
    case UR_MEM_TYPE_IMAGE1D_ARRAY: return {width, layers, 1};
    case UR_MEM_TYPE_IMAGE2D: return {width, height, 1};
    case UR_MEM_TYPE_IMAGE2D_ARRAY: return {width, height, layers};
    default:
      return {device.get<UR_DEVICE_INFO_IMAGE3D_MAX_WIDTH>(),
              device.get<UR_DEVICE_INFO_IMAGE3D_MAX_HEIGHT>(),
              device.get<UR_DEVICE_INFO_IMAGE3D_MAX_DEPTH>()};
  }
}

size_t channelCount(ur_image_channel_order_t order) {
  switch (order) {
    case UR_IMAGE_CHANNEL_ORDER_A:
    case UR_IMAGE_CHANNEL_ORDER_R:
    case UR_IMAGE_CHANNEL_ORDER_INTENSITY:
    case UR_IMAGE_CHANNEL_ORDER_LUMINANCE: return 1;
    case UR_IMAGE_CHANNEL_ORDER_RG:
    case UR_IMAGE_CHANNEL_ORDER_RA:
    case UR_IMAGE_CHANNEL_ORDER_RX: return 2;
    case UR_IMAGE_CHANNEL_ORDER_RGB:
    case UR_IMAGE_CHANNEL_ORDER_RGX: return 3;
    default: return 4;
  }
}

}  // namespace

Result<ImageShape> ImageShape::of(const ur_image_format_t& format, const ur_image_desc_t& desc) {
  if (!isEnumerator(format.channelOrder) || !isEnumerator(format.channelType) ||
      numberIn(desc.type) > UR_MEM_TYPE_IMAGE1D_ARRAY) {
    return fail(UR_RESULT_ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "there is no image of type {} with channels {} of {}", nameOf(desc.type),
                nameOf(format.channelOrder), nameOf(format.channelType));
  }
  ImageShape shape{format, desc};
  if (desc.type == UR_MEM_TYPE_IMAGE1D || desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY)
    shape.desc.height = 1;
  if (desc.type != UR_MEM_TYPE_IMAGE3D) shape.desc.depth = 1;
  if (!shape.isArray()) shape.desc.arraySize = 1;
  const auto [width, height, depth] = shape.extent();
  if (width == 0 || height == 0 || depth == 0) {
    return fail(UR_RESULT_ERROR_INVALID_IMAGE_SIZE, "a {} of {} x {} x {} is empty",
                nameOf(desc.type), width, height, depth);
  }
  if (endOfRegion({}, shape.extent(), 0, 0) > kLargestRange / shape.pixelSize()) {
    return fail(UR_RESULT_ERROR_INVALID_IMAGE_SIZE,
                "a {} of {} x {} x {} exceeds the {} bytes that any memory can have",
                nameOf(desc.type), width, height, depth, kLargestRange);
  }
  UR_TRY(shape.checkPitches(shape.extent(), desc.rowPitch, desc.slicePitch)
             .withCode(UR_RESULT_ERROR_INVALID_IMAGE_SIZE));
  return shape;
}

Status ImageShape::checkPitches(const ur_rect_region_t& region, size_t rowPitch,
                                size_t slicePitch) const {
  const ur_rect_region_t bytes{region.width * pixelSize(), region.height, region.depth};
  // The layers of a one-dimensional array are rows of the region, but a slice apart.
  const bool layered = desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY && slicePitch != 0;
  return checkAddressable(endOfRegion({}, bytes, layered ? slicePitch : rowPitch, slicePitch))
      .because("the host's memory holds {} x {} x {} pixels, with pitches {} and {}", region.width,
               region.height, region.depth, rowPitch, slicePitch);
}

Status ImageShape::checkSize(const Device& device) const {
  const auto [width, height, depth] = extent();
  const auto limit = largestImage(device, desc.type);
  if (width <= limit.width && height <= limit.height && depth <= limit.depth) return {};
  return fail(UR_RESULT_ERROR_INVALID_IMAGE_SIZE,
              "a {} of {} x {} x {} exceeds the largest on {}, {} x {} x {}", nameOf(desc.type),
              width, height, depth, device.name(), limit.width, limit.height, limit.depth);
}

bool ImageShape::isArray() const {
  return desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY || desc.type == UR_MEM_TYPE_IMAGE2D_ARRAY;
}

size_t ImageShape::pixelSize() const {
  const size_t channels = channelCount(format.channelOrder);
  switch (format.channelType) {
    case UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565:
    case UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555: return 2;
    case UR_IMAGE_CHANNEL_TYPE_INT_101010: return 4;
    case UR_IMAGE_CHANNEL_TYPE_SNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_UNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8: return channels;
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32:
    case UR_IMAGE_CHANNEL_TYPE_FLOAT: return 4 * channels;
    default: return 2 * channels;
  }
}

ur_rect_region_t ImageShape::extent() const {
  if (desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY) return {desc.width, desc.arraySize, 1};
  return {desc.width, desc.height, isArray() ? desc.arraySize : desc.depth};
}

MemBase::Layout MemBase::layoutOfBuffer(size_t size, ur_mem_flags_t flags, const void* host) {
  const bool usesHost = flags & UR_MEM_FLAG_USE_HOST_POINTER;
  return {.size = size, .flags = flags, .host = usesHost ? reinterpret_cast<uintptr_t>(host) : 0};
}

MemBase::MemBase(Context& context, Layout layout) : context_(context), layout_(std::move(layout)) {}
MemBase::~MemBase() = default;

Status MemBase::partition(ur_mem_flags_t flags, ur_buffer_create_type_t type,
                          const ur_buffer_region_t& region, Ref<Mem>& part) {
  if (!isEnumerator(type))
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is no way to partition", numberIn(type));
  if (Status range = checkRange(region.origin, region.size); !range.ok())
    return image() ? std::move(range)
                   : std::move(range).withCode(UR_RESULT_ERROR_INVALID_BUFFER_SIZE);
  if (flags & ~kAccessFlags) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "a part takes only access flags, not {}",
                namesOf<ur_mem_flag_t>(flags & ~kAccessFlags));
  }
  const ur_mem_flags_t limit = layout_.flags & (UR_MEM_FLAG_READ_ONLY | UR_MEM_FLAG_WRITE_ONLY);
  const ur_mem_flags_t access = flags & kAccessFlags;
  if (limit != 0 && access != 0 && access != limit) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "a part of a {} buffer cannot be {}",
                namesOf<ur_mem_flag_t>(limit), namesOf<ur_mem_flag_t>(access));
  }
  Mem& whole = layout_.whole ? *layout_.whole : self();
  return whole.createPart(
      {region.size, access ? access : limit, {}, whole, layout_.origin + region.origin}, part);
}

Status MemBase::query(ur_mem_info_t name, const Reply<ur_mem_info_t>& reply) const {
  switch (name) {
    case UR_MEM_INFO_SIZE: return reply.with<UR_MEM_INFO_SIZE>(size());
    case UR_MEM_INFO_CONTEXT: return reply.with<UR_MEM_INFO_CONTEXT>(handleOf(&context()));
    case UR_MEM_INFO_REFERENCE_COUNT: return reply.with<UR_MEM_INFO_REFERENCE_COUNT>(references());
    default: return reply.unsupported();
  }
}

Status MemBase::queryImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const {
  if (!image()) return notAnImage();
  const ur_image_desc_t& desc = image()->desc;
  switch (name) {
    case UR_IMAGE_INFO_FORMAT: return reply.with<UR_IMAGE_INFO_FORMAT>(image()->format);
    case UR_IMAGE_INFO_NUM_MIP_LEVELS:
      return reply.with<UR_IMAGE_INFO_NUM_MIP_LEVELS>(desc.numMipLevel);
    case UR_IMAGE_INFO_NUM_SAMPLES: return reply.with<UR_IMAGE_INFO_NUM_SAMPLES>(desc.numSamples);
    default: return self().describeImage(name, reply);
  }
}

Status MemBase::checkRange(size_t offset, size_t bytes) const {
  if (image()) [[unlikely]]
    return fail(UR_RESULT_ERROR_INVALID_MEM_OBJECT, "the memory object is an image, not a buffer");
  if (!fitsIn(size(), offset, bytes)) [[unlikely]] {
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} bytes at offset {} exceed the {}-byte buffer",
                bytes, offset, size());
  }
  return {};
}

Status MemBase::checkRegion(const ur_rect_offset_t& origin, const ur_rect_region_t& region) const {
  if (!image()) return notAnImage();
  const auto fits = [](uint64_t start, uint64_t count, uint64_t limit) {
    return count != 0 && fitsIn(limit, start, count);
  };
  const auto [width, height, depth] = image()->extent();
  if (fits(origin.x, region.width, width) && fits(origin.y, region.height, height) &&
      fits(origin.z, region.depth, depth))
    return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} x {} x {} pixels at ({}, {}, {}) are not a part of the {} x {} x {} image",
              region.width, region.height, region.depth, origin.x, origin.y, origin.z, width,
              height, depth);
}

Status MemBase::explain(Status failure, const Context& context, const Layout& layout) {
  const Device& device = context.devices()[0];
  if (layout.whole && failure.code() != UR_RESULT_ERROR_MISALIGNED_SUB_BUFFER_OFFSET) {
    return std::move(failure).because("a part of {} bytes at {} was asked for with flags {}",
                                      layout.size, layout.origin,
                                      namesOf<ur_mem_flag_t>(layout.flags));
  }
  if (layout.whole) {
    return std::move(failure).because("the part starts at {}, and {} needs a multiple of {}",
                                      layout.origin, device.name(),
                                      device.get<UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN>() / 8);
  }
  if (!layout.image) {
    return std::move(failure).because(
        "{} bytes were asked for with flags {}; the largest allocation on {} is {} bytes",
        layout.size, namesOf<ur_mem_flag_t>(layout.flags), device.name(),
        device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>());
  }
  if (!device.get<UR_DEVICE_INFO_IMAGE_SUPPORT>()) {
    return std::move(failure)
        .withCode(UR_RESULT_ERROR_UNSUPPORTED_FEATURE)
        .because("{} has no images", device.name());
  }
  const auto& [pixel, desc] = *layout.image;
  const auto asked = layout.image->extent();
  const auto limit = largestImage(device, desc.type);
  if (!layout.image->checkSize(device).ok())
    failure = std::move(failure).withCode(UR_RESULT_ERROR_INVALID_IMAGE_SIZE);
  return std::move(failure).because(
      "a {} of {} x {} x {} with channels {} of {} was asked for; the largest on {} is {} x {} x "
      "{}",
      nameOf(desc.type), asked.width, asked.height, asked.depth, nameOf(pixel.channelOrder),
      nameOf(pixel.channelType), device.name(), limit.width, limit.height, limit.depth);
}

}  // namespace urchin
