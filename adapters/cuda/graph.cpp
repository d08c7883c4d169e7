// A command buffer as a CUDA graph.
#include "base/text.hpp"
#include "core/commands/command_buffer.hpp"
#include "core/streams/submit.hpp"
#include "cuda/copy_and_fill.hpp"

namespace urchin {
namespace {

/// A command buffer is normally one CUDA graph. If a native command's graph cannot be nested, the
/// command buffer becomes several parts that are launched in turn: the commands before the native
/// command, its own graph, and the commands after it.
class Graph final : public DriverGraph {
 public:
  Graph(Context& context, Device& device, bool isUpdatable, std::shared_ptr<NativeRecording> first)
      : context_(context), device_(device), isUpdatable_(isUpdatable), parts_{std::move(first)} {}

  Status add(const RecordedCommand::Work& work, std::span<const uint32_t> after) override {
    return forbidReplayIfChildMoved(addCommand(work, after));
  }

  Status close() override {
    if (hasHints_)
      UR_LOG(
          adapterLog, Warning,
          "a command buffer's prefetches and advice were ignored: a CUDA graph has no such node");
    for (const auto& part : parts_) {
      UR_TRY(part->close());
      if (!part->isEmpty()) UR_TRY(forbidReplayIfChildMoved(part->executable().takeStatus()));
    }
    return {};
  }

  bool update(uint32_t index, const RecordedLaunch& launch) override {
    Command& command = commands_[index];
    if (!command.isKernel || launch.range.empty()) return !command.isKernel && launch.range.empty();
    cu::ContextScope contextScope;
    return contextScope.enter(device_).ok() &&
           withKernelNodeParams(launch, command, [&](const CUDA_KERNEL_NODE_PARAMS& parameters) {
             UR_TRY_ASSIGN(CUgraphExec executable, command.part->executable());
             return CU_CALL(cuGraphExecKernelNodeSetParams, executable, command.lastNode,
                            &parameters);
           }).ok();
  }

  /// A graph's launch reads pageable host memory at once, before a pending host task may have
  /// written it. So ask for a replay, which reads in stream order. A graph with a moved child
  /// cannot be replayed, and waits for the host task in `enqueue` instead.
  Result<bool> prepareFor(Queue&) override {
    return !readsPageableMemory_ || hasMovedChild_ || !cu::TrackedHostTask::isAnyPending();
  }

  Status enqueue(Queue& queue, Submission& submission) override {
    return queue.submit(submission, [&](CommandEncoder& encoder) {
      for (size_t i = 0; context_.devices().size() > 1 && i < commands_.size(); ++i) {
        for (const auto& [mem, writes] : commands_[i].memObjects)
          UR_TRY(mem->migrateFor(encoder, writes).takeStatus());
      }
      if (readsPageableMemory_ && encoder.stream().hasPendingHostTask())
        UR_TRY(encoder.stream().synchronize());
      for (const auto& part : parts_) UR_TRY(part->launchOn(encoder.stream()));
      for (const char* name : kernelNames_) encoder.stream().launches().add(name);
      return Status();
    });
  }

  ur_native_handle_t handle() const override {
    return parts_.size() == 1 ? parts_[0]->handle() : 0;
  }

 private:
  struct Command {
    NativeRecording* part = nullptr;
    /// A command of several nodes is a chain, and later commands depend on its last node.
    CUgraphNode lastNode = nullptr;
    bool isKernel = false;
    /// The buffers and images that the command uses, with `true` for those that it writes. The
    /// recorded command keeps them alive.
    std::vector<std::pair<Mem*, bool>> memObjects;
  };

  CUgraph graph() const { return parts_.back()->graph(); }

  /// The caller answers UNSUPPORTED_FEATURE by replaying the commands, but a moved child graph can
  /// no longer be launched by itself. So after a move, this changes that code into a plain failure.
  Status forbidReplayIfChildMoved(Status status) const {
    if (!hasMovedChild_ || status.code() != UR_RESULT_ERROR_UNSUPPORTED_FEATURE) return status;
    return std::move(status).withCode(UR_RESULT_ERROR_ADAPTER_SPECIFIC);
  }

