// A command buffer as a CUDA graph.
#include "base/text.hpp"
#include "core/command_buffer.hpp"
#include "core/streams/submit.hpp"
#include "cuda/pieces.hpp"

namespace urchin {
namespace {

class Graph final : public DriverGraph {
 public:
  Graph(Context& context, Device& device, std::shared_ptr<NativeRecording> native)
      : context_(context), device_(device), native_(std::move(native)) {}

  Status add(const RecordedCommand::Work& work, std::span<const uint32_t> after) override {
    CU_ENTER(device_);
    // The driver refuses a dependency that is named twice.
    previous_.clear();
    for (const uint32_t index : after) {
      if (std::ranges::count(previous_, commands_[index].last) == 0)
        previous_.push_back(commands_[index].last);
    }
    Command& command = commands_.emplace_back();
    UR_TRY(std::visit([&](const auto& kind) { return addNodes(kind, command); }, work));
    if (command.last) return {};
    return CU_CALL(cuGraphAddEmptyNode, &command.last, graph(), previous_.data(), previous_.size());
  }

  Status close() override {
    if (hasHints_)
      UR_LOG(
          adapterLog, Warning,
          "a command buffer's prefetches and advice were ignored: a CUDA graph has no such node");
    UR_TRY(native_->close());
    return native_->isEmpty() ? Status() : native_->executable().status();
  }

  bool update(uint32_t index, const RecordedLaunch& launch) override {
    Command& command = commands_[index];
    if (!command.isKernel || launch.range.empty()) return !command.isKernel && launch.range.empty();
    cu::Current current;
    return current.enter(device_).ok() &&
           withParameters(launch, command, [&](const CUDA_KERNEL_NODE_PARAMS& parameters) {
             UR_TRY_ASSIGN(CUgraphExec executable, native_->executable());
             return CU_CALL(cuGraphExecKernelNodeSetParams, executable, command.last, &parameters);
           }).ok();
  }

  Status enqueue(Queue& queue, Submission& submission) override {
    return queue.submit(submission, [&](Step& step) {
      for (size_t i = 0; context_.devices().size() > 1 && i < commands_.size(); ++i) {
        for (const auto& [mem, writes] : commands_[i].mems) UR_TRY(mem->use(step, writes).status());
      }
      return native_->launchOn(step.native());
    });
  }

  ur_native_handle_t handle() const override { return native_->handle(); }

 private:
  struct Command {
    /// A command of several nodes is a chain of them.
    CUgraphNode last = nullptr;
    bool isKernel = false;
    /// What it reads, and with `true` what it writes. The recorded command holds them.
    std::vector<std::pair<Mem*, bool>> mems;
  };

  CUgraph graph() const { return native_->graph(); }

  Status chain(Status added, Command& command) {
    if (added.ok()) previous_ = {command.last};
    return added;
  }

  Result<CUdeviceptr> reach(const Address& address, bool writes, Command& command) {
    if (!address.buffer) {
      if (device_.limits().concurrentManaged ||
          context_.usm().find(address.pointer()).type != UR_USM_TYPE_SHARED)
        return CUdeviceptr{address.offset};
      return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                  "a graph cannot copy or fill shared USM without concurrent managed access");
    }
    command.mems.emplace_back(address.buffer, writes);
    UR_TRY_ASSIGN(const Storage storage, address.buffer->placeOn(device_));
    return storage.address + address.offset;
  }

  template <class Use>
  Status withParameters(const RecordedLaunch& launch, Command& command, Use use) {
    Kernel& kernel = *launch.kernel;
    const std::lock_guard lock(kernel.lock());
    cu::Shot shot;
    UR_TRY(kernel.aim(device_, {&kernel, launch.range}, shot)
               .because("the kernel is {}", quoteSymbol(kernel.name())));
    command.mems.clear();
    UR_TRY(kernel.forEachMem([&](Mem& mem, bool writes) {
      command.mems.emplace_back(&mem, writes);
      return Status();
    }));
    const auto& [entry, grid, block, localBytes, parameters, usesMems] = shot;
    return use(CUDA_KERNEL_NODE_PARAMS{entry->native, grid[0], grid[1], grid[2], block[0], block[1],
                                       block[2], localBytes, parameters});
  }

  Status addNodes(const RecordedLaunch& launch, Command& command) {
    if (launch.range.empty()) return {};
    command.isKernel = true;
    return withParameters(launch, command, [&](const CUDA_KERNEL_NODE_PARAMS& parameters) {
      return CU_CALL(cuGraphAddKernelNode, &command.last, graph(), previous_.data(),
                     previous_.size(), &parameters);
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
    UR_TRY_ASSIGN(const CUdeviceptr from, reach(copy.from.base, false, command));
    UR_TRY_ASSIGN(const CUdeviceptr to, reach(copy.to.base, true, command));
    UR_TRY_ASSIGN(CUcontext context, device_.primary());
    return cu::splitCopy(End::at(to, copy.to), End::at(from, copy.from), copy.region, device_,
                         [&](const CUDA_MEMCPY3D& piece) {
                           return chain(
                               CU_CALL(cuGraphAddMemcpyNode, &command.last, graph(),
                                       previous_.data(), previous_.size(), &piece, context),
                               command);
                         });
  }

  Status addNodes(const RecordedFill& fill, Command& command) {
    if (fill.bytes == 0) return {};
    UR_TRY_ASSIGN(const CUdeviceptr to, reach(fill.to, true, command));
    UR_TRY_ASSIGN(CUcontext context, device_.primary());
    const cu::Columns columns(to, fill.pattern, fill.bytes);
    for (size_t i = 0; i < columns.count(); ++i) {
      const CUDA_MEMSET_NODE_PARAMS column = columns[i];
      UR_TRY(chain(CU_CALL(cuGraphAddMemsetNode, &command.last, graph(), previous_.data(),
                           previous_.size(), &column, context),
                   command));
    }
    return {};
  }

  Status addNodes(const std::shared_ptr<NativeRecording>& child, Command& command) {
    if (!child || child->isEmpty()) return {};
    return CU_CALL(cuGraphAddChildGraphNode, &command.last, graph(), previous_.data(),
                   previous_.size(), child->graph());
  }

  Status addNodes(const Prefetch&, Command&) { return skipHint(); }
  Status addNodes(const Advice&, Command&) { return skipHint(); }
  Status skipHint() {
    hasHints_ = true;
    return {};
  }

  Context& context_;
  Device& device_;
  std::shared_ptr<NativeRecording> native_;
  std::vector<Command> commands_;
  /// What the next node follows.
  std::vector<CUgraphNode> previous_;
  bool hasHints_ = false;
};

}  // namespace

Result<std::shared_ptr<DriverGraph>> Context::openDriverGraph(Device& device, bool) {
  UR_TRY_ASSIGN(auto native, NativeRecording::open(*this, device));
  return std::shared_ptr<DriverGraph>(std::make_shared<Graph>(*this, device, std::move(native)));
}

}  // namespace urchin
