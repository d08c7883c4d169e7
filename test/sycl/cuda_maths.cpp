// The device's maths against the host's, in each floating-point type.
#include <bit>
#include <cmath>
#include <limits>

#include "support.hpp"

namespace {

constexpr std::size_t count = 48;

// Positive, below six, and exact in every type.
template <typename T>
T inputAt(std::size_t i) {
  return static_cast<T>(static_cast<float>(i + 1) / 8 - 0.0625F);
}

template <typename T, typename Function>
auto mapOnDevice(const std::vector<T>& inputs, Function function) {
  using Result = std::invoke_result_t<Function, T>;
  sycl::queue queue = inOrderQueue();
  const Usm<T> from(queue, inputs.size(), sycl::usm::alloc::device);
  Usm<Result> to(queue, inputs.size(), sycl::usm::alloc::device);
  queue.copy(inputs.data(), from.get(), inputs.size());
  queue.parallel_for(sycl::nd_range<1>(inputs.size(), inputs.size()),
                     [=, in = from.get(), out = to.get()](sycl::nd_item<1> item) {
                       out[item.get_global_id(0)] = function(in[item.get_global_id(0)]);
                     });
  return to.read();
}

// `ulps` is the error that OpenCL's full profile allows, which SYCL adopts.
template <typename T, typename OnDevice, typename OnHost>
void checkClose(const char* name, int ulps, OnDevice onDevice, OnHost onHost) {
  std::vector<T> inputs(count);
  for (std::size_t i = 0; i < count; ++i) inputs[i] = inputAt<T>(i);
  const std::vector<T> results = mapOnDevice(inputs, onDevice);
  for (std::size_t i = 0; i < count; ++i) {
    const auto x = static_cast<double>(inputs[i]);
    const auto actual = static_cast<double>(results[i]);
    const long double expected = onHost(static_cast<long double>(x));
    const auto epsilon = static_cast<double>(std::numeric_limits<T>::epsilon());
    if (std::abs(actual - expected) <= ulps * epsilon * std::abs(expected)) continue;
    std::ostringstream text;
    text.precision(17);
    text << name << " of " << x << " is " << actual << ", not " << expected;
    harness::fail(text.str());
  }
}

#define CHECK_FUNCTION(name, ulps) \
  checkClose<T>(                   \
      #name, ulps, [](T x) { return sycl::name(x); }, [](long double x) { return std::name(x); })

template <typename T>
void checkFunctions() {
  CHECK_FUNCTION(floor, 0);
  CHECK_FUNCTION(rint, 0);
  CHECK_FUNCTION(sqrt, 3);
  CHECK_FUNCTION(exp, 3);
  CHECK_FUNCTION(log, 3);
  CHECK_FUNCTION(sin, 4);
  CHECK_FUNCTION(cos, 4);
  CHECK_FUNCTION(atan, 5);
  CHECK_FUNCTION(tanh, 5);
  CHECK_FUNCTION(erf, 16);
  checkClose<T>(
      "x to the x", 16, [](T x) { return sycl::pow(x, x); },
      [](long double x) { return std::pow(x, x); });
  checkClose<T>(
      "three over x", 3, [](T x) { return T{3} / x; }, [](long double x) { return 3 / x; });
  checkClose<T>(
      "fma", 1, [](T x) { return sycl::fma(x, x, T{1}); }, [](long double x) { return x * x + 1; });
}

template <typename T, typename OnDevice, typename OnHost>
void checkExact(const std::vector<T>& inputs, OnDevice onDevice, OnHost onHost,
                harness::Location where = harness::Location::current()) {
  checkEach(
      mapOnDevice(inputs, onDevice), inputs.size(),
      [&](std::size_t i) { return onHost(inputs[i]); }, where);
}

}  // namespace

TEST(inFloat) { checkFunctions<float>(); }

TEST(inDouble) {
  CHECK(sycl::device().has(sycl::aspect::fp64));
  checkFunctions<double>();
}

TEST(inHalf) {
  CHECK(sycl::device().has(sycl::aspect::fp16));
  checkFunctions<sycl::half>();
}

TEST(specialValues) {
  using Limits = std::numeric_limits<float>;
  checkExact<float>(
      {0.0F, -0.0F, -1.0F, Limits::infinity(), Limits::quiet_NaN(), Limits::max()},
      [](float x) {
        return sycl::isnan(sycl::sqrt(x)) * 100 + sycl::isinf(x * 2) * 10 + (1 / x < 0);
      },
      [](float x) {
        return std::isnan(std::sqrt(x)) * 100 + std::isinf(x * 2) * 10 + (1 / x < 0);
      });
}

TEST(integers) {
  using Wide = std::uint64_t;
  const std::vector<Wide> inputs{0, 1, 1000003, Wide{1} << 40, 0xfedcba9876543210, ~Wide{0}};
  checkExact(
      inputs, [](Wide x) { return sycl::clz(x) * 100 + sycl::popcount(x); },
      [](Wide x) { return std::countl_zero(x) * 100 + std::popcount(x); });
  checkExact(
      inputs, [](Wide x) { return sycl::mul_hi(x, x); },
      [](Wide x) { return static_cast<__uint128_t>(x) * x >> 64; });
  const auto divide = [](Wide x) {
    return static_cast<std::int64_t>(x) / static_cast<std::int64_t>(x % 1000 + 2);
  };
  checkExact(inputs, divide, divide);
}
