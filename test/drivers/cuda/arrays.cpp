// CUDA arrays and surface objects.
#include "memory.hpp"

namespace stand_in {
namespace {

uint32_t channelSize(CUarray_format format) {
  switch (format) {
    case CU_AD_FORMAT_UNSIGNED_INT8:
    case CU_AD_FORMAT_SIGNED_INT8: return 1;
    case CU_AD_FORMAT_UNSIGNED_INT16:
    case CU_AD_FORMAT_SIGNED_INT16:
    case CU_AD_FORMAT_HALF: return 2;
    case CU_AD_FORMAT_UNSIGNED_INT32:
    case CU_AD_FORMAT_SIGNED_INT32:
    case CU_AD_FORMAT_FLOAT: return 4;
    default: break;
  }
  // Each of the four normalised families lists its forms of one, two and four channels.
  int normalised = static_cast<int>(format) - CU_AD_FORMAT_UNORM_INT8X1;
  REQUIRE(normalised >= 0 && normalised < 12, "the stand-in lacks format %#x", format);
  return normalised / 3 % 2 + 1;
}

/// The attribute for the greatest width. Those for the height and the depth follow it.
CUdevice_attribute widthLimit(int dimensions, bool surface) {
  if (dimensions == 1)
    return surface ? CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH
                   : CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH;
  if (dimensions == 2)
    return surface ? CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH
                   : CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH;
  return surface ? CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH
                 : CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH;
}

/// Layers are the last dimension, however many the others are.
ptx::Dim3 layeredExtentOf(const CUDA_ARRAY3D_DESCRIPTOR& shape) {
  const auto side = [](size_t size, CUdevice_attribute limit) {
    REQUIRE(size != 0 && size <= static_cast<size_t>(attribute(limit)), "a side is %zu", size);
    return static_cast<uint32_t>(size);
  };
  if (!shape.Height) {
    return {side(shape.Width, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH), 1,
            side(shape.Depth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS)};
  }
  return {side(shape.Width, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH),
          side(shape.Height, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT),
          side(shape.Depth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS)};
}

ptx::Dim3 extentOf(const CUDA_ARRAY3D_DESCRIPTOR& shape) {
  if (shape.Flags & CUDA_ARRAY3D_LAYERED) return layeredExtentOf(shape);
  REQUIRE(shape.Width && (shape.Height || !shape.Depth), "a dimension is missing");
  const size_t sizes[] = {shape.Width, shape.Height, shape.Depth};
  int dimensions = 1 + (shape.Height != 0) + (shape.Depth != 0);
  int first = widthLimit(dimensions, shape.Flags & CUDA_ARRAY3D_SURFACE_LDST);
  ptx::Dim3 extent{1, 1, 1};
  for (int i = 0; i < dimensions; ++i) {
    size_t limit = attribute(static_cast<CUdevice_attribute>(first + i));
    REQUIRE(sizes[i] <= limit, "dimension %d is %zu, above %zu", i, sizes[i], limit);
    extent[i] = sizes[i];
  }
  return extent;
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuArray3DCreate(CUarray* out, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return enter(__func__, [&] {
    auto context = current();
    unsigned channels = at(shape).NumChannels;
    REQUIRE(out, "the result is null");
    REQUIRE(channels == 1 || channels == 2 || channels == 4, "%u channels", channels);
    REFUSE_UNLESS(!(shape->Flags & ~(CUDA_ARRAY3D_SURFACE_LDST | CUDA_ARRAY3D_LAYERED)),
                  NOT_SUPPORTED, Caller, "the stand-in lacks array flags %#x", shape->Flags);
    ptx::Dim3 extent = extentOf(*shape);
    uint32_t pixelSize = channels * channelSize(shape->Format);
    size_t size = size_t{pixelSize} * extent[0] * extent[1] * extent[2];
    auto charge = std::make_shared<Charge>(context->device, size);
    auto storage = std::make_shared<Storage>(size);
    auto array = create<Array>(context);
    array->pixels = {storage->bytes(), extent, pixelSize};
    array->allowsSurfaces = shape->Flags & CUDA_ARRAY3D_SURFACE_LDST;
    array->storage = storage;
    array->charge = charge;
    give(*out, *array);
  });
}

CUresult cuArrayDestroy(CUarray array) {
  return enter<Entry::Destroying>(__func__, [&] {
    drain(*current());
    destroy(*find<Array>(array));
  });
}

CUresult cuSurfObjectCreate(CUsurfObject* out, const CUDA_RESOURCE_DESC* resource) {
  return enter(__func__, [&] {
    REQUIRE(out && at(resource).resType == CU_RESOURCE_TYPE_ARRAY && !resource->flags,
            "a surface needs an array, and flags of 0");
    auto array = findHere<Array>(resource->res.array.hArray);
    REQUIRE(array->allowsSurfaces, "the array was made without CUDA_ARRAY3D_SURFACE_LDST");
    auto surface = create<Surface>(array->context);
    surface->array = array->handle;
    give(*out, *surface);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject surface) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*findHere<Surface>(surface)); });
}