  Status addCommand(const RecordedCommand::Work& work, std::span<const uint32_t> after) {
    CU_ENTER(device_);
    // The driver refuses a dependency that is named twice.
    dependencies_.clear();
    for (const uint32_t index : after) {
      const Command& earlier = commands_[index];
      if (earlier.part == parts_.back().get() &&
          std::ranges::count(dependencies_, earlier.lastNode) == 0)
        dependencies_.push_back(earlier.lastNode);
    }
    Command& command = commands_.emplace_back(Command{parts_.back().get()});
    UR_TRY(std::visit([&](const auto& kind) { return addNodes(kind, command); }, work));
    if (command.lastNode || command.part != parts_.back().get()) return {};
    return CU_CALL(cuGraphAddEmptyNode, &command.lastNode, graph(), dependencies_.data(),
                   dependencies_.size());
  }

  /// If the command's latest node was added, makes the next node depend on it.
  Status chainIfAdded(Status added, Command& command) {
    if (added.ok()) dependencies_ = {command.lastNode};
    return added;
  }

  /// Returns the device address of a copy's or fill's operand. If that is a buffer, adds it to the
  /// command's memory objects.
  Result<CUdeviceptr> resolveAndTrack(const Address& address, bool writes, Command& command) {
    if (!address.buffer) {
      if (!device_.quirks().replaySharedUsmTransfers ||
          context_.usm().find(address.pointer()).type != UR_USM_TYPE_SHARED)
        return CUdeviceptr{address.offset};
      return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                  "a graph cannot copy or fill shared USM without concurrent managed access");
    }
    command.memObjects.emplace_back(address.buffer, writes);
    UR_TRY_ASSIGN(const Storage storage, address.buffer->storageOn(device_));
    return storage.address + address.offset;
  }

  template <class Use>
  Status withKernelNodeParams(const RecordedLaunch& launch, Command& command, Use use) {
    Kernel& kernel = *launch.kernel;
    const std::lock_guard lock(kernel.lock());
    cu::LaunchConfig config;
    UR_TRY(kernel.prepareLaunch(device_, {&kernel, launch.range}, config)
               .because("the kernel is {}", quoteSymbol(kernel.name())));
    command.memObjects.clear();
    UR_TRY(kernel.forEachMemObject([&](Mem& mem, bool writes) {
      command.memObjects.emplace_back(&mem, writes);
      return Status();
    }));
    const auto& [entry, grid, block, localBytes, parameters, usesMemObjects] = config;
    if (kernelNames_.size() < kMaxNames &&
        std::ranges::count(kernelNames_, kernel.internedName()) == 0)
      kernelNames_.push_back(kernel.internedName());
    return kernel.explainLaunchFailure(
        use(CUDA_KERNEL_NODE_PARAMS{entry->native, grid[0], grid[1], grid[2], block[0], block[1],
                                    block[2], localBytes, parameters}));
  }

  Status addNodes(const RecordedLaunch& launch, Command& command) {
    if (launch.range.empty()) return {};
    command.isKernel = true;
    return withKernelNodeParams(launch, command, [&](const CUDA_KERNEL_NODE_PARAMS& parameters) {
      return CU_CALL(cuGraphAddKernelNode, &command.lastNode, graph(), dependencies_.data(),
                     dependencies_.size(), &parameters);
    });
  }

  Status addNodes(const Copy& copy, Command& command) {
    if (copy.bytes == 0 ||
        (copy.to.buffer == copy.from.buffer && copy.to.offset == copy.from.offset))
      return {};
    return addNodes(RectCopy{{copy.to, {}, copy.bytes, copy.bytes},
                             {copy.from, {}, copy.bytes, copy.bytes},
                             {copy.bytes, 1, 1}},
                    command);
  }

