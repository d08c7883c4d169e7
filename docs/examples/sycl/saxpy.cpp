// An ordinary SYCL program, which knows nothing of Urchin:
//
//   icpx -fsycl saxpy.cpp -o saxpy
//   urchin run -- ./saxpy
#include <cstdlib>
#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

int main() try {
  constexpr std::size_t count = 1 << 20;
  std::vector<float> x(count);
  std::vector<float> y(count, 1);
  for (std::size_t i = 0; i < count; ++i) x[i] = static_cast<float>(i);

  sycl::queue queue;
  std::cout << "Device: " << queue.get_device().get_info<sycl::info::device::name>() << '\n';
  {
    sycl::buffer xBuffer(x);
    sycl::buffer yBuffer(y);
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor xs(xBuffer, handler, sycl::read_only);
      const sycl::accessor ys(yBuffer, handler, sycl::read_write);
      handler.parallel_for(count, [=](sycl::id<1> i) { ys[i] += 2 * xs[i]; });
    });
  }  // The buffers wait for the kernel and write their contents back.

  for (std::size_t i = 0; i < count; ++i) {
    if (y[i] != 2 * x[i] + 1) {
      std::cerr << "y[" << i << "] is " << y[i] << ", not " << 2 * x[i] + 1 << '\n';
      return EXIT_FAILURE;
    }
  }
  std::cout << "y = 2x + y is right for all " << count << " elements\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
