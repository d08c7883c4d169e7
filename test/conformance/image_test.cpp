#include "support/image.h"
#include "support/box.h"

namespace conformance {
namespace {

// A pixel of kBytePixels is one word.
constexpr size_t kPixel = sizeof(uint32_t);

struct Case {
  ur_mem_type_t type;
  ur_rect_region_t size;
  ur_rect_offset_t origin;
  ur_rect_region_t region;

  size_t pixels() const { return size.width * size.height * size.depth; }
  Layout at(ur_rect_offset_t offset) const {
    return {offset, size.width, size.width * size.height};
  }
};
constexpr Case k1D{UR_MEM_TYPE_IMAGE1D, {16, 1, 1}, {3, 0, 0}, {5, 1, 1}};
constexpr Case k2D{UR_MEM_TYPE_IMAGE2D, {16, 6, 1}, {3, 2, 0}, {5, 3, 1}};
constexpr Case k3D{UR_MEM_TYPE_IMAGE3D, {16, 6, 4}, {3, 2, 1}, {5, 3, 2}};

class TransferTest : public ImageTest {
 protected:
  Mem image(const Case& c, const Words& pixels) {
    return makeImage(context, kBytePixels, describeImage(c.type, c.size), pixels);
  }

  Words contents(ur_mem_handle_t from, const Case& c) {
    Words pixels(c.pixels());
    MUST(urEnqueueMemImageRead(queue, from, true, {}, c.size, 0, 0, pixels.data(), 0, nullptr,
                               nullptr));
    return pixels;
  }

  // Host memory with gaps between rows and between slices.
  static constexpr Layout kPadded{{}, 7, 28};
  static size_t slicePitch(const Case& c) {
    return c.type == UR_MEM_TYPE_IMAGE3D ? kPadded.slice * kPixel : 0;
  }
};
DEVICE_SUITE(Images, TransferTest);

TEST_P(Images, Queries) {
  const Mem volume = image(k3D, Words(k3D.pixels()));
  EXPECT_QUERY(kValue<ur_image_format_t>, volume, UR_IMAGE_INFO_FORMAT);
  for (const auto query :
       {UR_IMAGE_INFO_ELEMENT_SIZE, UR_IMAGE_INFO_ROW_PITCH, UR_IMAGE_INFO_SLICE_PITCH,
        UR_IMAGE_INFO_WIDTH, UR_IMAGE_INFO_HEIGHT, UR_IMAGE_INFO_DEPTH, UR_IMAGE_INFO_ARRAY_SIZE}) {
    SCOPED_TRACE(query);
    EXPECT_QUERY(kSize, volume, query);
  }
  EXPECT_QUERY(kU32, volume, UR_IMAGE_INFO_NUM_MIP_LEVELS);
  EXPECT_QUERY(kU32, volume, UR_IMAGE_INFO_NUM_SAMPLES);
  EXPECT_EQ(info<size_t>(volume, UR_IMAGE_INFO_WIDTH), k3D.size.width);
  EXPECT_EQ(info<size_t>(volume, UR_IMAGE_INFO_HEIGHT), k3D.size.height);
  EXPECT_EQ(info<size_t>(volume, UR_IMAGE_INFO_DEPTH), k3D.size.depth);
  EXPECT_GE(info<size_t>(volume, UR_IMAGE_INFO_ROW_PITCH), k3D.size.width * kPixel);
  EXPECT_GE(info<size_t>(volume, UR_MEM_INFO_SIZE), k3D.pixels() * kPixel);
  EXPECT_EQ(info<ur_context_handle_t>(volume, UR_MEM_INFO_CONTEXT), context);
}

TEST_P(Images, RequiredFormatsRoundTrip) {
  const std::pair<ur_image_channel_type_t, size_t> types[] = {
      {UR_IMAGE_CHANNEL_TYPE_UNORM_INT8, 4},     {UR_IMAGE_CHANNEL_TYPE_UNORM_INT16, 8},
      {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8, 4},    {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16, 8},
      {UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32, 16},  {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8, 4},
      {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16, 8}, {UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32, 16},
      {UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT, 8},     {UR_IMAGE_CHANNEL_TYPE_FLOAT, 16}};
  for (const auto& [type, size] : types) {
    SCOPED_TRACE(type);
    const Bytes data = noise(k2D.pixels() * size);
    const Mem tested = makeImage(context, {UR_IMAGE_CHANNEL_ORDER_RGBA, type},
                                 describeImage(k2D.type, k2D.size), data);
    const auto format = info<ur_image_format_t>(tested, UR_IMAGE_INFO_FORMAT);
    EXPECT_EQ(format.channelOrder, UR_IMAGE_CHANNEL_ORDER_RGBA);
    EXPECT_EQ(format.channelType, type);
    EXPECT_EQ(info<size_t>(tested, UR_IMAGE_INFO_ELEMENT_SIZE), size);
    Bytes back(data.size());
    MUST(urEnqueueMemImageRead(queue, tested, true, {}, k2D.size, 0, 0, back.data(), 0, nullptr,
                               nullptr));
    EXPECT_DATA(back, data);
  }
}

TEST_P(Images, UnusedDimensionsMayBeZero) {
  const Words row = sequence(k1D.pixels());
  const Words plane = sequence(k2D.pixels());
  EXPECT_DATA(
      contents(makeImage(context, kBytePixels, describeImage(k1D.type, {16, 0, 0}), row), k1D),
      row);
  EXPECT_DATA(
      contents(makeImage(context, kBytePixels, describeImage(k2D.type, {16, 6, 0}), plane), k2D),
      plane);
}

TEST_P(Images, ArraysHoldOneImagePerLayer) {
  ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE2D_ARRAY, k2D.size);
  desc.arraySize = 3;
  const Mem layers = makeImage(context, kBytePixels, desc, sequence(3 * k2D.pixels()));
  EXPECT_EQ(info<size_t>(layers, UR_IMAGE_INFO_ARRAY_SIZE), 3u);
  Words last(k2D.pixels());
  MUST(urEnqueueMemImageRead(queue, layers, true, {0, 0, 2}, k2D.size, 0, 0, last.data(), 0,
                             nullptr, nullptr));
  EXPECT_DATA(last, sequence(k2D.pixels(), 2 * k2D.pixels()));
}

TEST_P(Images, ReadARegionWithPitches) {
  for (const Case& c : {k1D, k2D, k3D}) {
    const Words pixels = sequence(c.pixels());
    const Mem from = image(c, pixels);
    Words host = sequence(64, 1000);
    const Words expected = afterCopy(pixels, c.at(c.origin), host, kPadded, c.region);
    Event event;
    MUST(urEnqueueMemImageRead(queue, from, false, c.origin, c.region, kPadded.row * kPixel,
                               slicePitch(c), host.data(), 0, nullptr, event.out()));
    wait(event);
    EXPECT_DATA(host, expected) << c.type;
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_IMAGE_READ);
  }
}

