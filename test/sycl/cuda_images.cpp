// Images and samplers, which DPC++ turns into CUDA's surface instructions. They need
// SYCL_UR_CUDA_ENABLE_IMAGE_SUPPORT=1.
#include "support.hpp"

namespace {

using sycl::access::mode;

constexpr int width = 8;
constexpr int height = 4;
constexpr std::size_t pixels = std::size_t{width} * height;

sycl::float4 colourAt(int x, int y) { return sycl::int4(x, y, x * y, 1).convert<float>(); }

std::vector<sycl::float4> picture() {
  std::vector<sycl::float4> colours;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) colours.push_back(colourAt(x, y));
  }
  return colours;
}

sycl::image<2> imageOver(std::vector<sycl::float4>& colours) {
  return {colours.data(), sycl::image_channel_order::rgba, sycl::image_channel_type::fp32,
          sycl::range<2>(width, height)};
}

void checkColour(sycl::float4 actual, sycl::float4 expected,
                 harness::Location where = harness::Location::current()) {
  checkEach(actual, 4, [&](std::size_t i) { return expected[static_cast<int>(i)]; }, where);
}

sycl::float4 sample(const sycl::sampler& sampler, sycl::float2 place) {
  sycl::queue queue = inOrderQueue();
  std::vector<sycl::float4> colours = picture();
  sycl::image<2> image = imageOver(colours);
  Usm<sycl::float4> result(queue, 1, sycl::usm::alloc::device);
  queue.submit([&](sycl::handler& handler) {
    const auto from = image.get_access<sycl::float4, mode::read>(handler);
    // DPC++ 2025.3 cannot capture a constant sampler.
    handler.single_task([=, how = sampler, to = result.get()] { *to = from.read(place, how); });
  });
  return result.read()[0];
}

}  // namespace

TEST(kernelMirrorsAnImage) {
  sycl::queue queue = inOrderQueue();
  std::vector<sycl::float4> input = picture();
  std::vector<sycl::float4> output(pixels, sycl::float4(-1));
  {
    sycl::image<2> source = imageOver(input);
    sycl::image<2> target = imageOver(output);
    queue.submit([&](sycl::handler& handler) {
      const auto from = source.get_access<sycl::float4, mode::read>(handler);
      const auto to = target.get_access<sycl::float4, mode::write>(handler);
      handler.parallel_for(sycl::range<2>(width, height), [=](sycl::id<2> id) {
        const auto x = static_cast<int>(id[0]), y = static_cast<int>(id[1]);
        to.write(sycl::int2(x, y), from.read(sycl::int2(width - 1 - x, y)));
      });
    });
  }
  for (int i = 0; i < width * height; ++i) {
    checkColour(output[i], colourAt(width - 1 - i % width, i / width));
  }
}

TEST(samplerPicksTheNearestPixel) {
  const sycl::sampler sampler(sycl::coordinate_normalization_mode::unnormalized,
                              sycl::addressing_mode::clamp_to_edge, sycl::filtering_mode::nearest);
  checkColour(sample(sampler, {5.5F, 2.25F}), colourAt(5, 2));
  checkColour(sample(sampler, {-3.0F, 1.5F}), colourAt(0, 1));
}

TEST(samplerBlendsNeighbours) {
  const sycl::sampler sampler(sycl::coordinate_normalization_mode::unnormalized,
                              sycl::addressing_mode::clamp_to_edge, sycl::filtering_mode::linear);
  checkColour(sample(sampler, {3.0F, 2.5F}), (colourAt(2, 2) + colourAt(3, 2)) / 2);
}
