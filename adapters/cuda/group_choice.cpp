#include "cuda/group_choice.hpp"

#include <cmath>

namespace urchin::cu {
namespace {

/// No GPU allows more threads in a block.
constexpr size_t kMaxBlockSize = 1024;

/// A number's divisors up to a limit, in no order.
class Divisors {
 public:
  Divisors(size_t number, size_t limit) : limit_(std::min(limit, kMaxBlockSize)) {
    values_[0] = 1;
    for (size_t factor = 2; factor <= limit_ && factor * factor <= number;
         factor += 1 + factor % 2) {
      const size_t known = count_;
      for (size_t power = factor; number % factor == 0; number /= factor, power *= factor)
        addMultiples(known, power);
    }
    if (number > 1) addMultiples(count_, number);
  }

  const uint16_t* begin() const { return values_.data(); }
  const uint16_t* end() const { return begin() + count_; }

 private:
  void addMultiples(size_t known, size_t factor) {
    for (size_t i = 0; i < known && factor <= limit_; ++i) {
      if (values_[i] * factor <= limit_) values_[count_++] = values_[i] * factor;
    }
  }

  size_t limit_;
  size_t count_ = 1;
  std::array<uint16_t, kMaxBlockSize> values_;
};

size_t divideUp(size_t number, size_t by) { return number / by + (number % by != 0); }

/// Estimates a launch's time as the number of warps that the busiest multiprocessor runs.
double costOf(const Size3& group, const Size3& global, const OccupancyHints& hints) {
  const size_t threads = group[0] * group[1] * group[2];
  const size_t rounds =
      divideUp(global[0] * global[1] * global[2] / threads, hints.multiprocessors);
  const double warps =
      static_cast<double>(rounds) * static_cast<double>(divideUp(threads, hints.warpSize));
  // Memory is read in sectors of eight words. A work-group with shorter rows wastes part of each
  // sector.
  const size_t sector = std::min({size_t{8}, global[0], threads});
  return warps * static_cast<double>(divideUp(sector, group[0]));
}

}  // namespace

Size3 chooseGroupForOccupancy(const Size3& global, const GroupLimits& limits,
                              const OccupancyHints& hints) {
  if (std::ranges::count(global, 0) != 0) return {1, 1, 1};
  const auto candidateSizes = [&](size_t i) {
    return Divisors(global[i], std::min(limits.sides[i], limits.items));
  };
  const Divisors widths = candidateSizes(0), heights = candidateSizes(1),
                 depths = candidateSizes(2);
  const auto forEachGroup = [&](const auto& visit) {
    for (const size_t z : depths) {
      for (const size_t y : heights) {
        if (y * z > limits.items || global[1] / y > limits.counts[1] ||
            global[2] / z > limits.counts[2])
          continue;
        for (const size_t x : widths) {
          if (x * y * z <= limits.items && global[0] / x <= limits.counts[0]) visit(Size3{x, y, z});
        }
      }
    }
  };
  double leastCost = HUGE_VAL;
  forEachGroup(
      [&](const Size3& group) { leastCost = std::min(leastCost, costOf(group, global, hints)); });

  // Groups of a single warp usually have the least cost, but a few large groups start sooner and
  // keep more threads running. So take the best-ranked group whose cost is near the least.
  constexpr double kCostTolerance = 1.25;
  Size3 best{};
  std::tuple<bool, bool, size_t, size_t> bestRank;
  forEachGroup([&](const Size3& group) {
    const size_t threads = group[0] * group[1] * group[2];
    const std::tuple rank{threads % hints.warpSize == 0, threads <= hints.bestBlockSize, threads,
                          group[0]};
    if (rank <= bestRank || costOf(group, global, hints) > kCostTolerance * leastCost) return;
    best = group;
    bestRank = rank;
  });
  // If no group fits the range into the device's grid, return any valid group. The launch then
  // reports the limit.
  return best[0] != 0 ? best : chooseGroup(global, limits);
}

}  // namespace urchin::cu