TEST_P(Images, WriteARegionWithPitches) {
  for (const Case& c : {k1D, k2D, k3D}) {
    const Words pixels = sequence(c.pixels());
    const Mem to = image(c, pixels);
    Words host = sequence(64, 1000);
    Event event;
    MUST(urEnqueueMemImageWrite(queue, to, false, c.origin, c.region, kPadded.row * kPixel,
                                slicePitch(c), host.data(), 0, nullptr, event.out()));
    EXPECT_DATA(contents(to, c), afterCopy(host, kPadded, pixels, c.at(c.origin), c.region))
        << c.type;
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_IMAGE_WRITE);
  }
}

TEST_P(Images, CopyARegion) {
  for (const Case& c : {k1D, k2D, k3D}) {
    const Words source = sequence(c.pixels());
    const Words background = sequence(c.pixels(), 1000);
    const Mem from = image(c, source);
    const Mem to = image(c, background);
    const ur_rect_offset_t target{9, 0, 0};
    Event event;
    MUST(urEnqueueMemImageCopy(queue, from, to, c.origin, target, c.region, 0, nullptr,
                               event.out()));
    EXPECT_DATA(contents(to, c),
                afterCopy(source, c.at(c.origin), background, c.at(target), c.region))
        << c.type;
    EXPECT_EQ(commandOf(event), UR_COMMAND_MEM_IMAGE_COPY);
  }
}

TEST_P(Images, KernelsReadAndWriteThem) {
  // A CUDA kernel takes no narrower channels.
  const ur_image_format_t format{UR_IMAGE_CHANNEL_ORDER_RGBA, UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32};
  Words channels = sequence(4 * k2D.pixels());
  const Mem in = makeImage(context, format, describeImage(k2D.type, k2D.size), channels);
  const Mem out =
      makeImage(context, format, describeImage(k2D.type, k2D.size), Words(channels.size()));
  const Kernel kernel = sharedKernel("increment_pixels", "images");
  setArgs(kernel, in, out);
  const size_t offset[] = {0, 0};
  const size_t size[] = {k2D.size.width, k2D.size.height};
  MUST(urEnqueueKernelLaunch(queue, kernel, 2, offset, size, nullptr, 0, nullptr, 0, nullptr,
                             nullptr));
  MUST(urEnqueueMemImageRead(queue, out, true, {}, k2D.size, 0, 0, channels.data(), 0, nullptr,
                             nullptr));
  EXPECT_DATA(channels, sequence(channels.size(), 1));
}

TEST_P(Images, RegionsOutsideTheImageAreRefused) {
  for (const Case& c : {k1D, k2D, k3D}) {
    Words host(c.pixels());
    const Mem tested = image(c, host);
    const Mem other = image(c, host);
    for (const ur_rect_offset_t origin : {ur_rect_offset_t{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
      EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageRead(queue, tested, true, origin, c.size, 0, 0,
                                                       host.data(), 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageWrite(queue, tested, true, origin, c.size, 0, 0,
                                                        host.data(), 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageCopy(queue, tested, other, origin, {}, c.size, 0,
                                                       nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageCopy(queue, other, tested, {}, origin, c.size, 0,
                                                       nullptr, nullptr));
    }
  }
}

TEST_P(Images, BadDescriptionsAreRefused) {
  const size_t tooWide = info<size_t>(device, UR_DEVICE_INFO_IMAGE2D_MAX_WIDTH) + 1;
  const ur_image_desc_t wide = describeImage(UR_MEM_TYPE_IMAGE2D, {tooWide, 1, 1});
  const ur_image_desc_t good = describeImage(k2D.type, k2D.size);
  Mem refused;
  EXPECT_ERROR(INVALID_IMAGE_SIZE, urMemImageCreate(context, UR_MEM_FLAG_READ_WRITE, &kBytePixels,
                                                    &wide, nullptr, refused.out()));
  EXPECT_ERROR(INVALID_HOST_PTR, urMemImageCreate(context, UR_MEM_FLAG_USE_HOST_POINTER,
                                                  &kBytePixels, &good, nullptr, refused.out()));
}

}  // namespace
}  // namespace conformance
