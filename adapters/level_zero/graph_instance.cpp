#include "level_zero/graph_instance.hpp"

#include <deque>
#include <optional>

#include "core/commands/launch.hpp"

namespace urchin::ze {
namespace {

/// The changes to one launch, linked into the pNext chain that the driver takes.
class MutationChain {
 public:
  explicit MutationChain(uint64_t command) : command_(command) {}

  /// The chain points to `mutation`, which must outlive `applyTo`.
  void add(newer::Mutation& mutation) {
    mutation.commandId = command_;
    mutation.pNext = std::exchange(head_.pNext, &mutation);
  }
  Status applyTo(const RegularList& list) const {
    if (!head_.pNext) return {};
    return ZE_CALL(zeCommandListUpdateMutableCommandsExp, list.handle(), &head_);
  }

 private:
  uint64_t command_;
  newer::Mutations head_;
};

template <class Mutation>
Mutation mutationTo(const Size3& size) {
  return {.x = static_cast<uint32_t>(size[0]),
          .y = static_cast<uint32_t>(size[1]),
          .z = static_cast<uint32_t>(size[2])};
}

/// False if the driver cannot make one of the changes.
Result<bool> sendChanges(const RegularList& list, uint64_t commandId, uint32_t mutableCommandFlags,
                         const DeviceKernel::State& before, const DeviceKernel::State& now) {
  MutationChain chain(commandId);
  std::deque<newer::ArgumentMutation> arguments;
  for (uint32_t i = 0; i < now.arguments.size(); ++i) {
    const auto& [bytes, size] = now.arguments[i];
    if (now.arguments[i] == before.arguments[i]) continue;
    // Local memory and null pointers have no bytes, so they cannot be updated in place.
    if (!(mutableCommandFlags & newer::kMutableArguments) || bytes.empty()) return false;
    arguments.push_back({.argIndex = i, .argSize = size, .pArgValue = bytes.data()});
    chain.add(arguments.back().head);
  }
  auto group = mutationTo<newer::GroupSizeMutation>(now.group);
  auto offset = mutationTo<newer::OffsetMutation>(now.offset);
  newer::GroupCountMutation counts{.pGroupCount = &now.counts};
  if (now.group != before.group || now.offset != before.offset || now.global != before.global) {
    if ((mutableCommandFlags & newer::kMutableRange) != newer::kMutableRange) return false;
    for (newer::Mutation* part : {&counts.head, &group.head, &offset.head}) chain.add(*part);
  }
  UR_TRY(chain.applyTo(list));
  return true;
}

}  // namespace

Result<uintptr_t> GraphInstance::addressIn(CommandEncoder& encoder, const Address& address,
                                           bool writes) {
  if (!address.buffer) {
    memory_.note(address.offset);
    return uintptr_t{address.offset};
  }
  UR_TRY_ASSIGN(const Storage storage, encoder.storageFor(*address.buffer, writes));
  return storage.address + address.offset;
}

Status GraphInstance::recordIn(CommandEncoder& encoder, const Copy& copy) {
  UR_TRY_ASSIGN(const uintptr_t from, addressIn(encoder, copy.from, false));
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(encoder, copy.to, true));
  UR_TRY(checkNoOverlap(copy, to, from));
  return encoder.copy(to, from, copy.bytes);
}

Status GraphInstance::recordIn(CommandEncoder& encoder, const RectCopy& copy) {
  UR_TRY_ASSIGN(const uintptr_t from, addressIn(encoder, copy.from.base, false));
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(encoder, copy.to.base, true));
  return encoder.copyRegion(CopyEndpoint::at(to, copy.to), CopyEndpoint::at(from, copy.from),
                            copy.region);
}

Status GraphInstance::recordIn(CommandEncoder& encoder, const RecordedFill& fill) {
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(encoder, fill.to, true));
  return encoder.fill(to, fill.pattern, fill.bytes);
}

Status GraphInstance::recordIn(CommandEncoder& encoder, const Prefetch& prefetch) {
  memory_.note(addressOf(prefetch.memory));
  return encoder.prefetch(prefetch);
}

Status GraphInstance::recordIn(CommandEncoder& encoder, const Advice& advice) {
  memory_.note(addressOf(advice.memory));
  return encoder.advise(advice);
}

void GraphInstance::noteArguments(const DeviceKernel::State& now,
                                  const DeviceKernel::State& before) {
  for (size_t i = 0; i < now.arguments.size(); ++i) {
    const std::string& bytes = now.arguments[i].first;
    uintptr_t word = 0;
    if (bytes.size() != sizeof word ||
        (!before.arguments.empty() && before.arguments[i] == now.arguments[i]))
      continue;
    std::memcpy(&word, bytes.data(), sizeof word);
    memory_.note(word);
  }
}

