// Launches in clusters of work-groups. Reading a cluster's shape takes code for sm_90.
#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;

// The cluster's extents along CUDA's z, y and x, as three decimal digits.
unsigned clusterShape() {
  unsigned x = 0, y = 0, z = 0;
#ifdef __NVPTX__
  asm("mov.u32 %0, %%cluster_nctaid.x;" : "=r"(x));
  asm("mov.u32 %0, %%cluster_nctaid.y;" : "=r"(y));
  asm("mov.u32 %0, %%cluster_nctaid.z;" : "=r"(z));
#endif
  return z * 100 + y * 10 + x;
}

template <int Dimensions>
void checkShape(sycl::nd_range<Dimensions> range, sycl::range<Dimensions> cluster,
                unsigned expected) {
  sycl::queue queue = inOrderQueue();
  if (!queue.get_device().has(sycl::aspect::ext_oneapi_cuda_cluster_group)) {
    harness::skip("the GPU has no clusters");
  }
  const std::size_t items = range.get_global_range().size();
  Usm<unsigned> shapes(queue, items, sycl::usm::alloc::device);
  const experimental::launch_config config(
      range, experimental::properties{experimental::cuda::cluster_size(cluster)});
  queue.submit([&](sycl::handler& handler) {
    experimental::nd_launch(handler, config, [data = shapes.get()](sycl::nd_item<Dimensions> item) {
      data[item.get_global_linear_id()] = clusterShape();
    });
  });
  checkEach(shapes.read(), items, [&](std::size_t) { return expected; });
}

}  // namespace

TEST(oneDimension) { checkShape<1>({128, 16}, 4, 114); }

TEST(twoDimensionsKeepTheirOrder) { checkShape<2>({{8, 16}, {2, 4}}, {4, 2}, 142); }

TEST(threeDimensionsKeepTheirOrder) { checkShape<3>({{4, 8, 16}, {1, 2, 4}}, {4, 1, 2}, 412); }
