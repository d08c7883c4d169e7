// Runs a command buffer as regular (not immediate) command lists.
#include <thread>

#include "core/streams/submit.hpp"
#include "level_zero/graph_instance.hpp"

namespace urchin {
namespace {

/// A list must not be submitted while it runs. So a graph that is submitted again before its
/// previous run has ended is recorded a second time, and the two instances take turns.
class Graph final : public DriverGraph {
 public:
  Graph(Context& context, Device& device, bool isUpdatable)
      : recorder_(make<Queue>(context, device, 0U)), plan_{.isUpdatable = isUpdatable} {}

  ~Graph() override {
    for (auto& instance : instances_) {
      if (instance) recorder_->context().queues().keepUntilDone(std::move(instance));
    }
  }

  Status add(const RecordedCommand::Work& work, std::span<const uint32_t> after) override {
    uint32_t depth = 0;
    for (const uint32_t index : after) depth = std::max(depth, depths_[index] + 1);
    const auto index = static_cast<uint32_t>(depths_.size());
    depths_.push_back(depth);
    UR_TRY_ASSIGN(const bool hasWork,
                  std::visit([&](const auto& kind) { return admitCommand(kind); }, work));
    if (hasWork) plan_.commands.push_back({&work, index, depth});
    return {};
  }

  Status close() override {
    auto& commands = plan_.commands;
    std::ranges::stable_sort(commands, {}, &ze::GraphPlan::Command::depth);
    plan_.isChain =
        std::ranges::adjacent_find(commands, {}, &ze::GraphPlan::Command::depth) == commands.end();
    positions_.resize(depths_.size());
    for (uint32_t i = 0; i < commands.size(); ++i) positions_[commands[i].index] = i;
    UR_TRY_ASSIGN(instances_[0], ze::GraphInstance::record(plan_, *recorder_));
    return {};
  }

  bool update(uint32_t index, const RecordedLaunch&) override {
    for (const auto& instance : instances_) {
      if (instance) instance->noteUpdate(positions_[index]);
    }
    return true;
  }

  Result<bool> prepareFor(Queue& queue) override {
    // An imported list or command queue may belong to another engine group than our lists.
    if (queue.isAdopted()) return false;
    for (const NativeRecording* native : nativeCommands_) UR_TRY(native->awaitPreviousRun());
    UR_TRY_ASSIGN(const bool found, chooseInstance());
    if (!found) return false;
    // The slot stays empty after a failure, so that the next submission records a new instance.
    auto instance = std::exchange(instances_[current_], nullptr);
    if (!instance || !instance->applyUpdates(plan_, *recorder_)) {
      UR_TRY_ASSIGN(instance, ze::GraphInstance::record(plan_, *recorder_));
    }
    instances_[current_] = std::move(instance);
    return true;
  }

  Status enqueue(Queue& queue, Submission& submission) override {
    return queue.submit(
        submission, [&](CommandEncoder& encoder) { return instances_[current_]->runIn(encoder); });
  }

  ur_native_handle_t handle() const override {
    return instances_[current_] ? addressOf(instances_[current_]->soleList()) : 0;
  }

 private:
  Result<bool> isFree(size_t which) const {
    return instances_[which] ? instances_[which]->hasEnded() : Result(true);
  }

  /// Points `current_` at an instance that is not running. Returns false if both stay busy, and the
  /// command buffer is then replayed command by command. The wait is short, since the earlier run
  /// may be waiting for the caller. If the commands outlast the wait, they are long enough that a
  /// replay hardly slows the GPU.
  Result<bool> chooseInstance() {
    constexpr std::chrono::microseconds kWaitPerCommand(100), kLongest(50'000);
    UR_TRY_ASSIGN(bool found, isFree(current_));
    if (!found) {
      const size_t other = 1 - current_;
      const auto deadline = std::chrono::steady_clock::now() +
                            std::min(kLongest, kWaitPerCommand * std::ssize(plan_.commands));
      for (;; std::this_thread::yield()) {
        UR_TRY_ASSIGN(found, isFree(other));
        if (found || bothWereBusy_ || std::chrono::steady_clock::now() > deadline) break;
      }
      if (found) current_ = other;
    }
    bothWereBusy_ = !found;
    return found;
  }

  // Each overload returns whether the command has work to record, and fails if a list cannot hold
  // the command.
  static Result<bool> admitCommand(const RecordedLaunch&) { return true; }

  Result<bool> admitCommand(const Copy& copy) {
    UR_TRY(requireReachable({copy.to, copy.from}));
    return copy.bytes != 0 &&
           (copy.to.buffer != copy.from.buffer || copy.to.offset != copy.from.offset);
  }

  Result<bool> admitCommand(const RectCopy& copy) {
    UR_TRY(requireReachable({copy.to.base, copy.from.base}));
    return true;
  }

  Result<bool> admitCommand(const RecordedFill& fill) {
    if (fill.bytes == 0 || recorder_->canFill({fill.to, fill.pattern, fill.bytes}))
      return fill.bytes != 0;
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "the driver cannot fill with a {}-byte pattern", fill.pattern.size());
  }

  Result<bool> admitCommand(const Prefetch& prefetch) { return recorder_->checkHint(prefetch); }
  Result<bool> admitCommand(const Advice& advice) { return recorder_->checkHint(advice); }

  Result<bool> admitCommand(const std::shared_ptr<NativeRecording>& native) {
    if (native) nativeCommands_.push_back(native.get());
    return native != nullptr;
  }

  Status requireReachable(std::initializer_list<Address> ends) {
    for (const Address& end : ends) {
      if (!end.buffer && recorder_->context().unreachableOwner(recorder_->device(), end.offset))
        return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "a copy has to go through the host");
    }
    return {};
  }

  /// A queue that runs nothing. It gives the commands their context and device as they are
  /// recorded.
  Ref<Queue> recorder_;
  ze::GraphPlan plan_;
  /// Both are indexed by a command's number in the command buffer. They give its depth and, for a
  /// launch, its position in the plan.
  std::vector<uint32_t> depths_;
  std::vector<uint32_t> positions_;
  std::vector<const NativeRecording*> nativeCommands_;
  std::array<std::shared_ptr<ze::GraphInstance>, 2> instances_;
  /// The instance that ran last, or is about to.
  size_t current_ = 0;
  /// Whether the latest submission found both instances busy.
  bool bothWereBusy_ = false;
};

}  // namespace

Result<std::shared_ptr<DriverGraph>> Context::openDriverGraph(Device& device, bool isUpdatable) {
  if (!platform().abilities().appendRegularLists) return std::shared_ptr<DriverGraph>();
  return std::shared_ptr<DriverGraph>(std::make_shared<Graph>(*this, device, isUpdatable));
}

}  // namespace urchin
