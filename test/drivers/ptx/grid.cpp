// Starts clusters, and gives their warps turns.
#include <algorithm>
#include <cfenv>

#include "ptx/synchronization.hpp"

namespace ptx {
namespace {

/// The instructions that a thread runs before the next one gets its turn.
constexpr uint64_t kSlice = 1024;
/// Clusters that run long are joined by others, since a GPU would run several at once too.
constexpr size_t kMostResidentClusters = 8;

uint64_t volume(const Dim3& extent) { return uint64_t{extent[0]} * extent[1] * extent[2]; }

Dim3 coordinates(uint64_t position, const Dim3& extent) {
  const uint64_t row = position / extent[0];
  return {static_cast<uint32_t>(position % extent[0]), static_cast<uint32_t>(row % extent[1]),
          static_cast<uint32_t>(row / extent[1])};
}

/// The host program may flush subnormals or trap, as those that icpx links do.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
};

/// Returns the number of instructions that ran.
uint64_t runThread(Thread& thread, uint64_t slice) {
  const Instruction* at = thread.position;
  for (uint64_t count = 1; count <= slice; ++count) {
    at = at->run(at, thread);
    if (!at) return count;
  }
  thread.position = at;
  return slice;
}

void rejectDeadlock(const Cluster& cluster) {
  const Thread* waiter = nullptr;
  for (const Block& block : cluster.blocks) {
    for (const Warp& warp : block.warps) {
      if ((warp.ready | warp.converging) != 0) return;
      if (!waiter && warp.live != 0) waiter = &warp.lanes[std::countr_zero(warp.live)];
    }
  }
  if (waiter)
    waiter->fault(Fault::Kind::Deadlock, waiter->position,
                  "deadlock: it waits for threads that can never arrive");
}

}  // namespace

struct Grid::State {
  void build(Block& block, Cluster& cluster);
  void restart(Block& block);
  void restart(Cluster& cluster);
  void admit();
  void runWarp(Warp& warp, uint64_t slice);
  void endTurn();

  Launch launch;
  uint32_t sharedBytes = 0;
  Dim3 clusters{};
  uint64_t started = 0;
  std::vector<std::unique_ptr<Cluster>> resident;
  /// Whose turn it is: the resident cluster, and the warp among all of its blocks.
  size_t currentCluster = 0;
  size_t currentWarp = 0;
};

void Grid::State::build(Block& block, Cluster& cluster) {
  block.cluster = &cluster;
  block.threads.resize(volume(launch.shape.block));
  block.warps.resize((block.threads.size() + kWarpSize - 1) / kWarpSize);
  for (size_t position = 0; Thread& thread : block.threads) {
    thread.launch = &launch;
    thread.block = &block;
    thread.warp = &block.warps[position / kWarpSize];
    thread.lane = position % kWarpSize;
    thread.index = coordinates(position++, launch.shape.block);
  }
}

void Grid::State::restart(Block& block) {
  block.shared.assign(sharedBytes, static_cast<std::byte>(kGarbage));
  block.barriers = {};
  block.liveWarps = static_cast<uint32_t>(block.warps.size());
  for (size_t first = 0; Warp& warp : block.warps) {
    const auto lanes = static_cast<uint32_t>(lowBits(block.threads.size() - first));
    warp = {.lanes = &block.threads[first], .live = lanes, .ready = lanes};
    first += kWarpSize;
  }
  const Function& kernel = *launch.entry.function;
  for (Thread& thread : block.threads) {
    thread.callers.clear();
    thread.localEnd = 0;
    thread.clusterArrivals = 0;
    thread.enter(kernel, nullptr);
    thread.position = kernel.instructions.data();
  }
}

void Grid::State::restart(Cluster& cluster) {
  const Dim3& extent = launch.shape.cluster;
  const Dim3 index = coordinates(started++, clusters);
  for (size_t rank = 0; Block& block : cluster.blocks) {
    block.index = coordinates(rank++, extent);
    for (size_t axis = 0; axis < 3; ++axis) block.index[axis] += index[axis] * extent[axis];
    restart(block);
  }
  cluster.phases = 0;
  cluster.liveThreads = static_cast<uint32_t>(volume(extent) * volume(launch.shape.block));
  cluster.absent = cluster.liveThreads;
}

void Grid::State::admit() {
  Cluster& cluster = *resident.emplace_back(std::make_unique<Cluster>());
  cluster.blocks.resize(volume(launch.shape.cluster));
  for (Block& block : cluster.blocks) build(block, cluster);
  restart(cluster);
}

void Grid::State::runWarp(Warp& warp, uint64_t slice) {
  forEachBit(warp.ready, [&](uint32_t lane) {
    const uint64_t count = runThread(warp.lanes[lane], slice);
    launch.clock += count;
    launch.threadWasCutShort |= count == slice;
  });
  releaseConverged(warp);
}

void Grid::State::endTurn() {
  Cluster& cluster = *resident[currentCluster];
  const bool moreToStart = started < volume(clusters);
  if (cluster.liveThreads != 0) {
    rejectDeadlock(cluster);
    const bool mayBeWaiting = launch.threadWasCutShort && resident.size() < kMostResidentClusters;
    if (moreToStart && (launch.shape.cooperative || mayBeWaiting)) admit();
    ++currentCluster;
  } else if (moreToStart) {
    restart(cluster);
    ++currentCluster;
  } else {
    resident.erase(resident.begin() + static_cast<ptrdiff_t>(currentCluster));
  }
  if (currentCluster == resident.size()) currentCluster = 0;
  currentWarp = 0;
  launch.threadWasCutShort = false;
}

Grid::Grid(const Module& module, size_t kernel, Shape shape, std::vector<std::byte> parameters,
           Machine& machine)
    : state_(new State{{module.code(), module.code().entries.at(kernel), shape,
                        std::move(parameters), machine}}) {
  if (volume(shape.block) > uint64_t{kWarpSize} * 32)
    throw std::invalid_argument("a block has at most 1024 threads");
  for (size_t axis = 0; axis < 3; ++axis) {
    if (shape.block[axis] == 0 || shape.cluster[axis] == 0 ||
        shape.grid[axis] % shape.cluster[axis] != 0)
      throw std::invalid_argument("a grid must consist of whole clusters, which have threads");
    state_->clusters[axis] = shape.grid[axis] / shape.cluster[axis];
  }
  state_->sharedBytes = module.kernels()[kernel].staticSharedBytes + shape.dynamicSharedBytes;
}

Grid::~Grid() = default;

bool Grid::run(uint64_t budget) {
  State& state = *state_;
  const DefaultFloatEnvironment environment;
  state.launch.regions = {};
  if (state.started == 0 && volume(state.clusters) != 0) state.admit();

  const uint64_t slice = std::clamp<uint64_t>(budget / kWarpSize, 1, kSlice);
  const uint64_t start = state.launch.clock;
  while (!state.resident.empty() && state.launch.clock - start < budget) {
    std::vector<Block>& blocks = state.resident[state.currentCluster]->blocks;
    const size_t warps = blocks[0].warps.size();
    state.runWarp(blocks[state.currentWarp / warps].warps[state.currentWarp % warps], slice);
    if (++state.currentWarp == blocks.size() * warps) state.endTurn();
  }
  return state.resident.empty();
}

}  // namespace ptx
