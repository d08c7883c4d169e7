#include "base/extent.hpp"
#include "level_zero/backend.hpp"

namespace urchin {
namespace {

/// Where a pixel's red, green, blue and alpha come from: its first to fourth channel, 0 or 1.
std::string_view swizzleOf(ur_image_channel_order_t order) {
  switch (order) {
    case UR_IMAGE_CHANNEL_ORDER_R: return "r001";
    case UR_IMAGE_CHANNEL_ORDER_A: return "000r";
    case UR_IMAGE_CHANNEL_ORDER_RG: return "rg01";
    case UR_IMAGE_CHANNEL_ORDER_RA: return "r00g";
    case UR_IMAGE_CHANNEL_ORDER_RGBA: return "rgba";
    case UR_IMAGE_CHANNEL_ORDER_BGRA: return "bgra";
    default: return "";
  }
}

struct Channel {
  ur_image_channel_type_t ours;
  ze_image_format_type_t type;
  size_t bytes;
};

#define ROW(ours, type, bytes) \
  Channel { UR_IMAGE_CHANNEL_TYPE_##ours, ZE_IMAGE_FORMAT_TYPE_##type, bytes }
constexpr Channel kChannels[] = {
    ROW(SNORM_INT8, SNORM, 1),    ROW(SNORM_INT16, SNORM, 2),  ROW(UNORM_INT8, UNORM, 1),
    ROW(UNORM_INT16, UNORM, 2),   ROW(SIGNED_INT8, SINT, 1),   ROW(SIGNED_INT16, SINT, 2),
    ROW(SIGNED_INT32, SINT, 4),   ROW(UNSIGNED_INT8, UINT, 1), ROW(UNSIGNED_INT16, UINT, 2),
    ROW(UNSIGNED_INT32, UINT, 4), ROW(HALF_FLOAT, FLOAT, 2),   ROW(FLOAT, FLOAT, 4),
};
#undef ROW

Result<ze_image_format_t> formatOf(const ImageShape& shape) {
  const auto [order, type] = shape.format;
  const auto* channel = std::ranges::find(kChannels, type, &Channel::ours);
  const std::string_view swizzle = swizzleOf(order);
  if (channel == std::end(kChannels) || swizzle.empty()) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
                "the channels are {} of {}, and we give Level Zero only R, A, RG, RA, RGBA and "
                "BGRA of whole bytes",
                nameOf(order), nameOf(type));
  }
  // Indexed by the bytes in a channel and by the number of channels, each of which is 1, 2 or 4.
  constexpr ze_image_format_layout_t kLayouts[3][3] = {
      {ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_LAYOUT_8_8, ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8},
      {ZE_IMAGE_FORMAT_LAYOUT_16, ZE_IMAGE_FORMAT_LAYOUT_16_16, ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16},
      {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_LAYOUT_32_32,
       ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32}};
  const auto source = [&](size_t i) {
    return static_cast<ze_image_format_swizzle_t>(std::string_view("rgba01").find(swizzle[i]));
  };
  return ze_image_format_t{kLayouts[channel->bytes / 2][shape.pixelSize() / channel->bytes / 2],
                           channel->type,
                           source(0),
                           source(1),
                           source(2),
                           source(3)};
}

ze_image_type_t typeOf(ur_mem_type_t type) {
  switch (type) {
    case UR_MEM_TYPE_IMAGE1D: return ZE_IMAGE_TYPE_1D;
    case UR_MEM_TYPE_IMAGE1D_ARRAY: return ZE_IMAGE_TYPE_1DARRAY;
    case UR_MEM_TYPE_IMAGE2D: return ZE_IMAGE_TYPE_2D;
    case UR_MEM_TYPE_IMAGE2D_ARRAY: return ZE_IMAGE_TYPE_2DARRAY;
    default: return ZE_IMAGE_TYPE_3D;
  }
}

}  // namespace

Image::~Image() {
  if (owned_ && native_) ZE_DISPOSE(zeImageDestroy, native_);
}

Status Image::check(const ImageShape& shape) { return formatOf(shape).takeStatus(); }

Result<std::shared_ptr<Image>> Image::create(Context& context, Device& device,
                                             const ImageShape& shape) {
  UR_TRY_ASSIGN(const ze_image_format_t format, formatOf(shape));
  const ur_image_desc_t& given = shape.desc;
  const ze_image_desc_t desc{ZE_STRUCTURE_TYPE_IMAGE_DESC,
                             nullptr,
                             ZE_IMAGE_FLAG_KERNEL_WRITE,
                             typeOf(given.type),
                             format,
                             given.width,
                             static_cast<uint32_t>(given.height),
                             static_cast<uint32_t>(given.depth),
                             shape.isArray() ? static_cast<uint32_t>(given.arraySize) : 0};
  auto image = std::make_shared<Image>(context.nativeContext(), nullptr, true);
  UR_TRY(ZE_CALL(zeImageCreate, context.native(), device.root().native(), &desc, &image->native_)
             .because("the image is a {} of {} x {} x {} with channels {} of {}",
                      nameOf(given.type), given.width, given.height, given.depth,
                      nameOf(shape.format.channelOrder), nameOf(shape.format.channelType)));
  return image;
}

Status Mem::adoptImage(ur_native_handle_t handle, Context& context, const ur_image_format_t& format,
                       const ur_image_desc_t& desc, const ur_mem_native_properties_t* properties,
                       Ref<Mem>& image) {
  UR_TRY_ASSIGN(ze_image_handle_t native, ze::nativeFrom<ze_image_handle_t>(handle));
  UR_TRY_ASSIGN(const ImageShape shape, ImageShape::of(format, desc));
  const auto storage = std::make_shared<Image>(context.nativeContext(), native, false);
  UR_TRY_ASSIGN(image,
                wrapStorage(context, context.devices()[0],
                            {endOfRegion({}, bytesOf(shape), 0, 0), UR_MEM_FLAG_READ_WRITE, shape},
                            {0, storage}));
  if (ownsNative(properties)) storage->takeOwnership();
  return {};
}

}  // namespace urchin
