#pragma once

#include "core/commands/command_buffer.hpp"
#include "level_zero/recorded_memory.hpp"

namespace urchin::ze {

/// A command buffer's commands, in an order that respects their dependencies.
struct GraphPlan {
  struct Command {
    /// The command buffer holds it, and an update changes it in place.
    const RecordedCommand::Work* work;
    /// Its number in the command buffer.
    uint32_t index;
    /// One more than that of the deepest command that it follows.
    uint32_t depth;
  };

  /// By depth. A command that does nothing is left out.
  std::vector<Command> commands;
  /// Whether no two have the same depth.
  bool isChain = true;
  bool isUpdatable = false;
};

/// One recording of a plan in the driver's lists. A chain takes an in-order list. Otherwise
/// commands of one depth may overlap, and a barrier stands between depths. A native command brings
/// its own list, which parts ours.
class GraphInstance {
 public:
  explicit GraphInstance(Context& context) : memory_(context) {}

  /// `recorder` is a queue of the graph's device that runs nothing.
  static Result<std::shared_ptr<GraphInstance>> record(const GraphPlan& plan, Queue& recorder);

  /// Notes that the launch at a position of the plan has been updated.
  void noteUpdate(size_t position);
  /// Gives the lists those updates. False if only a new instance can be right, and then this one
  /// must not run again. It is not running.
  bool applyUpdates(const GraphPlan& plan, Queue& recorder);

  Result<bool> hasEnded() const { return lastRunEnd_ ? lastRunEnd_->isReached() : Result(true); }
  Status runIn(Step& encoder);
  /// Null unless one list of ours has all the commands.
  ze_command_list_handle_t soleList() const;

 private:
  /// The command buffer holds a native one, which keeps its own list for as long as that runs.
  using Segment = std::variant<std::shared_ptr<RegularList>, NativeRecording*>;

  /// What a list has of one command.
  struct Entry {
    Step::Uses uses;
    /// For a launch. The list needs the driver's kernel for as long as it lives.
    std::shared_ptr<DeviceKernel> deviceKernel;
    /// Set if the driver can change the launch, which then has the next two.
    RegularList* mutableList = nullptr;
    uint64_t commandId = 0;
    DeviceKernel::State state;
    bool isOutdated = false;
  };

  Result<uintptr_t> addressIn(Step& encoder, const Address& address, bool writes);
  Status recordIn(Step& encoder, const Copy& copy);
  Status recordIn(Step& encoder, const RectCopy& copy);
  Status recordIn(Step& encoder, const RecordedFill& fill);
  Status recordIn(Step& encoder, const Prefetch& prefetch);
  Status recordIn(Step& encoder, const Advice& advice);
  /// Notes the allocations of the arguments that differ from those `before`, if that has any.
  void noteArguments(const DeviceKernel::State& now, const DeviceKernel::State& before);
  Status recordLaunch(const RecordedLaunch& launch, RegularList* mutableList, Step& encoder,
                      Entry& entry);
  Result<bool> updateInPlace(const RecordedLaunch& launch, Queue& recorder, Entry& entry);

  /// By position in the plan. They come first so that they outlive the lists.
  std::vector<Entry> entries_;
  std::vector<Segment> segments_;
  std::vector<size_t> outdated_;
  RecordedMemory memory_;
  /// The end of the latest run.
  MarkPtr lastRunEnd_;
};

}  // namespace urchin::ze
