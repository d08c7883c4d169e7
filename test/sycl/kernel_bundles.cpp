// Kernel bundles: building, compiling and linking, specialization constants and kernel queries.
#include "support.hpp"

class Scale;
class Largest;

struct Line {
  int slope;
  std::int64_t offset;
};

constexpr sycl::specialization_id<int> factor(3);
constexpr sycl::specialization_id<Line> line(Line{0, 0});

namespace {

using sycl::bundle_state;
using Executable = sycl::kernel_bundle<bundle_state::executable>;

template <bundle_state State>
sycl::kernel_bundle<State> scaleBundle(const sycl::queue& queue) {
  return sycl::get_kernel_bundle<Scale, State>(queue.get_context(), {queue.get_device()});
}

void checkScale(sycl::queue& queue, const Executable& bundle, int expectedFactor) {
  const Usm<std::size_t> values(queue, 64);
  queue.submit([&](sycl::handler& handler) {
    handler.use_kernel_bundle(bundle);
    handler.parallel_for<Scale>(64, [data = values.get()](sycl::id<1> i, sycl::kernel_handler in) {
      data[i] = i[0] * in.get_specialization_constant<factor>();
    });
  });
  queue.wait();
  checkEach(values, 64, [&](std::size_t i) { return i * expectedFactor; });
}

}  // namespace

TEST(readyMadeBundleHasTheDefaults) {
  DrainedQueue queue;
  checkScale(queue, scaleBundle<bundle_state::executable>(queue), 3);
}

TEST(eachBuildKeepsItsOwnConstants) {
  DrainedQueue queue;
  const auto buildWith = [&](int value) {
    auto input = scaleBundle<bundle_state::input>(queue);
    input.set_specialization_constant<factor>(value);
    return sycl::build(input);
  };
  const Executable five = buildWith(5);
  const Executable seven = buildWith(7);
  checkScale(queue, five, 5);
  checkScale(queue, seven, 7);
}

TEST(compileThenLink) {
  DrainedQueue queue;
  auto input = scaleBundle<bundle_state::input>(queue);
  input.set_specialization_constant<factor>(11);
  checkScale(queue, sycl::link(sycl::compile(input)), 11);
}

TEST(compositeConstantSetOnTheHandler) {
  DrainedQueue queue;
  const Usm<std::int64_t> result(queue, 1);
  for (const Line value : {Line{2, std::int64_t{1} << 40}, Line{-4, 9}}) {
    queue.submit([&](sycl::handler& handler) {
      handler.set_specialization_constant<line>(value);
      handler.single_task([data = result.get()](sycl::kernel_handler in) {
        const Line seen = in.get_specialization_constant<line>();
        *data = seen.slope * std::int64_t{10} + seen.offset;
      });
    });
    queue.wait();
    CHECK_DATA_EQ(result[0], value.slope * std::int64_t{10} + value.offset);
  }
}

TEST(largestReportedWorkGroupRuns) {
  namespace info = sycl::info::kernel_device_specific;
  DrainedQueue queue;
  const sycl::device device = queue.get_device();
  const auto bundle =
      sycl::get_kernel_bundle<Largest, bundle_state::executable>(queue.get_context(), {device});
  const sycl::kernel kernel = bundle.get_kernel<Largest>();
  CHECK(kernel.get_context() == queue.get_context());

  const std::size_t size = kernel.get_info<info::work_group_size>(device);
  CHECK(size <= device.get_info<sycl::info::device::max_work_group_size>());
  const std::size_t multiple = kernel.get_info<info::preferred_work_group_size_multiple>(device);
  CHECK(multiple >= 1 && multiple <= size);

  const Usm<std::size_t> sizes(queue, size);
  queue
      .parallel_for<Largest>(sycl::nd_range<1>(size, size),
                             [data = sizes.get()](sycl::nd_item<1> item) {
                               data[item.get_global_id(0)] = item.get_local_range(0);
                             })
      .wait();
  checkEach(sizes, size, [&](std::size_t) { return size; });
}
