#include "level_zero/graph_instance.hpp"

#include <deque>
#include <optional>

#include "core/commands/launch.hpp"

namespace urchin::ze {
namespace {

/// The changes to one launch, as the chain that the driver takes.
class MutationChain {
 public:
  explicit MutationChain(uint64_t command) : command_(command) {}

  /// The mutation must stay where it is.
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
Result<bool> sendChanges(const RegularList& list, uint64_t id, uint32_t mutableParts,
                         const Function::State& before, const Function::State& now) {
  MutationChain chain(id);
  std::deque<newer::ArgumentMutation> arguments;
  for (uint32_t i = 0; i < now.arguments.size(); ++i) {
    const auto& [bytes, size] = now.arguments[i];
    if (now.arguments[i] == before.arguments[i]) continue;
    // That leaves out local memory and null pointers.
    if (!(mutableParts & newer::kMutableArguments) || bytes.empty()) return false;
    arguments.push_back({.argIndex = i, .argSize = size, .pArgValue = bytes.data()});
    chain.add(arguments.back().head);
  }
  auto group = mutationTo<newer::GroupSizeMutation>(now.group);
  auto offset = mutationTo<newer::OffsetMutation>(now.offset);
  newer::GroupCountMutation counts{.pGroupCount = &now.counts};
  if (now.group != before.group || now.offset != before.offset || now.global != before.global) {
    if ((mutableParts & newer::kMutableRange) != newer::kMutableRange) return false;
    for (newer::Mutation* part : {&counts.head, &group.head, &offset.head}) chain.add(*part);
  }
  UR_TRY(chain.applyTo(list));
  return true;
}

}  // namespace

Result<uintptr_t> GraphInstance::addressIn(Step& step, const Address& address, bool writes) {
  if (!address.buffer) {
    memory_.note(address.offset);
    return uintptr_t{address.offset};
  }
  UR_TRY_ASSIGN(const Storage storage, step.reach(*address.buffer, writes));
  return storage.address + address.offset;
}

Status GraphInstance::recordIn(Step& step, const Copy& copy) {
  UR_TRY_ASSIGN(const uintptr_t from, addressIn(step, copy.from, false));
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(step, copy.to, true));
  UR_TRY(checkApart(copy, to, from));
  return step.copy(to, from, copy.bytes);
}

Status GraphInstance::recordIn(Step& step, const RectCopy& copy) {
  UR_TRY_ASSIGN(const uintptr_t from, addressIn(step, copy.from.base, false));
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(step, copy.to.base, true));
  return step.copyRegion(End::at(to, copy.to), End::at(from, copy.from), copy.region);
}

Status GraphInstance::recordIn(Step& step, const RecordedFill& fill) {
  UR_TRY_ASSIGN(const uintptr_t to, addressIn(step, fill.to, true));
  return step.fill(to, fill.pattern, fill.bytes);
}

Status GraphInstance::recordIn(Step& step, const Prefetch& prefetch) {
  memory_.note(addressOf(prefetch.memory));
  return step.prefetch(prefetch);
}

Status GraphInstance::recordIn(Step& step, const Advice& advice) {
  memory_.note(addressOf(advice.memory));
  return step.advise(advice);
}

void GraphInstance::noteArguments(const Function::State& now, const Function::State& before) {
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
  const RegularList::Kind kind{plan.isChain, plan.isUpdatable && device.facts().mutableParts != 0};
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
      instance->parts_.emplace_back(work.get());
      return endList();
    } else {
      if (!list) {
        UR_TRY_ASSIGN(list, RegularList::create(context, device, kind));
        instance->parts_.emplace_back(list);
        stream.emplace(context, device, Stream::Recording{list->handle()});
      }
      Step step(recorder, entry.uses);
      step.enter(*stream);
      if constexpr (std::is_same_v<Kind, RecordedLaunch>) {
        return instance->recordLaunch(work, kind.isMutable ? list.get() : nullptr, step, entry);
      } else {
        return instance->recordIn(step, work);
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
                                   Step& step, Entry& entry) {
  // An update may still give it work.
  if (launch.range.empty()) return {};
  Kernel& kernel = *launch.kernel;
  Device& device = step.queue().device();
  const Launch whole{&kernel, launch.range};
  const auto append = [&]() -> Status {
    const std::lock_guard lock(kernel.lock());
    UR_TRY_ASSIGN(Function * function, kernel.prepareLaunch(step, whole));
    entry.function = function->shared_from_this();
    Function::State state = function->state();
    noteArguments(state, {});
    if (mutableList && !kernel.takesImagesOrSamplers()) {
      const newer::MutableCommand parts{.value = device.facts().mutableParts &
                                                 (newer::kMutableArguments | newer::kMutableRange)};
      UR_TRY(ZE_CALL(zeCommandListGetNextCommandIdExp, mutableList->handle(), &parts, &entry.id));
      entry.mutableList = mutableList;
      entry.state = std::move(state);
    }
    return step.append(
        ZE_APPEND(zeCommandListAppendLaunchKernel, function->native(), &function->counts()));
  };
  Status status = append();
  return status.ok() ? Status() : explain(withLaunchCode(std::move(status)), whole, device);
}

void GraphInstance::noteUpdate(size_t position) {
  if (entries_[position].isOutdated) return;
  outdated_.push_back(position);
  entries_[position].isOutdated = true;
}

Result<bool> GraphInstance::mutate(const RecordedLaunch& launch, Queue& recorder, Entry& entry) {
  if (!entry.mutableList || launch.range.empty()) return false;
  Kernel& kernel = *launch.kernel;
  const std::lock_guard lock(kernel.lock());
  entry.uses.clear();
  Step step(recorder, entry.uses);
  UR_TRY_ASSIGN(const Function* function, kernel.prepareLaunch(step, {&kernel, launch.range}));
  if (function != entry.function.get()) return false;
  const Function::State before = std::exchange(entry.state, function->state());
  noteArguments(entry.state, before);
  return sendChanges(*entry.mutableList, entry.id, recorder.device().facts().mutableParts, before,
                     entry.state);
}

bool GraphInstance::catchUp(const GraphPlan& plan, Queue& recorder) {
  if (!memory_.isAllThere()) return false;
  if (outdated_.empty()) return true;
  std::set<RegularList*> changed;
  for (const size_t position : outdated_) {
    Entry& entry = entries_[position];
    // A new instance meets any error again, and reports it.
    if (!mutate(std::get<RecordedLaunch>(*plan.commands[position].work), recorder, entry)
             .valueOr(false))
      return false;
    entry.isOutdated = false;
    changed.insert(entry.mutableList);
  }
  outdated_.clear();
  return std::ranges::all_of(changed, [](RegularList* list) { return list->close().ok(); });
}

Status GraphInstance::runIn(Step& step) {
  if (step.queue().context().devices().size() > 1) {
    for (const Entry& entry : entries_) {
      for (const auto& [mem, writes] : entry.uses) UR_TRY(mem->use(step, writes).takeStatus());
    }
  }
  for (const Part& part : parts_) {
    if (const auto* native = std::get_if<NativeRecording*>(&part)) {
      UR_TRY((*native)->runIn(step));
    } else {
      UR_TRY_ASSIGN(run_, step.runList(*std::get<std::shared_ptr<RegularList>>(part)));
    }
  }
  return {};
}

ze_command_list_handle_t GraphInstance::soleList() const {
  const auto* list =
      parts_.size() == 1 ? std::get_if<std::shared_ptr<RegularList>>(&parts_[0]) : nullptr;
  return list ? (*list)->handle() : nullptr;
}

}  // namespace urchin::ze