Result<std::shared_ptr<GraphInstance>> GraphInstance::record(const GraphPlan& plan,
                                                             Queue& recorder) {
  Context& context = recorder.context();
  Device& device = recorder.device();
  const RegularList::Kind kind{plan.isChain,
                               plan.isUpdatable && device.facts().mutableCommandFlags != 0};
  auto instance = std::make_shared<GraphInstance>(context);
  instance->entries_.resize(plan.commands.size());

  std::shared_ptr<RegularList> list;
  std::optional<Stream> stream;
  const auto endDepth = [&] {
    return list && !plan.isChain ? appendBarrier({list->handle()}) : Status();
  };
  const auto endList = [&] {
    UR_TRY(endDepth());
    return list ? std::exchange(list, nullptr)->close() : Status();
  };
  const auto add = [&]<class Kind>(const Kind& work, Entry& entry) -> Status {
    if constexpr (std::is_same_v<Kind, std::shared_ptr<NativeRecording>>) {
      instance->segments_.emplace_back(work.get());
      return endList();
    } else {
      if (!list) {
        UR_TRY_ASSIGN(list, RegularList::create(context, device, kind));
        instance->segments_.emplace_back(list);
        stream.emplace(context, device, Stream::Recording{list->handle()});
      }
      CommandEncoder encoder(recorder, entry.uses);
      encoder.enter(*stream);
      if constexpr (std::is_same_v<Kind, RecordedLaunch>) {
        return instance->recordLaunch(work, kind.isMutable ? list.get() : nullptr, encoder, entry);
      } else {
        return instance->recordIn(encoder, work);
      }
    }
  };
  for (size_t i = 0; i < plan.commands.size(); ++i) {
    const GraphPlan::Command& command = plan.commands[i];
    if (i != 0 && command.depth != plan.commands[i - 1].depth) UR_TRY(endDepth());
    UR_TRY(std::visit([&](const auto& work) { return add(work, instance->entries_[i]); },
                      *command.work)
               .because("that was command {} of the command buffer", command.index));
  }
  UR_TRY(endList());
  return instance;
}

Status GraphInstance::recordLaunch(const RecordedLaunch& launch, RegularList* mutableList,
                                   CommandEncoder& encoder, Entry& entry) {
  // An empty launch is not recorded, but stays in the plan because an update may give it work.
  if (launch.range.empty()) return {};
  Kernel& kernel = *launch.kernel;
  Device& device = encoder.queue().device();
  const Launch whole{&kernel, launch.range};
  const auto append = [&]() -> Status {
    const std::lock_guard lock(kernel.lock());
    UR_TRY_ASSIGN(DeviceKernel * deviceKernel, kernel.prepareLaunch(encoder, whole));
    entry.deviceKernel = deviceKernel->shared_from_this();
    DeviceKernel::State state = deviceKernel->state();
    noteArguments(state, {});
    if (mutableList && !kernel.takesImagesOrSamplers()) {
      const newer::MutableCommand parts{.value = device.facts().mutableCommandFlags &
                                                 (newer::kMutableArguments | newer::kMutableRange)};
      UR_TRY(ZE_CALL(zeCommandListGetNextCommandIdExp, mutableList->handle(), &parts,
                     &entry.commandId));
      entry.mutableList = mutableList;
      entry.state = std::move(state);
    }
    return encoder.append(ZE_APPEND(zeCommandListAppendLaunchKernel, deviceKernel->native(),
                                    &deviceKernel->counts()));
  };
  Status status = append();
  return status.ok() ? Status() : explain(withLaunchCode(std::move(status)), whole, device);
}

void GraphInstance::noteUpdate(size_t position) {
  if (entries_[position].isOutdated) return;
  outdated_.push_back(position);
  entries_[position].isOutdated = true;
}

Result<bool> GraphInstance::updateInPlace(const RecordedLaunch& launch, Queue& recorder,
                                          Entry& entry) {
  if (!entry.mutableList || launch.range.empty()) return false;
  Kernel& kernel = *launch.kernel;
  const std::lock_guard lock(kernel.lock());
  entry.uses.clear();
  CommandEncoder encoder(recorder, entry.uses);
  UR_TRY_ASSIGN(const DeviceKernel* deviceKernel,
                kernel.prepareLaunch(encoder, {&kernel, launch.range}));
  if (deviceKernel != entry.deviceKernel.get()) return false;
  const DeviceKernel::State before = std::exchange(entry.state, deviceKernel->state());
  noteArguments(entry.state, before);
  return sendChanges(*entry.mutableList, entry.commandId,
                     recorder.device().facts().mutableCommandFlags, before, entry.state);
}

bool GraphInstance::applyUpdates(const GraphPlan& plan, Queue& recorder) {
  if (!memory_.isStillAllocated()) return false;
  if (outdated_.empty()) return true;
  std::set<RegularList*> changed;
  for (const size_t position : outdated_) {
    Entry& entry = entries_[position];
    // The error can be dropped: recording a new instance hits it again, and reports it.
    if (!updateInPlace(std::get<RecordedLaunch>(*plan.commands[position].work), recorder, entry)
             .valueOr(false))
      return false;
    entry.isOutdated = false;
    changed.insert(entry.mutableList);
  }
  outdated_.clear();
  return std::ranges::all_of(changed, [](RegularList* list) { return list->close().ok(); });
}

Status GraphInstance::runIn(CommandEncoder& encoder) {
  if (encoder.queue().context().devices().size() > 1) {
    for (const Entry& entry : entries_) {
      for (const auto& [mem, writes] : entry.uses)
        UR_TRY(mem->migrateFor(encoder, writes).takeStatus());
    }
  }
  for (const Segment& segment : segments_) {
    if (const auto* native = std::get_if<NativeRecording*>(&segment)) {
      UR_TRY((*native)->runIn(encoder));
    } else {
      UR_TRY_ASSIGN(lastRunEnd_, encoder.runList(*std::get<std::shared_ptr<RegularList>>(segment)));
    }
  }
  return {};
}

ze_command_list_handle_t GraphInstance::soleList() const {
  const auto* list =
      segments_.size() == 1 ? std::get_if<std::shared_ptr<RegularList>>(&segments_[0]) : nullptr;
  return list ? (*list)->handle() : nullptr;
}

}  // namespace urchin::ze
