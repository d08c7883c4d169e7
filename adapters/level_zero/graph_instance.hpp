// Records a command buffer in regular command lists, and updates those lists in place.
#pragma once

#include "core/commands/command_buffer.hpp"
#include "level_zero/recorded_memory.hpp"

namespace urchin::ze {

/// A command buffer's commands, in an order that respects their dependencies.
struct GraphPlan {
  struct Command {
    /// Owned by the command buffer. An update changes it in place.
    const RecordedCommand::Work* work;
    /// Its number in the command buffer.
    uint32_t index;
    /// One more than the greatest depth among the command's dependencies, or 0 if it has none.
    uint32_t depth;
  };

  /// Sorted by depth. Commands that do nothing are left out.
  std::vector<Command> commands;
  /// Whether no two commands have the same depth.
  bool isChain = true;
  bool isUpdatable = false;
};

/// One recording of a plan in the driver's lists. A chain is recorded in an in-order list.
/// Otherwise commands of equal depth may overlap, and a barrier separates the depths. A native
/// command has a list of its own, so our list ends before it and a new one starts after it.
class GraphInstance {
 public:
  explicit GraphInstance(Context& context) : memory_(context) {}

  /// `recorder` is a queue of the graph's device that runs nothing.
  static Result<std::shared_ptr<GraphInstance>> record(const GraphPlan& plan, Queue& recorder);

  /// Notes that the launch at a position of the plan has been updated.
  void noteUpdate(size_t position);
  /// Applies the noted updates to the lists. The instance must not be running. Returns false if the
  /// plan has to be recorded anew, and then this instance must never run again.
  bool applyUpdates(const GraphPlan& plan, Queue& recorder);

  Result<bool> hasEnded() const { return lastRunEnd_ ? lastRunEnd_->isReached() : Result(true); }
  Status runIn(CommandEncoder& encoder);
  /// The list that holds all the commands. Null if there are several lists, or a native command.
  ze_command_list_handle_t soleList() const;

 private:
  /// One list to run. The command buffer owns each `NativeRecording`, which keeps its own list
  /// alive while that runs.
  using Segment = std::variant<std::shared_ptr<RegularList>, NativeRecording*>;

  /// What was recorded for one command.
  struct Entry {
    CommandEncoder::Uses uses;
    /// For a launch, the driver's kernel, which must live as long as the list.
    std::shared_ptr<DeviceKernel> deviceKernel;
    /// Set if the driver can update the launch in place. Only then are `commandId` and `state`
    /// valid.
    RegularList* mutableList = nullptr;
    uint64_t commandId = 0;
    DeviceKernel::State state;
    bool isOutdated = false;
  };

  Result<uintptr_t> addressIn(CommandEncoder& encoder, const Address& address, bool writes);
  Status recordIn(CommandEncoder& encoder, const Copy& copy);
  Status recordIn(CommandEncoder& encoder, const RectCopy& copy);
  Status recordIn(CommandEncoder& encoder, const RecordedFill& fill);
  Status recordIn(CommandEncoder& encoder, const Prefetch& prefetch);
  Status recordIn(CommandEncoder& encoder, const Advice& advice);
  /// Notes in `memory_` the allocations that the arguments point to. Arguments that are unchanged
  /// from `before`, which may be empty, are skipped.
  void noteArguments(const DeviceKernel::State& now, const DeviceKernel::State& before);
  Status recordLaunch(const RecordedLaunch& launch, RegularList* mutableList,
                      CommandEncoder& encoder, Entry& entry);
  Result<bool> updateInPlace(const RecordedLaunch& launch, Queue& recorder, Entry& entry);

  /// Indexed by position in the plan. Declared first, so that the kernels outlive the lists.
  std::vector<Entry> entries_;
  std::vector<Segment> segments_;
  std::vector<size_t> outdated_;
  RecordedMemory memory_;
  /// Null until the first run.
  MarkPtr lastRunEnd_;
};

}  // namespace urchin::ze
