// Conjugate gradients on the two-dimensional Poisson equation: hundreds of dependent kernels,
// reductions and copies, checked against a direct solution on the host.
#include <cmath>
#include <utility>

#include "support.hpp"

namespace {

constexpr std::size_t side = 32;
constexpr std::size_t unknowns = side * side;
using Vector = std::vector<double>;

// Row i of the five-point Laplacian, times v.
double laplacian(const double* v, std::size_t i) {
  double sum = 4 * v[i];
  if (i % side > 0) sum -= v[i - 1];
  if (i % side < side - 1) sum -= v[i + 1];
  if (i >= side) sum -= v[i - side];
  if (i + side < unknowns) sum -= v[i + side];
  return sum;
}

// Gaussian elimination within the band. It shares no code with the solver under test.
Vector solveDirectly(Vector b) {
  std::vector<Vector> a(unknowns, Vector(unknowns));
  for (std::size_t i = 0; i < unknowns; ++i) {
    a[i][i] = 4;
    if (i % side > 0) a[i][i - 1] = a[i - 1][i] = -1;
    if (i >= side) a[i][i - side] = a[i - side][i] = -1;
  }
  for (std::size_t pivot = 0; pivot < unknowns; ++pivot) {
    const std::size_t end = std::min(pivot + side + 1, unknowns);
    for (std::size_t row = pivot + 1; row < end; ++row) {
      const double factor = a[row][pivot] / a[pivot][pivot];
      for (std::size_t k = pivot; k < end; ++k) a[row][k] -= factor * a[pivot][k];
      b[row] -= factor * b[pivot];
    }
  }
  for (std::size_t row = unknowns; row-- > 0;) {
    for (std::size_t k = row + 1; k < unknowns; ++k) b[row] -= a[row][k] * b[k];
    b[row] /= a[row][row];
  }
  return b;
}

// Gives every dependency as an event, so that it is right on either kind of queue.
Vector solveIteratively(sycl::queue queue, const Vector& b) {
  const auto allocate = [&](std::size_t count) {
    return Usm<double>(queue, count, sycl::usm::alloc::device);
  };
  Usm<double> solution = allocate(unknowns);
  const Usm<double> work = allocate(3 * unknowns + 1);
  double* x = solution.get();
  double* r = work.get();
  double* p = r + unknowns;
  double* ap = p + unknowns;
  double* scalar = ap + unknowns;

  const auto dot = [&](const double* u, const double* v, const sycl::event& after) {
    const auto sum = sycl::reduction(scalar, sycl::plus<double>(),
                                     sycl::property::reduction::initialize_to_identity{});
    const sycl::event summed =
        queue.parallel_for(sycl::range(unknowns), after, sum,
                           [=](sycl::id<1> i, auto& partial) { partial += u[i] * v[i]; });
    double result = 0;
    queue.copy(scalar, &result, 1, summed).wait();
    return result;
  };

  sycl::event ready = queue.copy(r, p, unknowns, queue.copy(b.data(), r, unknowns));
  double residual = dot(r, r, ready);
  for (int iteration = 0; residual > 1e-20; ++iteration) {
    // The matrix's condition number bounds the count at about 300.
    CHECK(iteration < 400);
    const sycl::event applied = queue.parallel_for(sycl::range(unknowns), ready,
                                                   [=](std::size_t i) { ap[i] = laplacian(p, i); });
    const double alpha = residual / dot(p, ap, applied);
    const sycl::event stepped = queue.parallel_for(unknowns, [=](std::size_t i) {
      x[i] += alpha * p[i];
      r[i] -= alpha * ap[i];
    });
    const double previous = std::exchange(residual, dot(r, r, stepped));
    const double beta = residual / previous;
    ready = queue.parallel_for(unknowns, [=](std::size_t i) { p[i] = r[i] + beta * p[i]; });
  }
  ready.wait();
  return solution.read();
}

void checkSolves(const sycl::queue& queue) {
  Vector b(unknowns);
  for (std::size_t i = 0; i < unknowns; ++i) b[i] = static_cast<double>(i * 7919 % 101) / 100;
  const Vector expected = solveDirectly(b);
  const Vector actual = solveIteratively(queue, b);
  for (std::size_t i = 0; i < unknowns; ++i) CHECK_DATA(std::abs(actual[i] - expected[i]) < 1e-7);
}

}  // namespace

TEST(onAnInOrderQueue) { checkSolves(inOrderQueue()); }

TEST(onAnOutOfOrderQueue) { checkSolves(DrainedQueue()); }