  Status addNodes(const RectCopy& copy, Command& command) {
    UR_TRY_ASSIGN(const CUdeviceptr from, resolveAndTrack(copy.from.base, false, command));
    UR_TRY_ASSIGN(const CUdeviceptr to, resolveAndTrack(copy.to.base, true, command));
    UR_TRY_ASSIGN(CUcontext context, device_.primaryContext());
    return cu::splitCopy(
        CopyEndpoint::at(to, copy.to), CopyEndpoint::at(from, copy.from), copy.region, device_,
        [&](const CopyEndpoint& target, const CopyEndpoint& source, const ur_rect_region_t& size) {
          readsPageableMemory_ = readsPageableMemory_ || cu::isPageable(source.address);
          const CUDA_MEMCPY3D piece = cu::describeCopy(target, source, size);
          return chainIfAdded(CU_CALL(cuGraphAddMemcpyNode, &command.lastNode, graph(),
                                      dependencies_.data(), dependencies_.size(), &piece, context),
                              command);
        });
  }

  Status addNodes(const RecordedFill& fill, Command& command) {
    if (fill.bytes == 0) return {};
    UR_TRY_ASSIGN(const CUdeviceptr to, resolveAndTrack(fill.to, true, command));
    UR_TRY_ASSIGN(CUcontext context, device_.primaryContext());
    const cu::StridedFill memsets(to, fill.pattern, fill.bytes);
    for (size_t i = 0; i < memsets.count(); ++i) {
      const CUDA_MEMSET_NODE_PARAMS memsetParams = memsets[i];
      UR_TRY(
          chainIfAdded(CU_CALL(cuGraphAddMemsetNode, &command.lastNode, graph(),
                               dependencies_.data(), dependencies_.size(), &memsetParams, context),
                       command));
    }
    return {};
  }

  Status addNodes(const std::shared_ptr<NativeRecording>& child, Command& command) {
    if (!child || child->isEmpty()) return {};
    if (child->isMoved()) {
      return fail(UR_RESULT_ERROR_INVALID_OPERATION,
                  "a native command's graph went with a finalize that failed, so record it again");
    }
    Status copied = CU_CALL(cuGraphAddChildGraphNode, &command.lastNode, graph(),
                            dependencies_.data(), dependencies_.size(), child->graph());
    if (cu::resultOf(copied) != CUDA_ERROR_NOT_SUPPORTED) return copied;
    // The driver cannot clone the child, because it has allocation nodes, as cuBLAS's graphs do, or
    // conditional nodes. Moving it into our graph works, but cannot be undone. So move it only if
    // our graph will never be rebuilt for an update or abandoned for a replay.
    const cu::Quirks& quirks = device_.quirks();
    if (!isUpdatable_ && !quirks.replaySharedUsmTransfers && !quirks.neverMoveChildGraphs &&
        child->moveInto(parts_.back(), dependencies_, command.lastNode).ok()) {
      hasMovedChild_ = true;
      return {};
    }
    UR_TRY_ASSIGN(auto next, NativeRecording::open(context_, device_));
    parts_.insert(parts_.end(), {child, std::move(next)});
    return {};
  }

  Status addNodes(const Prefetch&, Command&) { return skipHint(); }
  Status addNodes(const Advice&, Command&) { return skipHint(); }
  Status skipHint() {
    hasHints_ = true;
    return {};
  }

  Context& context_;
  Device& device_;
  bool isUpdatable_;
  std::vector<std::shared_ptr<NativeRecording>> parts_;
  std::vector<Command> commands_;
  /// The nodes that the next node depends on.
  std::vector<CUgraphNode> dependencies_;
  /// The names of the first few kernels are kept for the message of a GPU fault.
  static constexpr size_t kMaxNames = 8;
  std::vector<const char*> kernelNames_;
  bool readsPageableMemory_ = false;
  bool hasMovedChild_ = false;
  bool hasHints_ = false;
};

}  // namespace

Result<std::shared_ptr<DriverGraph>> Context::openDriverGraph(Device& device, bool isUpdatable) {
  UR_TRY_ASSIGN(auto native, NativeRecording::open(*this, device));
  return std::shared_ptr<DriverGraph>(
      std::make_shared<Graph>(*this, device, isUpdatable, std::move(native)));
}

}  // namespace urchin
